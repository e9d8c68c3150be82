"""Slips that resemble a listed mistake, or each other, are not taken for what they are not."""

from tests.assignments.students import marked

ONE_BRANCH_WRONG = """\
import math

def one(t):
    if t < 0:
        return 1 / (1 + math.exp(t))
    return 1 / (1 + math.exp(-t))

return np.array([one(float(t)) for t in z.ravel()]).reshape(z.shape)"""
TWO_PLAIN_SLIPS = """\
m = X.shape[1]
error = y - sigmoid(X @ w + b)
return (1 / m) * (X.T @ error), (1 / m) * np.sum(error)"""


def sentences(assignment, name, body):
    [result] = marked(assignment, only=name, **{name: body}).questions
    return [slip.says for slip in result.slips]


def test_a_listed_mistake_that_an_edit_made_is_not_the_students():
    # `1 - ...` in the wrong branch gives the listed mistake that loses tiny probabilities.
    [says] = sentences("a4", "sigmoid", ONE_BRANCH_WRONG)
    assert "`return 1 / (1 + math.exp(t))`" in says
    assert "tiny probability" not in says


def test_an_edit_that_suits_some_inputs_by_chance_does_not_hide_two_slips():
    [says] = sentences("a4", "binary_gradient", TWO_PLAIN_SLIPS)
    assert "order of the parts of `y - sigmoid(X @ w + b)`" in says
    assert "`m = X.shape[1]`" in says


def test_a_complaint_is_made_once_whatever_its_numbers():
    body = "return np.random.default_rng(seed).integers(1, n_items + 2, (n_resamples, n_items))"
    assert sum("must lie from" in says for says in sentences("a6", "draw_resamples", body)) == 1
