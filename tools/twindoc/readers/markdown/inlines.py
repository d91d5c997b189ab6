"""The inline markup of a run of Markdown, and what is prose in it."""

import re
from collections.abc import Iterator
from typing import Any

from twindoc.document import CODE, MARK, Inline, InlineKind
from twindoc.document.inlines import mask
from twindoc.readers.directives import CAPTIONED_ROLES
from twindoc.readers.machine_text import ADDRESS, TEMPLATE_TAG, TYPE_ARGUMENTS, WINDOWS_PATH
from twindoc.readers.markdown.html import html_inlines
from twindoc.readers.markdown.internals import Token, inline_tokens
from twindoc.readers.markdown.jsx import COMPONENT, EXPRESSION
from twindoc.text.memos import memo

_MAYBE_MARKUP = re.compile(r"[*_`~$<&\[\\]")
_PAIRS = {"em": (InlineKind.EMPHASIS, 1), "strong": (InlineKind.STRONG, 2), "s": (InlineKind.EMPHASIS, 2)}
_DESTINATION = re.compile(r"\]\(\s*(?:<(?P<quoted>[^<>]*)>|(?P<bare>\S*?))(?:\s+[\"'(].*)?\s*\)\Z", re.DOTALL)
_CAPTIONED = re.compile(r"(?P<caption>.*?)\s*<(?P<target>[^<>]*)>", re.DOTALL)
_BROKEN = (
    r"`+[^`]*(?:`+|\Z)"  # code or a link that the parser did not recognise is still not prose
    r"|!(?=\[)|(?<=\]) ?\([^()\n]*(?:[/#]|\.\w)[^()\n]*\)"
    r"|^ *\*?\[[^\]\n]+\]:.*"  # the definition of a link or an abbreviation
    r"|\\\(.*?\\\)|\\\[(?s:.*?)\\\]"  # formulas, as MathJax takes them
    r"| *\{ *(?:[:#.]|/\*|[\w-]+=)[^{}]*\}"  # attributes, which may need the space before them
    r"|\[!\w+\]"  # the mark of GitHub's alerts
    r"|(?<![\w:]):[a-z][\w+-]+:(?![\w:])|^ *(?:--8<--|:::|!!!|///|<<<|>>> ).*"  # an emoji, or a plugin's line
)
_MACHINE = re.compile(
    f"{_BROKEN}|{ADDRESS}|{WINDOWS_PATH}|{TEMPLATE_TAG}|{TYPE_ARGUMENTS}|{COMPONENT}|{EXPRESSION}",
    re.ASCII | re.MULTILINE,
)
_MAYBE_MACHINE = re.compile(r"[`@:{\]\\<>!]|www\.|///")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~]|\n)")

Parsed = tuple[tuple[Inline, ...], str]  # and the masked text


def read_inline(text: str, env: dict[str, Any]) -> Parsed:
    """`env` is what the block parser has noted, such as the definitions of links."""
    references = env.get("references")
    return _parse(text, {"references": references}) if references and "[" in text else _remembered(text)


@memo(10_000)
def _remembered(text: str) -> Parsed:
    return _parse(text, {})


def _parse(text: str, env: dict[str, Any]) -> Parsed:
    inlines = []
    if _MAYBE_MARKUP.search(text):
        tokens = inline_tokens(text, env)
        tags = [token.meta["span"] for token in tokens if token.type == "html_inline"]
        inlines = [*_inlines(text, tokens), *html_inlines(text, tags)]
        inlines.sort(key=lambda each: (each.start, -each.end))
    return tuple(inlines), masked(text, inlines)


def masked(text: str, inlines: list[Inline]) -> str:
    text = mask(text, inlines)
    if _MAYBE_MACHINE.search(text):
        text = re.sub(r"\\`", CODE * 2, text)
        text = _MACHINE.sub(lambda match: CODE * len(match[0]), text)
        # A full-width mark cannot be escaped, so an escaped one is left as it is. Square ones still pair.
        text = _ESCAPE.sub(lambda match: MARK + (match[1] if match[1] in "_[]\n" else CODE), text)
    return text


def _inlines(text: str, tokens: list[Token]) -> Iterator[Inline]:
    opened = []
    for token in tokens:
        name, _, side = token.type.partition("_")
        if name in _PAIRS and side == "open":
            opened.append(token.meta["at"] + (2 if name == "s" else 1))
        elif name in _PAIRS:
            (kind, width), inside = _PAIRS[name], (opened.pop(), token.meta["at"])
            yield Inline(kind, inside[0] - width, inside[1] + width, inside, inside)
        elif "span" in token.meta and token.type != "html_inline":
            yield _inline(text, token, *token.meta["span"])


def _inline(text: str, token: Token, start: int, end: int) -> Inline:
    if token.type in ("link_open", "image") and token.markup != "autolink":
        return _link(text, start, end)
    if token.type == "myst_role":
        return _role(text, token.meta["name"], start, end)
    if token.type.startswith(("code", "math")):
        kind = InlineKind.LITERAL if token.type == "code_inline" else InlineKind.MATH
        width = 2 if token.type == "math_inline_double" else len(token.markup)
        return Inline(kind, start, end, (start + width, end - width))
    kind = InlineKind.REFERENCE if token.type == "footnote_ref" else InlineKind.OTHER
    return Inline(kind, start, end, (start, end))


def _link(text: str, start: int, end: int) -> Inline:
    """An image's description is an attribute, and the text of `[this]` or `[this][]` is a name."""
    is_image = text[start] == "!"
    kind = InlineKind.IMAGE if is_image else InlineKind.LINK
    closings = [match.start() for match in re.compile(r"\][(\[]").finditer(text, start, end)]
    if text[end - 1] == ")":
        for closing in reversed(closings):
            if destination := _DESTINATION.match(text, closing, end):
                target = destination.span(destination.lastgroup or 0)
                return Inline(kind, start, end, target, None if is_image else (start + 1, closing))
    has_label = bool(closings) and not is_image and not text.endswith("[]", start, end)
    caption = (start + 1, closings[-1]) if has_label else None
    return Inline(kind, start, end, (start, end), caption, by_name=True)


def _role(text: str, role: str, start: int, end: int) -> Inline:
    ticks = end - start - len(text[start:end].rstrip("`"))
    content = text.index("`", start) + ticks, end - ticks
    captioned = _CAPTIONED.fullmatch(text, *content) if role in CAPTIONED_ROLES else None
    if captioned:
        return Inline(InlineKind.ROLE, start, end, captioned.span("target"), captioned.span("caption"), role)
    return Inline(InlineKind.MATH if role == "math" else InlineKind.ROLE, start, end, content, None, role)
