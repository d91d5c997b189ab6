"""HTML within Markdown. Tags and attributes are markup, and what stands between them is prose."""

import re
from collections.abc import Iterable, Iterator

from twindoc.document import Inline, InlineKind
from twindoc.document.inlines import mask
from twindoc.readers.markdown.jsx import EXPRESSION
from twindoc.text.lines import Line

_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)|<[!?][^>]*>"
    rf"""|</?(?P<name>[A-Za-z][\w:-]*)(?:"[^"]*"|'[^']*'|={EXPRESSION}|(?!=\{{)[^"'<>]|["'])*?>""",
    re.DOTALL,
)
_ENTITY = re.compile(r"&#?\w+;", re.ASCII)
_CODE_ELEMENTS = {"code", "kbd", "math", "pre", "samp", "script", "style", "svg", "textarea", "tt", "var"}
_WITHIN_TEXT = "a b big br code em font i img kbd mark s small span strong sub sup u".split()  # noqa: SIM905


def html_inlines(text: str, tags: Iterable[tuple[int, int]]) -> Iterator[Inline]:
    """An element that holds code is one literal, with all that is in it."""
    code, code_start = "", 0
    for start, end in tags:
        name, is_closing = _name(text, start), text.startswith("</", start)
        if not code and name in _CODE_ELEMENTS and not is_closing:
            code, code_start = name, start
        elif not code:
            yield Inline(InlineKind.OTHER if name == "img" else InlineKind.TAG, start, end, (start, end))
        elif name == code and is_closing:
            code = ""
            yield Inline(InlineKind.OTHER, code_start, end, (code_start, end))
    if code:
        yield Inline(InlineKind.OTHER, code_start, len(text), (code_start, len(text)))


def _name(text: str, start: int) -> str:
    tag = _TAG.match(text, start)
    return (tag["name"] or "").lower() if tag else ""


def paragraphs(block: Line) -> Iterator[tuple[Line, list[Inline]]]:
    """The text of an HTML block, cut at each tag that starts a new line on the screen."""
    breaks = [tag for tag in _tags(block.text) if _name(block.text, tag.start) not in _WITHIN_TEXT]
    starts, ends = [0, *(each.end for each in breaks)], [*(each.start for each in breaks), len(block.text)]
    for start, end in zip(starts, ends, strict=True):
        text = block.cut(start, end).strip()
        if text.text:
            tags = _tags(text.text)
            entities = (match.span() for match in _ENTITY.finditer(mask(text.text, tags)))
            inlines = tags + [Inline(InlineKind.OTHER, *span, span) for span in entities]
            yield text, sorted(inlines, key=lambda each: each.start)


def _tags(text: str) -> list[Inline]:
    return list(html_inlines(text, (tag.span() for tag in _TAG.finditer(text))))
