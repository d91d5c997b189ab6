"""Statements on which the two languages disagree. The examples are entries of `relu_cn.po`."""

from collections.abc import Iterator

from twindoc.alignment.meaning.formulas import unlike
from twindoc.api.defaults import stated_defaults
from twindoc.document import Kind
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Fault, rule
from twindoc.lint.rules.parity.quoting import differs, quoting_both
from twindoc.lint.rules.parity.sides import formulas, sides


def _of_kind(context: Context, kind: str) -> Iterator[Fault]:
    for passage, difference in context.differences:
        if difference.kind != kind:
            continue
        place = passage.chinese.cut(*difference.chinese).span()
        has_default = passage.name and stated_defaults(passage.english)
        defaults = stated_defaults(passage.chinese) if has_default else []
        if not any(each.start <= place.start < each.span().end for each in defaults):  # parity/default's
            yield quoting_both(passage, difference)


@rule("parity/opposite", "warning")
def opposite(context: Context) -> Iterator[Fault]:
    """One language says the opposite of the other, in a sentence that is otherwise alike.

    两种语言的句子大体相同，却在同一处用了意思相反的词。

    Wrong::

        msgid "Returns the cumulative minimum."
        msgstr "返回累积最大值。"

    Right::

        ...
        msgstr "返回累积最小值。"
    """
    return _of_kind(context, "opposite")


@rule("parity/negation", "warning")
def negation(context: Context) -> Iterator[Fault]:
    """Only one language has a negation, or the two put a condition on True and on False.

    只有一种语言带有否定，或者同一个条件在一边是 True，在另一边是 False。

    Wrong::

        msgid "The list does not keep duplicate elements."
        msgstr "列表保留重复的元素。"

    Right::

        ...
        msgstr "列表不保留重复的元素。"
    """
    return _of_kind(context, "negation")


@rule("parity/number", "warning")
def number(context: Context) -> Iterator[Fault]:
    """A number, a rank, a shape or a range differs. 二维 and 2-D are the same.

    数值、维数、形状或范围不一致。“二维”与“2-D”视为相同。

    Wrong::

        msgid "Takes a 2-D array."
        msgstr "接受三维数组。"

    Right::

        ...
        msgstr "接受二维数组。"
    """
    return _of_kind(context, "number")


@rule("parity/formula-differs", "warning")
def formula_differs(context: Context) -> Iterator[Fault]:
    """A formula differs from its English in one number, sign or function, however the TeX is written.

    公式中有一个数字、符号或函数与英文的不同。TeX 写法上的差别不计。

    Wrong::

        #: guide.rst:1
        msgid "It is :math:`y = (x + 1) / 2`."
        msgstr "即 :math:`y={(x-1)}/2`。"

    Right::

        ...
        msgstr "即 :math:`y={(x+1)}/2`。"
    """
    yield from _of_kind(context, "formula")
    page = context.document
    if not page.is_chinese or page.owner or not page.all(Kind.MATH):
        return
    for chinese, english, origin in sides(context):
        ours, theirs = formulas(chinese.all(Kind.MATH)), formulas(english.all(Kind.MATH))
        for first, second, message in unlike([each.text for each in ours], [each.text for each in theirs]):
            yield differs(ours[first], message, origin, theirs[second])
