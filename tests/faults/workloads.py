"""A small job for each long command, and an independent check of its answer."""
import itertools
import pathlib
from typing import Any, Callable, Dict, List, NamedTuple

from programs import PARADICE, VERIFY, run_json

Result = Dict[str, Any]


class Workload(NamedTuple):
    command: List[object]
    check: Callable[[Result, pathlib.Path], None]


def check_count(result: Result, _folder: pathlib.Path) -> None:
    assert result["count"] == "973059630185670", result  # Project Euler 376


def check_proof(result: Result, folder: pathlib.Path) -> None:
    """A search that lost units would say "holds" too, so the plain checker replays all of it."""
    assert result["verdict"] == "holds", result
    assert run_json(VERIFY, "audit", folder / "proof.json", "--replay", 1)["verdict"] == "holds"
    (folder / "proof.json").unlink()


def check_dice(result: Result, folder: pathlib.Path) -> None:
    path = folder / "dice.txt"
    dice = [[int(face) for face in line.split()] for line in path.read_text().splitlines()]
    path.unlink()
    order, faces = len(dice), result["faces"]
    squares = {root * root % order for root in range(1, order)}
    assert order == 67 and {len(die) for die in dice} == {faces} and faces <= 13
    for one, other in itertools.permutations(range(order), 2):
        wins = sum(high > low for high in dice[one] for low in dice[other])
        assert (2 * wins > faces * faces) == ((one - other) % order in squares)


WORKLOADS = {
    "count": Workload([PARADICE, "count", "--max-face", 30], check_count),
    "verify": Workload([VERIFY, "paley", 331, "--players", 6, "--certificate", "proof.json"],
                       check_proof),
    "construct": Workload([PARADICE, "construct", "--paley", 67, "--faces", 13, "-o", "dice.txt"],
                          check_dice),
}
