"""Markup that readers see as stray characters, with no warning from the build."""

import re
from collections.abc import Iterator

from twindoc.document import CODE, Kind
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Fault, fault, rule
from twindoc.project.messages import Text
from twindoc.text.characters import HAN
from twindoc.text.lines import Change
from twindoc.text.patterns import lazy

_BULLET = lazy(rf"^ *[-+](?=[{HAN}]|\*\*\w|``?\w)", re.MULTILINE)
_STARS = lazy(rf"(?<=[{HAN}，。；：）])\*\*(?![*\w({CODE}])|(?<=[{HAN}，。；：）])\*\*(?=[{HAN}])")


@rule("markup/no-space-after-bullet", language="zh", fixes=True)
def no_space_after_bullet(context: Context) -> Iterator[Fault]:
    """A list item has a space after its bullet.

    列表项的项目符号后面应有空格。

    Wrong::

        -输入的形状不限。

    Right::

        - 输入的形状不限。
    """
    message = Text("put a space after the bullet", "项目符号后面应加一个空格")
    for run in context.document.runs:
        if run.block.kind is not Kind.PARAGRAPH or not (run.text.startswith(("-", "+")) or "\n-" in run.text):
            continue
        for match in _BULLET.finditer(run.text):
            is_in_cell = any(each.kind is Kind.TABLE or each.name == "html" for each in run.block.ancestors())
            if not is_in_cell and run.masked[match.end() - 1] != CODE:
                space = Change(run, match.end(), match.end(), " ")
                yield Fault(run.span(*match.span()), message, (space,), safe=False)


@rule("markup/stray-stars", "warning", language="zh")
def stray_stars(context: Context) -> Iterator[Fault]:
    """Two stars in a Chinese sentence open or close nothing.

    中文句子里有一对既不开启也不结束粗体的星号。

    Wrong::

        返回输入的均值**。

    Right::

        返回输入的均值。
    """
    message = Text(
        "these stars have no partner; remove them, or add the others", "这两个星号没有配对，请删去或补全"
    )
    for run in context.document.runs:
        if run.masked.count("**") == 1 and (match := _STARS.search(run.masked)):
            yield fault(run, *match.span(), message)
