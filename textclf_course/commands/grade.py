"""`textclf grade`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from textclf_course.course import Course
from textclf_course.errors import CourseError
from textclf_course.sandbox.limits import Limits


def grade(
    assignment: Annotated[str, Argument(metavar="ID", help="Such as a1-features.")],
    path: Annotated[Path, Argument(help="A notebook, a folder of notebooks, or an LMS's zip.")],
    out: Annotated[Path, Option(metavar="DIR", help="Where the results go.")] = Path("grading"),
    roster: Annotated[
        Path | None, Option(metavar="FILE", help="A class list or an LMS's export. It is kept.")
    ] = None,
    jobs: Annotated[
        int | None, Option(min=1, metavar="N", help="How many at once. Default: one a core.")
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
    seconds: Annotated[float, Option(help="Processor time for one call.")] = Limits.seconds,
    memory_mb: Annotated[int, Option(help="Memory for one submission.")] = Limits.memory_mb,
    output_characters: Annotated[
        int, Option(help="How much to keep of what one cell prints.")
    ] = Limits.output_characters,
    force: Annotated[bool, Option("--force", help="Run again what has not changed.")] = False,
    dry_run: Annotated[
        bool, Option("--dry-run", help="List whose scores would change, and write nothing.")
    ] = False,
    attempt: Annotated[
        list[str] | None,
        Option(metavar="STUDENT=N", help="Count this attempt from now on; or STUDENT=newest."),
    ] = None,
) -> None:
    """Grade one notebook or a whole class. Run it again to resume, or to regrade what changed."""
    from textclf_course.grading.pool import LocalPool

    # The pool's processes load their libraries while this one loads its own.
    is_a_class = not scheduler and (path.is_dir() or path.suffix.lower() == ".zip")
    warm_up = "textclf_course.grading.job:warm_up" if is_a_class else ""
    course = Course.find(or_installed=True)
    mistakes = course.root / "solutions" / assignment / "mistakes.py"
    needs_sklearn = mistakes.is_file() and b"sklearn" in mistakes.read_bytes()
    pool = LocalPool(jobs, single_job_here=True, warm_up=warm_up, needs_sklearn=needs_sklearn)

    from textclf_course.commands.terminal import grade_aloud
    from textclf_course.grading.cluster import DaskCluster
    from textclf_course.statuses import GRADER_ERROR

    if jobs and scheduler:
        raise CourseError("Give --jobs or --scheduler, not both: a cluster uses all its workers.")
    try:
        summary = grade_aloud(
            course,
            assignment,
            path,
            out,
            roster=roster,
            limits=Limits(seconds, memory_mb, output_characters),
            runner=DaskCluster(scheduler) if scheduler else pool,
            force=force,
            dry_run=dry_run,
            attempts=dict(map(_choice, attempt or [])),
        )
    except KeyboardInterrupt:
        kept = (
            "Nothing was written."
            if dry_run
            else "What was graded is kept: run this again to go on."
        )
        typer.echo(f"Stopped. {kept}", err=True)
        raise typer.Exit(130) from None
    found = [row for row in summary.rows if row.handin in summary.handed_in]
    if any(row.status == GRADER_ERROR for row in summary.rows):
        raise CourseError("Grading did not finish. Mend the cause above, and run this again.")
    if found and all(row.auto_score is None for row in found):
        raise typer.Exit(1)


def _choice(text: str) -> tuple[str, int | None]:
    student, _, which = text.rpartition("=")
    if not student or not (which.isdecimal() or which == "newest"):
        raise CourseError(f"Write --attempt like student-01=1 or student-01=newest, not {text!r}.")
    return student, None if which == "newest" else int(which)
