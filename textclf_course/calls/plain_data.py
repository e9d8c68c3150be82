"""Plain data to and from JSON. Unlike a pickle, decoding runs nothing that the sender chose."""

from __future__ import annotations

import base64
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from textclf_course.comparing.forms import Items, plain

_ARRAY_KINDS = "biufU"
_MAX_DIMENSION = 10**7
_SPARSE_FORMATS = {"csr": sparse.csr_array, "csc": sparse.csc_array, "coo": sparse.coo_array}


@dataclass(frozen=True)
class Opaque:
    """Stands for an object that is not plain data, such as a function."""

    type_name: str

    def __repr__(self) -> str:
        return f"<{self.type_name}>"


def encode(value: Any) -> Any:
    """Return `value` as JSON's types. Every container becomes a list that starts with a tag."""
    if isinstance(value, np.generic | np.ndarray) and value.ndim == 0:
        value = plain(value)
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, np.ndarray):
        if value.dtype.kind not in _ARRAY_KINDS:
            return encode(value.tolist())
        content = base64.b64encode(value.tobytes()).decode()
        return ["array", value.dtype.str, list(value.shape), content]
    if sparse.issparse(value):
        parts = map(encode, _entries(value))
        return ["sparse", value.format, [int(size) for size in value.shape], *parts]
    if isinstance(value, dict):
        return ["dict", *([encode(key), encode(item)] for key, item in value.items())]
    if isinstance(value, Items):
        return ["items", value.type_name, *map(encode, value)]
    if isinstance(value, list):
        return ["list", *map(encode, value)]
    if isinstance(value, tuple | set | frozenset):
        return ["tuple" if isinstance(value, tuple) else "set", *map(encode, value)]
    simpler = plain(value)
    return ["opaque", type(value).__name__] if simpler is value else encode(simpler)


def decode(data: Any) -> Any:
    """Return the value that `encode` was given. Anything malformed raises an exception."""
    match data:
        case None | str() | int() | float():
            return data
        case ["list", *items]:
            return [decode(item) for item in items]
        case ["items", str(type_name), *items]:
            given = Items(map(decode, items))
            given.type_name = type_name[:80]
            return given
        case ["tuple", *items]:
            return tuple(map(decode, items))
        case ["set", *items]:
            return set(map(decode, items))
        case ["dict", *pairs]:
            return {decode(key): decode(item) for key, item in pairs}
        case ["array", str(dtype), shape, str(content)] if np.dtype(dtype).kind in _ARRAY_KINDS:
            return np.frombuffer(base64.b64decode(content), dtype).reshape(_shape(shape)).copy()
        case ["sparse", str(layout), shape, values, *coordinates]:
            return _sparse(layout, _shape(shape), decode(values), *map(decode, coordinates))
        case ["opaque", str(type_name)]:
            return Opaque(type_name[:80])
    raise ValueError("not plain data")


def _entries(matrix: Any) -> tuple[Any, ...]:
    """Return a sparse matrix's values, and their coordinates along each axis."""
    if matrix.format == "csr" and matrix.ndim == 2:  # the usual case, and SciPy's way is slow
        starts = matrix.indptr
        rows = np.arange(matrix.shape[0], dtype=starts.dtype).repeat(starts[1:] - starts[:-1])
        return matrix.data[: len(rows)], rows, matrix.indices[: len(rows)]
    entries = sparse.coo_array(matrix)
    return entries.data, *entries.coords


def _sparse(layout: str, shape: tuple[int, ...], values: Any, *coordinates: Any) -> Any:
    """Undo `_entries`. Either way, SciPy checks that every index is within the shape."""
    if layout != "csr" or len(shape) != 2:
        matrix = sparse.coo_array((values, coordinates), shape=shape)
        return _SPARSE_FORMATS.get(layout, sparse.csr_array)(matrix)
    if values.dtype.kind == "U" or values.dtype == np.float16 or not values.dtype.isnative:
        raise ValueError("SciPy builds such a matrix, but cannot use it")
    rows, columns = coordinates
    starts = np.sort(rows).searchsorted(np.arange(shape[0] + 1)).astype(columns.dtype)
    if starts[-1] != len(values):
        raise ValueError("a row is out of range")
    matrix = sparse.csr_array((values, columns, starts), shape=shape)
    matrix.check_format()
    matrix.sum_duplicates()
    return matrix


def _shape(sizes: list[int]) -> tuple[int, ...]:
    # An empty or sparse array can claim any shape in a few bytes.
    if len(sizes) > 2 and np.prod([float(max(size, 1)) for size in sizes]) > _MAX_DIMENSION:
        raise ValueError("the array is too large")
    if not all(0 <= size <= _MAX_DIMENSION for size in sizes):
        raise ValueError("the array is too large")
    return tuple(sizes)
