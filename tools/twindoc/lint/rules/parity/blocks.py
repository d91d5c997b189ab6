"""Formulas, figures and notes that one language lacks. Guides are compared as whole pages."""

import re
from collections.abc import Callable, Iterator

from twindoc.document import Kind
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Fault, rule
from twindoc.lint.rules.parity.quoting import differs
from twindoc.lint.rules.parity.sides import Half, formulas, sides
from twindoc.project.messages import Text
from twindoc.text.lines import Line

_FIGURES = (Kind.IMAGE, Kind.LEGEND)
_REMARK = re.compile(r"注意|注[:：解释]|警告|提示|备注|\b(?:Note|NOTE|Notes|Notice|NOTICE|Warning|WARNING)\b")
_EQUATION = re.compile(r"\w ?= ?[^=]|:math:|\{math\}|\$")
_DEPRECATION = re.compile("[Dd]eprecated|废弃|弃用")
_NOTICE = re.compile(
    r"\.\. deprecated::|[该此本] ?(?:API|接口|函数|类|方法)[^\n。，]{0,30}(?:废弃|弃用)"
    r"|\b(?:API|function|class|method|module)\b[^\n]{0,80}\b(?:is|has been|will be) deprecated"
)


def _one_sided(context: Context, beyond: Callable[[Half, Half], list[Line]], noun: Text) -> Iterator[Fault]:
    """`beyond` finds what one side has and the other lacks. The first of each side is reported."""
    for ours, theirs, english in sides(context):
        if found := beyond(theirs, ours):
            message = Text(f"only the English has this {noun.en}", f"只有英文有这{noun.zh}")
            yield differs(ours.top, message, english, found[0])
        if found := beyond(ours, theirs):
            message = Text(f"only the Chinese has this {noun.en}", f"只有中文有这{noun.zh}")
            yield differs(found[0], message, english, theirs.top)


def _unanswered_formulas(side: Half, other: Half) -> list[Line]:
    """Formulas are spelt, joined and inlined freely, so only a side with no equation at all can lack one."""
    if other.all(Kind.MATH) or any(_EQUATION.search(line.text) for line in other.lines):
        return []
    return formulas(side.alone(Kind.MATH))


@rule("parity/formula", "warning", language="zh", pages_only=True)
def formula(context: Context) -> Iterator[Fault]:
    """If one language displays a formula, the other has a formula too.

    一种语言有单独成行的公式时，另一种语言也应有公式。

    Wrong::

        EN Doubles.
        EN
        EN .. math:: y = 2x

        .. py:function:: lib.f(x)

        返回两倍。

    Right::

        ...
        返回两倍，即 :math:`y = 2x`。
    """
    return _one_sided(context, _unanswered_formulas, Text("formula", "个公式"))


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

        ...
        返回两倍。

        .. image:: https://example.org/f.png
    """
    return _one_sided(context, _further_figures, Text("figure", "张插图"))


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

        ...
        返回两倍。

        .. note:: 不计算梯度。
    """
    return _one_sided(context, _unanswered_notes, Text("note", "条提示"))


def _unanswered_notes(side: Half, other: Half) -> list[Line]:
    """Two notes may be merged, or one written as plain text; so only a side with neither can lack one."""
    if other.all(Kind.NOTE) or any(_REMARK.search(line.text) for line in other.lines):
        return []
    if not side.all(Kind.NOTE) or _paragraphs(other) >= _paragraphs(side):
        return []
    notes = (block.runs() for block in side.alone(Kind.NOTE))
    return [runs[0] for runs in notes if runs and not any(_DEPRECATION.search(run.text) for run in runs)]


def _paragraphs(side: Half) -> int:
    """Outside lists, and so without the parameters and the result."""
    prose = (block for block in side.blocks if block in side.described or block.kind is Kind.NOTE)
    prose = (block for block in prose if not block.is_list)
    return sum(len(block.runs()) for block in prose if not (block.run and block.run.has_copy))


@rule("parity/deprecation", "warning", language="zh", pages_only=True)
def deprecation(context: Context) -> Iterator[Fault]:
    """If one language says that the API is deprecated, so does the other.

    一种语言说明 API 已弃用时，另一种语言也应说明。

    Wrong::

        EN This function is deprecated.

        .. py:function:: lib.f(x)

        返回两倍。

    Right::

        ...
        返回两倍。该函数已弃用。
    """
    return _one_sided(context, _unanswered_notices, Text("deprecation notice", "条弃用说明"))


def _unanswered_notices(side: Half, other: Half) -> list[Line]:
    if any(_DEPRECATION.search(line.text) for line in other.lines):
        return []
    return [line.cut(*match.span()) for line in side.lines if (match := _NOTICE.search(line.text))]
