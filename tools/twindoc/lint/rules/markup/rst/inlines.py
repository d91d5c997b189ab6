"""Inline markup that docutils refuses, or reads otherwise than its author meant."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from twindoc.document import Inline, InlineKind, Run
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Fault, fault, rule
from twindoc.project.messages import Text
from twindoc.readers.rst.internals.inlines import MAY_FOLLOW, MAY_PRECEDE
from twindoc.text.lines import Change

BACKQUOTED = (InlineKind.LITERAL, InlineKind.MATH, InlineKind.ROLE)
# Markup as its author meant it, whatever stands round it.
_MEANT = re.compile(
    r"(?=[`:*\[])(?<![\\`])(?:(?<!\w)\[(?P<note>\d+|#\w*|[A-Z]\w*\d)\]_(?!\w)|``(?P<literal>(?:(?!``).)+?`*)``"
    r"|(?P<role>:[a-z][\w:+.-]*(?<!:):)?`(?P<text>[^`]+)`(?!`)_{0,2}"
    r"|(?<![\w*)\]])\*\*(?P<bold>(?:\\.|[^*\\`])+)\*\*(?![\w*]))",
    re.ASCII | re.DOTALL,
)
_UNEVEN = re.compile(r"```[^`]+``|``[^`]+```|`[^`]+``")
_MARKDOWN_LINK = re.compile(r"\[([^\[\]]+)\]\(((?:\w+://|\.{0,2}/|#)\S*?|[\w/.-]+\.(?:md|html|rst))\)")
_OPENER = re.compile(r"\s`+[A-Za-z_]")
# Markup with a Latin letter or digit in it. Without one, docutils may have paired the wrong backquotes.
_WHOLE = re.compile(r"[^`]*(``?)(?=[^`]*\w)[^`]+\1", re.ASCII)


def _misread(run: Run) -> Iterator[tuple[re.Match[str], list[Change]]]:
    """Markup that was meant but not read, with the changes that would have it read."""
    text = run.text
    read = [(inline.start, inline.end) for inline in run.inlines if inline.kind is not InlineKind.BROKEN]
    position = 0
    while match := _MEANT.search(text, position):
        start, end = match.span()
        position = end
        index = bisect_left(read, (start + 1,))
        outer = read[index - 1] if index and start < read[index - 1][1] else None
        if outer == (start, end):
            continue
        group = next(name for name in ("literal", "text", "bold", "note") if match[name])
        inner_start, inner_end = match.span(group)
        if outer and outer[0] < start and text[outer[0]] != text[start]:
            position = max(end, outer[1]) if text[outer[0]] != "*" else end
            continue
        # Spaces inside single backquotes more likely mean that one of them stands alone.
        padded = match[group] != match[group].strip()
        if not match[group].strip() or (padded and group == "text" and not (match["role"] or outer)):
            position = inner_start
            continue
        changes = []
        if start and not MAY_PRECEDE.match(text[start - 1]):
            changes.append(Change(run, start, start, " "))
        if spaces := len(match[group]) - len(match[group].lstrip(" ")):
            changes.append(Change(run, inner_start, inner_start + spaces, ""))
        if spaces := len(match[group]) - len(match[group].rstrip(" ")):
            changes.append(Change(run, inner_end - spaces, inner_end, ""))
        if not MAY_FOLLOW.match(text, end):
            changes.append(Change(run, end, end, " "))
        if changes:
            yield match, changes


def _out_of_step(run: Run, match: re.Match[str]) -> bool:
    """Whether the match takes a backquote from the markup beside it, as happens after one that is missing."""
    start, end = match.span()
    if _OPENER.match(run.text, start + len(match[0].rstrip("`")) - 1):
        return True
    indices = (bisect_left(run.inlines, place, key=lambda each: each.start) for place in (start, end))
    before = (run.inlines[index - 1] for index in indices if index)
    whole = (each for each in before if each.kind in BACKQUOTED and _WHOLE.fullmatch(run.raw(each)))
    return any(start < each.start < end < each.end or each.start < start < each.end < end for each in whole)


@rule("markup/touching-text", markup="rst", fixes=True)
def touching_text(context: Context) -> Iterator[Fault]:
    """Inline markup needs a space or a mark outside it, and no space inside. Otherwise readers see the raw
    backquotes or stars, often with no warning.

    行内标记的外侧必须是空格或标点，内侧不能有空格，否则读者会看到反引号或星号，而构建时往往没有警告。

    Wrong::

        为``None``时不填充。

    Right::

        为 ``None`` 时不填充。
    """
    outside = Text(
        "this markup touches the text beside it; add a space", "行内标记紧挨着文字，无法生效，请加空格"
    )
    inside = Text("remove the space just inside this markup", "行内标记的内侧有空格，无法生效，请删去")
    unpaired = Text(
        "the backquotes do not pair up; one is missing near here", "反引号无法配对，这附近少了一个"
    )
    for run in context.document.runs:
        misread = list(_misread(run))
        if any(_out_of_step(run, match) for match, _ in misread):
            yield fault(run, *misread[0][0].span(), unpaired)
            continue
        # With a backquote missing, it is a guess which ones were meant as a pair.
        balanced = run.text.count("`") % 2 == 0
        for match, changes in misread:
            message = outside if changes[0].text else inside
            unlinks = "://" in match[0] and not match[0].endswith("_")  # a bare address is a link until then
            yield Fault(run.span(*match.span()), message, tuple(changes), balanced and not unlinks)


@rule("markup/unclosed", markup="rst", fixes=True)
def unclosed(context: Context) -> Iterator[Fault]:
    r"""Markup is opened and never closed, or closed with the wrong number of backquotes.

    行内标记没有闭合，或者前后的反引号个数不一致。

    Wrong::

        其余参数通过 **kwargs 传入。

    Right::

        其余参数通过 \*\*kwargs 传入。
    """
    uneven = Text(
        "the backquotes do not match; write two on each side", "前后的反引号个数不一致，两侧应各有两个"
    )
    for run in context.document.runs:
        if broken := [each for each in run.inlines if each.kind is InlineKind.BROKEN]:
            misread = {place for match, _ in _misread(run) for place in range(*match.span())}
            yield from (_never_closed(run, each) for each in broken if each.start not in misread)
    for run, inline in context.document.inlines:
        if _UNEVEN.fullmatch(raw := run.raw(inline)):
            yield fault(run, inline.start, inline.end, uneven, f"``{raw.strip('`')}``", safe=False)


def _never_closed(run: Run, opener: Inline) -> Fault:
    raw = run.raw(opener)
    escaped = "".join(f"\\{character}" for character in raw)
    message = Text(
        f"{raw} opens markup that is never closed; close it, or write {escaped}",
        f"{raw} 开启的行内标记没有闭合；请补全，若要显示字符本身则写作 {escaped}",
    )
    is_starred_name = "*" in raw and re.match(r"(?:kw)?args\b", run.text[opener.end :])
    return fault(run, opener.start, opener.end, message, escaped if is_starred_name else None, safe=False)


@rule("markup/markdown", markup="rst", fixes=True, pages_only=True)
def markdown(context: Context) -> Iterator[Fault]:
    """Markdown's links and code fences mean nothing in reST.

    Markdown 的链接和代码围栏在 reST 中无效。

    Wrong::

        详见 [安装说明](https://example.org/setup)。

    Right::

        详见 `安装说明 <https://example.org/setup>`_。
    """
    link = Text("a Markdown link; write `text <address>`_", "这是 Markdown 的链接写法，应写作 `文字 <网址>`_")
    fence = Text(
        "a Markdown code fence; write .. code-block::", "这是 Markdown 的代码围栏，应使用 .. code-block::"
    )
    for run in context.document.runs:
        if "](" in run.text:
            for match in _MARKDOWN_LINK.finditer(run.without()):
                yield fault(run, *match.span(), link, f"`{match[1]} <{match[2]}>`_", safe=False)
        if opening := re.match(r"```\w*(?=\n|$)", run.text):
            yield fault(run, *opening.span(), fence)
