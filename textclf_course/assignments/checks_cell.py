"""Turns a master's import of `expect` and `checked` into a cell that stands alone."""

import re
from importlib.resources import files

# Each needs only those before it.
_MODULES = ("forms", "difference", "display", "number_facts", "item_facts", "relations", "checks")
_OWN_IMPORT = re.compile(r"^from textclf_course\..*\n", re.MULTILINE)

_CELL = """\
# @title Run this cell; you need not read it. It defines `checked` and `expect`, for the checks.
# This is the grader's own code for comparing results. It is kept apart from your variables.
_checks = {{"__name__": "checks"}}
exec(r'''
{source}''', _checks)
checked, expect = _checks["checked"], _checks["expect"]"""


def checks_source() -> str:
    """Return the cell's code."""
    folder = files("textclf_course") / "comparing"
    sources = ((folder / f"{name}.py").read_text("utf-8") for name in _MODULES)
    return _CELL.format(source="\n\n".join(_OWN_IMPORT.sub("", source) for source in sources))
