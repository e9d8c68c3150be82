"""How far a result is from the right one, which tells which edits are worth a second."""

from __future__ import annotations

from difflib import SequenceMatcher
from statistics import fmean
from typing import Any

import numpy as np

from textclf_course.comparing.display import show
from textclf_course.comparing.forms import numbers_in

_MAX_ITEMS = 200


def distance(actual: Any, expected: Any) -> float:
    """Return 0 for the right result, and up to 1 for one that is nothing like it."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        return _of_items(sorted(map(repr, actual.items())), sorted(map(repr, expected.items())))
    if isinstance(expected, tuple) and isinstance(actual, list | tuple):
        return fmean(map(distance, actual, expected)) if len(actual) == len(expected) > 0 else 1
    if isinstance(expected, str) and isinstance(actual, str):
        return _of_items(actual.split(" "), expected.split(" "))
    ours, theirs = numbers_in(actual), numbers_in(expected)
    if ours is not None and theirs is not None and ours.size == theirs.size > 0:
        return 0.1 * (ours.shape != theirs.shape) + 0.9 * _of_numbers(ours.ravel(), theirs.ravel())
    if all(isinstance(value, list | np.ndarray) for value in (actual, expected)):
        return _of_items(*([*map(show, value[:_MAX_ITEMS])] for value in (actual, expected)))
    return 1


def spoils(before: Any, after: Any, expected: Any) -> bool:
    """Say whether a number that was right in one result is wrong in another."""
    if all(isinstance(value, tuple) for value in (before, after, expected)):
        return any(map(spoils, before, after, expected))
    old, new, right = map(numbers_in, (before, after, expected))
    if old is None or new is None or right is None or not old.shape == new.shape == right.shape:
        return False
    return bool((_is_right(old, right) & ~_is_right(new, right)).any())


def _is_right(ours: Any, theirs: Any) -> Any:
    return np.isclose(ours, theirs, 1e-9, 1e-12)


def _of_numbers(ours: Any, theirs: Any) -> float:
    """An entry that is exactly right counts for much more than one that is only near."""
    with np.errstate(all="ignore"):
        gap = np.nan_to_num(abs(ours - theirs) / (abs(ours) + abs(theirs)), nan=1)
        return float(np.where(_is_right(ours, theirs), 0, (1 + gap) / 2).mean())


def _of_items(ours: list[str], theirs: list[str]) -> float:
    return 1 - SequenceMatcher(None, ours[:_MAX_ITEMS], theirs[:_MAX_ITEMS]).ratio()
