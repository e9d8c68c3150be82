"""Points at the line, by finding a small edit of the student's code that makes tests pass."""

from __future__ import annotations

import pickle
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice, takewhile
from typing import NamedTuple

from textclf_course.assignments.master import Role, grade_id
from textclf_course.calls.call import CallResult
from textclf_course.comparing.difference import difference
from textclf_course.comparing.relations import relations
from textclf_course.judging.explaining import listed
from textclf_course.judging.explaining.advice import Step, where
from textclf_course.judging.explaining.changes import (
    ANY,
    MISSING,
    NEEDLESS,
    OPERATOR,
    SWAP,
    VALUE,
)
from textclf_course.judging.explaining.distance import distance
from textclf_course.judging.explaining.edits import edits
from textclf_course.judging.explaining.inquiry import (
    Clue,
    Inquiry,
    are_fractional,
    exact_text,
    is_not_finite,
    with_values,
)
from textclf_course.judging.readings import Reading
from textclf_course.marking.trials import NO_SINGLE_ANSWER, Trial

TWO_EDITS = "two things to mend"
_ONLY_A_PART = "That may not be all that is wrong."
_BATCH, _MAX_CALLS, _MAX_STOPS, _MAX_SOURCE = 100, 18_000, 2, 3000
_CALLS_FOR_RIVALS = 4000
_GUESSING_SECONDS = 5  # so that one slow function leaves time to explain the others
_COST_OF_A_LOOP = 200  # in calls: an edit that never ends is interrupted
_MAX_PROBES, _PROBE_SIZE, _MAX_BYTES = 4, 500, 20_000
# How many edits that mend nothing alone are examined; and are tried with a second edit.
_MAX_MISSES, _MAX_LEADS, _MAX_GUESSES = 150, 3, 8
# A result that is related to the right one in one of these ways is often one edit away from it.
_NEARLY = {
    "negated",
    "scaled",
    "transposed",
    "rounded",
    "tiny error",
    "shifted",
    "reordered",
    "wrong shape",
    "parts swapped",
}


class _Miss(NamedTuple):
    step: Step
    probe: Trial
    result: CallResult


_Mending = tuple[Step, frozenset[Trial]]  # with the trials that it mends


class Repair:
    """A search with a fixed number of calls, which on a quick function ends alike everywhere."""

    def __init__(self, inquiry: Inquiry, reading: Reading) -> None:
        self._inquiry, self._reading = inquiry, reading
        self._calls, self._stops = _MAX_CALLS, _MAX_STOPS
        trials = sorted(inquiry.question.trials, key=Trial.size) + inquiry.further
        self._trials = [trial for trial in trials if self._is_quick(trial)]
        self._failed = frozenset(trial for trial in self._trials if trial.problem)
        others = inquiry.course.master.exercises.keys() - {inquiry.question.exercise}
        given = set(map(grade_id, inquiry.course.master.cells(Role.SETUP)))
        latest = {s.binds: s for s in reading.statements if s.kind == "def"}
        own = [s for s in reversed(latest.values()) if s.binds.isdisjoint(others)]
        own = [s for s in own if s.cell not in given]
        # Helpers come first: a slip in one can often be undone by changing what it is given.
        self._functions = [s for s in own if len(s.source) <= _MAX_SOURCE][:3][::-1]

    def clues(self) -> list[Clue]:
        """Return a clue for each edit of the best repair, which has at most two."""
        failed = self._failed
        if not failed:
            return []
        mendings, misses = self._search([], failed, ANY)
        # So many edits are of the unlikely kinds that one of them may suit a few inputs by chance.
        enough = 2 if are_fractional(failed) else 4
        mendings = [m for m in mendings if m[0].edit.rank < MISSING or len(m[1]) >= enough]
        rest = []
        if mendings:
            first, mended = mendings[0]
            if mended == failed:
                return [self._clue(first, mended)]
            rest = self._search([first], failed - mended, ANY)[0][:1]
            if rest and mended | rest[0][1] == failed:
                return self._of_both(mendings[0], rest[0])
        sound = [step for step, mended in mendings if self._is_no_accident(step, mended)]
        if with_listed := self._with_a_listed_mistake(sound, misses):
            return with_listed
        end = time.monotonic() + _GUESSING_SECONDS
        likely = [(step, VALUE) for step, _ in mendings[1:] if step.edit.rank <= OPERATOR]
        leads = chain(likely[:_MAX_LEADS], self._leads(misses))
        for lead, rank in takewhile(lambda _: time.monotonic() < end, leads):
            for second, mended in self._search([lead], failed, rank)[0][:1]:
                if mended == failed:
                    return self._of_both((lead, failed), (second, failed))
        # An edit that passes every test, and fails on new inputs, only suits the tests.
        parts = [m for m in mendings[:1] + rest if not m[1].issuperset(self._inquiry.failed_tests)]
        found = [self._clue(*each) for each in parts if self._is_no_accident(*each)]
        return [replace(clue, says=f"{clue.says} {_ONLY_A_PART}") for clue in found]

    def _is_quick(self, trial: Trial) -> bool:
        """On some inputs the student's own loops take as long as an edit that never ends."""
        inquiry = self._inquiry
        if len(pickle.dumps(trial.case)) >= _MAX_BYTES or not inquiry.can_experiment:
            return False
        if trial.size() < _PROBE_SIZE:
            return True
        results = inquiry.notebook.call_variants(inquiry.question.exercise, trial.case, [""])
        return any("KeyboardInterrupt" not in result.error_types for result in results)

    def _leads(self, misses: list[_Miss]) -> Iterator[tuple[Step, int]]:
        """Yield edits that may be half of a repair, each with how far to look for the other."""
        probe = self._probe
        results = {miss.step: miss.result for miss in misses if miss.probe is probe}
        yield from ((step, OPERATOR) for step in results if step.edit.rank <= OPERATOR)
        if probe.expected is NO_SINGLE_ANSWER:
            return
        gaps = {step: distance(result.value, probe.expected) for step, result in results.items()}
        before = distance(probe.outcome.value, probe.expected)
        closer = sorted((step for step in gaps if gaps[step] < before), key=gaps.__getitem__)
        likely = [step for step in closer if step.edit.rank < MISSING]
        related = (s for s in islice(results, _MAX_MISSES) if self._is_nearly_right(results[s]))
        yield from ((step, ANY) for step in closer[:1])
        yield from ((step, MISSING) for step in [*likely[:2], *islice(related, _MAX_LEADS)])
        yield from ((step, VALUE) for step in likely[2:_MAX_GUESSES] + closer[1:_MAX_GUESSES])

    def _with_a_listed_mistake(self, mending: list[Step], misses: list[_Miss]) -> list[Clue]:
        """Look for an edit after which only a listed mistake is left."""
        inquiry = self._inquiry
        # Many listed mistakes leave something out, so taking right code away leads to them too.
        kept = [miss for miss in misses if not _takes_away(miss.step)]
        kept.sort(key=lambda miss: miss.probe is not self._probe)
        alike = (m.step for m in kept if listed.could_be_listed(inquiry, m.probe, m.result))
        # Among whole numbers, some edit or other gives a listed mistake's results by chance.
        guesses = _MAX_GUESSES * are_fractional(self._failed)
        for step in chain(mending[:_MAX_LEADS], islice(alike, guesses)):
            variant = self._variant([step])
            # An edit that takes a value away, or puts one in, can itself make a listed mistake.
            must_show = step.edit.rank != OPERATOR
            if left := listed.left_after(inquiry, variant, must_show=must_show):
                says = f"{where([step])}. A small change there leaves only one other slip."
                return [left, Clue.of("a line to mend", says, self._failed)]
        return []

    def _of_both(self, first: _Mending, second: _Mending) -> list[Clue]:
        (one, by_one), (other, by_other) = first, second
        effect, mended = self._effect([one, other], by_one | by_other)
        if one.line == other.line:
            says = f"Look at the line `{one.line:.120}`. A change in two places there {effect}."
        else:
            alone = _alone(other)
            firsts = self._rivals(one, [alone], self._failed) if alone else [one]
            seconds = self._rivals(other, [one], self._failed)
            how = (
                "A small change to each"
                if len(firsts + seconds) == 2
                else "One small change for each of the two"
            )
            says = f"{where(firsts)}. {where(seconds)}. {how} {effect}."
        return [Clue.of(TWO_EDITS, says, mended)]

    def _is_no_accident(self, step: Step, mended: frozenset[Trial]) -> bool:
        """An edit must mend a behaviour, on most new inputs too. One input may pass by chance."""
        if (step.edit.rank >= MISSING and not are_fractional(mended)) or self._overflows(step):
            return False
        least = 1 if step.edit.rank <= OPERATOR and are_fractional(mended) else 2
        return any(
            len(own := mended.intersection(group)) >= max(least, 0.6 * len(group))
            and own.issuperset(t for t in group if t in self._inquiry.question.trials)
            for group in self._inquiry.by_behaviour()
        )

    def _overflows(self, step: Step) -> bool:
        """Taking away a guard against overflow can undo a slip on ordinary inputs."""
        if step.edit.rank != NEEDLESS:
            return False
        inquiry, variant = self._inquiry, self._variant([step])
        name = inquiry.question.exercise
        return any(
            is_not_finite(inquiry.notebook.call(name, trial.case, (), 0, variant))
            for trial in inquiry.failed_tests
            if trial in self._trials and not is_not_finite(trial.outcome)
        )

    def _clue(self, step: Step, mended: frozenset[Trial]) -> Clue:
        rivals = self._rivals(step, [], mended)
        effect, mended = self._effect([step], mended)
        there = "in any one of these places" if rivals[1:] else "there"
        return Clue.of(
            "a line to mend", f"{where(rivals)}. A small change {there} {effect}.", mended
        )

    def _rivals(self, step: Step, done: Sequence[Step], mended: frozenset[Trial]) -> list[Step]:
        """Return the step, and one for each other line where an edit does as well, in order.

        What is missing can often be put in anywhere between its own line and the value's use.
        Two values that have changed places can be changed back anywhere on their way.
        """
        is_a_swap = step.edit.advice.startswith(SWAP)
        if step.edit.rank < MISSING and not is_a_swap:
            return [step]
        self._calls = max(self._calls, _CALLS_FOR_RIVALS)
        lines, rank = {step.line: step}, OPERATOR if is_a_swap else ANY
        for other, its in self._search(done, mended, rank, stop_early=False)[0]:
            if its == mended and other.line == other.edit.line and not other.edit.is_repeated:
                lines.setdefault(other.line, other)
        return sorted(lines.values(), key=lambda each: each.function.source.find(each.line))

    def _effect(
        self, steps: Sequence[Step], mended: frozenset[Trial]
    ) -> tuple[str, frozenset[Trial]]:
        """Say which tests these edits make pass, after trying those too large to search with."""
        inquiry, variant, breaks_one = self._inquiry, self._variant(steps), False
        for trial in (trial for trial in inquiry.question.trials if trial not in self._trials):
            call = inquiry.notebook.call(inquiry.question.exercise, trial.case, (), 0, variant)
            fails = bool(trial.again(trial.case, call).problem)
            mended |= {trial} if trial.problem and not fails else set()
            breaks_one |= fails and not trial.problem
        groups = inquiry.by_behaviour(tests_only=True)
        passing = [f"“{group[0].behaviour}”" for group in groups if mended.issuperset(group)]
        is_all = len(passing) == len(groups) and not breaks_one
        what = "every test" if is_all else " and ".join(passing[:2])
        return f"makes {what} pass" if what else "puts more results right", mended

    @cached_property
    def _probe(self) -> Trial:
        """A failed test that is large enough for different edits to give different results."""
        failed = [trial for trial in self._trials if trial in self._failed]
        tests = [trial for trial in failed if trial not in self._inquiry.further] or failed
        usable = [t for t in with_values(tests) if t.size() < _PROBE_SIZE and not t.is_small]
        usable = [trial for trial in usable if not _has_the_right_value(trial)]
        return usable[-1] if usable else tests[0]

    def _search(
        self, done: Sequence[Step], failed: frozenset[Trial], rank: int, *, stop_early: bool = True
    ) -> tuple[list[_Mending], list[_Miss]]:
        """Return the edits that mend some trials, the best first; and those that mend none."""
        if self._calls <= 0 or self._stops <= 0:
            return [], []
        sources = {f: f.source for f in self._functions} | {s.function: s.edit.source for s in done}
        steps = [Step(f, edit) for f, source in sources.items() for edit in edits(source, rank)]
        steps.sort(key=lambda step: step.edit.rank)
        groups = [[t for t in group if t in failed] for group in self._inquiry.by_behaviour()]
        groups = [group for group in groups if group] or [[t for t in self._trials if t in failed]]
        # An edit is tried on every input only if it passes one of these.
        small = [*(group[0] for group in groups), groups[0][:2][-1]][:_MAX_PROBES]
        large = [self._probe] if failed == self._failed else []
        probes = list(dict.fromkeys(large if done and large else large + small))
        mendings, misses = list[_Mending](), list[_Miss]()
        seen = {(probe, exact_text(probe.outcome.value)) for probe in probes}
        for start in range(0, len(steps), _BATCH):
            batch = steps[start : start + _BATCH]
            hopeful: dict[Step, None] = {}
            # The many unlikely edits get fewer chances.
            for probe in probes if batch[0].edit.rank < MISSING else probes[: len(large) + 1]:
                for alike, result in self._results(done, batch, probe):
                    if not probe.again(probe.case, result).problem:
                        hopeful |= dict.fromkeys(alike)
                    elif not done and (key := (probe, exact_text(result.value))) not in seen:
                        seen.add(key)
                        misses.append(_Miss(alike[0], probe, result))
            mendings += self._mending(done, [step for step in batch if step in hopeful], failed)
            if stop_early and any(mended == failed for _, mended in mendings):
                break
        return sorted(mendings, key=lambda each: -len(each[1])), misses

    def _mending(
        self, done: Sequence[Step], steps: list[Step], failed: frozenset[Trial]
    ) -> Iterator[_Mending]:
        """Yield the edits that break no trial that passed, with the failed ones that each mends."""
        mended: dict[Step, set[Trial]] = {step: set() for step in steps}
        for trial in sorted(self._trials, key=lambda trial: trial in failed):
            results = self._results(done, list(mended), trial)
            passed = {
                s for alike, r in results if not trial.again(trial.case, r).problem for s in alike
            }
            passing = [step for step in mended if step in passed]
            if trial not in failed:
                mended = {step: mended[step] for step in passing}
                continue
            for step in passing:
                mended[step].add(trial)
            if _has_the_right_value(trial):  # it fails in another way, and must keep that value
                right = (alike for alike, r in results if not difference(r.value, trial.expected))
                mended = {step: mended[step] for step in chain(*right)}
        yield from ((step, frozenset(trials)) for step, trials in mended.items() if trials)

    def _results(
        self, done: Sequence[Step], steps: Sequence[Step], trial: Trial
    ) -> list[tuple[list[Step], CallResult]]:
        """Call each edited function. Return each distinct value, with the edits that gave it."""
        if not steps or self._calls <= 0 or self._stops <= 0:
            return []
        self._calls -= len(steps)
        variants = [self._variant([*done, step]) for step in steps]
        results = self._inquiry.notebook.call_variants(
            self._inquiry.question.exercise, trial.case, variants
        )
        self._stops -= not results
        self._calls -= _COST_OF_A_LOOP * sum("KeyboardInterrupt" in r.error_types for r in results)
        distinct: dict[int, tuple[list[Step], CallResult]] = {}
        for step, result in zip(steps, results, strict=False):
            if not result.error:
                distinct.setdefault(id(result), ([], result))[0].append(step)
        return list(distinct.values())

    def _variant(self, steps: Sequence[Step]) -> str:
        """Return the edited functions, and whatever later wraps them."""
        edited = {step.function: step.edit.source for step in steps}
        has_numpy = any("np" in statement.binds for statement in self._reading.statements)
        lines, names = [] if has_numpy else ["import numpy as np"], set[str]()  # edits use it
        for statement in self._reading.statements:
            if statement in edited or not names.isdisjoint(statement.binds):
                lines.append(edited.get(statement, statement.source))
                names |= statement.binds
        return "\n".join(lines)

    def _is_nearly_right(self, result: CallResult) -> bool:
        other = self._inquiry.sample(Trial(result, "", self._probe.expected, case=self._probe.case))
        return any(name in _NEARLY for name, _ in relations([other]))


def _alone(second: Step) -> Step | None:
    """Return the second edit of two without the first, unless it builds on that."""
    same = (
        e
        for e in edits(second.function.source)
        if e._replace(source="") == second.edit._replace(source="")
    )
    return next((Step(second.function, edit) for edit in same), None)


def _takes_away(step: Step) -> bool:
    return step.edit.rank == NEEDLESS or "float('-inf')" in step.edit.source


def _has_the_right_value(trial: Trial) -> bool:
    return bool(with_values([trial])) and not difference(trial.outcome.value, trial.expected)
