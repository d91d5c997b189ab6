"""Sentences that every API reference has, so that a project with no page yet need not translate them."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from twindoc.glossary import Glossary
from twindoc.project.tables import Table
from twindoc.translate.memory.slots import SLOT, Pattern

# Each is matched against a pattern's key, so it has no capitals, commas or articles. V stands for a slot,
# D for one of dtypes, L for a list of them, P for a noun phrase, and DO or DONE for a verb.
_TAILS = {  # these may also end another sentence
    r"ITS defaults?(?: value)?(?: is| to| =| is set to)? V": "默认值为 ‹{0}›",
    r"(?:and )?V by default": "默认值为 ‹{0}›",
    r"(?:ITS |with |of )?(?:supported |available )?TYPE"
    r"(?: IS| as| of| supports?)?(?: one of)? D": "数据类型为 {0}",
    r"IT MUST one of(?: following)? (?:TYPE|types) D": "数据类型必须为 {0}",
    r"if (?:not|none is) (?:given|specified|set) (?:use|defaults to) V(?: as default)?": "未指定时为 ‹{0}›",
    r"(?:optional )?string (?:from|in) L": "可选值为 {0}",
    r"(?:with|of) types? D": "数据类型为 {0}",
    r"(?:which |it )?(?:can|could) be D": "可以是 {0}",
    r"ITS TYPE MUST(?: one of)? D": "数据类型必须为 {0}",
    r"(?:ITS |with |of )?shape(?: is| of)? V": "形状为 {0}",
    r"ITS shape MUST V": "形状必须为 {0}",
    r"SAME shape as X": "形状与{0}相同",
    r"SAME TYPE as X": "数据类型与{0}相同",
    r"SAME (?:shape and TYPE|TYPE and shape) as X": "形状和数据类型与{0}相同",
    r"ITS shape (?:is|MUST) same (?:as|with) X": "形状与{0}相同",
    r"ITS TYPE (?:is|MUST) same (?:as|with) X": "数据类型与{0}相同",
    r"(?:IT (?:is|can be|could be) )?one of L": "可选值为 {0}",
    r"IT (?:can|could) be(?: either)? L": "可以是 {0}",
    r"ITS (?:candidates|options|choices|supported values) are L": "可选值为 {0}",
    r"IT MUST(?: one of| either)? L": "必须是 {0} 之一",
    r"IT MUST positive": "必须为正数",
    r"IT MUST non-negative": "不能为负数",
    r"IT MUST (?:greater|larger) than V": "必须大于 {0}",
    r"IT MUST (?:less|smaller) than V": "必须小于 {0}",
    r"IT MUST in range(?: of)? V": "取值范围为 {0}",
    r"(?:for MORE )?(?:please )?(?:see|refer to) V(?: for MORE)?": "详见 {0}",
    r"IT is P": "是{0}",
    r"IT MUST P": "必须是{0}",
    r"IT (?:can|could) be P": "可以是{0}",
    r"V -?d tensor": "{0} 维 Tensor",
}
_SENTENCES = {
    r"P": "{0}",
    r"(?:specify|specifies) P": "指定{0}",
    r"TYPE of X (?:is|can be) D": "{0}的数据类型为 {1}",
    r"TYPE of X MUST(?: one of)? D": "{0}的数据类型必须为 {1}",
    r"shape of X is V": "{0}的形状为 {1}",
    r"(?:indicates? )?whether(?: or not)? to DO X": "是否{0}{1}",
    r"P to (?:be DONE|DO)": "要{1}的{0}",
    r"P used to DO X": "用于{1}{2}的{0}",
    r"(?:generally|usually|normally) (?:no setting is required|there is no need to set it)": "一般无需设置",
    r"P for X": "{1}的{0}",
    r"X MUST positive": "{0}必须为正数",
    r"input TYPE (?:is|can be|MUST) D": "输入的数据类型为 {0}",
    r"same as X": "与{0}相同",
}
_SHORTHAND = {
    "ITS ": "(?:and )?(?:its? |it's |whose |which )?",
    "IT ": "(?:and )?(?:it |which )?",
    "IS": "is|are|can be|could be",
    "MUST": "(?:should|must) be",
    "TYPE": "data[ -]?types?|dtypes?",
    "SAME": "(?:and )?(?:(?:it |which )?has |with |of )?same",
    "MORE": "(?:more |further |detailed )?(?:information|details?)",
}
_PLACES = {
    "V": r"§\w+",
    "D": r"§d\d+",
    "L": r"§\w+(?: (?:or |and |[|/] )?§\w+)+",
    "DO": r"\w+",
    "DONE": r"\w+",
    "P": ".+",
    "X": ".+",  # a noun phrase, or a slot that names something
}
_IMPERATIVE = re.compile(r"(?!(?:Specif|Indicat))\w+ (?:the|an?) ")  # "Name the file" is no noun phrase


class Stock:
    def __init__(self, glossary: Glossary) -> None:
        words = Table.read(Path(__file__).with_name("words.toml")).values
        preferred = glossary.synonyms()
        self._nouns: dict[str, str] = {en: preferred.get(zh, zh) for en, zh in words["nouns"].items()}
        self._nouns |= {en: zh for en, zh in glossary.translations().items() if en in self._nouns}
        self._adjectives: dict[str, str] = words["adjectives"]
        verbs = words["verbs"]
        self._readers: dict[str, Callable[[str], str | None]] = {
            "V": str,
            "D": str,
            "L": lambda slots: "、".join(each[0] for each in SLOT.finditer(slots)),
            "DO": verbs.get,
            "DONE": lambda done: next((verbs[each] for each in _bases(done) if each in verbs), None),
            "P": self._phrase,
            "X": lambda words: f"‹{words}›" if SLOT.fullmatch(words) else self._phrase(words),
        }

    def template(self, pattern: Pattern, english: str) -> str | None:
        return self.tail(pattern) or (
            None if _IMPERATIVE.match(english) else self._first(_SENTENCES, pattern)
        )

    def tail(self, pattern: Pattern) -> str | None:
        return self._first(_TAILS, pattern)

    def _first(self, stock: dict[str, str], pattern: Pattern) -> str | None:
        for english, chinese in stock.items():
            if match := _compiled(english).fullmatch(pattern.key):
                places = (
                    (name.rstrip("0123456789"), text) for name, text in match.groupdict().items() if text
                )
                if all(parts := [self._readers[kind](text) for kind, text in places]):
                    return chinese.format(*parts)
        return None

    def _phrase(self, words: str) -> str | None:
        """Known nouns, joined by "in", "of" and "or". With "and", nobody could tell what belongs together."""
        inner, _, place = words.partition(" in ")
        if place and " or " not in words:
            inside, around = self._phrase(inner), self._phrase(place)
            return inside and around and f"{around}中{'' if '的' in inside else '的'}{inside}"
        head, _, owner = words.partition(" of ")
        if not owner:
            choices = [self._compound(each) for each in words.split(" or ")]
            is_plain = len(choices) == 1 or " " not in words.replace(" or ", "")
            return "或".join(filter(None, choices)) if all(choices) and is_plain else None
        whole = self._readers["X"](owner)
        if not whole or " or " in words:
            return None
        if head in ("number", "total number"):
            return f"{whole}的{'数量' if head == 'number' else '总数'}"
        if head in ("list", "tuple", "sequence"):
            return f"由{whole}组成的{self._nouns[head]}"
        part = self._compound(head)
        return part and f"{whole}的{part}"

    def _compound(self, words: str) -> str | None:
        """Adjectives and nouns, and a noun last."""
        if noun := self._nouns.get(words) or self._nouns.get(words.removesuffix("s")):
            return noun
        if rank := re.fullmatch(r"(§\w+) -?d (.*tensor)", words):
            return (tensor := self._compound(rank[2])) and f"{rank[1]} 维{tensor}"
        for gap in reversed([match.start() for match in re.finditer(" ", words)][:2]):
            first = self._adjectives.get(words[:gap]) or self._nouns.get(words[:gap])
            if first and (rest := self._compound(words[gap + 1 :])):
                return first + rest if not (first.isascii() and rest.isascii()) else f"{first} {rest}"
        return None


@cache
def _compiled(english: str) -> re.Pattern[str]:
    for word, meaning in _SHORTHAND.items():
        english = re.sub(rf"\b{word}", f"(?:{meaning})", english)
    return re.compile(re.sub(r"\b[A-Z]+\b", lambda m: f"(?P<{m[0]}{m.start()}>{_PLACES[m[0]]})", english))


def _bases(participle: str) -> list[str]:
    """The verbs of which it may be the past participle."""
    return [participle[:cut] for cut in (None, -1, -2, -3)] if participle.endswith("ed") else []
