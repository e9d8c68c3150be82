"""What every explanation works from: the trials of one answer, and the means to make more."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from textclf_course.calls.call import CallResult
from textclf_course.calls.notebook import RunningNotebook
from textclf_course.calls.plain_data import encode
from textclf_course.comparing.display import show
from textclf_course.comparing.relations import Sample
from textclf_course.judging.course_answers import CourseAnswers
from textclf_course.judging.hidden_tests import HiddenTestRun
from textclf_course.marking.question import Question
from textclf_course.marking.trials import NO_SINGLE_ANSWER, Case, Trial


@dataclass(frozen=True)
class Clue:
    """One sentence about a slip, and the failed trials that it accounts for."""

    name: str
    says: str
    trials: frozenset[Trial]
    see: str = ""  # set for a listed mistake, and only then

    @classmethod
    def of(cls, name: str, says: str, trials: Iterable[Trial], see: str = "") -> Clue:
        return cls(name, says, frozenset(trials), see)


@dataclass
class Inquiry:
    """One wrong answer under examination."""

    run: HiddenTestRun
    question: Question
    notebook: RunningNotebook  # the student's
    course: CourseAnswers
    further: list[Trial] = field(default_factory=list)  # on new inputs; they earn no points
    _stops: list[Case] = field(default_factory=list)

    @property
    def trials(self) -> list[Trial]:
        """The tests' own trials, and the further ones."""
        return self.question.trials + self.further

    @property
    def failed_tests(self) -> list[Trial]:
        """The tests' own trials that went wrong, the smallest first."""
        return sorted((trial for trial in self.question.trials if trial.problem), key=Trial.size)

    @property
    def failed(self) -> list[Trial]:
        """Those, and then the further trials that went wrong."""
        return self.failed_tests + [trial for trial in self.further if trial.problem]

    @property
    def can_experiment(self) -> bool:
        """Whether further calls are quick enough to be worth making."""
        stopped = any(trial.outcome.stopped for trial in self.question.trials)
        return not (self.question.seconds or stopped or self._stops)

    def by_behaviour(self, *, tests_only: bool = False) -> list[list[Trial]]:
        """Return the failed trials of each behaviour that lost points."""
        failed = self.failed_tests if tests_only else self.failed
        names = dict.fromkeys(trial.behaviour for trial in self.failed_tests)
        return [[trial for trial in failed if trial.behaviour == name] for name in names]

    def named(self, case: Case) -> dict[str, Any]:
        """Return a case's arguments by the names of the parameters."""
        return dict(zip(self.question.parameters, case, strict=False))

    def sample(self, trial: Trial, expected: Any = NO_SINGLE_ANSWER) -> Sample:
        """Return a trial's result beside the right one, or beside another that is `expected`."""
        actual = trial.outcome.value
        expected = trial.expected if expected is NO_SINGLE_ANSWER else expected
        if isinstance(expected, tuple) and isinstance(actual, list):
            actual = tuple(actual)
        return Sample(actual, expected, self.named(trial.case))

    def edited(self, trial: Trial, variant: str) -> Trial:
        """Make a trial again, with an edited version of the student's code."""
        call = self.notebook.call(self.question.exercise, trial.case, (), 0, variant)
        return trial.again(trial.case, call)

    def try_case(self, like: Trial, case: Case) -> Trial | None:
        """Put a new input to the test of another trial. Return `None` if it is not a fair input.

        It is fair if the master's answer passes on it, so that two implementations agree.
        """
        if not self.can_experiment:
            return None
        name = self.question.exercise
        try:
            right = like.again(case, self.course.right(name, case))
        except Exception:  # the reference refuses it
            return None
        if right.problem or "nan" in repr(right.expected):
            return None
        call = self.notebook.call(name, case, (), 0)
        if call.stopped:
            self._stops.append(case)
            return None
        return like.again(case, call)


def are_fractional(trials: Iterable[Trial]) -> bool:
    """Counts, classes, words, and numbers chosen from the input agree by chance far more easily."""
    return any(re.search(r"\.\d{4}", show(t.expected)) and not _is_chosen(t) for t in trials)


def _is_chosen(trial: Trial) -> bool:
    arrays = (value for value in trial.case if isinstance(value, np.ndarray))
    return isinstance(trial.expected, float) and any(trial.expected in array for array in arrays)


def is_not_finite(call: CallResult) -> bool:
    """Say whether a call's result holds a NaN or an infinity."""
    return bool(re.search(r"\b(nan|inf)\b", show(call.value)))


def exact_text(value: Any) -> str:
    """Return text that only an equal value has. The `repr` of a sparse matrix shows no entries."""
    return repr(encode(value))


def with_values(trials: Sequence[Trial]) -> list[Trial]:
    """Return the trials in which a value can be set beside a right one, each input once."""
    usable = (t for t in trials if not t.outcome.error and t.expected is not NO_SINGLE_ANSWER)
    return list({id(trial.case): trial for trial in usable}.values())
