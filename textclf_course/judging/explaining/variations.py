"""Other inputs made from a test's own: smaller ones, and ones that differ in one respect."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from textclf_course.comparing.forms import is_sparse
from textclf_course.marking.trials import Case

Dimension = list[tuple[int, int]]  # the arguments, and their axes, that must have one length


def shape(value: Any) -> tuple[int, ...]:
    """Return the shape of an array or the length of a list, and nothing for anything else."""
    return (len(value),) if isinstance(value, list) else getattr(value, "shape", ())


def dimensions(case: Case, known: Sequence[Case]) -> list[Dimension]:
    """Group the axes that have equal lengths in every known case."""
    alike = [other for other in known if len(other) == len(case)]
    by_lengths: dict[tuple[Any, ...], Dimension] = defaultdict(list)
    for n, value in enumerate(case):
        for axis in range(len(shape(value))):
            by_lengths[tuple(shape(other[n])[axis:][:1] for other in alike)].append((n, axis))
    return list(by_lengths.values())


def smaller(case: Case, known: Sequence[Case]) -> Iterator[Case]:
    """Yield the case without some of its items, words or characters."""
    for length, dimension in _longest_first(case, known):
        everything = list(range(length)) if 1 < length <= 1000 else []
        halves = [everything[: length // 2], everything[length // 2 :]] if length > 3 else []
        for kept in [*halves, *(everything[:n] + everything[n + 1 :] for n in everything[:6])]:
            if kept:
                yield _keeping(case, dimension, kept)
    for n, value in enumerate(case):
        if isinstance(value, str) and not _is_a_setting(n, known):
            yield from (_with(case, n, less) for less in _shorter(value))
        elif isinstance(value, list) and len(value) <= 4:
            for k, item in enumerate(value):
                lists = ([*value[:k], less, *value[k + 1 :]] for less in _shorter(item))
                yield from (_with(case, n, each) for each in lists if " " in repr(item))


def plainer(case: Case) -> Iterator[Case]:
    """Yield the case with fewer digits. A huge argument keeps its shape, which is its point."""
    yield tuple(map(_short_entries, case))
    yield from (tuple(_rounded(value, decimals) for value in case) for decimals in (1, 2, 4))


def crossed(case: Case, others: Sequence[Case]) -> Iterator[Case]:
    """Yield the case with one number doubled, or with one argument from another case."""
    for n, value in enumerate(case):
        if type(value) in (int, float) and 0 < value < 100:
            yield _with(case, n, 2 * value)
    for other in others:
        for n, (ours, theirs) in enumerate(zip(case, other, strict=False)):
            fits = shape(ours) == shape(theirs) or isinstance(ours, list)
            if fits and repr(ours) != repr(theirs):
                yield _with(case, n, theirs)


def varied(case: Case, known: Sequence[Case], rng: np.random.Generator) -> list[Case]:
    """Return cases that differ from this one in their order, size, type or one value."""
    found = [*crossed(case, [known[n] for n in rng.permutation(len(known))[:2]])]
    for length, dimension in _longest_first(case, known):
        if 0 < length <= 60:
            order = rng.permutation(length).tolist()
            orders = [order, order[1:], order + order[:1], sorted(order)[::-1]]
            found += [_keeping(case, dimension, each) for each in orders if each]
    for n, value in enumerate(case):
        if (is_sparse(value) or isinstance(value, np.ndarray)) and value.dtype.kind in "if":
            array = value.toarray() if is_sparse(value) else value
            if array.size:
                copied = array.copy()
                copied.flat[rng.integers(array.size)] = rng.choice(array.ravel())
                others = [copied, rng.permutation(array)]
                if array.min() < 0:
                    others += [-array, array - array.max()]
                if array.ndim == 2:  # which parts an empty row from an empty column
                    others += [array + (np.arange(len(array)) == 0)[:, None] * (array == 0)]
                    others += [array + (np.arange(array.shape[1]) == 0) * (array == 0)]
                others += [np.round(0.7 * array, 6)] if array.dtype.kind == "f" else []
                kind = type(value) if is_sparse(value) else np.asarray
                found += [_with(case, n, kind(other)) for other in others]
    return [found[n] for n in rng.permutation(len(found))]


def redrawn(case: Case, known: Sequence[Case], rng: np.random.Generator) -> Case:
    """Return a case that is varied, and then has some entries of one argument drawn from others.

    That makes ties, repeats and absent classes, on which an edit that only suits the tests fails.
    """
    case = next(iter(varied(case, known, rng)), case)
    n = int(rng.integers(len(case)))
    if isinstance(case[n], str) and not _is_a_setting(n, known):
        texts = [str(each[n]) for each in known if n < len(each)]
        other = texts[rng.integers(len(texts))]
        return _with(case, n, case[n][: rng.integers(40)] + other[rng.integers(len(other) + 1) :])
    return _with(case, n, _redrawn(case[n], rng))


def _redrawn(value: Any, rng: np.random.Generator) -> Any:
    if is_sparse(value):
        return type(value)(_redrawn(value.toarray(), rng))
    if isinstance(value, np.ndarray) and value.size:
        return np.where(
            rng.random(value.shape) < 0.6, value, rng.choice(value.ravel(), value.shape)
        )
    if isinstance(value, list) and all(isinstance(item, list) for item in value):
        return [_redrawn(item, rng) for item in value]
    if isinstance(value, list):
        return [item if rng.random() < 0.6 else value[rng.integers(len(value))] for item in value]
    return value


def _longest_first(case: Case, known: Sequence[Case]) -> list[tuple[int, Dimension]]:
    sized = [(shape(case[each[0][0]])[each[0][1]], each) for each in dimensions(case, known)]
    return sorted(sized, reverse=True)


def _is_a_setting(n: int, known: Sequence[Case]) -> bool:
    return all(re.fullmatch(r"[\w-]+", str(case[n])) for case in known if n < len(case))


def _shorter(value: Any) -> Iterator[Any]:
    """Yield a text without one word, or else without one character; or a list without one item."""
    if isinstance(value, list):
        yield from (value[:k] + value[k + 1 :] for k in range(min(len(value), 8)))
    elif isinstance(value, str):
        words = re.findall(r"\S+\s*|\s+", value)
        for pieces in (words[:20] * (len(words) > 1), list(value) * (len(value) < 12)):
            yield from ("".join(pieces[:k] + pieces[k + 1 :]) for k in range(len(pieces)))


def _with(case: Case, n: int, value: Any) -> Case:
    return (*case[:n], value, *case[n + 1 :])


def _keeping(case: Case, dimension: Dimension, kept: list[int]) -> Case:
    values = list(case)
    for n, axis in dimension:
        if isinstance(values[n], list):
            values[n] = [values[n][index] for index in kept]
        else:
            values[n] = values[n][(slice(None),) * axis + (kept,)]
    return tuple(values)


def _rounded(value: Any, decimals: int) -> Any:
    if isinstance(value, np.ndarray) and value.dtype.kind == "f":
        return value.round(decimals)
    return round(value, decimals + 1) if isinstance(value, float) else value


def _short_entries(value: Any) -> Any:
    if is_sparse(value) and min(value.shape) > 20:
        return type(value)(([1, 2], ([0, 1], [0, 1])), shape=value.shape)
    if isinstance(value, np.ndarray) and value.size > 400:
        return np.full(value.shape, 0.5 if value.dtype.kind == "f" else 1)
    return value
