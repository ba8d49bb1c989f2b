"""All calls to SLURM's commands."""
import os
import re
import time
from pathlib import Path
from typing import Dict, List, NamedTuple, Optional

from . import Refusal
from .site import capture


class Partition(NamedTuple):
    """What its smallest node has. None stands for unknown or unlimited."""
    cores: Optional[int] = None
    memory: Optional[int] = None  # MiB; SLURM says 1 if it was never told
    seconds: Optional[int] = None
    nodes: Optional[int] = None


def parse_limit(text: str) -> Optional[int]:
    """Seconds, from any of SLURM's forms: M, M:S, H:M:S, D-H, D-H:M, D-H:M:S."""
    match = re.fullmatch(r"(?:([0-9]+)-)?([0-9]+(?::[0-9]+){0,2})", text)
    if not match:
        return None
    fields = [int(field) for field in match.group(2).split(":")]
    units = (3600, 60, 1) if match.group(1) or len(fields) == 3 else (60, 1)
    seconds = sum(field * unit for field, unit in zip(fields, units))
    return int(match.group(1) or 0) * 86400 + seconds or None


def describe_partition(names: Optional[str]) -> Partition:
    """The default partition if none is named. All is unknown where SLURM does not answer."""
    try:
        table = capture(["sinfo", "--noheader", "--exact", "--format=%P %X %Y %m %l %D"])
    except Refusal:
        return Partition()
    rows = [line.split() for line in table.splitlines()]
    rows = [row for row in rows if row[1].isdigit() and int(row[5]) and (
        row[0].rstrip("*") in names.split(",") if names else row[0].endswith("*"))]
    if not rows:
        return Partition()
    return Partition(cores=min(int(row[1]) * int(row[2]) for row in rows),
                     memory=min(int(row[3]) for row in rows),
                     seconds=min(filter(None, (parse_limit(row[4]) for row in rows)), default=None),
                     nodes=sum(int(row[5]) for row in rows))


def queued_jobs(directory: Path) -> Dict[str, str]:
    """The states of this user's unfinished jobs that work in the directory, by id."""
    table = capture(["squeue", "--noheader", f"--user={os.getuid()}", "--format=%F %T %Z"])
    jobs: Dict[str, str] = {}
    for row in (line.split(" ", 2) for line in table.split("\n")):
        if row[2:] == [str(directory)] and jobs.get(row[0], "COMPLETING") == "COMPLETING":
            jobs[row[0]] = row[1]
    return jobs


def submit(script: Path, options: List[str]) -> str:
    output = capture(["sbatch", "--parsable", *options, str(script)])
    match = re.search(r"^([0-9]+)(;.*)?$", output, re.MULTILINE)
    if not match:
        raise Refusal(f"sbatch gave no job id. {output}".strip())
    return match.group(1)


def _patiently(command: List[str]) -> str:
    """A busy controller drops requests, and nobody is there to try again."""
    for pause in (2, 10):
        try:
            return capture(command)
        except Refusal:
            time.sleep(pause)
    return capture(command)


def job_state(job: str) -> str:
    """A job that is being ended shows as COMPLETING, and only its reason tells a timeout."""
    state, _, reason = _patiently(["squeue", "--noheader", "--states=all", f"--jobs={job}",
                                   "--format=%T %r"]).strip().partition(" ")
    return "TIMEOUT" if reason == "TimeLimit" else state


def requeue(job: str) -> None:
    _patiently(["scontrol", "requeue", job])
