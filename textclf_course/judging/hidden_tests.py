"""Runs a master's test cells in this trusted process, against functions that live elsewhere."""

from __future__ import annotations

import ast
import atexit
import hashlib
import math
import pickle
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager, suppress
from dataclasses import dataclass
from functools import cache, cached_property, partial
from numbers import Real
from pathlib import Path
from types import CodeType
from typing import Any

from nbformat import NotebookNode

from textclf_course.assignments.master import Master, Role, grade_id, points
from textclf_course.calls.call import CappedText, printing_to
from textclf_course.calls.notebook import RunningNotebook
from textclf_course.calls.plain_python import neutralise
from textclf_course.errors import CourseError
from textclf_course.judging.statements import Statement, statements
from textclf_course.marking.answers import AnswerFailedError, StudentFunction
from textclf_course.marking.question import Question
from textclf_course.whole_files import write_all


@dataclass(frozen=True)
class HiddenTestRun:
    """What one test cell gave."""

    id: str
    points: float
    max_points: float
    question: Question | None  # none if the cell calls the student's functions directly
    problem: str = ""
    is_score: bool = True  # always: a cell that gives no score raises `CourseError`

    @cached_property
    def digest(self) -> str:
        """A hash that another run of this cell shares only if its every trial went alike."""
        trials = self.question.trials if self.question else []
        facts = [(t.behaviour, t.arguments, t.outcome, t.problem) for t in trials]
        return hashlib.sha256(pickle.dumps((self.id, self.points, facts))).hexdigest()

    @property
    def first_problem(self) -> str:
        """One reason why it lost points."""
        failures = [check.failure for check in self.question.checks] if self.question else []
        return next((f"{f.call:.200}: {f.problem}" for f in failures if f), self.problem)


@dataclass(frozen=True)
class _TestCell:
    cell: NotebookNode
    body: CodeType
    last: CodeType  # the expression that gives the score
    definitions: list[CodeType]  # its imports and functions, which later test cells may use
    names: frozenset[str]


def run_hidden_tests(
    master: Master, session: RunningNotebook, seed: int, only: str | None = None
) -> list[HiddenTestRun]:
    """Run every test cell, or those that mention the exercise `only`."""
    tests = [test for test in _compiled(master)[1] if only is None or only in test.names]
    return _run_some(master, session, seed, tests, "")


def names_under_test(master: Master) -> frozenset[str]:
    """Return every name that these test cells mention."""
    return frozenset().union(*(test.names for test in _compiled(master)[1]))


def run_test_cell(
    master: Master, notebook: RunningNotebook, seed: int, cell: str, variant: str = ""
) -> HiddenTestRun:
    """Run one test cell, perhaps on a variant of the notebook's code."""
    tests = [test for test in _compiled(master)[1] if grade_id(test.cell) == cell]
    return _run_some(master, notebook, seed, tests, variant)[0]


@cache
def parameters(master: Master) -> dict[str, list[str]]:
    """Return the names of each exercise's parameters."""
    found = {}
    for name, cell in master.exercises.items():
        body = ast.parse(neutralise(cell.source)[0]).body
        functions = {node.name: node for node in body if isinstance(node, ast.FunctionDef)}
        found[name] = [parameter.arg for parameter in functions[name].args.args]
    return found


def _run_some(
    master: Master, notebook: RunningNotebook, seed: int, wanted: list[_TestCell], variant: str
) -> list[HiddenTestRun]:
    setup, tests = _compiled(master)
    namespace: dict[str, Any] = {"__name__": "hidden_tests"}
    runs: list[HiddenTestRun] = []
    with printing_to(CappedText(0)), among_its_files(master):
        try:
            exec(setup, namespace)
        except Exception as error:
            raise CourseError(f"The given code of {master.id} failed: {error!r}") from error
        for test in tests:
            if len(runs) == len(wanted):
                break
            if test is wanted[len(runs)]:
                answers = [
                    StudentFunction(name, its, seed, partial(notebook.call, name, variant=variant))
                    for name, its in parameters(master).items()
                ]
                namespace.update({answer.name: answer for answer in answers})
                run = partial(_run, master, test, namespace, answers)
                key = master, seed, grade_id(test.cell), variant
                keep = partial(_is_repeatable, answers)
                runs.append(notebook.remembered(key, run, keep) if _stand_alone(master) else run())
            for definition in test.definitions:  # the cell itself may not have been run
                with suppress(NameError):  # a default value may be one of its variables
                    exec(definition, namespace)
    return runs


@cache
def _stand_alone(master: Master) -> bool:
    """Say whether no test cell uses a variable of an earlier one, so that any may be skipped."""
    earlier: set[str] = set()
    for cell in master.judged_tests:
        own, found = set[str](), statements([(cell.id, neutralise(cell.source)[0])])
        for statement in (s for s in found if s.kind != "def"):
            if not (earlier - own).isdisjoint(statement.uses - _loop_names(statement)):
                return False
            own |= statement.binds
        earlier |= {name for s in found if s.kind == "other" for name in s.binds}
        if not (earlier - own).isdisjoint(n for s in found if s.kind == "def" for n in s.uses):
            return False
    return True


def _loop_names(statement: Statement) -> set[str]:
    """Return what its loops assign. From Python 3.12, a comprehension's variables count too."""
    nodes = ast.walk(ast.parse(statement.source))
    loops = [node for node in nodes if isinstance(node, ast.For | ast.comprehension)]
    names = (node for loop in loops for node in ast.walk(loop) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def _is_repeatable(answers: list[StudentFunction], run: HiddenTestRun) -> bool:
    """A cell that makes its own calls may time them, and a slow question may read a corpus."""
    is_quick = run.question is not None and not run.question.seconds
    return is_quick and not any(answer.called_directly for answer in answers)


@contextmanager
def among_its_files(master: Master) -> Iterator[None]:
    """Let the tests open and import the files beside the master, wherever this process runs."""
    if not master.files:
        yield
        return
    folder = _copy_of_files(master).name
    sys.path.insert(0, folder)
    try:
        with chdir(folder):
            yield
    finally:
        sys.path.remove(folder)
        for path, _ in master.files:  # another assignment may have a module of the same name
            name = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            if str(getattr(sys.modules.get(name), "__file__", "")).startswith(folder):
                del sys.modules[name]


@cache
def _copy_of_files(master: Master) -> tempfile.TemporaryDirectory[str]:
    folder = tempfile.TemporaryDirectory(prefix="textclf-")
    atexit.register(folder.cleanup)
    write_all(Path(folder.name), master.files)
    return folder


def _run(
    master: Master, test: _TestCell, namespace: dict[str, Any], answers: list[StudentFunction]
) -> HiddenTestRun:
    name, most = grade_id(test.cell), points(test.cell)
    try:
        exec(test.body, namespace)
        score = eval(test.last, namespace)
    except CourseError:
        raise
    except AnswerFailedError as error:
        return HiddenTestRun(name, 0.0, most, None, str(error))
    except Exception as error:
        if any(answer.called_directly for answer in answers) and not isinstance(error, NameError):
            problem = "Your function's result is not the expected one."
            return HiddenTestRun(name, 0.0, most, None, problem)
        # No value of the student's has caused this, so a mark of 0 would be unjust.
        raise CourseError(f"The test cell {name!r} of {master.id} failed: {error!r}") from error
    question = next((question for answer in answers for question in answer.questions), None)
    if score is None and question is None and any(answer.called_directly for answer in answers):
        score = most  # plain asserts, which all held
    if isinstance(score, bool) or not isinstance(score, Real) or not math.isfinite(score):
        raise CourseError(
            f"The test cell {name!r} of {master.id} ends in {score!r:.40}, which is no score. "
            "End it in `q.score()`."
        )
    if question and question.checks and score == question.score():
        question.share_out(most)
        score = question.score()
    return HiddenTestRun(name, min(max(float(score), 0.0), most), most, question)


@cache
def _compiled(master: Master) -> tuple[CodeType, list[_TestCell]]:
    try:
        tests = [_test_cell(cell) for cell in master.judged_tests]
        return compile(_setup_for_tests(master), "<setup>", "exec", dont_inherit=True), tests
    except SyntaxError as error:
        raise CourseError(f"The master of {master.id} is not valid Python: {error}") from error


def _setup_for_tests(master: Master) -> str:
    """Return the given code, less what only answers, examples and plots need."""
    locked = set(map(grade_id, master.cells(Role.SETUP)))
    given = locked.union(map(grade_id, master.cells(Role.GIVEN)))
    setup, answered = [], set[str]()
    for statement in statements(master.code()):
        needs_answer = statement.kind != "def" and not answered.isdisjoint(statement.uses)
        if statement.cell not in given or needs_answer:
            answered |= statement.binds if statement.kind != "import" else set()
        else:
            setup.append(statement)
    used = {word for cell in master.judged_tests for word in re.findall(r"\w+", cell.source)}
    kept = {s for s in setup if s.kind == "star" or (s.cell in locked and s.kind != "import")}
    while True:
        used = used.union(*(statement.uses for statement in kept))
        more = {s for s in setup if not used.isdisjoint(s.binds | s.stores_into)} - kept
        if not more:
            return "\n".join(statement.source for statement in setup if statement in kept)
        kept |= more


def _test_cell(cell: NotebookNode) -> _TestCell:
    filename = f"<test {grade_id(cell)}>"
    tree = ast.parse(neutralise(cell.source)[0], filename)
    names = frozenset(node.id for node in ast.walk(tree) if isinstance(node, ast.Name))
    body, last = tree.body, ast.parse("None", mode="eval")
    if body and isinstance(final := body[-1], ast.Expr):
        body, last = body[:-1], ast.Expression(final.value)
    shared = [n for n in body if isinstance(n, ast.FunctionDef | ast.Import | ast.ImportFrom)]

    def block(statements: list[Any]) -> CodeType:
        return compile(ast.Module(statements, []), filename, "exec", dont_inherit=True)

    definitions = [block([node]) for node in shared]
    return _TestCell(cell, block(body), compile(last, filename, "eval"), definitions, names)
