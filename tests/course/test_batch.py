"""What a run records: the folder, the table of grades, scores that fail closed, and lateness."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell
from nbgrader.utils import determine_grade

from tests.course.classroom import CASE_KEPT, Classroom, files_under, in_this_process, read_csv
from textclf_course.assignments.master import Master
from textclf_course.assignments.preprocessing import released_notebook
from textclf_course.errors import CourseError
from textclf_course.grades.table import graded_assignments, read_grades
from textclf_course.grading.batch import grade_batch
from textclf_course.reports.write import refresh_reports


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path)


def test_solved_partial_untouched_and_unreadable(room):
    room.hand_in("solved")
    room.hand_in("partial", words=CASE_KEPT)
    room.hand_in("untouched", nbformat.writes(released_notebook(room.master)).encode())
    room.hand_in("void", b"")
    originals = files_under(room.handins)
    room.grade()
    assert room.folder.grades.read_text().splitlines() == [
        "student,status,auto_score,auto_max,score,max_score,flags,mean,sigmoid,words,why",
        "partial,needs_manual,13,15,,20,,4,6,3,",
        "solved,needs_manual,15,15,,20,,4,6,5,",
        "untouched,graded,0,15,0,20,,0,0,0,0",
        "void,empty,,15,,20,,,,,",
    ]
    assert files_under(room.handins) == originals == files_under(room.out / "submitted")
    assert not room.folder.autograded("void", "toy").exists()
    assert "could not be graded" in room.page("void")


def test_nbgrader_reads_the_same_scores_from_the_gradebook_and_the_notebook(room):
    room.hand_in("partial", words=CASE_KEPT)
    room.grade()
    with room.gradebook() as book:
        submission = book.find_submission("toy", "partial")
        assert (submission.score, submission.max_score) == (13, 20)
        assert submission.needs_manual_grade
    notebook = nbformat.read(room.folder.autograded("partial", "toy"), 4)
    nbformat.validate(notebook)
    graded = [cell for cell in notebook.cells if cell.metadata.nbgrader.grade]
    assert [determine_grade(cell)[0] for cell in graded] == [4, 6, 3, None]


@pytest.mark.parametrize(
    ("ending", "points"),
    [
        *((end, None) for end in ("np.float64(0.0)", "False", "True", "float('nan')", "pass")),
        ("-1.0", None),
        ("2.5", None),  # the master's own answer would lose points
        ("4.000000000000001", 4),
    ],
)
def test_scores_fail_closed_and_are_clamped(room, ending, points):
    with room.editing_master() as cells:
        cells["mean"].source = cells["mean"].source.replace("q.score()", ending)
    room.hand_in("student-01")
    [row] = room.grade().rows
    assert (row.marks["mean"], row.auto_score) == (points, points and 11 + points)


def test_a_broken_test_gives_no_score_and_shows_the_student_nothing_of_it(room):
    room.hand_in("student-01")
    room.grade()
    with room.editing_master() as cells:
        cells["mean"].source = cells["mean"].source.replace("q.score()", "secret_helper()")
    [row] = room.grade().rows
    assert (row.status, row.auto_score, row.score) == ("grader_error", None, None)
    assert "secret_helper" in row.message
    assert "secret_helper" not in room.page("student-01")


def test_a_submission_that_keeps_killing_its_process_has_no_score_and_is_tried_again(room):
    def fatal_to_one(function, jobs):
        for job in jobs:
            yield job, None if job.student == "student-01" else function(job)

    room.hand_in("student-01")
    room.hand_in("student-02")
    rows = room.grade(runner=fatal_to_one).rows
    assert [(r.status, r.auto_score) for r in rows] == [
        ("grader_error", None),
        ("needs_manual", 15),
    ]
    assert room.grade().ran == ["student-01"]


def test_a_worker_with_other_code_gives_no_score(room):
    def elsewhere(function, jobs):
        for job in jobs:
            yield job, function(replace(job, code="another version"))

    room.hand_in("student-01")
    [row] = room.grade(runner=elsewhere).rows
    assert row.auto_score is None
    assert "another version" in row.message


def test_a_blank_written_answer_waits_for_a_marker_if_markdown_was_added(room):
    room.hand_in("below", why="YOUR ANSWER HERE", added=[new_markdown_cell("It is 0 / 0.")])
    room.hand_in("blank", why="  ")
    assert [row.score for row in room.grade().rows] == [None, 15]


def test_manual_marks_override_and_extra_credit_adds(room):
    room.hand_in("student-01", words=CASE_KEPT)
    room.grade()
    room.mark("student-01", "why", 2.5, extra=1)
    room.mark("student-01", "words", 4)
    refresh_reports(room.course, room.out, "toy")
    line = room.table()["student-01"]
    assert (line["status"], line["auto_score"], line["score"]) == ("graded", "13", "17.5")
    assert "The tests gave 3." in room.page("student-01")


def test_awkward_names_are_graded_and_stay_text(room):
    for name in ("King, Jr", "x[1]", "=1+1", "Zoë 李"):
        (room.handins / f"{name}.ipynb").write_bytes(room.notebook())
    room.grade()
    scores = {student: line["auto_score"] for student, line in room.table().items()}
    assert scores == dict.fromkeys(("King, Jr", "x[1]", "'=1+1", "Zoë 李"), "15")


def test_late_policy_and_roster_apply_without_running_anything_again(room):
    room.hand_in("late", timestamp="2027-02-03 10:00:00 UTC", why="")
    room.hand_in("excused", timestamp="2027-02-03 10:00:00 UTC", why="")
    room.hand_in("undated", why="")
    room.hand_in("garbled", timestamp="last Tuesday-ish", why="")
    assert [row.score for row in room.grade().rows] == [15] * 4

    room.set_due("2027-02-01T23:59:00")
    roster = room.root / "roster.csv"
    roster.write_text("student,extension\nlate,\nexcused,2 days\nundated,\nabsent,\n")
    assert room.grade(roster=roster).ran == []
    roster.unlink()  # the folder has its own copy
    room.grade()
    assert {s: (x["status"], x["score"], x["flags"]) for s, x in room.table().items()} == {
        "absent": ("missing", "", ""),
        "excused": ("graded", "15", "extension"),
        "garbled": ("graded", "15", "bad-timestamp no-timestamp not-on-roster"),
        "late": ("graded", "11", "late"),
        "undated": ("graded", "15", "no-timestamp"),
    }
    assert "a penalty of 4 is taken off" in room.page("late")
    with room.gradebook() as book:
        assert book.find_submission("toy", "late").late_submission_penalty == 4
        assert book.find_submission("toy", "late").total_seconds_late == 34 * 3600 + 60


def test_the_folders_own_submitted_is_graded_in_place(room):
    room.hand_in("student-01").rename(room.handins / "student-01" / "toy" / "toy (1).ipynb")
    shutil.copytree(room.handins, room.folder.submissions)
    [row] = room.grade(room.out).rows
    assert row.auto_score == 15
    assert files_under(room.folder.submissions) == files_under(room.handins)


def test_two_assignments_share_a_folder(room):
    room.hand_in("student-01")
    room.grade()
    other = room.root / "solutions" / "other" / "other.ipynb"
    other.parent.mkdir()
    shutil.copy(room.course.master_path("toy"), other)
    handin = room.root / "student-02.ipynb"
    nbformat.write(released_notebook(Master.load(other)), handin)
    grade_batch(room.course, "other", handin, room.out, runner=in_this_process)
    assert graded_assignments(room.out) == ["other", "toy"]
    assert list(room.table()) == ["student-02"]
    assert [line["student"] for line in read_csv(room.folder.class_table("toy"))] == ["student-01"]
    assert list(room.rows()) == ["student-01"]


def test_a_newer_format_is_refused_and_left_alone(room):
    room.hand_in("student-01")
    room.grade()
    with closing(sqlite3.connect(room.folder.gradebook)) as database:
        database.execute("PRAGMA user_version = 99")
    before = room.folder.gradebook.read_bytes()
    for attempt in (room.grade, room.rows):
        with pytest.raises(CourseError, match=r"format 99.*Upgrade"):
            attempt()
    assert room.folder.gradebook.read_bytes() == before


def test_bad_input_is_named_before_anything_is_written(room):
    with pytest.raises(CourseError, match="no notebook for toy"):
        room.grade()
    room.hand_in("student-01")
    with pytest.raises(CourseError, match="Choose one of: toy"):
        grade_batch(room.course, "a9", room.handins, room.out)
    with pytest.raises(CourseError, match="among the hand-ins"):
        room.grade(room.root)
    with pytest.raises(CourseError, match=r"nothing\.csv"):
        room.grade(roster=room.root / "nothing.csv")
    with pytest.raises(CourseError, match="Run `textclf grade` first"):
        read_grades(room.course, room.out, "toy")
    with room.editing_master() as cells:
        for name in ("mean", "sigmoid", "words", "why"):
            del cells[name]
    with pytest.raises(CourseError, match="toy is not graded"):
        room.grade()
    assert not room.out.exists()


def test_a_damaged_gradebook_and_an_unusable_folder_are_named(room):
    room.hand_in("student-01")
    room.out.write_text("a file")
    with pytest.raises(CourseError, match=r"Cannot use .* as the grading folder"):
        room.grade()
    room.out.unlink()
    room.out.mkdir()
    room.folder.gradebook.write_text("not a database, but long enough to be read as one")
    with pytest.raises(CourseError, match="Cannot use the gradebook"):
        room.grade()
