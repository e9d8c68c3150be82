"""One test input, what the student's function did with it, and what was wrong with that."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from textclf_course.calls.call import CallResult
from textclf_course.comparing.display import as_code, show, show_both
from textclf_course.results import Failure

Case = tuple[Any, ...]
NO_SINGLE_ANSWER: Any = object()
MAX_CALL_CHARACTERS = 2500


class Finding(NamedTuple):
    """What a behaviour's test makes of one call."""

    problem: str | None
    expected: Any = NO_SINGLE_ANSWER
    is_difference: bool = False  # the problem only says where two values differ
    is_small: bool = False  # rounding or an epsilon would explain it


Inspect = Callable[[Case, CallResult], Finding]


@dataclass(frozen=True, eq=False)
class Trial:
    """One call, and what was wrong with it, if anything."""

    outcome: CallResult
    problem: str | None
    expected: Any = NO_SINGLE_ANSWER
    is_difference: bool = False
    is_small: bool = False
    behaviour: str = ""
    case: Case = ()
    inspect: Inspect = lambda case, call: Finding(None)  # the same test, for any other call

    @classmethod
    def of(cls, behaviour: str, case: Case, call: CallResult, inspect: Inspect) -> Trial:
        """Put a call to a behaviour's test."""
        return cls(call, *inspect(case, call), behaviour, case, inspect)

    def again(self, case: Case, call: CallResult) -> Trial:
        """Put another call to the same test."""
        return self.of(self.behaviour, case, call, self.inspect)

    @cached_property
    def arguments(self) -> str | None:
        """The arguments as code, or `None` if they are too long to print."""
        try:
            code = ", ".join(map(as_code, self.case))
        except OverflowError:
            return None
        return code if len(code) <= MAX_CALL_CHARACTERS else None

    def size(self) -> int:
        """Return how long the arguments are to read."""
        return MAX_CALL_CHARACTERS + 1 if self.arguments is None else len(self.arguments)

    @cached_property
    def _shown(self) -> tuple[str, str]:
        if self.expected is NO_SINGLE_ANSWER:
            return show(self.outcome.value), ""
        return show_both(self.outcome.value, self.expected)

    def failure(self, exercise: str) -> Failure:
        """Describe the failure. A call is shown whole and exact, to be pasted, or not at all."""
        actual, expected = self._shown
        call, problem = f"{exercise}({self.arguments})", self.problem or ""
        if self.arguments is None:
            call, problem = "", f"{problem} The input is too large to print."
        return Failure(call, problem, "" if self.outcome.error else actual, expected)
