"""From one submission's code to its automatic marks, and then to their explanations."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Mapping
from typing import Any

from textclf_course.assignments.master import Master, Role, grade_id
from textclf_course.calls.call import NOT_DEFINED
from textclf_course.calls.notebook import Code, RunningNotebook, Sandbox
from textclf_course.flags import Flag
from textclf_course.judging.best_reading import Marked, best_reading
from textclf_course.judging.course_answers import CourseAnswers
from textclf_course.judging.explaining.explain import explained
from textclf_course.judging.hidden_tests import HiddenTestRun, run_hidden_tests
from textclf_course.judging.plain_tests import require_sound, run_plain_tests
from textclf_course.judging.readings import Readings
from textclf_course.judging.skipped import own_errors, with_skipped_imports
from textclf_course.marking.question import BANNED_CALL
from textclf_course.results import CellRun, QuestionResult, Verdict


def judge_code(
    master: Master, code: Code, seed: int, sandbox: Sandbox, only: str | None = None
) -> Verdict:
    """Mark `code` on all exercises, or `only` one. A fault of the course raises `CourseError`."""
    parts = [_judge_one(part, own, seed, sandbox, only) for part, own in by_notebook(master, code)]
    verdict: Verdict = _storable(
        Verdict(
            tuple(question for part in parts for question in part.questions),
            tuple(cell for part in parts for cell in part.cells),
            tuple(sorted({flag for part in parts for flag in part.flags})),
        )
    )
    return verdict


def by_notebook(master: Master, code: Code) -> Iterator[tuple[Master, Code]]:
    """Divide code among the master's notebooks. A cell with no id goes with the next one."""
    owners = {grade_id(cell): part for part in master.parts for cell in part.notebook.cells}
    shares: dict[Master, list[tuple[str, str]]] = {part: [] for part in master.parts}
    owner = master.parts[-1]
    for cell, source in reversed(code):
        added_to = (part for part in master.parts if cell.startswith(part.added_prefix))
        owner = owners.get(cell) or next(added_to, owner)
        shares[owner].insert(0, (cell, source))
    yield from shares.items()


def _judge_one(
    master: Master, code: Code, seed: int, sandbox: Sandbox, only: str | None
) -> Verdict:
    """Run one notebook for each kind of test that it has."""
    questions: list[QuestionResult] = []
    notebooks = []
    everything = with_skipped_imports(master, code)
    if master.judged_tests:
        questions, notebook = _judged(master, code, everything, seed, sandbox, only)
        notebooks.append(notebook)
    if (master.plain_tests and only is None) or not master.judged_tests:
        results, notebook = run_plain_tests(master, everything, sandbox)
        require_sound(master, results, sandbox)
        questions += results
        notebooks.append(notebook)
    order = [grade_id(cell) for cell in master.cells(Role.TEST)]
    questions.sort(key=lambda question: order.index(question.id))
    errors, outputs = own_errors(master, code, notebooks[0].failures), notebooks[0].outputs
    cells = [CellRun(c, outputs.get(c, ""), errors.get(c, "")) for c, _ in code if c not in order]
    flags = [flag for question in questions for flag in question.flags]
    for notebook in notebooks:
        flags += [f"{Flag.ABSENT_PACKAGE}:{package}" for package in notebook.absent_packages]
        flags += [Flag.IMPORTS_REFERENCE] if notebook.imports_course else []
    return Verdict(tuple(questions), tuple(cells), tuple(flags))


def _judged(
    master: Master, code: Code, everything: Code, seed: int, sandbox: Sandbox, only: str | None
) -> tuple[list[QuestionResult], RunningNotebook]:
    """Mark the tests that run here, apart from the student's code, and explain what was lost."""
    with sandbox.submission(everything) as notebook:
        runs = run_hidden_tests(master, notebook, seed, only)
        running = sandbox.experiment_after(notebook)
    with running, sandbox.course(master.code()) as masters_notebook:
        errors = own_errors(master, code, notebook.failures)
        course = CourseAnswers(master, seed, masters_notebook)
        again = _mark_again(runs, everything, sandbox, course)
        questions = []
        for run in runs:
            marked = again.get(run.id)
            result = _result(master, marked.run if marked else run, errors)
            if marked and result.checks:
                result = _with_reading_noted(result, marked, run, again)
                if result.points < result.max_points:
                    same = running if marked.run is run and not marked.borrowed else None
                    result = explained(result, marked, sandbox, course, same)
            questions.append(result)
    return questions, notebook


def _mark_again(
    runs: list[HiddenTestRun], code: Code, sandbox: Sandbox, course: CourseAnswers
) -> dict[str, Marked]:
    """Return the best reading of each exercise on which the whole notebook lost points."""
    master, readings = course.master, None
    setup = {"", *map(grade_id, master.cells(Role.SETUP, Role.GIVEN))}
    again, wrong = {}, set[str]()
    for run in runs:
        if run.points == run.max_points:
            continue
        if run.question or run.problem:
            course.require_sound(run)
        if run.question:
            readings = readings or Readings(code, master.exercises, setup)
            earlier = wrong - {run.question.exercise}
            again[run.id] = best = best_reading(run, readings, earlier, sandbox, course)
            if best.run.points < run.max_points or best.borrowed:
                wrong.add(run.question.exercise)
    return again


def _result(master: Master, run: HiddenTestRun, errors: Mapping[str, str]) -> QuestionResult:
    result = QuestionResult(run.id, run.points, run.max_points, note=run.problem)
    question = run.question
    if question is None:
        return result
    calls = [trial.outcome for trial in question.trials]
    flags = (*question.flags, *([Flag.CODE_STOPPED] if any(c.stopped for c in calls) else []))
    result = dataclasses.replace(result, flags=flags)
    if question.banned_call:
        note = BANNED_CALL.format(question.banned_call)
        return dataclasses.replace(result, note=note, flags=(*flags, Flag.BANNED_CALL))
    if all(call.error == NOT_DEFINED for call in calls):
        error = errors.get(grade_id(master.exercises[question.exercise]))
        note = f"The notebook defines no function `{question.exercise}`."
        return dataclasses.replace(result, note=f"{note} The cell {error}." if error else note)
    if all(call.error_types[:1] == ("NotImplementedError",) for call in calls):
        note = "Not answered: this function, or one that it calls, raises `NotImplementedError`."
        return dataclasses.replace(result, note=note)
    return dataclasses.replace(result, checks=tuple(question.checks), note=question.note)


def _with_reading_noted(
    result: QuestionResult, marked: Marked, whole: HiddenTestRun, again: Mapping[str, Marked]
) -> QuestionResult:
    note = ""
    if marked.borrowed:
        names = " and ".join(f"`{name}`" for name in sorted(_at_fault(marked, again)))
        note = (
            f"This depends on your {names}, which did not pass. One slip costs only once, so it "
            "was marked with a correct version in its place."
        )
    elif marked.run.points > whole.points:
        note = (
            "Other code in your notebook changes this function, or something that it uses. It was "
            "marked without that code."
        )
    return dataclasses.replace(result, note=f"{result.note} {note}".strip())


def _at_fault(marked: Marked, again: Mapping[str, Marked]) -> set[str]:
    """Follow the answers that were borrowed back to those that lost points themselves."""
    found = set()
    for earlier in again.values():
        run = earlier.run
        if run.question and run.question.exercise in marked.borrowed and earlier is not marked:
            lost = run.points < run.max_points
            found |= {run.question.exercise} if lost else _at_fault(earlier, again)
    return found


def _storable(value: Any) -> Any:
    """Replace lone surrogates, which a student can print but UTF-8 cannot hold."""
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    if isinstance(value, tuple):
        return tuple(map(_storable, value))
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return type(value)(**{name: _storable(item) for name, item in vars(value).items()})
    return value
