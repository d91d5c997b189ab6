"""From lines of Markdown to a `Document`."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from twindoc.document import Block, Document, Kind, Problem, Run, Trouble
from twindoc.project.messages import Text
from twindoc.readers import reader_of
from twindoc.readers.directives import DIRECTIVES
from twindoc.readers.limits import MAX_MARKDOWN_PARAGRAPH, check_nesting, check_paragraph
from twindoc.readers.markdown import html
from twindoc.readers.markdown.inlines import masked, read_inline
from twindoc.readers.markdown.internals import Token, block_tokens
from twindoc.readers.markdown.tables import cells_of, realign
from twindoc.text.lines import Line, trimmed
from twindoc.text.source import Source

__all__ = ["parse", "realign"]

_KINDS = {
    "blockquote_open": Kind.QUOTE,
    "bullet_list_open": Kind.BULLET_LIST,
    "dd_open": Kind.DEFINITION,
    "dl_open": Kind.DEFINITION_LIST,
    "dt_open": Kind.TERM,
    "field_list_open": Kind.FIELD_LIST,
    "footnote_reference_open": Kind.FOOTNOTE,
    "heading_open": Kind.TITLE,
    "list_item_open": Kind.ITEM,
    "ordered_list_open": Kind.NUMBERED_LIST,
    "paragraph_open": Kind.PARAGRAPH,
    "table_open": Kind.TABLE,
    "td_open": Kind.PARAGRAPH,
    "th_open": Kind.PARAGRAPH,
}
# MyST's directives with prose in them, besides notes, boxes and declarations.
_HOLD_PROSE = """
    admonition compound container deprecated epigraph figure highlights list-table only pull-quote seealso
    sidebar table topic versionadded versionchanged versionremoved
""".split()  # noqa: SIM905
_DIRECTIVE = re.compile(r"\s*\{(?P<name>[\w:-]+)\}\s*(?P<argument>.*)")
_OPTION = re.compile(r"\s*:?(?P<name>[\w-]+):(?:\s+(?P<value>.*))?$")
_LANGUAGE = re.compile(r"[\s{.]*(?P<name>[\w+#-]*)")
_ATTRIBUTE = re.compile(r"""([\w-]+)=["']?([^"'}]*)""")
_COMMENT = re.compile(r"\s*<!--\s*(?P<text>(?:(?!-->).)*?)\s*-->\s*", re.DOTALL)
_CLOSE_FENCE = Text(
    "this fence is never closed, so all that follows is shown as code",
    "代码围栏没有闭合，后面的内容都会显示为代码",
)


def parse(source: Source, lines: Sequence[Line], boxes: Collection[str] = ()) -> Document:
    reader, root = _Reader(source, boxes), Block(Kind.ROOT)
    reader.read(lines, root)
    for block, text in reader.texts:  # last, for a link may come before its definition
        check_paragraph(source, text, MAX_MARKDOWN_PARAGRAPH)
        block.run = Run(text.text, text.offsets, *read_inline(text.text, reader.env), block)
    _make_sections(root)
    return Document(source, "markdown", list(lines), root, reader.problems)


class _Reader:
    def __init__(self, source: Source, boxes: Collection[str]) -> None:
        self.source, self.boxes = source, boxes
        self.env: dict[str, Any] = {}
        self.texts: list[tuple[Block, Line]] = []
        self.problems: list[Problem] = []

    def read(self, lines: Sequence[Line], parent: Block) -> None:
        depth = len(list(parent.ancestors()))
        check_nesting(self.source, lines[0].start if lines else 0, depth)
        text = "".join(f"{line.text}\n" for line in lines).replace("\0", "\ufffd").replace("\r", " ")
        cells: Iterator[Line] = iter(())
        own, in_cell = lines, False
        for token in block_tokens(text, self.env):
            own = lines[slice(*token.map)] if token.map else own
            if token.nesting > 0:
                check_nesting(self.source, own[0].start if own else 0, depth + token.level)
                parent = _add(parent, _KINDS.get(token.type, Kind.OTHER))
                in_cell = token.type in ("td_open", "th_open")
                if token.type == "heading_open":
                    parent.options = {"level": token.tag[1]}
                elif token.type == "table_open":
                    parent.lines = list(map(_without_quote_marks, own))
                elif token.type == "tr_open":
                    cells = iter(cells_of(_without_quote_marks(own[0])))
            elif token.nesting < 0:
                parent = parent.parent or parent
            elif token.type != "inline":
                self._leaf(token, own, parent)
            elif in_cell:
                self._note(parent, [next(cells, Line.at("", 0)).strip()])
            else:
                self._note(parent, _located(token.content, own, strip=True))

    def _note(self, block: Block, lines: list[Line]) -> None:
        if any(line.text for line in lines):
            self.texts.append((block, Line.join(lines)))

    def _leaf(self, token: Token, lines: Sequence[Line], parent: Block) -> None:
        block = _add(parent, Kind.OTHER)
        block.lines = lines
        if token.type in ("fence", "colon_fence"):
            self._fence(token, block)
        elif token.type == "box":
            is_note = DIRECTIVES.get(token.info) is Kind.NOTE
            block.kind, block.name = Kind.NOTE if is_note else Kind.BOX, token.info
            self.read(_located(token.content, lines[1:]), block)
        elif token.type == "code_block":
            block.kind, block.body = Kind.LITERAL, _located(token.content, lines)
        elif token.type.startswith(("math_block", "amsmath")):
            block.kind, block.body = Kind.MATH, _found(token.content, lines)
        elif token.type == "myst_target":
            block.kind, block.argument = Kind.LABEL, _found(token.content, lines)
        elif token.type == "myst_line_comment":
            block.kind, block.argument = Kind.COMMENT, _found(token.content, lines)[:1]
        elif token.type == "definition":
            address = re.search(r"\]:\s*<?([^\s>]*)", lines[0].text)
            block.kind, block.argument = Kind.ADDRESS, [lines[0].cut(*address.span(1))] if address else []
        elif token.type == "html_block":
            self._html(Line.join(_located(token.content, lines)), block)

    def _fence(self, token: Token, block: Block) -> None:
        first, *rest = block.lines
        body = _located(token.content, rest)
        info = first.cut(first.text.index(token.markup) + len(token.markup))
        directive, language = _DIRECTIVE.match(info.text), _LANGUAGE.match(info.text)
        assert language
        if len(rest) == len(body) and (token.type == "fence" or directive):  # a plain frame needs no closing
            self.problems.append(Problem(Trouble.UNCLOSED_FENCE, "error", first.strip().span(), _CLOSE_FENCE))
        if (directive and directive["name"] == "eval-rst") or language["name"] == "eval_rst":
            block.kind, block.name = Kind.BOX, "eval-rst"
            block.adopt(reader_of("rst").parse(self.source, body, self.boxes).root.children)
        elif directive:
            block.name, block.kind = directive["name"], DIRECTIVES.get(directive["name"], Kind.FOREIGN)
            block.options, block.body = _split_options(body)
            self._directive(block, info.cut(*directive.span("argument")).strip())
        elif token.type == "colon_fence":  # a plain frame, or another generator's admonition
            block.kind = Kind.BOX
            self.read(body, block)
        else:
            block.kind, block.body = Kind.MATH if language["name"] == "math" else Kind.CODE, body
            block.argument = [info.cut(*language.span("name"))] if block.kind is Kind.CODE else []
            block.options = dict(_ATTRIBUTE.findall(info.text))

    def _directive(self, block: Block, argument: Line) -> None:
        if block.name in self.boxes:
            block.kind = Kind.BOX
        if block.kind is Kind.NOTE:  # its text may start on the first line
            self.read([argument, *block.body], block)
            return
        block.argument = [argument] if argument.text else []
        if block.kind in (Kind.BOX, Kind.DECLARATION) or block.name in _HOLD_PROSE:
            self.read(block.body, block)

    def _html(self, text: Line, block: Block) -> None:
        if comment := _COMMENT.fullmatch(text.text):
            block.kind, block.argument = Kind.COMMENT, text.cut(*comment.span("text")).split()[:1]
            return
        block.name = "html"
        for piece, inlines in html.paragraphs(text):
            check_paragraph(self.source, piece, MAX_MARKDOWN_PARAGRAPH)
            child = _add(block, Kind.PARAGRAPH)
            child.run = Run(piece.text, piece.offsets, tuple(inlines), masked(piece.text, inlines), child)


def _add(parent: Block, kind: Kind) -> Block:
    parent.children.append(block := Block(kind, parent))
    return block


def _split_options(body: list[Line]) -> tuple[dict[str, str], list[Line]]:
    """They come first: as lines that start with a colon, or as YAML between rules."""
    texts = [line.text.strip() for line in body]
    if texts[:1] == ["---"] and "---" in texts[1:]:
        end = texts.index("---", 1) + 1
    else:
        end = next((index for index, text in enumerate(texts) if not re.match(":[^:]", text)), len(texts))
    options = {match["name"]: match["value"] or "" for match in map(_OPTION.match, texts[:end]) if match}
    return options, trimmed(body[end:])


def _without_quote_marks(line: Line) -> Line:
    """Also without the bullet, where a table opens a list item."""
    marks = re.match(r"(?:[\s>]|(?:[-*+]|\d+[.)]) +(?=\|))*", line.text)
    return line.cut(marks.end() if marks else 0)


def _located(content: str, lines: Sequence[Line], strip: bool = False) -> list[Line]:
    """markdown-it takes only indentation and the marks of outer blocks off a line, and keeps its end."""
    found = []
    for text, line in zip(content.removesuffix("\n").split("\n") if content else [], lines, strict=False):
        words = text.strip()
        start = line.text.replace("\0", "\ufffd").rfind(words) if words else len(line.text)
        indent = "" if strip or not words else text[: len(text) - len(text.lstrip())]
        if start < 0:
            found.append(Line.near(text, line.start))
        elif line.text.endswith(indent, 0, start):
            found.append(line.cut(start - len(indent), start + len(words)))
        else:  # a tab has become spaces
            margin = Line.near(indent, line.offsets[start])
            found.append(Line.join([margin, line.cut(start, start + len(words))], ""))
    return found


def _found(content: str, lines: Sequence[Line]) -> list[Line]:
    """For content that begins after a mark, on the first line or a later one."""
    opening = content.strip().partition("\n")[0].strip()
    first = next((index for index, line in enumerate(lines) if opening in line.text), 0)
    return _located(content.strip(), lines[first:])


def _make_sections(root: Block) -> None:
    """Each heading takes in what follows it, as in reST."""
    blocks, root.children = root.children, []
    open_sections = [(0, root)]
    for block in blocks:
        if block.kind is Kind.TITLE:
            level = int(block.options["level"])
            while open_sections[-1][0] >= level:
                open_sections.pop()
            open_sections.append((level, _add(open_sections[-1][1], Kind.SECTION)))
        open_sections[-1][1].adopt([block])
