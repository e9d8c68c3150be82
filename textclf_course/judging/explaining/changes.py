"""What the small changes of statements and of expressions have in common."""

from __future__ import annotations

import ast
import copy

Change = tuple[int, str, str]  # a rank, the advice with `{}` for the piece, and the new text
NEEDLESS, OPERATOR, VALUE, MISSING, MISSING_VALUE = range(5)  # the ranks, the likeliest first
ANY = MISSING_VALUE

_ALIKE_OPERATORS = [
    (ast.Add, ast.Sub), (ast.Mult, ast.Div), (ast.Div, ast.FloorDiv), (ast.Mult, ast.Pow),
    (ast.Mult, ast.MatMult), (ast.Add, ast.Mult), (ast.Mod, ast.FloorDiv), (ast.Pow, ast.BitXor),
    (ast.BitAnd, ast.BitOr), (ast.BitOr, ast.Add), (ast.And, ast.Or),
    (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq),
    (ast.In, ast.NotIn), (ast.Is, ast.IsNot), (ast.Is, ast.Eq), (ast.IsNot, ast.NotEq),
]  # fmt: skip
WHOLE_LINE = "Look at this line"
TYPE = "Look at the type of"
SWAP = "Look at the order of the parts of"


def changed(node: ast.AST, **fields: object) -> str:
    """Return the source of a node with some fields replaced."""
    clone = copy.copy(node)
    vars(clone).update(fields)
    return ast.unparse(clone)


def other_operators(operator: ast.AST) -> list[ast.AST]:
    """Return the operators that this one is often mistaken for."""
    groups = (group for group in _ALIKE_OPERATORS if type(operator) in group)
    return [other() for group in groups for other in group if other is not type(operator)]
