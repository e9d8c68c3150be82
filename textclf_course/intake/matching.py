"""Works out which of a student's cells answers what, however the notebook was damaged."""

import ast
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from nbformat import NotebookNode

from textclf_course.assignments.history import specifications
from textclf_course.assignments.master import Master, Role, grade_id, id_within, role
from textclf_course.calls.plain_python import neutralise, syntax_tree
from textclf_course.flags import Flag
from textclf_course.intake.notebook_file import Cell
from textclf_course.intake.origin import Origin


@dataclass(eq=False)
class Placed:
    """A student's cell, and where it belongs among the release's."""

    cell: Cell
    origin: str | None  # the released cell that it is, or is a copy of
    after: str | None  # the nearest released cell at or above it
    changed: bool  # it differs from what any release had there, or has no origin


class Matching:
    """A student's cells, sorted into answers, the student's other work, and the rest."""

    def __init__(
        self, cells: list[Cell], master: Master, release: NotebookNode, origin: Origin | None = None
    ) -> None:
        self._master, self._origin = master, origin or Origin(cells, master)
        self.released = {grade_id(cell): cell for cell in release.cells}
        self.roles = {grade_id(cell): role(cell) for cell in master.notebook.cells}
        self.flags: set[str] = set()
        self.answers: dict[str, list[Placed]] = {}  # by the id of an answer cell or a written one
        self._asked = {name: grade_id(cell) for name, cell in master.exercises.items()}
        self._dropped: set[Placed] = set()
        self.cells = self._place(cells)
        self._absent: list[str] = []
        # Cells of an earlier release that the master no longer has.
        self.withdrawn = [p for p in self.cells if p.origin is None and self._was_given(p.cell)]
        self._dropped.update(self.withdrawn)
        self._check_locked_cells()
        for function, slot in self._asked.items():
            self._find_function(function, slot)
        for cell in master.cells(Role.ANSWER, Role.WRITTEN):
            if grade_id(cell) not in self._asked.values():
                self._find_other(grade_id(cell), as_code=cell.cell_type == "code")
        self._check_absent_cells()

    def role_of(self, placed: Placed) -> Role | None:
        """Return the role of the released cell that this one came from, if any."""
        return self.roles.get(placed.origin or "")

    @property
    def added(self) -> list[Placed]:
        """The cells that hold something of the student's and are not themselves answers."""
        taken = self._dropped.union(*self.answers.values())
        return [
            placed
            for placed in self.cells
            if placed not in taken
            and placed.cell.source.strip()
            # An untouched answer cell may hold helpers that an answer further down calls.
            and (placed.changed or self.role_of(placed) is Role.ANSWER)
            and self.role_of(placed) not in (Role.TEST, Role.LOADER)
        ]

    def _place(self, cells: list[Cell]) -> list[Placed]:
        order = {name: index for index, name in enumerate(self.released)}
        by_source: dict[str, list[str]] = {}
        for name, original in self.released.items():
            by_source.setdefault(_squeezed(original.source), []).append(name)
        placed, after = [], None
        for cell in cells:
            own = [label for label in (cell.grade_id, *cell.ids) if label]
            own += [id_within(self._master.notebook_names[0], label) for label in own]
            labels = [label for label in own if label in self.released]
            alike = by_source.get(_squeezed(cell.source), [])
            below = [name for name in alike if order[name] > order.get(after or "", -1)]
            origin = next(iter(labels + below + alike), None)
            defined = [slot for name, slot in self._asked.items() if name in cell.functions]
            after = origin or (defined[-1] if defined and cell.is_code else after)
            changed = origin is None or not self._origin.is_as_released(cell, origin)
            if labels:
                self._origin.compare(cell, labels[0], self.released[labels[0]].source)
            placed.append(Placed(cell, origin, after, changed))
        return placed

    def _was_given(self, cell: Cell) -> bool:
        if cell.is_code:  # one with no checksum may be meant to run, as the student has it
            return cell.is_sealed and not cell.is_solution
        return self._origin.is_as_released(cell)

    def _check_absent_cells(self) -> None:
        """Blame the student for the absence of a cell only if they were given it."""
        present = {placed.origin for placed in self.cells} | self.answers.keys()
        for cells in specifications(self._master).values():
            needed = [name for name in cells if self.roles[name] is not Role.TEXT]
            if present.isdisjoint(needed):
                self._origin.lacks(needed)
        if any(map(self._origin.had, self._absent)):
            self.flags.add(Flag.MISSING_CELL)

    def _check_locked_cells(self) -> None:
        copies = Counter(placed.origin for placed in self.cells)
        for name in self.released:
            if self.roles.get(name) in (Role.ANSWER, Role.WRITTEN, Role.TEST) and copies[name] > 1:
                self.flags.add(Flag.DUPLICATE_CELL)
            if self.roles.get(name) is Role.TEST and not copies[name]:
                self._absent.append(name)
        locked = (Role.SETUP, Role.CHECK, Role.TEST, Role.LOADER)
        if any(placed.changed and self.role_of(placed) in locked for placed in self.cells):
            self.flags.add(Flag.EDITED_CELL)

    def _find_function(self, function: str, slot: str) -> None:
        own = [placed for placed in self.cells if placed.origin == slot]
        defining = [
            placed
            for placed in self.cells
            if function in placed.cell.functions
            and (placed.cell.is_code or placed in own)
            and not self._is_asked_to_define(placed, function, slot)
        ]
        if not defining:
            self._origin.may_be_earlier(slot)
        real = [p for p in defining if p.changed and not _is_stub(p.cell.source, function)]
        # Turning a copy into Markdown is a way of putting it aside, so code comes first.
        choices = [placed for placed in real if placed.cell.is_code] or real
        choices = choices or [placed for placed in own if placed.changed] or defining or own
        if not choices:
            self._absent.append(slot)
            return
        answer = choices[-1]
        self._accept(slot, [answer], as_code=True)
        if len(real) > 1:
            self.flags.add(Flag.DUPLICATE_CELL)
        below = self.cells[self.cells.index(answer) + 1 :]
        self._dropped.update(p for p in defining if p in below and p not in real)

    def _is_asked_to_define(self, placed: Placed, function: str, slot: str) -> bool:
        """Say whether this is some other cell in which the release defines the function too."""
        given = self.released.get(placed.origin or "") if placed.origin != slot else None
        return (
            given is not None and given.cell_type == "code" and f"def {function}(" in given.source
        )

    def _find_other(self, slot: str, *, as_code: bool) -> None:
        """Find prose, or code that has no function to be known by."""
        own = [placed for placed in self.cells if placed.origin == slot]
        real = [placed for placed in own if placed.changed and placed.cell.source.strip()]
        names = list(self.released)
        question = names[max(names.index(slot) - 1, 0)]
        nearby = [
            placed
            for placed in self.added
            if placed.after in (question, slot)
            and self.role_of(placed) in (None, Role.TEXT)
            and placed.cell.is_code == as_code
        ]
        if as_code:  # a cell beside it is scratch work, unless it stands in the answer's place
            nearby = (
                []
                if any(p.cell.grade_id == slot or slot in p.cell.ids for p in own)
                else nearby[:1]
            )
            nearby = nearby or own[-1:]
        if answer := real[-1:] or nearby:
            self._accept(slot, answer, as_code=as_code)
        elif not own:
            self._absent.append(slot)

    def _accept(self, slot: str, answer: list[Placed], *, as_code: bool) -> None:
        self.answers[slot] = answer
        label = answer[0].cell.grade_id
        if slot not in (label, id_within(self._master.notebook_names[0], label)):
            self.flags.add(Flag.UNLABELLED)
        if answer[0].cell.is_code != as_code or answer[0].cell.is_raw:
            self.flags.add(Flag.CELL_TYPE)


@lru_cache(maxsize=256)  # most cells are the release's, for the whole class
def _squeezed(source: str) -> str:
    return " ".join(source.split())


def _is_stub(source: str, function: str) -> bool:
    """Say whether the function does nothing but raise, as it does in the release."""
    tree = syntax_tree(neutralise(source)[0]) if "NotImplementedError" in source else None
    for node in reversed(tree.body if tree else []):
        if isinstance(node, ast.FunctionDef) and node.name == function:
            body = node.body[1:] if ast.get_docstring(node) is not None else node.body
            return len(body) == 1 and isinstance(body[0], ast.Raise)
    return False
