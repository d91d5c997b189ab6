"""From source text to a `Page`."""

from __future__ import annotations

from functools import cache
from typing import Any

from docutils import frontend, nodes, utils
from docutils.parsers.rst import Parser
from docutils.transforms import misc, references

from twindoc.pages.inline import InlineParser
from twindoc.pages.limits import Excess, check_line, check_page
from twindoc.pages.lines import Line, source_lines
from twindoc.pages.model import Block, Page, Problem
from twindoc.pages.origins import Lines, Origin
from twindoc.pages.prose import Run
from twindoc.pages.states import STATES, Machine, marker
from twindoc.project.source import Source, Span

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
    settings.report_level = settings.halt_level = 5
    settings.warning_stream = settings.file_insertion_enabled = settings.raw_enabled = False
    return settings


@cache
def _inliner() -> InlineParser:
    return InlineParser(_settings())


def parse(source: Source, lines: list[Line] | None = None) -> Page:
    """Parse a whole file, or some reST within it, such as a docstring."""
    try:
        if lines is None:
            check_page(len(source.text), source.text.count("\n"))
            lines = source_lines(source)
        return _parse(source, [check_line(line).normalised() for line in lines])
    except Excess as excess:
        raise excess.error(source) from None


def _parse(source: Source, lines: list[Line]) -> Page:
    document: Any = utils.new_document("page", _settings())
    document.depth = 0
    messages: list[nodes.system_message] = []
    document.reporter.attach_observer(messages.append)
    Machine(STATES, "Body").run(Lines.of(lines), document, inliner=_inliner())
    page = Page(source, lines, _block(document, None), [])
    if _needs_checks(page):
        document.transformer.add_transforms(list(_REFERENCE_CHECKS))
        document.transformer.apply_transforms()
    page.problems.extend(_problem(message, lines) for message in messages)
    return page


def _block(node: nodes.Element, parent: Block | None) -> Block:
    block = Block(node.tagname, parent, **getattr(node, "facts", {}))
    if isinstance(node, nodes.target) and node["names"]:
        block.name = node["names"][0]
    for child in node.children:
        if isinstance(child, marker):
            block.run = Run(child.located.text, child.located.offsets, child.inlines, block)
            break
        if type(child) is nodes.system_message:
            if facts := getattr(child, "facts", {}).get("lines"):
                block.children.append(Block("malformed_table", block, lines=facts))
        elif isinstance(child, nodes.Element):
            block.children.append(_block(child, block))
    return block


def _needs_checks(page: Page) -> bool:
    """Few pages have anything for docutils' second pass to check, and it is slow."""
    return any(block.kind in ("transition", "substitution_definition") for block in page.blocks) or any(
        inline.kind.endswith("reference") and not run.raw(inline).rstrip("_").endswith(">`")
        for run in page.runs
        for inline in run.inlines
    )


def _problem(message: nodes.system_message, lines: list[Line]) -> Problem:
    span: Span | None = getattr(message, "facts", {}).get("span")
    if span is None:
        origin = message.get("source")
        line = (
            origin.line
            if isinstance(origin, Origin)
            else lines[min(message.get("line") or 1, len(lines)) - 1]
        )
        span = line.strip().span()
    return Problem(message["level"], message[0].astext(), span)
