"""Many ranks on few cores, and projections from what can be measured here to a real cluster."""
import json

import harness
from harness import PARADICE

MEBIBYTE = 2**20
# An assumption, not a measurement: 64 ranks share a link of 100 Gbit/s.
LINK_BYTES_PER_RANK = 100e9 / 8 / 64


def count(sides, *options, ranks=None):
    return json.loads(harness.measure(PARADICE, "count", "--sides", sides, "--json", "--quiet",
                                      *options, ranks=ranks).stdout)


def plan(sides, ranks):
    return count(sides, "--plan", "--ranks", ranks)


def memory(table):
    answers, before = set(), None
    for ranks in (2, 16, 32):
        result = count(17, ranks=ranks)
        answers.add(tuple(result["coefficients"]))
        peak = result["peak_bytes_per_rank"] / MEBIBYTE
        table.add(f"17 sides, {ranks} ranks: peak of a rank", peak, "MiB", at_most=before)
        table.add(f"17 sides, {ranks} ranks: bytes exchanged, of the plan's",
                  result["bytes_exchanged"] / plan(17, ranks)["bytes_exchanged"], "x")
        before = round(peak)
    table.add("17 sides: different answers", len(answers), "", at_most=1)


def projection(table):
    """Work grows as the plan's traffic does: both are cells, summed over layers and passes.
    Time on R ranks is the fullest rank's share of the work and of the traffic, not overlapped."""
    for sides in (14, 16):
        cost = 2 * count(sides, ranks=2)["seconds"] / plan(sides, 1024)["bytes_exchanged"]
        table.add(f"{sides} sides: core time for a planned byte", cost * 1e9, "ns")
    for sides in (20, 24):
        work = cost * plan(sides, 1024)["bytes_exchanged"]
        for ranks in (64, 1024):
            planned, name = plan(sides, ranks), f"{sides} sides, {ranks} ranks"
            traffic = planned["bytes_exchanged"] / LINK_BYTES_PER_RANK
            table.add(f"{name}: memory of a rank", planned["bytes_per_rank"] / MEBIBYTE, "MiB")
            table.add(f"{name}: imbalance", planned["imbalance"], "x")
            table.add(f"{name}: exchanged", planned["bytes_exchanged"] / 1e12, "TB")
            table.add(f"{name}: projected", (work + traffic) * planned["imbalance"] / ranks, "s")


if __name__ == "__main__":
    harness.main("scale", [memory, projection])
