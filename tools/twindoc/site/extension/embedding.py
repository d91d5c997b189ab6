"""Puts reST into a page, whichever markup the page is written in."""

from __future__ import annotations

from typing import Any

from docutils import nodes
from docutils.parsers.rst import states
from docutils.statemachine import StringList
from sphinx.transforms import SphinxTransform
from sphinx.util.docutils import SphinxDirective, switch_source_input
from sphinx.util.parsing import nested_parse_to_nodes

from twindoc.site.build.sphinx.internals import parse_into

_OPENINGS = "twindoc_first_sections"


def parse_rst(directive: SphinxDirective, content: StringList) -> list[nodes.Node]:
    if isinstance(directive.state, states.RSTState):
        with switch_source_input(directive.state, content):
            parsed = nested_parse_to_nodes(directive.state, content)
    else:  # MyST's stand-in for a state would read it as Markdown
        parsed = parse_into(directive.state.document, content)
    if first := next((node for node in parsed if isinstance(node, nodes.section)), None):
        page = directive.env.temp_data
        page[_OPENINGS] = [*(page.get(_OPENINGS) or ()), first]
    return parsed


class TextBeforeSections(SphinxTransform):
    """What a page adds after a copy, such as a figure, goes with the description and not under Examples."""

    default_priority = 300  # labels have found what they name

    def apply(self, **_: Any) -> None:
        for first in self.env.temp_data.get(_OPENINGS) or ():
            start = first.parent.index(first)
            following = first.parent.children[start:]
            first.parent[start:] = sorted(following, key=lambda node: isinstance(node, nodes.section))
