"""Grading a class: intake, then run and judge wherever the runner says, then record and report."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from textclf_course.assignments.master import Master
from textclf_course.assignments.release import with_releases
from textclf_course.course import Course
from textclf_course.errors import CourseError
from textclf_course.flags import Flag
from textclf_course.gradebook.due_dates import refuse_formgraders_date
from textclf_course.gradebook.folder import GradingFolder
from textclf_course.gradebook.inbox import Inbox
from textclf_course.gradebook.outcome import Outcome
from textclf_course.gradebook.questions import questions
from textclf_course.gradebook.receipts import Receipt, copy_exchange_files
from textclf_course.gradebook.rows import GradeRow
from textclf_course.gradebook.schema import create_gradebook, open_gradebook
from textclf_course.gradebook.writing import Writer
from textclf_course.grades.late import check_due_dates
from textclf_course.grades.remarks import on_duplicates, remarks
from textclf_course.grades.table import GradesTable
from textclf_course.grading.arrivals import Arrivals
from textclf_course.grading.changes import Change, changes, standing_rows
from textclf_course.grading.fingerprint import fingerprint
from textclf_course.grading.job import Job, JobResult, run_job
from textclf_course.grading.pool import LocalPool, Runner
from textclf_course.intake import Handin, Unreadable
from textclf_course.reports.write import write_reports
from textclf_course.sandbox.limits import Limits
from textclf_course.statuses import GRADER_ERROR
from textclf_course.whole_files import write_whole

_PROCESS_DIED = JobResult(
    Outcome(GRADER_ERROR, "The grading process died each time that it was tried.")
)


@dataclass(frozen=True)
class Summary:
    """What a run did."""

    folder: GradingFolder
    rows: list[GradeRow]  # of the whole class, those of earlier runs among them
    handed_in: list[str]  # the ids of the hand-ins that were found at the path
    ran: list[str]  # those whose result was not already on record
    leftovers: list[str]
    gaps: list[str]  # what was not isolated, wherever the code ran
    notes: list[str] = field(default_factory=list)  # on attempts, rosters and the class as a whole
    changes: list[Change] | None = None  # None if nobody had a score before


def grade_batch(
    course: Course,
    assignment: str,
    path: Path,
    out: Path,
    *,
    roster: Path | None = None,
    limits: Limits | None = None,
    runner: Runner | None = None,
    force: bool = False,
    progress: Callable[[int, int], None] = lambda done, total: None,
    attempts: Mapping[str, int | None] | None = None,
) -> Summary:
    """Grade what is at `path` into `out`, and bring what `out` already holds up to date.

    `attempts` chooses which of a student's counts: a number from 1, or None for the newest.
    """
    master, folder = gradable_master(course, assignment), GradingFolder(out)
    # Refuse bad input before anything is run or written.
    seed, arrivals = course.seed, Arrivals(course, master, folder, path, roster)
    check_due_dates(course)
    with folder.locked():
        create_gradebook(folder.gradebook)
        with open_gradebook(folder.gradebook) as session:
            refuse_formgraders_date(course, session, assignment)
            before = standing_rows(course, folder, session, assignment)
            run = Run(folder, Writer(session, master), master, seed, limits or Limits())
            known = list(run.writer.receipts())
            forgotten, handins = arrivals.handins(known)
            found = list(dict.fromkeys(handin.student for handin in handins))
            run.inbox.worksheet = arrivals.rosters.new
            run.inbox.choose(attempts or {}, [*known, *found], arrivals.roster)
            stale = run.receive([*forgotten, *handins], arrivals.path, force=force)
            arrivals.rosters.keep()
            progress(0, len(stale))
            with closing((runner or LocalPool())(run_job, run.jobs(stale))) as ended:
                for job, result in ended:
                    run.record(job, result or _PROCESS_DIED)
                    progress(len(run.recorded), len(stale))
            rows = write_reports(course, folder, session, assignment)
            run.writer.note_lateness(course.due.get(assignment), rows)
            run.inbox.write_list([row.handin for row in rows if row.handin])
            doubled = GradesTable(course, folder, session, assignment).duplicates()
    notes = [*arrivals.notes, *run.inbox.notes, *remarks(course, assignment, rows, arrivals.roster)]
    notes += on_duplicates(doubled)
    leftovers = arrivals.batch.leftovers
    ran, changed = sorted(run.recorded), changes(before, rows) if before else None
    return Summary(folder, rows, found, ran, leftovers, sorted(run.gaps), notes, changed)


def gradable_master(course: Course, assignment: str) -> Master:
    """Load a master, which must have something to grade."""
    master = Master.load(course.master_path(assignment))
    if not questions(master):
        raise CourseError(f"{assignment} is not graded: none of its cells carries points.")
    return master


class Run:
    """One pass over one assignment.

    A result is committed after its notebook is written, and is not current until then. So a run
    may be killed at any moment, and the next does just what is left.
    """

    def __init__(
        self, folder: GradingFolder, writer: Writer, master: Master, seed: int, limits: Limits
    ) -> None:
        self.writer, self.inbox = writer, Inbox(folder, master)
        self.recorded: list[str] = []
        self.gaps: set[str] = set()
        self._folder, self._seed, self._limits = folder, seed, limits
        # A fresh copy has no cached notebook, which keeps each job small to send.
        self._master = with_releases(master)

    def receive(
        self, handins: Sequence[Handin], found_in: Path, *, force: bool, others: bool = True
    ) -> dict[str, Receipt]:
        """Keep the hand-ins. Return those that need running, and any `others` on record that do.

        Each hand-in knows where it is, so `found_in` is not needed.
        """
        known = self.writer.receipts()
        before = {student: receipt for student, (receipt, _) in known.items()}
        receipts = (before if others else {}) | self.inbox.take(handins, before)
        stale = {}
        for student, receipt in sorted(receipts.items()):
            _, on_record = known.get(student, (None, ""))
            if force or not self._is_up_to_date(student, receipt, on_record):
                stale[student] = receipt
            self.writer.receive(student, receipt, current=student not in stale)
        self.writer.commit()
        return stale

    def jobs(self, receipts: dict[str, Receipt]) -> Iterator[Job]:
        """Read each submission when its turn comes. One that cannot be read is recorded at once."""
        for student, receipt in receipts.items():
            try:
                content = receipt.read(self._folder)
            except Unreadable as error:
                self._store(student, "", JobResult(Outcome(error.status, error.message)))
            else:
                yield Job(student, content, self._master, self._seed, self._limits)

    def record(self, job: Job, examined: JobResult) -> None:
        """Store a result. One that may come out better next time gets no fingerprint."""
        outcome = examined.outcome
        final = not outcome.problem and Flag.STAND_IN not in outcome.flags
        self._store(job.student, self._fingerprint(job.content) if final else "", examined)

    def _store(self, student: str, digest: str, result: JobResult) -> None:
        paths = self._autograded(student)
        if result.notebook:
            for path, text in zip(paths, (result.notebook, *result.further), strict=True):
                write_whole(path, text)
            copy_exchange_files(self._folder, student, self._master.id, beside=paths[0])
        else:
            for path in paths:
                path.unlink(missing_ok=True)
        self.writer.record(student, digest, result.outcome)
        self.recorded.append(student)
        self.gaps.update(result.gaps)

    def _is_up_to_date(self, student: str, receipt: Receipt, on_record: str) -> bool:
        if not on_record or not all(path.is_file() for path in self._autograded(student)):
            return False
        try:
            return self._fingerprint(receipt.read(self._folder)) == on_record
        except Unreadable:
            return False

    def _autograded(self, student: str) -> list[Path]:
        names = self._master.notebook_names
        return [self._folder.autograded(student, self._master.id, name) for name in names]

    def _fingerprint(self, content: bytes) -> str:
        return fingerprint(content, self._master, self._seed, self._limits)
