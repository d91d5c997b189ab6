"""Numbers a page's blocks in its HTML, and keeps the HTML of each."""

import re
from functools import partial

from docutils import nodes
from sphinx import addnodes

from twindoc.alignment.blocks import UnitKind
from twindoc.site.build.sphinx.internals import filter_html
from twindoc.site.build.twins.parts import Part
from twindoc.site.theme.plain import plain
from twindoc.site.theme.sections import PageSection

_OPENING_TAG = re.compile(r"<(?!span id=)[a-z]\w*")  # a block's further anchors stand before it
_LISTS_OF_NAMES = ("parameters", "keywords", "attributes")
_LEADING_NAME = re.compile(r"\**([A-Za-z_]\w*)(?= ?[(（:：–-]|\n|$)", re.ASCII)
_KINDS: list[tuple[UnitKind, tuple[type[nodes.Element], ...]]] = [
    # A member may be headed by a title in one language and by its signature in the other.
    ("heading", (nodes.title, nodes.rubric, nodes.field_name, addnodes.desc_signature)),
    ("code", (nodes.literal_block, nodes.doctest_block)),
    ("formula", (nodes.math_block,)),
    ("table", (nodes.table, nodes.compound)),
    ("figure", (nodes.figure, nodes.image)),
]


def number_parts(sections: list[PageSection]) -> list[Part]:
    """Call it before the page is written. The list fills as that is done."""
    parts: list[Part] = []

    def note(section_number: int, block: nodes.Element, kind: UnitKind, pieces: list[str]) -> list[str]:
        first = next((n for n, piece in enumerate(pieces) if _OPENING_TAG.search(piece)), None)
        if first is None:
            return pieces
        section, number = sections[section_number], len(parts)
        text = block.astext() if kind in ("formula", "code") else plain(block)
        is_entry = kind == "prose" and section.role in _LISTS_OF_NAMES
        name = match[1] if is_entry and (match := _LEADING_NAME.match(text)) else ""
        part = Part(
            kind,
            text,
            section.member,
            section.role,
            name,
            setting=_OPENING_TAG.findall(pieces[first])[0],
            number=number,
            html="".join(pieces[first:]),
            section_number=section_number,
        )
        parts.append(part)
        pieces[first] = _OPENING_TAG.sub(rf'\g<0> data-part="{number}"', pieces[first], count=1)
        return pieces

    for section_number, section in enumerate(sections):
        for block in section.blocks:
            is_heading = block is section.opener and block.astext().strip(" :：") == section.title
            kind = "heading" if is_heading else _kind(block)
            filter_html(block, partial(note, section_number, block, kind))
    return parts


def _kind(block: nodes.Node) -> UnitKind:
    if isinstance(block, nodes.container) and block.children:  # a frame or a caption round the real thing
        return "table" if _kind(block[-1]) == "prose" else _kind(block[-1])
    return next((kind for kind, classes in _KINDS if isinstance(block, classes)), "prose")
