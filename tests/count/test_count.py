import math

import pytest

from count_tables import A121228, KNOWN, options_of
from programs import PARADICE, run, run_json


def count(*arguments, **options):
    return run_json(PARADICE, "count", *arguments, **options)


@pytest.mark.parametrize("arguments, expected", [
    ("--max-face 6", "581"), ("--max-face 007", "9780"), ("--max-face 30", "973059630185670"),
    ("--max-face 7 --ties reroll", "423063"), ("--max-face 1", "0"),
    ("--sides 1 --max-face 9", "0"),
    ("--distinct --max-face 17", "0"), ("--distinct --max-face 19", str(19 * 10705)),
    ("--distinct --ties reroll", "10705"), ("--distinct --min-wins 21", "15")])
def test_known_counts(arguments, expected):
    assert count(*arguments.split())["count"] == expected
    assert run(PARADICE, "count", *arguments.split()).stdout.splitlines()[-1] == expected


@pytest.mark.parametrize("row", KNOWN, ids=lambda row: " ".join(options_of(row)))
def test_known_coefficients(row):
    assert count(*options_of(row))["coefficients"] == row["coefficients"].split()


def test_a121228_past_64_bits():
    for sides in range(3, 18):
        assert count("--distinct", "--sides", sides)["count"] == A121228[sides]


def test_max_face_of_any_size():
    faces = 10 ** 60 + 7
    coefficients = map(int, count()["coefficients"])
    expected = sum(c * math.comb(faces, m) for m, c in enumerate(coefficients, 1))
    assert count("--max-face", faces)["count"] == str(expected)


@pytest.mark.parametrize("ranks", [1, 2, 3, 5])
def test_ranks_and_seeds_agree(ranks):
    for row in KNOWN[0], KNOWN[4], KNOWN[7], KNOWN[11], KNOWN[12]:
        found = count(*options_of(row), "--hash-seed", ranks, ranks=ranks)
        assert found["coefficients"] == row["coefficients"].split()
        assert found["ranks"] == ranks and (found["bytes_exchanged"] > 0) == (ranks > 1)
    assert count("--distinct", "--sides", 15, ranks=ranks)["count"] == A121228[15]


def test_ranks_that_own_nothing():
    assert count("--sides", 3, "--plan")["slabs"] < 9
    assert count("--sides", 3, ranks=9)["coefficients"] == KNOWN[0]["coefficients"].split()


def test_text_names_the_rule_and_only_one_rank_prints():
    lines = run(PARADICE, "count", "--sides", 3, "--ties", "reroll", ranks=2).stdout.splitlines()
    assert "ties reroll" in lines[0] and lines[-1].split() == ["9", "5"] and len(lines) == 12


def test_the_plan_bounds_the_exchange_and_shrinks_with_ranks():
    plan = count("--sides", 8, "--plan", "--ranks", 3)
    assert 0 < count("--sides", 8, ranks=3)["bytes_exchanged"] <= plan["bytes_exchanged"]
    plans = [count("--sides", 24, "--plan", "--ranks", ranks) for ranks in (1, 2, 16, 128)]
    assert len({plan["states"] for plan in plans}) == 1 and "count" not in plans[0]
    for fewer, more in zip(plans, plans[1:]):
        assert more["bytes_per_rank"] < 0.7 * fewer["bytes_per_rank"]


@pytest.mark.parametrize("arguments, cause", [
    ("--sides 0", "--sides"), ("--sides -3", "--sides"), ("--sides 65", "64"),
    ("--sides six", "'six'"), ("--sides 99999999999999999999999", "--sides"),
    ("--dice 2", "--dice"), ("--dice 6", "--dice"), ("--max-face 0", "--max-face"),
    ("--max-face -1", "--max-face"), ("--max-face 1e3", "'1e3'"), ("--max-face", "needs a value"),
    ("--ties win", "lose|reroll"), ("--min-wins 18", "19 to 36"), ("--min-wins 37", "19 to 36"),
    ("--min-wins 20 --ties reroll", "contradicts"), ("--ranks 4", "--plan"),
    ("--time-limit 5", "--checkpoint"), ("--compress 10", "--compress"),
    ("--sides 4 --sides 5", "twice"), ("--frobnicate", "--frobnicate"), ("12", "'12'"),
    ("--sides 64 --dice 5", "memory"), ("--sides 50", "ranks with")])
def test_bad_input(arguments, cause):
    done = run(PARADICE, "count", *arguments.split(), status=2)
    assert cause in done.stderr and done.stdout == ""


def test_a_job_that_cannot_fit_is_refused_once_and_leaves_nothing(tmp_path):
    done = run(PARADICE, "count", "--sides", 16, "--checkpoint", tmp_path / "run", ranks=3,
               env={"PARADICE_MEMORY": 200 << 20}, status=2)
    assert done.stderr.count("paradice:") == 1 and "ranks with" in done.stderr
    assert not (tmp_path / "run").exists()


def test_an_error_on_one_rank_ends_all_with_one_message():
    limit = 'if [ "$OMPI_COMM_WORLD_RANK" = 1 ]; then export PARADICE_MEMORY=1000; fi; exec "$@"'
    done = run("sh", "-c", limit, "sh", PARADICE, "count", ranks=3, status=2, timeout=60)
    assert done.stderr.count("paradice:") == 1 and done.stdout == ""
