"""Marks in Chinese sentences."""

import re
from collections.abc import Iterator

from twindoc.api import dtypes
from twindoc.api.style import Style
from twindoc.document import CODE, MARK, Kind
from twindoc.lint.engine.prose import CLOSING, VALUE, Prose, sentence_at
from twindoc.lint.engine.rule import Fault, fault, prose_rule
from twindoc.project.messages import Text
from twindoc.text.characters import HAN, HAS_HAN, is_han
from twindoc.text.lines import Change
from twindoc.text.patterns import lazy

_FULL_WIDTH = dict(zip(",.:;!?", "，。：；！？", strict=True))
_ELLIPSIS = Text('write an ellipsis as "……"', "省略号应写作“……”")
_MARK = lazy(r"[,.:;!?]")
_ABBREVIATION = lazy(
    r"(?<![\w.])(?:(?:[A-Za-z]\.)+[A-Za-z]|al|etc|[Vv][Ss]|Fig|Eq|Sec|No|PS|Inc|Ltd)$|[例比(（]如$", re.ASCII
)
_NUMBERED = lazy(rf"(?:^|[\n;]|[^\0-\x7f{HAN}])\s*(?:\d\.)*(?:\w{{1,2}}|[ivx]+)$", re.ASCII)
_ENUMERATOR = lazy(
    r"(?:^|[\n：；。])[\s*]*(?:[(（]?\w{1,2}[)）]|[一二三四五六七八九十]{1,2}|第.{1,3}[章节步])$"
)
_DOTTED_NUMBER = lazy(r"\d\.(?:\d+|x)$")
_USED_BEFORE = lazy(r"(?:[用以按]|通过|加上|包含|含有|符[是为]) ?$")
_NAMED_BEFORE = lazy("[符号] ?$")
_USED_AFTER = lazy(r" ?(?:来|进行|作为)?(?:分[隔割开]|隔开|[连拼]接|开头|结尾)")
_NAMED_AFTER = lazy(r" ?(?:[符号]|字符|(?:操作|运算)符)")
_FORMAT = lazy("格式|形如|形式|组成|[/@]")
_LEADS_IN = ("为", "是", "如下")
_JOINED = lazy(rf"[:=/]| ?\)|端口| 端口(?![{HAN}])")  # after a colon: an operator, a smiley or a port
_DTYPE = rf"""[`'"]*(?:\w+\.)?(?:{dtypes.NAME}|{dtypes.SHORT_NAME})[`'"]*"""
_TYPE_LIST = lazy(
    rf"(?<![\w.]){_DTYPE}(?P<comma> ?[,，] *)(?={_DTYPE}\s*(?:[,，、。.；）或和及等]|类型|$))", re.ASCII
)
_COUNTED = lazy(rf"(第|[{HAN}]{{2}}) ?[\d一二三四五六七八九十]+ ?[章节步]?")  # 步骤 1, 第一步
_DOUBLED = lazy(r"[，。；：、](?: *(?:[，。；、,;]|：|\.(?![\w.])))+", re.ASCII)


def spaces_round(prose: Prose, start: int, end: int) -> tuple[int, int]:
    """Widen a mark over the spaces that a full-width one makes needless; an address keeps its space."""
    text = prose.text
    before = len(text[:start].rstrip(" "))
    if before and text[before - 1] not in f"\n{CODE}":
        start = before
    return start, len(text) - len(text[end:].lstrip(" "))


def _type_commas(prose: Prose) -> list[tuple[int, int]]:
    found = [match.span("comma") for match in _TYPE_LIST.finditer(prose.run.text)]
    return [(start, end) for start, end in found if prose.text[start:end] == prose.run.text[start:end]]


def _is_syntax(prose: Prose, place: int) -> bool:
    """The mark is spoken of, or opens a token as in `:443`, or belongs to a format or a file name."""
    text, raw = prose.text, prose.run.text
    before, after = prose.since("，。；,", place), re.split("[，。；,]", text[place + 1 :], maxsplit=1)[0]
    is_bold = raw[place - 2 : place + 3] == f"**{raw[place]}**" and raw.count("**", 0, place) % 2
    is_wrapped = text[place - 1 : place + 2 : 2] == MARK * 2
    if is_bold or (is_wrapped and any(inline.prose == (place, place + 1) for inline in prose.run.inlines)):
        return True
    is_set_apart = text[place] not in ",:" and before.endswith(" ") and re.match(r" +\S", after)
    if is_set_apart or (_USED_AFTER.match(after) and _USED_BEFORE.search(before[-6:])):
        return True
    if text[place + 1 : place + 2] in ("", " ", "\n"):
        return False
    opens_token = text[place] in ":!?" and before.endswith(" ") and re.match(r"\w", after, re.ASCII)
    is_format = text[place] == ":" and _FORMAT.search(before + after) and not before.endswith(_LEADS_IN)
    return bool(opens_token or is_format) or place in prose.in_file_names


def is_chinese_mark(prose: Prose, place: int) -> bool:
    text, mark = prose.text, prose.text[place]
    left, right, following = prose.before(place), prose.after(place + 1), text[place + 1 : place + 2]
    after_chinese = is_han(left) or left in CLOSING
    if not left or left in "，。；：、（" or (right and right in "，。；：、") or _is_syntax(prose, place):
        return False
    if mark in ",;":
        in_number = left.isdigit() and re.match(r" ?-?\d", text[place + 1 : place + 4])
        tight = following.isascii() and following.isalnum() and left.isascii() and left.isalnum()
        is_entity = mark == ";" and re.search(r"&#?\w+$", text[max(0, place - 9) : place])
        if left == right == CODE and not HAS_HAN.search(sentence_at(text, place)):  # a row of links
            return False
        return after_chinese or not (in_number or is_entity or (tight and not _words_beside(text, place)))
    if mark == ":":
        opens_code = prose.run.text.startswith("::", place) if following else prose.setting.opens_code
        is_joined = opens_code or left == ":" or _JOINED.match(text, place + 1)
        return not is_joined and (after_chinese or is_han(right) or not right)
    if mark == ".":
        before = text[max(0, place - 8) : place]
        if left == "." or (following and not (following.isspace() or is_han(following))):
            return False
        is_enumerator = _ENUMERATOR.search(prose.run.text, max(0, place - 20), place)
        if right and (prose.setting.kind is Kind.TITLE or is_enumerator):
            return False
        if after_chinese or not right:
            return not _ABBREVIATION.search(before)
        is_float = re.search(r"(?<![\w.])\d+$", before, re.ASCII)
        is_initial = re.search(r"(?<!\w)[A-Z]$", before, re.ASCII) and right.isascii()
        return not (is_float or is_initial or _ABBREVIATION.search(before) or _NUMBERED.search(before))
    ends_question = mark == "?" and not right and left != CODE  # after a <placeholder>, it may be a command's
    return following != "=" and (after_chinese or left in "？！" or ends_question)


def _is_latin(character: str) -> bool:
    return character in (CODE, VALUE) or (character.isascii() and character.isalnum())


def _label_before(prose: Prose, place: int) -> str | None:
    """Its form, if a label such as `name`, **名称** or 步骤 1 opens a line, or a clause in bold."""
    label = prose.since("\n，。；", place)
    if label.lstrip().startswith(MARK):
        return "marked up"
    if "：" in label or prose.text[: place - len(label)][-1:] not in "\n":
        return None
    if not HAS_HAN.search(label):
        return "Latin"
    if counted := _COUNTED.fullmatch(label):
        return counted[1]
    return "heading" if prose.setting.kind is Kind.TITLE else "item" if prose.setting.opens_item else None


def habits_at(prose: Prose, place: int) -> Iterator[tuple[str, str]]:
    """Each setting that allows a half-width mark here, the narrowest first, with the form that it takes."""
    mark, follows_latin = prose.text[place], _is_latin(prose.before(place))
    if mark in ":：" and (form := _label_before(prose, place)):
        yield "after_name", form
    if mark in ",，、" and follows_latin and _is_latin(prose.after(place + 1)):
        is_code = prose.run.text.endswith("`", 0, place)
        yield "between_latin", "code" if is_code else "link" if prose.before(place) == CODE else "word"
    if follows_latin:
        yield "after_latin", ""


def _may_be_no_punctuation(prose: Prose, place: int) -> bool:
    """The sentence may speak of the mark itself, or a stop may belong to a number or to a citation."""
    text, mark = prose.text, prose.text[place]
    before, after, right = text[:place], text[place + 1 :], prose.after(place + 1)
    if _USED_AFTER.match(after) or (right and _USED_BEFORE.search(before[-6:])):
        return True
    parts_clauses = mark == "," and is_han(before[-1:]) and is_han(right)  # whatever nouns they have
    is_named = _NAMED_AFTER.match(after) or (right and _NAMED_BEFORE.search(before[-2:]))
    if is_named and not parts_clauses:
        return True
    if mark != "." or not right:
        return False
    is_beside_latin = not is_han(right) and (_is_latin(prose.before(place)) or right.islower())
    return is_beside_latin or bool(_DOTTED_NUMBER.search(before[-8:]))


def _words_beside(text: str, place: int) -> bool:
    """`True,stage` parts two clauses; `i,j` is a formula, and `port/tcp,port/udp` or `a,b,c` a format."""
    follows_word = re.search(r"(?<![!-~])\w*[a-z]{3}\d*$", text[max(0, place - 40) : place], re.ASCII)
    return bool(follows_word and re.match(r"[A-Za-z]{2}\w*(?![!-~])", text[place + 1 : place + 40], re.ASCII))


@prose_rule("punctuation/half-width", fixes=True)
def half_width(prose: Prose, style: Style) -> Iterator[Fault]:
    """A Chinese sentence takes full-width marks, also after a Latin word, a number or markup.
    Shapes, calls, numbers, addresses and English titles keep theirs. With `after-latin = "any"`, a
    half-width mark may follow Latin text.

    中文句子应使用全角标点，即使标点前是英文单词、数字或行内标记。形状、函数调用、数字、网址和英文标题不受影响。
    设置 `after-latin = "any"` 后，英文之后可以使用半角标点。

    Wrong::

        形状为 [N, C], 默认值为 None.

    Right::

        形状为 [N, C]，默认值为 None。
    """
    places = [match.start() for match in _MARK.finditer(prose.text)]
    if not places or not HAS_HAN.search(prose.text):
        return
    in_type_list = {place for start, end in _type_commas(prose) for place in range(start, end)}
    for place in places:
        is_habit = any(getattr(style, setting) == "any" for setting, _ in habits_at(prose, place))
        if place not in in_type_list and not is_habit and is_chinese_mark(prose, place):
            mark, wanted = prose.text[place], _FULL_WIDTH[prose.text[place]]
            message = Text(
                f'half-width "{mark}" in a Chinese sentence; write "{wanted}"',
                f"中文句子里用了半角的“{mark}”，应写作“{wanted}”",
            )
            change = Change(prose.run, *spaces_round(prose, place, place + 1), wanted)
            is_doubtful = _may_be_no_punctuation(prose, place)
            yield Fault(prose.run.span(place, place + 1), message, (change,), not is_doubtful)


@prose_rule("punctuation/type-list", "warning", fixes=True)
def type_list(prose: Prose, style: Style) -> Iterator[Fault]:
    """Data types in a list are parted by 、.

    并列的数据类型之间用顿号分隔。

    Wrong::

        数据类型为 float16，float32 或 float64。

    Right::

        数据类型为 float16、float32 或 float64。
    """
    message = Text('part the types of a list with "、"', "并列的数据类型之间应使用顿号“、”")
    for start, end in _type_commas(prose):
        yield fault(prose.run, start, end, message, "、")


@prose_rule("punctuation/doubled", fixes=True)
def doubled(prose: Prose, style: Style) -> Iterator[Fault]:
    """One mark is enough.

    标点不应连用。

    Wrong::

        计算损失，。

    Right::

        计算损失。
    """
    for match in _DOUBLED.finditer(prose.text):
        marks = "".join(match[0].split())
        if len(set(marks)) > 2:
            continue  # the marks themselves are being listed
        if "。。。" in marks:
            yield fault(prose.run, *match.span(), _ELLIPSIS, "……", safe=False)
        else:
            kept = next(mark for mark in "。：；，、" if mark in marks)  # the strongest
            message = Text(f'"{marks}" is doubled; write "{kept}"', f"标点“{marks}”连用，应只保留“{kept}”")
            is_safe = "：" not in marks or len(set(marks)) == 1
            yield fault(prose.run, *match.span(), message, kept, is_safe)


@prose_rule("punctuation/ellipsis", "warning", fixes=True)
def ellipsis(prose: Prose, style: Style) -> Iterator[Fault]:
    """A row of dots after Chinese is an ellipsis, or a slip.

    汉字后面的一串点号要么是省略号，要么是笔误。

    Wrong::

        其余同理....

    Right::

        其余同理……
    """
    for match in re.finditer(r"\.{4,}", prose.run.masked):
        if is_han(prose.run.text[match.start() - 1 : match.start()]):
            yield fault(prose.run, *match.span(), _ELLIPSIS, "……", safe=False)


@prose_rule("punctuation/lone-stop", "warning")
def lone_stop(prose: Prose, style: Style) -> Iterator[Fault]:
    """A mark that ends a sentence does not stand alone on a line.

    句末的标点不应单独占一行。

    Wrong::

        计算输入的均值。
        。

    Right::

        计算输入的均值。
    """
    message = Text("this full stop stands alone", "这个句号单独占了一行")
    for match in re.finditer("^。$", prose.text, re.MULTILINE):
        if prose.before(match.start()) not in (CODE, VALUE):  # as after a long address
            yield fault(prose.run, *match.span(), message)
