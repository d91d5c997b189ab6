"""Formulas, figures and notes that one language lacks. Guides are compared as whole pages."""

from __future__ import annotations

import re
from collections.abc import Iterator

from twindoc.document import Kind
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Fault, rule
from twindoc.lint.rules.parity import facts
from twindoc.lint.rules.parity.sides import Half, one_sided, sides
from twindoc.project.messages import Text
from twindoc.text.lines import Line

_FIGURES = (Kind.IMAGE, Kind.LEGEND)
_REMARK = re.compile(r"注意|注[:：解释]|警告|提示|备注|\b(?:Note|NOTE|Notes|Notice|NOTICE|Warning|WARNING)\b")
_NAMES = re.compile(r":ref:|\b(?!\w*api_)[a-z]+(?:_[a-z]+)+\b", re.ASCII)  # what survives translation
_DEPRECATED = re.compile(
    r"\.\. deprecated::|[该此本] ?(?:API|接口|函数|类|方法)[^\n。，]{0,30}(?:废弃|弃用)"
    r"|\b(?:API|function|class|method|module)\b[^\n]{0,80}\b(?:is|has been|will be) deprecated"
)


def _unmatched(side: Half, other: Half) -> list[Line]:
    """Formulas are spelt freely, so one is lacking only if the other side has fewer, and none like it."""
    if len(list(facts.formulas(side.blocks))) <= len(list(facts.formulas(other.blocks))):
        return []
    written = [
        piece for line in other.lines if "=" in line.text for piece in line.split() if "=" in piece.text
    ]
    texts = [each.text for each in (*facts.formulas(other.blocks, inline=True), *written)]
    alone = facts.formulas(side.alone(Kind.MATH))
    return [each.strip() for each in alone if not any(facts.is_like(each.text, text) for text in texts)]


@rule("parity/formula", "warning", language="zh", pages_only=True)
def formula(context: Context) -> Iterator[Fault]:
    """A displayed formula is in both languages.

    单独成行的公式在两种语言中都应出现。

    Wrong::

        EN Doubles.
        EN
        EN .. math:: y = 2x

        .. py:function:: lib.f(x)

        返回两倍。

    Right::

        EN Doubles.
        EN
        EN .. math:: y = 2x

        .. py:function:: lib.f(x)

        返回两倍，即 :math:`y = 2x`。
    """
    for ours, theirs, english in sides(context):
        zh, en = _unmatched(ours, theirs), _unmatched(theirs, ours)
        yield from one_sided(ours, theirs, english, zh, en, Text("formula", "个公式"))


@rule("parity/figure", "warning", language="zh", pages_only=True)
def figure(context: Context) -> Iterator[Fault]:
    """Both languages have as many figures.

    两种语言的插图数量应相同。

    Wrong::

        EN Doubles.
        EN
        EN .. image:: https://example.org/f.png

        .. py:function:: lib.f(x)

        返回两倍。

    Right::

        EN Doubles.
        EN
        EN .. image:: https://example.org/f.png

        .. py:function:: lib.f(x)

        返回两倍。

        .. image:: https://example.org/f.png
    """
    for ours, theirs, english in sides(context):
        zh, en = _further_figures(ours, theirs), _further_figures(theirs, ours)
        yield from one_sided(ours, theirs, english, zh, en, Text("figure", "张插图"))


def _further_figures(side: Half, other: Half) -> list[Line]:
    if len(side.all(*_FIGURES)) <= len(other.all(*_FIGURES)):
        return []
    return [block.lines[0].strip() for block in side.alone(*_FIGURES) if block.lines]


@rule("parity/note", "warning", language="zh", pages_only=True)
def note(context: Context) -> Iterator[Fault]:
    """A note or a warning in one language has its counterpart in the other.

    一种语言中的提示或警告，在另一种语言中也应出现。

    Wrong::

        EN Doubles.
        EN
        EN Note:
        EN     It has no gradient.

        .. py:function:: lib.f(x)

        返回两倍。

    Right::

        EN Doubles.
        EN
        EN Note:
        EN     It has no gradient.

        .. py:function:: lib.f(x)

        返回两倍。

        .. note:: 不计算梯度。
    """
    for ours, theirs, english in sides(context):
        zh, en = (_unanswered_notes(side, other) for side, other in ((ours, theirs), (theirs, ours)))
        yield from one_sided(ours, theirs, english, zh, en, Text("note", "条提示"))


def _paragraphs(side: Half) -> int:
    """Outside lists, and so without the parameters and the result."""
    prose = (block for block in side.blocks if block in side.described or block.kind is Kind.NOTE)
    prose = (block for block in prose if not block.is_list)
    return sum(len(block.runs()) for block in prose if not (block.run and block.run.has_copy))


def _unanswered_notes(side: Half, other: Half) -> list[Line]:
    """Two notes may be merged, or one written as plain text; so a side lacks one only if it says less."""
    if not side.all(Kind.NOTE) or _paragraphs(other) >= _paragraphs(side):
        return []
    answers = other.all(Kind.NOTE)
    plain = any(_REMARK.search(line.text) for line in other.lines)
    found = []
    for block in side.alone(Kind.NOTE):
        text = " ".join(run.text for run in block.runs())
        names = set(_NAMES.findall(text))
        in_prose = names and any(all(name in line.text for name in names) for line in other.lines)
        # A warning may be answered by a note, but is not merged into another.
        has_own = len(answers) >= len(side.all(Kind.NOTE)) or any(each.name == "warning" for each in answers)
        is_answered = plain or in_prose or (has_own if block.name == "warning" else answers)
        if not is_answered and not re.search("deprecated|废弃|弃用", text):
            found.append(next(iter(block.runs()), block.lines[0].strip()))
    return found


@rule("parity/deprecation", "warning", language="zh", pages_only=True)
def deprecation(context: Context) -> Iterator[Fault]:
    """If one language says that the API is deprecated, so does the other.

    一种语言说明 API 已弃用时，另一种语言也应说明。

    Wrong::

        EN This function is deprecated.

        .. py:function:: lib.f(x)

        返回两倍。

    Right::

        EN This function is deprecated.

        .. py:function:: lib.f(x)

        返回两倍。该函数已弃用。
    """
    for ours, theirs, english in sides(context):
        zh, en = (
            [line.cut(*m.span()) for line in side.lines if (m := _DEPRECATED.search(line.text))]
            for side in (ours, theirs)
        )
        said = [
            any(re.search("[Dd]eprecated|废弃|弃用", line.text) for line in side.lines)
            for side in (ours, theirs)
        ]
        noun = Text("deprecation notice", "条弃用说明")
        yield from one_sided(ours, theirs, english, [] if said[1] else zh, [] if said[0] else en, noun)
