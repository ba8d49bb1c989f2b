"""Writes the batch script of each unfinished step, and submits them as a chain."""
import itertools
import os
import re
import shlex
import sys
from pathlib import Path
from typing import Dict, List, Optional, Tuple

from . import Refusal, resources, scheduler
from .job import Step
from .record import is_finished, write_atomically
from .settings import Settings, override
from .site import HOME, environment_lines, quote

# Stands for the shard's number until a word has been quoted. No user's text can hold it.
_SHARD = "\0"


def _shell_words(words: List[str]) -> str:
    """Quoted, and folded at about 100 columns."""
    lines = [""]
    for word in words:
        parts = (shlex.quote(part) if part or not word else "" for part in word.split(_SHARD))
        quoted = '"$SLURM_ARRAY_TASK_ID"'.join(parts)
        if lines[-1] and len(lines[-1]) + len(quoted) > 90 and lines[-1].split()[-1][:2] != "--":
            lines.append("")
        lines[-1] += " " + quoted
    return " \\\n    ".join(line[1:] for line in lines)


def _directive(name: str, value: object) -> str:
    text = str(value)
    if re.search(r"[\x00-\x1f]", text):
        raise Refusal(f"SLURM cannot take a line break or control character in {text!r}")
    if not re.fullmatch(r"[A-Za-z0-9_@%+=:,./-]+", text):
        text = '"' + re.sub(r'(["\\])', r"\\\1", text) + '"'
    return f"#SBATCH --{name}={text}"


def _ranges(numbers: List[int]) -> str:
    """0-3,7 for [0, 1, 2, 3, 7]."""
    groups = itertools.groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    runs = ([number for _, number in group] for _, group in groups)
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _log_pattern(step: Step, directory: Path) -> str:
    """Absolute, because SLURM would expand a % in the working directory's name as well."""
    if "\\" in str(directory):
        raise Refusal(f"SLURM cannot log to {directory}, which has a backslash; use --directory")
    return str(directory / step.name).replace("%", "%%") + ("/%a.log" if step.shards else ".log")


def _render(step: Step, directory: Path, request: List[Tuple[str, object]]) -> str:
    settings = step.settings
    task = step.task(_SHARD if step.shards else None)
    left = [shard for shard, one in enumerate(step.tasks()) if not is_finished(directory, one)]
    options = [("job-name", f"{directory.name}.{step.name}"), ("account", settings.get("account")),
               ("partition", settings.get("partition")), *request,
               ("array", _ranges(left) if step.shards else None), ("chdir", directory),
               ("output", _log_pattern(step, directory))]
    fields = {
        "directives": "\n".join(_directive(*option) for option in options if option[1] is not None),
        "environment": "\n".join(environment_lines(settings)),
        "supervise": _shell_words([sys.executable, str(HOME / "supervise"), "--task", task.name,
                                   "--key", task.key, "--max-runs", str(settings["max-runs"]),
                                   "--launcher", quote(settings["launcher"])]),
        "command": _shell_words(task.command),
    }
    template = (HOME / "step.sbatch").read_text("utf-8")
    return re.sub(r"@@(\w+)", lambda match: fields[match.group(1)], template)


class Chain:
    """The scripts of the steps. All are written before the first is submitted."""

    def __init__(self, steps: List[Step], directory: Path, options: List[str]) -> None:
        self.directory = directory
        site_changes, site_options = resources.split_options(steps[0].settings.get("sbatch", []))
        changes, user_options = resources.split_options(options)
        changes = override(site_changes, changes)
        self.after: Optional[str] = changes.get("after")
        self.options = site_options + user_options
        self._partitions: Dict[Optional[str], scheduler.Partition] = {}
        self.scripts = [(step.name, self._script(step, changes)) for step in steps]

    def _script(self, step: Step, changes: Settings) -> str:
        settings = override(step.settings, changes)
        if step.command[1] == "merge":  # it is serial, whatever size the rest is given
            settings = override(settings, {"ranks": 1})
        step = step._replace(settings=settings)
        name = settings.get("partition")
        if name not in self._partitions:
            self._partitions[name] = scheduler.describe_partition(name)
        memory_given = any(re.match(r"--mem($|=|-per-)", option) for option in self.options)
        return _render(step, self.directory,
                       resources.request(step, self._partitions[name], memory_given))

    def _options(self, after: Optional[str]) -> List[str]:
        return ([f"--dependency={after}"] if after else []) + self.options

    def show(self) -> None:
        """The scripts go to standard output, and the commands to standard error."""
        after = self.after
        for name, script in self.scripts:
            print(quote(["sbatch", *self._options(after), f"{name}.sbatch"]), file=sys.stderr)
            sys.stdout.buffer.write(os.fsencode(script))
            sys.stdout.flush()
            after = f"afterok:{name.upper()}"

    def submit(self, ending: List[str]) -> None:
        """`ending` are cancelled jobs whose ranks may still hold the checkpoint."""
        waits = ([self.after] if self.after else []) + [f"afterany:{job}" for job in ending]
        after = ",".join(waits)
        for name, script in self.scripts:
            path = self.directory / f"{name}.sbatch"
            write_atomically(path, os.fsencode(script))
            job = scheduler.submit(path, self._options(after))
            print(f"{name}: submitted as job {job}", flush=True)
            after = f"afterok:{job}"
