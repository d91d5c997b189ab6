"""Inline markup that docutils refuses, or reads otherwise than its author meant."""

from __future__ import annotations

import re
from collections.abc import Iterator

from docutils.utils import punctuation_chars

from twindoc.lint.rule import Change, Fault, fault, rule
from twindoc.lint.subject import Subject
from twindoc.lint.vocabulary import slip_of
from twindoc.pages.prose import Run
from twindoc.project.language import Text

ROLES = """
    abbr abbreviation acronym any attr class code command const data deco dfn doc download emphasis envvar eq
    exc file func guilabel index kbd keyword literal manpage math menuselection meth mod numref obj option pep
    program ref regexp rfc samp strong sub subscript sup superscript term title token type
""".split()  # noqa: SIM905

# Markup as its author meant it, whatever stands round it.
_MEANT = re.compile(
    r"(?=[`:*\[])(?<![\\`])(?:(?<!\w)\[(?P<note>\d+|#\w*|[A-Z]\w*\d)\]_(?!\w)|``(?P<literal>(?:(?!``).)+?`*)``"
    r"|(?P<role>:[a-z][\w:+.-]*(?<!:):)?`(?P<text>[^`]+)`(?!`)_{0,2}"
    r"|(?<![\w*)\]])\*\*(?P<bold>(?:\\.|[^*\\`])+)\*\*(?![\w*]))",
    re.ASCII | re.DOTALL,
)
_MAY_PRECEDE = re.compile(rf"[\s{punctuation_chars.openers}{punctuation_chars.delimiters}]|$")
_MAY_FOLLOW = re.compile(
    rf"[\s\\{punctuation_chars.closing_delimiters}{punctuation_chars.delimiters}{punctuation_chars.closers}]|$"
)
_OPENER = re.compile(r"\s`+[A-Za-z_]")
# With no Latin letter or digit, it may be the gap between two pieces of markup, read by accident.
_WHOLE = re.compile(r"[^`]*(``?)(?=[^`]*\w)[^`]+\1", re.ASCII)
_BROKEN_ROLE = re.compile(
    rf"(?P<lead>[:：]?)(?<![\w.-])(?P<name>{'|'.join(ROLES)})(?P<tail> ?[:：]{{0,2}} *)`(?P<more>`?)",
    re.ASCII,
)
_MAYBE_BROKEN_ROLE = re.compile(r"[:：](?:[ :：`]+`|[a-z]+ *`)|(?:(?<!:math)(?<!:ref)(?<!:attr):|：)`")
_BARE_ROLE = re.compile(
    r":(?<![\w:]:)(ref|attr|class|func|meth|math):(\[[^\]]*\]|[\w.]*\w)(?![\w.]*`)", re.ASCII
)


def _misread(run: Run) -> Iterator[tuple[re.Match[str], list[Change]]]:
    """Markup that was meant but not read, with the changes that would have it read."""
    text = run.text
    read = {(inline.start, inline.end) for inline in run.inlines if inline.kind != "problematic"}
    position = 0
    while match := _MEANT.search(text, position):
        start, end = match.span()
        position = end
        group = next(name for name in ("literal", "text", "bold", "note") if match[name])
        inner_start, inner_end = match.span(group)
        if (start, end) in read:
            continue
        outer = next((span for span in read if span[0] <= start < span[1]), None)
        if outer and outer[0] < start and text[outer[0]] != text[start]:
            position = max(end, outer[1]) if text[outer[0]] != "*" else end
            continue
        # Spaces inside single backquotes more likely mean that one of them stands alone.
        padded = match[group] != match[group].strip()
        if not match[group].strip() or (padded and group == "text" and not (match["role"] or outer)):
            position = inner_start
            continue
        changes = []
        if start and not _MAY_PRECEDE.match(text[start - 1]):
            changes.append(Change(run, start, start, " "))
        if spaces := len(match[group]) - len(match[group].lstrip(" ")):
            changes.append(Change(run, inner_start, inner_start + spaces, ""))
        if spaces := len(match[group]) - len(match[group].rstrip(" ")):
            changes.append(Change(run, inner_end - spaces, inner_end, ""))
        if not _MAY_FOLLOW.match(text, end):
            changes.append(Change(run, end, end, " "))
        if changes:
            yield match, changes


def _out_of_step(run: Run, match: re.Match[str]) -> bool:
    """Whether the match takes a backquote from the markup beside it, as happens after one that is missing."""
    start, end = match.span()
    if _OPENER.match(run.text, start + len(match[0].rstrip("`")) - 1):
        return True
    return any(
        inline.kind in ("literal", "role")
        and _WHOLE.fullmatch(run.raw(inline))
        and (start < inline.start < end < inline.end or inline.start < start < inline.end < end)
        for inline in run.inlines
    )


def _marked_up(subject: Subject) -> list[Run]:
    return [run for run in subject.page.runs if "`" in run.text or "**" in run.text or "]_" in run.text]


@rule("markup/touching-text", reads="all")
def touching_text(subject: Subject) -> Iterator[Fault]:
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
    for run in _marked_up(subject):
        misread = list(_misread(run))
        if any(_out_of_step(run, match) for match, _ in misread):
            yield fault(run, *misread[0][0].span(), unpaired)
            continue
        # With a backquote missing, it is a guess which ones were meant as a pair.
        balanced = run.text.count("`") % 2 == 0
        for match, changes in misread:
            yield Fault(
                run.span(*match.span()), outside if changes[0].text else inside, tuple(changes), balanced
            )


@rule("markup/unclosed", reads="all")
def unclosed(subject: Subject) -> Iterator[Fault]:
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
    for run in subject.page.runs:
        for inline in run.inlines:
            raw = run.raw(inline)
            if inline.kind == "problematic" and not any(
                m.start() <= inline.start < m.end() for m, _ in _misread(run)
            ):
                escaped = "".join(f"\\{character}" for character in raw)
                message = Text(
                    f"{raw} opens markup that is never closed; close it, or write {escaped}",
                    f"{raw} 开启的行内标记没有闭合；请补全，若要显示字符本身则写作 {escaped}",
                )
                if set(raw) > set("*`|_"):
                    message = Text(
                        f"{raw} has two roles, or a role and a link", f"{raw} 同时带有两个角色，或角色与链接"
                    )
                starred = "*" in raw and re.match(r"(?:kw)?args\b", run.text[inline.end :])
                yield fault(run, inline.start, inline.end, message, escaped if starred else None, safe=False)
            elif inline.kind == "literal" and (extra := re.fullmatch(r"``(?:`([^`]+)`?|([^`]+)`)``", raw)):
                if raw.count("`") % 2:
                    yield fault(
                        run, inline.start, inline.end, uneven, f"``{extra[1] or extra[2]}``", safe=False
                    )
            elif inline.kind == "role" and re.fullmatch(r"`[^`]+``", raw):
                yield fault(run, inline.start, inline.end, uneven, f"`{raw}", safe=False)


@rule("markup/broken-role", reads="all")
def broken_role(subject: Subject) -> Iterator[Fault]:
    """A role is mistyped, so readers see its name. Unknown roles are left to the project's extensions.

    角色的写法有误，读者会看到角色名。未知的角色视为项目自己的扩展，不予报告。

    Wrong::

        形状为 :math: `[N, C]`。

    Right::

        形状为 :math:`[N, C]`。
    """
    own = {
        block.body[0].text.partition("(")[0].strip()
        for block in subject.page.directives("role")
        if block.body
    }
    for run in subject.page.runs:
        if ":" not in run.text and "：`" not in run.text:
            continue
        for match in _BROKEN_ROLE.finditer(run.text) if _MAYBE_BROKEN_ROLE.search(run.text) else ():
            lead, name, tail = match["lead"], match["name"], match["tail"]
            inside = any(
                i.start < match.start() < i.end and i.kind in ("literal", "role") for i in run.inlines
            )
            # "class: `X`" may be ordinary words; "math:`x`" and ":math `x`" are not.
            is_role = (lead == ":" and (tail.strip() or not tail)) or (
                tail == ":" and name in ("math", "ref", "attr")
            )
            is_role = is_role or (lead == "：" and tail in (":", "：") and name in ("math", "ref"))
            if inside or not is_role or (lead + tail == "::" and not match["more"]):
                continue
            wanted = f":{name}:`"
            message = Text(f"this role is mistyped; write {wanted}…`", f"角色的写法有误，应写作 {wanted}…`")
            yield fault(run, *match.span(), message, None if match["more"] else wanted, safe=lead == ":")
        for match in _BARE_ROLE.finditer(run.plain) if _BARE_ROLE.search(run.text) else ():
            wanted = f":{match[1]}:`{match[2]}`"
            message = Text(f"this role has no backquotes; write {wanted}", f"角色缺少反引号，应写作 {wanted}")
            yield fault(run, *match.span(), message, wanted, safe=False)
        for inline in run.inlines:
            role = inline.role.lower().removeprefix("py:")
            if role and role not in (*ROLES, *own) and (meant := slip_of(role, ROLES, shortest=4)):
                start = run.text.index(inline.role, inline.start)
                message = Text(
                    f"there is no role {role}; write {meant}", f"没有名为 {role} 的角色，应写作 {meant}"
                )
                yield fault(run, start, start + len(inline.role), message, meant, safe=False)


@rule("markup/markdown", reads="pages")
def markdown(subject: Subject) -> Iterator[Fault]:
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
    for run in subject.page.runs:
        if "](" in run.text:
            for match in re.finditer(
                r"\[([^\[\]]+)\]\(((?:\w+://|\.{0,2}/|#)\S*?|[\w/.-]+\.(?:md|html|rst))\)", run.plain
            ):
                yield fault(run, *match.span(), link, f"`{match[1]} <{match[2]}>`_", safe=False)
        if opening := re.match(r"```\w*(?=\n|$)", run.text):
            yield fault(run, *opening.span(), fence)
