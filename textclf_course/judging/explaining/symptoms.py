"""What the calls themselves show: exceptions, NaNs, complaints, and relations between values."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from textclf_course.calls.call import CallResult
from textclf_course.comparing.difference import difference, nearly_equal
from textclf_course.comparing.display import show
from textclf_course.comparing.forms import is_sparse
from textclf_course.comparing.relations import relations
from textclf_course.judging.explaining.inquiry import Clue, Inquiry, are_fractional, with_values
from textclf_course.judging.readings import Reading
from textclf_course.marking.trials import Trial

# Inputs that are all varied from one or two of a test's often share these.
_EASY_BY_CHANCE = (
    r"(row|item) only:|s (scaled|shifted):|all zeros:|1 minus|n − 1|which here is|whole numbers"
    r"|tiny error:| by \d+\.\d"
)
_NOT_FINITE = {"invalid": ("nan", "A NaN"), "all": ("inf", "An infinity")}
_OR_EARLIER = "The slip may be in the values that reach it."


def complaints(inquiry: Inquiry) -> Iterator[Clue]:
    """Yield each exception with its line, and each complaint that says more than "not equal"."""
    groups: dict[str, list[Trial]] = {}
    for trial in (trial for trial in inquiry.failed_tests if not trial.is_difference):
        call = trial.outcome
        name = call.error_types[0] if call.error_types else trial.behaviour
        name = "changes its argument" if "changed its argument" in str(trial.problem) else name
        groups.setdefault(
            "returns nothing" if not call.error and call.value is None else name, []
        ).append(trial)
    said: dict[str, Clue] = {}  # complaints that differ only in their numbers are made once
    for name, trials in groups.items():
        says = str(trials[0].problem)
        first = said.get(key := re.sub(r"(?<= )\d[\d.]*", "", says), Clue.of(name, says, ()))
        said[key] = replace(first, trials=first.trials.union(trials))
    yield from said.values()


def also_dense(inquiry: Inquiry) -> Iterator[Clue]:
    """Yield the complaint about a dense result, which tests make only if its values are right."""
    if all(trial.is_difference for trial in inquiry.failed_tests):
        for trial in inquiry.failed_tests:
            if is_sparse(trial.expected) and trial.arguments and not is_sparse(trial.outcome.value):
                dense = trial.again(trial.case, CallResult(trial.expected.toarray()))
                if dense.problem:
                    yield Clue.of("not sparse", dense.problem, [dense])
                    return


def read_difference(inquiry: Inquiry, failed: Sequence[Trial], evidence: int) -> Iterator[Clue]:
    """Yield how the wrong values are related to the right ones."""
    distinct = {(show(t.outcome.value), show(t.expected)): t for t in with_values(failed)}
    samples = [inquiry.sample(trial) for trial in distinct.values()]
    # On one test's input, and among whole numbers, results are easily related by chance.
    on_one = len({id(trial.case) for trial in failed if trial not in inquiry.further}) == 1
    evidence += on_one + (not are_fractional(failed) and len(samples) < 3)
    is_thin = on_one or len(failed) < len(inquiry.failed)
    tests = [inquiry.sample(t) for t in with_values(failed) if t not in inquiry.further]
    for name, says in relations(samples, evidence):
        parts = [int(k) for k in re.findall(r"`result\[(\d)\]`", says)]
        if (is_thin or parts) and re.search(_EASY_BY_CHANCE, f"{name}: {says}"):
            continue
        # What is said of one part of a result must show in every test that is spoken of.
        if all(any(difference(s.actual[k], s.expected[k]) for k in parts) for s in tests if parts):
            yield Clue.of(name, says, failed)


def first_not_finite(inquiry: Inquiry) -> Iterator[Clue]:
    """Yield the line at which NumPy first makes the NaN or the infinity that a result holds."""
    name = inquiry.question.exercise
    for setting, (word, what) in _NOT_FINITE.items():
        trials = [
            trial
            for trial in with_values(inquiry.failed_tests)
            if re.search(rf"\b{word}\b", show(trial.outcome.value))
            and word not in show(trial.expected)
        ]
        if trials and inquiry.can_experiment:
            watching = (
                f"{name} = __import__('numpy').errstate({setting}='raise', under='ignore')({name})"
            )
            error = inquiry.notebook.call(name, trials[0].case, (), 0, watching).error
            if error.startswith("raised FloatingPointError (") and ") at `" in error:
                cause, _, line = error.partition("(")[2].partition(") at ")
                says = f"{what} first appears in the line {line}: {cause}. {_OR_EARLIER}"
                yield Clue.of("not finite", says, trials)
            return


def return_inside_loop(inquiry: Inquiry, reading: Reading) -> Iterator[Clue]:
    """Yield a `return` that ends a loop during its first turn, whatever the input."""
    for node in ast.walk(ast.parse(own_source(inquiry, reading))):
        last = node.body[-1] if isinstance(node, ast.For | ast.While) else None
        if isinstance(last, ast.Return) and ast.Continue not in map(type, ast.walk(node)):
            says = f"`{ast.unparse(last):.80}` is inside the loop, so the loop has only one turn."
            yield Clue.of("return inside a loop", says, inquiry.failed)


def telling_constant(inquiry: Inquiry, reading: Reading) -> Iterator[Clue]:
    """Yield an epsilon or a bound on whose size a wrong result depends, and no right one."""
    source, name = own_source(inquiry, reading), inquiry.question.exercise
    right = [trial for trial in with_values(inquiry.question.trials) if not trial.problem][:3]

    def changes(trial: Trial, variant: str) -> bool:
        call = inquiry.notebook.call(name, trial.case, (), 0, variant)
        return not (call.error or nearly_equal(call.value, trial.outcome.value))

    numbers = re.findall(r"(?<![\w.])(?:1e-(?:[6-9]|\d\d+)|[2-9]\d\d?(?:\.0)?)(?![\w.])", source)
    in_code = {node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant)}
    numbers = [number for number in numbers if float(number) in in_code]  # and not in a string
    for number in list(dict.fromkeys(numbers))[: 2 * inquiry.can_experiment]:
        other = float(number) / (100 if "e" in number else 2)
        variant = re.sub(rf"(?<![\w.]){re.escape(number)}(?![\w.])", repr(other), source)
        trial = next((t for t in with_values(inquiry.failed)[:3] if changes(t, variant)), None)
        if trial and not any(changes(each, variant) for each in right):
            says = (
                f"In “{trial.behaviour}”, your result depends on the size of your `{number}`, "
                "which should make no difference."
            )
            yield Clue.of("depends on a constant", says, [trial])


def own_source(inquiry: Inquiry, reading: Reading) -> str:
    """Return the student's `def` statement."""
    name = inquiry.question.exercise
    own = [s.source for s in reading.statements if s.kind == "def" and name in s.binds]
    return own[-1] if own else ""
