"""Properties of an input that a slip may depend on, such as a square matrix or a tie."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from itertools import combinations, permutations
from typing import Any

import numpy as np

from textclf_course.comparing.forms import is_sparse, numbers_in

Property = tuple[str, str]  # how to say that it holds, and that it does not


def properties(arguments: Mapping[str, Any]) -> dict[Property, bool]:
    """Return whether each property holds, the most particular first."""
    named = {f"`{name}`": value for name, value in arguments.items()}
    found = [each for pair in permutations(named.items(), 2) for each in _of_a_pair(*pair)]
    found = [each for name, value in named.items() for each in _of_one(name, value)] + found
    for (first, a), (second, b) in combinations(named.items(), 2):
        if _is_number(a) and _is_number(b):
            found.append((f"{first} equals {second}", f"{first} differs from {second}", a == b))
            found.append((f"{first} is above {second}", f"{first} is at most {second}", a > b))
    return {(yes, no): bool(holds) for yes, no, holds in found}


def _has(name: str, what: str, holds: Any) -> tuple[str, str, Any]:
    return f"{name} has {what}", f"{name} does not have {what}", holds


def _is(name: str, what: str, holds: Any) -> tuple[str, str, Any]:
    return f"{name} is {what}", f"{name} is not {what}", holds


def _of_one(name: str, value: Any) -> Iterator[tuple[str, str, Any]]:
    if _is_number(value) or value is None or (isinstance(value, str) and value.isidentifier()):
        yield _is(name, f"{value:g}" if _is_number(value) else repr(value), True)
    if _is_number(value):
        yield _is(name, "a single number", True)
        yield _is(name, "negative", value < 0)
        yield _is(name, "above 1", value > 1)
        yield _is(name, "large", abs(value) > 300)
        return
    if isinstance(value, tuple) and len(value) == 2 and all(map(_is_number, value)):
        yield _has(name, "two ends that are more than 1 apart", value[1] - value[0] > 1)
        yield _has(name, "two different ends", value[1] != value[0])
        yield _has(name, "a lower end above 1", value[0] > 1)
    elif isinstance(value, dict):
        yield _has(name, "its values in ascending order", _is_sorted(list(value.values())))
    elif hasattr(value, "shape") or isinstance(value, list | tuple | set | str):
        yield _is(name, "a sparse matrix", is_sparse(value))
        length = value.shape[0] if hasattr(value, "shape") else len(value)
        yield _is(name, "empty", length == 0)
        yield _is(name, "huge", length > 5000)
        if (array := numbers_in(value)) is not None and array.size:
            yield from _of_numbers(name, array, getattr(value, "dtype", np.dtype(int)).kind)
        elif not hasattr(value, "shape"):
            yield from _of_items(name, value)
        yield _has(name, "more than one row or item", length > 1)
        yield _has(name, "more than two rows or items", length > 2)


def _of_numbers(name: str, array: Any, kind: str) -> Iterator[tuple[str, str, Any]]:
    yield _has(name, "values so far from 0 that exp overflows or gives 0", abs(array).max() > 700)
    yield _has(name, "values far from 0", abs(array).max() > 30)
    yield _is(name, "all zeros", not array.any())
    if array.ndim == 2:
        yield _has(name, "rows whose largest values are far apart", np.ptp(array.max(axis=1)) > 700)
        yield _has(name, "values far apart within a row", np.ptp(array, axis=1).max() > 700)
        yield _has(name, "a row of zeros", not array.any(axis=1).all())
        yield _has(name, "a column of zeros", not array.any(axis=0).all())
        yield _has(name, "a last row of zeros", not array[-1].any())
        yield _has(name, "a last column of zeros", not array[:, -1].any())
        yield _is(name, "square", array.shape[0] == array.shape[1])
        yield _has(name, "more than one column", array.shape[1] > 1)
        yield _has(name, "more than two columns", array.shape[1] > 2)
        yield _has(name, "more than three columns", array.shape[1] > 3)
        yield _has(
            name,
            "a tie for a row's largest value",
            (array == array.max(axis=1)[:, None]).sum() > len(array),
        )
    yield _is(name, "an array of integers", kind in "iu")
    yield _has(name, "more than one dimension", array.ndim > 1)
    yield _has(name, "entries that add up to 1", np.allclose(array.sum(axis=-1), 1))
    yield _has(name, "a negative value", array.min() < 0)
    yield _has(name, "a zero", not array.all())
    yield _has(name, "a value above 1", array.max() > 1)
    if array.ndim == 1:
        yield _has(name, "equal values", len(np.unique(array)) < len(array))
        yield _is(name, "in ascending order", _is_sorted(array.tolist()))
        values, counts = np.unique(array, return_counts=True)
        yield _has(name, "some values more often than others", np.ptp(counts) > 0)
        if kind in "iu":
            skips = values.tolist() != list(range(len(values)))
            yield _has(name, "a gap in its numbers, counting from 0", skips)
        yield _has(name, "more than two different values", len(np.unique(array)) > 2)


def _of_items(name: str, items: Any) -> Iterator[tuple[str, str, Any]]:
    words = _words(items)
    text = " ".join(words)
    if not isinstance(items, str):
        yield _has(name, "an empty item", any(isinstance(i, list | str) and not i for i in items))
        yield _has(name, "any string in it", bool(words))
        lists = [item for item in items if isinstance(item, list)] or [list(items)]
        repeats = any(len(set(map(repr, each))) < len(each) for each in lists)
        yield _has(name, "repeats", repeats)
        yield _is(name, "in ascending order", _is_sorted(list(items)))
    yield _has(name, "characters beyond ASCII", not text.isascii())
    yield _has(name, "a digit", any(map(str.isdigit, text)))
    yield _has(name, "a capital letter", text != text.lower())
    for mark, called in (("'", "an apostrophe"), ("-", "a hyphen"), ("_", "an underscore")):
        yield _has(name, called, mark in text)
    yield _has(name, "a run of white space", re.search(r"\s\s", text))
    yield _has(name, "a tab or a line break", "\n" in text or "\t" in text)


def _of_a_pair(first: tuple[str, Any], second: tuple[str, Any]) -> Iterator[tuple[str, str, Any]]:
    (name, value), (other, its) = first, second
    array, theirs = numbers_in(value, 2000), numbers_in(its, 2000)
    if type(its) is int and its > 0 and isinstance(value, list | np.ndarray):
        length = f"the length of {name}"
        if (
            array is not None
            and array.ndim == 1
            and array.size
            and 0 <= array.min() <= array.max() < its
        ):
            yield _has(name, f"a class, of the {other}, with no items", len(np.unique(array)) < its)
        yield _is(length, f"a multiple of {other}", len(value) % its == 0)
        yield _is(length, f"less than {other}", len(value) < its)
    if array is not None and theirs is not None and array.ndim and np.any(array % 1):
        yield _has(name, f"a value equal to one in {other}", np.isin(array, theirs).any())
    if _words(value) and _words(its):
        yield _has(name, f"an item that is not in {other}", set(_words(value)) - set(_words(its)))


def _words(value: Any) -> list[str]:
    if isinstance(value, list | tuple | set | dict):
        return [word for item in value for word in _words(item)]
    return [value] if isinstance(value, str) else []


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float | np.number)


def _is_sorted(items: list[Any]) -> bool:
    try:
        return items == sorted(items)
    except (TypeError, ValueError):
        return False
