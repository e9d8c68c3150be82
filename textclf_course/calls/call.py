"""One graded call: making it, and reading what came of it."""

from __future__ import annotations

import base64
import io
import pickle
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

from textclf_course.calls.bans import banning
from textclf_course.calls.plain_data import decode, encode

CELL_FILE_PREFIX = "<cell "
MAX_ERROR_CHARACTERS = 400
NOT_DEFINED = "is not defined"


@dataclass(frozen=True)
class CallResult:
    """What a call returned, or why it did not."""

    value: Any = None
    error: str = ""  # a clause that follows "Your function"
    error_types: tuple[str, ...] = ()  # the exception's class, then its bases; none if stopped
    changed: dict[int, Any] = field(default_factory=dict)  # arguments after the call, by position
    banned: str = ""

    @property
    def stopped(self) -> bool:
        """Whether the worker ended or was ended, rather than raising an exception."""
        return bool(self.error) and not self.error_types

    @classmethod
    def from_reply(cls, reply: dict[str, Any]) -> CallResult:
        """Read what `make_call` gave. Anything malformed raises an exception."""
        return cls(
            decode(reply.get("value")),
            str(reply.get("error", ""))[:MAX_ERROR_CHARACTERS],
            tuple(map(str, reply.get("error_types", ()))),
            {int(index): decode(after) for index, after in reply.get("changed", ())},
            str(reply.get("banned", ""))[:MAX_ERROR_CHARACTERS],
        )


class CappedText(io.TextIOBase):
    """A stream that keeps the start of what is written to it and counts the rest."""

    def __init__(self, limit: int) -> None:
        self._limit, self._kept, self._total = limit, "", 0

    def write(self, text: str) -> int:
        """Keep what still fits."""
        self._kept += text[: self._limit - len(self._kept)]
        self._total += len(text)
        return len(text)

    def getvalue(self) -> str:
        """Return what was kept, with a word on what was not."""
        cut = self._total - len(self._kept)
        return self._kept + (f"\n[{cut:,} more characters not shown]" if cut else "")


@contextmanager
def printing_to(stream: Any) -> Iterator[None]:
    """Send printed text to `stream`, and drop warnings, which cost no marks."""
    with redirect_stdout(stream), redirect_stderr(stream), warnings.catch_warnings(action="ignore"):
        yield


def make_call(
    function: Callable[..., Any],
    arguments: list[Any],
    bans: Sequence[str],
    namespace: dict[str, Any],
    pickles: Sequence[str] = (),
) -> dict[str, Any]:
    """Call `function` on encoded arguments, and return the outcome in encoded form.

    `pickles` are from `sparse_pickles`, and only save time.
    """
    values = [
        pickle.loads(base64.b64decode(pickled)) if pickled else decode(argument)
        for argument, pickled in zip_longest(arguments, pickles)
    ]
    before, hits = pickle.dumps(values), list[str]()
    try:
        with printing_to(CappedText(0)), banning(bans, namespace, hits):
            result = encode(function(*values))  # an iterator does its work only now
        reply = {"value": result, "changed": changes(values, before, arguments)}
    except BaseException as error:
        types = [kind.__name__ for kind in type(error).__mro__]
        reply = {"error": describe(error), "error_types": types}
    return reply | {"banned": hits[0] if hits else ""}


def sparse_pickles(arguments: list[Any]) -> list[str]:
    """Return a pickle of each encoded sparse matrix, which loads in a tenth of the time."""
    return [
        base64.b64encode(pickle.dumps(decode(argument))).decode()
        if isinstance(argument, list) and argument[0] == "sparse"
        else ""
        for argument in arguments
    ]


def changes(values: list[Any], pickled: bytes, arguments: list[Any]) -> list[Any]:
    """Return the position and the encoded value of each argument that a call has changed.

    `pickled` is `values` before the call. It is never loaded, and only saves encoding them again.
    """
    with suppress(Exception):
        if pickle.dumps(values) == pickled:
            return []
    after = enumerate(map(encode, values))
    return [[index, now] for index, now in after if now != arguments[index]]


def describe(error: BaseException) -> str:
    """Say what went wrong, and at which line of the student's, as a clause without its subject."""
    if isinstance(error, SystemExit):
        return "called exit()"
    if isinstance(error, EOFError):
        return "called input(), which nobody can answer during marking"
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.line for frame in frames if frame.filename.startswith(CELL_FILE_PREFIX)]
    place = f" at `{lines[-1][:120]}`" if lines and lines[-1] else ""
    if isinstance(error, MemoryError):
        return f"ran out of memory{place}"
    detail = f" ({str(error)[:200]})" if str(error) else ""
    return f"raised {type(error).__name__}{detail}{place}"
