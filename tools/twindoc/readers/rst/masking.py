"""What is prose in a run of reST."""

import re

from twindoc.document import CODE, MARK, Inline, InlineKind
from twindoc.document.inlines import BARE_COPY, BARE_COPY_LINE, mask
from twindoc.readers.directives import CAPTIONED_ROLES
from twindoc.readers.machine_text import ADDRESS, TEMPLATE_TAG, TYPE_ARGUMENTS, WINDOWS_PATH

# Markup that docutils did not recognise is still not prose.
_BROKEN = (
    rf":[a-z][\w:-]{{1,30}} ?(?=[`{CODE}])|:(?:math|ref|attr|class|func|meth):\w*"
    r"|`+[^`]*(?:`+_{0,2}|\Z)|\]\([^()\s]+\)|\$\$?[ -#%-~]+\$\$?"
)
# With no blank line before them, a directive or a session is part of the paragraph.
_CODE_LINES = r"^ *\.\. ?[\w:-]+ ?[:：]{1,2}|^ *>>> (?s:.*)"
_MACHINE = re.compile(
    f"{_BROKEN}|{ADDRESS}|{WINDOWS_PATH}|{TEMPLATE_TAG}|{TYPE_ARGUMENTS}|{BARE_COPY_LINE.pattern}|{_CODE_LINES}",
    re.ASCII | re.MULTILINE,
)
_MAYBE_MACHINE = re.compile(r"[`$@:>{\\]|\]\(|www\.|\.\.")  # much quicker to look for
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_CAPTIONED = re.compile(r"`(?P<caption>[^`]*?)\s*<(?P<target>[^<>]*)>`", re.DOTALL)

_DELIMITED = {"emphasis": (InlineKind.EMPHASIS, 1), "strong": (InlineKind.STRONG, 2)}
_KINDS = {
    "inline": InlineKind.ROLE,
    "reference": InlineKind.LINK,
    "problematic": InlineKind.BROKEN,
    **{f"{name}_reference": InlineKind.REFERENCE for name in ("citation", "footnote", "substitution")},
}


def inline(text: str, node_name: str, start: int, end: int, role: str) -> Inline:
    """What docutils read at this place, by the name of its node."""
    if node_name in _DELIMITED:
        kind, stars = _DELIMITED[node_name]
        return Inline(kind, start, end, (start + stars, end - stars), (start + stars, end - stars))
    if node_name == "literal":
        return Inline(InlineKind.LITERAL, start, end, (start + 2, end - 2))
    kind = InlineKind.MATH if role.lower() == "math" else _KINDS.get(node_name, InlineKind.OTHER)
    if kind is InlineKind.LINK or role in CAPTIONED_ROLES:
        captioned = _CAPTIONED.search(text, start, end)
        if captioned:
            return Inline(kind, start, end, captioned.span("target"), captioned.span("caption"), role)
    opening, closing = text.find("`", start, end), text.rfind("`", start, end)
    content = (opening + 1, closing) if opening < closing else (start, end)
    return Inline(kind, start, end, content, None, role, kind in (InlineKind.LINK, InlineKind.REFERENCE))


def with_copy_lines(text: str, inlines: list[Inline]) -> list[Inline]:
    """A bare line is not reST, so what docutils made of its target is dropped."""
    if BARE_COPY not in text:
        return inlines
    for line in BARE_COPY_LINE.finditer(text):
        start, end = line.span()
        others = [each for each in inlines if not start <= each.start < each.end <= end]
        if all(each.end <= start or end <= each.start for each in others):
            copy = Inline(InlineKind.COPY, start, end, line.span("target"))
            inlines = sorted([*others, copy], key=lambda each: each.start)
    return inlines


def masked(text: str, inlines: list[Inline]) -> str:
    text = mask(text, inlines)
    if _MAYBE_MACHINE.search(text):
        text = _MACHINE.sub(lambda match: CODE * len(match[0]), text)
    return _ESCAPE.sub(lambda match: MARK + (MARK if match[1].isspace() else match[1]), text)
