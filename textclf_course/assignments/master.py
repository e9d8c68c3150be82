"""An assignment's master notebooks, and the role of each of their cells."""

from __future__ import annotations

import ast
import hashlib
import json
import re
import textwrap
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property, lru_cache
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from textclf_course.calls.plain_python import neutralise, syntax_tree
from textclf_course.course import notebooks_in
from textclf_course.errors import CourseError

SOLUTION_REGION = re.compile(
    r"^(?P<indent> *)#+ *BEGIN SOLUTION.*\n(?P<body>(?s:.*?))^ *#+ *END SOLUTION.*\n?", re.MULTILINE
)
HIDDEN_REGION = re.compile(r"(?s)BEGIN HIDDEN TESTS.*?END HIDDEN TESTS")
STATED_POINTS = re.compile(r"\((\d*\.?\d+) (?:point|mark|pt)s?\)", re.IGNORECASE)
INSTRUCTIONS_TAG = "instructions"
HISTORY_FILE = "releases.jsonl"
# These stand beside a master, and are never released nor seen by a student's code.
OWN_FILES = ("mistakes.py", "second_solution.py", "equivalent_mutants.toml", HISTORY_FILE)
_LITTER = re.compile(r"(^|/)(\.|__pycache__/)|(~|\.pyc|\.bak|\.orig|\.ipynb)$")
_CELL_ID = re.compile(r"[\w-]{1,64}", re.ASCII)
_AUTOTEST = re.compile(r"^#+ *(HASHED )?AUTOTEST ", re.MULTILINE)
_IMPORT = re.compile(r"^(from \S+ )?import (\([^)]*\)|.*)", re.MULTILINE)

Files = tuple[tuple[str, bytes], ...]  # each file's path from the master's folder, and its content


class Role(Enum):
    """What a cell is for. nbgrader's metadata decides, and a tag among the locked code cells."""

    TEXT = "text"  # Markdown to read
    SETUP = "setup"  # locked, untagged code: imports and helpers, which grading runs
    GIVEN = "given"  # code of no nbgrader type; grading runs the student's version
    ANSWER = "answer"  # the student's code, which tests mark
    CHECK = "check"  # a visible check; grading skips it
    EXPLORE = "explore"  # uses a corpus; grading skips it
    LOADER = "corpus-loader"  # the release holds a generated loader here; grading skips it
    TEST = "test"  # tests, worth points
    WRITTEN = "written"  # an answer in prose or code, marked by hand
    TASK = "task"  # marked by hand, and answered anywhere


def role(cell: NotebookNode) -> Role:
    """Return the role of a master's cell."""
    marks = cell["metadata"].get("nbgrader", {})
    if marks.get("task"):
        return Role.TASK
    if marks.get("solution"):
        return Role.WRITTEN if marks.get("grade") else Role.ANSWER
    if cell["cell_type"] != "code":
        return Role.TEXT
    if marks.get("grade"):
        return Role.TEST
    tags = cell["metadata"].get("tags", [])
    untagged = Role.SETUP if marks.get("locked") else Role.GIVEN
    return next((r for r in (Role.CHECK, Role.EXPLORE, Role.LOADER) if r.value in tags), untagged)


def grade_id(cell: NotebookNode) -> str:
    """Return nbgrader's name for a cell, or else its id. In a `Master` the two are the same."""
    return str(cell["metadata"].get("nbgrader", {}).get("grade_id") or cell.get("id", ""))


def points(cell: NotebookNode) -> float:
    """Return what a question is worth."""
    return float(cell.metadata.nbgrader.points)


def function_name(cell: NotebookNode) -> str:
    """Return the last function that an answer cell defines, or "" if it defines none."""
    try:
        statements = ast.parse(neutralise(cell.source)[0]).body
    except SyntaxError as error:
        raise CourseError(
            f"The master's answer cell {grade_id(cell)!r} is not valid Python: {error}"
        ) from error
    return next((n.name for n in reversed(statements) if isinstance(n, ast.FunctionDef)), "")


@dataclass(frozen=True, repr=False)
class Master:
    """An assignment as text and bytes, so that it can be sent to another process or machine."""

    id: str
    notebook_text: str
    mistakes_text: str = ""
    history_text: str = ""
    files: Files = ()
    name: str = ""  # of the notebook's file, if that is not the id
    further: tuple[tuple[str, str], ...] = ()  # the name and text of each other notebook
    added_prefix: str = "student-cell-"  # of the ids of the cells that a student adds
    releases: tuple[tuple[str, str], ...] = field(default=(), compare=False)  # see `with_releases`

    def __repr__(self) -> str:
        return f"<Master {self.id}>"

    @classmethod
    def load(cls, path: Path) -> Master:
        """Read the assignment in `solutions/<id>/` of which this is a notebook."""
        folder = path.parent

        def text(file: Path) -> str:
            return file.read_text("utf-8-sig", errors="replace") if file.exists() else ""

        mistakes = text(folder / "mistakes.py")
        if folder.parent.name != "solutions":
            return cls(path.stem, path.read_text("utf-8-sig"), mistakes)
        (name, first), *further = ((each.stem, text(each)) for each in notebooks_in(folder))
        beside = {f.relative_to(folder).as_posix(): f for f in folder.rglob("*") if f.is_file()}
        files = tuple(
            (place, file.read_bytes())
            for place, file in sorted(beside.items())
            if place not in OWN_FILES and not _LITTER.search(place)
        )
        history, name = text(folder / HISTORY_FILE), "" if name == folder.name else name
        return cls(folder.name, first, mistakes, history, files, name, tuple(further))

    @property
    def notebook_names(self) -> list[str]:
        """The names of the notebooks' files, without their ending."""
        return [self.name or self.id, *(name for name, _ in self.further)]

    @cached_property
    def parts(self) -> tuple[Master, ...]:
        """A master for each notebook. Each runs on its own, and no two share a cell's id."""
        if not self.further:
            return (self,)
        taken: set[str] = set()
        parts = []
        for number, (name, text) in enumerate([(self.name, self.notebook_text), *self.further], 1):
            notebook = read_notebook(text, self.id, name or self.id, taken)
            own = replace(self, notebook_text=json.dumps(notebook), name=name, further=())
            parts.append(replace(own, added_prefix=f"student-{number}-cell-"))
        return tuple(parts)

    @cached_property
    def notebook(self) -> NotebookNode:
        """The parsed notebook, or all of them end to end. Copy it before changing it."""
        if not self.further:
            return read_notebook(self.notebook_text, self.id, self.name or self.id, set())
        cells = [cell for part in self.parts for cell in part.notebook.cells]
        return NotebookNode(self.parts[0].notebook, cells=cells)

    @cached_property
    def digest(self) -> str:
        """A hash that changes whenever a notebook, or a file that grading uses, does."""
        digest = hashlib.sha256((self.notebook_text + self.mistakes_text).encode())
        if self.history_text or self.name or self.further:
            digest.update(repr((self.history_text, self.name, self.further)).encode())
        for path, content in self.files:
            digest.update(f"{path} {len(content)}".encode() + content)
        return digest.hexdigest()

    def cells(self, *roles: Role) -> list[NotebookNode]:
        """Return the cells that have one of these roles, in order."""
        return [cell for cell, its_role in self._roles if its_role in roles]

    @cached_property
    def _roles(self) -> list[tuple[NotebookNode, Role]]:
        return [(cell, role(cell)) for cell in self.notebook.cells]

    @property
    def question_cells(self) -> list[NotebookNode]:
        """The cells that carry points."""
        return self.cells(Role.TEST, Role.WRITTEN, Role.TASK)

    @property
    def is_graded(self) -> bool:
        """Whether there are test cells. The warm-up has none."""
        return bool(self.cells(Role.TEST))

    @cached_property
    def judged_tests(self) -> list[NotebookNode]:
        """The tests that use the course's packages, and so must run apart from a student's code."""
        if self.further:
            return [cell for part in self.parts for cell in part.judged_tests]
        found, private = [], set[str]()
        for cell in self.cells(Role.TEST):
            tree = syntax_tree(neutralise(cell.source)[0]) or ast.Module([], [])
            imports = [n for n in ast.walk(tree) if isinstance(n, ast.Import | ast.ImportFrom)]
            ours = [node for node in imports if re.search(r"\btextclf_", ast.unparse(node))]
            defined = {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
            names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
            own = defined | {name.id for name in names if isinstance(name.ctx, ast.Store)}
            if ours or any(name.id in private and name.id not in own for name in names):
                found.append(cell)
                private |= defined
                private |= {a.asname or a.name.split(".")[0] for node in ours for a in node.names}
        return found

    @cached_property
    def plain_tests(self) -> list[NotebookNode]:
        """The other tests, which run among the student's cells, as in stock nbgrader."""
        judged = set(map(grade_id, self.judged_tests))
        return [cell for cell in self.cells(Role.TEST) if grade_id(cell) not in judged]

    @cached_property
    def exercises(self) -> dict[str, NotebookNode]:
        """The answer cells that end in a function which no other does, by the function's name."""
        if self.further:
            return {name: cell for part in self.parts for name, cell in part.exercises.items()}
        named = [(function_name(c), c) for c in self.cells(Role.ANSWER) if c.cell_type == "code"]
        uses = Counter(name for name, _ in named)
        return {name: cell for name, cell in named if name and uses[name] == 1}

    @cached_property
    def skipped_imports(self) -> str:
        """The imports of the cells that grading skips, on which a student's answer may rely."""
        cells = self.cells(Role.CHECK, Role.EXPLORE)
        return "\n".join(found[0] for cell in cells for found in _IMPORT.finditer(cell.source))

    def answer(self, exercise: str, body: str | None = None) -> str:
        """Return an answer cell as a student would leave it: solved, or with another `body`."""

        def fill(region: re.Match[str]) -> str:
            return (
                region["body"] if body is None else textwrap.indent(body, region["indent"]) + "\n"
            )

        return SOLUTION_REGION.sub(fill, self.exercises[exercise].source).rstrip()

    def code(self, answers: Mapping[str, str] | None = None) -> list[tuple[str, str]]:
        """Return (id, source) of each cell that grading runs, with these answers swapped in.

        A plain test has its place in the list, and no source.
        """
        sources = {
            grade_id(cell): (answers or {}).get(name) or self.answer(name)
            for name, cell in self.exercises.items()
        }
        sources |= dict.fromkeys(map(grade_id, self.plain_tests), "")
        runs = (Role.SETUP, Role.GIVEN, Role.ANSWER, Role.WRITTEN)
        return [
            (grade_id(cell), _plain(sources.get(grade_id(cell), cell.source)))
            for cell in self.notebook.cells
            if grade_id(cell) in sources or (cell.cell_type == "code" and role(cell) in runs)
        ]


@lru_cache(maxsize=1024)
def _plain(source: str) -> str:
    return neutralise(source)[0]


def read_notebook(text: str, assignment: str, name: str, taken: set[str]) -> NotebookNode:
    """Parse a notebook, and give each cell an id that is its nbgrader name, if it has one.

    An id that an earlier notebook has `taken` gets this one's name in front.
    """
    what = f"The master of {assignment}" if name == assignment else f"{assignment}/{name}.ipynb"
    try:
        notebook = nbformat.convert(nbformat.reader.reads(text), 4)
        roles = [role(cell) for cell in notebook.cells]
        language = notebook.metadata.get("kernelspec", {}).get("language", "python")
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise CourseError(f"{what} is not a notebook: {error}") from error
    if language.lower() != "python":
        raise CourseError(f"{what} is in {language}, and only Python can be graded.")
    notebook.nbformat_minor = max(notebook.nbformat_minor, 5)
    labels = [cell.metadata.get("nbgrader", {}).get("grade_id") for cell in notebook.cells]
    seen = set(filter(None, labels))
    for number, (cell, kind, label) in enumerate(
        zip(notebook.cells, roles, labels, strict=True), 1
    ):
        if fault := _fault(cell, kind, label, labels[: number - 1]):
            raise CourseError(f"{what} cannot be used: cell {number} {fault}.")
        cell.id = label or cell.get("id") or hashlib.sha256(cell.source.encode()).hexdigest()[:8]
        while not label and cell.id in seen:
            cell.id = hashlib.sha256(cell.id.encode()).hexdigest()[:8]
        seen.add(cell.id)
        if cell.id in taken:
            cell.id = id_within(name, cell.id)
        if label:
            cell.metadata.nbgrader.grade_id = cell.id
    taken.update(cell.id for cell in notebook.cells)
    return notebook


def id_within(notebook: str, label: str) -> str:
    """Return the id of a cell whose own is already used in an earlier notebook."""
    return re.sub(r"(?a)[^\w-]", "_", f"{notebook}-{label}")[-64:]


def _fault(cell: NotebookNode, kind: Role, label: str | None, earlier: list[str | None]) -> str:
    if label and label in earlier:
        return f"has the id {label!r}, as cell {earlier.index(label) + 1} does. Give it another"
    if label and not _CELL_ID.fullmatch(label):
        return f"has the id {label!r}. Use up to 64 letters, digits, hyphens and underscores"
    if kind in (Role.TEST, Role.WRITTEN, Role.TASK, Role.ANSWER) and not label:
        return "needs an id. Set it in the Create Assignment panel"
    worth = cell.metadata.get("nbgrader", {}).get("points")
    if kind in (Role.TEST, Role.WRITTEN, Role.TASK) and not re.fullmatch(r"\d*\.?\d+", str(worth)):
        return "needs its points, 0 or more. Set them in the Create Assignment panel"
    if kind is Role.TEST and _AUTOTEST.search(cell.source):
        return "uses nbgrader's AUTOTEST, which is not supported. Write its tests out"
    return ""
