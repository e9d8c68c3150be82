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


def once(key: Key, compute: Callable[[], T]) -> T:
    """Return what `compute` gave, here or elsewhere. `key` holds all that this depends on."""
    if key not in _known:
        _known[key] = _shared(_folder, key, compute) if _folder else compute()
    value: T = _known[key]
    return value


def _shared(folder: Path, key: Key, compute: Callable[[], Any]) -> Any:
    path = folder / hashlib.sha256(ascii(key).encode()).hexdigest()
    with suppress(OSError):
        return pickle.loads(path.read_bytes())
    # Two processes may write one key at once, so each has a draft of its own.
    value, draft = compute(), folder / str(os.getpid())
    with suppress(OSError):  # then the others work it out for themselves
        draft.write_bytes(pickle.dumps(value))
        draft.replace(path)
    return value
