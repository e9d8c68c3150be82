"""Notebooks as students might hand them in, made from a master and its list of mistakes."""

from __future__ import annotations

import copy
import random
from collections.abc import Mapping
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from textclf_course.assignments.master import Master, Role, grade_id, role
from textclf_course.assignments.mistakes import listed_mistakes
from textclf_course.assignments.release import shared_release

UNANSWERED = "raise NotImplementedError()"
_SAMPLE_PROSE = "A generated sample answer, for trying out marking by hand."


def solved_notebook(master: Master, answers: Mapping[str, str] | None = None) -> NotebookNode:
    """Return the release with every answer typed in: these, by function, or else the master's."""
    notebook = copy.deepcopy(shared_release(master))
    sources = dict(master.code(answers))
    for cell in notebook.cells:
        if role(cell) in (Role.ANSWER, Role.WRITTEN) and cell.cell_type == "code":
            cell.source = sources[grade_id(cell)]
        elif role(cell) is Role.WRITTEN:
            cell.source = _SAMPLE_PROSE
    return notebook


def write_sample_class(master: Master, folder: Path, size: int, seed: int = 0) -> list[Path]:
    """Write `size` notebooks, no two with the same code. The first is wholly right."""
    folder.mkdir(parents=True, exist_ok=True)
    rng = random.Random(seed)
    paths = []
    for number in range(1, size + 1):
        slip_rate = 0 if number == 1 else rng.betavariate(2, 4)
        answers = {
            name: f"# Sample {number}\n{_attempt(master, name, slip_rate, rng)}"
            for name in master.exercises
        }
        paths.append(folder / f"student-{number:0{max(2, len(str(size)))}}.ipynb")
        nbformat.write(solved_notebook(master, answers), paths[-1])
    return paths


def _attempt(master: Master, exercise: str, slip_rate: float, rng: random.Random) -> str:
    if rng.random() >= slip_rate:
        return master.answer(exercise)
    wrong = [m.source(master) for m in listed_mistakes(master) if m.exercise == exercise]
    return rng.choice([*wrong, *wrong, master.answer(exercise, UNANSWERED)])
