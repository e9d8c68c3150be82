"""Names listed mistakes, when a student's outputs are theirs: alone, in pairs, or in part."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from textclf_course.assignments.mistakes import Mistake, listed_mistakes
from textclf_course.calls.call import CallResult
from textclf_course.comparing.difference import difference
from textclf_course.comparing.relations import relations
from textclf_course.errors import CourseError
from textclf_course.judging.course_answers import CourseAnswers
from textclf_course.judging.explaining.distance import spoils
from textclf_course.judging.explaining.inputs import Inputs
from textclf_course.judging.explaining.inquiry import (
    Clue,
    Inquiry,
    are_fractional,
    exact_text,
    is_not_finite,
    with_values,
)
from textclf_course.marking.trials import NO_SINGLE_ANSWER, Trial
from textclf_course.results import Diagnosis

# Another way of writing the same mistake rounds differently.
_RTOL, _ATOL = 1e-7, 1e-12
_ONE_CAUSE = "This fits your results, though another slip might too:"
_TO_CONFIRM = 6  # new inputs
# A listed mistake is named together with one of these alone: any other could hide a coincidence.
_PLAIN_RELATIONS = ("negated", "transposed", "rounded", "wrong shape", "parts swapped")


def same_in_every_trial(
    course: CourseAnswers, cell: str, exercise: str, trials: list[Trial]
) -> Diagnosis | None:
    """Return the first mistake that behaves as the student's function did in every trial."""
    for mistake in _mistakes(course, exercise):
        if _all_alike(trials, course.trials(cell, mistake.source(course.master))):
            return Diagnosis(mistake.name, mistake.says, mistake.see)
    return None


def whole_match(inquiry: Inquiry, inputs: Inputs) -> list[Clue]:
    """Return the mistake, or else the pair of them, that gives the student's every result."""
    course, trials = inquiry.course, inquiry.question.trials
    probe = trials.index(inquiry.failed_tests[0])
    for mistakes, source in _alone_and_in_pairs(inquiry):
        # One call rules most out. A result that is not unique may depend on the calls before it.
        is_unique = trials[probe].expected is not NO_SINGLE_ANSWER
        if is_unique and not _same_call(trials[probe], course.result(inquiry.run, source, probe)):
            continue
        alike = _all_alike(trials, course.trials(inquiry.run.id, source))
        if alike and _holds_on_new_inputs(inquiry, inputs, source):
            clues = [_clue(mistake, inquiry.failed_tests) for mistake in mistakes]
            if len(mistakes) == 1:
                return clues
            pairs = zip(clues, reversed(mistakes), strict=True)
            return [
                clue if _shows_beside(inquiry, other) else _hedged(clue) for clue, other in pairs
            ]
    return []


def _shows_beside(inquiry: Inquiry, other: Mistake) -> bool:
    """Say whether one mistake of a pair leaves a telling mark on the results of the `other`."""
    source = other.source(inquiry.course.master)
    theirs = [*inquiry.course.trials(inquiry.run.id, source), *_on_new_inputs(inquiry, source)]
    trials = zip(inquiry.trials, theirs, strict=False)
    return _is_telling([ours for ours, its in trials if not _alike(ours, its)])


def _hedged(clue: Clue) -> Clue:
    return replace(clue, says=f"{_ONE_CAUSE} {clue.says.removeprefix(_ONE_CAUSE).lstrip()}")


def _holds_on_new_inputs(inquiry: Inquiry, inputs: Inputs, source: str) -> bool:
    """Ask for more evidence where the tests' results could have many causes."""
    failed = inquiry.failed_tests
    if not (_is_telling(failed) or inquiry.further):
        is_thin = len(failed) == 1 or all(is_not_finite(t.outcome) for t in failed)
        inputs.gather_evidence(_TO_CONFIRM * (4 if is_thin else 1))
    return all(map(_alike, inquiry.further, _on_new_inputs(inquiry, source)))


def _on_new_inputs(inquiry: Inquiry, source: str) -> Iterator[Trial]:
    name, notebook = inquiry.question.exercise, inquiry.course.notebook
    return (t.again(t.case, notebook.call(name, t.case, (), 0, source)) for t in inquiry.further)


def could_be_listed(inquiry: Inquiry, trial: Trial, result: CallResult) -> bool:
    """Say whether some listed mistake gives this result on the input of a trial."""
    if trial not in inquiry.question.trials:
        return False
    course, index = inquiry.course, inquiry.question.trials.index(trial)
    sources = (m.source(course.master) for m in _mistakes(course, inquiry.question.exercise))
    ours = Trial(result, "")
    return any(_same_call(ours, course.result(inquiry.run, source, index)) for source in sources)


def left_after(inquiry: Inquiry, variant: str, *, must_show: bool) -> Clue | None:
    """Return the listed mistake that is all that is wrong with an edited version of the answer.

    The edit may itself have made the mistake. With `must_show`, or with results that could have
    many causes, the unedited answer must therefore give one of the mistake's wrong results.
    """
    course, name, before = inquiry.course, inquiry.question.exercise, inquiry.question.trials
    after = [inquiry.edited(trial, variant) for trial in before]
    failed = [old for old, new in zip(before, after, strict=True) if new.problem]
    pairs = list(zip(before, after, strict=True))
    shows = any(new.problem and _alike(old, new) for old, new in pairs)
    harms = any(spoils(old.outcome.value, new.outcome.value, old.expected) for old, new in pairs)
    is_borne_out = shows or (_is_telling(after) and not (must_show or harms))
    if is_borne_out and set(failed) <= set(inquiry.failed_tests):
        for mistake in _mistakes(course, name):
            if _all_alike(after, course.trials(inquiry.run.id, mistake.source(course.master))):
                return replace(
                    _clue(mistake, [t for t in after if t.problem]), trials=frozenset(failed)
                )
    return None


def partial_matches(inquiry: Inquiry) -> list[Clue]:
    """Return the mistakes that account for a behaviour, or for everything but a plain relation."""
    course, trials = inquiry.course, inquiry.question.trials
    if inquiry.question.seconds:
        return []
    candidates = []
    for mistake in _mistakes(course, inquiry.question.exercise):
        theirs = course.trials(inquiry.run.id, mistake.source(course.master))
        # A student who had made it would fail wherever it does.
        if len(theirs) == len(trials) and all(
            ours.problem for ours, its in zip(trials, theirs, strict=True) if its.problem
        ):
            candidates.append((mistake, dict(zip(trials, theirs, strict=True))))
    groups, clues = inquiry.by_behaviour(tests_only=True), []
    for mistake, its in candidates:
        # It is named for the behaviours in which it gives the student's results, as no other does.
        others = [theirs for other, theirs in candidates if other is not mistake]
        own = [
            trial
            for group in groups
            if _all_agree(group, its) and not any(_all_agree(group, each) for each in others)
            for trial in group
        ]
        is_traced = _all_agree([trial for trial in trials if its[trial].problem], its)
        signs = is_traced, _is_telling(own)
        is_likely = all(signs) or (any(signs) and _holds_nearby(inquiry, mistake, own))
        if is_likely and not _passes_where_it_fails(inquiry, mistake):
            clues.append(_clue(mistake, own))
    return clues or _with_a_relation(inquiry, candidates)


def _holds_nearby(inquiry: Inquiry, mistake: Mistake, own: Sequence[Trial]) -> bool:
    """Say whether the mistake also gives the student's wrong results on most of the new inputs."""
    name, source = inquiry.question.exercise, mistake.source(inquiry.course.master)
    behaviours = {trial.behaviour for trial in own if not trial.outcome.error}
    nearby = [t for t in inquiry.further if t.problem and t.behaviour in behaviours]
    results = (inquiry.course.notebook.call(name, t.case, (), 0, source) for t in nearby)
    return sum(map(_same_call, nearby, results)) >= max(2, 0.8 * len(nearby))


def _passes_where_it_fails(inquiry: Inquiry, mistake: Mistake) -> bool:
    """Say whether the student is right on new inputs on which the mistake goes wrong.

    On one or two, another slip may cancel it.
    """
    theirs = _on_new_inputs(inquiry, mistake.source(inquiry.course.master))
    pairs = zip(inquiry.further, theirs, strict=True)
    return sum(bool(its.problem and not ours.problem) for ours, its in pairs) > 2


def _all_agree(trials: Sequence[Trial], mistakes: dict[Trial, Trial]) -> bool:
    return all(_alike(trial, mistakes[trial]) for trial in trials)


def _with_a_relation(
    inquiry: Inquiry, candidates: Sequence[tuple[Mistake, dict[Trial, Trial]]]
) -> list[Clue]:
    ours = with_values(inquiry.failed_tests)
    found = []
    for mistake, its in candidates:
        if any(its[trial].outcome.error for trial in ours):
            continue
        values = [its[t].outcome.value if its[t].problem else t.expected for t in ours]
        samples = [inquiry.sample(trial, value) for trial, value in zip(ours, values, strict=True)]
        related = relations(samples, evidence=4, subject="Apart from that, your result")
        if related and all(name in _PLAIN_RELATIONS for name, _ in related):
            found.append([_clue(mistake, ours), *(Clue.of(*each, ours) for each in related)])
    return found[0] if len(found) == 1 else []


def _alone_and_in_pairs(inquiry: Inquiry) -> Iterator[tuple[Sequence[Mistake], str]]:
    master, mistakes = inquiry.course.master, _mistakes(inquiry.course, inquiry.question.exercise)
    yield from (([mistake], mistake.source(master)) for mistake in mistakes)
    for pair in combinations([] if inquiry.question.seconds else mistakes, 2):
        first, second = sorted(pair, key=lambda mistake: not mistake.body)
        if second.body or first.edits.keys() & second.edits.keys():
            continue
        try:
            source = replace(first, edits={**first.edits, **second.edits}).source(master)
        except CourseError:  # both change the same code
            continue
        yield pair, source


def _mistakes(course: CourseAnswers, exercise: str) -> list[Mistake]:
    master = course.master
    return [m for m in listed_mistakes(master) if m.exercise == exercise and m.applies_to(master)]


def _clue(mistake: Mistake, trials: Sequence[Trial]) -> Clue:
    clue = Clue.of(mistake.name, mistake.says, trials, mistake.see)
    return _hedged(clue) if all(is_not_finite(t.outcome) for t in trials) else clue


def _is_telling(trials: Sequence[Trial]) -> bool:
    """Many causes give the same exception, the same NaN, or the same value on one small input."""
    finite = [t for t in trials if t.is_difference and not is_not_finite(t.outcome)]
    enough = 2 if are_fractional(finite) else 4
    return len({exact_text(trial.outcome.value) for trial in finite}) >= enough


def _all_alike(student: Sequence[Trial], mistake: Sequence[Trial]) -> bool:
    if len(student) != len(mistake) or not all(map(_alike, student, mistake)):
        return False
    if all(trial.outcome.error for trial in student):  # then only the message is evidence
        return _message(student[0].outcome) == _message(mistake[0].outcome)
    return True


def _message(call: CallResult) -> str:
    return call.error.partition(" at `")[0]


def _alike(student: Trial, mistake: Trial) -> bool:
    if not (student.problem and mistake.problem):
        return student.problem == mistake.problem
    return _same_call(student, mistake.outcome)


def _same_call(student: Trial, theirs: CallResult) -> bool:
    ours = student.outcome
    if ours.error or theirs.error:
        return bool(ours.error_types) and ours.error_types[:1] == theirs.error_types[:1]
    same_value = difference(ours.value, theirs.value, _RTOL, _ATOL) is None
    return same_value and ours.changed.keys() == theirs.changed.keys()
