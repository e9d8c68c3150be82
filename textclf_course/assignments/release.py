"""An assignment's release: what students get, and writing it."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from textclf_course.assignments.files import released_files
from textclf_course.assignments.history import (
    Release,
    history_text,
    recorded_releases,
    with_release,
)
from textclf_course.assignments.master import (
    HISTORY_FILE,
    OWN_FILES,
    Master,
)
from textclf_course.course import Course, notebooks_in
from textclf_course.errors import CourseError
from textclf_course.whole_files import write_whole


@lru_cache(maxsize=32)
def shared_release(master: Master) -> NotebookNode:
    """Return the release, made once for a whole class. Copy it before changing it."""
    if text := dict(master.releases).get(master.notebook_names[0]):
        notebook: NotebookNode = nbformat.from_dict(json.loads(text))
        return notebook
    from textclf_course.assignments.preprocessing import released_notebook  # nbgrader is slow

    return released_notebook(master)


def with_releases(master: Master) -> Master:
    """Return a copy to send to another process, which then need not make the release again."""
    texts = (json.dumps(shared_release(part)) for part in master.parts)
    return replace(master, releases=tuple(zip(master.notebook_names, texts, strict=True)))


def current_release(master: Master) -> Release:
    """Return what the master would put on record, if it were released now."""
    return Release.of(cell for part in master.parts for cell in shared_release(part).cells)


def release_contents(master: Master) -> dict[str, bytes]:
    """Return all that students get, by its path: the notebooks, then the files beside them."""
    notebooks = {
        f"{name}.ipynb": (nbformat.writes(shared_release(part)) + "\n").encode()
        for name, part in zip(master.notebook_names, master.parts, strict=True)
    }
    return notebooks | dict(released_files(master))


def write_release(course: Course, assignment: str, *, same_questions: bool = False) -> Path:
    """Write `assignments/<id>/`, put the release on record, and return its first notebook.

    `same_questions` says that any change of wording since the last release is only a correction.
    """
    source, folder = course.master_path(assignment), course.root / "assignments" / assignment
    master = Master.load(source)
    contents = release_contents(master)
    history = list(recorded_releases(master)) or _unrecorded_release(folder)
    history = with_release(history, replace(current_release(master), same_questions=same_questions))
    write_whole(source.with_name(HISTORY_FILE), history_text(history))
    for path, content in contents.items():
        write_whole(folder / path, content)
    remove_kept_back(master, folder)
    for notebook in notebooks_in(folder):
        if notebook.name not in contents and b'"textclf"' in notebook.read_bytes():
            notebook.unlink()  # its master was renamed or deleted
    return folder / source.name


def remove_kept_back(master: Master, folder: Path) -> None:
    """Delete from a folder any copy of a file that students are not to have."""
    for path in {*OWN_FILES, *dict(master.files)} - dict(released_files(master)).keys():
        (folder / path).unlink(missing_ok=True)


def _unrecorded_release(folder: Path) -> list[Release]:
    """Return what is in the release folder, which an earlier version or nbgrader put there."""
    with suppress(CourseError, ValueError):
        (name, first), *rest = ((p.stem, p.read_text("utf-8-sig")) for p in notebooks_in(folder))
        return [
            Release.of(Master(folder.name, first, name=name, further=tuple(rest)).notebook.cells)
        ]
    return []
