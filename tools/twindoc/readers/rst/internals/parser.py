"""From lines of reST to a `Document`."""

import re
from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

from docutils import frontend, nodes, utils
from docutils.parsers.rst import Parser
from docutils.transforms import misc, references

from twindoc.document import CODE, Block, Document, Kind, Run
from twindoc.readers.limits import check_lines
from twindoc.readers.rst.internals.inlines import InlineParser
from twindoc.readers.rst.internals.machines import Machine
from twindoc.readers.rst.internals.origins import Lines
from twindoc.readers.rst.internals.problems import problem
from twindoc.readers.rst.internals.states import STATES, is_paragraph, marker
from twindoc.text.lines import Line
from twindoc.text.memos import memo
from twindoc.text.source import Source

_KINDS = {
    "block_quote": Kind.QUOTE,
    "bullet_list": Kind.BULLET_LIST,
    "citation": Kind.FOOTNOTE,
    "comment": Kind.COMMENT,
    "definition": Kind.DEFINITION,
    "definition_list": Kind.DEFINITION_LIST,
    "definition_list_item": Kind.DEFINITION_ITEM,
    "doctest_block": Kind.SESSION,
    "document": Kind.ROOT,
    "enumerated_list": Kind.NUMBERED_LIST,
    "field_list": Kind.FIELD_LIST,
    "footnote": Kind.FOOTNOTE,
    "line": Kind.VERSE_LINE,
    "list_item": Kind.ITEM,
    "literal_block": Kind.LITERAL,
    "paragraph": Kind.PARAGRAPH,
    "section": Kind.SECTION,
    "table": Kind.TABLE,
    "target": Kind.ADDRESS,
    "term": Kind.TERM,
    "title": Kind.TITLE,
}
_LABEL = re.compile(r" *\.\. +_(.+):")
_REFERENCE_CHECKS = (
    references.Substitutions,
    references.PropagateTargets,
    references.AnonymousHyperlinks,
    references.IndirectHyperlinks,
    references.Footnotes,
    references.ExternalTargets,
    references.InternalTargets,
    references.DanglingReferences,
    misc.Transitions,
)


@cache
def _settings() -> Any:
    settings = frontend.get_default_settings(Parser)
    settings.report_level = settings.halt_level = utils.Reporter.SEVERE_LEVEL + 1  # never
    settings.warning_stream = settings.file_insertion_enabled = settings.raw_enabled = False
    return settings


@memo(1)
def _parsers() -> tuple[Machine, InlineParser]:
    return Machine(STATES, "Body"), InlineParser(_settings())


def parse(source: Source, lines: Sequence[Line], boxes: Collection[str] = ()) -> Document:
    check_lines(source, lines)
    lines = [line.normalised() for line in lines]
    if len(lines) == 1 and is_paragraph(lines[0].text) and (root := _one_paragraph(lines[0])):
        return Document(source, "rst", lines, root)
    tree: Any = utils.new_document("page", _settings())
    tree.file, tree.boxes, tree.depth = source, boxes, 0
    messages: list[nodes.system_message] = []
    tree.reporter.attach_observer(messages.append)
    machine, inliner = _parsers()
    machine.run(Lines.of(lines), tree, inliner=inliner)

    elements: list[nodes.Element] = []
    document = Document(source, "rst", lines, _block(tree, None, elements))
    # Few pages have anything for docutils' second pass to check, and it is slow.
    has_references = any(inline.by_name for _, inline in document.inlines)
    if has_references or any(each.tagname in ("transition", "substitution_definition") for each in elements):
        for section in (each for each in elements if isinstance(each, nodes.section)):
            section["names"].append(nodes.fully_normalize_name(section[0].astext()))
            tree.note_implicit_target(section, section)
        tree.transformer.add_transforms(list(_REFERENCE_CHECKS))
        tree.transformer.apply_transforms()
    document.problems = [problem(message, lines) for message in messages]
    # Without its cycles the tree is freed at once. The collector took a tenth of a run to find them.
    for element in elements:
        element.children.clear()
    tree.ids.clear()
    tree.file = None
    return document


def _one_paragraph(line: Line) -> Block | None:
    """As most entries of a catalogue are, and most fixes that are tried: they need no state machine."""
    parsed = _parsers()[1].read(line.text)
    if parsed.linking or parsed.messages:
        return None
    root, paragraph = Block(Kind.ROOT), Block(Kind.PARAGRAPH)
    paragraph.run = Run(line.text, line.offsets, parsed.inlines, parsed.masked, paragraph)
    root.adopt([paragraph])
    return root


def _block(node: Any, parent: Block | None, elements: list[nodes.Element]) -> Block:
    elements.append(node)
    own = vars(node)
    kind = own.get("kind") or _KINDS.get(node.tagname, Kind.OTHER)
    block = Block(kind, parent, **own["facts"]) if "facts" in own else Block(kind, parent)
    if kind is Kind.ADDRESS and block.lines and (label := _LABEL.fullmatch(block.lines[0].text)):
        block.kind, block.argument = Kind.LABEL, [block.lines[0].cut(*label.span(1))]
    elif kind is Kind.COMMENT and block.lines:
        block.argument = [block.lines[0].strip().cut(2).strip()]
    for child in node.children:
        if type(child) is marker:
            place, parsed = child.located, child.parsed
            # In a term, a colon between spaces leads to its classifier.
            masked = parsed.masked.replace(" : ", CODE * 3) if kind is Kind.TERM else parsed.masked
            block.run = Run(place.text, place.offsets, parsed.inlines, masked, block)
            break
        if type(child) is nodes.system_message:
            if malformed_table := getattr(child, "facts", {}).get("lines"):
                block.children.append(Block(Kind.OTHER, block, lines=malformed_table))
        elif isinstance(child, nodes.Element):
            block.children.append(_block(child, block, elements))
    return block
