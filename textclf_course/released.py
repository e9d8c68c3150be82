"""Keeps the import paths of earlier releases working. Nothing in the project uses them."""

from __future__ import annotations

import pkgutil
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

_REPORTS = ("class_report", "feedback", "links", "markup", "text", "write")
_GRADEBOOK = ("outline", "reading", "schema", "writing")

# From an old module, or `module:name`, to the new one. An unlisted name follows its module.
MOVED = {
    **{
        f"assignments.release:{name}": f"assignments.preprocessing:{name}"
        for name in ("FillGeneratedCells", "INSTRUCTIONS_TAG", "released_notebook")
    },
    "grading.autograded": "reports.autograded",
    "grading.diagnosis:diagnose": "grading.confined:diagnose",
    "grading.examine": "grading.job",
    "grading.examine:Examined": "grading.job:JobResult",
    "grading.examine:MAX_SOURCE": "intake.inert_markdown:MAX_CHARACTERS",
    "grading.examine:examine": "grading.job:run_job",
    "grading.filing": "gradebook.receipts",
    "grading.filing:file_handin": "gradebook.receipts:keep_handin",
    "grading.filing:forward_stamps": "gradebook.receipts:copy_exchange_files",
    "grading.folder": "gradebook.folder",
    "grading.gradebook": "gradebook",
    **{f"grading.gradebook.{name}": f"gradebook.{name}" for name in _GRADEBOOK},
    "grading.grades_table": "grades.table",
    "grading.hidden_tests": "judging.hidden_tests",
    "grading.hidden_tests:CellMark": "judging.hidden_tests:HiddenTestRun",
    "grading.judge": "grading.confined",
    "grading.late": "grades.late",
    "grading.outcome": "gradebook.outcome",
    "grading.questions": "gradebook.questions",
    "grading.questions:GradedCell": "gradebook.questions:QuestionOutline",
    "grading.reports": "reports",
    **{f"grading.reports.{name}": f"reports.{name}" for name in _REPORTS},
    "grading.reports.feedback:Answer": "reports.feedback:QuestionFeedback",
    "grading.reports.flags": "flags",
    "grading.rows": "gradebook.rows",
    **{
        f"grading.rows:{name}": f"statuses:{name}"
        for name in ("GRADED", "GRADER_ERROR", "NEEDS_MANUAL", "PENDING")
    },
    "grading.rows:RECHECK_FLAG": "flags:Flag.RECHECK",
    "grading.terminal": "commands.terminal",
    **{
        f"{module}:{old}": new
        for module in ("intake", "intake.outcomes")
        for old, new in [
            ("FLAGS", "flags:MEANINGS"),
            ("Flag", "flags:Flag"),
            ("MISSING", "statuses:MISSING"),
        ]
    },
    "intake.plain_python": "calls.plain_python",
    "intake.roster:read_roster": "intake.roster_file:read_roster",
    "intake.outcomes": "intake.unreadable",
    "marking.comparison": "comparing.difference",
    "marking.display": "comparing.display",
    "results:BANNED_FLAG": "flags:Flag.BANNED_CALL",
    "results:NO_SCORE_FLAG": "flags:Flag.NO_SCORE",
    "results:REFERENCE_FLAG": "flags:Flag.IMPORTS_REFERENCE",
    "results:STAND_IN_FLAG": "flags:Flag.STAND_IN",
    "results:STOPPED_FLAG": "flags:Flag.CODE_STOPPED",
    "sandbox.bans": "calls.bans",
    "sandbox.calls": "calls.call",
    "sandbox.plain_data": "calls.plain_data",
    "sandbox.session": "sandbox.notebook",
    "sandbox.session:Session": "sandbox.notebook:ConfinedNotebook",
}
_OLD_MODULES = {f"{__package__}.{old.partition(':')[0]}" for old in MOVED}


class OldPaths:
    """An import hook that adds the old names to a module, and makes the module if it is gone."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, _: object = None
    ) -> ModuleSpec | None:
        """Return how to load a module that `MOVED` mentions."""
        if name not in _OLD_MODULES:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin:
            spec.loader = _WithOldNames(name, spec.origin)
            return spec
        return ModuleSpec(name, _WithOldNames(name, ""), is_package=True)


class _WithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = partial(_look_up, self.name.partition(".")[2])
        if self.path:
            super().exec_module(module)


def _look_up(module: str, name: str) -> Any:
    if f"{module}:{name}" in MOVED:
        return pkgutil.resolve_name(f"{__package__}.{MOVED[f'{module}:{name}']}")
    if module in MOVED and f"{module}.{name}" not in MOVED:
        new = import_module(f"{__package__}.{MOVED[module]}")
        if name == "__all__":  # for `import *`
            listed = [old.partition(":")[2] for old in MOVED if old.startswith(f"{module}:")]
            return [each for each in (*vars(new), *listed) if not each.startswith("_")]
        return getattr(new, name)
    raise AttributeError(f"module '{__package__}.{module}' has no attribute {name!r}")


def install() -> None:
    """Make the old paths importable."""
    sys.meta_path.insert(0, OldPaths())
