"""Idioms that do not quite do what they seem to, each with its plain form and its advice."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from itertools import product

from textclf_course.judging.explaining.changes import OPERATOR, Change

_TIES = "Look at the order in which {} leaves equal values"
_NEAR = "Look at {}, which takes values that are only near each other for equal"
_IDIOMS = (
    (
        r"np\.argsort\(([^,]*)(, kind='stable')?\)\[::-1\]",
        r"np.argsort(-(\1), kind='stable')",
        _TIES,
    ),
    (
        r"(.*)\.most_common\((.*)\)",
        r"sorted(\1.items(), key=lambda p: (-p[1], p[0]))[:\2]",
        _TIES,
    ),
    (r"\w+\.isclose\((.*)\)", r"np.isclose(\1, rtol=0, atol=0)", _NEAR),
    (r"\w+\.isclose\((.*)\)", r"np.isclose(\1, rtol=0, atol=1e-12)", _NEAR),
    (r"\w+\.allclose\((.*)\)", r"np.array_equal(\1)", _NEAR),
    (r"\w+\.isclose\((.*)\)", r"np.isclose(\1, rtol=0)", _NEAR),
    (r"(sorted\(.*key=.*)\)\[::-1\]", r"\1, reverse=True)", _TIES),
    (
        r"(\[.* in \w+)(\[:\w+\])( if .*\])",
        r"\1\3\2",
        "Look at whether {} cuts or filters first",
    ),
    (r"(\w+)\.max\(\) \+ 1", r"len(np.unique(\1))", "Look at whether {} counts what you need"),
    (r"np\.argsort\((\w+)(, axis=.*)\)\[:, ::-1\]", r"np.argsort(-\1\2)", _TIES),
    (
        r"(?:np\.maximum|max)\((.*), 1(?:\.0)?\)",
        r"np.where((\1) == 0, 1, \1)",
        "Look at what {} does to a value between 0 and 1",
    ),
    (r"~(\w+)", r"1 - \1", "Look at what {} gives for integers"),
    (r"(\w+)\.size", r"\1.shape[0]", "Look at whether {} is the number that you need"),
    (r"(.*) // (\w+) \* (.*)", r"\1 * \3 // \2", "Look at what the `//` in {} drops"),
    (r"(\w+)\.get\((\w+)\) or (.*)", r"\1.get(\2, \3)", "Look at what {} gives for 0"),
    (r"(\w+) or (.*)", r"\2 if \1 is None else \1", "Look at what {} gives for 0"),
    (r"\[(\[.*)\] \* (.*)", r"[\1 for _ in range(\2)]", "Look at {}, whose rows are one list"),
    (
        r"\[(\w.*\))\] \* (.*)",
        r"[\1 for _ in range(\2)]",
        "Look at {}, whose items are one object",
    ),
    (r"(\w+)\[:, (\w+)\]", r"\1[np.arange(len(\2)), \2]", "Look at which entries {} selects"),
    (r"(.*key=lambda \w+: \()(.*), reverse=True\)", r"\1-\2)", _TIES),
    (r"(sorted\(\w+, |\w+\.sort\()reverse=True\)", r"\1key=lambda p: (-p[0], *p[1:]))", _TIES),
)
_IN_A_PATTERN = {
    r"Look at the pattern: outside a raw string, `\b` is a backspace": ("\b", r"\\b"),
    "Look at the shortest text that the pattern matches": (r"(\\[ws])\+", r"\1\1+"),
    "Look at which letters the pattern allows": (r"\[[-aAzZ09_]+\]", r"\\w"),
}


def without_a_trap(node: ast.expr) -> Iterator[Change]:
    """Yield the plain form of an expression, if it is one of these idioms."""
    text = ast.unparse(node)
    for pattern, plain, advice in _IDIOMS:
        if found := re.fullmatch(pattern, text):
            yield OPERATOR, advice, found.expand(plain)
    match node:
        case ast.Constant(value=str(value)):
            for advice, (old, new) in _IN_A_PATTERN.items():
                yield OPERATOR, advice, repr(re.sub(old, new, value))
        case ast.Lambda(args=ast.arguments(args=[ast.arg(arg=item)]), body=key):
            advice = "Look at what happens to items for which {} gives the same"
            for sign, part in product(("", "-"), ("", "[0]", "[1]")):
                yield OPERATOR, advice, f"lambda {item}: ({ast.unparse(key)}, {sign}{item}{part})"
