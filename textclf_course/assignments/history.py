"""The record of an assignment's releases, by which a notebook from an earlier one is known."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache, lru_cache
from itertools import pairwise

from nbformat import NotebookNode

from textclf_course.assignments.master import (
    HISTORY_FILE,
    INSTRUCTIONS_TAG,
    STATED_POINTS,
    Master,
    Role,
    grade_id,
    role,
)
from textclf_course.errors import CourseError

HEADING = re.compile(r"^#+ ", re.MULTILINE)


@dataclass(frozen=True)
class Release:
    """What students were given once."""

    cells: dict[str, str]  # each cell's `text_digest`, by its id
    same_questions: bool = False  # it asks just what the one before it did

    @classmethod
    def of(cls, cells: Iterable[NotebookNode]) -> Release:
        return cls({grade_id(cell): text_digest(cell.source) for cell in cells})

    def changes_to(self, later: Release) -> set[str]:
        """Return the ids of the cells that a later release has added or rewritten."""
        return {name for name, digest in later.cells.items() if self.cells.get(name) != digest}


@lru_cache(maxsize=512)
@lru_cache(maxsize=256)  # most cells are the release's, for the whole class
def text_digest(source: str) -> str:
    """Hash a cell, apart from its white space and any points that it states."""
    return hashlib.sha256(" ".join(STATED_POINTS.sub("", source).split()).encode()).hexdigest()[:8]


@cache
def recorded_releases(master: Master) -> tuple[Release, ...]:
    """Return the releases on record, oldest first."""
    try:
        lines = map(json.loads, filter(str.strip, master.history_text.splitlines()))
        return tuple(Release(dict(line["cells"]), line["same_questions"]) for line in lines)
    except (ValueError, TypeError, KeyError) as error:
        raise CourseError(
            f"solutions/{master.id}/{HISTORY_FILE} is damaged ({error!r}). After a merge, keep "
            "the lines of both sides and delete git's markers."
        ) from error


def with_release(history: Iterable[Release], new: Release) -> list[Release]:
    """Add a release to a history, unless it is the last one there."""
    releases = list(history)
    if releases and releases[-1].cells == new.cells:
        last = releases.pop()
        new = replace(new, same_questions=new.same_questions or last.same_questions)
    return [*releases, new]


def history_text(releases: Iterable[Release]) -> str:
    """Return the content of the record: a line for each release."""
    return "".join(json.dumps(asdict(release)) + "\n" for release in releases)


def rewritten_cells(history: Sequence[Release]) -> set[str]:
    """Return the cells that changed between the first release and the last, beyond corrections."""
    steps = (a.changes_to(b) for a, b in pairwise(history) if not b.same_questions)
    return set().union(*steps) & history[0].changes_to(history[-1])


def changed_questions(
    master: Master, history: Sequence[Release], also: Iterable[str] = ()
) -> list[str]:
    """Return the questions that the first release lacks, or with a cell rewritten or in `also`."""
    changed = rewritten_cells(history).union(also)
    return [
        name
        for name, cells in specifications(master).items()
        if name not in history[0].cells or cells & changed
    ]


@cache
def specifications(master: Master) -> dict[str, frozenset[str]]:
    """Return the ids of the cells that say what each question asks, its own among them.

    They reach up past the answer cell as far as a heading, or the question before.
    """
    found = {}
    for part in master.parts:
        cells = part.notebook.cells
        for question in part.question_cells:
            names, answered = {grade_id(question)}, role(question) is not Role.TEST
            above = [] if role(question) is Role.TASK else cells[: cells.index(question)]
            for cell in reversed(above):
                kind = role(cell)
                if answered and kind in (Role.TEST, Role.WRITTEN, Role.TASK):
                    break
                is_text = kind is Role.TEXT and INSTRUCTIONS_TAG not in cell.metadata.get(
                    "tags", []
                )
                if is_text or kind in (Role.ANSWER, Role.WRITTEN):
                    names.add(grade_id(cell))
                answered |= kind in (Role.ANSWER, Role.WRITTEN)
                if answered and is_text and HEADING.search(cell.source):
                    break
            found[grade_id(question)] = frozenset(names)
    return found
