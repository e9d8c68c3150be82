"""Most of a class gives the same replies, and what follows from those is worked out only once."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from textclf_course.calls.call import sparse_pickles
from textclf_course.calls.common_work import leave_for_others, left_by_others

T = TypeVar("T")
Reply = dict[str, Any]

# In characters of the messages: of one transcript, and of all before they are forgotten.
_MAX_ONE, _MAX_ALL = 500_000, 10_000_000


@dataclass(frozen=True)
class Request:
    """A message for a worker, and the time that it has if that is above the usual limit."""

    message: dict[str, Any]
    seconds: float

    @cached_property
    def text(self) -> str:
        """Unlike `==`, text tells 1 from 1.0, and takes a NaN for a NaN."""
        return repr(self)

    @cached_property
    def for_repeating(self) -> dict[str, Any]:
        """The message in a form that takes longer to make, and is quicker for a worker to read."""
        if self.message["do"] != "call":
            return self.message
        return self.message | {"pickles": sparse_pickles(self.message["arguments"])}


@dataclass
class _Point:
    """A place in a computation: the request that it makes next, or else what it returned."""

    request: Request | None = None
    after: dict[str, _Point] = field(default_factory=dict)  # by the text of the reply
    returned: list[Any] = field(default_factory=list)

    def likely_requests(self) -> Iterator[Request]:
        point = self
        while point.request:
            yield point.request
            point = next(iter(point.after.values()))


@dataclass
class _Past:
    starts: dict[Hashable, _Point] = field(default_factory=dict)
    characters: int = 0


_past = _Past()


class Transcript:
    """Passes requests to one notebook, and notes them with their replies.

    `ask_several` is quicker than `ask`, and may leave off the last replies.
    """

    def __init__(
        self,
        ask: Callable[[Request], Reply],
        ask_several: Callable[[Sequence[Request]], list[Reply]],
    ) -> None:
        self._ask, self._ask_several = ask, ask_several
        self._noted: list[tuple[Request, Reply]] | None = None
        self._ahead: deque[tuple[Request, Reply]] = deque()

    def ask(self, request: Request) -> Reply:
        """Return the reply, which may have been fetched ahead of time."""
        is_ready = self._ahead and self._ahead[0][0].text == request.text
        reply = self._ahead.popleft()[1] if is_ready else self._ask(request)
        if self._noted is not None:
            self._noted.append((request, reply))
        return reply

    def remembered(self, key: Hashable, compute: Callable[[], T], keep: Callable[[T], bool]) -> T:
        """See `RunningNotebook.remembered`."""
        if isinstance(key, str) and key not in _past.starts and (left := left_by_others((key,))):
            _remember(key, *left)
        point: _Point | None = _past.starts.get(key)
        likely = list(point.likely_requests()) if point else []
        self._ahead = deque(zip(likely, self._ask_several(likely) if likely else (), strict=False))
        self._noted = noted = list[tuple[Request, Reply]]()
        try:
            while point and point.request:
                point = point.after.get(repr(self.ask(point.request)))
            if point and point.returned:
                earlier: T = point.returned[0]
                return earlier
            self._ahead.extendleft(reversed(noted))  # no call is made twice
            noted.clear()
            value = compute()
            if keep(value):
                _remember(key, noted, value)
                if isinstance(key, str):
                    leave_for_others((key,), noted, value)
            return value
        finally:
            self._ahead, self._noted = deque(), None


def _remember(key: Hashable, noted: Sequence[tuple[Request, Reply]], value: Any) -> None:
    texts = [(request, repr(reply)) for request, reply in noted]
    size = sum(len(request.text) + len(reply) for request, reply in texts)
    if size > _MAX_ONE:
        return
    if _past.characters > _MAX_ALL:
        _past.starts, _past.characters = {}, 0
    _past.characters += size
    point = _past.starts.setdefault(key, _Point())
    for request, reply in texts:
        if point.returned or (point.request or request).text != request.text:
            return  # it depends on more than the replies, such as on chance
        point.request = request
        point = point.after.setdefault(reply, _Point())
    if not point.request:
        point.returned = [value]
