"""Marks in Chinese sentences."""

from __future__ import annotations

import re
from collections.abc import Iterator

from twindoc.api.entries import item_head
from twindoc.lint.rule import Change, Fault, fault, rule
from twindoc.lint.sentences import CLOSING, VALUE, Prose, is_han
from twindoc.lint.subject import Subject
from twindoc.pages.model import Block
from twindoc.pages.prose import CODE, HAS_HAN, MARK, Run
from twindoc.project.language import Text

FULL_WIDTH = dict(zip(",.:;!?()", "，。：；！？（）", strict=True))

_MARK = re.compile(r"[,.:;!?]")
_ABBREVIATION = re.compile(
    r"(?<![\w.])(?:al|e\.g|i\.e|etc|vs|Fig|Eq|Sec|No|Inc|Ltd|w\.r\.t|i\.i\.d|s\.t)$", re.ASCII
)
_NUMBERED = re.compile(r"(?:^|[\n：；。，])\s*(?:\d\.)*\w{1,2}$", re.ASCII)
_DTYPE = r"""[`'"]*(?:\w+\.)?(?:(?:u?int|b?float|complex|[bf][fp])\d+|bool)[`'"]*"""
_TYPE_LIST = re.compile(
    rf"(?<![\w.]){_DTYPE}(?P<comma> ?[,，] *)(?={_DTYPE}\s*(?:[,，、。.；）或和及等]|类型|$))", re.ASCII
)
_DOUBLED = re.compile(r"[，。；：、](?: *(?:[，。；、,;]|：|\.(?![\w.])))+", re.ASCII)
_SPLIT_NAME = re.compile(
    r"(?<![\w.])(?P<left>[A-Za-z_][\w.]*|\d+)(?P<escape>" + MARK + r"?)。(?=\w)", re.ASCII
)
_STOP_BEFORE_WORD = re.compile(r"。\w", re.ASCII)
_WIDE_LETTERS = re.compile("[０-９Ａ-Ｚａ-ｚ＿]+")


def _spaces_round(prose: Prose, start: int, end: int) -> tuple[int, int]:
    """Widen a mark over the spaces that a full-width one makes needless; an address keeps its space."""
    text = prose.text
    before = len(text[:start].rstrip(" "))
    if before and text[before - 1] not in f"\n{CODE}":
        start = before
    return start, len(text) - len(text[end:].lstrip(" "))


def _type_commas(prose: Prose) -> list[tuple[int, int]]:
    found = [match.span("comma") for match in _TYPE_LIST.finditer(prose.run.text)]
    return [(start, end) for start, end in found if prose.text[start:end] == prose.run.text[start:end]]


def _is_chinese_mark(subject: Subject, prose: Prose, place: int) -> bool:
    text, mark = prose.text, prose.text[place]
    left, right, following = prose.before(place), prose.after(place + 1), text[place + 1 : place + 2]
    after_chinese = is_han(left) or left in CLOSING
    if not left or left in "，。；：、（" or (right and right in "，。；：、"):
        return False
    if mark in ",;":
        in_number = left.isdigit() and re.match(r" ?-?\d", text[place + 1 : place + 4])
        tight = following.isascii() and following.isalnum() and left.isascii() and left.isalnum()
        is_entity = mark == ";" and re.search(r"&#?\w+$", text[max(0, place - 9) : place])
        return after_chinese or not (in_number or is_entity or (tight and not _words_beside(text, place)))
    if mark == ":":
        opens_code = subject.page.source.text.startswith("::", prose.run.offsets[place])
        is_classifier = prose.run.block.kind == "term" and text[place - 1 : place + 2] == " : "
        is_syntax = opens_code or is_classifier or left == ":" or following in (":", "=", "/", ")")
        return not is_syntax and (after_chinese or is_han(right) or not right)
    if mark == ".":
        before = text[max(0, place - 8) : place]
        if following and not (following.isspace() or is_han(following)):
            return False
        if after_chinese or not right:
            return not _ABBREVIATION.search(before) and left != "."
        is_float = re.search(r"(?<![\w.])\d+$", before, re.ASCII)
        is_initial = re.search(r"(?<!\w)[A-Z]$", before, re.ASCII) and right.isupper()
        return not (is_float or is_initial or _ABBREVIATION.search(before) or _NUMBERED.search(before))
    return following != "=" and (after_chinese or left in "？！" or (mark == "?" and not right))


def _words_beside(text: str, place: int) -> bool:
    """`True,stage` parts two clauses; `i,j` and `x1,x2` are a formula."""
    return bool(
        re.search(r"[a-z]{3}\d*$", text[max(0, place - 6) : place]) and text[place + 1 : place + 3].isalpha()
    )


@rule("punctuation/half-width")
def half_width(subject: Subject) -> Iterator[Fault]:
    """A Chinese sentence takes full-width marks, also after a Latin word, a number or markup.
    Shapes, calls, numbers, addresses and English titles keep theirs.

    中文句子应使用全角标点，即使标点前是英文单词、数字或行内标记。形状、函数调用、数字、网址和英文标题不受影响。

    Wrong::

        形状为 [N, C], 默认值为 None.

    Right::

        形状为 [N, C]，默认值为 None。
    """
    for prose in subject.chinese:
        places = [match.start() for match in _MARK.finditer(prose.text)]
        if not places or not HAS_HAN.search(prose.text):
            continue
        in_type_list = {place for start, end in _type_commas(prose) for place in range(start, end)}
        for place in places:
            if place not in in_type_list and _is_chinese_mark(subject, prose, place):
                mark, wanted = prose.text[place], FULL_WIDTH[prose.text[place]]
                message = Text(
                    f'half-width "{mark}" in a Chinese sentence; write "{wanted}"',
                    f"中文句子里用了半角的“{mark}”，应写作“{wanted}”",
                )
                change = Change(prose.run, *_spaces_round(prose, place, place + 1), wanted)
                yield Fault(prose.run.span(place, place + 1), message, (change,))


@rule("punctuation/type-list", "warning")
def type_list(subject: Subject) -> Iterator[Fault]:
    """Data types in a list are parted by 、.

    并列的数据类型之间用顿号分隔。

    Wrong::

        数据类型为 float16，float32 或 float64。

    Right::

        数据类型为 float16、float32 或 float64。
    """
    message = Text('part the types of a list with "、"', "并列的数据类型之间应使用顿号“、”")
    for prose in subject.chinese:
        if "float" in prose.run.text or "int" in prose.run.text or "complex" in prose.run.text:
            for start, end in _type_commas(prose):
                yield fault(prose.run, start, end, message, "、")


@rule("punctuation/doubled")
def doubled(subject: Subject) -> Iterator[Fault]:
    """One mark is enough.

    标点不应连用。

    Wrong::

        计算损失，。

    Right::

        计算损失。
    """
    for prose in subject.chinese:
        for match in _DOUBLED.finditer(prose.text):
            marks = match[0].replace(" ", "")
            if len(marks) > 2 and set(marks) == {"。"}:
                message = Text('write an ellipsis as "……"', "省略号应写作“……”")
                yield fault(prose.run, *match.span(), message, "……", safe=False)
            else:
                kept = "。" if "。" in marks else marks[0]
                message = Text(
                    f'"{marks}" is doubled; write "{kept}"', f"标点“{marks}”连用，应只保留“{kept}”"
                )
                yield fault(prose.run, *match.span(), message, kept)


def _closed_runs(subject: Subject) -> Iterator[Run]:
    """Runs that end a sentence: nothing that follows could carry it on."""
    for block in subject.page.blocks:
        if block.kind == "list_item" and (head := item_head(block)) and head.brackets and head.bold:
            last = block.children[-1]
            if last.run and head.end < len(head.run.text):
                yield last.run
    for api in subject.apis:
        returned = api.section("returns")
        for blocks in (api.description, returned.blocks if returned else []):
            for block, following in zip(blocks, [*blocks[1:], None], strict=False):
                if block.run and block.kind == "paragraph" and not _carries_on(following):
                    is_sentence = block is blocks[0] or re.search("[，。]", block.run.masked)
                    if (
                        is_sentence
                        and block.run.masked[0] != MARK
                        and not block.run.text.startswith("返回：")
                    ):
                        yield block.run


def _carries_on(block: Block | None) -> bool:
    if block is None or block.name in ("note", "warning"):
        return False
    return block.run is None or not HAS_HAN.search(block.run.masked)


@rule("punctuation/no-final-stop", "warning")
def no_final_stop(subject: Subject) -> Iterator[Fault]:
    """On an API page, the description, each parameter and the result end with a full stop, unless a
    list or a formula carries the sentence on.

    API 页面的描述、每个参数和返回值都应以句号结尾，后面紧跟列表或公式的除外。

    Wrong::

        .. py:function:: lib.relu(x)

        逐元素计算 ReLU

    Right::

        .. py:function:: lib.relu(x)

        逐元素计算 ReLU。
    """
    if not subject.apis:
        return
    message = Text('the sentence has no final stop; end it with "。"', "句末缺少句号“。”")
    closed = set(_closed_runs(subject))
    for prose in subject.chinese:
        run, start = prose.run, prose.head.end if prose.head else 0
        if (
            run not in closed
            or not HAS_HAN.search(prose.text, start)
            or "COPY-FROM" in run.text
            or "`" in run.plain
        ):
            continue
        end, last = len(run.text), prose.before(len(run.text))
        if last in "，；、" and prose.head:
            yield fault(run, end - 1, end, message, "。" if run.text[-1] == last else None)
        elif re.match(f"[\\w{CODE}{VALUE}%）]", last) and not re.search(r"[。！？][）”]$|\.\.\.$", run.text):
            after_address = re.search(r"://\S*[^`_]$", run.text[-300:], re.ASCII) and not is_han(last)
            yield Fault(
                run.span(end - 1, end), message, (Change(run, end, end, " 。" if after_address else "。"),)
            )


@rule("punctuation/full-width-in-code")
def full_width_in_code(subject: Subject) -> Iterator[Fault]:
    """Names, numbers and shapes are written as code writes them, in half-width characters.

    名称、数字和形状应与代码一致，使用半角字符。

    Wrong::

        输入的形状为 [N，C]。

    Right::

        输入的形状为 [N, C]。
    """
    modules = {
        "np",
        "numpy",
        "torch",
        "paddle",
        *(api.name.partition(".")[0] for api in subject.apis if "." in api.name),
    }
    comma = Text(
        'full-width comma in a shape or call; write ", "', "形状或函数调用里用了全角逗号，应写作半角的“, ”"
    )
    stop = Text('full-width stop inside a name or number; write "."', "名称或数字里用了句号，应写作半角的“.”")
    for prose in subject.chinese:
        run, text = prose.run, prose.run.masked
        places = set()
        for start, close in prose.values:
            if (
                "，" in text[start:close]
                and not HAS_HAN.search(text, start, close)
                and "可选" not in text[start:close]
            ):
                places |= {start + match.start() for match in re.finditer("，", text[start:close])}
            for place in (place for place in (start, close) if text[place] in "（）"):
                narrow = "(" if place == start else ")"
                message = Text(
                    f'full-width bracket in an interval; write "{narrow}"',
                    f"区间的括号应写作半角的“{narrow}”",
                )
                yield fault(run, place, place + 1, message, narrow)
        for place in sorted(places):
            change = Change(run, *_spaces_round(prose, place, place + 1), ", ")
            yield Fault(run.span(place, place + 1), comma, (change,))
        for match in _SPLIT_NAME.finditer(text) if _STOP_BEFORE_WORD.search(text) else ():
            right = text[match.end() : match.end() + 2]
            is_name = match["left"].partition(".")[0] in modules and right[0].islower() and right.isascii()
            is_number = match["left"] == "0" and re.match(r"\d[\d，。]", right)
            if match["escape"] or is_name or is_number:
                yield fault(run, match.end() - 1, match.end(), stop, ".", safe=bool(match["escape"]))
        for match in _WIDE_LETTERS.finditer(prose.text):
            narrow = "".join(chr(ord(character) - 0xFEE0) for character in match[0])
            message = Text(
                f'full-width letters or digits; write "{narrow}"', f"用了全角字母或数字，应写作“{narrow}”"
            )
            yield fault(run, *match.span(), message, narrow)
