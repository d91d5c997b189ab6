"""Puts reST into a page, whichever markup the page is written in."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from docutils import nodes
from docutils.parsers.rst import states
from docutils.statemachine import StringList
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms import SphinxTransform
from sphinx.util.docutils import SphinxDirective, switch_source_input
from sphinx.util.parsing import nested_parse_to_nodes

_OPENINGS = "twindoc_first_sections"


def parse_rst(directive: SphinxDirective, content: StringList) -> list[nodes.Node]:
    if isinstance(directive.state, states.RSTState):
        with switch_source_input(directive.state, content):
            parsed = nested_parse_to_nodes(directive.state, content)
    else:  # MyST's stand-in for a state would read it as Markdown
        parsed = _parse_apart(directive.state.document, content)
    if first := next((node for node in parsed if isinstance(node, nodes.section)), None):
        page = directive.env.temp_data
        page[_OPENINGS] = [*(page.get(_OPENINGS) or ()), first]
    return parsed


def _parse_apart(document: Any, content: StringList) -> list[nodes.Node]:
    """Into the page's own document, which must learn of the footnotes and targets."""
    machine = states.RSTStateMachine(states.state_classes, "Body")
    children, document.children = document.children, []
    reporter = vars(document.reporter)
    locate = reporter.pop("get_source_and_line", None)  # the machine brings its own
    place = document.current_source, document.current_line
    try:
        machine.run(content, document)
        return list(document.children)
    finally:
        document.children = children
        document.current_source, document.current_line = place
        reporter.pop("get_source_and_line", None)
        if locate:
            reporter["get_source_and_line"] = locate


@contextmanager
def python_scope(env: BuildEnvironment, owner: str | None) -> Iterator[None]:
    """Within it, declarations are the owner's members, and are shown by their short names."""
    outer = dict(env.ref_context)
    if owner:
        env.ref_context.update({"py:module": None, "py:class": owner, "py:classes": [owner]})
    try:
        yield
    finally:
        env.ref_context.clear()
        env.ref_context.update(outer)


class TextBeforeSections(SphinxTransform):
    """What a page adds after a copy, such as a figure, goes with the description and not under Examples."""

    default_priority = 300  # labels have found what they name

    def apply(self, **_: Any) -> None:
        for first in self.env.temp_data.get(_OPENINGS) or ():
            start = first.parent.index(first)
            following = first.parent.children[start:]
            first.parent[start:] = sorted(following, key=lambda node: isinstance(node, nodes.section))


def register(app: Sphinx) -> None:
    app.add_transform(TextBeforeSections)
