"""Cuts sentences into assertions, each with the condition under which it holds."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from twindoc.examples.claims.reading.plain import pattern
from twindoc.language.cues import IF, OTHERWISE
from twindoc.language.sentences import spans_between
from twindoc.text.lines import Line

Choices = Mapping[str, Collection[Any]]  # by parameter, the values that its description lists


class Condition(NamedTuple):
    """That a parameter has one of these values."""

    parameter: str = ""
    values: tuple[Any, ...] = ()

    @property
    def settings(self) -> list[dict[str, Any]]:
        return [{}] if self == ALWAYS else [{self.parameter: value} for value in self.values]

    def may_hold(self, arguments: Mapping[str, Any]) -> bool:
        return not self.values or arguments.get(self.parameter) in self.values

    def __str__(self) -> str:
        if self == ALWAYS:
            return ""
        return f" if {self.parameter}={'|'.join(map(str, self.values))}" if self.values else " if ?"


ALWAYS = Condition()
UNREADABLE = Condition("?")

VALUE = r"(?:'[^' ]*'|-?\d+(?:\.\d+)?(?![\w-])|[A-Za-z_]\w*)"
_SETTING = pattern(
    rf" ?(?:and |while |而)?(?:(?!unless)(?:{IF}) ?|在|with |for )?(?:参数)?"
    r"(?P<name>[a-z_]\w*)(?:参数)?(?:的值)? ?"
    r"(?P<verb>不?(?:设置?[为成]|取值为|[为是取]|等于)|[=!]?=|is(?: not)?(?: set to)? |equals ) ?"
    rf"(?P<values>{VALUE}(?:(?:或者?是?|、| or |, ?(?=')){VALUE})*)"
    r" ?(?:\((?:默认值?|(?:the )?default)\))?(?:的?时候?[,:]?|[,:]|(?=则)| then\b|$)"
)
_OTHERWISE = pattern(rf" ?(?:{OTHERWISE}),?")
_LEADING_IF = pattern(rf" ?(?:and |而)?(?:{IF})")
HEDGE = pattern(
    rf"{IF}|否则|时(?:$|[:,])|情况|情形|除了|除非|除.{{1,30}}外|但|其余|可能|一般|通常|取决|不同于|\b[GXN]PU|CUDA|静态图"
    r"|\b(?:otherwise|except|but|may|might|usually|depend\w*|provided|whenever|in (?:the )?case|apart from)\b"
    r"|\b(?:unlike|removed|replaced|whereas|different from|possible)\b|尽量"
    r"|只不?[是过](?=第|在|最)|第.{1,4}[维轴].{0,6}(?:变[为成]|为1)|\bonly with\b"
    r"|(?:增加|插入|去掉).{0,4}[维轴]|\b(?:new|extra|additional|added) (?:\w+ )?(?:ax[ie]s|dim)"
)
_CONSTANTS = {"true": True, "false": False, "none": None}


class Assertion(NamedTuple):
    text: Line
    condition: Condition


def literal(text: str) -> Any:
    if re.fullmatch(r"-?\d+(\.\d+)?", text):
        return float(text) if "." in text else int(text)
    if text.lower() in _CONSTANTS and text != "none":
        return _CONSTANTS[text.lower()]
    return text.strip("'")


def assertions(sentences: Iterable[Line], choices: Choices) -> list[Assertion]:
    found: list[Assertion] = []
    for sentence in sentences:
        found += _assertions(sentence, choices, [each.condition for each in found])
    return found


def _assertions(sentence: Line, choices: Choices, earlier: list[Condition]) -> Iterator[Assertion]:
    """A condition that opens a clause governs what follows. One within a clause governs what is round it."""
    text, start, condition = sentence.text, 0, ALWAYS
    for first, last in spans_between(",", text):
        if last <= start:
            continue
        first = max(first, start)
        setting = _SETTING.match(text, first)
        is_last = last == len(text) and first > 0
        if setting and setting["name"] in choices and not (is_last and setting.end() == last):
            following, resume = _condition(setting, choices), setting.end()
        elif otherwise := _OTHERWISE.match(text, first):
            following, resume = _complement([*earlier, condition], choices), otherwise.end()
        elif _LEADING_IF.match(text, first) and not is_last:
            following, resume = UNREADABLE, first
        else:
            if HEDGE.search(text[first:last]):
                condition = _trailing(text, first, choices) if condition == ALWAYS else UNREADABLE
            continue
        if first > start:
            yield Assertion(sentence.cut(start, first), condition)
            earlier = [*earlier, condition]
        elif condition != ALWAYS:  # two conditions in a row
            following = UNREADABLE
        start, condition = resume, following
    yield Assertion(sentence.cut(start), condition)


def _trailing(text: str, start: int, choices: Choices) -> Condition:
    """As in "the shape is [N] if keepdim is False"."""
    opener = pattern(IF).search(text, start)
    setting = _SETTING.fullmatch(text, opener.start()) if opener else None
    return _condition(setting, choices) if setting and setting["name"] in choices else UNREADABLE


def _condition(setting: re.Match[str], choices: Choices) -> Condition:
    name = setting["name"]
    words = re.findall(VALUE, setting["values"].replace(" or ", ","), re.ASCII)
    condition = Condition(name, tuple(map(literal, words)))
    is_bare = any(isinstance(literal(word), str) and not word.startswith("'") for word in words)
    if is_bare and not set(condition.values) <= set(choices[name]):  # "if axis is negative"
        return UNREADABLE
    return _complement([condition], choices) if re.search("不|!|not", setting["verb"]) else condition


def _complement(conditions: list[Condition], choices: Choices) -> Condition:
    stated = [each for each in conditions if each != ALWAYS]
    if len({each.parameter for each in stated}) != 1 or UNREADABLE in stated:
        return UNREADABLE
    name, taken = stated[0].parameter, [value for each in stated for value in each.values]
    possible = (True, False) if isinstance(taken[0], bool) else choices[name]
    left = tuple(value for value in possible if value not in taken)
    return Condition(name, left) if left else UNREADABLE
