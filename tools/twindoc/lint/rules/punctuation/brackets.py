"""Brackets and quotation marks in Chinese sentences."""

import re
from collections.abc import Iterator

from twindoc.api.style import Style
from twindoc.document import CODE, MARK
from twindoc.lint.engine.prose import Prose
from twindoc.lint.engine.rule import Fault, fault, prose_rule
from twindoc.project.messages import Text
from twindoc.text.characters import HAS_HAN
from twindoc.text.lines import Change

_NUMBER_OR_EYES = re.compile(r"(?:(?<!\w)\d{1,2}|(?:^|[\s：；，。:])\w{1,2}|[:;：][- ]?)$", re.ASCII)  # 1) :)


def _widen_brackets(prose: Prose, start: int, close: int) -> tuple[Change, Change]:
    """Markup may touch neither the outside of （ nor that of ）, so there a space stays."""
    text = prose.text
    first = len(text[:start].rstrip(" "))
    last = len(text) - len(text[close + 1 :].lstrip(" "))
    first = start if not first or text[first - 1] in f"\n{CODE}{MARK}-" else first
    last = close + 1 if text[last : last + 1] in (CODE, MARK, "-", "–") else last
    return Change(prose.run, first, start + 1, "（"), Change(prose.run, close, last, "）")


def _is_in_english(prose: Prose, start: int, close: int) -> bool:
    """An English sentence may give the Chinese for a term, and then goes on."""
    before, after = prose.text[:start], prose.text[close + 1 :]
    return bool(re.match(r"\s[a-z]+\s[a-z]", after)) and not HAS_HAN.search(before + after)


@prose_rule("punctuation/half-width-brackets", fixes=True)
def half_width_brackets(prose: Prose, style: Style) -> Iterator[Fault]:
    """Brackets round Chinese, or round the English for a Chinese term, are full-width.

    括号里是中文，或是中文术语对应的英文时，应使用全角括号。

    Wrong::

        按步长(stride)滑动，窗口形状为 (H, W)。

    Right::

        按步长（stride）滑动，窗口形状为 (H, W)。
    """
    message = Text(
        "half-width brackets in a Chinese sentence; write （）", "中文句子里用了半角括号，应写作“（）”"
    )
    if style.brackets == "any":
        return
    for start, close in prose.pairs:
        is_half_width = min(start, close) >= 0 and prose.text[start] + prose.text[close] == "()"
        if is_half_width and not _is_in_english(prose, start, close):
            # Some generators read brackets round emphasis as a mark of their own, as for slides.
            may_be_syntax = prose.text[start + 1] == prose.text[close - 1] == MARK
            changes = _widen_brackets(prose, start, close)
            yield Fault(prose.run.span(start, close + 1), message, changes, not may_be_syntax)


@prose_rule("punctuation/mixed-brackets", fixes=True)
def mixed_brackets(prose: Prose, style: Style) -> Iterator[Fault]:
    """The two brackets of a pair have the same width.

    一对括号的两半应同为全角或同为半角。

    Wrong::

        返回均值（按行计算)。

    Right::

        返回均值（按行计算）。
    """
    message = Text(
        "one bracket is half-width and the other full-width; use one kind",
        "括号一半是半角，一半是全角，应当统一",
    )
    run, pairs = prose.run, prose.pairs
    if prose.head and prose.head.brackets:
        pairs = [*pairs, prose.head.brackets]
    for start, close in pairs:
        if min(start, close) < 0 or run.text[start] + run.text[close] not in ("(）", "（)"):
            continue
        is_call = run.text[start] == "(" and re.match(r"\w", run.text[start - 1 : start], re.ASCII)
        is_value = (is_call or "," in run.text[start:close]) and not HAS_HAN.search(run.text, start, close)
        if prose.text[start] == CODE or is_value:
            changes = Change(run, start, start + 1, "("), Change(run, close, close + 1, ")")
        else:
            changes = _widen_brackets(prose, start, close)
        # Where another bracket is missing, these two may not be a pair at all.
        yield Fault(run.span(start, close + 1), message, changes, all(min(pair) >= 0 for pair in prose.pairs))


@prose_rule("punctuation/unclosed-bracket")
def unclosed_bracket(prose: Prose, style: Style) -> Iterator[Fault]:
    """A round bracket or a Chinese quotation mark has its partner in the same paragraph.

    圆括号、引号和书名号应在同一段落中成对出现。

    Wrong::

        返回均值（按行计算。

    Right::

        返回均值（按行计算）。
    """
    text, run = prose.text, prose.run
    if prose.setting.may_go_on:
        return
    lonely = [max(pair) for pair in prose.pairs if min(pair) < 0 and text[max(pair)] in "()（）"]
    for opening, closing in ("“”", "《》"):
        if text.count(opening) != text.count(closing):
            paired = re.compile(f"{opening}[^{opening}{closing}]*{closing}")
            rest = paired.sub(lambda match: CODE * len(match[0]), text)
            lonely.append(rest.find(opening if opening in rest else closing))
    if lonely and any(run.raw(inline).count("``") > 2 for inline in run.inlines):
        return  # broken markup has swallowed part of the sentence
    is_even = sum(map(run.text.count, "(（")) == sum(map(run.text.count, ")）"))
    for place in lonely:
        mark = text[place]
        if is_even and mark in "(（)）" and len(lonely) == 1:
            continue  # its partner is in what was taken for machine text
        if mark not in ")）" or not _NUMBER_OR_EYES.search(text[:place].replace(MARK, "")[-4:]):
            message = Text(
                f'"{mark}" has no partner; add it or remove this one', f"“{mark}”没有配对，请补全或删去"
            )
            yield fault(prose.run, place, place + 1, message)
