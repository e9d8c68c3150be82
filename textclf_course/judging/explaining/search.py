"""Runs edited versions of the student's code, and finds which trials each one mends."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from textclf_course.assignments.master import Role, grade_id
from textclf_course.calls.call import CallResult
from textclf_course.comparing.difference import difference
from textclf_course.judging.explaining.advice import Step
from textclf_course.judging.explaining.changes import MISSING
from textclf_course.judging.explaining.edits import edits
from textclf_course.judging.explaining.inquiry import Inquiry, exact_text, with_values
from textclf_course.judging.readings import Reading
from textclf_course.marking.trials import Trial

_BATCH, _MAX_CALLS, _MAX_STOPS, _MAX_SOURCE = 100, 18_000, 2, 3000
_CALLS_FOR_PAIRS, _CALLS_FOR_ALIKE = 10_000, 4000  # however many the search before has used
_COST_OF_A_LOOP = 200  # in calls: an edit that never ends is interrupted
_MAX_PROBES, _PROBE_SIZE, _MAX_BYTES, _MAX_BROKEN = 4, 500, 20_000, 4


class Mending(NamedTuple):
    """An edit that breaks no test, and the failed trials that it makes pass."""

    step: Step
    trials: frozenset[Trial]
    broken: frozenset[Trial]  # new inputs that passed before, perhaps as two slips cancelled

    def is_whole(self, failed: frozenset[Trial]) -> bool:
        return self.trials == failed and not self.broken


class Miss(NamedTuple):
    """An edit that changes a wrong result into another."""

    step: Step
    probe: Trial
    result: CallResult


class Search:
    """It has a fixed number of calls, so that on a quick function it ends alike everywhere."""

    def __init__(self, inquiry: Inquiry, reading: Reading) -> None:
        self._inquiry, self._reading = inquiry, reading
        self._calls, self._stops = _MAX_CALLS, _MAX_STOPS
        self._endless: set[str] = set()  # edited functions that had to be interrupted
        trials = sorted(inquiry.question.trials, key=Trial.size) + inquiry.further
        self.trials = [trial for trial in trials if self._is_quick(trial)]
        self.failed = frozenset(trial for trial in self.trials if trial.problem)
        others = inquiry.course.master.exercises.keys() - {inquiry.question.exercise}
        given = set(map(grade_id, inquiry.course.master.cells(Role.SETUP)))
        latest = {s.binds: s for s in reading.statements if s.kind == "def"}
        own = [s for s in reversed(latest.values()) if s.binds.isdisjoint(others)]
        own = [s for s in own if s.cell not in given]
        # Helpers come first: a slip in one can often be undone by changing what it is given.
        self._functions = [s for s in own if len(s.source) <= _MAX_SOURCE][:3][::-1]

    @cached_property
    def probe(self) -> Trial:
        """A failed test that is large enough for different edits to give different results."""
        failed = [trial for trial in self.trials if trial in self.failed]
        tests = [trial for trial in failed if trial not in self._inquiry.further] or failed
        usable = [t for t in with_values(tests) if t.size() < _PROBE_SIZE and not t.is_small]
        usable = [trial for trial in usable if not _has_the_right_value(trial)]
        return usable[-1] if usable else tests[0]

    def best(
        self, done: Sequence[Step], failed: frozenset[Trial], rank: int
    ) -> tuple[list[Mending], list[Miss]]:
        """Return the further edits that mend some trials, the best first; and those that miss."""
        mendings, misses = list[Mending](), list[Miss]()
        for more, missed in self._batches(done, self._steps(done, rank), failed):
            mendings += more
            misses += missed
            if any(mending.is_whole(failed) for mending in more):
                break
        if not done:
            self._calls = max(self._calls, _CALLS_FOR_PAIRS)
        return sorted(mendings, key=lambda m: len(m.broken) - len(m.trials)), misses

    def alike(self, done: Sequence[Step], step: Step, wanted: Callable[[Step], bool]) -> list[Step]:
        """Return those of the `wanted` further edits that give the same results as this one."""
        self._calls = max(self._calls, _CALLS_FOR_ALIKE)
        others = [other for other in self._steps(done) if wanted(other)]
        for trial in sorted(self.trials, key=lambda trial: trial not in self.failed):
            results = self._results(done, [step, *others] if others else [], trial)
            for own in (result for steps, result in results if step in steps):
                same = {s for steps, result in results if _is_same(result, own) for s in steps}
                others = [other for other in others if other in same]
        return [] if self._is_spent else others

    def variant(self, steps: Sequence[Step]) -> str:
        """Return the edited functions, and whatever later wraps them."""
        edited = {step.function: step.edit.source for step in steps}
        has_numpy = any("np" in statement.binds for statement in self._reading.statements)
        lines, names = [] if has_numpy else ["import numpy as np"], set[str]()  # edits use it
        for statement in self._reading.statements:
            if statement in edited or not names.isdisjoint(statement.binds):
                lines.append(edited.get(statement, statement.source))
                names |= statement.binds
        return "\n".join(lines)

    @property
    def _is_spent(self) -> bool:
        return self._calls <= 0 or self._stops <= 0

    def _is_quick(self, trial: Trial) -> bool:
        """On some inputs the student's own loops take as long as an edit that never ends."""
        inquiry = self._inquiry
        if len(pickle.dumps(trial.case)) >= _MAX_BYTES or not inquiry.can_experiment:
            return False
        if trial.size() < _PROBE_SIZE:
            return True
        results = inquiry.notebook.call_variants(inquiry.question.exercise, trial.case, [""])
        return any("KeyboardInterrupt" not in result.error_types for result in results)

    def _steps(self, done: Sequence[Step], *rank: int) -> list[Step]:
        if self._is_spent:
            return []
        sources = {f: f.source for f in self._functions} | {s.function: s.edit.source for s in done}
        steps = [Step(f, edit) for f, source in sources.items() for edit in edits(source, *rank)]
        return sorted(steps, key=lambda step: step.edit.rank)

    def _batches(
        self, done: Sequence[Step], steps: list[Step], failed: frozenset[Trial]
    ) -> Iterator[tuple[list[Mending], list[Miss]]]:
        groups = [[t for t in group if t in failed] for group in self._inquiry.by_behaviour()]
        groups = [group for group in groups if group] or [[t for t in self.trials if t in failed]]
        # An edit is tried on every input only if it passes one of these.
        small = [*(group[0] for group in groups), groups[0][:2][-1]][:_MAX_PROBES]
        large = [self.probe] if failed == self.failed else []
        probes = list(dict.fromkeys(large if done and large else large + small))
        seen = {(probe, exact_text(probe.outcome.value)) for probe in probes}
        for start in range(0, len(steps), _BATCH):
            batch, misses = steps[start : start + _BATCH], []
            hopeful: dict[Step, None] = {}
            # The many unlikely edits get fewer chances.
            for probe in probes if batch[0].edit.rank < MISSING else probes[: len(large) + 1]:
                for alike, result in self._results(done, batch, probe):
                    if not probe.again(probe.case, result).problem:
                        hopeful |= dict.fromkeys(alike)
                    elif not done and (key := (probe, exact_text(result.value))) not in seen:
                        seen.add(key)
                        misses.append(Miss(alike[0], probe, result))
            yield self._mendings(done, [s for s in batch if s in hopeful], failed), misses

    def _mendings(
        self, done: Sequence[Step], steps: list[Step], failed: frozenset[Trial]
    ) -> list[Mending]:
        mended: dict[Step, set[Trial]] = {step: set() for step in steps}
        broken: dict[Step, set[Trial]] = {step: set() for step in steps}
        for trial in sorted(self.trials, key=lambda trial: trial in failed):
            if not mended:
                break
            results = self._results(done, list(mended), trial)
            passed = {
                s for alike, r in results if not trial.again(trial.case, r).problem for s in alike
            }
            if trial not in failed:
                for step in mended.keys() - passed:
                    broken[step].add(trial)
                    is_a_test = trial not in self._inquiry.further
                    if done or is_a_test or len(broken[step]) > _MAX_BROKEN:
                        del mended[step]
                continue
            for step in mended.keys() & passed:
                mended[step].add(trial)
            if _has_the_right_value(trial):  # it fails in another way, and must keep that value
                right = (alike for alike, r in results if not difference(r.value, trial.expected))
                mended = {step: mended[step] for step in chain(*right)}
        found = (Mending(s, frozenset(its), frozenset(broken[s])) for s, its in mended.items())
        return [mending for mending in found if len(mending.trials) > 2 * len(mending.broken)]

    def _results(
        self, done: Sequence[Step], steps: Sequence[Step], trial: Trial
    ) -> list[tuple[list[Step], CallResult]]:
        """Call each edited function. Return each distinct value, with the edits that gave it."""
        steps = [step for step in steps if step.edit.source not in self._endless]
        if not steps or self._is_spent:
            return []
        self._calls -= len(steps)
        variants = [self.variant([*done, step]) for step in steps]
        results = self._inquiry.notebook.call_variants(
            self._inquiry.question.exercise, trial.case, variants
        )
        self._stops -= not results
        distinct: dict[int, tuple[list[Step], CallResult]] = {}
        for step, result in zip(steps, results, strict=False):
            if "KeyboardInterrupt" in result.error_types:
                self._calls -= _COST_OF_A_LOOP
                self._endless.add(step.edit.source)
            elif not result.error:
                distinct.setdefault(id(result), ([], result))[0].append(step)
        return list(distinct.values())


def _is_same(one: CallResult, other: CallResult) -> bool:
    return one.changed.keys() == other.changed.keys() and not difference(one.value, other.value)


def _has_the_right_value(trial: Trial) -> bool:
    return bool(with_values([trial])) and not difference(trial.outcome.value, trial.expected)
