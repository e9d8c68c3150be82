"""A slip that nobody listed is explained from what can be observed, and no mark depends on that."""

from dataclasses import replace

import numpy as np
import pytest

from textclf_course.comparing import checked, expect
from textclf_course.comparing.relations import Sample, relations
from textclf_course.grading import confined
from textclf_course.grading.confined import judge

X = np.array([[1.0, 2.0, 7.0], [4.0, 0.5, 3.0], [2.5, 9.0, 6.0], [8.0, 1.5, 0.25]])
RIGHT = X / 3.7


@pytest.mark.parametrize(
    ("actual", "words"),
    [
        (-RIGHT, "negated"),
        (4 * RIGHT, "the number of rows of `X`"),
        (RIGHT / 3, "the number of columns of `X`"),
        (2 * RIGHT, "multiplied by 2"),
        (RIGHT / np.log(10), "base 10"),
        (RIGHT + 1, "too large by 1"),
        (RIGHT.T, "transposed"),
        (RIGHT[::-1], "reverse order"),
        (RIGHT.astype(int), "whole numbers"),
        (RIGHT.round(3), "rounded to 3"),
        (RIGHT + 1e-8, "epsilon"),
        (RIGHT[0], "first row only"),
        (np.vstack([RIGHT[:1], X[1:] ** 2]), "first row only"),
    ],
)
def test_a_difference_is_read(actual, words):
    [(_, says)] = relations([Sample(actual, RIGHT, {"X": X})])
    assert words in says


@pytest.mark.parametrize("seed", range(5))
def test_nothing_is_said_of_unrelated_results(seed):
    ours, theirs = np.random.default_rng(seed).normal(size=(2, 4, 3))
    assert relations([Sample(ours, theirs, {"X": X})]) == []


def test_a_visible_check_reads_the_difference_too():
    def column_sums(X):
        return X.sum(axis=1)

    with pytest.raises(AssertionError, match="each row of `X`, and not for each column"):
        expect(checked(column_sums)(X), X.sum(axis=0))


def test_a_visible_check_prints_enough_digits():
    with pytest.raises(AssertionError, match=r"Got +0\.7310585686\nExpected +0\.7310585786"):
        expect(0.7310585686, 0.7310585786)


def explanation(master, name, body):
    [result] = judge(master, master.code({name: master.answer(name, body)}), 0, only=name).questions
    return " ".join(slip.says for slip in result.slips)


GUARD = "if not values:\n    return 0\n"
TWO_SLIPS = """\
total = 0
for value in values:
    total = value
return 100 * total / len(values)"""
WITH_A_WHILE = """\
n, total = 1, 0
while n != len(values):
    total += values[n]
    n += 1
return total / len(values)"""
IN_A_LOOP = """\
found = []
for n in range(len(z)):
    z = -z
    found.append(np.exp(-np.logaddexp(0, z[n])))
return found"""


@pytest.mark.parametrize(
    ("name", "body", "words"),
    [
        ("mean", "return sum(values)", "the length of `values`"),
        ("mean", GUARD + "return sum(values[1:]) / len(values)", "belongs in `values[1:]`"),
        ("mean", GUARD + "return values[len(values)]", "IndexError (list index out of range) at"),
        ("mean", GUARD + "for v in values:\n    return v / len(values)", "inside the loop"),
        ("mean", GUARD + "return (sum(values) + 1) / (len(values) + 2)", "in two places"),
        ("mean", GUARD + TWO_SLIPS, "A small change to each makes every test pass"),
        ("words", "text.lower()\nreturn text.split()[1:]", "whose result is not kept"),
        ("mean", GUARD + "a = sum(values[1:])\nreturn a / len(values[1:])", "the other places"),
        ("mean", GUARD + WITH_A_WHILE, "look at the value `1`"),  # many of its edits never end
        ("sigmoid", "e = np.exp(2 * z)\nreturn e / (e + np.exp(z))", "NaN first appears in"),
        ("sigmoid", IN_A_LOOP, "leaves in `z` for the next"),
        ("words", "return [w for w in text.lower().split()][::-1]", "reverse"),
    ],
)
def test_an_unlisted_slip_is_explained(toy_master, name, body, words):
    assert words in explanation(toy_master, name, body)


def test_two_listed_mistakes_are_both_named_and_thin_evidence_is_admitted(toy_master):
    says = explanation(toy_master, "words", "return text.split(' ')")
    hedge = "This fits your results, though another slip might too:"
    assert says == f"{hedge} Lower the case first. {hedge} Tabs split too."


def test_every_line_is_named_in_which_what_is_missing_could_go(toy_master):
    says = explanation(toy_master, "sigmoid", "b = np.logaddexp(0, -z)\nc = np.exp(b)\nreturn c")
    assert "look at the sign of `np.logaddexp(0, -z)`; or in the line `c = np.exp(b)`" in says
    assert "A small change in any one of these places makes every test pass." in says


def test_a_listed_mistake_needs_no_section_of_the_book(toy_master):
    master = replace(toy_master, mistakes_text=toy_master.mistakes_text.replace("toy-mean", ""))
    assert explanation(master, "words", "return text.split()") == "Lower the case first."


def test_a_listed_mistake_is_named_beside_an_unlisted_slip(toy_master):
    says = explanation(toy_master, "sigmoid", "return np.exp(z) / (3 + np.exp(z))")
    assert "`exp(1000)` overflows." in says
    assert "look at the value `3`. A small change there leaves only one other slip." in says


def test_no_explanation_changes_a_mark(toy_master, monkeypatch):
    code = toy_master.code({"mean": toy_master.answer("mean", "return sum(values[1:]) / 3")})
    with_time = judge(toy_master, code, 0)
    monkeypatch.setattr(confined, "EXPLAINING_SECONDS", 0)
    without = judge(toy_master, code, 0)
    assert [q.points for q in without.questions] == [q.points for q in with_time.questions]
