"""The small changes that are tried on a statement, each with its advice."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from typing import TypeGuard

from textclf_course.judging.explaining.changes import (
    MISSING,
    MISSING_VALUE,
    NEEDLESS,
    OPERATOR,
    SWAP,
    VALUE,
    Change,
    changed,
    other_operators,
)

_GROWN = re.compile(r"(?<![\w.])(\w+)\.(?:append|extend|add|update)\(")


def of_a_statement(
    node: ast.stmt, variables: Sequence[str], parameters: Sequence[str], factors: Sequence[str]
) -> Iterator[Change]:
    """Yield the changes of one statement. `factors` are items that the function multiplies by."""
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    removable = ast.AugAssign | ast.Assign | ast.Expr | ast.If | ast.Break | ast.Continue
    if isinstance(node, removable) and not is_docstring:
        yield NEEDLESS, "Look at what {} does, and whether it should", "pass"
    if isinstance(node, ast.If):
        for always, avoided in [(True, "false"), (False, "true")][: 1 + bool(node.orelse)]:
            test = ast.unparse(node.test)
            advice = f"Look at what your function does when `{test:.70}` is {avoided}"
            yield VALUE, advice, changed(node, test=ast.Constant(always))
        if isinstance(node.test, ast.Compare) and len(node.test.ops) == 1:
            for old, new in permutations([node.test.left, *node.test.comparators]):
                if isinstance(old, ast.Name) and old.id not in _assigned(node):
                    update = ast.parse(f"{old.id} = {ast.unparse(new)}").body[0]
                    advice = f"Look at whether `{old.id}` should stay as it is under {{}}"
                    yield VALUE, advice, changed(node, body=[*node.body, update])
        if not node.orelse:
            again = ast.unparse(ast.While(node.test, node.body, []))
            yield MISSING, "Look at {}, and whether once is always enough", again
    if isinstance(node, ast.For):
        yield from _afresh_in_each_turn(node)
        yield from _brought_up_to_date(node)
        yield from _computed_beforehand(node)
        if isinstance(inner := node.body[0], ast.For) and len(node.body) == 1:
            outer = ast.For(node.target, node.iter, inner.body, [], lineno=0)
            advice = "Look at {}, and at which of the two loops is the outer one"
            yield OPERATOR, advice, changed(inner, body=[outer])
        for name in parameters:
            for items in (
                f"range({name})",
                f"range(len({name}))",
                f"range(min({name}), max({name}) + 1)",
            ):
                yield VALUE, "Look at which values {} visits", changed(node, iter=ast.Name(items))
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Return) and node.value:
        yield from _with_names_exchanged(node, node.value, variables)
    match node:
        case ast.AugAssign(target=target, op=operator, value=value):
            for other in other_operators(operator):
                yield OPERATOR, "Look at the operator in {}", changed(node, op=other)
            fresh = f"{ast.unparse(target)} = {ast.unparse(ast.BinOp(target, operator, value))}"
            yield OPERATOR, "Look at {}, which changes its array in place", fresh
            yield (
                OPERATOR,
                "Look at whether {} should accumulate",
                f"{ast.unparse(target)} = {ast.unparse(value)}",
            )
            for name in (*variables, *factors):
                advice = "Look at {}: at the amount, and at when this line runs"
                weighted = ast.BinOp(value, ast.Mult(), ast.Name(name))
                yield MISSING_VALUE, advice, changed(node, value=weighted)
            for name in variables if isinstance(target, ast.Name) else ():
                for index in (f"[{name}]", f"[:, {name}]"):
                    only = changed(node, target=ast.Name(ast.unparse(target) + index))
                    yield MISSING_VALUE, "Look at which entries {} changes", only
            if isinstance(target, ast.Subscript) and isinstance(operator, ast.Add | ast.Sub):
                array, places = (ast.unparse(part) for part in (target.value, target.slice))
                ufunc = "add" if isinstance(operator, ast.Add) else "subtract"
                advice = "Look at {}, and what it does when an array of indices repeats one"
                at = f"np.{ufunc}.at({array}, np.s_[{places}], {ast.unparse(value)})"
                yield OPERATOR, advice, at
        case ast.Assign(targets=[ast.Tuple(elts=[first, second, *rest])], value=value):
            swapped = changed(node, targets=[ast.Tuple([second, first, *rest], ast.Store())])
            yield OPERATOR, SWAP + " {}, before the `=`", swapped
        case ast.Assign(targets=[target], value=value):
            yield (
                OPERATOR,
                "Look at {}, which replaces the earlier value",
                f"{ast.unparse(target)} += {ast.unparse(value)}",
            )
        case ast.If(orelse=[ast.If() as other]):
            apart = f"{changed(node, orelse=[])}\n{ast.unparse(other)}"
            yield (
                OPERATOR,
                "Look at the `elif` after {}, as both conditions can hold",
                apart,
            )
        case ast.Expr(value=ast.Call(func=called, args=arguments)):
            for part in (getattr(called, "value", None), *arguments[:1]):
                if isinstance(part, ast.Name):
                    kept = f"{part.id} = {ast.unparse(node)}"
                    yield OPERATOR, "Look at {}, whose result is not kept", kept
        case ast.Return(value=ast.Constant()):
            yield OPERATOR, "Look at {}, which ends the whole function", "continue"
        case ast.Break():
            yield OPERATOR, "Look at {}, which ends the whole loop", "continue"
        case (
            ast.For(body=[*rest, last]) | ast.While(body=[*rest, last]) | ast.If(body=[*rest, last])
        ) if rest:
            moved = ast.unparse(last).partition("\n")[0]
            advice = f"Look at the indentation of `{moved:.70}`, under {{}}"
            yield OPERATOR, advice, f"{changed(node, body=rest)}\n{ast.unparse(last)}"
            if isinstance(node, ast.For) and isinstance(rest[0], ast.Assign):
                advice = f"Look at `{ast.unparse(rest[0]):.70}`, which every turn of {{}} repeats"
                yield (
                    OPERATOR,
                    advice,
                    f"{ast.unparse(rest[0])}\n{changed(node, body=[*rest[1:], last])}",
                )


def _with_names_exchanged(
    node: ast.stmt, value: ast.expr, variables: Sequence[str]
) -> Iterator[Change]:
    """Yield the statement with two variables changing places, in all of a part of its value."""
    for part in (n for n in ast.walk(value) if isinstance(n, ast.BinOp)):
        used = dict.fromkeys(n.id for n in ast.walk(part) if isinstance(n, ast.Name))
        names = [name for name in used if name in variables][:5]
        old = ast.unparse(part)
        for pair in combinations(names, 2):
            other = dict(zip(pair, pair[::-1], strict=True))
            new = "".join(other.get(piece, piece) for piece in re.split(r"((?<![\w.])\w+)", old))
            advice = f"Look at the parts that `{pair[0]}` and `{pair[1]}` play in `{old:.70}`"
            yield VALUE, advice, ast.unparse(node).replace(old, new)


def _afresh_in_each_turn(loop: ast.For) -> Iterator[Change]:
    """Yield the loop, with some variables put back at the start of each turn."""
    inside = [n for part in loop.body for n in ast.walk(part) if isinstance(n, ast.stmt)]
    groups = dict.fromkeys(
        ", ".join(dict.fromkeys(n.id for n in ast.walk(each) if _is_assigned(n))) for each in inside
    )
    # What a statement builds on is carried over, while what it only sets may not exist beforehand.
    built_on = (_assigned(n) & _read(n) for n in inside if not hasattr(n, "body"))
    groups |= {", ".join(sorted(set().union(*built_on))): None}
    groups |= dict.fromkeys(
        ", ".join(dict.fromkeys(_GROWN.findall(ast.unparse(n)))) for n in inside
    )
    for names in filter(None, groups):
        kept = "__import__('copy').deepcopy"
        reset = ast.parse(f"{names} = {kept}(_before)").body[0]
        advice = f"Look at what one turn of {{}} leaves in `{names:.40}` for the next"
        text = changed(loop, body=[reset, *loop.body])
        yield NEEDLESS, advice, f"_before = {kept}(({names}))\n{text}"


def _brought_up_to_date(loop: ast.For) -> Iterator[Change]:
    """Yield the loop, with an assignment made again before a later line that reads it."""
    for (i, first), (j, later) in combinations(enumerate(loop.body), 2):
        if isinstance(first, ast.Assign) and j > i + 1:
            for name in sorted(_assigned(first) & _read(later))[:1]:
                line = ast.unparse(later).partition("\n")[0]
                advice = f"Look at whether `{name}` is still up to date in `{line:.70}`, under {{}}"
                yield VALUE, advice, changed(loop, body=[*loop.body[:j], first, *loop.body[j:]])


def _computed_beforehand(loop: ast.For) -> Iterator[Change]:
    """Yield the loop, with a call that it repeats made only once, before it starts."""
    text = ast.unparse(loop)
    for call in (n for part in loop.body for n in ast.walk(part) if isinstance(n, ast.Call)):
        if _assigned(loop).isdisjoint(_read(ast.Expr(call))):
            piece = ast.unparse(call)
            advice = f"Look at whether `{piece:.70}` stays the same in every turn of {{}}"
            yield VALUE, advice, f"_once = {piece}\n{text.replace(piece, '_once')}"


def _assigned(statement: ast.stmt) -> set[str]:
    """Return the names that a statement binds. Those of a comprehension end with it."""
    loops = (node for node in ast.walk(statement) if isinstance(node, ast.comprehension))
    passing = {node for loop in loops for node in ast.walk(loop.target)}
    return {node.id for node in ast.walk(statement) if _is_assigned(node) and node not in passing}


def _read(statement: ast.stmt) -> set[str]:
    read = {n.id for n in ast.walk(statement) if isinstance(n, ast.Name) and not _is_assigned(n)}
    return read | _assigned(statement) if isinstance(statement, ast.AugAssign) else read


def _is_assigned(node: ast.AST) -> TypeGuard[ast.Name]:
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)


def of_neighbours(first: ast.stmt, second: ast.stmt) -> Iterator[tuple[ast.stmt, Change]]:
    """Yield the changes of two statements in a row, each with the one to point at."""
    if first.col_offset != second.col_offset:
        return
    swapped = f"{ast.unparse(second)}\n{ast.unparse(first)}"
    yield first, (VALUE, "Look at the order of {} and the statement after it", swapped)
    if isinstance(second, ast.For) and isinstance(first, ast.Assign):
        inside = changed(second, body=[first, *second.body])
        yield first, (VALUE, "Look at {}, which is done only once, before the loop", inside)
    if isinstance(first, ast.For):
        inside = changed(first, body=[*first.body, second])
        yield second, (VALUE, "Look at {}, which is done only once, after the loop", inside)
