"""Turns a notebook cell into plain Python, without its magics, shell lines and Colab calls."""

import ast
import re
import warnings
from collections.abc import Iterator
from itertools import accumulate

from textclf_course.flags import Flag

_RUNS_ITS_BODY = re.compile(r"\A(?:\s*%%(?:time|capture|prun)\b.*)+")
# IPython reads the whole cell again for each special line, so their number is capped.
_MAX_SPECIAL_LINES = 50
_SPECIAL_LINE = re.compile(r"^[ \t]*[%!?,;/]|=[ \t]*[%!]|\?[ \t]*$", re.MULTILINE)
_DOES_NOTHING = '__import__("unittest.mock").mock.MagicMock()'

Edit = tuple[ast.stmt | ast.expr, str, str]  # a node, the text to put in its place, and the flag


def syntax_tree(source: str) -> ast.Module | None:
    """Return the syntax tree of a student's code, or `None` if it has none."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def neutralise(source: str) -> tuple[str, set[str]]:
    """Return code that plain Python can run, and flags. A syntax error is left for the run."""
    code, timed = _RUNS_ITS_BODY.subn(lambda match: "\n" * match[0].count("\n"), source)
    flags = {Flag.MAGIC} if timed else set()
    tree = syntax_tree(code)
    if tree is None:
        translated = _translate(code)
        tree = syntax_tree(translated)
        if tree is None:
            return code, flags
        blank_lines = len(code) - len(code.lstrip("\n"))  # which IPython drops
        code = "\n" * blank_lines + translated
        tree = ast.increment_lineno(tree, blank_lines)

    if "get_ipython" not in code and "colab" not in code:
        return code, flags
    edits = sorted(_edits(tree), key=lambda edit: (edit[0].lineno, edit[0].col_offset))
    data = code.encode()  # the tree counts columns in bytes
    starts = [0, *accumulate(map(len, data.splitlines(keepends=True)))]
    pieces, done = [], 0
    for node, text, flag in edits:
        assert node.end_lineno is not None and node.end_col_offset is not None
        pieces += [data[done : starts[node.lineno - 1] + node.col_offset].decode(), text]
        done = starts[node.end_lineno - 1] + node.end_col_offset
        flags.add(flag)
    return "".join(pieces) + data[done:].decode(), flags


def definitions_in(source: str) -> str:
    """Return only the imports, functions, classes and literal values that a cell defines."""
    tree = syntax_tree(source)
    kinds = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef
    return "\n".join(
        ast.unparse(node)
        for node in (tree.body if tree else [])
        if isinstance(node, kinds)
        or (isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant))
    )


def _translate(source: str) -> str:
    """Let IPython rewrite its own syntax as calls on `get_ipython()`."""
    from IPython.core.inputtransformer2 import TransformerManager  # slow, and seldom needed

    if len(_SPECIAL_LINE.findall(source)) > _MAX_SPECIAL_LINES:
        return source
    try:
        with warnings.catch_warnings(action="ignore"):
            return str(TransformerManager().transform_cell(source))
    except Exception:  # its tokeniser fails in many ways on text that is not Python
        return source


def _edits(tree: ast.Module) -> Iterator[Edit]:
    pending: list[tuple[ast.AST, ast.AST, bool]] = [(tree, tree, False)]
    while pending:
        node, parent, guarded = pending.pop()
        match node:
            case ast.Call(func=ast.Attribute(value=ast.Call(func=ast.Name(id="get_ipython")))):
                yield node, _timed_code(node, isinstance(parent, ast.Expr)) or "None", Flag.MAGIC
            case ast.Import() | ast.ImportFrom():
                # Inside `try`, the student has allowed for Colab's absence.
                if not guarded and (text := _without_colab(node)):
                    yield node, text, Flag.COLAB
            case ast.JoinedStr():
                pass  # positions inside an f-string are unreliable before Python 3.12
            case _:
                guarded |= isinstance(node, ast.Try) and bool(node.handlers)
                pending += [(child, node, guarded) for child in ast.iter_child_nodes(node)]


def _timed_code(call: ast.Call, is_statement: bool) -> str:
    """Return the `x = f()` of `%time x = f()`, and nothing for any other magic."""
    match call.args:
        case [ast.Constant(value="time"), ast.Constant(value=str(code))]:
            tree = syntax_tree(code.strip())
            match tree.body if tree and "\n" not in code else None:
                case [ast.Expr()]:
                    return code.strip()
                case [ast.Assign() | ast.AugAssign()] if is_statement:
                    return code.strip()
    return ""


def _without_colab(node: ast.Import | ast.ImportFrom) -> str:
    """Rewrite an import so that its Colab names accept any call; or return "" if it has none."""
    package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
    colab = [a for a in node.names if f"{package}{a.name}.".startswith("google.colab.")]
    if not colab:
        return ""
    names = [alias.asname or alias.name.split(".")[0] for alias in colab if alias.name != "*"]
    statements = [f"{name} = {_DOES_NOTHING}" for name in names]
    node.names = [alias for alias in node.names if alias not in colab]
    if node.names:
        statements.append(ast.unparse(node))
    return "; ".join(statements) or "pass"
