"""Anchors that say what they point to: `#参数`, not `#id2`. Every section has one, whatever heads it."""

import re
from typing import Any

from docutils import nodes
from sphinx.transforms import SphinxTransform

from twindoc.site.extension.workspaces import workspace_of
from twindoc.site.theme.sections import sections_of


class ReadableAnchors(SphinxTransform):
    """docutils' own anchor stays as a second one, so links from elsewhere keep working."""

    default_priority = 500  # labels have found their sections; contents are yet to be listed

    def apply(self, **_: Any) -> None:
        for node in list(self.document.findall(nodes.section)):
            if not node[0].astext().isascii():
                self._name(node, node[0].astext())
        for section in sections_of(self.document, workspace_of(self.env).style):
            if isinstance(section.opener, nodes.field_name):
                self._name(section.opener, section.title)
            elif section.opener is not None and not section.anchor:
                self._name(section.opener, f"{section.member} {section.title}")

    def _name(self, node: nodes.Element, title: str) -> None:
        anchor = slug = "-".join(re.findall(r"\w+", title.lower())) or "section"
        number = 0  # the first repeat is -1, as on GitHub and in MyST
        while anchor in self.document.ids:
            number += 1
            anchor = f"{slug}-{number}"
        node["ids"].insert(0, anchor)
        self.document.ids[anchor] = node
