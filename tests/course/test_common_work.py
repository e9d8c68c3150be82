"""What one grading process has worked out, the others do not work out again."""

import os

import pytest

from textclf_course.calls.common_work import once
from textclf_course.grading.pool import LocalPool
from textclf_course.sandbox.transcripts import Request, Transcript


def who_worked_out(key):
    return once(("who", key), os.getpid)


def who_concluded_from(reply):
    transcript = Transcript(lambda _: {"value": reply}, lambda _: [])

    def conclude():
        return transcript.ask(Request({"do": "call"}, 0))["value"], os.getpid()

    return transcript.remembered("a conclusion", conclude, lambda _: True)


def in_a_new_process(key, function=who_worked_out):
    [(_, result)] = LocalPool(1)(function, [key])
    return result


def test_a_later_process_gets_the_first_ones_value():
    first = in_a_new_process("shared")
    assert in_a_new_process("shared") == first
    assert in_a_new_process("another") not in (first, None)


def test_a_conclusion_passes_to_another_process_only_for_the_same_replies():
    first, same, other = (in_a_new_process(reply, who_concluded_from) for reply in (1, 1, 2))
    assert same == first
    assert other[0] == 2


def test_a_failure_is_not_remembered():
    with pytest.raises(ZeroDivisionError):
        once(("fails once",), lambda: 1 / 0)
    assert once(("fails once",), lambda: 2) == 2
