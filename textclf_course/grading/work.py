"""What is kept of a student's own cells, for their marker and their feedback."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from nbformat import NotebookNode

from textclf_course.assignments.master import Role, role
from textclf_course.gradebook.outcome import WorkCell
from textclf_course.intake.inert_markdown import MAX_CHARACTERS
from textclf_course.intake.saved import SavedWork
from textclf_course.intake.submission import Submission
from textclf_course.results import CellRun, Verdict

_SENTENCE = re.compile(r"(?:(?<![\w.])[^\W\d_]+[,.;:]?[ \t]+){6}")  # code seldom has such a run
_SHOWN = (Role.EXPLORE, Role.GIVEN)  # given code, whose saved output a marker sees
_REMARK = re.compile(r"""[#"']|^ *(?:[^\W\d_]+,? +){3}""", re.MULTILINE)


def student_work(
    submission: Submission, released: Mapping[str, NotebookNode], verdict: Verdict
) -> dict[str, WorkCell]:
    """Return the student's cells, and the released ones whose output they saved, by cell id."""
    runs = {run.id: run for run in verdict.cells}
    given_lines = _lines(tuple(cell.source for cell in released.values()))
    places, saved = _places(submission.notebook, released), SavedWork()
    work = {}
    for cell in submission.notebook.cells:
        given, originals = released.get(cell.id), submission.originals.get(cell.id, ())
        if given is not None and role(given) not in (Role.ANSWER, Role.WRITTEN, *_SHOWN):
            continue
        run = runs.get(cell.id, CellRun(cell.id))
        cut = "\n… (the rest is not shown)" if len(cell.source) > MAX_CHARACTERS else ""
        source = cell.source[:MAX_CHARACTERS] + cut
        question, under = places[cell.id]
        own = "\n".join(line for line in source.splitlines() if line.strip() not in given_lines)
        remark = under and (_REMARK.search(own) or any(each.outputs for each in originals))
        pasted = {name: data for each in originals for name, data in each.attachments.items()}
        work[cell.id] = WorkCell(
            id=cell.id if given else "",
            source=source,
            is_code=cell.cell_type == "code",
            output=run.output,
            error=run.error,
            blank=cell.source.strip() in ("", given and given.source.strip()),
            pictures=saved.pictures(pasted),
            question=question,
            under_question=under,
            may_answer=not given and bool(remark or _SENTENCE.search(own)),
            given=given is not None and role(given) in _SHOWN,
        )
    # Pasted pictures came first. Should the room run out, what is at a question comes next.
    for name in sorted(
        work, key=lambda name: (not work[name].under_question, not work[name].given)
    ):
        outputs = (output for each in submission.originals.get(name, ()) for output in each.outputs)
        work[name] = replace(work[name], saved=saved.outputs(outputs))
    return {name: cell for name, cell in work.items() if cell.saved or not cell.given}


@lru_cache(maxsize=8)
def _lines(sources: tuple[str, ...]) -> set[str]:
    return {line.strip() for source in sources for line in source.splitlines()}


def _places(
    notebook: NotebookNode, released: Mapping[str, NotebookNode]
) -> dict[str, tuple[str, bool]]:
    """Give each cell the question for a marker that it is under, or else the next one down."""
    order = list(released)
    asked = [name for name in order if role(released[name]) in (Role.WRITTEN, Role.TASK)]
    # A question is a task, or an answer cell and the text just above it.
    written = [name for name in asked if role(released[name]) is Role.WRITTEN]
    heads = {order[order.index(name) - 1]: name for name in written if order.index(name)}
    heads = {text: name for text, name in heads.items() if role(released[text]) is Role.TEXT}
    heads |= {name: name for name in asked}
    places, above, waiting = {}, "", list(asked)
    for cell in notebook.cells:
        above = cell.id if cell.id in released else above
        following = (waiting or asked[-1:] or [""])[0]
        places[cell.id] = heads.get(above, following), above in heads
        if cell.id in waiting:
            waiting.remove(cell.id)
    return places
