"""Rebuilds a hand-in as the master notebook plus the student's answers and added cells."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

import nbformat
from nbformat import NotebookNode

from textclf_course.assignments.master import Master, Role, grade_id, role
from textclf_course.assignments.release import shared_release
from textclf_course.calls.plain_python import definitions_in, neutralise
from textclf_course.flags import Flag
from textclf_course.intake.inert_markdown import MAX_CHARACTERS, as_typed
from textclf_course.intake.matching import Matching, Placed
from textclf_course.intake.notebook_file import Cell, parse_cells, read_handin
from textclf_course.intake.origin import Origin

_HOLD_SOLUTIONS = (Role.ANSWER, Role.WRITTEN, Role.EXPLORE)
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


@dataclass(frozen=True)
class Submission:
    """A hand-in that is ready to grade."""

    # It holds the hidden tests and marking schemes, and the student's Markdown is not sanitised.
    # Several notebooks stand end to end.
    notebook: NotebookNode
    code: tuple[tuple[str, str], ...]  # (cell id, plain Python), in the order to run it
    flags: tuple[str, ...]
    # By a cell's id in `notebook`, the cells of the file that it stands for, with their outputs.
    originals: dict[str, tuple[Cell, ...]] = field(default_factory=dict)
    changed: tuple[str, ...] = ()  # the questions that are new or rewritten since its release
    parts: tuple["Submission", ...] = ()  # one for each of the master's notebooks


def rebuild(master: Master, content: bytes) -> Submission:
    """Take the student's work out of a notebook file, or raise `Unreadable` with the cause."""
    handed_in = read_handin(content, master)
    origin = Origin([cell for notebook in handed_in.values() for cell in notebook.cells], master)
    parts = []
    for name, part in zip(master.notebook_names, master.parts, strict=True):
        cells = handed_in[name].cells if name in handed_in else None
        parts.append(_rebuild_one(part, cells, origin))
    return Submission(
        NotebookNode(parts[0].notebook, cells=[c for part in parts for c in part.notebook.cells]),
        tuple(cell for part in parts for cell in part.code),
        tuple(sorted({flag for part in parts for flag in part.flags})),
        {name: cells for part in parts for name, cells in part.originals.items()},
        tuple(origin.changed_questions()),
        tuple(parts),
    )


def _rebuild_one(master: Master, cells: list[Cell] | None, origin: Origin) -> Submission:
    """A notebook that was not handed in is taken to be as it was released."""
    release = shared_release(master)
    matching = Matching(parse_cells(release) if cells is None else cells, master, release, origin)
    if cells is None and any(origin.had(grade_id(cell)) for cell in master.question_cells):
        name = re.sub(r"\s", "_", master.notebook_names[0])
        matching.flags.add(f"{Flag.MISSING_NOTEBOOK}:{name}")

    # The id that each kept cell has in the new notebook. One cell may answer several exercises.
    ids = {placed: f"{master.added_prefix}{n}" for n, placed in enumerate(matching.added, 1)}
    for slot, answer in matching.answers.items():
        ids.setdefault(answer[0], slot)

    notebook = _notebook(master, matching, ids)
    code = _code(master, matching, ids)
    return Submission(notebook, code, tuple(sorted(matching.flags)), _originals(matching, ids))


def _originals(matching: Matching, ids: dict[Placed, str]) -> dict[str, tuple[Cell, ...]]:
    found: dict[str, tuple[Cell, ...]] = {name: (placed.cell,) for placed, name in ids.items()}
    for slot, answer in matching.answers.items():
        if matching.roles[slot] is Role.WRITTEN:
            found[slot] = tuple(placed.cell for placed in answer)
    for placed in matching.cells:
        is_given = matching.role_of(placed) in (Role.EXPLORE, Role.GIVEN)
        if is_given and placed not in ids and placed.cell.outputs:
            found[str(placed.origin)] = (placed.cell,)
    return found


def _notebook(master: Master, matching: Matching, ids: dict[Placed, str]) -> NotebookNode:
    added: dict[str | None, list[NotebookNode]] = defaultdict(list)
    for placed in matching.added:
        cell = NotebookNode(id=ids[placed], metadata=NotebookNode())
        if placed.cell.is_code:
            cell.update(cell_type="code", source=placed.cell.source)
        else:
            cell.update(cell_type="markdown", source=_markdown([placed], matching))
        added[placed.after if placed.after in matching.roles else None].append(cell)

    cells = added[None]
    for original in master.notebook.cells:
        slot, kind = grade_id(original), role(original)
        # Starting from the release means that the master's solution can never be graded.
        cell = nbformat.from_dict(matching.released[slot] if kind in _HOLD_SOLUTIONS else original)
        if answer := matching.answers.get(slot):
            if cell.cell_type != "code":
                cell.source = _markdown(answer, matching)
            elif ids[answer[0]] == slot:
                cell.source = answer[0].cell.source
            else:
                cell.source = f"# Answered in the cell {ids[answer[0]]}."
        cells += [cell, *added[slot]]
    for cell in cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    metadata = nbformat.from_dict({**master.notebook.metadata, "kernelspec": _KERNEL})
    return NotebookNode(nbformat=4, nbformat_minor=5, metadata=metadata, cells=cells)


def _markdown(cells: list[Placed], matching: Matching) -> str:
    source = "\n\n".join(placed.cell.source for placed in cells)
    if len(source) <= MAX_CHARACTERS:
        return source
    matching.flags.add(Flag.PLAIN_TEXT)
    return as_typed(source)


def _code(
    master: Master, matching: Matching, ids: dict[Placed, str]
) -> tuple[tuple[str, str], ...]:
    """Return the student's code in the student's order, with the master's set-up in its places."""
    position = {placed.origin: index for index, placed in enumerate(matching.cells)}
    answers = {ids[answer[0]] for answer in matching.answers.values()}
    steps: list[tuple[float, str, str]] = []
    for index, placed in enumerate(matching.cells):
        name = ids.get(placed, "")
        if name in answers:
            runs = matching.released[name].cell_type == "code"
        else:
            runs = bool(name) and placed.cell.is_code
        if runs:
            source, flags = neutralise(placed.cell.source)
            matching.flags |= flags
            if name not in answers and matching.role_of(placed) is Role.EXPLORE:
                source = definitions_in(source)  # the rest needs the corpus
            steps.append((index, name, source))

    # Set-up runs just after the student's copy of it, so that an import typed there works
    # and an altered helper does not. If it was deleted, it runs after the cell above it.
    # A plain test that was deleted, or added since, runs just before the next cell that is there.
    above, cells = -1.0, master.notebook.cells
    tests = set(map(grade_id, master.plain_tests))
    edited = {placed.origin for placed in matching.cells if placed.changed}
    for number, cell in enumerate(cells):
        name = grade_id(cell)
        if name in tests and name not in position:
            below = (position[later.id] for later in cells[number:] if later.id in position)
            above = max(above, next(below, len(matching.cells)) - 1)
        above = position.get(name, above)
        if name in tests:
            steps.append((above + 0.5, name, ""))
        elif role(cell) is Role.SETUP or (role(cell) is Role.GIVEN and name not in edited):
            steps.append((above + 0.5, name, neutralise(cell.source)[0]))
    steps += _earlier_setup(matching)
    return tuple((name, source) for _, name, source in sorted(steps, key=lambda step: step[0]))


def _earlier_setup(matching: Matching) -> list[tuple[float, str, str]]:
    """Return what an earlier release gave and this one does not, since an answer may need it."""
    steps: list[tuple[float, str, str]] = []
    for index, placed in enumerate(matching.cells):
        source = placed.cell.source
        if placed in matching.withdrawn and placed.cell.is_code:
            steps.append((index, "", definitions_in(neutralise(source)[0])))
        elif matching.role_of(placed) in (Role.SETUP, Role.GIVEN) and not placed.changed:
            now = matching.released[str(placed.origin)].source
            if set(re.findall(r"\w+", source)).difference(re.findall(r"\w+", now)):
                steps.append((index, "", neutralise(source)[0]))
    return steps
