"""A sentence as a pattern, whose names, numbers and dtypes are slots that other values may fill."""

from __future__ import annotations

import re
from typing import NamedTuple

from twindoc.api import dtypes
from twindoc.document import Markup
from twindoc.text.characters import HAN

_DTYPE = rf"""`*['"]?(?<![\w.]){dtypes.NAME}\b['"]?`*"""
_AND = r"\s*(?:[,，、/|]?\s*(?:or|and|或者?|和|以?及)|[,，、/|])\s*"
_PIECE = re.compile(
    rf"""(?P<link>(?::(?:ref|doc|term):|\{{(?:ref|doc|term)\}})`[^`]+`|(?<!`)`[^`]+`__?|!?\[[^\[\]]*\]\([^()]*\)
        |\[[\#*\w-]+\]_|https?://[!-~]*[\w/])
    |(?P<d>(?!`*['"]?bool\b(?!['"]?`*{_AND}{_DTYPE})){_DTYPE}(?:{_AND}{_DTYPE})*)
    |(?P<v>(?::[\w:]+:|\{{[\w:]+\}})?(?:``.+?``|`[^`]+`)|\$[^$]+\$
        |(?<!\w)(?:"[^"{HAN}]{{0,30}}"|'[^'\s]{{0,30}}'|“[ -~]{{0,30}}”|‘[ -~]{{0,30}}’)(?!\w)
        |\[(?:[^\[\]{HAN}`]|\[[^\[\]{HAN}`]*\])*\]|\((?!i\.e|e\.g)(?:[-\w*.]+[,，][ ]?)+[-\w*.]*\)
        |\b(?:True|False|None|[A-Za-z]\w*(?:\.[A-Za-z_]\w+)+|[A-Za-z]\w*_\w+|[A-Za-z][a-z]+[A-Z\d]\w*|[A-Z]{{2,}}\w*)\b
        |(?<=nstance[ ]of[ ])[A-Z]\w+|\bN(?=-D\b)|(?<![\w'’.-])[b-zB-HJ-Z]\d?(?![\w'’-]|\.\w))
    |(?P<n>(?<![\w.])-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?(?![^\WD]|\.\d))""",
    re.ASCII | re.VERBOSE,
)
_ROLE = re.compile(r"^(?::[\w:]+:|\{[\w:]+\})(?=`)")
# A link with words of its own, which a name is not.
_CAPTION = re.compile(r"`(?![\w.]*(?:[._]\w|\w[A-Z])[\w.]* <)[^`]*<|\]\(|`_")
_NUMBER = re.compile(r"[-+]?[\d.]+(?:[eE][-+]?\d+)?")
_PLURAL = re.compile(r"(?<=[a-z]{3})\(s\)(?![^`]*`[^\w`])")
_NOISE = re.compile(r"[,:]|\.(?!\w)|\b(?:the|an?)\b(?! *$| (?:of|is|and|or)\b)")


class Pattern(NamedTuple):
    """A slot is its kind's letter and its number: §d0 for dtypes, §n1 a number, §v2 any other value."""

    key: str  # the same for sentences that differ only in their slots, case, commas and articles
    values: dict[str, str]  # as written, by what all their spellings share; in the order of their slots
    links: frozenset[str]

    @classmethod
    def of(cls, english: str) -> Pattern:
        values: dict[str, str] = {}
        links = set()

        def slot(match: re.Match[str]) -> str:
            if match["link"] and _CAPTION.search(match[0]):  # whose words need translating too
                links.add(_target(match[0]))
                return match[0]
            bare = _bare(match)
            values.setdefault(bare, "、".join(re.findall(_DTYPE, match[0])) if match["d"] else match[0])
            kind = "n" if _NUMBER.fullmatch(bare) else "d" if match["d"] else "v"
            return f" §{kind}{list(values).index(bare)} "

        text = _PIECE.sub(slot, _PLURAL.sub("s", english.replace("§", "¶")))
        words = re.sub("[()]", r" \g<0> ", _NOISE.sub(" ", text.lower())).split()
        return cls(" ".join(words), values, frozenset(links))

    def template(self, chinese: str) -> str | None:
        """The Chinese with these slots in it. None unless it has them all, and no value of its own."""
        numbers = {bare: index for index, bare in enumerate(self.values)}
        missing, words = set(numbers), set(re.findall(r"\w+", self.key))
        pieces, done, links = [], 0, set()
        for match in _PIECE.finditer(chinese):
            if (bare := _bare(match)) in numbers:
                missing.discard(bare)
                as_code = "‹{}›" if "`" in match[0] and not match["d"] else "{}"
                pieces += [chinese[done : match.start()], as_code.format(f"§v{numbers[bare]}")]
                done = match.end()
            elif match["link"]:
                links.add(_target(match[0]))
            elif bare.lower() not in words:
                return None
            elif "`" in match[0]:
                pieces += [chinese[done : match.start()], f"‹{bare}›"]
                done = match.end()
        if missing or links != self.links or re.search("[§‹›]", chinese):
            return None
        return "".join([*pieces, chinese[done:]])

    def fill(self, template: str, markup: Markup) -> str:
        """In a template, a slot in ‹› is set as code."""

        def value(match: re.Match[str]) -> str:
            text = match[2] or list(self.values.values())[int(match[1])]
            if markup == "rst" and re.fullmatch("`[^`]+`(?:、`[^`]+`)*", text):
                return text.replace("`", "``")
            ticks = {"rst": "``", "markdown": "`"}.get(markup, "")
            return f"{ticks}{text}{ticks}" if match[0][0] == "‹" and not re.search("[`$、]", text) else text

        return re.sub(r"‹?§[a-z](\d+)›?|‹(\w+)›", value, template)


def _target(link: str) -> str:
    """Without its caption, and without the language that a label begins with."""
    return re.sub("^(?:cn|zh|en)_", "", re.split("[`<(]", link.rstrip("`_>)"))[-1])


def _bare(match: re.Match[str]) -> str:
    """What two spellings of a value share."""
    if match["link"]:
        return _target(match[0])
    if match["d"]:
        return " ".join(sorted(set(dtypes.DTYPE.findall(match[0]))))
    return re.sub(r"""[`'"“”‘’\s]""", "", _ROLE.sub("", match[0])).replace("，", ",")


def links(text: str) -> dict[str, str]:
    """Those with no caption, by what a target shares with its other language's."""
    found = (match[0] for match in _PIECE.finditer(text) if match["link"])
    return {_target(link): link for link in found if not _CAPTION.search(link)}


def without_values(text: str) -> str:
    """Only the words."""
    return _PIECE.sub(" ", text)
