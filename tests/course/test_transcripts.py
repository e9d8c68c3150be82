"""Work is shared between notebooks that give the same replies, and no mark depends on that."""

import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from textclf_course.assignments.master import Master
from textclf_course.assignments.mistakes import listed_mistakes
from textclf_course.grading.confined import judge
from textclf_course.judging import hidden_tests
from textclf_course.sandbox import transcripts
from textclf_course.sandbox.limits import Limits

GUARD = "if not values:\n    return 0.0\n"


@pytest.fixture(autouse=True)
def forget(monkeypatch):
    def forget():
        monkeypatch.setattr(transcripts, "_past", transcripts._Past())

    forget()
    return forget


def marked(master, body, limits=Limits()):  # noqa: B008
    code = master.code({"mean": master.answer("mean", body)})
    [result] = judge(master, code, 0, limits, only="mean").questions
    return result


def with_test(master: Master, old, new):
    assert old in master.notebook_text
    return replace(master, notebook_text=master.notebook_text.replace(old, new))


def test_a_test_cell_is_run_once_for_answers_that_give_the_same_results(toy_master, monkeypatch):
    runs, run = [], hidden_tests._run
    monkeypatch.setattr(hidden_tests, "_run", lambda *a: runs.append(a) or run(*a))
    for body in ("return sum(values) / len(values)", "return sum(values[::-1]) / len(values)"):
        assert marked(toy_master, GUARD + body).points == 4
    assert len(runs) == 1


@pytest.mark.parametrize("seed", range(3))
def test_a_verdict_does_not_depend_on_who_was_judged_before(toy_master, forget, seed):
    rng = random.Random(seed)
    options = {name: [toy_master.answer(name)] for name in toy_master.exercises}
    for mistake in listed_mistakes(toy_master):
        options[mistake.exercise].append(mistake.source(toy_master))
    options["mean"].append(toy_master.answer("mean", GUARD + "return sum(values[1:]) / 3"))
    codes = [toy_master.code({n: rng.choice(its) for n, its in options.items()}) for _ in range(8)]
    together = [judge(toy_master, code, 0) for code in codes]
    assert together == [forget() or judge(toy_master, code, 0) for code in codes]


def test_no_call_is_made_twice(toy_master):
    marked(toy_master, GUARD + "return sum(values) / len(values)")
    once_each = """\
seen = mean.__dict__.setdefault("seen", [])
assert values not in seen
seen.append(values)
return sum(values) / len(values) if values else 1.0"""
    assert marked(toy_master, once_each).points == 3


def test_an_endless_loop_costs_only_its_own_behaviour(toy_master):
    marked(toy_master, GUARD + "return sum(values) / len(values)")
    body = "while not values:\n    pass\nreturn sum(values) / len(values)"
    assert marked(toy_master, body, Limits(seconds=0.3)).points == 3


def test_inputs_that_are_not_seeded_are_not_mixed_up(toy_master):
    master = with_test(toy_master, "q.rng.integers", "np.random.default_rng().integers")
    for extra in ("", " + 1e-13", " - 1e-13", ""):
        assert marked(master, f"{GUARD}return sum(values) / len(values){extra}").points == 4


def test_a_definition_may_use_a_variable_of_its_cell(toy_master):
    start = "q = Question(mean"
    master = with_test(toy_master, start, f"least = 1\\ndef f(n=least): pass\\n{start}")
    for _ in range(2):
        assert sum(question.points for question in judge(master, master.code(), 0).questions) == 15


def test_a_test_cell_may_use_a_variable_of_an_earlier_one(toy_master):
    master = with_test(toy_master, "q = Question(mean", "sizes = 1, 5\\nq = Question(mean")
    master = with_test(master, "in (1, 5)", "in sizes")
    for factor in ("1", "(1 + 1e-13)"):  # the same replies to the first cell, but not the second
        body = f"return {factor} * np.exp(-np.logaddexp(0, -z))"
        verdict = judge(master, master.code({"sigmoid": master.answer("sigmoid", body)}), 0)
        assert sum(question.points for question in verdict.questions) == 15


def test_a_grading_process_does_not_import_nbgrader():
    program = (
        "import sys, textclf_course.grading.job, textclf_course.grading.confined\n"
        "sys.exit(bool({'nbgrader', 'sqlalchemy', 'sklearn'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def test_the_courses_own_test_cells_can_be_skipped():
    paths = sorted(Path(__file__).parents[2].glob("solutions/*/*.ipynb"))
    assert len(paths) > 1
    assert [path.stem for path in paths if not hidden_tests._stand_alone(Master.load(path))] == []
