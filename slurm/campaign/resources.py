"""Chooses a step's nodes, ranks, time and memory."""
import argparse
import json
import math
import os
from typing import List, Optional, Tuple

from . import Refusal
from .job import Step
from .scheduler import Partition, parse_limit
from .settings import Settings, parse_count
from .site import capture, in_environment

# --plan is within 20% of the peak, and MPI's own buffers come on top.
_PLAN_MARGIN = 1.25
_MPI_MEBIBYTES = 256


def split_options(options: List[str]) -> Tuple[Settings, List[str]]:
    """The sbatch options that bear on the plan, as settings, and the rest as they came."""
    parser = argparse.ArgumentParser(prog="submit", usage=argparse.SUPPRESS, add_help=False,
                                     allow_abbrev=False)
    for key, flags in (("nodes", ["-N", "--nodes"]), ("ranks", ["-n", "--ntasks"]),
                       ("ranks-per-node", ["--ntasks-per-node"]), ("time", ["-t", "--time"]),
                       ("partition", ["-p", "--partition"]), ("after", ["-d", "--dependency"])):
        parser.add_argument(*flags, dest=key, default=argparse.SUPPRESS)
    parsed, rest = parser.parse_known_args(options)
    settings = vars(parsed)
    for key in {"nodes", "ranks", "ranks-per-node"} & set(settings):
        try:
            settings[key] = parse_count(settings[key] or "0")
        except ValueError as error:
            raise Refusal(f"{settings[key]} {key}: {error}") from None
    if "time" in settings:
        text, settings["time"] = settings["time"], parse_limit(settings["time"])
        if not settings["time"]:
            raise Refusal(f"--time {text}: expected a limit such as 4:00:00; a job that needs "
                          "longer requeues itself")
    for option in rest:
        if option.partition("=")[0] in ("--array", "--chdir", "--wrap") or option[:2] in ("-a",
                                                                                          "-D"):
            raise Refusal(f"{option} is set from the job file, and cannot be passed to sbatch")
    return settings, rest


def _planned_memory(step: Step, ranks: int) -> int:
    """MiB for each rank of a count."""
    command = step.task().command + ["--plan", "--ranks", str(ranks)]
    plan = json.loads(capture(in_environment(step.settings, command), f"[{step.name}]: "))
    return math.ceil(int(plan["bytes_per_rank"]) * _PLAN_MARGIN / 2**20) + _MPI_MEBIBYTES


def _fit_count(step: Step, per_node: int, node_memory: Optional[int],
               most_nodes: Optional[int]) -> Tuple[int, int]:
    """Nodes, doubled until the plan fits unless the user chose them, and MiB for each rank."""
    nodes = step.settings.get("nodes", 1)
    limit = step.settings.get("nodes") or most_nodes or 4096
    while True:
        memory = _planned_memory(step, nodes * per_node)
        if not node_memory or memory * per_node <= node_memory:
            return nodes, memory
        if nodes >= limit:
            raise Refusal(f"[{step.name}] needs {memory * per_node} MiB on each of {nodes} "
                          f"node(s) with {per_node} ranks, and a node has {node_memory} MiB; "
                          "it needs more nodes or larger ones")
        nodes = min(2 * nodes, limit)


def request(step: Step, partition: Partition, memory_given: bool) -> List[Tuple[str, object]]:
    """The sbatch options for the step's size, as names and values."""
    settings = step.settings
    per_node = settings.get("ranks-per-node") or partition.cores or os.cpu_count() or 1
    node_memory = settings.get("memory-per-node") or partition.memory
    # A cluster that was never told its nodes' memory refuses any request for it.
    ask_memory = not memory_given and node_memory != 1
    memory = settings.get("memory")
    plan = ask_memory and not memory and step.command[1] == "count"
    options: List[Tuple[str, object]]
    if "ranks" in settings:
        options = [("nodes", settings.get("nodes")), ("ntasks", settings["ranks"])]
        if plan:
            memory = _planned_memory(step, settings["ranks"])
    else:
        nodes = settings.get("nodes", 1)
        if plan:
            nodes, memory = _fit_count(step, per_node, node_memory, partition.nodes)
        options = [("nodes", nodes), ("ntasks", nodes * per_node), ("ntasks-per-node", per_node)]
    if ask_memory and memory:
        options.append(("mem-per-cpu", f"{memory}M"))
    seconds = min(settings["time"], partition.seconds or settings["time"])
    options.append(("time", f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"))
    if step.resumable:
        # SLURM may send it a minute early, and a run must get some work done before it.
        warning = min(settings["warning"], seconds // 3, 65535)
        options.append(("signal", f"B:USR1@{warning}"))
    return options
