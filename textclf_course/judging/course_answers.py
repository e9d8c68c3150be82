"""The course's own answers, right and wrong, run in a worker apart from the student's."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from textclf_course.assignments.master import Master
from textclf_course.calls.call import CallResult
from textclf_course.calls.common_work import Key, once
from textclf_course.calls.notebook import RunningNotebook
from textclf_course.errors import CourseError
from textclf_course.judging.hidden_tests import HiddenTestRun, run_test_cell
from textclf_course.marking.question import Trial


@dataclass(frozen=True)
class CourseAnswers:
    """The master's code in a notebook, whose worker starts only if it is called."""

    master: Master
    seed: int
    notebook: RunningNotebook

    def right(self, name: str, arguments: Sequence[Any]) -> CallResult:
        """Call the master's answer to an exercise."""
        return self.notebook.call(name, arguments, (), 0)

    def require_sound(self, failed: HiddenTestRun) -> None:
        """Raise `CourseError` if the master's own answer does no better on a test cell."""

        def check() -> None:
            run = run_test_cell(self.master, self.notebook, self.seed, failed.id)
            if run.points < run.max_points:
                raise CourseError(
                    f"The master's own answer loses points in the test cell {run.id!r} of "
                    f"{self.master.id}, so that test cannot be trusted. {run.first_problem}"
                )

        once(self._key("sound", failed.id), check)

    def trials(self, cell: str, variant: str) -> list[Trial]:
        """Return how a wrong version of an answer does on each case of a test cell."""

        def outcomes() -> list[tuple[CallResult, str | None]]:
            question = run_test_cell(self.master, self.notebook, self.seed, cell, variant).question
            trials = question.trials if question else []
            return [(t.outcome if t.problem else CallResult(), t.problem) for t in trials]

        return [Trial(*each) for each in once(self._key("trials", cell, variant), outcomes)]

    def result(self, run: HiddenTestRun, variant: str, index: int) -> CallResult:
        """Return what a wrong version gives in one trial of a student's run."""
        assert run.question
        name, case = run.question.exercise, run.question.trials[index].case
        key = self._key("result", run.id, variant, index)
        return once(key, lambda: self.notebook.call(name, case, (), 0, variant))

    def _key(self, *details: str | int) -> Key:
        return self.master.digest, self.seed, *details
