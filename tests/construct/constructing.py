"""What the tests of `paradice construct` share, with a check that owes the program nothing."""
import itertools
import random

import pytest
from programs import PARADICE, VERIFY, run, run_json

HAVE_SOLVER = "CaDiCaL: cadical" in run(PARADICE, "--version").stdout
needs_solver = pytest.mark.skipif(not HAVE_SOLVER, reason="this build has no CaDiCaL")
SEARCHES = ["auto", "bilevel", "multilevel", "anneal", pytest.param("sat", marks=needs_solver),
            pytest.param("hybrid", marks=needs_solver)]


def construct(*arguments, **options):
    return run_json(PARADICE, "construct", *arguments, **options)


def refusal(*arguments, **options):
    done = run(PARADICE, "construct", *arguments, status=2, **options)
    assert done.stdout == ""
    return done.stderr


def read_dice(path):
    dice = [[int(face) for face in line.split()] for line in path.read_text().splitlines()]
    assert path.read_text() == "".join(" ".join(map(str, sorted(die))) + "\n" for die in dice)
    return dice


def arcs_of(dice):
    return {(one, other) for one, other in itertools.permutations(range(len(dice)), 2)
            if 2 * sum(ours > theirs for ours in dice[one] for theirs in dice[other])
            > len(dice[one]) * len(dice[other])}


def paley_faces(path, order):
    """The faces of the dice, which the verifier must find to be P(order) as numbered."""
    result = run_json(VERIFY, "dice", path, "--paley", "--players", 2)
    assert (result["dice"], result["paley"]) == (order, "as numbered")
    [faces] = {len(die) for die in read_dice(path)}
    return faces


def random_arcs(count, seed):
    chance = random.Random(seed)
    return {pair[::chance.choice([1, -1])] for pair in itertools.combinations(range(count), 2)}


def write_arcs(path, arcs):
    path.write_text("".join(f"{winner} {loser}\n" for winner, loser in sorted(arcs)))
    return path
