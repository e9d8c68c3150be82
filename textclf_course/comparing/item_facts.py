"""What is true of a wrong list or string, beside the right one."""

import difflib
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from textclf_course.comparing.difference import difference
from textclf_course.comparing.display import show
from textclf_course.comparing.number_facts import Fact


def item_facts(actual: list[Any], right: list[Any]) -> Iterator[Fact]:
    """Yield all that holds of two lists, the most telling first."""
    ours, theirs = ([show(item, depth=1) for item in items] for items in (actual, right))
    extra, lacking = Counter(ours) - Counter(theirs), Counter(theirs) - Counter(ours)
    if not (extra or lacking):
        if ours == theirs[::-1]:
            yield Fact("reordered", "is the right one in reverse order", len(ours))
        if ours == sorted(theirs):
            yield Fact("reordered", "has the right items, but sorted", len(ours))
        yield Fact("reordered", "has the right items, but in the wrong order", len(ours))
        return
    if not extra and set(ours) == set(theirs) and len(set(ours)) == len(ours):
        yield Fact("repeats dropped", "has each item only once, where repeats should be kept")
    for end, rest in [("last", slice(-1)), ("first", slice(1, None))]:
        if difference(actual, right[rest]) is None:
            yield Fact(
                f"{end} item missing", f"lacks the {end} item, and is otherwise right", len(theirs)
            )
        if difference(actual[rest], right) is None:
            yield Fact("one item too many", f"is right but for an extra {end} item", len(ours))
    if len(ours) < len(theirs) and difference(actual, right[: len(ours)]) is None:
        yield Fact("stops early", "begins rightly, but stops too early", len(ours))
    if len(ours) > len(theirs) and difference(actual[: len(theirs)], right) is None:
        yield Fact("goes on too long", "begins rightly, but goes on too long", len(theirs))
    if all(isinstance(item, str) for item in actual + right):
        if [item.lower() for item in actual] == [item.lower() for item in right]:
            yield Fact("letter case", "differs from the right one only in letter case")
        for name, test in _STRAY.items():
            if extra and all(map(test, set(actual) - set(right))) and not any(map(test, right)):
                yield Fact("stray items", f"has items {name}, which the right one never has")
    if lacking and not extra:
        yield Fact("items missing", "leaves out some items; those that it has are right", len(ours))
    if extra and not lacking:
        yield Fact("extra items", "has all the right items, and others as well", len(theirs))


_STRAY = {
    "that are empty": lambda item: not item,
    "of a single character": lambda item: len(item) == 1,
    "with capital letters": lambda item: item != item.lower(),
    "with punctuation or symbols": lambda item: bool(re.search(r"[^\w ]", item)),
}


def text_facts(actual: str, right: str) -> Iterator[Fact]:
    """Yield where two texts differ: the words themselves, and then only the words before them."""
    ours, theirs = actual.split(" "), right.split(" ")
    steps = difflib.SequenceMatcher(None, ours[:200], theirs, autojunk=False).get_opcodes()
    changes = [step[1:] for step in steps if step[0] != "equal"]
    if 0 < len(changes) <= 3:
        pairs = [(" ".join(ours[a:b]), " ".join(theirs[c:d])) for a, b, c, d in changes]
        for hide in (str, lambda text: re.sub(r"\d", "9", text)):
            swaps = " and ".join(
                f"{_quoted(hide(a))} in place of {_quoted(hide(b))}" for a, b in pairs
            )
            if all(hide(a) != hide(b) for a, b in pairs):
                yield Fact("wording", f"has {'' if hide is str else 'the form '}{swaps}")


def _quoted(words: str) -> str:
    return f"{words!r:.60}" if words else "nothing"
