"""Chinese set properly: without the spaces that reST needs, and without quotations that are none."""

import re
from collections.abc import Iterator

from docutils import nodes
from sphinx.application import Sphinx

from twindoc.document.blocks import PYTHON_LANGUAGES
from twindoc.site.extension.listings import without_runner_directives
from twindoc.text.characters import HAN

_MARKS = "、。《》「」『』【】〔〕〈〉！（），：；？～"
_WIDE = f"{HAN}{_MARKS}“”‘’…—"
_HAS_CHINESE = re.compile(f"[{HAN}{_MARKS}]")
_EDGE = "\ue002"  # where one piece of inline markup meets the next
_GAP = f"[ \n{_EDGE}]"
_STRAY = re.compile(
    f"(?<=[{_MARKS}]){_GAP}+|(?<!{_GAP}){_GAP}+(?=[{_MARKS}])|(?<=[{_WIDE}]) *[\n{_EDGE}]{_GAP}*(?=[{_WIDE}])"
)
_RUNNER_COMMENT = re.compile(r"#\s*x?doc", re.IGNORECASE)
_VERBATIM = (nodes.literal, nodes.math, nodes.raw, nodes.image, nodes.problematic)
_NOT_QUOTED = (nodes.Sequential, nodes.literal_block, nodes.doctest_block, nodes.math_block, nodes.table)


def _pieces(node: nodes.Node) -> Iterator[nodes.Node]:
    if isinstance(node, (nodes.Text, *_VERBATIM)):
        yield node
    else:
        for child in node.children:
            yield from _pieces(child)


def _close_gaps_in(block: nodes.TextElement) -> None:
    pieces = list(_pieces(block))
    texts = [str(piece).replace(_EDGE, "") if isinstance(piece, nodes.Text) else "x" for piece in pieces]
    joined = _EDGE.join(texts)
    if not _HAS_CHINESE.search(joined):
        return
    closed = _STRAY.sub(lambda gap: _EDGE * gap[0].count(_EDGE), joined).split(_EDGE)
    for piece, before, after in zip(pieces, texts, closed, strict=True):
        if before != after:
            siblings = piece.parent.children  # by identity, for equal texts compare equal
            piece.parent[next(n for n, each in enumerate(siblings) if each is piece)] = nodes.Text(after)


def _is_indentation(quote: nodes.block_quote) -> bool:
    """Authors indent lists, code, table cells and whole sections by habit."""
    if quote["classes"] or any(isinstance(child, nodes.attribution) for child in quote.children):
        return False
    before = quote.previous_sibling()
    return (
        isinstance(before, nodes.title | nodes.target | None)
        or quote.parent.tagname in ("entry", "list_item", "field_body", "definition")
        or (isinstance(before, nodes.paragraph) and len(before) == 1 and isinstance(before[0], nodes.strong))
        or quote.next_node(lambda node: isinstance(node, (*_NOT_QUOTED, nodes.image))) is not None
    )


def _hide_runner_directives(code: nodes.FixedTextElement) -> None:
    is_plain_python = code.rawsource == code.astext() and code.get("language", "") in PYTHON_LANGUAGES
    if is_plain_python and _RUNNER_COMMENT.search(code.rawsource):
        code.rawsource = without_runner_directives(code.rawsource)
        code[:] = [nodes.Text(code.rawsource)]


def tidy_blocks(app: Sphinx, node: nodes.Element) -> None:
    for child in list(node.children):
        if isinstance(child, nodes.literal_block | nodes.doctest_block):
            _hide_runner_directives(child)
        elif isinstance(child, nodes.Element) and not isinstance(child, nodes.TextElement):
            tidy_blocks(app, child)
            if isinstance(child, nodes.block_quote) and _is_indentation(child):
                child.replace_self(nodes.container("", *child.children))


def unmark_problems(app: Sphinx, doctree: nodes.document) -> None:
    """Stray markup, such as the star in [N, *], would link to a message that readers do not get."""
    if not app.config.keep_warnings:
        for node in list(doctree.findall(nodes.problematic)):
            node.parent.replace(node, nodes.Text(node.astext()))


def close_gaps(app: Sphinx, node: nodes.Node, page: str) -> None:
    if not isinstance(node, nodes.TextElement):
        for child in node.children:
            close_gaps(app, child, page)
    elif not isinstance(node, nodes.FixedTextElement):
        _close_gaps_in(node)
