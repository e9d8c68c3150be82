"""A master's release, for those who only read it. Making one takes nbgrader, slow to import."""

from __future__ import annotations

import json
from dataclasses import replace
from functools import lru_cache

import nbformat
from nbformat import NotebookNode

from textclf_course.assignments.history import Release
from textclf_course.assignments.master import Master


@lru_cache(maxsize=32)
def shared_release(master: Master) -> NotebookNode:
    """Return the release, made once for a whole class. Copy it before changing it."""
    if text := dict(master.releases).get(master.notebook_names[0]):
        notebook: NotebookNode = nbformat.from_dict(json.loads(text))
        return notebook
    from textclf_course.assignments.release import released_notebook

    return released_notebook(master)


def with_releases(master: Master) -> Master:
    """Return a copy to send to another process, which then need not make the release again."""
    texts = (json.dumps(shared_release(part)) for part in master.parts)
    return replace(master, releases=tuple(zip(master.notebook_names, texts, strict=True)))


def current_release(master: Master) -> Release:
    """Return what the master would put on record, if it were released now."""
    return Release.of(cell for part in master.parts for cell in shared_release(part).cells)
