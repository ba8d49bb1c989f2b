"""One run of a task: starts the ranks, passes signals on, and records how it ended."""
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, List, Optional, Tuple

from . import Refusal
from .record import Json, Task, newest_generation, open_record, write_record
from .site import capture, quote

PAUSED = 75
STALL_LIMIT = 3
_CRASHES = (signal.SIGSEGV, signal.SIGBUS, signal.SIGILL, signal.SIGFPE)


def say(message: str) -> None:
    print(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {message}", file=sys.stderr, flush=True)


class Signals:
    """USR1 and a first Ctrl-C ask the ranks to save. TERM, HUP and a second Ctrl-C end them."""

    def __init__(self) -> None:
        self.warned = self.terminated = False
        self.launcher: Optional["subprocess.Popen[bytes]"] = None
        self.resumable = False
        for number in (signal.SIGUSR1, signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if number == signal.SIGUSR1 or signal.getsignal(number) != signal.SIG_IGN:  # nohup
                signal.signal(number, self._receive)

    def _receive(self, number: int, _frame: Any) -> None:
        first_interrupt = number == signal.SIGINT and self.resumable and not self.warned
        if number == signal.SIGUSR1 or first_interrupt:
            self.warned = True
        else:
            self.terminated = True
        self.forward()

    def forward(self) -> None:
        if self.launcher and self.terminated:
            self.launcher.terminate()
        elif self.launcher and self.warned and self.resumable:
            self.launcher.send_signal(signal.SIGUSR1)


def _find_result(output: str) -> Optional[Json]:
    """Launchers and MPI libraries may add lines of their own to standard output."""
    for line in reversed(output.split("\n")):
        try:
            value = json.loads(line)
        except ValueError:
            continue
        if isinstance(value, dict):
            return value
    return None


def classify(status: int, result: Optional[Json]) -> str:
    """Launchers exit 1 for failures of their own, so only the JSON can say 'refuted'."""
    verdict = result.get("verdict") if result else None
    if status in (2, 3, 126, 127) or status - 128 in _CRASHES:
        return "failed"
    if status == PAUSED or verdict == "paused":
        return "paused"
    if result is not None and (status == 0 or verdict in ("refuted", "undecided")):
        return "finished"
    return "failed" if status == 0 else "interrupted"


def _launch(command: List[str], directory: Path, signals: Signals) -> Tuple[int, str]:
    with tempfile.TemporaryFile(dir=directory) as output:
        try:
            # On a terminal, a session of its own keeps Ctrl-C from the launcher, which would kill.
            signals.launcher = subprocess.Popen(command, cwd=directory, stdin=subprocess.DEVNULL,
                                                stdout=output, start_new_session=os.isatty(2))
        except OSError as error:
            say(f"cannot run {command[0]}: {error.strerror}")
            return 127, ""
        signals.forward()
        status = signals.launcher.wait()
        signals.launcher = None
        output.seek(0)
        return status if status >= 0 else 128 - status, output.read().decode(errors="replace")


def run_once(directory: Path, task: Task, launcher: List[str], place: Json, version: List[str],
             signals: Signals) -> Json:
    """Returns the record. `place` holds job, nodes and ranks; `version` is a command."""
    record = open_record(directory, task)
    run = dict(place, started=time.strftime("%Y-%m-%dT%H:%M:%S%z"),
               resumed_from=newest_generation(directory, task), ended="lost")
    record["runs"].append(run)
    record.update(state="running", command=task.command)
    record.pop("result", None)
    try:
        record["version"] = capture(version).splitlines()
    except Refusal as refusal:
        say(str(refusal))  # the launch fails for the same cause, and is recorded
    write_record(directory, task, record)

    say(f"{task.name}: {quote(launcher + task.command)}")
    started = time.monotonic()
    signals.resumable = "--checkpoint" in task.command
    status, output = _launch(launcher + task.command, directory, signals)
    result = _find_result(output)
    state = classify(status, result)
    run.update(ended=state, status=status, seconds=round(time.monotonic() - started, 2))
    record.update(state=state, seconds=round(sum(r.get("seconds", 0) for r in record["runs"]), 2))
    if state == "finished":
        record["result"] = result
    elif result is None:
        sys.stderr.write(output)
    write_record(directory, task, record)
    say(f"{task.name}: {state} after {run['seconds']} s (status {status})")
    return record


def reason_to_give_up(directory: Path, task: Task, job: str, max_runs: int) -> Optional[str]:
    """Why this submission must not run again. A new submission starts with a clean slate."""
    runs = [run for run in open_record(directory, task)["runs"] if run["job"] == job]
    generation = newest_generation(directory, task)
    if [run["resumed_from"] for run in runs[-STALL_LIMIT:]] == [generation] * STALL_LIMIT:
        return (f"{STALL_LIMIT} runs in a row saved nothing; if they ran out of time, raise "
                "'time' or 'warning'")
    if len(runs) >= max_runs:
        return f"it has run {len(runs)} times, the limit that 'max-runs' sets"
    return None


def give_up(directory: Path, task: Task, reason: str) -> None:
    record = open_record(directory, task)
    record["state"] = "failed"
    write_record(directory, task, record)
    say(f"{task.name}: giving up: {reason}. Submit it again to resume.")
