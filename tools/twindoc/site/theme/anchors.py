"""Anchors that say what they point to: `#参数`, not `#id2`."""

from __future__ import annotations

import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform


class ReadableAnchors(SphinxTransform):
    """docutils' own anchor stays as a second one, so links from elsewhere keep working."""

    default_priority = 500  # labels have found their sections; contents are yet to be listed

    def apply(self, **_: Any) -> None:
        for node in list(self.document.findall(nodes.Element)):
            if isinstance(node, nodes.section) and not node[0].astext().isascii():
                self._name(node, node[0].astext())
            elif isinstance(node, nodes.field_name):
                self._name(node, node.astext())  # a docstring's sections are fields

    def _name(self, node: nodes.Element, title: str) -> None:
        anchor = slug = "-".join(re.findall(r"\w+", title.lower())) or "section"
        number = 1
        while anchor in self.document.ids:
            number += 1
            anchor = f"{slug}-{number}"
        node["ids"].insert(0, anchor)
        self.document.ids[anchor] = node


def register(app: Sphinx) -> None:
    app.add_transform(ReadableAnchors)
