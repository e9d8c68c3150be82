"""Telling whether a result that is on record would come out the same again."""

from __future__ import annotations

import hashlib
from functools import cache
from importlib.metadata import version
from pathlib import Path

from textclf_course.assignments.master import Master
from textclf_course.sandbox.limits import Limits

PACKAGES = Path(__file__).parents[2]
# Where judging starts: a job, the process that it starts, and what a master's test cells import.
MARKING_CODE = (
    "textclf_course.grading.job",
    "textclf_course.sandbox.server",
    "textclf_course.marking",
    "textclf_ref",
)
# These only present results.
_PRESENTATION = ("textclf_course.reports", "textclf_ref.explorers", "textclf_ref.plots")
LIBRARIES = ("numpy", "scipy", "scikit-learn")


def marking_files() -> list[Path]:
    """Return the source of `MARKING_CODE`, and of all that it imports, however indirectly."""
    import grimp

    graph = grimp.build_graph("textclf_course", "textclf_ref", cache_dir=None)
    for package in _PRESENTATION:
        graph.squash_module(package)
        graph.remove_module(package)
    modules = {inner for root in MARKING_CODE for inner in (root, *graph.find_descendants(root))}
    modules = modules.union(*map(graph.find_upstream_modules, modules))
    paths = [PACKAGES.joinpath(*module.split(".")) for module in sorted(modules)]
    return [path / "__init__.py" if path.is_dir() else path.with_suffix(".py") for path in paths]


@cache
def code_digest() -> str:
    """Hash the code that decides a mark, alike on every platform."""
    texts = [path.read_text("utf-8") for path in marking_files()]
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()


def fingerprint(content: bytes, master: Master, seed: int, limits: Limits) -> str:
    """Hash all that the automatic marks depend on. Dates and the roster are no part of it."""
    conditions = (master.digest, seed, limits, code_digest(), _library_versions())
    return hashlib.sha256(repr(conditions).encode() + content).hexdigest()


@cache
def _library_versions() -> tuple[str, ...]:
    return tuple(map(version, LIBRARIES))
