"""What is true of a wrong array of numbers, beside the right one."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from textclf_course.comparing.difference import nearly_equal
from textclf_course.comparing.forms import numbers_in


class Fact(NamedTuple):
    """Something observed of a wrong result."""

    name: str  # a word or two, for the class report
    says: str  # a clause that follows "Your result"
    evidence: int = 3  # how many values bear it out, beyond those that it was fitted to


_FUNCTIONS: dict[str, Callable[[Any], Any]] = {
    "is 1 minus the right one": lambda x: 1 - x,
    "is the square of the right one": np.square,
    "is the square root of the right one": np.sqrt,
    "is the reciprocal of the right one": np.reciprocal,
    "is the logarithm of the right one": np.log,
    "is e to the power of the right one, which is a logarithm": np.exp,
    "has the right sizes, but has lost every minus sign": np.abs,
    "is right, except that negative values have become 0": lambda x: np.maximum(x, 0),
}
_KNOWN_FACTORS = {
    "ln 10, as if a logarithm were to base 10": np.log(10),
    "ln 2, as if a logarithm were to base 2": np.log(2),
}


def number_facts(actual: Any, right: Any, arguments: Mapping[str, Any]) -> Iterator[Fact]:
    """Yield all that holds, the most telling first."""
    evidence = len(np.unique(right[right != 0]))
    if right.ndim == 2 and _same(actual, right.T):
        yield Fact(
            "transposed", "is the right one transposed: rows and columns have changed places"
        )
    if actual.shape != right.shape:
        yield from _of_another_shape(actual, right, arguments, evidence)
    elif not np.isfinite(actual[np.isfinite(right)]).all():
        yield from _with_gaps(actual, right)
    else:
        yield from _of_the_same_shape(actual, right, arguments, evidence)


def _of_the_same_shape(
    actual: Any, right: Any, arguments: Mapping[str, Any], evidence: int
) -> Iterator[Fact]:
    if _same(actual, -right):
        yield Fact(
            "negated", "is the right one negated: check the order of a subtraction, or a sign"
        )
    if not actual.any():
        yield Fact("all zeros", "is 0 throughout", evidence)
        return
    if _same(actual, np.trunc(right)):
        says = "is the right one cut down to whole numbers, as by `//` or an array of integers"
        yield Fact("truncated to integers", says, evidence)
    for decimals in range(10):
        if np.allclose(actual, right.round(decimals), rtol=1e-13, atol=0):
            yield Fact("rounded", f"is the right one rounded to {decimals} decimals", evidence + 1)
    if nearly_equal(actual, right):
        says = "is off by only a tiny amount, as an epsilon, a tolerance or rounding can cause"
        yield Fact("tiny error", says)
        return
    for says, function in _FUNCTIONS.items():
        if _same(actual, function(right)):
            yield Fact("another function of the answer", says, evidence)
    yield from _scaled(actual, right, arguments, evidence)
    yield from _shifted(actual, right, arguments, evidence)
    if right.ndim:
        yield from _rearranged(actual, right, evidence)
        yield from _partly_right(actual, right)
    if right.ndim == 2:
        yield from _by_line(actual, right)


def _scaled(actual: Any, right: Any, arguments: Mapping[str, Any], evidence: int) -> Iterator[Fact]:
    largest = np.abs(right).argmax()
    factor = actual.flat[largest] / right.flat[largest]
    if not (factor and np.isfinite(factor) and _same(actual, factor * right)):
        return
    start = "is the right one" if factor > 0 else "is the right one negated and"
    ways = [("multiplied", abs(factor)), ("divided", 1 / abs(factor))]
    quantities = _KNOWN_FACTORS | _quantities(arguments)
    named = [(how, n) for how, by in ways for n, size in quantities.items() if _same(by, size)]
    how, by = max(ways, key=lambda way: way[1])
    number = f"{start} {how} by {by:.4g}"
    for way, name in named:
        if name in _KNOWN_FACTORS:
            yield Fact("scaled", f"{start} {way} by {name}")
    if alike := [name for way, name in named if way == how]:
        yield Fact("scaled", f"{number}, which here is {' and '.join(alike[:3])}", evidence + 1)
    yield Fact("scaled", number, evidence + (round(by, 6) in (2, 10, 100)))
    yield from (Fact("scaled", f"{start} {way} by {name}", evidence + 1) for way, name in named)
    says = "has the right proportions but the wrong size, by a factor that depends on the input"
    yield Fact("scaled", says, evidence - 1)


def _shifted(
    actual: Any, right: Any, arguments: Mapping[str, Any], evidence: int
) -> Iterator[Fact]:
    gap = actual - right
    constant = _same(gap, np.full(gap.shape, gap.flat[0]))
    way = "large" if gap.flat[0] > 0 else "small"
    if constant:
        yield Fact("shifted", f"is too {way} by {abs(gap.flat[0]):.4g}", evidence)
    for name, value in arguments.items():
        term = numbers_in(value)
        if term is not None and term.shape in ((), gap.shape, gap.shape[-1:]):
            for words, amount in (
                (f"`{name}`", term),
                (f"the logarithm of `{name}`", np.log(term)),
            ):
                for sign, does in ((-1, "less"), (1, "plus")):
                    if _same(gap, sign * np.broadcast_to(amount, gap.shape)):
                        yield Fact("shifted", f"is the right one {does} {words}", evidence)
    if constant:
        yield Fact("shifted", "is off by the same amount in every entry", evidence - 1)
    moved = gap[right != 0]
    if moved.size and _same(gap, moved[0] * (right != 0)):
        yield Fact("shifted", f"is off by {moved[0]:+.4g} wherever it should not be 0", evidence)


def _quantities(arguments: Mapping[str, Any]) -> dict[str, float]:
    """Name the numbers that a forgotten or a needless factor may be."""
    found: dict[str, float] = {}
    for name, value in arguments.items():
        if isinstance(value, int | float):
            found[f"`{name}`"] = value
        elif len(getattr(value, "shape", ())) == 2:
            found[f"the number of rows of `{name}`"] = value.shape[0]
            found[f"the number of columns of `{name}`"] = value.shape[1]
        elif isinstance(value, list | np.ndarray):
            found[f"the length of `{name}`"] = len(value)
    for name, n in list(found.items()):
        if name.startswith("the") and n > 1:
            found[f"the square root of {name}"] = n**0.5
            found[f"n / (n − 1), where n is {name}"] = n / (n - 1)
            found[f"the square root of n / (n − 1), where n is {name}"] = (n / (n - 1)) ** 0.5
    return found


def _rearranged(actual: Any, right: Any, evidence: int) -> Iterator[Fact]:
    if _same(actual, right[::-1]):
        yield Fact("reordered", "is the right one in reverse order", evidence)
    if right.ndim == 1 and _same(actual, np.sort(right)):
        yield Fact(
            "reordered", "has the right values, but sorted, and not in their places", evidence
        )
    if _same(np.sort(actual, axis=None), np.sort(right, axis=None)):
        yield Fact("reordered", "has the right values, but in the wrong places", evidence)
    if len(right) > 1 and _same(actual, right.cumsum(axis=0)):
        says = "is a running total of the right one: something is not reset between items"
        yield Fact("running total", says, evidence)


def _partly_right(actual: Any, right: Any) -> Iterator[Fact]:
    unit = "row" if right.ndim > 1 else "item"
    good = np.isclose(actual, right, rtol=1e-6).reshape(len(right), -1).all(axis=1)
    for end, place in (("first", 0), ("last", -1)):
        if good[place] and _same(actual, np.broadcast_to(right[place], right.shape)):
            yield Fact(
                f"{end} {unit} only", f"repeats the right {end} {unit} throughout", len(good)
            )
        blank = ~right.reshape(len(right), -1).any(axis=1)
        if good[place] and not np.delete(good & ~blank, place).any():
            says = f"is right for the {end} {unit} only"
            yield Fact(f"{end} {unit} only", says, (len(good) - 1) * (not blank[place]))
        if np.delete(good, place).all():
            yield Fact(
                f"{end} {unit} wrong", f"is right except for the {end} {unit}", len(good) - 2
            )
    wrong = ~np.isclose(actual, right, rtol=1e-6)
    if not right[wrong].any() and np.ptp(actual[wrong]) == 0:
        says = f"has {actual[wrong][0]:.4g} where it should have 0, and is otherwise right"
        yield Fact("not 0", says, int((~wrong).sum()))
    if not right[wrong].any():
        yield Fact("not 0", "is wrong only where it should be 0", int((~wrong).sum()))


def _by_line(actual: Any, right: Any) -> Iterator[Fact]:
    if _same(right.sum(axis=1), np.ones(len(right))):
        if _same(actual.sum(axis=0), np.ones(right.shape[1])):
            yield Fact("wrong axis", "has columns that add up to 1, where the rows should")
        if _same(actual.sum(), 1.0):
            yield Fact("wrong axis", "adds up to 1 as a whole, where each row should")
    for line, ours, theirs in (("row", actual, right), ("column", actual.T, right.T)):
        spare = int(np.count_nonzero(theirs)) - len(theirs)
        factors = (ours * theirs).sum(axis=1) / np.maximum((theirs**2).sum(axis=1), 1e-300)
        if np.all(factors[theirs.any(axis=1)]) and _same(ours, factors[:, None] * theirs):
            says = f"has the right proportions within each {line}, but each {line} has the wrong"
            yield Fact(f"{line}s scaled", f"{says} size, as from a wrong divisor", spare)
        if _same(ours, theirs + (ours - theirs)[:, :1]):
            says = f"is off by one amount throughout each {line}, as when a term for the {line}"
            yield Fact(f"{line}s shifted", f"{says} is missing or wrong", spare)


def _with_gaps(actual: Any, right: Any) -> Iterator[Fact]:
    finite = np.isfinite(actual)
    if _same(actual[finite], right[finite]):
        kind = "NaN" if np.isnan(actual).any() else "infinite"
        if not right[~finite].any():
            yield Fact("not finite", f"is {kind} where it should be 0, as from a division by 0")
        yield Fact("not finite", f"is {kind} in places, and right wherever it is a number")


def _of_another_shape(
    actual: Any, right: Any, arguments: Mapping[str, Any], evidence: int
) -> Iterator[Fact]:
    if actual.size == right.size and _same(actual.ravel(), right.ravel()):
        says = f"has the right values, but {actual.ndim} dimensions in place of {right.ndim}"
        yield Fact("wrong shape", says)
    for name, reduce in (("sum", np.sum), ("mean", np.mean)):
        if right.size > 1 and _same(actual, reduce(right)):
            yield Fact(
                "reduced", f"is the {name} of the right values, and not the values themselves"
            )
        if actual.size > 1 and _same(reduce(actual), right):
            yield Fact("not reduced", f"has many values, where their {name} is asked for")
    unit = "row" if right.ndim > 1 else "item"
    for end, place in (("first", 0), ("last", -1)):
        if right.ndim and len(right) and _same(actual.ravel(), right[place].ravel()):
            yield Fact(
                f"{end} {unit} only", f"is the right one for the {end} {unit} only", evidence
            )
    if actual.ndim == right.ndim == 2:
        for axis, line in enumerate(("rows", "columns")):
            if _same(actual, np.compress(right.any(axis=1 - axis), right, axis)):
                yield Fact("part missing", f"leaves out the {line} that are all 0")
        rows, columns = actual.shape
        if _same(actual, right[:rows, :columns]):
            line = "rows" if rows < len(right) else "columns"
            yield Fact("part missing", f"lacks the last {line}, and is otherwise right")
    if actual.ndim == right.ndim == 1:
        for name, value in arguments.items():
            shape: Any = getattr(value, "shape", ())
            if sorted(shape) == sorted((len(actual), len(right))):
                has, needs = ("row", "column")[:: 1 if shape[0] == len(actual) else -1]
                says = f"has a value for each {has} of `{name}`, and not for each {needs}"
                yield Fact("wrong axis", f"{says}: check the axis", 2)


def _same(ours: Any, theirs: Any) -> bool:
    if np.shape(ours) != np.shape(theirs):
        return False
    close = (abs(ours - theirs) <= 1e-10 + 1e-6 * abs(theirs)) & np.isfinite(theirs)
    return bool(np.all(close | (ours == theirs)))
