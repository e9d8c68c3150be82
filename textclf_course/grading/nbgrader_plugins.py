"""What `nbgrader_config.py` plugs in, so that nbgrader's commands do what `textclf`'s do."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import Any

from nbconvert.exporters import Exporter
from nbformat import NotebookNode
from nbgrader.preprocessors import NbGraderPreprocessor

from textclf_course.assignments.master import Master
from textclf_course.assignments.preprocessing import released_notebook
from textclf_course.assignments.release import remove_kept_back, write_release
from textclf_course.course import Course
from textclf_course.errors import CourseError
from textclf_course.gradebook.due_dates import refuse_formgraders_date
from textclf_course.gradebook.folder import GradingFolder
from textclf_course.gradebook.schema import open_gradebook
from textclf_course.gradebook.writing import Writer
from textclf_course.grades.table import GradesTable
from textclf_course.grading.batch import Run, gradable_master
from textclf_course.grading.job import run_job
from textclf_course.intake import Handin, find_handins
from textclf_course.reports.feedback import Feedback
from textclf_course.sandbox.limits import Limits
from textclf_course.whole_files import write_whole

# nbgrader changes to the course folder before it calls any of these.


class Release(NbGraderPreprocessor):
    """For `generate_assignment`: the notebook that `textclf release` writes."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        course, which = Course.find(), resources["nbgrader"]
        # nbgrader has just copied every file beside the master. This takes back the answer keys.
        write_release(course, which["assignment"])
        master = Master.load(course.master_path(which["assignment"]))
        parts = dict(zip(master.notebook_names, master.parts, strict=True))
        if which["notebook"] not in parts:
            raise CourseError(
                f"{which['notebook']}.ipynb looks like a stray copy. Delete or rename it."
            )
        return released_notebook(parts[which["notebook"]]), resources


def before_autograde(*, notebooks: list[str], **_: object) -> None:
    """Register the master, as nbgrader demands, and withdraw the student's old score.

    nbgrader may yet give up on the submission, and then no score must stand.
    """
    folder, assignment = _place_of(notebooks[0])
    with folder.locked(), open_gradebook(folder.gradebook) as session:
        writer = Writer(session, gradable_master(Course.find(), assignment))
        writer.withdraw(Path(notebooks[0]).parents[1].name)


class Autograder(Exporter):
    """For `autograde`: the steps of `textclf grade`, on one student.

    An exporter, unlike a preprocessor, is handed the file before nbgrader has to parse it, so a
    damaged notebook is repaired or gets its status.
    """

    file_extension = ".ipynb"

    def from_filename(self, filename: str, resources: Any = None, **_: Any) -> tuple[Any, Any]:
        folder, assignment = _place_of(filename)
        student = resources["nbgrader"]["student"]
        if (student, assignment) not in self._done:  # it is called twice for each notebook
            self._grade(folder, assignment, student)
            self._done.add((student, assignment))
        notebook = folder.autograded(student, assignment, Path(filename).stem).read_text("utf-8")
        return notebook, self._init_resources(resources)

    @cached_property
    def _done(self) -> set[tuple[str, str]]:
        return set()

    def _grade(self, folder: GradingFolder, assignment: str, student: str) -> None:
        course = Course.find()
        master = gradable_master(course, assignment)
        remove_kept_back(master, folder.autograded(student, assignment).parent)
        if assignment not in self._handins:
            found = find_handins(folder.submissions, master, course).handins
            self._handins[assignment] = {handin.student: handin for handin in found}
        if student not in self._handins[assignment]:
            raise CourseError(f"{student!r} cannot be a student's id. Use `textclf grade`.")
        handin = self._handins[assignment][student]
        with folder.locked(), open_gradebook(folder.gradebook) as session:
            refuse_formgraders_date(course, session, assignment)
            run = Run(folder, Writer(session, master), master, course.seed, Limits())
            for job in run.jobs(
                run.receive([handin], folder.submissions, force=True, others=False)
            ):
                run.record(job, run_job(job))
            [(row, _)] = GradesTable(course, folder, session, assignment).submissions(student)
            run.writer.note_lateness(course.due.get(assignment), [row])
        for gap in sorted(run.gaps):
            self.log.warning("Not isolated: %s", gap)
        if row.auto_score is None:
            raise CourseError(f"{student} has no score ({row.status}): {row.message}")

    @cached_property
    def _handins(self) -> dict[str, dict[str, Handin]]:
        return {}


class FeedbackPage(Exporter):
    """For `generate_feedback`: our page, since nbgrader's own prints the hidden tests."""

    file_extension = ".html"

    def from_filename(self, filename: str, resources: Any = None, **_: Any) -> tuple[Any, Any]:
        folder, assignment = _place_of(filename)
        with open_gradebook(folder.gradebook) as session:
            table = GradesTable(Course.find(), folder, session, assignment)
            [(row, sheet)] = table.submissions(only=resources["nbgrader"]["student"])
        page = Feedback(table, row, sheet).html()
        write_whole(folder.feedback(row.student, assignment), page)  # whatever the notebook's name
        return page, self._init_resources(resources)


def _place_of(notebook: str) -> tuple[GradingFolder, str]:
    """Read <grading folder>/<step>/<student>/<assignment>/<notebook>."""
    path = Path(notebook)
    return GradingFolder(path.parents[3]), path.parent.name
