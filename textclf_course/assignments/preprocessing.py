"""From a master to the notebook that students get, by nbgrader's own preprocessors."""

from __future__ import annotations

import copy
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nbformat
from nbformat import NotebookNode
from nbgrader import preprocessors as steps
from nbgrader.nbgraderformat.common import SchemaMismatchError

from textclf_course.assignments.checks_cell import checks_source
from textclf_course.assignments.master import (
    INSTRUCTIONS_TAG,
    SOLUTION_REGION,
    Master,
    Role,
    role,
)
from textclf_course.errors import CourseError

CHECK_TOOLS_TAG = "check-tools"
_STUB = r"\g<indent># YOUR CODE HERE\n\g<indent>raise NotImplementedError()\n"


class FillGeneratedCells(steps.NbGraderPreprocessor):
    """Writes what releases share: the instructions, the checks' tools and the corpus loader."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        """Fill the tagged cells of `nb` in place."""
        nb.metadata["textclf"] = {"assignment": resources["nbgrader"]["assignment"]}
        for cell in nb.cells:
            if role(cell) is Role.LOADER:
                from textclf_course.assignments.loader_cell import loader_source

                cell.source = loader_source(cell.source)
                # Long and of no interest, so it opens folded in JupyterLab and VS Code.
                cell.metadata["jupyter"] = {"source_hidden": True}
            elif role(cell) is Role.EXPLORE:  # which may ask for code that earns no points
                cell.source = SOLUTION_REGION.sub(_STUB, cell.source).rstrip()
            elif CHECK_TOOLS_TAG in cell.metadata.get("tags", []):
                cell.source = checks_source()
                cell.metadata.update(jupyter={"source_hidden": True}, cellView="form")
            elif INSTRUCTIONS_TAG in cell.metadata.get("tags", []):
                cell.source = Path(__file__).with_name("instructions.md").read_text("utf-8").strip()
        return nb, resources


def released_notebook(master: Master) -> NotebookNode:
    """Return the master without its solutions, hidden tests and marking schemes."""
    notebook = copy.deepcopy(master.notebook)
    resources = {"nbgrader": {"assignment": master.id}}
    pipeline = (
        FillGeneratedCells(),
        steps.LockCells(),
        steps.ClearSolutions(),
        steps.ClearOutput(),
        steps.ClearHiddenTests(),
        # A scheme stands in its question's cell, where formgrader shows it beside the answer.
        steps.ClearMarkScheme(enforce_metadata=False, check_attachment_leakage=False),
        steps.ComputeChecksums(),
        steps.CheckCellMetadata(),
    )
    try:
        for step in pipeline:
            notebook, resources = step.preprocess(notebook, resources)
    except SchemaMismatchError as error:
        advice = f"Run `nbgrader update solutions/{master.id}`."
        raise CourseError(f"Cannot release {master.id}: {error}. {advice}") from error
    except (RuntimeError, ValueError, nbformat.ValidationError) as error:
        raise CourseError(f"Cannot release {master.id}: {error}") from error
    if master.name:
        notebook.metadata.textclf["notebook"] = master.name
    notebook.metadata.pop("widgets", None)  # their saved state is an output
    for cell in notebook.cells:  # a picture goes when the text that showed it does
        pasted, text = cell.pop("attachments", {}), unquote(cell.source)
        if shown := {name: data for name, data in pasted.items() if f"attachment:{name}" in text}:
            cell.attachments = shown
    return notebook
