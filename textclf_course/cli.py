"""The `textclf` command. Each subcommand imports its machinery only when it runs."""

import gc
import io
import logging
import sys
from typing import Annotated

import typer

from textclf_course.commands.build import build
from textclf_course.commands.check import check
from textclf_course.commands.demo import demo
from textclf_course.commands.export import export
from textclf_course.commands.grade import grade
from textclf_course.commands.gradescope import gradescope
from textclf_course.commands.init import init
from textclf_course.commands.mark import mark
from textclf_course.commands.own_copy import unused_edits
from textclf_course.commands.quiz import quiz
from textclf_course.commands.release import release
from textclf_course.commands.similar import similar
from textclf_course.errors import CourseError
from textclf_course.grading.pool import GC_THRESHOLD

app = typer.Typer(
    help="Build, release and grade a course on text classification.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (demo, init, build, release, check, grade, mark, similar, export, gradescope, quiz):
    app.command()(command)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"textclf {version('textclf-course')}")
        raise typer.Exit


@app.callback()
def _before_any_command(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    if warning := unused_edits():
        typer.echo(warning, err=True)


def main() -> None:
    """Run the command, and show an error that the user can mend as a short message."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal has every student's letters
    # Unless logging is set up first, the book's theme turns on every library's INFO messages.
    logging.basicConfig(level=logging.WARNING, format="%(message)s")
    gc.set_threshold(GC_THRESHOLD)
    try:
        app()
    except (CourseError, OSError) as error:
        sys.exit(f"Error: {error}")
    finally:
        gc.freeze()  # or Python collects every library's objects as it ends
