"""The small changes that are tried on an expression, each with its advice."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence

from textclf_course.judging.explaining.changes import (
    MISSING,
    MISSING_VALUE,
    NEEDLESS,
    OPERATOR,
    SWAP,
    TYPE,
    VALUE,
    WHOLE_LINE,
    Change,
    changed,
    other_operators,
)
from textclf_course.judging.explaining.traps import without_a_trap

_ALIKE_NAMES = [
    group.split()
    for group in (
        "sum mean max", "min max", "argmin argmax max", "argsort sort", "minimum maximum",
        "max maximum", "min minimum", "zeros ones empty", "any all", "floor ceil round",
        "log log2 log10 log1p", "std var", "mean median", "append extend", "list set", "int float",
        "len sum", "quantile percentile", "cdf sf pmf pdf", "keys values", "cumsum sum",
        "findall split", "fit_transform transform", "zeros_like ones_like", "lower upper casefold",
        "row col", "split splitlines", "dot multiply", "prod sum",
    )
]  # fmt: skip
_OPTION_ADVICE = {
    "axis=0": "Look at the axis along which {} works",
    "axis=1": "Look at the axis along which {} works",
    "axis=1, keepdims=True": "Look at the axis along which {} works",
    "keepdims=True": "Look at the shape of {}",
    "dtype=float": f"{TYPE} {{}}",
    "kind='stable'": "Look at the order in which {} leaves equal values",
    "ddof=1": "Look at what {} divides by",
    "reverse=True": "Look at the direction of {}",
}
_SIZES = {
    "bincount": ("minlength={}", "minlength={}.shape[1]", "minlength=len({}) + 1"),
    "histogram": ("range=(0, {})", "range=(0, 1)"),
    "histogram_bin_edges": ("range=(0, 1)",),
    **dict.fromkeys(("csr_array", "csr_matrix", "coo_array"), ("shape={}.shape",)),
}
_MODULES = ("np", "np.linalg", "math", "re", "scipy", "sparse", "special", "stats", "scipy.stats")
_CHOOSING = ("max", "min", "maximum", "minimum", "where")
_MATHS = ("log", "log1p", "exp", "sqrt", "abs", "sum", "mean", "len", "sigmoid", "expit", "dot")
_SIZE = "Look at how {} decides the size of its result"
_ORDER = "Look at the order of the items in {}, and at the later code that depends on it"
_COPY = "Look at whether {} is a copy, or the caller's own data"
# By the advice that each gives. Those that could mend a test in a roundabout way name no piece.
_WRAPPERS = {
    _COPY: ("{}.copy()",),
    "Look at the sign of {}": ("-{}", "abs({})"),
    "Look at the shape of {}": ("{}.T", "{}[:, None]", "np.ravel({})"),
    _ORDER: ("sorted({})", "{}[::-1]"),
    "Look at the repeats in {}": ("set({})",),
    "Look at the letter case of {}": ("{}.lower()",),
    f"{TYPE} {{}}": ("np.asarray({})", "1.0 * {}"),
    "Look at what happens when {} is 0": ("{} is not None", "np.where({0} == 0, 1, {0})"),
    WHOLE_LINE: (
        "{} + 1", "{} - 1", "2 * {}", "{} / 2", "{} ** 2", "{} ** 0.5", "1 - {}", "np.log({})",
        "np.exp({})", "{} > 0", "np.minimum({}, 1)", "np.maximum({}, 0)", "np.maximum({}, 1)",
        "np.argsort({})", "not {}",
    ),
}  # fmt: skip
_WITH_A_PARAMETER = ("{0} * {1}", "{0} + {1}", "{0} - {1}", "{0} / {1}")


def of_a_name(node: ast.expr) -> Iterator[Change]:
    """Yield the functions that this one is often mistaken for."""
    name = getattr(node, "attr", None) or getattr(node, "id", None)
    field = "attr" if isinstance(node, ast.Attribute) else "id"
    for other in (other for group in _ALIKE_NAMES if name in group for other in group):
        if other != name:
            yield OPERATOR, "Look at the choice of {}", changed(node, **{field: other})


def of_a_value(
    node: ast.expr, variables: Sequence[str], parameters: Sequence[str]
) -> Iterator[Change]:
    """Yield the changes of an expression. Those of a rank above `VALUE` come last."""
    yield from _simpler(node)
    yield from _with_another_operator(node)
    yield from without_a_trap(node)
    if isinstance(node, ast.Call) and _called(node) in ("asarray", "csr_array", "astype", "ravel"):
        yield OPERATOR, _COPY, f"{ast.unparse(node)}.copy()"
    if isinstance(node, ast.Constant):
        yield from _other_constants(node.value, parameters)
        return
    if isinstance(node, ast.Name):
        others = (other for other in variables if other != node.id and node.id in variables)
        also = "" if node.id in parameters else ", and at how it got its value"
        advice = f"Look at whether {{}} is the variable that you mean{also}"
        yield from ((VALUE, advice, other) for other in others)
    is_a_size = re.fullmatch(r"[\w.]+shape\[\d\]", ast.unparse(node))
    if is_a_size or getattr(node, "id", "") in variables:
        yield from ((VALUE, "Look at whether {} is the number that you need", n) for n in "12")
    if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Constant | ast.BinOp):
        advice = "Look at whether {} is the item that you need"
        yield from ((VALUE, advice, changed(node, slice=ast.Name(v))) for v in variables)
    if isinstance(node, ast.Call):
        if getattr(node.func, "id", "") == "len" or getattr(node.func, "attr", "") == "max":
            sizes = (p + part for part in ("", ".shape[0]", ".shape[1]") for p in parameters)
            yield from ((VALUE, "Look at whether {} is the number that you need", n) for n in sizes)
        for keyword in (
            *_OPTION_ADVICE,
            *(option.format(p) for option in _SIZES.get(_called(node), ()) for p in parameters),
        ):
            text = (
                changed(node, args=[*node.args, ast.Name(keyword)])
                if not node.keywords
                else f"{ast.unparse(node)[:-1]}, {keyword})"
            )
            yield (
                MISSING,
                _OPTION_ADVICE.get(keyword, _SIZE),
                text,
            )
        for name in parameters:
            yield (
                MISSING,
                "Look at {}, which lacks an argument",
                changed(node, args=[*node.args, ast.Name(name)]),
            )
    if (
        not isinstance(node, ast.Tuple | ast.List | ast.Lambda)
        and ast.unparse(node) not in _MODULES
    ):
        text = f"({ast.unparse(node)})"
        for advice, wrappers in _WRAPPERS.items():
            yield from ((MISSING, advice, wrapper.format(text)) for wrapper in wrappers)
        if getattr(node, "id", "") in variables:
            advice = "Look at which items of {} are needed there"
            yield from ((MISSING_VALUE, advice, f"{text}[{name}]") for name in variables)
            advice = "Look at whether {} alone is the value that you need there"
            yield from ((MISSING_VALUE, advice, f"{text} * {name}") for name in parameters)
        if isinstance(node, ast.Call | ast.BinOp):
            advice = "Look at whether {} is the value that you need there"
            yield from ((MISSING_VALUE, advice, name) for name in variables)
        if isinstance(node, ast.BinOp):
            advice = "Look at whether a term is missing from {}"
            for name in (name for name in variables if name not in parameters):
                yield from ((MISSING_VALUE, advice, f"{text} {sign} {name}") for sign in "+-")
        if isinstance(node, ast.Call):
            for n in (n for n, part in enumerate(node.args) if isinstance(part, ast.Constant)):
                for name in (name for name in variables if name not in parameters):
                    given = [*node.args[:n], ast.Name(name), *node.args[n + 1 :]]
                    yield MISSING_VALUE, "Look at the fixed values in {}", changed(node, args=given)
        if getattr(node, "id", "") in parameters:
            yield MISSING, "Look at which values {} holds", f"range({text}[0], {text}[1] + 1)"
        for name in () if isinstance(node, ast.Name) else parameters:
            yield MISSING_VALUE, WHOLE_LINE, f"{text} / len({name})"
            yield MISSING_VALUE, WHOLE_LINE, f"{text} * len({name})"
            advice = f"Look at {{}}, and whether `{name}` should play a part there"
            advice = WHOLE_LINE if re.search(rf"\b{name}\b", text) else advice
            yield from ((MISSING_VALUE, advice, w.format(text, name)) for w in _WITH_A_PARAMETER)


def _called(node: ast.Call) -> str:
    return getattr(node.func, "attr", None) or getattr(node.func, "id", "")


def _simpler(node: ast.expr) -> Iterator[Change]:
    def without(part: ast.AST | str, text: str) -> Change:
        shown = part if isinstance(part, str) else ast.unparse(part)
        return NEEDLESS, f"Look at whether `{shown:.50}` belongs in {{}}", text

    match node:
        case ast.BinOp(left=left, right=right) | ast.BoolOp(values=[left, right]):
            yield without(right, ast.unparse(left))
            yield without(left, ast.unparse(right))
        case ast.Compare(left=left, ops=[ast.Gt() | ast.NotEq()], comparators=[ast.Constant(0)]):
            yield NEEDLESS, "Look at what the comparison {} leaves out", ast.unparse(left)
        case ast.UnaryOp(operand=inner, op=operator):
            yield without(
                {ast.Not: "not", ast.Invert: "~"}.get(type(operator), "-"), ast.unparse(inner)
            )
        case ast.Attribute(attr="T", value=inner):
            yield without(".T", ast.unparse(inner))
        case ast.Subscript(value=inner, slice=ast.Slice() | ast.Tuple() as index):
            yield without(f"[{ast.unparse(index)}]", ast.unparse(inner))
        case ast.IfExp(test=test, body=body, orelse=other):
            yield from (without(test, ast.unparse(branch)) for branch in (body, other))
        case ast.Call(func=function, args=arguments, keywords=keywords):
            name = getattr(function, "attr", None) or getattr(function, "id", "")
            for inner in [
                *arguments[: 2 if name in _CHOOSING else 1],
                *([function.value] if isinstance(function, ast.Attribute) else []),
            ]:
                if ast.unparse(inner) not in _MODULES:
                    yield without(name, ast.unparse(inner))
            for keyword in keywords:
                _, advice, text = without(
                    keyword, changed(node, keywords=[k for k in keywords if k is not keyword])
                )
                yield VALUE if keyword.arg == "axis" else NEEDLESS, advice, text
            if len(arguments) == 1 and isinstance(function, ast.Attribute) and not keywords:
                yield without(arguments[0], changed(node, args=[]))
        case ast.ListComp(generators=[loop]) | ast.GeneratorExp(generators=[loop]) if loop.ifs:
            yield without(
                loop.ifs[0],
                changed(node, generators=[ast.comprehension(loop.target, loop.iter, [], 0)]),
            )


def _with_another_operator(node: ast.expr) -> Iterator[Change]:
    order = SWAP + " {}"
    match node:
        case ast.BinOp(left=left, op=operator, right=right):
            yield OPERATOR, order, changed(node, left=right, right=left)
            for other in other_operators(operator):
                yield OPERATOR, "Look at the operator in {}", changed(node, op=other)
            if isinstance(operator, ast.Div):  # as logarithms need
                yield OPERATOR, "Look at the operator in {}", changed(node, op=ast.Sub())
            if isinstance(left, ast.Constant) and isinstance(operator, ast.Mult):
                power = ast.unparse(ast.BinOp(right, ast.Pow(), left))
                yield OPERATOR, "Look at the operator in {}", power
            if isinstance(left, ast.Call) and len(left.args) == 1 and _called(left) in _MATHS:
                inside = changed(left, args=[ast.BinOp(left.args[0], operator, right)])
                yield OPERATOR, "Look at the brackets in {}", inside
                if isinstance(right, ast.Call) and _called(right) == _called(left) and right.args:
                    inside = changed(left, args=[ast.BinOp(left.args[0], operator, right.args[0])])
                    yield OPERATOR, "Look at the order of the steps in {}", inside
            if isinstance(operator, ast.FloorDiv):
                rounded_up = f"-(-({ast.unparse(left)}) // ({ast.unparse(right)}))"
                yield OPERATOR, "Look at what the `//` in {} drops", rounded_up
            if isinstance(left, ast.BinOp):
                regrouped = ast.BinOp(left.left, left.op, ast.BinOp(left.right, operator, right))
                yield OPERATOR, "Look at the brackets in {}", ast.unparse(regrouped)
            if isinstance(left, ast.BinOp) and isinstance(last := left.right, ast.BinOp):
                factor = ast.BinOp(last.left, last.op, ast.BinOp(last.right, operator, right))
                yield OPERATOR, "Look at the brackets in {}", changed(left, right=factor)
            if isinstance(right, ast.BinOp):
                regrouped = ast.BinOp(ast.BinOp(left, operator, right.left), right.op, right.right)
                yield OPERATOR, "Look at the brackets in {}", ast.unparse(regrouped)
        case ast.ListComp(generators=[outer, inner]):
            advice = "Look at which of the two loops in {} is the outer one"
            yield OPERATOR, advice, changed(node, generators=[inner, outer])
        case ast.Subscript(slice=ast.Slice(lower=ast.expr() as low, upper=ast.expr() as high)):
            longer = ast.Slice(low, ast.BinOp(low, ast.Add(), high))
            yield OPERATOR, "Look at where the slice {} ends", changed(node, slice=longer)
        case ast.BoolOp(op=connective, values=values):
            of_sets = (" & " if isinstance(connective, ast.And) else " | ").join(
                f"({ast.unparse(value)})" for value in values
            )
            yield OPERATOR, "Look at what {} gives for sets or arrays", of_sets
            for other in other_operators(connective):
                yield (
                    OPERATOR,
                    "Look at how the conditions are joined in {}",
                    changed(node, op=other),
                )
        case ast.Compare(ops=comparisons):
            for n, comparison in enumerate(comparisons):
                for other in other_operators(comparison):
                    text = changed(node, ops=[*comparisons[:n], other, *comparisons[n + 1 :]])
                    yield OPERATOR, "Look at the comparison {}", text
            if isinstance(comparisons[0], ast.Eq):
                both = ast.BinOp(node.left, ast.BitAnd(), node.comparators[0])
                yield OPERATOR, "Look at the comparison {}", ast.unparse(both)
        case ast.Call(args=[ast.BinOp(left=left, op=operator, right=right)]) if (
            _called(node) in _MATHS
        ):
            first, second = (ast.Name(changed(node, args=[part])) for part in (left, right))
            for parts in ((first, right), (left, second), (first, second)):
                outside = ast.BinOp(parts[0], operator, parts[1])
                yield OPERATOR, "Look at the brackets in {}", ast.unparse(outside)
        case ast.Call(args=parts) | ast.Tuple(elts=parts) | ast.List(elts=parts):
            for n in range(min(len(parts) - 1, 5)):
                swapped = [*parts[:n], parts[n + 1], parts[n], *parts[n + 2 :]]
                yield OPERATOR, order, changed(node, args=swapped, elts=swapped)


def _other_constants(value: object, parameters: Sequence[str]) -> Iterator[Change]:
    others: list[object] = []
    if isinstance(value, bool):
        others = [not value]
    elif isinstance(value, int | float):
        yield VALUE, f"{TYPE} {{}}, and of what is computed from it", repr(float(value))
        others = [value + 1, value - 1, 0, 1, 2, 0.5, -1, "float('-inf')", *parameters]
        others += [f"len({name})" for name in parameters]
    elif value in ("left", "right"):
        others = [repr("left"), repr("right")]
    elif isinstance(value, str) and len(value) < 30:
        others = [repr(" "), repr(""), *parameters]
    yield from ((VALUE, "Look at the value {}", str(other)) for other in others)
