"""Reads the difference: how wrong results are related to the right ones."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from textclf_course.comparing.difference import difference
from textclf_course.comparing.forms import numbers_in
from textclf_course.comparing.item_facts import item_facts, text_facts
from textclf_course.comparing.number_facts import Fact, number_facts

_MAX_LENGTH = 2000


class Sample(NamedTuple):
    """One call: what it returned, what it should have, and its arguments by name."""

    actual: Any
    expected: Any
    arguments: Mapping[str, Any]


def relations(
    samples: Sequence[Sample], evidence: int = 2, subject: str = "Your result"
) -> list[tuple[str, str]]:
    """Return a name and a sentence for what holds of every wrong sample, part by part.

    What fewer than `evidence` values bear out may be chance, and is not said.
    """
    wrong = [sample for sample in samples if difference(sample.actual, sample.expected)]
    if not wrong:
        return []
    sizes = {_parts(value) for sample in wrong for value in sample[:2]}
    if len(sizes) > 1 or not (count := sizes.pop()):
        fact = _shared_fact(wrong, evidence)
        return [(fact.name, f"{subject} {fact.says}.")] if fact else []
    for i, j in combinations(range(count), 2):
        order = [{i: j, j: i}.get(k, k) for k in range(count)]
        if not any(difference([s.actual[k] for k in order], s.expected) for s in wrong):
            says = f"The parts `result[{i}]` and `result[{j}]` are right, but have changed places."
            return [("parts swapped", says)]
    places: dict[tuple[str, str], list[str]] = {}
    for k in range(count):
        part = [Sample(s.actual[k], s.expected[k], s.arguments) for s in wrong]
        for found in relations(part, evidence, "{}"):
            places.setdefault(found, []).append(f"`result[{k}]`")
    return [
        (name, says.replace("{}", _each_of(parts), 1)) for (name, says), parts in places.items()
    ]


def _each_of(parts: Sequence[str]) -> str:
    return f"Each of {', '.join(parts[:-1])} and {parts[-1]}" if parts[1:] else parts[0]


def _parts(value: Any) -> int:
    return len(value) if isinstance(value, tuple) and len(value) <= 6 else 0


def _shared_fact(samples: Sequence[Sample], evidence: int) -> Fact | None:
    with np.errstate(all="ignore"):
        facts = [_facts(*sample) for sample in samples]
    weights = [{fact.says: fact.evidence for fact in each} for each in facts]
    for fact in facts[0]:
        if (
            all(fact.says in each for each in weights)
            and sum(each[fact.says] for each in weights) >= evidence
        ):
            return fact
    return None


def _facts(actual: Any, right: Any, arguments: Mapping[str, Any]) -> list[Fact]:
    if isinstance(actual, str) and isinstance(right, str):
        return list(text_facts(actual, right))
    if isinstance(actual, dict) and isinstance(right, dict):
        if actual.keys() != right.keys():
            start = "has the wrong keys. The list of its keys"
            facts = _facts(sorted(actual, key=repr), sorted(right, key=repr), arguments)
        else:
            start = "has the right keys. The list of its values"
            facts = _facts([actual[key] for key in right], list(right.values()), arguments)
        return [fact._replace(says=f"{start} {fact.says}") for fact in facts]
    ours, theirs = numbers_in(actual), numbers_in(right)
    facts = []
    if ours is not None and theirs is not None and theirs.size:
        facts += number_facts(ours, theirs, arguments)
        if ours.shape == theirs.shape:
            return facts
    if all(
        isinstance(v, list | tuple | np.ndarray) and len(v) <= _MAX_LENGTH for v in (actual, right)
    ):
        facts += item_facts(list(actual), list(right))
    return facts
