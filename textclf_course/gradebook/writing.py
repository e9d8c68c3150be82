"""Writing submissions and their automatic marks. What a marker entered is never touched."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import asdict
from datetime import datetime
from functools import cache
from typing import Any

from nbgrader import api
from nbgrader.utils import parse_utc
from sqlalchemy import Executable, Result, bindparam, select, update
from sqlalchemy.dialects.sqlite import Insert, insert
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

# Building a statement takes longer than running it, so these are built once.
_SUBMISSION = select(api.SubmittedAssignment.id).filter_by(
    assignment_id=bindparam("assignment"), student_id=bindparam("student")
)
_NOTEBOOK = select(api.SubmittedNotebook.id).filter_by(
    notebook_id=bindparam("notebook_id"), assignment_id=bindparam("assignment_id")
)
_SET_PENALTY = update(api.SubmittedNotebook).filter_by(
    notebook_id=bindparam("notebook"), assignment_id=_SUBMISSION.scalar_subquery()
)
_MARKED_BY_HAND = select(api.Grade.cell_id, api.Grade.needs_manual_grade).where(
    api.Grade.cell_id.in_(bindparam("cells")),  # naming the cells lets SQLite use its index
    api.Grade.notebook_id.in_(bindparam("notebooks")),
    api.Grade.manual_score.is_not(None),
)
_ADD_COMMENTS = insert(api.Comment).on_conflict_do_nothing()


@cache
def _upsert(table: type, key: tuple[str, ...], columns: tuple[str, ...]) -> Insert:
    """Return a statement that adds a row, or else sets these columns of the row with its key."""
    new = insert(table)
    return new.on_conflict_do_update(key, set_={name: new.excluded[name] for name in columns})


_SET_GRADES = _upsert(api.Grade, ("cell_id", "notebook_id"), ("auto_score", "needs_manual_grade"))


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
        cells = [cell for cell, _ in self._grade_cells.values()]
        by_hand = self._execute(_MARKED_BY_HAND, {"cells": cells, "notebooks": [*own.values()]})
        marked = {row.cell_id: row.needs_manual_grade for row in by_hand}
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
        self._execute(_SET_GRADES, grades)
        comments = [{"cell_id": cell, "notebook_id": own[n]} for cell, n in self._comment_cells]
        if comments:  # formgrader fills these rows in, and cannot make them
            self._execute(_ADD_COMMENTS, comments)
        record.current, record.fingerprint = True, fingerprint
        record.answers, record.outcome = answers, asdict(outcome)
        self._session.commit()

    def note_lateness(self, due: datetime | None, rows: Iterable[GradeRow]) -> None:
        """Copy the due date, penalties and names to where nbgrader's own tools look for them."""
        copy_due_date(self._session, self._assignment, due)
        for row in {row.handin: row for row in rows if row.handin}.values():
            if (name := row.group or row.name) not in ("", row.handin):
                self._name(row.handin, name)
            penalty = {"late_submission_penalty": row.late_penalty or None}
            whose = self._whose(row.handin) | {"notebook": self._notebook_ids[0]}
            self._execute(_SET_PENALTY, whose | penalty)
        self._session.commit()

    def _name(self, student: str, name: str) -> None:
        record = self._session.get_one(api.Student, student)
        if not is_same_name(name, full_name(record.first_name, record.last_name)):
            if "," in name:
                last, _, first = name.partition(",")
            else:
                first, _, last = name.rpartition(" ")
            record.first_name, record.last_name = first.strip(), last.strip()

    def _whose(self, student: str) -> dict[str, Any]:
        return {"assignment": self._assignment_id, "student": student}

    def _submitted_notebook(self, student: str, notebook_id: str) -> str:
        submission = self._execute(_SUBMISSION, self._whose(student)).scalar_one()
        key = {"notebook_id": notebook_id, "assignment_id": submission}
        self._upsert(api.SubmittedNotebook, key)
        return str(self._execute(_NOTEBOOK, key).scalar_one())

    def _upsert(self, table: type, key: dict[str, str], **values: object) -> None:
        self._execute(_upsert(table, tuple(key), tuple(values or key)), key | values)

    def _execute(self, statement: Executable, values: Any) -> Result[Any]:
        return self._session.connection().execute(statement, values)
