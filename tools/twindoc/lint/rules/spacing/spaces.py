"""Spaces in Chinese sentences."""

import re
from collections.abc import Iterator

from twindoc.api.style import Style
from twindoc.document import CODE, MARK, Kind
from twindoc.lint.engine.prose import VALUE, Prose
from twindoc.lint.engine.rule import Fault, fault, prose_rule
from twindoc.project.messages import Text
from twindoc.text.characters import HAN
from twindoc.text.lines import Change
from twindoc.text.patterns import lazy

# Each match is the character before a missing space.
_TOUCHING = lazy(
    rf"[{HAN}](?=[A-Za-z0-9{VALUE}]|_+[A-Za-z]|(?<=[为是于到至取或和])-\d)"
    rf"|[A-Za-z0-9{VALUE}+#_%](?=[{HAN}])(?:(?<![+#_%])|(?<=[A-Za-z]\+\+)|(?<=[A-Za-z0-9_][#_])|(?<=\d%))"
)
_TOUCHING_ADDRESS = lazy(f"[{HAN}](?=https?://)")
_SPACED = lazy(f"(?<=[{HAN}]) +(?=[A-Za-z0-9])|(?<=[A-Za-z0-9]) +(?=[{HAN}])")
_BESIDE_MARK = lazy(
    f" (?:(?<=[^ {CODE}{MARK}\n] ) *(?=[，。；：、！？（）])"
    f"|(?<=[，。；：、！？（）] ) *(?=[^ {CODE}{MARK}\n]))"
)
_GAP_IN_HAN = lazy(rf" (?<=[{HAN}] ) *(?=[{HAN}])")


@prose_rule("spacing/missing", fixes=True)
def missing(prose: Prose, style: Style) -> Iterator[Fault]:
    """A space parts Chinese from Latin letters, digits and values.

    中文与英文、数字或取值之间应有一个空格。

    Wrong::

        把Tensor变为[2, 3]的形状。

    Right::

        把 Tensor 变为 [2, 3] 的形状。
    """
    if style.spacing != "always":
        return
    message = Text("put a space between Chinese and Latin text or digits", "中文与英文或数字之间应加一个空格")
    run = prose.run
    places = {match.end() for match in _TOUCHING.finditer(prose.text)}
    if "://" in run.text:
        places |= {m.end() for m in _TOUCHING_ADDRESS.finditer(run.text) if prose.text[m.start()] == m[0]}
    # A space may turn the underscores at a word's edge into markup, so such a word gets both or neither.
    words = re.finditer(r"\b_\w*|\w*_\b", run.text, re.ASCII) if places and "_" in run.text else ()
    word_at = {edge: {*word.span()} for word in words for edge in word.span()}
    for place in sorted(places):
        edges = sorted(word_at.get(place, {place}) & places)
        changes = tuple(Change(run, edge, edge, " ") for edge in edges)
        yield Fault(run.span(place - 1, place + 1), message, changes, place not in prose.in_file_names)


@prose_rule("spacing/unwanted", "warning", fixes=True)
def unwanted(prose: Prose, style: Style) -> Iterator[Fault]:
    """In a house style with `spacing = "never"`, no space parts Chinese from Latin letters or digits.

    设置了 `spacing = "never"` 时，中文与英文、数字之间不加空格。

    Wrong::

        必须大于 0。

    Right::

        必须大于0。
    """
    if style.spacing != "never":
        return
    message = Text(
        "this project puts no space between Chinese and Latin text", "本项目的中文与英文之间不加空格"
    )
    for match in _SPACED.finditer(prose.text):
        yield fault(prose.run, *match.span(), message, "")


@prose_rule("spacing/stray", "warning", fixes=True)
def stray(prose: Prose, style: Style) -> Iterator[Fault]:
    """A full-width mark brings its own space. Beside markup or an address, one more is allowed.

    全角标点自带间距，前后不应再加空格；紧挨行内标记或网址时除外。

    Wrong::

        输入 Tensor ， 形状不限。

    Right::

        输入 Tensor，形状不限。
    """
    message = Text("remove the space beside the full-width mark", "全角标点前后不应有空格")
    for match in _BESIDE_MARK.finditer(prose.text):
        start, end = match.span()
        is_set_off = {prose.text[start - 1], prose.text[end]} & set("-–—=|+*/<>→~")
        is_numbered = prose.text[end] == "（" and re.fullmatch(r"[\d.]+", prose.text[:start])
        is_habit = style.after_stop == "any" and prose.text[start - 1] in "。！？"
        follows_markup = prose.run.masked.endswith((f"{CODE})", f"{MARK})"), 0, start)  # in brackets
        if not (is_set_off or is_numbered or is_habit or follows_markup):
            yield fault(prose.run, start, end, message, "")


@prose_rule("spacing/inside-chinese", "warning", fixes=True)
def inside_chinese(prose: Prose, style: Style) -> Iterator[Fault]:
    """No space stands between two Chinese characters of a sentence.

    句子中的两个汉字之间不应有空格。

    Wrong::

        返回输入 的均值。

    Right::

        返回输入的均值。
    """
    message = Text(
        "a space between Chinese characters; remove it or write a mark", "汉字之间多了空格，请删去或改为标点"
    )
    if prose.setting.kind is Kind.PARAGRAPH and "。" in prose.text:
        for clause in re.finditer("[^，。；：！？,;]+", prose.text):
            gaps = list(_GAP_IN_HAN.finditer(prose.text, *clause.span()))
            # Others part the items of a list, or set off a name, a format, a menu's path or a number.
            if len(gaps) == 1 and not re.search(r"[:@>→*/]|第 ?[\d一二三四五六七八九十]+ ?\w ", clause[0]):
                yield fault(prose.run, *gaps[0].span(), message, "", safe=False)
