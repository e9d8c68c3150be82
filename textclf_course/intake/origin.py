"""Which release a hand-in was made from, and what the instructor has changed since."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cache

from textclf_course.assignments.history import (
    Release,
    changed_questions,
    recorded_releases,
    rewritten_cells,
    text_digest,
    with_release,
)
from textclf_course.assignments.master import Master
from textclf_course.assignments.release import current_release
from textclf_course.intake.notebook_file import Cell


class Origin:
    """The release on record that a hand-in is most like, corrected by its cells' checksums."""

    def __init__(self, cells: Sequence[Cell], master: Master) -> None:
        self._master, self._history = master, _history(master)
        self._labels = {label for cell in cells for label in (cell.grade_id, *cell.ids)}
        self._texts = Counter(text_digest(cell.source) for cell in cells)
        self._ever = {digest for release in self._history for digest in release.cells.values()}
        self._own = max(reversed(range(len(self._history))), key=self._likeness)
        self._unrecorded: set[str] = set()  # cells that come from a release which is not on record

    def is_as_released(self, cell: Cell, name: str | None = None) -> bool:
        """Say whether a cell is as some release had it: as its cell `name`, or as any."""
        digest = text_digest(cell.source)
        if name is None:
            return digest in self._ever or cell.is_sealed
        return any(each.cells.get(name) == digest for each in self._history) or cell.is_sealed

    def had(self, name: str) -> bool:
        """Say whether the student was given this cell, as far as is known."""
        return name in self._history[self._own].cells and name not in self._unrecorded

    def compare(self, cell: Cell, name: str, released: str) -> None:
        """Note if a cell's checksum shows that it was released with some other text."""
        if not cell.checksum or cell.was_released_as(released):
            return
        versions = {release.cells.get(name) for release in self._history} - {None}
        if cell.is_solution and len(versions) > 1:
            self.may_be_earlier(name)
        elif cell.is_solution or (cell.is_sealed and text_digest(cell.source) not in versions):
            self._unrecorded.add(name)

    def may_be_earlier(self, name: str) -> None:
        """Note that an answer cell does not fit the present one, which may be a rewrite."""
        if any(
            name in rewritten_cells(self._history[n:])
            for n in range(len(self._history))
            if name in self._history[n].cells
        ):
            self._unrecorded.add(name)

    def lacks(self, names: Sequence[str]) -> None:
        """Note that all of a question is absent. With no record, it may have been added since."""
        if not recorded_releases(self._master):
            self._unrecorded.update(names)

    def changed_questions(self) -> list[str]:
        """Return the questions that were added, renamed or rewritten since."""
        return changed_questions(self._master, self._history[self._own :], self._unrecorded)

    def _likeness(self, index: int) -> int:
        unclaimed, likeness = self._texts.copy(), 0
        for name, digest in self._history[index].cells.items():
            likeness += 2 if unclaimed[digest] > 0 else 0 if name in self._labels else -1
            unclaimed[digest] -= 1
        return likeness


@cache
def _history(master: Master) -> list[Release]:
    return with_release(recorded_releases(master), current_release(master))
