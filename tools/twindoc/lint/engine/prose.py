"""A run of Chinese, read as a reviewer reads it: shapes, calls, strings and English are not its sentences."""

from __future__ import annotations

import re
from functools import cached_property
from typing import NamedTuple

from twindoc.api.entries import Head
from twindoc.api.style import OPTIONAL_MARK
from twindoc.document import CODE, MARK, PENDING, Block, Document, Inline, InlineKind, Kind, Run
from twindoc.language.sentences import sentence_spans
from twindoc.text.characters import HAN, HAS_HAN, KANA
from twindoc.text.memos import memo
from twindoc.text.patterns import lazy

VALUE = "\ue002"  # stands in for bare machine text, such as [N, C] or 'sum'
CLOSING = "）】》”’」』"

_NOWHERE = Block(Kind.OTHER)
_LINKS = (InlineKind.LINK, InlineKind.ROLE)
_COMMA_BEFORE_MARK = lazy(f", *{OPTIONAL_MARK}")
_MARKED_TYPE = lazy(f"[!-~ ]+，{OPTIONAL_MARK}")
_MACHINE_ARGUMENT = lazy(f"{CODE}+, {CODE}+,")  # what a macro is given before any Chinese
_ITEM_NUMBER = lazy(r"\(\w\)")
_FULL_WIDTH = lazy("[，。；：、（）！？]")
_STRING = lazy(r"""(?<![\w'"])(?:"[^"\n。]{0,80}"|'[^'\n。]{0,80}')(?![\w'"])""", re.ASCII)
_PATH = lazy(rf"(?<![!-~\u0370-\u03ff])(?:~?/|\.\.?/)[^\s，。；、（）”]*[/{MARK}][^\s，。；、（）”]*")
# yyyy年MM月, %Y年%m月 or {year}年{month}月: a program reads it, and would take a space for part of the date.
_DATE_FIELD = r"(?:%-?[A-Za-z]|%\(\w+\)\d*[sd]|\{[\w:]*\}|(?<![A-Za-z])(?:[yY]{1,4}|[MDdHhms]{1,2}|[njGgi]))"
_DATE_FORMAT = lazy(rf"(?:{_DATE_FIELD}[年月日号时点分秒] ?){{2,}}|%-?[YymbB][年月]|(?:yyyy|YYYY)年")
# <你的token>, or the value of --name=张三1: a reader types it as it stands.
_TYPED = lazy(rf"<[\w-]*[{HAN}][\w-]*>|(?<=[A-Za-z]=)[{HAN}][\w.-]*(?:[,;&][\w.-]+=[\w.-]+)*")
_CITED = lazy("(?<=[“《「‘])[^“”《》「」‘’]+(?=[”》」’])")
# x1, x2, ..., xn
_ELLIPSIS = lazy(r"(?:(?<!\w)\w+, ?){0,9}(?:\.{3,}|(?<=, )…+|(?<=,)…+)(?:, ?\w+)*", re.ASCII)
_LATIN = lazy(r"[A-Za-z][-\w\s,.:;&'!?]{7,}(?<=[\w.])", re.ASCII)
_ENGLISH = lazy(r"(?<![\w-])[A-Za-z]{2,}\s[A-Za-z]+\b(?!-D)|\b[A-Z]\.,? [A-Z]|[a-z], [A-Z]\.", re.ASCII)
_INNER_MARK = lazy(r"[,.:;!?](?:(?=.)|(?<=et al\.))", re.DOTALL)
_FILE_NAME = lazy(r"(?<![^\s，。；：、（“‘「])[\w./-]+\.[a-z][a-z0-9]{0,4}(?![^\s，。；：、）”’」])")
_HALF_WIDTH_MARK = lazy("[,.:;!?]")
# From the start of a sentence to its own stop, two words or more and no Chinese.
_ENGLISH_SENTENCE = lazy(
    rf"(?:^|(?<=[。！？])|(?<=[.!?] ))[ {CODE}{MARK}]*[A-Za-z]+ [a-z]+\b"
    rf"[\0-\x7f{CODE}{MARK}{VALUE}]*?[.!?](?=\s|$)"
)
_NOT_CHINESE = lazy(rf"[A-Za-z][\0-\x7f{CODE}{MARK}{VALUE}]{{8,}}")
_SENTENCE_OPENING = lazy(r"[A-Z][a-z]*(?:[ ,\n-]+[a-z']+){3}")
_AUTHOR = lazy(r"[A-Z][a-z]+,(?: [A-Z]\.)+|\b[A-Z]\. [A-Z][a-z]+| et al\b")
_EXCLAMATION = lazy(r"[A-Z][a-z]+(?:,? [A-Za-z]+)+!")  # Hello, World!
_SAID_AGAIN_IN_ENGLISH = lazy(rf"(?:(?<=[{HAN}])[.!?]|(?<=[）。！？])) +[A-Z][a-z]+\b[^{HAN}]*$")
PLACEHOLDER = lazy(r"(?<![\d%])%(?:\([^()]+\)|\d\$)?[-+#0]?\d*(?:\.\d+)?l{0,2}[sdfirxgeu](?![A-Za-z])")
# What tools read in a docstring: a section's name, a field's or an entry's head, and unmarked code.
_DOCSTRING_SYNTAX = lazy(
    r"^ *(?:[^\0-\xff]{2,4}:$|:\w+(?: [ -~]+?)?:(?!`)|\**[A-Za-z_][\w.]*(?: ?\([ -~]*?\))? ?:(?= |$)"
    r"|[A-Za-z_][\w.]* ?(?:= |\().*[ -~] +# .*|# .*)",
    re.MULTILINE | re.ASCII,
)
_CALLED = lazy(r"(?:[A-Za-z0-9]|[:：=] ?)$")  # or a tuple is given
# A function in a formula, whose arguments may be words.
_APPLIED = lazy(r"(?:[=+*] \w+|\b(?:md5|sha\d+|crc32|hash|len|sqrt|abs))$", re.ASCII | re.IGNORECASE)
_OPERATOR = lazy("[-+*/×÷]")
_SIGNS = set("*/×÷^+=")
_BRACKET = lazy(r"[()（）\[\]{}]")
_MOST_UNCLOSED = 2  # brackets that a closing one may skip to find its own
_OPENERS = {")": "(（", "）": "(（", "]": "[", "}": "{"}
_GLOSS = lazy(r" *(?:[A-Za-z]{3}|[A-Za-z]{2}(?=[ -]?[A-Za-z]{3}))[A-Za-z]*(?:[ -][A-Za-z]+)* *")
_GLOSSED = lazy(r"[^\W\0-\xff](?<![为是如或和即成回到于第])(?<!形状) ?$")

Brackets = tuple[int, int]  # the places of two brackets; -1 for one that is missing


class Setting(NamedTuple):
    """All that prose rules may know of where a run stands."""

    kind: Kind
    opens_item: bool
    may_go_on: bool  # the sentence, in another block
    opens_code: bool  # its last colon is markup
    in_docstring: bool


def prose_of(run: Run, document: Document) -> Prose:
    """Equal runs share one, with whatever has been worked out about it."""
    first = block = run.block
    while first.parent and first.kind is not Kind.ITEM and first.parent.children[0] is first:
        first = first.parent
    is_defined = block.parent is not None and block.parent.kind is Kind.DEFINITION
    may_go_on = is_defined or block.kind in (Kind.TERM, Kind.VERSE_LINE)
    opens_code = run.text.endswith(":") and document.source.text.startswith("::", run.offsets[-2])
    setting = Setting(block.kind, first.kind is Kind.ITEM, may_go_on, opens_code, bool(document.owner))
    return _shared_prose(run.text, run.masked, run.inlines, setting)


@memo()
def _shared_prose(text: str, masked: str, inlines: tuple[Inline, ...], setting: Setting) -> Prose:
    return Prose(Run(text, range(len(text) + 1), inlines, masked, _NOWHERE), setting)


class Prose:
    """`run` stands nowhere in a file: its places count from its own start."""

    def __init__(self, run: Run, setting: Setting) -> None:
        self.run, self.setting = run, setting
        # The `**x** (Tensor) - ` that opens a list item, whose marks follow their own rules.
        head = Head.read(run) if setting.opens_item else None
        self.head = head if head and head.brackets and (head.bold or head.separator.strip()) else None
        self._unbracketed = self._without_machine_text()
        pairs = _pairs(self._unbracketed)
        closed = [pair for pair in pairs if min(pair) >= 0]
        self.values = [pair for pair in closed if self._is_value(*pair)]
        self.text = self._without_values_and_english(closed)  # only Chinese sentences keep their marks
        self.pairs = [pair for pair in pairs if self.text[max(pair)] not in (CODE, VALUE)]

    def _without_machine_text(self) -> str:
        run, text = self.run, self.run.masked
        for inline in run.inlines:
            if inline.prose and inline.kind in _LINKS and not HAS_HAN.search(text, inline.start, inline.end):
                text = _hide(text, inline.start, inline.end, CODE)
        if self.head and self.head.brackets:
            comma = _COMMA_BEFORE_MARK.search(text, 0, self.head.brackets[1])
            end = self.head.end - 1 if text.endswith(" ", 0, self.head.end) else self.head.end
            text = _hide(text, 0, end, CODE)
            if comma:
                text = text[: comma.start()] + comma[0] + text[comma.end() :]
        if self.setting.in_docstring:
            text = _DOCSTRING_SYNTAX.sub(lambda match: CODE * len(match[0]), text)
        for pattern in (_DATE_FORMAT, _TYPED):
            text = pattern.sub(lambda match: CODE * len(match[0]), text)
        text = PLACEHOLDER.sub(lambda match: VALUE * len(match[0]), text)
        text = _STRING.sub(lambda match: (CODE if HAS_HAN.search(match[0]) else VALUE) * len(match[0]), text)
        text = _PATH.sub(lambda match: CODE * len(match[0]), text)
        text = _CITED.sub(_without_cited_syntax, text)
        if "..." in text or "…" in text:
            text = _ELLIPSIS.sub(lambda match: re.sub("[,.…]", CODE, match[0]), text)
        return text

    def _without_values_and_english(self, closed: list[Brackets]) -> str:
        text = self._unbracketed
        for start, close in closed:
            has_han = HAS_HAN.search(self._unbracketed, start, close)
            if (start, close) in self.values:
                is_item_number = _ITEM_NUMBER.fullmatch(text, start, close + 1) and self._opens_clause(start)
                text = _hide(text, start, close + 1, CODE if has_han or is_item_number else VALUE)
            elif not has_han and "，" not in text[start:close]:
                text = _hide(text, start + 1, close, VALUE)
        text = _SAID_AGAIN_IN_ENGLISH.sub(lambda match: CODE * len(match[0]), text)
        if not _HALF_WIDTH_MARK.search(text):
            return text
        for english in (_ENGLISH_SENTENCE, _EXCLAMATION):
            text = english.sub(lambda match: _HALF_WIDTH_MARK.sub(CODE, match[0]), text)
        text = _NOT_CHINESE.sub(_without_marks_if_english, text)
        return _LATIN.sub(_without_english_marks, text)

    def _opens_clause(self, place: int) -> bool:
        return self._unbracketed[max(0, place - 3) : place].rstrip(" ")[-1:] in "\n：；。"

    def _is_value(self, start: int, close: int) -> bool:
        text = self._unbracketed
        ends, inside = text[start] + text[close], text[start + 1 : close]
        if ends != "()":
            return ends not in ("（）", "(）", "（)")
        if not HAS_HAN.search(inside):
            return not (_GLOSS.fullmatch(inside) and _GLOSSED.search(text, max(0, start - 3), start))
        is_operand = {text[:start].rstrip()[-1:], text[close + 1 :].lstrip()[:1]} & _SIGNS
        if (is_operand and _OPERATOR.search(inside)) or _APPLIED.search(text, max(0, start - 20), start):
            return True  # a formula in words
        is_call = _CALLED.search(self.run.text, max(0, start - 2), start)
        is_type = _MARKED_TYPE.fullmatch(inside)
        has_arguments = re.search(r"[,=*/+]", inside) and not re.search("[，。、]", inside)
        return bool(is_type or (is_call and (has_arguments or _MACHINE_ARGUMENT.match(inside))))

    @cached_property
    def in_file_names(self) -> set[int]:
        """Where Chinese and a suffix share a word, nobody can tell where the name begins."""
        names = _FILE_NAME.finditer(self.text) if "." in self.text else ()
        return {place for name in names for place in range(name.start() + 1, name.end())}

    def since(self, marks: str, place: int) -> str:
        """The text from the last of these marks up to a place."""
        return self.text[max(self.text.rfind(mark, 0, place) for mark in marks) + 1 : place]

    def before(self, place: int) -> str:
        """The last character that a reader sees before a place."""
        while place and self.text[place - 1] in f" \n{MARK}":
            place -= 1
        return self.text[place - 1 : place] if place else ""

    def after(self, place: int) -> str:
        while place < len(self.text) and self.text[place] in f" \n{MARK}":
            place += 1
        return self.text[place : place + 1]


def _pairs(text: str) -> list[Brackets]:
    pairs = []
    open_now: list[int] = []
    for bracket in _BRACKET.finditer(text):
        place = bracket.start()
        if bracket[0] not in _OPENERS:
            open_now.append(place)
            continue
        if open_now and _is_interval(text[open_now[-1] : place + 1]):
            pairs.append((open_now.pop(), place))
            continue
        while any(text[each] in _OPENERS[bracket[0]] for each in open_now[-_MOST_UNCLOSED - 1 :]):
            start = open_now.pop()
            if text[start] in _OPENERS[bracket[0]]:
                pairs.append((start, place))
                break
            pairs.append((start, -1))
        else:
            pairs.append((-1, place))
    return pairs + [(start, -1) for start in open_now]


def _hide(text: str, start: int, end: int, mask: str) -> str:
    return text[:start] + mask * (end - start) + text[end:]


def _is_interval(text: str) -> bool:
    is_half_open = text[0] + text[-1] in ("[)", "(]", "[）", "（]")
    return is_half_open and bool(re.search("[,，]", text)) and "。" not in text


def _without_cited_syntax(cited: re.Match[str]) -> str:
    """No sentence opens with a mark, as “:作者:” does, or with a key, as “fix: 修复” does."""
    is_prose = HAS_HAN.search(cited[0]) and not re.match(r"[,.:;!?]|[A-Za-z][\w()-]*: ", cited[0], re.ASCII)
    return cited[0] if is_prose else CODE * len(cited[0])


def _without_marks_if_english(stretch: re.Match[str]) -> str:
    """The English half of a line, or a citation, keeps its marks. A comma before Chinese is the Chinese's."""
    text, before = stretch[0], stretch.string[: stretch.start()]
    is_set_apart = before.rstrip(f" {CODE}").endswith(("\n", "/", "|")) and _ENGLISH.match(text)
    if not (is_set_apart or _SENTENCE_OPENING.search(text) or _AUTHOR.search(text)):
        return text
    own = text.rstrip(" ,;") if stretch.end() < len(stretch.string) else text
    return _HALF_WIDTH_MARK.sub(CODE, own) + text[len(own) :]


def _without_english_marks(stretch: re.Match[str]) -> str:
    text = stretch[0]
    is_english = _ENGLISH.search(text) and len(re.findall(r"\b[A-Za-z]+\b", text)) > 2
    return _INNER_MARK.sub(CODE, text) if is_english else text


def is_chinese(run: Run) -> bool:
    text = run.masked
    if text.isascii() or KANA.search(text) or PENDING in text:
        return False
    return bool(HAS_HAN.search(text) or _FULL_WIDTH.search(text))


def sentence_at(text: str, place: int) -> str:
    return next((text[start:end] for start, end in _sentence_spans(text) if place < end), "")


_sentence_spans = memo(16)(sentence_spans)  # a long run is asked about at many places
