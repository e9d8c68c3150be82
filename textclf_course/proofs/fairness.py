"""Marks right, wrong, empty and mutated answers through the real judge, and reports surprises."""

from __future__ import annotations

import ast
import base64
import pickle
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from textclf_course.assignments.master import Master, Role
from textclf_course.assignments.mistakes import listed_mistakes
from textclf_course.assignments.release import shared_release
from textclf_course.assignments.samples import UNANSWERED
from textclf_course.calls.notebook import Code
from textclf_course.calls.plain_python import neutralise
from textclf_course.course import Course
from textclf_course.errors import CourseError
from textclf_course.grading.confined import Confined, judge
from textclf_course.judging.hidden_tests import HiddenTestRun, names_under_test, run_hidden_tests
from textclf_course.judging.judge import by_notebook
from textclf_course.judging.plain_tests import run_plain_tests
from textclf_course.proofs.mutation import mutants
from textclf_course.proofs.shown_calls import calls_that_fail
from textclf_course.proofs.structure import structure_problems
from textclf_course.proofs.visible_checks import run_visible_checks
from textclf_course.results import QuestionResult
from textclf_course.sandbox.limits import Limits

PROOFS = ("structure", "right", "mistakes", "shortcuts", "mutants")
RIGHT_SEEDS, MISTAKE_SEEDS = 20, 3
_MUTANT_LIMITS = Limits(seconds=1)  # some mutants loop for ever


class Prover:
    """The proofs of one assignment. Each is a method that yields a sentence for each fault."""

    def __init__(
        self,
        course: Course,
        assignment: str,
        seeds: int = RIGHT_SEEDS,
        exercises: Sequence[str] = (),
    ) -> None:
        self._course, self._folder = course, course.master_path(assignment).parent
        self.master = Master.load(course.master_path(assignment))
        self._seeds = range(course.seed, course.seed + seeds)
        if unknown := set(exercises) - set(self.master.exercises):
            raise CourseError(f"{assignment} has no exercise {unknown.pop()!r}.")
        self._chosen = list(exercises or self.master.exercises)
        # Most proofs are of those that a `Question` marks. Plain tests are proved as a whole.
        judged = set().union(*map(names_under_test, self.master.parts))
        has_plain_tests = bool(self.master.plain_tests)
        self._exercises = [name for name in self._chosen if name in judged or not has_plain_tests]
        self._everything = len(self._chosen) == len(self.master.exercises)
        self.tried = 0  # answers marked so far

    def structure(self) -> Iterator[str]:
        """The cells, points, bans and visible checks agree with one another."""
        master = self.master
        yield from structure_problems(self._course, master)
        errors, calls = run_visible_checks(master)
        yield from (f"The master fails the cell {cell}: {error}" for cell, error in errors.items())
        for exercise in self._exercises:
            if master.cells(Role.CHECK) and not calls[exercise]:
                yield f"No visible check calls {exercise}."
            marks = self._marks({}, self._seeds[0], exercise)
            if not marks:
                yield f"No test cell marks {exercise}."
            for mark in marks:
                yield from self._question_problems(mark, exercise)

    def right(self) -> Iterator[str]:
        """The master and a second solution in another style get full marks under every seed."""
        second = self._second_solution()
        solutions: dict[str, Mapping[str, str]] = {"The master": {}}
        if second:
            solutions["The second solution"] = second
            yield from (
                f"second_solution.py lacks {e}." for e in self._exercises if e not in second
            )
        errors, _ = run_visible_checks(self.master, second)
        yield from (f"The second solution fails {cell}: {error}" for cell, error in errors.items())
        for who, answers in solutions.items():
            for result in self._plain_marks(self.master.code(answers)):
                if result.points < result.max_points:
                    yield f"{who} loses points on {result.id}: {result.note}"
            for seed in self._seeds if self._exercises else []:
                for only in [None] if self._everything else self._exercises:
                    for mark in self._marks(answers, seed, only):
                        if mark.points < mark.max_points:
                            why = mark.first_problem
                            yield f"{who} loses points on {mark.id}, seed {seed}: {why}"

    def mistakes(self) -> Iterator[str]:
        """Every listed mistake loses points; feedback names it alone, and shows calls that run."""
        for mistake in listed_mistakes(self.master):
            if mistake.exercise not in self._chosen:
                continue
            source, label = mistake.source(self.master), f"{mistake.exercise}: {mistake.name!r}"
            try:
                ast.parse(source)
            except SyntaxError as error:
                yield f"{label} is not valid Python: {error}"
                continue
            if mistake.exercise not in self._exercises:  # only a `Question` can name it
                results = self._plain_marks(self.master.code({mistake.exercise: source}))
                if all(result.points == result.max_points for result in results):
                    yield f"{label} loses no points."
                continue
            for seed in self._seeds[:MISTAKE_SEEDS]:
                self.tried += 1
                code = self.master.code({mistake.exercise: source})
                results = [*judge(self.master, code, seed, only=mistake.exercise).questions]
                for problem in calls_that_fail(self.master, results):
                    yield f"Feedback on {label} shows a call that does not run: {problem}"
                named = [
                    r.diagnosis and r.diagnosis.name for r in results if r.points < r.max_points
                ]
                if not named:
                    yield f"{label} loses no points with seed {seed}."
                elif set(named) != {mistake.name}:
                    yield f"{label} is named {named} with seed {seed}."

    def shortcuts(self) -> Iterator[str]:
        """No answer, a constant, an argument, or the visible checks' answers earn nothing."""
        stubs = {cell.id: cell.source for cell in shared_release(self.master).cells}
        untouched = [
            (cell, source and neutralise(stubs[cell])[0]) for cell, source in self.master.code()
        ]
        for result in self._plain_marks(untouched):
            if result.points:
                yield f"{result.id}: the untouched release earns {result.points:g} points."
        _, calls = run_visible_checks(self.master)
        for exercise in self._exercises:
            for what, source in self._shortcuts(exercise, calls[exercise]).items():
                for mark in self._marks({exercise: source}, self._seeds[0], exercise):
                    if mark.points:
                        checks = mark.question.checks if mark.question else []
                        passed = [check.behaviour for check in checks if not check.failure]
                        yield f"{exercise}: {what} earns {mark.points:g} points, for {passed}."

    def mutants(self) -> Iterator[str]:
        """Every mutation of a master's answer loses points, unless listed as changing nothing."""
        listed = _parse_if_there(self._folder / "equivalent_mutants.toml", tomllib.loads)
        for exercise in self._exercises:
            survivors = set()
            for change, source in mutants(self.master.exercises[exercise].source).items():
                marks = self._marks({exercise: source}, self._seeds[0], exercise, _MUTANT_LIMITS)
                if all(mark.points == mark.max_points for mark in marks):
                    survivors.add(change)
            excused = {change for change, reason in listed.get(exercise, {}).items() if reason}
            yield from (f"{exercise}: a mutant survives: {c}" for c in sorted(survivors - excused))
            yield from (f"{exercise}: listed, but no survivor: {c}" for c in excused - survivors)

    def _marks(
        self, answers: Mapping[str, str], seed: int, only: str | None, limits: Limits | None = None
    ) -> list[HiddenTestRun]:
        self.tried += 1
        marks = []
        for part, code in by_notebook(self.master, self.master.code(answers)):
            with Confined(self.master, limits or Limits()).submission(code) as notebook:
                marks += run_hidden_tests(part, notebook, seed, only) if part.judged_tests else []
        return marks

    def _plain_marks(self, code: Code) -> list[QuestionResult]:
        parts = [each for each in by_notebook(self.master, code) if each[0].plain_tests]
        self.tried += bool(parts)
        sandbox = Confined(self.master, Limits())
        return [result for each in parts for result in run_plain_tests(*each, sandbox)[0]]

    def _question_problems(self, mark: HiddenTestRun, exercise: str) -> Iterator[str]:
        if mark.question is None:
            yield f"{mark.id} does not end in the score of a Question."
            return
        if mark.question.exercise != exercise:
            yield f"{mark.id} marks {mark.question.exercise} but also uses the name {exercise}."
        cells = self.master.notebook.cells
        above = cells[: cells.index(self.master.exercises[exercise])]
        text = [cell.source for cell in self.master.cells(Role.TEXT) if cell in above][-1:]
        for ban in mark.question.bans:
            if f"`{ban}`" not in "".join(text).replace("`np.", "`numpy."):
                yield f"The text above {exercise} does not list the ban on `{ban}`."

    def _second_solution(self) -> dict[str, str]:
        """Return answer cells: each function of the file, after its imports and helpers."""
        statements = _parse_if_there(self._folder / "second_solution.py", ast.parse).body
        names = {s: getattr(s, "name", "") for s in statements}
        shared = [ast.unparse(s) for s in statements if names[s] not in self.master.exercises]
        answers = (s for s in statements if names[s] in self.master.exercises)
        return {names[s]: "\n".join([*shared, ast.unparse(s)]) for s in answers}

    def _shortcuts(self, exercise: str, calls: list[tuple[tuple[Any, ...], Any]]) -> dict[str, str]:
        def literal(value: Any) -> str:
            return f"pickle.loads(base64.b64decode({base64.b64encode(pickle.dumps(value))!r}))"

        bodies = {"no answer": UNANSWERED, "raising ValueError": "raise ValueError"}
        bodies |= {f"returning {value}": f"return {value}" for value in ("None", "0", "1", "[]")}
        for index in range(max((len(arguments) for arguments, _ in calls), default=0)):
            bodies[f"returning argument {index + 1}"] = f"return arguments[{index}]"
        if calls:
            table = {repr(arguments): result for arguments, result in calls}
            bodies["the first visible answer"] = f"return {literal(calls[0][1])}"
            bodies["a table of the visible answers"] = (
                f"return {literal(table)}.get(repr(arguments), {literal(calls[-1][1])})"
            )
        header = f"import base64, pickle\ndef {exercise}(*arguments):\n    "
        return {what: header + body for what, body in bodies.items()}


def _parse_if_there(path: Path, parse: Callable[[str], Any]) -> Any:
    """Parse a file beside the master. One that is absent counts as empty."""
    try:
        return parse(path.read_text("utf-8-sig") if path.exists() else "")
    except (SyntaxError, ValueError) as error:
        raise CourseError(f"Cannot read {path}: {error}") from error
