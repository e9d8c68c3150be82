"""Grading one submission: a function of its bytes, which runs in any process or on any machine."""

from __future__ import annotations

import threading
import traceback
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from importlib import import_module

from nbformat import NotebookNode

from textclf_course.assignments.master import Master
from textclf_course.assignments.release import shared_release
from textclf_course.calls.common_work import is_in_a_pool
from textclf_course.errors import CourseError
from textclf_course.flags import Flag
from textclf_course.gradebook.outcome import Outcome
from textclf_course.gradebook.questions import questions
from textclf_course.grading.fingerprint import code_digest
from textclf_course.grading.work import student_work
from textclf_course.intake import Submission, Unreadable, rebuild
from textclf_course.reports.autograded import autograded_notebook
from textclf_course.sandbox.limits import Limits
from textclf_course.statuses import GRADER_ERROR

_ONE_AT_A_TIME = threading.Lock()  # a Dask worker has threads, but a process judges one at a time


@dataclass(frozen=True)
class Job:
    """All that is needed to grade one submission."""

    student: str
    content: bytes
    master: Master
    seed: int
    limits: Limits
    code: str = field(default_factory=code_digest)


@dataclass(frozen=True)
class JobResult:
    outcome: Outcome
    notebook: str = ""  # for autograded/; empty if the submission was not judged
    gaps: tuple[str, ...] = ()  # what the machine that ran it could not isolate
    further: tuple[str, ...] = ()  # for autograded/ too, if there are several notebooks


def run_job(job: Job) -> JobResult:
    """Rebuild the notebook and judge it. Whatever goes wrong becomes a status, with no score."""
    try:
        if not is_in_a_pool() and job.code != code_digest():
            raise CourseError("A worker has another version of the course. Install the same one.")
        with _ONE_AT_A_TIME:
            return _run_job(job)
    except Unreadable as error:
        return JobResult(Outcome(error.status, error.message))
    except CourseError as error:
        return JobResult(Outcome(GRADER_ERROR, str(error)))
    except Exception:  # no submission may stop a batch
        return JobResult(Outcome(GRADER_ERROR, traceback.format_exc(limit=-2)))


def warm_up() -> None:
    """Load what every job needs, and start a first worker."""
    from textclf_course.sandbox.isolation import gaps

    import_module("textclf_course.grading.confined")
    gaps()


def _run_job(job: Job) -> JobResult:
    from textclf_course.grading.confined import judge  # NumPy and SciPy, which only workers need
    from textclf_course.sandbox.isolation import gaps

    master, released = _parsed(job.master)
    submission = rebuild(master, job.content)
    verdict = judge(master, submission.code, job.seed, job.limits)
    works = [
        student_work(p, given, verdict) for p, given in zip(submission.parts, released, strict=True)
    ]
    outcome = Outcome(
        flags=(*submission.flags, *verdict.flags),
        results=verdict.questions,
        work=tuple(cell for work in works for cell in work.values()),
    )
    outcome = replace(outcome, flags=(*outcome.flags, *_holds(master, submission, outcome)))
    texts = {cell.source for cell in master.notebook.cells if cell.cell_type != "code"}
    first, *further = (
        autograded_notebook(part.notebook, verdict, work, texts)
        for part, work in zip(submission.parts, works, strict=True)
    )
    return JobResult(outcome, first, tuple(gaps()), tuple(further))


def _holds(master: Master, submission: Submission, outcome: Outcome) -> Iterator[str]:
    """Flag each question that has changed since the student's release, unless it is all right."""
    for question in questions(master) if submission.changed else []:
        if question.id in submission.changed and outcome.points(question) != question.points:
            yield f"{Flag.HELD}:{question.id}"


@lru_cache(maxsize=8)
def _parsed(master: Master) -> tuple[Master, list[dict[str, NotebookNode]]]:
    """Each job brings a copy of the master. Keep the first, and all that it has cached."""
    return master, [{c.id: c for c in shared_release(part).cells} for part in master.parts]
