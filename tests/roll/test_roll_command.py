import pytest

from programs import PARADICE, run, run_json

CASES = "5\n3\n1 4 2\n4\n3 4 6 3\n10\n6 1 4 3 1 3 2 5 4 4\n4\n1 2 3 4\n5\n1 1 1 1 1\n"
ANSWERS = "0\n1\n4\n1\n2\n"


@pytest.mark.parametrize("text", [
    CASES, CASES.rstrip(), "\ufeff" + CASES.replace("\n", " \r\n\r\n"), CASES.replace("\n", " "),
    CASES.replace(" ", "\n"), "# sample\n" + CASES.replace(" ", ", "), CASES.replace(" ", "\t")])
def test_known_answers_in_any_spacing(text):
    assert run(PARADICE, "roll", input=text).stdout == ANSWERS


def test_a_file_on_two_ranks_prints_once(tmp_path):
    (tmp_path / "cases").write_text(CASES, encoding="utf-16")
    assert run(PARADICE, "roll", tmp_path / "cases", ranks=2).stdout == ANSWERS


def test_show_gives_a_repair_with_that_many_changes():
    lines = run(PARADICE, "roll", "--show", input=CASES).stdout.splitlines()
    repairs = [list(map(int, line.split())) for line in lines[1::2]]
    assert lines[::2] == ANSWERS.split()
    for given, changes, repair in zip(CASES.splitlines()[2::2], lines[::2], repairs):
        assert sum(int(a) != b for a, b in zip(given.split(), repair)) == int(changes)
        assert all(a != b and a + b != 7 for a, b in zip(repair, repair[1:]))
    changes = [0, 1, 4, 1, 2]
    assert run_json(PARADICE, "roll", input=CASES) == {"changes": changes}
    assert run_json(PARADICE, "roll", "--show", input=CASES) == {
        "changes": changes, "sequences": repairs}


@pytest.mark.parametrize("text, cause", [
    ("2\n1\n4\n3\n1 7 2\n", ':5: case 2: value 2 is "7", not a face'),
    ("1\n3\n1 0 2\n", ':3: case 1: value 2 is "0"'),
    ("1\n3\n1 12 2 \n", ':3: case 1: value 2 is "12"'),
    ("1\n2\n1 2.5\n", ':3: case 1: value 2 is "2.5"'),
    ("1\n3\n1 4\n", ":3: case 1: the input ends after 2 of its 3 values"),
    ("1\n999999999999\n1 4\n", ":3: case 1: the input ends after 2"),
    ("2\n3\n1 4\n2\n1 2\n", ":3: case 1: the line ends after 2 of its 3 values"),
    ("2\n2\n1 4 1\n2\n", ":3: case 1: more values than its n"),
    ("2\n1\n4\n", ":3: case 2 is missing"),
    ("1\n1\n4\n1\n4\n", ":4: more input after case 1"),
    ("1\n-3\n", ':2: case 1: n is "-3"'),
    ("two\n", ':1: the number of cases is "two"'),
    ("", "empty"),
])
def test_bad_input_names_the_case_and_line(text, cause):
    done = run(PARADICE, "roll", input=text, status=2)
    assert cause in done.stderr
    assert done.stdout == ""
