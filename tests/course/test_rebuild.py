import json

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbgrader.utils import compute_checksum, determine_grade

from tests.course import damage
from tests.course.damage import DAMAGES, cell, code, insert_after, markdown, strip, to_bytes
from tests.course.toy import make_course
from textclf_course.assignments.master import Master, Role
from textclf_course.assignments.preprocessing import released_notebook
from textclf_course.assignments.samples import solved_notebook
from textclf_course.flags import Flag
from textclf_course.grading.confined import judge
from textclf_course.intake import Unreadable, notebook_file, rebuild

READABLE = [kind for kind in DAMAGES if kind.status is None]
UNREADABLE = [kind for kind in DAMAGES if kind.status]
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(st.characters(), max_size=20),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=5,
)


@pytest.fixture(scope="module")
def master(tmp_path_factory):
    return Master.load(make_course(tmp_path_factory.mktemp("course")).master_path("toy"))


def solved(master):
    return json.loads(json.dumps(solved_notebook(master)))


def refusal(master, content):
    with pytest.raises(Unreadable) as caught:
        rebuild(master, content)
    return caught.value


@pytest.mark.parametrize("kind", READABLE, ids=lambda kind: kind.student)
def test_a_damaged_notebook_gets_the_marks_that_its_answers_earn(master, kind):
    submission = rebuild(master, kind.content(master))
    assert set(submission.flags) == set(kind.flags)
    verdict = judge(master, submission.code, seed=0)
    assert sum(question.points for question in verdict.questions) == kind.points
    assert [run.error for run in verdict.cells if run.error] == []


@pytest.mark.parametrize("kind", READABLE, ids=lambda kind: kind.student)
def test_the_rebuilt_notebook_is_the_master_with_plain_cells_added(master, kind):
    submission = rebuild(master, kind.content(master))
    notebook = submission.notebook
    nbformat.validate(notebook)
    assert notebook.metadata.kernelspec.name == "python3"
    labelled = [(each.id, each.cell_type) for each in notebook.cells if each.metadata]
    assert labelled == [(each.id, each.cell_type) for each in master.notebook.cells]
    for locked in master.cells(Role.TEST, Role.SETUP, Role.CHECK):
        assert cell(notebook, locked.id) == locked
    assert not any(each.get("outputs") for each in notebook.cells)
    assert {name for name, _ in submission.code} <= {each.id for each in notebook.cells}


@pytest.mark.parametrize("kind", UNREADABLE, ids=lambda kind: kind.student)
def test_an_unreadable_file_has_a_status_that_names_the_cause(master, kind):
    assert refusal(master, kind.content(master)).status == kind.status


def test_a_file_cut_anywhere_is_called_truncated(master):
    notebook = solved(master)
    cell(notebook, "why")["source"] = "Naïve {} 分类"
    content = json.dumps(notebook, indent=1, ensure_ascii=False).encode()
    assert {refusal(master, content[:end]).status for end in range(1, len(content))} == {
        "truncated"
    }


def test_a_deleted_answer_never_falls_back_on_the_solution(master):
    notebook = solved(master)
    notebook["cells"] = notebook["cells"][:1]
    submission = rebuild(master, to_bytes(notebook))
    for name in ("words-answer", "why"):
        assert cell(submission.notebook, name) == cell(released_notebook(master), name)
    assert [name for name, _ in submission.code] == ["setup"]


def test_the_wrong_assignment_is_named_by_its_metadata_or_its_title(master):
    notebook = solved(master)
    damage.wrong_assignment(notebook, None)
    notebook["cells"] += [code("def mean(x):\n    pass"), code("def predict(x):\n    pass")]
    assert "a3-naive-bayes, not toy" in refusal(master, to_bytes(notebook)).message
    strip(notebook)
    assert "“Naive Bayes”, not toy" in refusal(master, to_bytes(notebook)).message


@pytest.mark.parametrize("stripped", [False, True])
def test_nbgrader_sees_an_untouched_written_answer_as_unanswered(master, stripped):
    notebook = json.loads(json.dumps(released_notebook(master)))
    cell(notebook, "why")["source"] += " \r\n"
    if stripped:
        strip(notebook, "id")
    written = cell(rebuild(master, to_bytes(notebook)).notebook, "why")
    assert written == cell(released_notebook(master), "why")
    assert determine_grade(written) == (0, 5)


@pytest.mark.parametrize("place", ["why-text", "why"])
def test_a_written_answer_in_a_cell_beside_its_own_is_not_marked_as_absent(master, place):
    notebook = json.loads(json.dumps(released_notebook(master)))
    insert_after(notebook, place, markdown("Since a < b,"), markdown("it is $0/0$."))
    submission = rebuild(master, to_bytes(notebook))
    written = cell(submission.notebook, "why")
    assert written.source == "Since a < b,\n\nit is $0/0$."
    assert determine_grade(written) == (None, 5)
    assert Flag.UNLABELLED in submission.flags


def test_an_earlier_answer_is_kept_for_the_marker_to_see(master):
    notebook = solved(master)
    insert_after(notebook, "why", damage.copy_of(notebook, "why", source="Second thoughts."))
    rebuilt = rebuild(master, to_bytes(notebook)).notebook
    assert cell(rebuilt, "why").source == "Second thoughts."
    assert cell(notebook, "why")["source"] in [each.source for each in rebuilt.cells]


def test_an_edited_exploration_is_shown_but_not_run(master):
    notebook = solved(master)
    cell(notebook, "explore")["source"] = "train_for_an_hour()"
    submission = rebuild(master, to_bytes(notebook))
    assert "train_for_an_hour()" in [each.source for each in submission.notebook.cells]
    assert "train_for_an_hour()" not in dict(submission.code).values()


def test_a_master_corrected_after_release_blames_no_student(master):
    text = master.notebook_text.replace("import numpy as np", "import numpy as np, math")
    corrected = Master("toy", text.replace("a matter of convention", "conventional"))
    submission = rebuild(corrected, to_bytes(released_notebook(master)))
    assert submission.flags == ()
    assert submission.code[0] == ("setup", "import numpy as np, math")
    assert determine_grade(cell(submission.notebook, "why")) == (0, 5)


@pytest.mark.parametrize(
    "cells",
    [
        [code("1")] * (notebook_file.MAX_CELLS + 1),
        [code("#" * (notebook_file.MAX_SOURCE_CHARACTERS + 1))],
    ],
)
def test_too_many_cells_or_too_much_source_is_refused(master, cells):
    assert refusal(master, to_bytes({"cells": cells})).status == "too_large"


@given(st.binary() | JSON.map(to_bytes) | st.just(b'{"a":' * 100_000))
def test_anything_that_is_no_notebook_is_unreadable(master, content):
    assert refusal(master, content).status in {"empty", "truncated", "corrupt", "not_a_notebook"}


@given(st.data())
def test_any_change_to_the_cells_still_gives_a_valid_notebook(master, data):
    notebook = solved(master)
    cells = notebook["cells"] = data.draw(st.permutations(notebook["cells"]))
    keys = st.sampled_from(["id", "cell_type", "source", "metadata", "outputs"])
    values = JSON | st.sampled_from([each["source"] for each in cells] + ["code", "why", "mean"])
    for _ in range(8):
        data.draw(st.sampled_from(cells))[data.draw(keys)] = data.draw(values)
    cells.append(data.draw(JSON))
    submission = rebuild(master, to_bytes(notebook))
    nbformat.validate(submission.notebook)
    assert nbformat.writes(submission.notebook).encode()
    assert len({each.id for each in submission.notebook.cells}) == len(submission.notebook.cells)


def test_a_checksum_is_checked_as_nbgrader_makes_it(toy_master):
    release = released_notebook(toy_master)
    for original, read in zip(release.cells, notebook_file.parse_cells(release), strict=True):
        assert read.checksum == compute_checksum(original)
        assert read.is_sealed
        assert not read.was_released_as(read.source + " ")
