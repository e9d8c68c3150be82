"""Reads the cells out of a notebook file of any age or origin, trusting none of it."""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Any

from nbformat import NotebookNode

from textclf_course.assignments.master import Master, Role, grade_id, id_within
from textclf_course.intake.bundle import unbundle
from textclf_course.intake.files import printable
from textclf_course.intake.unreadable import Unreadable

MAX_CELLS = 2_000
MAX_SOURCE_CHARACTERS = 1_000_000
_CELL_TYPES = ("code", "markdown", "raw")
_NOTEBOOK_KEY = re.compile(rb'"(cells|worksheets|nbformat|kernelspec)"\s*:')
_DEFINITION = re.compile(r"^ ?def[ \t]+(\w+)", re.MULTILINE)
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")
_HEADING = re.compile(r"^# +(.+)", re.MULTILINE)
_INLINE_PICTURE = re.compile(r"data:(image/[\w+]+);base64,([\w+/=]+)")  # as Colab pastes one
_FORMAT_3_KINDS = {"text": "text/plain", "html": "text/html", "latex": "text/latex"}
_FORMAT_3_KINDS |= {"png": "image/png", "jpeg": "image/jpeg", "svg": "image/svg+xml"}
_OTHER_FORMATS = {b"%PDF": "a PDF", b"PK\x03\x04": "a zip or Word file", b"<": "a web page"}


@dataclass(frozen=True, eq=False)
class Cell:
    """A cell as it was handed in. A label that it lacks is empty."""

    is_code: bool
    is_raw: bool
    source: str
    grade_id: str
    ids: tuple[str, ...]  # Jupyter's, and the one that Colab keeps in the metadata
    checksum: str
    # Each output and each pasted picture, as its content by MIME type.
    outputs: tuple[dict[str, str], ...] = ()
    attachments: dict[str, dict[str, str]] = field(default_factory=dict)
    marks: dict[str, Any] = field(default_factory=dict)  # nbgrader's metadata

    @property
    def is_solution(self) -> bool:
        return bool(self.marks.get("solution"))

    @property
    def is_sealed(self) -> bool:
        """Whether its own checksum shows that nobody has changed it since it was released."""
        return self.was_released_as(self.source)

    def was_released_as(self, source: str) -> bool:
        """Say whether its checksum is that of this text, by nbgrader's rule.

        Importing nbgrader for that would take a grading process longer than ten submissions.
        """
        grade, solution = self.marks.get("grade", False), self.marks.get("solution", False)
        locked = not solution and (bool(grade) or self.marks.get("locked", False))
        try:
            points = float(self.marks["points"]) if grade else ""
            labels = f"{grade}{solution}{locked}{self.marks['grade_id']}{points}"
            texts = (f"{source}{kind}{labels}".encode() for kind in _CELL_TYPES)
            return any(hashlib.md5(text).hexdigest() == self.checksum for text in texts)
        except (KeyError, TypeError, ValueError, OverflowError):
            return False

    @cached_property
    def functions(self) -> set[str]:
        """The functions that it defines at the top level, even if it has a syntax error."""
        return set(_DEFINITION.findall(self.source) if "def" in self.source else ())


@dataclass(frozen=True)
class NotebookFile:
    """All that grading takes from a file. The kernel's name is not."""

    cells: list[Cell]
    assignment: str
    name: str = ""  # which of the assignment's notebooks it says that it is


def looks_like_notebook(start: bytes) -> bool:
    """Say whether a file that begins with these bytes is probably a notebook."""
    start = _visible(start)
    return start.startswith(b"{") and bool(_NOTEBOOK_KEY.search(start))


def parse(content: bytes) -> NotebookFile:
    """Read a notebook of format 3 or 4, or raise `Unreadable` with the cause."""
    try:
        data = json.loads(content, strict=False)
    except (ValueError, RecursionError) as error:
        raise _diagnosis(content, error) from error
    sheets = _get(data, list, "worksheets") or [data]
    if not any(isinstance(_get(sheet, object, "cells"), list) for sheet in sheets):
        raise Unreadable("not_a_notebook", "The file is JSON, but it is not a Jupyter notebook.")
    listed = [cell for sheet in sheets for cell in _get(sheet, list, "cells") or []]
    if len(listed) > MAX_CELLS:
        raise Unreadable("too_large", f"The notebook has more than {MAX_CELLS:,} cells.")
    cells = [cell for cell in map(_cell, listed) if cell.source.strip() or cell.grade_id]
    if not cells:
        raise Unreadable("empty", "The notebook has no cells with anything in them.")
    if sum(len(cell.source) for cell in cells) > MAX_SOURCE_CHARACTERS:
        raise Unreadable(
            "too_large", f"The cells hold more than {MAX_SOURCE_CHARACTERS:,} characters."
        )
    stamp = (
        _get(data, str, "metadata", "textclf", key) or "" for key in ("assignment", "notebook")
    )
    return NotebookFile(cells, *stamp)


def parse_cells(notebook: NotebookNode) -> list[Cell]:
    """Return a release's cells, as they would be if it were handed in untouched."""
    return [_cell(cell) for cell in notebook.cells]


def read_handin(content: bytes, master: Master) -> dict[str, NotebookFile]:
    """Return a hand-in's notebooks by the master's names for them, or raise `Unreadable`."""
    members, found = unbundle(content), {}
    for name, member in (members or {"": content}).items():
        try:
            notebook = parse(member)
            if name and name not in master.notebook_names and not _is_like(notebook, master):
                continue  # the master has since lost this notebook
            check_assignment(notebook, master)
        except Unreadable as error:
            where = f"{printable(name[:80])}.ipynb: " if name else ""
            raise Unreadable(error.status, where + error.message) from None
        found[name if name in master.notebook_names else name_of(notebook, master)] = notebook
    if not found:
        raise Unreadable("wrong_assignment", f"This is other work, not {master.id}.")
    return found


def name_of(notebook: NotebookFile, master: Master, file_name: str = "") -> str:
    """Return which of the master's notebooks this is: by its cells, and then by its names."""
    parts = dict(zip(master.notebook_names, master.parts, strict=True))
    if len(parts) == 1:
        return master.notebook_names[0]
    return max(
        parts, key=lambda n: (_likeness(notebook, parts[n]), n == notebook.name, n in file_name)
    )


def _is_like(notebook: NotebookFile, master: Master) -> bool:
    return any(_likeness(notebook, part) > 0.5 for part in master.parts)


def _likeness(notebook: NotebookFile, part: Master) -> float:
    """Return the mean of two shares: of the master's text, and of its questions and functions."""
    texts = {" ".join(cell.source.split()) for cell in notebook.cells}
    names = {n for cell in notebook.cells for n in (cell.grade_id, *cell.ids, *cell.functions)}
    names |= {id_within(part.notebook_names[0], name) for name in names}
    given = [" ".join(c.source.split()) in texts for c in part.cells(Role.TEXT, Role.GIVEN)]
    asked = [name in names for name in (*map(grade_id, part.question_cells), *part.exercises)]
    shares = [sum(found) / len(found) for found in (given, asked) if found]
    return sum(shares) / max(len(shares), 1)


def check_assignment(notebook: NotebookFile, master: Master) -> None:
    """Raise `Unreadable` if this is some other notebook, naming it where possible."""
    if notebook.assignment == master.id:
        return
    defined = set().union(*(cell.functions for cell in notebook.cells))
    asked = defined & master.exercises.keys()
    title = _title([cell.source for cell in notebook.cells if not cell.is_code])
    if len(asked) == len(master.exercises) > 0:
        return
    if notebook.assignment:
        found = f"This is the notebook of {printable(notebook.assignment[:80])}"
    else:
        prose = [cell.source for cell in master.notebook.cells if cell.cell_type == "markdown"]
        mostly_ours = 2 * len(asked) > min(len(defined), len(master.exercises))
        labels = {cell.grade_id for cell in notebook.cells}
        has_ids = any(labels >= set(map(grade_id, p.question_cells)) > set() for p in master.parts)
        if (
            mostly_ours
            or (title and title == _title(prose))
            or has_ids
            or _is_like(notebook, master)
        ):
            return
        found = f"This notebook is “{printable(title[:80])}”" if title else "This is other work"
    raise Unreadable("wrong_assignment", f"{found}, not {master.id}.")


def _title(sources: list[str]) -> str:
    headings = filter(None, map(_HEADING.search, sources))
    return next((heading[1].strip() for heading in headings), "")


def _get(data: Any, kind: type, *keys: str) -> Any:
    """Return the value under these nested keys if it is of this kind, and otherwise `None`."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, kind) else None


def _text(value: Any) -> str:
    """Return a string, or a list of lines, as text that can be stored."""
    lines = value if isinstance(value, list) else [value]
    text = "".join([line for line in lines if isinstance(line, str)])
    return text if text.isascii() and "\0" not in text else _UNSTORABLE.sub("\ufffd", text)


def _bundle(data: Any) -> dict[str, str]:
    forms = _get(data, dict) or {}
    return {_FORMAT_3_KINDS.get(kind, kind): _text(value) for kind, value in forms.items()}


def _outputs(data: Any) -> Iterator[dict[str, str]]:
    outputs = _get(data, list, "outputs") or []
    for kind, run in groupby(outputs, key=lambda output: _get(output, str, "output_type")):
        if kind == "stream":
            yield {"text/plain": "".join(_text(output.get("text")) for output in run)}
        elif kind in ("error", "pyerr"):
            for error in run:
                yield {"text/plain": f"{_text(error.get('ename'))}: {_text(error.get('evalue'))}"}
        else:
            yield from (_bundle(_get(output, dict, "data") or output) for output in run)


def _cell(data: Any) -> Cell:
    source = _get(data, object, "source") or _get(data, object, "input")  # format 3 says "input"
    text = _text(source).replace("\r\n", "\n").replace("\r", "\n")
    kind = _get(data, str, "cell_type")
    pasted = _get(data, dict, "attachments") or {}
    attachments = {_text(name): _bundle(forms) for name, forms in pasted.items()}

    def attach(picture: re.Match[str]) -> str:
        name = hashlib.sha256(picture[2].encode()).hexdigest()[:12]
        attachments[name] = {picture[1]: picture[2]}
        return f"attachment:{name}"

    if kind == "markdown":
        text = _INLINE_PICTURE.sub(attach, text)
    if kind == "heading":  # format 3 again
        text = f"# {text}"
    return Cell(
        is_code=kind == "code",
        is_raw=kind == "raw",
        source=text,
        grade_id=_get(data, str, "metadata", "nbgrader", "grade_id") or "",
        ids=tuple(filter(None, (_get(data, str, "id"), _get(data, str, "metadata", "id")))),
        checksum=_get(data, str, "metadata", "nbgrader", "checksum") or "",
        outputs=tuple(_outputs(data)),
        attachments=attachments,
        marks=_get(data, dict, "metadata", "nbgrader") or {},
    )


def _visible(content: bytes) -> bytes:
    """Drop what a byte-order mark, UTF-16 or a failed copy adds to ASCII."""
    return content.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe").strip()


def _diagnosis(content: bytes, error: Exception) -> Unreadable:
    content = _visible(content)
    if not content:
        return Unreadable("empty", "The file is empty.")
    if not content.startswith(b"{"):
        kinds = (kind for start, kind in _OTHER_FORMATS.items() if content.startswith(start))
        kind = next(kinds, "something else")
        return Unreadable("not_a_notebook", f"The file is {kind}, not a notebook (.ipynb).")
    if isinstance(error, json.JSONDecodeError):
        ran_out = error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated")
    else:
        ran_out = False
    if ran_out or not content.endswith(b"}"):
        return Unreadable("truncated", "The file stops part of the way through the notebook.")
    return Unreadable("corrupt", f"The notebook's JSON is damaged: {error}.")
