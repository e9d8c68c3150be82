"""Points at the lines to mend, and at every other where an edit would do as well."""

from __future__ import annotations

import re
from collections.abc import Sequence

from textclf_course.judging.explaining.advice import Step, where
from textclf_course.judging.explaining.changes import MISSING, OPERATOR, SWAP, TYPE
from textclf_course.judging.explaining.edits import edits
from textclf_course.judging.explaining.inquiry import Clue, Inquiry, are_fractional
from textclf_course.judging.explaining.repair import Repair, repairs
from textclf_course.judging.explaining.search import Search
from textclf_course.judging.readings import Reading
from textclf_course.marking.trials import Trial

TWO_EDITS = "two things to mend"
_ONE_EDIT = "a line to mend"


def lines_to_mend(inquiry: Inquiry, reading: Reading) -> list[Clue]:
    """Return a clue for each repair, and for any listed mistake that it leaves."""
    search = Search(inquiry, reading)
    return [clue for repair in repairs(inquiry, search) for clue in _clues(inquiry, search, repair)]


def _clues(inquiry: Inquiry, search: Search, repair: Repair) -> list[Clue]:
    first, *rest = repair.steps
    if repair.left:
        effect, mended = "leaves only one other slip", repair.mended
    else:
        effect, mended = _effect(inquiry, search, repair)
    if not rest:
        first = _as_a_matter_of_type(search, first)
        rivals = _rivals(search, first, [])
        there = "in any one of these places" if rivals else "there"
        says = f"{where(first, rivals)}. A small change {there} {effect}."
        if repair.mended != search.failed:
            # Among whole numbers and words, an edit of the wrong piece often mends a few results.
            if not are_fractional(repair.mended) and not rivals:
                says = f"Look at the line `{first.line:.120}`. A small change there {effect}."
            says += " That may not be all that is wrong."
    elif first.line == (second := rest[0]).line:
        says = f"Look at the line `{first.line:.120}`. A change in two places there {effect}."
    else:
        swapped = _in_the_other_order(first, second)
        of_first = _rivals(search, swapped[1], swapped[:1]) if swapped else []
        of_second = _rivals(search, second, [first])
        how = (
            "One small change for each of the two"
            if of_first + of_second
            else "A small change to each"
        )
        says = f"{where(first, of_first)}. {where(second, of_second)}. {how} {effect}."
    clue = Clue.of(TWO_EDITS if rest else _ONE_EDIT, says, mended)
    return [repair.left, clue] if repair.left else [clue]


def _as_a_matter_of_type(search: Search, step: Step) -> Step:
    """Many edits turn an array of integers into a list, which holds fractions too."""

    def is_wanted(other: Step) -> bool:
        return other.edit.line == step.edit.line and other.edit.advice.startswith(TYPE)

    if is_wanted(step) or step.edit.rank == OPERATOR:  # the advice for an idiom says more
        return step
    return next(iter(search.alike([], step, is_wanted)), step)


def _rivals(search: Search, step: Step, done: Sequence[Step]) -> list[Step]:
    """Return an edit for each other line in which one does the same as this.

    What is missing can often be put in anywhere between its own line and the value's use.
    Two values that have changed places can be changed back anywhere on their way. Any other edit
    may be making up for a slip in a line that feeds it.
    """
    is_missing, is_a_swap = step.edit.rank >= MISSING, step.edit.advice.startswith(SWAP)
    used = set(re.findall(r"\w+", step.line))

    def is_wanted(other: Step) -> bool:
        edit = other.edit
        if edit.is_repeated or edit.line == step.line or edit.line != other.line:
            return False
        assigned = re.match(r"(\w+(?:, \w+)*) *=", edit.line)
        feeds = assigned is not None and not used.isdisjoint(assigned[1].split(", "))
        return (
            is_missing or (is_a_swap and edit.rank <= OPERATOR) or (feeds and edit.rank <= MISSING)
        )

    by_line = {other.line: other for other in reversed(search.alike(done, step, is_wanted))}
    return [*reversed(by_line.values())]


def _effect(inquiry: Inquiry, search: Search, repair: Repair) -> tuple[str, frozenset[Trial]]:
    """Say which tests a repair makes pass, after trying those too large to search with."""
    variant, mended, breaks_one = search.variant(repair.steps), repair.mended, False
    for trial in (trial for trial in inquiry.question.trials if trial not in search.trials):
        fails = bool(inquiry.edited(trial, variant).problem)
        mended |= {trial} if trial.problem and not fails else set()
        breaks_one |= fails and not trial.problem
    groups = inquiry.by_behaviour(tests_only=True)
    passing = [f"“{group[0].behaviour}”" for group in groups if mended.issuperset(group)]
    is_all = len(passing) == len(groups) and not breaks_one
    what = "every test" if is_all else " and ".join(passing[:2])
    return f"makes {what} pass" if what else "puts more results right", mended


def _in_the_other_order(first: Step, second: Step) -> list[Step]:
    """Return the second edit alone and then the first on top of it, if neither needs the other."""

    def again(step: Step, source: str) -> Step | None:
        same = (e for e in edits(source) if e._replace(source="") == step.edit._replace(source=""))
        return next((Step(step.function, edit) for edit in same), None)

    alone = again(second, second.function.source)
    on_top = alone and (
        first if first.function != second.function else again(first, alone.edit.source)
    )
    return [alone, on_top] if alone and on_top else []
