"""Joins the judge to the sandbox."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import replace
from functools import partial

from textclf_course.assignments.files import worker_files
from textclf_course.assignments.master import Master
from textclf_course.calls.notebook import Code, RightAnswers
from textclf_course.judging.course_answers import CourseAnswers
from textclf_course.judging.explaining.listed import same_in_every_trial
from textclf_course.judging.judge import judge_code
from textclf_course.marking.question import Trial
from textclf_course.results import Diagnosis, Verdict
from textclf_course.sandbox.kept import KeptNotebook
from textclf_course.sandbox.limits import (
    EXPERIMENT_SECONDS,
    EXPLAINING_SECONDS,
    KERNEL_FACTOR,
    Limits,
    TimeBudget,
)
from textclf_course.sandbox.notebook import ConfinedNotebook


class Confined:
    """Opens the notebooks of one submission, each in a confined worker."""

    def __init__(self, master: Master, limits: Limits) -> None:
        self._limits, self._files = limits, tuple(worker_files(master))
        self._open = partial(ConfinedNotebook, files=self._files)
        self._for_readings = TimeBudget.of_a_submission(limits)
        self._for_experiments = TimeBudget(EXPLAINING_SECONDS)
        self._experiment_limits = replace(limits, seconds=min(limits.seconds, EXPERIMENT_SECONDS))
        # A worker imports what is banned in order to watch it, so that is worth loading early.
        tests = "\n".join(cell.source for cell in master.judged_tests)
        self._bans = " ".join(re.findall(r"""["'](\w+\.[\w.]+)""", tests))

    def submission(self, code: Code) -> ConfinedNotebook:
        return self._open(code, self._limits, also_uses=self._bans)

    def in_order(self, code: Code, tests: Collection[str], own: bool = False) -> ConfinedNotebook:
        usual = self._limits
        if own:
            usual = replace(usual, seconds=max(usual.seconds, Limits.seconds), deadline=None)
        limits = replace(usual, seconds=usual.seconds * KERNEL_FACTOR)
        return self._open(code, limits, TimeBudget.of_a_submission(usual), tests=tests)

    def reading(self, code: Code, right: RightAnswers | None) -> ConfinedNotebook:
        return self._open(code, self._limits, self._for_readings, right, self._bans)

    def experiment(self, code: Code, right: RightAnswers | None) -> ConfinedNotebook:
        return self._open(code, self._experiment_limits, self._for_experiments, right)

    def experiment_after(self, notebook: ConfinedNotebook) -> ConfinedNotebook:
        return notebook.successor(self._experiment_limits, self._for_experiments)

    def course(self, code: Code) -> ConfinedNotebook:
        limits = Limits(max(self._limits.seconds, Limits.seconds))
        return KeptNotebook.of(tuple(code), limits, self._bans, self._files)


def judge(
    master: Master,
    code: Code,
    seed: int,
    limits: Limits = Limits(),  # noqa: B008 - immutable
    only: str | None = None,
) -> Verdict:
    """Mark the cells in `code`, each an id and its source, on all exercises or `only` one.

    Nothing that the student's code does raises an exception here; a fault of the course raises
    `CourseError`. A process can judge one submission at a time.
    """
    return judge_code(master, code, seed, Confined(master, limits), only)


def diagnose(
    master: Master, seed: int, cell: str, exercise: str, trials: list[Trial]
) -> Diagnosis | None:
    """Return the first listed mistake that behaves as the student's function did in every trial."""
    with Confined(master, Limits()).course(master.code()) as notebook:
        return same_in_every_trial(CourseAnswers(master, seed, notebook), cell, exercise, trials)
