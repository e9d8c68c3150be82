"""What one grading process has worked out, the others do not work out again."""

import os

import pytest

from textclf_course.calls.common_work import once
from textclf_course.grading.pool import LocalPool


def who_worked_out(key):
    return once(("who", key), os.getpid)


def in_a_new_process(key):
    [(_, result)] = LocalPool(1)(who_worked_out, [key])
    return result


def test_a_later_process_gets_the_first_ones_value():
    first = in_a_new_process("shared")
    assert in_a_new_process("shared") == first
    assert in_a_new_process("another") not in (first, None)


def test_a_failure_is_not_remembered():
    with pytest.raises(ZeroDivisionError):
        once(("fails once",), lambda: 1 / 0)
    assert once(("fails once",), lambda: 2) == 2
