"""Writing submissions and their automatic marks. What a marker entered is never touched."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import asdict
from datetime import datetime

from nbgrader import api
from nbgrader.utils import parse_utc
from sqlalchemy import Select, select, update
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.orm import Session

from textclf_course.assignments.master import Master
from textclf_course.gradebook.due_dates import copy_due_date
from textclf_course.gradebook.hand_marks import answer_digest, is_same_answer
from textclf_course.gradebook.outcome import Outcome
from textclf_course.gradebook.outline import register
from textclf_course.gradebook.questions import questions
from textclf_course.gradebook.reading import full_name, is_same_name
from textclf_course.gradebook.receipts import Receipt
from textclf_course.gradebook.rows import GradeRow
from textclf_course.gradebook.schema import Record
from textclf_course.gradebook.stored import from_stored

_NEW_GRADES = insert(api.Grade)
_SET_GRADES = _NEW_GRADES.on_conflict_do_update(
    index_elements=["cell_id", "notebook_id"],
    set_={name: _NEW_GRADES.excluded[name] for name in ("auto_score", "needs_manual_grade")},
)


class Writer:
    """The one writer of one assignment's rows. The caller holds the folder's lock."""

    def __init__(self, session: Session, master: Master) -> None:
        assignment = register(session, master)
        self._session, self._assignment = session, master.id
        self._questions = questions(master)
        self._assignment_id = assignment.id
        by_name = {notebook.name: notebook for notebook in assignment.notebooks}
        notebooks = [by_name[name] for name in master.notebook_names]
        self._notebook_ids = [notebook.id for notebook in notebooks]
        # Each cell's own id in the gradebook, and its notebook's.
        self._grade_cells = {
            cell.name: (cell.id, n.id)
            for n in notebooks
            for cell in (*n.grade_cells, *n.task_cells)
        }
        self._comment_cells = [
            (cell.id, n.id) for n in notebooks for cell in (*n.solution_cells, *n.task_cells)
        ]

    def receipts(self) -> dict[str, tuple[Receipt, str]]:
        """Return each student's receipt, and the fingerprint of their result if it is current."""
        submitted = select(api.SubmittedAssignment.student_id).filter_by(
            assignment_id=self._assignment_id
        )
        records = select(Record).filter_by(assignment=self._assignment)
        return {
            record.student: (
                from_stored(Receipt, record.receipt),
                record.fingerprint if record.current else "",
            )
            for record in self._session.scalars(records.where(Record.student.in_(submitted)))
        }

    def receive(self, student: str, receipt: Receipt, *, current: bool) -> None:
        """Enter a hand-in, at the next commit. Unless it is `current` it has no score yet."""
        self._upsert(api.Student, {"id": student})
        whose = {"assignment_id": self._assignment_id, "student_id": student}
        self._upsert(api.SubmittedAssignment, whose, timestamp=parse_utc(receipt.submitted))
        key = {"assignment": self._assignment, "student": student}
        self._upsert(Record, key, receipt=asdict(receipt), current=current)

    def withdraw(self, student: str) -> None:
        """Leave a student with no score until their submission has been run again."""
        record = update(Record).filter_by(assignment=self._assignment, student=student)
        self._session.execute(record.values(current=False))
        self._session.commit()

    def commit(self) -> None:
        self._session.commit()

    def record(self, student: str, fingerprint: str, outcome: Outcome) -> None:
        """Replace all of a student's automatic marks, in one transaction."""
        record = self._session.get_one(Record, (self._assignment, student))
        own = {each: self._submitted_notebook(student, each) for each in self._notebook_ids}
        # Naming the cells lets SQLite use its index.
        cells = api.Grade.cell_id.in_(cell for cell, _ in self._grade_cells.values())
        by_hand = select(api.Grade.cell_id, api.Grade.needs_manual_grade).where(
            cells, api.Grade.notebook_id.in_(own.values()), api.Grade.manual_score.is_not(None)
        )
        marked = {row.cell_id: row.needs_manual_grade for row in self._session.execute(by_hand)}
        answers, grades = dict(record.answers), []
        for question in self._questions:
            cell_id, notebook = self._grade_cells[question.id]
            points = outcome.points(question)
            if not outcome.problem:
                answers[question.id] = answer_digest(question, outcome)
            waits = points is None or outcome.is_held(question)
            if cell_id in marked:
                is_same = is_same_answer(answers.get(question.id), record.answers.get(question.id))
                waits = marked[cell_id] or not is_same
            place = {"cell_id": cell_id, "notebook_id": own[notebook]}
            grades.append(place | {"auto_score": points, "needs_manual_grade": waits})
        self._session.connection().execute(_SET_GRADES, grades)
        comments = [{"cell_id": cell, "notebook_id": own[n]} for cell, n in self._comment_cells]
        if comments:  # formgrader fills these rows in, and cannot make them
            missing = insert(api.Comment).on_conflict_do_nothing()
            self._session.connection().execute(missing, comments)
        record.current, record.fingerprint = True, fingerprint
        record.answers, record.outcome = answers, asdict(outcome)
        self._session.commit()

    def note_lateness(self, due: datetime | None, rows: Iterable[GradeRow]) -> None:
        """Copy the due date, penalties and names to where nbgrader's own tools look for them."""
        copy_due_date(self._session, self._assignment, due)
        for row in {row.handin: row for row in rows if row.handin}.values():
            if (name := row.group or row.name) not in ("", row.handin):
                self._name(row.handin, name)
            submission = self._submission(row.handin).scalar_subquery()
            notebook = update(api.SubmittedNotebook).filter_by(
                notebook_id=self._notebook_ids[0], assignment_id=submission
            )
            penalty = row.late_penalty or None
            self._session.connection().execute(notebook.values(late_submission_penalty=penalty))
        self._session.commit()

    def _name(self, student: str, name: str) -> None:
        record = self._session.get_one(api.Student, student)
        if not is_same_name(name, full_name(record.first_name, record.last_name)):
            if "," in name:
                last, _, first = name.partition(",")
            else:
                first, _, last = name.rpartition(" ")
            record.first_name, record.last_name = first.strip(), last.strip()

    def _submission(self, student: str) -> Select[str]:
        whose = {"assignment_id": self._assignment_id, "student_id": student}
        return select(api.SubmittedAssignment.id).filter_by(**whose)

    def _submitted_notebook(self, student: str, notebook_id: str) -> str:
        key = {
            "notebook_id": notebook_id,
            "assignment_id": self._session.scalars(self._submission(student)).one(),
        }
        self._upsert(api.SubmittedNotebook, key)
        return str(self._session.scalars(select(api.SubmittedNotebook.id).filter_by(**key)).one())

    def _upsert(self, table: type, key: dict[str, str], **values: object) -> None:
        new = insert(table).values(key | values)
        either = new.on_conflict_do_update(index_elements=list(key), set_=values or key)
        self._session.connection().execute(either)
