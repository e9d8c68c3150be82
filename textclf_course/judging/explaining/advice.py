"""Says where to look, given the edits that help. It names places, and never an edit."""

from __future__ import annotations

from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from textclf_course.judging.explaining.changes import MISSING, WHOLE_LINE
from textclf_course.judging.explaining.edits import Edit
from textclf_course.judging.statements import Statement


class Step(NamedTuple):
    """An edit, and the function that it changes."""

    function: Statement
    edit: Edit

    @property
    def line(self) -> str:
        """The line as the student wrote it. An earlier edit may have changed it."""
        written = [each.strip() for each in self.function.source.splitlines()]
        if self.edit.line in written:
            return self.edit.line
        return get_close_matches(self.edit.line, written, 1, 0)[0]


def where(step: Step, rivals: Sequence[Step] = ()) -> str:
    """Point at one slip. Each of the `rivals` makes up for it too, in a line of its own."""
    if any(step.edit.rank < min(other.edit.rank, MISSING) for other in rivals):
        return f"{_place(step)}; failing that, look at {_lines(rivals, 'or')}"
    steps = sorted([step, *rivals], key=lambda each: each.function.source.find(each.line))
    if len(rivals) > 1 or (rivals and any(each.edit.advice == WHOLE_LINE for each in steps)):
        return f"Look at how a value passes through {_lines(steps, 'and')}"
    first, *others = map(_place, steps)
    return "; or ".join([first, *map(_lower, others)])


def _lines(steps: Sequence[Step], joined_by: str) -> str:
    *lines, last = (f"`{step.line:.120}`" for step in steps)
    return f"the lines {', '.join(lines)} {joined_by} {last}" if lines else f"the line {last}"


def _place(step: Step) -> str:
    advice, line = step.edit.advice, step.line
    also = ", and at the other places where you wrote the same" * step.edit.is_repeated
    if advice == WHOLE_LINE or line != step.edit.line:
        return f"Look at the line `{line:.120}`, and at how the values in it were computed{also}"
    if f"`{line.removeprefix('if ')[:20].rstrip(':')}" in advice or f"`{line[:20]}" in advice:
        return advice + also
    return f"In the line `{line:.120}`, {_lower(advice)}{also}"


def _lower(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:]
