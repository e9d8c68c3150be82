import json
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays
from scipy import sparse

from textclf_course.calls.plain_data import Opaque, decode, encode

atoms = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
nested = st.recursive(
    atoms,
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(atoms, inner),
    max_leaves=10,
)


def across(value):
    return decode(json.loads(json.dumps(encode(value))))


@given(nested | st.sets(atoms))
def test_python_values_come_back_equal(value):
    assert across(value) == value


@given(
    arrays.arrays(st.sampled_from(["?", "i4", "u1", "f8", "U3"]), arrays.array_shapes(min_side=0))
)
def test_arrays_come_back_exactly_and_writable(array):
    result = across(array.T)
    np.testing.assert_array_equal(result, array.T, strict=True)
    assert result.flags.writeable


@pytest.mark.parametrize("kind", [sparse.csr_array, sparse.csc_matrix, sparse.lil_array])
def test_sparse_matrices_stay_sparse(kind):
    result = across(kind(np.array([[0, 2, 0], [1, 0, 0]])))
    assert sparse.issparse(result)
    assert result.toarray().tolist() == [[0, 2, 0], [1, 0, 0]]


@pytest.mark.parametrize("seed", range(5))
def test_rows_stored_out_of_order_and_with_repeats_keep_their_values(seed):
    rng = np.random.default_rng(seed)
    starts = np.cumsum([0, *rng.integers(0, 6, 7)])
    entries = rng.normal(size=starts[-1]), rng.integers(0, 4, starts[-1]), starts
    matrix = sparse.csr_array(entries, shape=(7, 5))
    result = across(matrix)
    assert result.has_canonical_format
    np.testing.assert_allclose(result.toarray(), matrix.toarray(), rtol=1e-12)


def test_other_objects_do_not_travel():
    given = [Counter("aa"), np.float32(2), np.array(3), iter("ab"), len]
    assert across(given) == [{"a": 2}, 2, 3, ["a", "b"], Opaque("builtin_function_or_method")]


@pytest.mark.parametrize(
    "forged",
    [
        ["array", "O", [1], "AAAAAAAAAAA="],
        ["array", "f8", [10**12, 0], ""],
        ["sparse", "csr", [1, 1], *map(encode, (np.ones(1), np.array([5]), np.array([0])))],
        ["sparse", "csr", [1, 1], *map(encode, (np.ones(1), np.array([-1]), np.array([0])))],
        ["sparse", "csr", [1, 1], *map(encode, (np.ones(1), np.array([0]), np.array([5])))],
        ["sparse", "csr", [2, 1], *map(encode, (np.ones(2), np.array([0, 1]), np.array([0])))],
        ["sparse", "csr", [1, 1], *map(encode, (np.ones(1, "f2"), np.array([0]), np.array([0])))],
        ["pickle", "cos"],
    ],
)
def test_forged_data_is_refused(forged):
    with pytest.raises(ValueError):
        decode(forged)
