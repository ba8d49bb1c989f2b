"""A job file: steps that run one after another, each a command of one of the two programs."""
import hashlib
import json
import os
import re
from pathlib import Path
from typing import List, NamedTuple, Optional

from . import Refusal
from .record import Task
from .settings import JOB_KEYS, Section, Settings, override, read_sections
from .site import capture, find_program, in_environment

_TAKE_A_FILE = ("dice", "audit", "--tournament", "--automorphism", "--proof", "--dice")


class Step(NamedTuple):
    name: str
    settings: Settings  # the site's, then the job's, then its own
    command: List[str]
    resumable: bool
    shards: int  # 0 if it is not split
    key: str  # changes with the command, its input files, and those of the steps before

    def task(self, shard: Optional[str] = None) -> Task:
        name = self.name if shard is None else f"{self.name}/{shard}"
        command = self.command + ["--json"]
        if shard is not None:
            command += ["--shard", f"{shard}/{self.shards}", "--certificate", _certificate(name)]
        if self.resumable:
            command += ["--checkpoint", f"checkpoints/{name}"]
        return Task(name, self.key, command)

    def tasks(self) -> List[Task]:
        return [self.task(str(shard)) for shard in range(self.shards)] or [self.task()]


def _certificate(task_name: str) -> str:
    return f"{task_name}.certificate.json"


def _check_command(section: Section) -> None:
    where = f"{section.where}: [{section.name}]"
    words = section.settings.get("run", [])
    if len(words) < 2 or words[0] not in ("paradice", "paradice-verify"):
        raise Refusal(f"{where} needs 'run = paradice COMMAND ...' or "
                      "'run = paradice-verify COMMAND ...'")
    reserved = ["--checkpoint", "--shard", "--help", "--version"]
    if "shards" in section.settings:
        reserved.append("--certificate")
        if words[1] not in ("dice", "paley"):
            raise Refusal(f"{where} has shards, but only 'dice' and 'paley' can be split")
    for word in words:
        if word.partition("=")[0] in reserved:
            raise Refusal(f"{where}: leave out {word}; the job's options set or exclude it")


def _check_inputs(section: Section, folder: Path) -> None:
    """Commands run in the run directory, where a file beside the job file would not be found."""
    words = section.settings["run"]
    for before, word in zip(words[1:], words[2:]):
        if before in _TAKE_A_FILE and not os.path.isabs(word) and (folder / word).is_file():
            raise Refusal(f"{section.where}: to read the file beside the job file, write "
                          f"{{here}}/{word}; other names are in the run directory")


def _digest(path: str, where: str) -> str:
    digest = hashlib.sha256()
    try:
        with open(path, "rb") as file:
            for block in iter(lambda: file.read(1 << 20), b""):
                digest.update(block)
    except OSError as error:
        raise Refusal(f"{where}: cannot read the input {path}: {error.strerror}") from None
    return digest.hexdigest()


def _read_step(section: Section, base: Settings, folder: Path, before: List[Step]) -> Step:
    _check_command(section)
    if not before:  # later steps may well read what the first wrote
        _check_inputs(section, folder)
    settings = override(base, section.settings)
    program, *words = settings["run"]
    shards = settings.get("shards", 0)
    command = [find_program(settings, program)]
    identity = [before[-1].key if before else "", shards, settings["run"]]
    for word in words:
        if word == "{shards}":
            split = [step for step in before if step.shards]
            if not split:
                raise Refusal(f"{section.where}: {{shards}} needs an earlier step with shards")
            command += [_certificate(task.name) for task in split[-1].tasks()]
            continue
        match = re.fullmatch(r"(--[a-z-]+=)?\{here\}/(.+)", word)
        if match:
            path = os.path.join(folder, match.group(2))
            identity.append(_digest(path, section.where))
            word = (match.group(1) or "") + path
        command.append(word)
    # Options are parsed before --help is obeyed: a mistake shows now, not after the queue.
    usage = capture(in_environment(settings, command + ["--help"]), f"{section.where}: ")
    resumable = re.search(r"^ +--checkpoint ", usage, re.MULTILINE) is not None
    key = hashlib.sha256(json.dumps(identity).encode()).hexdigest()[:16]
    return Step(section.name, settings, command, resumable, shards, key)


def read_job(path: Path, site: Settings) -> List[Step]:
    top, *sections = read_sections(path, JOB_KEYS)
    if not sections:
        raise Refusal(f"{path} has no step: add a line [name], and 'run = ...' below it")
    steps: List[Step] = []
    for section in sections:
        if section.name == "checkpoints":
            raise Refusal(f"{section.where}: a step cannot be named checkpoints")
        steps.append(_read_step(section, override(site, top.settings), path.resolve().parent,
                                steps))
    return steps
