"""Full-width characters where code is meant."""

import re
from collections.abc import Iterator

from twindoc.document import CODE, MARK
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Fault, fault, rule
from twindoc.lint.rules.punctuation.marks import spaces_round
from twindoc.project.messages import Text
from twindoc.text.characters import HAS_HAN
from twindoc.text.lines import Change

_SPLIT_NAME = re.compile(
    r"(?<![\w.])(?P<left>[A-Za-z_][\w.]*|\d+)(?P<escape>" + MARK + r"?)。(?=\w)", re.ASCII
)
_WIDE_LETTERS = re.compile("[０-９Ａ-Ｚａ-ｚ＿]+")


@rule("punctuation/full-width-in-code", language="zh", fixes=True)
def full_width_in_code(context: Context) -> Iterator[Fault]:
    """Names, numbers and shapes are written as code writes them, in half-width characters.

    名称、数字和形状应与代码一致，使用半角字符。

    Wrong::

        输入的形状为 [N，C]。

    Right::

        输入的形状为 [N, C]。
    """
    modules = {
        *context.style.libraries,
        context.workspace.settings.package,
        *(api.name.partition(".")[0] for api in context.apis if "." in api.name),
    }
    comma = Text(
        'full-width comma in a shape or call; write ", "', "形状或函数调用里用了全角逗号，应写作半角的“, ”"
    )
    stop = Text('full-width stop inside a name or number; write "."', "名称或数字里用了句号，应写作半角的“.”")
    for run, prose in context.chinese.items():
        text = run.masked
        for start, close in prose.values:
            inside = text[start:close]  # with markup in it, it is an aside
            if "，" in inside and CODE not in inside and not HAS_HAN.search(inside):
                for place in (start + match.start() for match in re.finditer("，", inside)):
                    change = Change(run, *spaces_round(prose, place, place + 1), ", ")
                    yield Fault(run.span(place, place + 1), comma, (change,))
            for place in (place for place in (start, close) if text[place] in "（）"):
                narrow = "(" if place == start else ")"
                message = Text(
                    f'full-width bracket in an interval; write "{narrow}"',
                    f"区间的括号应写作半角的“{narrow}”",
                )
                yield fault(run, place, place + 1, message, narrow)
        for match in _SPLIT_NAME.finditer(text) if "。" in text[:-1] else ():
            right = text[match.end() : match.end() + 2]
            is_name = match["left"] in modules and right[0].islower() and right.isascii()
            is_number = match["left"] == "0" and re.match(r"\d[\d，。]", right)
            if match["escape"] or is_name or is_number:
                yield fault(run, match.end() - 1, match.end(), stop, ".", safe=bool(match["escape"]))
        for match in _WIDE_LETTERS.finditer(prose.text):
            narrow = "".join(chr(ord(character) - 0xFEE0) for character in match[0])
            message = Text(
                f'full-width letters or digits; write "{narrow}"', f"用了全角字母或数字，应写作“{narrow}”"
            )
            yield fault(run, *match.span(), message, narrow)
