"""Gathers the clues about one wrong answer, and puts them together slip by slip."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

from textclf_course.assignments.master import Master, Role
from textclf_course.assignments.mistakes import listed_mistakes
from textclf_course.calls.call import CappedText, printing_to
from textclf_course.calls.notebook import RunningNotebook, Sandbox
from textclf_course.judging.best_reading import Lender, Marked
from textclf_course.judging.course_answers import CourseAnswers
from textclf_course.judging.explaining import arguments, listed, symptoms
from textclf_course.judging.explaining.inputs import Inputs
from textclf_course.judging.explaining.inquiry import Clue, Inquiry
from textclf_course.judging.explaining.pointing import TWO_EDITS, lines_to_mend
from textclf_course.judging.readings import Reading
from textclf_course.judging.statements import statements
from textclf_course.results import CheckResult, Diagnosis, QuestionResult

_MAX_SENTENCES = 5
# Clues that say how a result is wrong, and leave open when or why.
_SYMPTOMS_ONLY = {
    "all zeros", "extra items", "first item only", "first row only", "items missing", "not finite",
    "reordered", "rows scaled", "scaled", "stray items", "tiny error",
}  # fmt: skip


def explained(
    result: QuestionResult,
    marked: Marked,
    sandbox: Sandbox,
    course: CourseAnswers,
    running: RunningNotebook | None = None,
) -> QuestionResult:
    """Add the slips to a result, and make the inputs that it shows smaller.

    `running` is the notebook that gave the result, if it can still be called.
    """
    question, reading = marked.run.question, marked.reading
    if question is None or not any(trial.problem for trial in question.trials):
        return result
    with sandbox.experiment(reading.code, Lender(course, reading.borrowed)) as own:
        # A listed mistake is known by its results alone, so it serves all who gave those.
        notebook = running or own
        as_listed = partial(_explain, Inquiry(marked.run, question, notebook, course), None)
        key = f"{course.master.digest} {course.seed} {marked.run.digest}"
        found = notebook.remembered(key, as_listed, lambda _: True)
        if not (found.diagnosis or found.further):
            # Edits may leave a worker in any state, so they get their own.
            found = _explain(Inquiry(marked.run, question, own, course), reading)
    return replace(result, checks=found.checks, diagnosis=found.diagnosis, further=found.further)


class _Explanation(NamedTuple):
    checks: tuple[CheckResult, ...] = ()
    diagnosis: Diagnosis | None = None
    further: tuple[Diagnosis, ...] = ()


def _explain(inquiry: Inquiry, reading: Reading | None) -> _Explanation:
    """With no `reading`, look only for listed mistakes that account for every result."""
    question, master, inputs = inquiry.question, inquiry.course.master, Inputs(inquiry)
    clues, lines = list[Clue](), question.lines()
    try:
        with printing_to(CappedText(0)):
            found = (
                _clues(inquiry, inputs, reading) if reading else listed.whole_match(inquiry, inputs)
            )
            for clue in found:
                clues.append(clue)
            if not (clues or reading):
                return _Explanation()
            clues += _of_the_rest(inquiry, inputs, clues)
            clues += symptoms.also_dense(inquiry)
            lines = [
                (name, points, trial and inputs.shrunk(trial)) for name, points, trial in lines
            ]
    except (ArithmeticError, LookupError, MemoryError, RecursionError, TypeError, ValueError):
        pass  # a result may be anything at all, and its mark must not depend on explaining it

    checks = []
    for check, (_, _, trial) in zip(question.checks, lines, strict=True):
        failure = trial.failure(question.exercise) if trial else None
        if failure:
            failure = replace(failure, call=_runnable(master, failure.call))
        checks.append(replace(check, failure=failure))
    slips = [_listed(clue, alone=len(clues) == 1) for clue in clues if clue.see]
    diagnosis = slips.pop(0) if slips else None
    see = _usual_section(master, question.exercise)
    for group in _by_slip([clue for clue in clues if not clue.see]):
        says = " ".join(list(dict.fromkeys(clue.says for clue in group))[:_MAX_SENTENCES])
        slips.append(Diagnosis(group[0].name, _in_the_notebooks_terms(master, says), see))
    return _Explanation(
        tuple(checks), diagnosis, tuple({slip.says: slip for slip in slips}.values())
    )


def _clues(inquiry: Inquiry, inputs: Inputs, reading: Reading) -> Iterator[Clue]:
    """Yield what is observed of an answer that is no listed mistake: what, when, and then where."""
    yield from symptoms.return_inside_loop(inquiry, reading)
    yield from symptoms.complaints(inquiry)
    inputs.gather_evidence()
    inputs.widen_evidence()
    repairs = lines_to_mend(inquiry, reading)
    overall = [
        *arguments.misread_argument(inquiry, inquiry.failed),
        *(
            _within("the failed tests", clue)
            for clue in symptoms.read_difference(inquiry, inquiry.failed, evidence=2)
        ),
    ]
    # What holds of two slips together is mostly chance.
    has_two = len(repairs) > 1 or any(clue.name == TWO_EDITS for clue in repairs)
    if has_two:
        overall = []
    yield from overall
    mended = {t for clue in repairs for t in clue.trials}.issuperset(inquiry.failed_tests)
    if not (mended or any(clue.see for clue in repairs)):
        named = [] if overall else listed.partial_matches(inquiry)
        has_two |= bool(named or repairs)
        yield from named
        repairs = [r for r in repairs if all(r.trials.isdisjoint(clue.trials) for clue in named)]
        covered = {trial for clue in (*overall, *named) for trial in clue.trials}
        said = set()
        for group in (group for group in inquiry.by_behaviour() if covered.isdisjoint(group)):
            found = chain(
                arguments.misread_argument(inquiry, group),
                symptoms.read_difference(inquiry, group, evidence=3),
            )
            if (clue := next(found, None)) and clue.says not in said:
                said.add(clue.says)
                yield _within(f"“{group[0].behaviour}”", clue)
    yield from repairs
    if not mended:
        yield from symptoms.first_not_finite(inquiry)
        yield from symptoms.telling_constant(inquiry, reading)
        yield from arguments.ignored_arguments(inquiry, symptoms.own_source(inquiry, reading))
    if not has_two:
        yield from inputs.condition(inquiry.failed, of_contents=not mended)


def _within(tests: str, clue: Clue) -> Clue:
    """Say where something was observed, since it need not hold on every input."""
    return replace(clue, says=f"In {tests}, {clue.says[0].lower()}{clue.says[1:]}")


def _of_the_rest(inquiry: Inquiry, inputs: Inputs, clues: Sequence[Clue]) -> list[Clue]:
    """Say when each behaviour fails for which no clue has yet named a cause or a condition."""
    covered = {t for clue in clues if clue.name not in _SYMPTOMS_ONLY for t in clue.trials}
    groups = [group for group in inquiry.by_behaviour() if covered.isdisjoint(group)]
    # A wrong value for a huge input is seldom due to its size.
    groups = [g for g in groups if not clues or g[0].arguments or g[0].outcome.error][:3]
    found = (next(chain(inputs.condition(g), inputs.nearest_pass(g)), None) for g in groups)
    # One symptom in every failure suggests one slip, and so does failing nearly everywhere.
    is_one = len(groups) > 2 or any(c.trials.issuperset(inquiry.failed_tests) for c in clues)
    return sorted(filter(None, found), key=lambda clue: len(clue.says))[: 1 if is_one else 2]


def _listed(clue: Clue, *, alone: bool) -> Diagnosis:
    """A sentence such as "Your values are right, but" was written for one slip alone."""
    praises = re.search(r"\bright\b[^.]*, but ", clue.says)
    aside = "Leaving aside the other slip: " if praises and not alone else ""
    return Diagnosis(clue.name, aside + clue.says, clue.see)


def _by_slip(clues: Sequence[Clue]) -> list[list[Clue]]:
    """Put together the clues that are about the same failures."""
    groups: list[list[Clue]] = []
    for clue in clues:
        same = [g for g in groups if any(not c.trials.isdisjoint(clue.trials) for c in g)]
        joined = sorted(chain(*same, [clue]), key=clues.index)
        groups = [group for group in groups if group not in same] + [joined]
    return sorted(groups, key=lambda group: clues.index(group[0]))


def _usual_section(master: Master, exercise: str) -> str:
    sections = Counter(m.see for m in listed_mistakes(master) if m.exercise == exercise)
    return max(sections, key=sections.__getitem__, default="")


def _in_the_notebooks_terms(master: Master, text: str) -> str:
    if "sparse" in _given_names(master) and "csr_array" not in _given_names(master):
        return re.sub(r"(?<![\w.])csr_array\(", "sparse.csr_array(", text)
    return text


def _runnable(master: Master, call: str) -> str:
    """Make a call run when it is pasted into the released notebook."""
    call = _in_the_notebooks_terms(master, call)
    imports = {"np": "import numpy as np", "csr_array": "from scipy.sparse import csr_array"}
    lacking = [name for name in imports if name not in _given_names(master)]
    return "\n".join(
        [*(imports[n] for n in lacking if re.search(rf"(?<![\w.]){n}[.(]", call)), call]
    )


@cache
def _given_names(master: Master) -> set[str]:
    setup = statements([(cell.id, cell.source) for cell in master.cells(Role.SETUP)])
    return {name for statement in setup for name in statement.binds}
