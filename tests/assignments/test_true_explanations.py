"""On the real exercises, an explanation points at the slip, and not at what resembles it."""

import pytest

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
NEVER_UPDATED = """\
def loss(t):
    return -special.log_softmax(logits / t, axis=1)[range(len(y_true)), y_true].mean()

best, least = candidates[0], loss(candidates[0])
for t in candidates:
    if loss(t) < least:
        best = t
return best"""
WHOLE_COLUMNS = """\
def loss(t):
    logs = special.log_softmax(logits / t, axis=1)
    return -logs[:, y_true].mean()

return min(candidates, key=loss)"""
STALE = """\
W, b = np.zeros((n_classes, X.shape[1])), np.zeros(n_classes)
history = [float(np.log(n_classes))]
for _ in range(n_steps):
    Z = class_logits(X, W, b)
    slopes = softmax_gradient(X, y, W, b)
    W, b = W - learning_rate * (slopes[0] + 2 * l2 * W), b - learning_rate * slopes[1]
    history.append(cross_entropy(Z, y).mean() + l2 * np.sum(W**2))
return W, b, history"""
SWAPPED = """\
candidates = np.unique(scores)[::-1]
p, r = threshold_sweep(y_true, scores, candidates)
f = f_measure(r, p, beta)
return candidates[np.argmax(f)]"""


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


@pytest.mark.parametrize(
    ("assignment", "name", "body", "words"),
    [
        ("a8", "best_temperature", NEVER_UPDATED, "whether `least` should stay as it is"),
        ("a8", "best_temperature", WHOLE_COLUMNS, "which entries"),  # the edit alone needs NumPy
        ("a5", "train_softmax", STALE, "whether `Z` is still up to date"),
        ("a4", "predict_proba", "return sigmoid(X.dot(w + b))", "the brackets in `X.dot(w + b)`"),
        (
            "a3",
            "posteriors",
            "return np.exp(log_joint / logsumexp(log_joint)[:, None])",
            "the operator in `log_joint /",
        ),
    ],
    ids=["never updated", "whole columns", "stale", "brackets", "a quotient of logarithms"],
)
def test_the_piece_is_pointed_out(assignment, name, body, words):
    assert words in " ".join(sentences(assignment, name, body))


def test_both_places_are_named_in_which_a_swap_could_be_undone():
    says = " ".join(sentences("a2", "best_threshold", SWAPPED))
    assert "`p, r = threshold_sweep(" in says
    assert "`f_measure(r, p, beta)`" in says


def test_the_line_that_feeds_an_edit_is_named_when_the_slip_could_be_there():
    # Dropping the formula's own `+ 1` makes up for the wrong count.
    body = (
        "n = len(counts.indptr)\n"
        "df = (counts > 0).sum(axis=0)\n"
        "return np.log(n + 1) - np.log(df + 1) + 1"
    )
    [says] = sentences("a1", "smoothed_inverse_document_frequency", body)
    assert "`n = len(counts.indptr)`" in says
    assert "`df = " not in says


def test_an_edit_that_only_suits_the_tests_is_not_pointed_at():
    # 1.0 in place of 0.0 is right until a class has no hits either.
    body = (
        "with np.errstate(all='ignore'):\n"
        "    return np.where(fp == 0, 0.0, tp / (tp + fp)), np.where(fn == 0, 0.0, tp / (tp + fn))"
    )
    assert "the value `0.0`" not in " ".join(sentences("a2", "precision_recall", body))


def test_a_listed_mistake_is_not_named_for_one_who_is_right_where_it_goes_wrong():
    body = (
        "own = logits[np.arange(len(logits)), y_true]\n"
        "return min(candidates, key=lambda t: np.mean(special.logsumexp(logits, axis=1) - own / t))"
    )
    said = sentences("a8", "best_temperature", body)
    assert said
    assert "highest cross-entropy" not in " ".join(said)


@pytest.mark.parametrize(
    "start", ["np.array([0] * n_classes)", "np.zeros_like(y, shape=n_classes)"]
)
def test_an_edit_that_helps_by_making_a_list_is_put_down_to_the_type(start):
    body = f"p = {start}\nfor k in range(n_classes):\n    p[k] = np.mean(y == k)\nreturn p"
    assert "the type of" in " ".join(sentences("a3", "class_priors", body))


def test_an_elif_that_should_be_an_else_is_not_put_down_to_a_variable():
    body = (
        "table = np.zeros((2, 2), dtype=int)\n"
        "for y, a, b in zip(y_true, pred_a, pred_b):\n"
        "    if a == y:\n"
        "        table[0, int(b != y)] += 1\n"
        "    elif b == y:\n"
        "        table[1, 0] += 1\n"
        "    elif a == b:\n"
        "        table[1, 1] += 1\n"
        "return table"
    )
    assert "when `a == b` is false" in " ".join(sentences("a6", "agreement_table", body))
