"""Checks of arguments that several modules share. Each error names the argument at fault."""

from collections.abc import Iterable
from numbers import Integral, Real
from typing import Any

import numpy as np
import scipy  # which loads `scipy.sparse` only when it is used
from numpy.typing import ArrayLike, NDArray


def one_column(values: Any, name: str) -> Any:
    """Return the values in a data frame's only column, and anything else as it is.

    A loop over a pandas DataFrame yields the names of its columns, and not its rows.
    """
    if not hasattr(values, "columns"):
        return values
    if len(values.columns) != 1:
        raise ValueError(
            f"{name} is a table with the columns {list(values.columns)!r:.80}: pass one of them"
        )
    return np.asarray(values)[:, 0]


def check_text(text: str) -> str:
    """Return the text, refusing anything but one string."""
    if not isinstance(text, str):
        raise TypeError(f"text must be one string, not a {type(text).__name__}")
    return text


def check_texts(texts: Iterable[str], name: str = "texts") -> list[str]:
    """Return the strings as a list, refusing a bare string and items of any other type."""
    if isinstance(texts, str | bytes):
        raise TypeError(f"{name} must be a list of strings, not one string: wrap it in [ ]")
    items = list(one_column(texts, name))
    for index, item in enumerate(items):
        if not isinstance(item, str):
            raise TypeError(f"{name}[{index}] is {item!r:.40}, not a string")
    return items


def check_same_length(**named: Any) -> None:
    """Refuse sequences or matrices whose numbers of rows differ."""
    lengths = {}
    for name, value in named.items():
        if isinstance(value, str | bytes) or not hasattr(value, "__len__"):
            raise TypeError(f"{name} must be a list or an array, not a {type(value).__name__}")
        lengths[name] = value.shape[0] if scipy.sparse.issparse(value) else len(value)
    if len(set(lengths.values())) > 1:
        found = ", ".join(f"{name} has {length}" for name, length in lengths.items())
        raise ValueError(f"lengths differ: {found}")


def check_finite(**named: Any) -> None:
    """Refuse arrays or sparse matrices that hold NaN or infinity."""
    for name, value in named.items():
        is_sparse = scipy.sparse.issparse(value)
        values = value.tocsr().data if is_sparse else np.asarray(value, dtype=float)
        if not np.isfinite(values).all():
            raise ValueError(f"{name} contains NaN or infinity")


def check_non_negative(**named: float) -> None:
    """Refuse anything but finite numbers of at least 0."""
    for name, value in named.items():
        if not isinstance(value, Real) or not 0 <= float(value) < np.inf:
            raise ValueError(f"{name} must be a finite, non-negative number, not {value!r}")


def check_positive_integer(**named: int) -> None:
    """Refuse anything but whole numbers of at least 1."""
    for name, value in named.items():
        if not isinstance(value, Integral) or int(value) < 1:
            raise ValueError(f"{name} must be a whole number of at least 1, not {value!r}")


def ngram_sizes(ngram_range: tuple[int, int]) -> range:
    """Return the lengths that `(low, high)` stands for, both ends included."""
    match ngram_range:
        case (int() | np.integer() as low, int() | np.integer() as high) if 1 <= low <= high:
            return range(low, high + 1)
    raise ValueError(
        f"ngram_range must be whole numbers (low, high) with 1 <= low <= high, not {ngram_range!r}"
    )


def as_weights(sample_weight: ArrayLike, n_items: int) -> NDArray[np.float64]:
    """Return a weight for each item, refusing negative weights and weights that are all zero."""
    weights = np.asarray(one_column(sample_weight, "sample_weight"), dtype=float)
    if weights.shape != (n_items,):
        raise ValueError(
            f"sample_weight must hold a number for each of {n_items} items, not {weights.shape}"
        )
    check_finite(sample_weight=weights)
    if (weights < 0).any():
        raise ValueError("sample_weight contains a negative number")
    if not weights.any():
        raise ValueError("every weight in sample_weight is zero")
    return weights


def check_choice(name: str, value: object, choices: Iterable[object]) -> None:
    """Refuse a value that is not one of the choices."""
    allowed = list(choices)
    if value not in allowed:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, allowed))}, not {value!r}")
