"""Small edits of a student's own function. None of them is taken from a solution."""

from __future__ import annotations

import ast
import textwrap
from collections import defaultdict
from functools import cache, lru_cache
from itertools import accumulate, pairwise, takewhile
from typing import Any, NamedTuple

from textclf_course.judging.explaining.changes import ANY, VALUE, Change
from textclf_course.judging.explaining.statement_changes import of_a_statement, of_neighbours
from textclf_course.judging.explaining.traps import without_a_trap
from textclf_course.judging.explaining.value_changes import of_a_name, of_a_value


class Edit(NamedTuple):
    """A function with one piece changed."""

    rank: int  # the likelier kinds of slip come first
    advice: str  # names the piece, and not what replaces it
    line: str
    text: str  # what replaces the piece
    source: str
    is_repeated: bool = False  # the same change is made wherever that piece stands


@lru_cache(maxsize=4)
def edits(source: str, most: int = ANY) -> list[Edit]:
    """Return the small edits of one `def` statement, the likeliest first, up to the rank `most`."""
    [function] = ast.parse(source).body
    data = source.encode()  # the tree counts columns in bytes
    starts = [0, *accumulate(map(len, data.splitlines(keepends=True)))]
    lines = [line.decode().strip() for line in data.splitlines()]
    nodes = [node for part in getattr(function, "body", ()) for node in ast.walk(part)]
    parameters = [node.arg for node in ast.walk(function) if isinstance(node, ast.arg)]
    assigned = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    variables = list(dict.fromkeys(parameters + assigned))
    products = (n for n in nodes if isinstance(n, ast.BinOp) and isinstance(n.op, ast.Mult))
    factors = [ast.unparse(n.left) for n in products if isinstance(n.left, ast.Subscript)]
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    options = {node.value for node in nodes if isinstance(node, ast.keyword)}
    found: dict[str, Edit] = {}
    repeated: dict[tuple[bytes, str, bool], list[tuple[int, int, Edit]]] = defaultdict(list)
    unparse = cache(ast.unparse)

    def add(first: Any, last: Any, shown: Any, change: Change) -> None:
        rank, advice, text = change
        text = textwrap.indent(text, " " * first.col_offset).lstrip(" ")
        start = starts[first.lineno - 1] + first.col_offset
        end = starts[last.end_lineno - 1] + last.end_col_offset
        if data.startswith(b"elif", start) and text.startswith("if "):
            text = f"el{text}"
        new = data[:start].decode() + text + data[end:].decode()
        piece = unparse(shown).partition("\n")[0]
        if new not in found and text.strip("()") != piece:
            advice = advice.replace("{}", f"`{piece:.70}`")
            found[new] = Edit(rank, advice, lines[shown.lineno - 1], text, new)
            repeated[data[start:end], text, first in options].append((start, end, found[new]))

    in_strings = {part for n in nodes if isinstance(n, ast.JoinedStr) for part in ast.walk(n)}
    for node in (node for node in nodes if node not in in_strings):
        if isinstance(node, ast.stmt):
            for change in of_a_statement(node, variables, parameters, factors):
                add(node, node, node, change)
        elif isinstance(node, ast.expr) and not isinstance(node, ast.Slice | ast.Starred):
            is_value = isinstance(getattr(node, "ctx", ast.Load()), ast.Load) and node not in called
            changes = of_a_value(node, variables, parameters) if is_value else without_a_trap(node)
            likely = takewhile(lambda change: change[0] <= max(most, VALUE), changes)
            for rank, advice, text in (*likely, *of_a_name(node)):
                add(node, node, node, (rank, advice, f"({text})" if is_value else text))
    for node in (function, *nodes):
        for first, second in pairwise(
            getattr(node, "body", ()) if isinstance(node, ast.stmt) else ()
        ):
            for shown, change in of_neighbours(first, second):
                add(first, second, shown, change)
    for (_, text, _), places in repeated.items():  # one slip is often made in several places
        if len(places) > 1:
            new = data
            for start, end, _ in sorted(places, reverse=True):
                new = new[:start] + text.encode() + new[end:]
            edit = places[0][2]._replace(source=new.decode(), is_repeated=True)
            found.setdefault(edit.source, edit)
    return sorted((e for e in found.values() if e.rank <= most), key=lambda edit: edit.rank)
