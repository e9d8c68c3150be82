"""Feedback as plain text, for a terminal, formgrader and Gradescope."""

from __future__ import annotations

import textwrap
import unicodedata
from itertools import groupby

from textclf_course.course import Course
from textclf_course.gradebook.rows import number
from textclf_course.reports.links import book_links
from textclf_course.results import QuestionResult


def spell_out_controls(text: str) -> str:
    """Spell out the characters that could steer a terminal or disguise what it shows."""
    controls = (char for char in set(text) - set("\n\t") if unicodedata.category(char)[0] == "C")
    return text.translate({ord(char): ascii(char)[1:-1] for char in controls})


def checks_text(result: QuestionResult) -> str:
    """Say which checks passed, and show the input on which each of the others failed."""
    lines = [result.note] if result.note else []
    for failure, checks in groupby(result.checks, key=lambda check: check.failure):
        for check in checks:
            earned = f"{number(0 if failure else check.max_points)}/{number(check.max_points)}"
            lines.append(f"{'FAIL' if failure else 'ok  '} {check.behaviour} ({earned})")
        if failure:
            shown = {"for": failure.call, "you returned": failure.actual}
            shown["expected"] = failure.expected
            details = [failure.problem]
            for label, value in shown.items():
                if value:
                    details.append(f"{label:<14}" + value.replace("\n", "\n" + " " * 14))
            lines.append(textwrap.indent("\n".join(details), " " * 5))
    return spell_out_controls("\n".join(lines))


def feedback_text(course: Course, result: QuestionResult) -> str:
    """Return the feedback on one question: its checks, then each slip, and what to read."""
    lines = [checks_text(result)]
    lines += [spell_out_controls(slip.says) for slip in result.slips]
    for see in dict.fromkeys(slip.see for slip in result.slips):
        if link := book_links(course)(see):
            lines.append(f"See “{link.title}”: {link.url}")
    return "\n".join(filter(None, lines))
