"""Work that is the same for a whole class is done once, by whichever process needs it first.

The values are pickled. That is safe as only grading processes write them, never a worker.
"""

import hashlib
import os
import pickle
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")
Key = tuple[str | int, ...]

_known: dict[Key, Any] = {}
_folder: Path | None = None


def share_through(folder: Path) -> None:
    """Share with every process that names this folder. Until then, nothing leaves this one."""
    global _folder
    _folder = folder


def is_in_a_pool() -> bool:
    """Say whether this process was started by the run that it works for, on the same computer."""
    return _folder is not None


def once(key: Key, compute: Callable[[], T]) -> T:
    """Return what `compute` gave, here or elsewhere. `key` holds all that this depends on."""
    if key not in _known:
        if not (found := left_by_others(key)):
            found = [compute()]
            leave_for_others(key, *found)
        _known[key] = found[0]
    value: T = _known[key]
    return value


def left_by_others(key: Key) -> list[Any]:
    """Return the values that were last left under this key, if any."""
    with suppress(OSError):
        return pickle.loads(_path(_folder, key).read_bytes()) if _folder else []
    return []


def leave_for_others(key: Key, *values: Any) -> None:
    """Pass values to the other processes. If that fails, they work them out for themselves."""
    if _folder:
        draft = _folder / str(os.getpid())  # two processes may write one key at once
        with suppress(OSError):
            draft.write_bytes(pickle.dumps(list(values)))
            draft.replace(_path(_folder, key))


def _path(folder: Path, key: Key) -> Path:
    return folder / hashlib.sha256(ascii(key).encode()).hexdigest()
