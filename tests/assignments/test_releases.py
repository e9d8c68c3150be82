import ast
import sys

import nbformat
import pytest

from tests.assignments.masters import COURSE, GRADED, MASTERS
from textclf_course.assignments.master import SOLUTION_REGION, Role, role
from textclf_course.assignments.preprocessing import released_notebook
from textclf_course.assignments.samples import solved_notebook
from textclf_course.grading.confined import judge
from textclf_course.intake import rebuild

RELEASES = COURSE.root / "assignments"


def release_path(name):
    return RELEASES / name / f"{name}.ipynb"


def release(name):
    return nbformat.read(release_path(name), as_version=4)


@pytest.mark.parametrize("name", MASTERS)
def test_the_release_is_fresh(name):
    assert release(name) == released_notebook(MASTERS[name]), "run `textclf release`"


def test_the_folder_holds_the_notebooks_alone():
    files = {p for p in RELEASES.rglob("*") if p.is_file() and ".ipynb_checkpoints" not in p.parts}
    assert files == set(map(release_path, MASTERS))


@pytest.mark.parametrize("name", GRADED)
def test_a_release_holds_no_solution_test_or_marking_scheme(name):
    master, cells = MASTERS[name], release(name).cells
    text = "\n".join(cell.source for cell in cells)
    for marker in ("BEGIN SOLUTION", "HIDDEN TESTS", "MARK SCHEME", "Question(", "textclf_ref"):
        assert marker not in text
    for cell in master.cells(Role.ANSWER, Role.EXPLORE):
        for region in SOLUTION_REGION.finditer(cell.source):
            assert " ".join(region["body"].split()) not in " ".join(text.split())
    for cell in cells:
        if role(cell) is Role.TEST:
            assert ast.parse(cell.source).body == []
        if role(cell) is Role.WRITTEN:
            assert cell.source == "YOUR ANSWER HERE"


@pytest.mark.parametrize("name", MASTERS)
def test_a_release_needs_four_libraries(name):
    code = "\n".join(cell.source for cell in release(name).cells if cell.cell_type == "code")
    nodes = list(ast.walk(ast.parse(code)))
    modules = [alias.name for n in nodes if isinstance(n, ast.Import) for alias in n.names]
    modules += [n.module for n in nodes if isinstance(n, ast.ImportFrom)]
    libraries = {module.partition(".")[0] for module in modules} - sys.stdlib_module_names
    assert libraries <= {"numpy", "scipy", "sklearn", "matplotlib"}


@pytest.mark.parametrize("name", GRADED)
def test_the_untouched_release_gets_nothing(name):
    master = MASTERS[name]
    verdict = judge(master, rebuild(master, release_path(name).read_bytes()).code, seed=0)
    assert [q.points for q in verdict.questions] == [0] * len(master.cells(Role.TEST))


@pytest.mark.parametrize("name", ["a3-naive-bayes", "a4-logistic-regression"])
def test_joining_the_pieces_is_possible_and_raises_no_flag(name):
    notebook = solved_notebook(MASTERS[name])
    [cell] = [cell for cell in notebook.cells if cell.id == "assemble"]
    assert cell.metadata.get("editable", True) and "NotImplementedError" in cell.source
    cell.source = cell.source.replace("raise NotImplementedError()", "return 0")
    assert rebuild(MASTERS[name], nbformat.writes(notebook).encode()).flags == ()


@pytest.mark.parametrize(
    ("name", "exercise"), [("a7-newsgroups", "fit_predict"), ("a8-project", "classify")]
)
def test_marks_on_a_stand_in_are_flagged(monkeypatch, name, exercise):
    monkeypatch.setenv("TEXTCLF_STAND_IN", "newsgroups,goemotions")
    monkeypatch.setattr("textclf_course.marking.question._remembered", {})  # as in a new process
    master = MASTERS[name]
    verdict = judge(master, master.code(), seed=12345, only=exercise)
    assert "stand-in-corpus" in verdict.flags
