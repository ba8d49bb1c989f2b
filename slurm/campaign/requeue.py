"""Inside a batch job: runs the task once, then ends the job or requeues it."""
import argparse
import json
import os
import shlex
import signal
from pathlib import Path
from typing import List, Optional

from . import Refusal, scheduler
from .attempt import PAUSED, Signals, give_up, reason_to_give_up, run_once, say
from .record import Json, Task, newest_generation

_FAILED = 3


def _job_id() -> str:
    """The last task of an array shares the array's own id, which would requeue its siblings."""
    if "SLURM_ARRAY_JOB_ID" in os.environ:
        return f"{os.environ['SLURM_ARRAY_JOB_ID']}_{os.environ['SLURM_ARRAY_TASK_ID']}"
    return os.environ["SLURM_JOB_ID"]


def _reason_not_to_retry(directory: Path, task: Task, record: Json,
                         signals: Signals) -> Optional[str]:
    if record["state"] == "paused":
        return None
    if record["state"] == "failed":
        return "the error above will not go away by itself"
    # Ranks that were killed, or that worked before, may well work on the next nodes.
    killed = record["runs"][-1]["status"] in (128 + signal.SIGKILL, 128 + signal.SIGTERM)
    if signals.resumable and (killed or signals.warned or newest_generation(directory, task)):
        return None
    return "it ended with no answer and no checkpoint; check the site file's launcher and modules"


def _supervise(task: Task, launcher: List[str], max_runs: int) -> int:
    signals = Signals()
    directory, job = Path.cwd(), _job_id()
    # SLURM requeues by itself after a lost node or a preemption, so look before running too.
    reason = reason_to_give_up(directory, task, job, max_runs)
    if reason is None:
        os.environ.setdefault("SLURM_WAIT", "60")  # srun ends ranks whose peer has died
        place = {"job": job, "nodes": int(os.environ["SLURM_JOB_NUM_NODES"]),
                 "ranks": int(os.environ.get("SLURM_NTASKS", "1"))}
        record = run_once(directory, task, launcher, place, [task.command[0], "--version"], signals)
        if record["state"] == "finished":
            print(json.dumps(record["result"]))
            return 0
        # `scontrol requeue` would revive even a job that the user has cancelled.
        state = scheduler.job_state(job)
        if state not in ("RUNNING", "TIMEOUT"):
            say(f"{task.name}: SLURM has ended this run ({state})")
            return PAUSED
        reason = (_reason_not_to_retry(directory, task, record, signals)
                  or reason_to_give_up(directory, task, job, max_runs))
    if reason is not None:
        give_up(directory, task, reason)
        return _FAILED
    say(f"{task.name}: requeueing job {job}")
    scheduler.requeue(job)
    return PAUSED  # never 0, which would release the next step if the requeue were lost


def main(arguments: List[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--task", required=True)
    parser.add_argument("--key", required=True)
    parser.add_argument("--max-runs", type=int, required=True)
    parser.add_argument("--launcher", type=shlex.split, required=True)
    split = arguments.index("--") if "--" in arguments else len(arguments)
    options = parser.parse_args(arguments[:split])
    task = Task(options.task, options.key, arguments[split + 1:])
    try:
        return _supervise(task, options.launcher, options.max_runs)
    except (Refusal, OSError) as error:
        say(f"{task.name}: {error}. Submit it again to resume.")
        return _FAILED
