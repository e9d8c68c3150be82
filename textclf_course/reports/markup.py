"""Turning text that a student may have written into HTML that does nothing."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache, lru_cache

import jinja2
from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from textclf_course.gradebook.rows import number
from textclf_course.intake.saved import SavedOutput

_FORMATTER = HtmlFormatter(nowrap=True)


def prose(markdown: str, pictures: Mapping[str, str] | None = None, links: bool = False) -> Markup:
    """Render Markdown with its maths and pasted pictures. Only a teacher's text gets `links`."""
    from textclf_course.reports.safe_html import from_markdown

    return Markup(from_markdown(markdown, pictures or {}, links=links))


def saved_output(output: SavedOutput) -> Markup:
    """Show one output that a student saved."""
    from textclf_course.reports.safe_html import sanitised

    if output.kind == "html":
        return Markup(sanitised(output.content, {}))
    if output.kind == "markdown":
        return prose(output.content)
    forms = {
        "text": "<pre>{}</pre>",
        "picture": '<img src="{}" alt="A plot or picture that the cell showed">',
        "note": "<p><em>[{}]</em></p>",
    }
    return Markup(forms[output.kind]).format(output.content)


@lru_cache(maxsize=512)  # every page names the same behaviours
def sentence(text: str) -> Markup:
    """Escape a message, and set what stands between backticks as code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


@lru_cache(maxsize=128)
def python(source: str) -> Markup:
    """Escape and colour code."""
    return Markup(highlight(source, PythonLexer(), _FORMATTER).rstrip("\n"))


def render(template: str, **values: object) -> str:
    """Fill in one of the pages. Every value is escaped."""
    return _templates().get_template(template).render(values)


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters.update(prose=prose, sentence=sentence, python=python, number=number)
    templates.filters.update(saved_output=saved_output)
    return templates
