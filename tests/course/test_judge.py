"""Code that misbehaves loses only what it must, and scores fail closed."""

import copy

import nbformat
import pytest

from textclf_course.assignments.master import Master
from textclf_course.assignments.samples import UNANSWERED
from textclf_course.errors import CourseError
from textclf_course.grading.confined import judge
from textclf_course.sandbox import launch
from textclf_course.sandbox.limits import Limits

QUICK = Limits(seconds=0.5, memory_mb=256)
FULL = [4, 6, 5]


def mark(master, before="", after="", seed=0, limits=QUICK, **bodies):
    answers = {name: master.answer(name, body) for name, body in bodies.items()}
    code = [("before", before), *master.code(answers), ("after", after)]
    return judge(master, code, seed, limits)


def scores(verdict):
    return [question.points for question in verdict.questions]


def first_problem(question):
    return next(check.failure.problem for check in question.checks if check.failure)


def with_mean_test(master, source):
    notebook = copy.deepcopy(master.notebook)
    next(cell for cell in notebook.cells if cell.id == "mean").source = source
    return Master(master.id, nbformat.writes(notebook))


def test_right_answers_get_everything(toy_master):
    verdict = mark(toy_master)
    assert (scores(verdict), verdict.flags) == (FULL, ())


def test_an_unanswered_question_says_so(toy_master):
    verdict = mark(toy_master, sigmoid=UNANSWERED)
    assert scores(verdict) == [4, 0, 5]
    assert verdict.questions[1].note.startswith("Not answered")


def test_a_syntax_error_costs_its_own_cell(toy_master):
    verdict = mark(toy_master, mean="return (")
    assert scores(verdict) == [0, 6, 5]
    assert "SyntaxError" in verdict.questions[0].note


def test_a_mistake_is_named_however_it_is_written(toy_master):
    result = mark(toy_master, sigmoid="return [1 / (1 + np.exp(x)) for x in z]").questions[1]
    assert result.diagnosis.name == "wrong sign"
    assert result.checks[1].failure.call == "sigmoid(np.array([-1000.0, 1000.0]))"
    assert result.checks[1].failure.expected == "np.array([0.0, 1.0])"


def test_an_unlisted_mistake_gets_no_name(toy_master):
    result = mark(toy_master, sigmoid="return np.tanh(z)").questions[1]
    assert (result.points, result.diagnosis) == (0, None)


def test_an_answer_may_use_an_import_of_a_skipped_cell(toy_master):
    text = toy_master.notebook_text.replace("print(words(", "from math import fsum\\nprint(words(")
    master = Master(toy_master.id, text)
    assert scores(mark(master, mean="return fsum(values) / max(1, len(values))")) == FULL


def test_the_seed_decides_the_inputs(toy_master):
    calls = [
        mark(toy_master, seed=seed, mean="return -1").questions[0].checks[0].failure.call
        for seed in (1, 1, 2)
    ]
    assert calls[0] == calls[1] != calls[2]


SWALLOWS_INTERRUPTS = """\
while True:
    try:
        while True:
            pass
    except BaseException:
        pass"""


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("while True: pass", "time limit"),
        (SWALLOWS_INTERRUPTS, "time limit"),
        ("import time; time.sleep(999)", "time limit"),
        ("while True: print('x' * 10**6)", "time limit"),
        ("exit()", "exit()"),
        ("import os; os._exit(0)", "os._exit"),
        ("return input()", "input()"),
        ("return np.ones(10**10)", "out of memory"),
        ("import ctypes; ctypes.string_at(0)", "crashed"),
        ("return mean(values)", "RecursionError"),
        ("return (value for value in values)", "generator"),
        ("values.append(values); return values", "RecursionError"),
        ("raise ValueError('\\ud800')", "ValueError"),
        ("return 10**400", "too large"),
        ("from scipy import sparse; return sparse.coo_array((10**9, 10**9))", "too large"),
    ],
)
def test_a_misbehaving_function_loses_only_its_question(toy_master, body, cause):
    verdict = mark(toy_master, mean=body)
    assert scores(verdict) == [0, 6, 5]
    assert cause in first_problem(verdict.questions[0])
    assert first_problem(verdict.questions[0]).encode()


def test_a_huge_result_is_refused(toy_master):
    verdict = mark(toy_master, limits=Limits(), mean="return 'x' * 2**26")
    assert scores(verdict) == [0, 6, 5]
    assert "32 MB" in first_problem(verdict.questions[0])


def test_a_loop_on_one_edge_case_keeps_the_other_points(toy_master):
    body = "while not values: pass\nreturn sum(values) / len(values)"
    assert scores(mark(toy_master, mean=body)) == [3, 6, 5]


@pytest.mark.parametrize(
    "line", ["while True: pass", "exit()", "import os; os._exit(1)", "input()", "1 / 0", "def ("]
)
def test_a_misbehaving_scratch_cell_costs_nothing(toy_master, line):
    verdict = mark(toy_master, before=line)
    assert scores(verdict) == FULL
    assert verdict.cells[0].error


def test_definitions_survive_many_endless_statements(toy_master):
    before = "SCALE = 1\n" + "while True: pass\n" * 6 + "ZERO = float(0)"
    body = "return SCALE * sum(values) / len(values) if values else ZERO"
    assert scores(mark(toy_master, before=before, mean=body)) == FULL


def test_output_is_capped_as_it_is_written(toy_master):
    verdict = mark(toy_master, after="print('x' * 10**8)", limits=Limits())
    assert scores(verdict) == FULL
    assert len(verdict.cells[-1].output) < 4100
    assert "99,996,001 more characters" in verdict.cells[-1].output


def test_warnings_and_prints_cost_nothing(toy_master):
    body = "import os; os.write(1, b'{}\\n'); print('here')\nreturn 1 / (1 + np.exp(-z))"
    assert scores(mark(toy_master, sigmoid=body)) == FULL


def test_changing_an_argument_is_named(toy_master):
    result = mark(toy_master, sigmoid="z *= -1\nreturn 1 / (1 + np.exp(z))").questions[1]
    assert result.points == 0
    assert "changed its argument `z`" in first_problem(result)


@pytest.mark.parametrize("after", ["mean = mean([1, 2])", "from statistics import mean"])
def test_reusing_a_name_later_costs_nothing(toy_master, after):
    assert scores(mark(toy_master, after=after)) == FULL


@pytest.mark.parametrize(
    ("before", "body"),
    [
        ("import scipy.special", "return scipy.special.expit(z)"),
        ("from scipy.special import expit as squash", "return squash(z)"),
        ("", "from scipy.special import expit\nreturn expit(z)"),
        ("from sklearn.utils import check_array as c", "c([z])\nreturn 1 / (1 + np.exp(-z))"),
        (
            "from scipy.special import expit",
            "try: expit(z)\nexcept BaseException: pass\nreturn 1 / (1 + np.exp(-z))",
        ),
    ],
)
def test_a_banned_call_earns_nothing(toy_master, before, body):
    verdict = mark(toy_master, before=before, sigmoid=body)
    assert (scores(verdict), verdict.flags) == ([4, 0, 5], ("banned-call",))


@pytest.mark.parametrize(
    ("load", "points"),
    [
        ("from sklearn.utils import check_array as c\nc([z])", 0),
        ("__import__('sk' 'learn.utils').utils.check_array([z])", 0),
        ("assert 'sk' 'learn' not in __import__('sys').modules", 6),
    ],
)
def test_a_ban_holds_whatever_an_earlier_notebook_loaded(toy_master, load, points):
    assert scores(mark(toy_master, before="import sklearn.dummy", limits=Limits())) == FULL
    body = f"{load}\nreturn 1 / (1 + np.exp(-z))"
    assert scores(mark(toy_master, sigmoid=body, limits=Limits())) == [4, points, 5]


def test_a_ban_holds_only_during_its_own_call(toy_master):
    verdict = mark(
        toy_master,
        limits=Limits(),
        after="from scipy.special import expit\nprint(expit(0), sigmoid(0.0))",
        sigmoid="import sklearn.dummy\nreturn 1 / (1 + np.exp(-z))",
        words="expit(0)\nreturn text.lower().split()",
    )
    assert (scores(verdict), verdict.cells[-1].output) == (FULL, "0.5 0.5\n")


def test_the_reference_gives_no_credit(toy_master):
    body = "from textclf_ref.numerics import sigmoid\nreturn sigmoid(z)"
    verdict = mark(toy_master, sigmoid=body)
    assert (scores(verdict), verdict.flags) == ([4, 0, 5], ("imports-reference",))


@pytest.mark.parametrize(
    ("ending", "points"),
    [
        ("np.float64(0.0)", 0),
        ("np.float64(4.0)", 4),
        ("-1.0", 0),
        ("2.5", 2.5),
        ("4.000000000000001", 4),
        ("assert mean([1, 2]) == 1.5\n4.0", 4),
    ],
)
def test_the_last_expression_is_the_score(toy_master, ending, points):
    master = with_mean_test(toy_master, f"import textclf_ref\n{ending}")
    assert scores(mark(master))[0] == points


VERIFY = """\
from textclf_course.marking import Question
q = Question(mean, {reference})
q.{check}
q.score()"""


@pytest.mark.parametrize(
    "test",
    [
        "import no_such_module",
        *(
            f"import textclf_ref\n{ending}"
            for ending in ("False", "True", "float('nan')", "float('inf')", "x = 4.0")
        ),
        "assert mean([1, 2]) == 7\n4.0",
        VERIFY.format(reference=None, check="verify('a', 4, [([1],)], lambda *_: misspelt)"),
        VERIFY.format(reference="lambda v: 1 / 0", check="compare('a', 4, [([1],)])"),
        VERIFY.format(reference="lambda v: 7", check="compare('a', 4, [([1],)])"),
    ],
)
def test_a_broken_test_gives_no_score_rather_than_zero(toy_master, test):
    with pytest.raises(CourseError, match="test cell 'mean'"):
        mark(with_mean_test(toy_master, test))


def test_a_spawned_worker_gives_the_same_marks(toy_master, monkeypatch):
    monkeypatch.setattr(launch, "CAN_FORK", False)
    verdict = mark(toy_master, before="import os; os._exit(1)", words="return text.split()")
    assert scores(verdict) == [4, 6, 3]
    assert verdict.questions[2].diagnosis.name == "case kept"


def test_a_future_import_holds_for_later_cells_as_in_a_kernel(toy_master):
    code = [("before", "from __future__ import annotations"), *toy_master.code()]
    code = [
        (cell, source.replace("mean(values)", "mean(values: Numbers)")) for cell, source in code
    ]
    assert scores(judge(toy_master, code, 0, QUICK)) == FULL
