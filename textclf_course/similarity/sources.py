"""Where the work to compare comes from: the class, an earlier term, and the answer keys."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import textclf_ref
from textclf_course.assignments.master import Master, Role, role
from textclf_course.assignments.mistakes import listed_mistakes
from textclf_course.assignments.release import shared_release
from textclf_course.course import Course
from textclf_course.errors import CourseError
from textclf_course.gradebook.folder import GradingFolder
from textclf_course.gradebook.outcome import Outcome
from textclf_course.gradebook.questions import questions
from textclf_course.grading.work import student_work
from textclf_course.intake import Unreadable, find_handins, rebuild
from textclf_course.results import Verdict
from textclf_course.similarity.work import Kind, Text, Work, read_work

# No student's id can hold a colon.
MASTER, SECOND_SOLUTION, REFERENCE = "key: master", "key: second solution", "key: reference"
EARLIER = "earlier: "
_NO_ANSWERS = ("plots", "explorers", "datasets")  # folders of the reference


class Sources:
    """Reads work on one assignment."""

    def __init__(self, course: Course, assignment: str) -> None:
        self._course, self._path = course, course.master_path(assignment)
        self._master = Master.load(self._path)
        self._released = {cell.id: cell for cell in shared_release(self._master).cells}
        asked = questions(self._master)
        self._titles = {cell: each.title for each in asked for cell in (each.id, each.answer)}

    def student(self, author: str, outcome: Outcome, name: str = "") -> Work:
        """Return what a student wrote, and what their functions returned where they were wrong."""
        texts = [
            _text(self._titles.get(cell.id, "An added cell"), cell.source, cell.is_code)
            for cell in outcome.work
            if not (cell.blank or cell.given)
        ]
        for result in outcome.results:
            failures = [check.failure for check in result.checks if check.failure]
            lines = [" ".join(f"{f.call} gave {f.actual}".split()) for f in failures if f.actual]
            if lines and not result.diagnosis:  # a listed mistake is anyone's to make
                title = f"{self._titles.get(result.id, result.id)}, on the hidden tests"
                texts.append(Text(title, "\n".join(lines), Kind.WRONG))
        return self._work(author, texts, name)

    def earlier(self, path: Path) -> tuple[list[Work], list[str]]:
        """Return an earlier term's work, and the files that could not be read. Nothing is run."""
        kept = GradingFolder(path).submissions
        works, unread = [], []
        batch = find_handins(kept if kept.is_dir() else path, self._master, self._course)
        for handin in batch.handins:
            try:
                cells = student_work(
                    rebuild(self._master, handin.read()), self._released, Verdict(())
                )
            except Unreadable:
                unread.append(handin.source)
            else:
                outcome = Outcome(work=tuple(cells.values()))
                works.append(self.student(f"{EARLIER}{handin.student}", outcome, str(path)))
        if not works:
            raise CourseError(f"No file in {path} can be read as a notebook of {self._master.id}.")
        return works, unread

    def keys(self) -> list[Work]:
        """Return the master with its marking schemes, its second solution, and the reference."""
        texts = [
            _text(self._titles.get(cell.id, cell.id), cell.source, cell.cell_type == "code")
            for cell in self._master.notebook.cells
            if role(cell) in (Role.ANSWER, Role.WRITTEN, Role.TEXT)
        ]
        package = Path(textclf_ref.__file__).parent
        modules = [p for p in sorted(package.rglob("*.py")) if p.parent.name not in _NO_ANSWERS]
        second = self._path.parent.glob("second_solution.py")
        # Each module is read alone, as whoever copies it has only its names.
        each = [self._work("", [text]) for text in _files(modules, package.parent)]
        return [
            self._work(MASTER, texts),
            self._work(SECOND_SOLUTION, _files(second, self._course.root)),
            Work(REFERENCE, tuple(piece for module in each for piece in module.pieces)),
        ]

    def given(self) -> Work:
        """Return what everyone was handed, which is evidence of nothing."""
        cells = self._released.values()
        return self._work("", (_text("", c.source, c.cell_type == "code") for c in cells))

    def mistakes(self) -> Work:
        """Return the master's answers with each listed mistake in them."""
        texts = []
        for mistake in listed_mistakes(self._master):
            with suppress(CourseError):  # which `textclf check` reports
                texts.append(Text("", mistake.source(self._master), Kind.CODE))
        return self._work("", texts)

    def _work(self, author: str, texts: Iterable[Text], name: str = "") -> Work:
        return read_work(author, list(texts), self._master.exercises, name)


def _text(title: str, source: str, is_code: bool) -> Text:
    """Prose gets a line for each sentence, since the report marks whole lines."""
    if is_code:
        return Text(title, source, Kind.CODE)
    return Text(title, re.sub(r"(?<=[.!?]) +(?=\S)", "\n", source), Kind.PROSE)


def _files(paths: Iterable[Path], root: Path) -> Iterator[Text]:
    for path in paths:
        source = path.read_text("utf-8-sig", errors="replace")
        yield Text(path.relative_to(root).as_posix(), source, Kind.CODE)
