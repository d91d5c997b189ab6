"""Numbers a page's blocks in its HTML, and keeps the HTML of each."""

from __future__ import annotations

from functools import partial

from docutils import nodes
from sphinx import addnodes

from twindoc.site.build.sphinx.internals import filter_html
from twindoc.site.build.twins.parts import OPENING_TAG, Part, PartKind, WrittenSection
from twindoc.site.theme.plain import plain
from twindoc.site.theme.sections import PageSection

_KINDS: list[tuple[PartKind, tuple[type[nodes.Element], ...]]] = [
    ("heading", (nodes.title, nodes.rubric, nodes.field_name)),
    ("signature", (addnodes.desc_signature,)),
    ("code", (nodes.literal_block, nodes.doctest_block)),
    ("formula", (nodes.math_block,)),
    ("table", (nodes.table, nodes.compound)),
    ("figure", (nodes.figure, nodes.image)),
]


class PartNumbering:
    """Make one before the page is written; it has its `sections` afterwards."""

    def __init__(self, sections: list[PageSection]) -> None:
        self.sections: list[WrittenSection] = []
        self._count = 0
        for section in sections:
            written = WrittenSection(section.member, section.role, section.anchor, section.title, [])
            self.sections.append(written)
            for block in section.blocks:
                is_heading = block is section.opener and block.astext().strip(" :：") == section.title
                kind = "heading" if is_heading else _kind(block)
                filter_html(block, partial(self._number, block, kind, written.parts))

    def _number(
        self, block: nodes.Element, kind: PartKind, parts: list[Part], pieces: list[str]
    ) -> list[str]:
        first = next((n for n, piece in enumerate(pieces) if OPENING_TAG.search(piece)), None)
        if first is not None:
            text = block.astext() if kind in ("formula", "code") else plain(block)
            parts.append(Part(self._count, kind, text, "".join(pieces[first:])))
            pieces[first] = OPENING_TAG.sub(rf'\g<0> data-part="{self._count}"', pieces[first], count=1)
            self._count += 1
        return pieces


def _kind(block: nodes.Node) -> PartKind:
    if isinstance(block, nodes.container) and block.children:  # a frame or a caption round the real thing
        return "table" if _kind(block[-1]) == "prose" else _kind(block[-1])
    return next((kind for kind, classes in _KINDS if isinstance(block, classes)), "prose")
