"""Finds one or two small edits of the student's code that undo its slips."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from itertools import chain, islice, takewhile
from typing import NamedTuple

from textclf_course.calls.call import CallResult
from textclf_course.comparing.relations import relations
from textclf_course.judging.explaining import listed
from textclf_course.judging.explaining.advice import Step
from textclf_course.judging.explaining.changes import ANY, MISSING, NEEDLESS, OPERATOR, VALUE
from textclf_course.judging.explaining.distance import distance
from textclf_course.judging.explaining.inquiry import Clue, Inquiry, are_fractional, is_not_finite
from textclf_course.judging.explaining.search import Mending, Miss, Search
from textclf_course.marking.trials import NO_SINGLE_ANSWER, Trial

_GUESSING_SECONDS = 5  # so that one slow function leaves time to explain the others
# How many edits that mend nothing alone are examined; and are tried with a second edit.
_MAX_MISSES, _MAX_LEADS, _MAX_GUESSES = 150, 3, 8
# A result that is related to the right one in one of these ways is often one edit away from it.
_NEARLY = {
    "negated", "scaled", "transposed", "rounded", "tiny error", "shifted", "reordered",
    "wrong shape", "parts swapped",
}  # fmt: skip


class Repair(NamedTuple):
    """Edits that are made together, and the failed trials that then pass."""

    steps: tuple[Step, ...]
    mended: frozenset[Trial]
    left: Clue | None = None  # the listed mistake that is all that is wrong afterwards


def repairs(inquiry: Inquiry, search: Search) -> list[Repair]:
    """Return one repair that accounts for every failure, or else any that account for some."""
    failed = search.failed
    if not failed:
        return []
    mendings, misses = search.best([], failed, ANY)
    # So many edits are of the unlikely kinds that one of them may suit a few inputs by chance.
    enough = 2 if are_fractional(failed) else 4
    mendings = [m for m in mendings if m.step.edit.rank < MISSING or len(m.trials) >= enough]
    rest = []
    if mendings:
        first, mended, broken = mendings[0]
        # Right answers differ too on the odd new input, where rounding decides a tie.
        wrong = failed - mended | broken
        is_near = 2 * len(wrong) <= len(mended) and wrong.isdisjoint(inquiry.question.trials)
        if not wrong or (is_near and first.edit.rank <= OPERATOR):
            return [Repair((first,), failed)]
        rest = search.best([first], wrong, ANY)[0][:1]
        if rest and rest[0].is_whole(wrong):
            return [Repair((first, rest[0].step), failed)]
    sound = [mending.step for mending in mendings if _is_no_accident(inquiry, search, mending)]
    if with_listed := _with_a_listed_mistake(inquiry, search, sound, misses):
        return with_listed
    end = time.monotonic() + _GUESSING_SECONDS
    likely = [(step, VALUE) for step, *_ in mendings[1:] if step.edit.rank <= OPERATOR]
    missing = [(step, VALUE) for step, *_ in mendings[1:] if step.edit.rank == MISSING]
    leads = chain(likely[:_MAX_LEADS], missing[:1], _leads(inquiry, search.probe, misses))
    for lead, rank in takewhile(lambda _: time.monotonic() < end, leads):
        for second, mended, _ in search.best([lead], failed, rank)[0][:1]:
            if mended == failed:
                return [Repair((lead, second), failed)]
    # An edit that passes every test, and fails on new inputs, only suits the tests.
    parts = [m for m in mendings[:1] + rest if not m.trials.issuperset(inquiry.failed_tests)]
    return [
        Repair((m.step,), m.trials & failed) for m in parts if _is_no_accident(inquiry, search, m)
    ]


def _leads(inquiry: Inquiry, probe: Trial, misses: list[Miss]) -> Iterator[tuple[Step, int]]:
    """Yield edits that may be half of a repair, each with how far to look for the other."""

    def is_nearly_right(result: CallResult) -> bool:
        other = inquiry.sample(Trial(result, "", probe.expected, case=probe.case))
        return any(name in _NEARLY for name, _ in relations([other]))

    results = {miss.step: miss.result for miss in misses if miss.probe is probe}
    yield from ((step, OPERATOR) for step in results if step.edit.rank <= OPERATOR)
    if probe.expected is NO_SINGLE_ANSWER:
        return
    gaps = {step: distance(result.value, probe.expected) for step, result in results.items()}
    before = distance(probe.outcome.value, probe.expected)
    closer = sorted((step for step in gaps if gaps[step] < before), key=gaps.__getitem__)
    likely = [step for step in closer if step.edit.rank < MISSING]
    related = (step for step in islice(results, _MAX_MISSES) if is_nearly_right(results[step]))
    yield from ((step, ANY) for step in closer[:1])
    yield from ((step, MISSING) for step in [*likely[:2], *islice(related, _MAX_LEADS)])
    yield from ((step, VALUE) for step in likely[2:_MAX_GUESSES] + closer[1:_MAX_GUESSES])


def _with_a_listed_mistake(
    inquiry: Inquiry, search: Search, mending: Sequence[Step], misses: list[Miss]
) -> list[Repair]:
    """Look for an edit after which only a listed mistake is left."""
    # Many listed mistakes leave something out, so taking right code away leads to them too.
    kept = [miss for miss in misses if not _takes_away(miss.step)]
    kept.sort(key=lambda miss: miss.probe is not search.probe)
    alike = (m.step for m in kept if listed.could_be_listed(inquiry, m.probe, m.result))
    # Among whole numbers, some edit or other gives a listed mistake's results by chance.
    guesses = _MAX_GUESSES * are_fractional(search.failed)
    for step in chain(mending[:_MAX_LEADS], islice(alike, guesses)):
        # An edit that takes a value away, or puts one in, can itself make a listed mistake.
        must_show = step.edit.rank != OPERATOR
        if left := listed.left_after(inquiry, search.variant([step]), must_show=must_show):
            return [Repair((step,), search.failed, left)]
    return []


def _is_no_accident(inquiry: Inquiry, search: Search, mending: Mending) -> bool:
    """An edit must mend a behaviour, on most new inputs too. One input may pass by chance."""
    step, mended, _ = mending
    if step.edit.rank >= MISSING and not are_fractional(mended):
        return False
    if step.edit.rank == NEEDLESS and _overflows(inquiry, search, step):
        return False
    least = 1 if step.edit.rank <= OPERATOR and are_fractional(mended) else 2
    return any(
        len(own := mended.intersection(group)) >= max(least, 0.6 * len(group))
        and own.issuperset(t for t in group if t in inquiry.question.trials)
        for group in inquiry.by_behaviour()
    )


def _overflows(inquiry: Inquiry, search: Search, step: Step) -> bool:
    """Taking away a guard against overflow can undo a slip on ordinary inputs."""
    return any(
        is_not_finite(inquiry.edited(trial, search.variant([step])).outcome)
        for trial in inquiry.failed_tests
        if trial in search.trials and not is_not_finite(trial.outcome)
    )


def _takes_away(step: Step) -> bool:
    return step.edit.rank == NEEDLESS or "float('-inf')" in step.edit.source
