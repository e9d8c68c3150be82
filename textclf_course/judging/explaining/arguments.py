"""Finds an argument that the function misreads or ignores."""

from __future__ import annotations

import copy
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from textclf_course.comparing.difference import difference
from textclf_course.comparing.display import show
from textclf_course.comparing.forms import is_sparse
from textclf_course.judging.explaining.inquiry import Clue, Inquiry, are_fractional, with_values
from textclf_course.marking.trials import Case, Trial

Change = Callable[[Any], Any]
_MAX_SIZE = 1500  # of a case that is worth giving to the reference many times


def _each(change: Change) -> Change:
    return lambda items: [change(item) for item in items]


def _lower(value: Any) -> Any:
    return value.lower() if isinstance(value, str) else type(value)(map(_lower, value))


def _constant(value: Any) -> Change:
    return lambda _: value


def _unique(items: Any) -> Any:
    return list(dict.fromkeys(items))


# The argument's name goes between the braces. A change that does not fit raises an exception.
_OF_NUMBERS: dict[str, Change] = {
    "{} = 0": lambda x: 0 * x,
    "{} = 1": lambda x: 0 * x + 1,
    "{} = 2": lambda x: 0 * x + 2,
    "{} = 0.5": lambda x: 0 * x + 0.5,
    "{} = 0.95": lambda x: 0 * x + 0.95,
    "{} with its sign changed": lambda x: -x,
    "{} plus 1": lambda x: x + 1,
    "{} minus 1": lambda x: x - 1,
    "twice {}": lambda x: 2 * x,
    "half of {}": lambda x: x / 2,
    "the square of {}": lambda x: x * x,
    "the square root of {}": np.sqrt,
    "1 minus {}": lambda x: 1 - x,
    "1 divided by {}": lambda x: 1 / x,
    "the absolute value of {}": abs,
    "{} with every positive entry read as 1": lambda x: (x > 0).astype(int),
    "the logarithm of {}": np.log,
    "e to the power of {}": np.exp,
    "{} transposed": lambda x: x.T,
}
_OF_SEQUENCES: dict[str, Change] = {
    "{} sorted": lambda x: np.sort(x) if isinstance(x, np.ndarray) else type(x)(sorted(x)),
    "{} reversed": lambda x: x[::-1],
    "{} without its repeats": lambda x: np.unique(x) if isinstance(x, np.ndarray) else _unique(x),
    "{} with the repeats inside each item dropped": _each(_unique),
    "{} in lower case": _lower,
    "{} without its empty items": lambda x: [item for item in x if len(item)],
    "only the first item of {}": lambda x: x[:1],
    "only the last item of {}": lambda x: x[-1:],
    "{} without its last item": lambda x: x[:-1],
    "{} without its first item": lambda x: x[1:],
    "the first item of {}, used every time": lambda x: x[[0] * len(x)],
    "the last item of {}, used every time": lambda x: x[[-1] * len(x)],
}


def misread_argument(inquiry: Inquiry, failed: Sequence[Trial]) -> Iterator[Clue]:
    """Yield the change of the arguments under which the student's results would be right."""
    reference = inquiry.question.reference
    wrong = [t for t in with_values(failed) if t.size() < _MAX_SIZE and t.is_difference]
    wrong = [t for t in wrong if not t.is_small and difference(t.outcome.value, t.expected)]
    right = [t for t in with_values(inquiry.trials) if t.size() < _MAX_SIZE and not t.problem]
    # Values that are all alike, such as 0, would be the right ones for too many arguments.
    shown = {show(trial.outcome.value, depth=1) for trial in wrong}
    distinct = sum(bool(re.search("[1-9a-z]", text)) for text in shown)
    if reference is None or distinct < (2 if are_fractional(wrong) else 5):
        return
    if sum(trial not in inquiry.further for trial in wrong) < 2:  # all are varied from one input
        return

    def fits(change: Callable[[Case], Case], after: Change, trial: Trial) -> bool:
        try:
            with np.errstate(all="ignore"):
                value = after(reference(*change(copy.deepcopy(trial.case))))
            if isinstance(value, tuple):  # the slip may spare some parts
                parts = zip(trial.outcome.value, value, trial.expected, strict=True)
                return all(not difference(a, m) or not difference(a, e) for a, m, e in parts)
            return difference(trial.outcome.value, value) is None
        except Exception:
            return False

    still_right = [t for t in right if not any(t.case is other.case for other in inquiry.failed)]
    for name, says, change, after in _misreadings(inquiry, wrong[0].case):
        if all(fits(change, after, trial) for trial in wrong + still_right):
            if isinstance(wrong[0].expected, tuple):
                says = says.replace("Your result", "Where it is wrong, your result")
            yield Clue.of(name, says, failed)
            return


def _misreadings(
    inquiry: Inquiry, case: Case
) -> Iterator[tuple[str, str, Callable[[Case], Case], Change]]:
    def at(index: int, change: Change) -> Callable[[Case], Case]:
        return lambda c: (*c[:index], change(c[index]), *c[index + 1 :])

    def unchanged(value: Any) -> Any:
        return value

    arguments = list(enumerate(inquiry.named(case).items()))
    for index, (name, value) in arguments:
        is_numeric = is_sparse(value) or isinstance(value, int | float | np.ndarray | np.number)
        changes = (_OF_NUMBERS if is_numeric else {}) | _OF_SEQUENCES
        if getattr(value, "ndim", 0):  # an array of equal numbers suits too many slips
            changes = {words: c for words, c in changes.items() if not re.search("= [^0]", words)}
        for other in (t.case[index] for t in inquiry.question.trials if _is_word(t.case, index)):
            changes[f"{{}} = {other!r}"] = _constant(other)
        for words, change in changes.items():
            says = f"Your result would be the right one for {words.replace('{}', f'`{name}`', 1)}."
            yield f"misreads {name}", says, at(index, change), unchanged
        if getattr(value, "ndim", 0) == 2:
            says = (
                f"Your function works along the wrong axis of `{name}`: it treats columns as rows."
            )
            yield "wrong axis", says, at(index, lambda x: x.T), lambda result: result.T
    for (i, (first, _)), (j, (second, _)) in combinations(arguments, 2):
        says = f"Your result would be the right one with `{first}` and `{second}` exchanged."
        yield "arguments exchanged", says, _taking(i, j, j, i), unchanged
        for source, target, used, lost in ((i, j, first, second), (j, i, second, first)):
            says = f"Your result would be the right one with `{used}` in place of `{lost}`."
            yield "wrong argument", says, _taking(target, source), unchanged


def _taking(*places: int) -> Callable[[Case], Case]:
    """Return a change in which each place, of those given in pairs, takes another's argument."""
    source = dict(zip(places[::2], places[1::2], strict=True))
    return lambda case: tuple(case[source.get(n, n)] for n in range(len(case)))


def _is_word(case: Case, index: int) -> bool:
    return index < len(case) and isinstance(case[index], str) and len(case[index]) < 20


def ignored_arguments(inquiry: Inquiry, source: str) -> Iterator[Clue]:
    """Yield each argument whose change alters the right result, and never the student's."""
    trials = with_values(inquiry.question.trials)
    failed, passed = ([t for t in trials if bool(t.problem) is wrong] for wrong in (True, False))
    small = [t for t in failed[:3] + passed[:1] + passed[-2:] if t.size() < _MAX_SIZE]
    ignored = []
    for index, name in enumerate(inquiry.question.parameters):
        verdicts = []
        for trial in (trial for trial in small if index < len(trial.case)):
            for value in _other_values(trial.case[index], [t.case[index:][:1] for t in trials]):
                other = inquiry.try_case(
                    trial, (*trial.case[:index], value, *trial.case[index + 1 :])
                )
                if other and difference(other.expected, trial.expected):
                    verdicts.append(
                        difference(other.outcome.value, trial.outcome.value, 0, 0) is None
                    )
            if not all(verdicts):
                break
        is_unused = len(re.findall(rf"\b{name}\b", source)) == 1
        # Many slips fix the choice among a few results, whatever the arguments.
        is_telling = len(verdicts) >= 8 and are_fractional(small)
        if verdicts and all(verdicts) and (is_unused or is_telling):
            ignored.append(name)
    if ignored:
        names = " or ".join(f"`{name}`" for name in ignored)
        says = f"In these tests, changing {names} changed the right result, and never yours."
        yield Clue.of(f"ignores {ignored[0]}", says, inquiry.failed)


def _other_values(value: Any, seen: Sequence[Case]) -> list[Any]:
    if isinstance(value, np.ndarray) or is_sparse(value):
        scaled = [value / 2] if value.dtype.kind == "f" else []
        return [*scaled, value[::-1]]
    if isinstance(value, list | tuple):
        return [value[::-1], value[1:]]
    others = [other for each in seen for other in each if isinstance(other, int | float | str)]
    return [other for other in dict.fromkeys(others) if other != value][:3]
