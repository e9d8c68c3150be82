"""Tries an answer on new inputs: to gather evidence, to shrink a failure, and to find its edge."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from itertools import chain, islice

import numpy as np

from textclf_course.comparing.difference import difference
from textclf_course.comparing.display import show, show_both
from textclf_course.judging.explaining import variations
from textclf_course.judging.explaining.inquiry import Clue, Inquiry
from textclf_course.judging.explaining.properties import Property, properties
from textclf_course.marking.trials import NO_SINGLE_ANSWER, Case, Trial

_SHORT = 150  # characters of arguments that can be followed by hand
_READABLE = 250  # and that are still worth showing in a sentence
_EASILY_SHARED = "square|more than|above 1|a zero$|negative|ascending|more often"
_SAYS_NOTHING = "is not (all zeros|empty)$"
_A_SETTING = r" is (not )?([01]|None|'\w+')$"
_MAX_TRIES, _MAX_NEIGHBOURS, _MAX_WIDENED = 60, 14, 48
_MAX_TO_VARY, _MAX_VARIED, _MAX_SIZE_TO_VARY = 4, 24, 900


class Inputs:
    """What all of a question's inputs have in common, which a new one must keep."""

    def __init__(self, inquiry: Inquiry) -> None:
        self._inquiry = inquiry
        self._cases = [trial.case for trial in inquiry.question.trials]
        self._properties: dict[Trial, dict[Property, bool]] = {}
        self._contrasted: set[str | None] = set()

    @cached_property
    def _always(self) -> dict[Property, bool]:
        first, *rest = map(self._of, self._inquiry.question.trials)
        return {n: holds for n, holds in first.items() if all(e.get(n) == holds for e in rest)}

    def gather_evidence(self, count: int = _MAX_VARIED) -> None:
        """Add varied trials to the inquiry. On the tests' few inputs, much holds by chance."""
        inquiry, rng = self._inquiry, np.random.default_rng(0)
        failures = [t for n in (0, 1) for group in inquiry.by_behaviour() for t in group[n:][:1]]
        if all(trial.size() >= _MAX_SIZE_TO_VARY for trial in failures):
            failures = [self._shrink(trial, _MAX_SIZE_TO_VARY - 1)[0] for trial in failures[:2]]
        seen = {trial.arguments for trial in inquiry.trials}
        for trials, most in ((failures, count), (self._passed(), count // 3)):
            usable = [t for t in trials if t.size() < _MAX_SIZE_TO_VARY][:_MAX_TO_VARY]
            for origin in usable:
                cases = variations.varied(origin.case, self._cases, rng)
                tried = filter(None, (self._try(origin, case) for case in cases))
                for trial in islice(tried, math.ceil(most / max(len(usable), 2))):
                    if trial.arguments not in seen:
                        seen.add(trial.arguments)
                        inquiry.further.append(trial)

    def widen_evidence(self) -> None:
        """Add trials that are varied again and again, and so wander far from the tests' own."""
        inquiry, rng = self._inquiry, np.random.default_rng(1)
        seen = {trial.arguments for trial in inquiry.trials}
        for turn in range(_MAX_WIDENED):
            origins = [trial for trial in inquiry.trials if trial.size() < _MAX_SIZE_TO_VARY]
            if origins := [trial for trial in origins if trial.problem or turn % 2]:
                origin = origins[rng.integers(len(origins))]
                case = variations.redrawn(origin.case, self._cases, rng)
                if (trial := self._try(origin, case)) and trial.arguments not in seen:
                    seen.add(trial.arguments)
                    inquiry.further.append(trial)

    def shrunk(self, trial: Trial) -> Trial:
        """Return a trial that fails in the same way, on an input that is short if it can be."""
        return self._shrink(trial, _SHORT)[0]

    def condition(self, failed: Sequence[Trial], *, of_contents: bool = True) -> Iterator[Clue]:
        """Yield the property that tells these failures from the inputs that pass.

        What an input contains sets it apart by chance more often than its shape or a setting does.
        """
        passed, further = self._passed(), self._inquiry.further
        is_all = len(failed) == len(self._inquiry.failed)

        # Inputs that are all varied from one test's share too much with it.
        has_several = len({id(t.case) for t in failed if t not in further}) > 1

        def separating(*more: Trial) -> list[str]:
            found = self._separating([*failed, *passed, *more])
            found = [each for each in found if not re.search(_SAYS_NOTHING, each)]
            if not has_several:
                found = [each for each in found if not re.search(_EASILY_SHARED, each)]
            if not is_all:  # whatever one behaviour's inputs share would do
                found = [each for each in found if re.search(_A_SETTING, each)]
            return [each for each in found if of_contents or re.search(" is (?!.*order)", each)]

        if len({id(t.case) for t in passed if t not in further}) < 3 or not separating():
            return
        # Inputs that lie between the two sort a true condition from a coincidence.
        least, on_the_way = self._shrink(failed[0], 0)
        near_failure = self._neighbours(least, least, passed)
        tried = [*on_the_way, *near_failure]
        if is_all:
            tried += self._neighbours(passed[0], least, failed)
        found = separating(*tried)
        # Many properties happen to set one or two inputs apart.
        if 1 <= len(found) <= 3 and len({t.arguments for t in [*failed, *tried] if t.problem}) > 2:
            best = next((each for each in found if re.search("is not [01]$", each)), found[0])
            says = f"Of the inputs tried, it goes wrong on those where {best}."
            yield Clue.of("fails on some inputs", says + self._contrast(least, tried), failed)

    def nearest_pass(self, failed: Sequence[Trial]) -> Iterator[Clue]:
        """Yield a small input on which one behaviour fails, beside a nearby one that passes."""
        if passed := self._passed():
            least, on_the_way = self._shrink(failed[0], 0)
            nearby = [*on_the_way, *self._neighbours(least, least, passed), *passed]
            if contrast := self._contrast(least, nearby):
                # Where most tests fail, the name of one would suggest a cause that it is not.
                is_local = len(self._inquiry.by_behaviour()) <= 2
                where = f"in “{least.behaviour}”" if is_local else "on others"
                says = f"It is right on some inputs, and goes wrong {where}."
                yield Clue.of("fails on some inputs", says + contrast, failed)

    def _shrink(self, trial: Trial, size: int) -> tuple[Trial, list[Trial]]:
        """Return the smallest failure that was found, and all that were tried on the way."""
        tries, tried = 0, []
        while trial.size() > size:
            plainer = variations.plainer(trial.case) if trial.size() > _SHORT else ()
            cases = chain(plainer, variations.smaller(trial.case, self._cases))
            for case in islice(cases, _MAX_TRIES - tries):
                tries += 1
                if other := self._try(trial, case):
                    tried.append(other)
                    if _kind(other) == _kind(trial) and other.size() < trial.size():
                        trial = other
                        break
            else:
                break
        return trial, tried

    def _passed(self) -> list[Trial]:
        wrong = {id(trial.case) for trial in self._inquiry.failed}
        return sorted((t for t in self._inquiry.trials if id(t.case) not in wrong), key=Trial.size)

    def _contrast(self, failure: Trial, nearby: Sequence[Trial]) -> str:
        passing = [trial for trial in nearby if _is_all_right(trial) and trial.size() <= _READABLE]
        # A call with an empty result is right whatever the slip, so it shows nothing.
        passing = [
            trial for trial in passing if show(trial.expected) not in ("[]", "{}")
        ] or passing
        # Several behaviours often shrink to the same input.
        if not passing or failure.size() > _READABLE or failure.arguments in self._contrasted:
            return ""
        self._contrasted.add(failure.arguments)
        right = max(passing, key=lambda t: _likeness(t, failure))
        name, gives = self._inquiry.question.exercise, ""
        if failure.is_difference:
            actual, expected = show_both(failure.outcome.value, failure.expected)
            if len(actual + expected) <= _SHORT:
                gives = f", which gives `{actual}` in place of `{expected}`"
        return (
            f" Compare `{name}({right.arguments})`, which is right, "
            f"with `{name}({failure.arguments})`{gives}."
        )

    def _of(self, trial: Trial) -> dict[Property, bool]:
        if trial not in self._properties:
            self._properties[trial] = properties(self._inquiry.named(trial.case))
        return self._properties[trial]

    def _separating(self, trials: Sequence[Trial]) -> list[str]:
        """Return, as they hold of the failures, the properties that part them from the rest."""
        found = []
        for name in {name: None for trial in trials for name in self._of(trial)}:
            agree = {self._of(trial).get(name, False) == bool(trial.problem) for trial in trials}
            if len(agree) == 1:
                found.append(name[0] if agree.pop() else name[1])
        return found

    def _neighbours(self, start: Trial, like: Trial, others: Sequence[Trial]) -> list[Trial]:
        """Try inputs that double a number, take another trial's argument, or lack one item."""
        kinds = (
            variations.crossed(start.case, [trial.case for trial in others[:3]]),
            variations.smaller(start.case, self._cases),
        )
        cases = [each for kind in kinds for each in islice(kind, _MAX_NEIGHBOURS)]
        return [trial for each in cases if start.arguments and (trial := self._try(like, each))]

    def _try(self, like: Trial, case: Case) -> Trial | None:
        holds = properties(self._inquiry.named(case))
        if any(holds.get(name, usual) != usual for name, usual in self._always.items()):
            return None
        for dimension in variations.dimensions(case, self._cases):
            if len({variations.shape(case[n])[axis] for n, axis in dimension}) > 1:
                return None
        return self._inquiry.try_case(like, case)


def _is_all_right(trial: Trial) -> bool:
    """A behaviour may look at only one part of a result."""
    is_unique = trial.expected is not NO_SINGLE_ANSWER
    return not (
        trial.problem or (is_unique and difference(trial.outcome.value, trial.expected, 1e-6))
    )


def _likeness(first: Trial, second: Trial) -> float:
    return SequenceMatcher(None, first.arguments or "", second.arguments or "").ratio()


def _kind(trial: Trial) -> tuple[object, ...]:
    return bool(trial.problem), trial.outcome.error_types[:1], trial.is_difference, trial.is_small
