"""The run directory. TASK.json holds a task's command, version, runs and result."""
import hashlib
import itertools
import json
import os
from pathlib import Path
from typing import Any, Dict, List, NamedTuple, Optional

from . import Refusal

Json = Dict[str, Any]


class Task(NamedTuple):
    name: str  # "STEP", or "STEP/SHARD"
    key: str
    command: List[str]


def write_atomically(path: Path, content: bytes) -> None:
    temporary = path.with_name(f".{path.name}.{os.getpid()}")
    with open(temporary, "wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    os.replace(temporary, path)


def read_record(directory: Path, task: Task) -> Optional[Json]:
    """None unless there is one for this very command and input."""
    try:
        record = json.loads((directory / f"{task.name}.json").read_bytes())
    except (FileNotFoundError, ValueError):
        return None
    return record if isinstance(record, dict) and record.get("key") == task.key else None


def open_record(directory: Path, task: Task) -> Json:
    """The task's record or a new one. A file that is in the way is kept under another name."""
    record = read_record(directory, task)
    path = directory / f"{task.name}.json"
    if record is None and path.exists():
        names = (directory / f"{task.name}.old-{number}.json" for number in itertools.count(1))
        path.rename(next(name for name in names if not name.exists()))
    return record or {"format": 1, "key": task.key, "state": "new", "runs": []}


def write_record(directory: Path, task: Task, record: Json) -> None:
    write_atomically(directory / f"{task.name}.json", json.dumps(record, indent=1).encode() + b"\n")


def is_finished(directory: Path, task: Task) -> bool:
    return (read_record(directory, task) or {}).get("state") == "finished"


def newest_generation(directory: Path, task: Task) -> Optional[str]:
    """Every save follows at least one unit of work, so a new name here is progress."""
    manifests = (directory / "checkpoints" / task.name).glob("generation-*/manifest.h5")
    return max((manifest.parent.name for manifest in manifests), default=None)


def prepare_directory(directory: Path, job: Path, scratch: Optional[str], split: List[str]) -> None:
    """`split` names the steps with shards. Checkpoints stay wherever the first run put them."""
    checkpoints = directory / "checkpoints"
    try:
        directory.mkdir(parents=True, exist_ok=True)
        if scratch and not os.path.lexists(checkpoints):
            tag = hashlib.sha256(os.fsencode(directory)).hexdigest()[:8]
            target = Path(scratch).resolve() / f"{directory.name}-{tag}"
            target.mkdir(parents=True, exist_ok=True)
            checkpoints.symlink_to(target)
        checkpoints.resolve().mkdir(parents=True, exist_ok=True)  # scratch may have been purged
        for name in split:
            (directory / name).mkdir(exist_ok=True)
            (checkpoints / name).mkdir(exist_ok=True)
        if job.resolve() != directory / job.name:
            write_atomically(directory / job.name, job.read_bytes())
    except OSError as error:
        raise Refusal(f"cannot write {error.filename}: {error.strerror}") from None
