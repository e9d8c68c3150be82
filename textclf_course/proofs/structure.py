"""What can be told of a master without marking anything."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from textclf_course.assignments.master import Master, Role, points
from textclf_course.assignments.mistakes import listed_mistakes
from textclf_course.assignments.preprocessing import released_notebook
from textclf_course.assignments.schemes import scheme_of
from textclf_course.book.sections import sections
from textclf_course.course import Course
from textclf_course.proofs.points import misstated_points


def cell_problems(master: Master) -> Iterator[str]:
    """Yield each cell's faults of form. The other proofs assume that there are none."""
    for cell in master.judged_tests:
        if "BEGIN HIDDEN TESTS" not in cell.source:
            yield f"The test cell {cell.id} uses the course's code outside a hidden region."


def structure_problems(course: Course, master: Master) -> Iterator[str]:
    """Yield what is amiss in the release, the points, the schemes and the list of mistakes."""
    for cell in released_notebook(master).cells:
        if found := re.search(r"textclf_(ref|course)", cell.source):
            yield f"The released cell {cell.id} mentions {found[0]}, which students do not have."
    yield from misstated_points(master)
    for written in master.cells(Role.WRITTEN, Role.TASK):
        scheme = scheme_of(master, written)
        if scheme.items and scheme.most != points(written):
            yield (
                f"The rubric items of {written.id} add up to {scheme.most:g}, "
                f"and the answer is worth {points(written):g}."
            )
    mistakes = listed_mistakes(master)
    for (exercise, name), count in Counter((m.exercise, m.name) for m in mistakes).items():
        if count > 1:
            yield f"{exercise} has {count} mistakes named {name!r}."
    for mistake in mistakes:
        if mistake.see and mistake.see not in sections(course):
            yield f"The mistake {mistake.name!r} links to {mistake.see!r}, no label of the book."
