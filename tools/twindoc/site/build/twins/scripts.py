"""The scripts that need both languages built: each page's view of its twin, and search's."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from urllib.parse import quote

from twindoc.alignment.blocks import Group, Unit, pair_units
from twindoc.language.lexicon import Lexicon
from twindoc.language.stems import stem
from twindoc.project.messages import Language
from twindoc.site.build.output import write_if_changed
from twindoc.site.build.twins.parts import OPENING_TAG, Part, WrittenSection, twin_script
from twindoc.workspace.pairing import Pair

Written = dict[Language, dict[str, list[WrittenSection]]]

_SENSES = 2
_SPACING = re.compile(r"""\\?\s|\\[,;!]|['"]""")
_LISTS_OF_NAMES = ("parameters", "keywords", "attributes")
_SENTENCE_END = re.compile("[。.：:]")
_LEADING_NAME = re.compile(r"\**([A-Za-z_]\w*)(?= ?[(（:：–-]|\n|$)", re.ASCII)


@dataclass(eq=False, kw_only=True)
class _PartUnit(Unit):
    part: Part
    home: WrittenSection


_Partners = dict[_PartUnit, list[_PartUnit]]  # in the other language


def _script(name: str, data: object) -> str:
    """A page opened from a file may load a script, but not fetch anything."""
    return f"window.{name}={json.dumps(data, ensure_ascii=False, separators=(',', ':'))};\n"


def write_twin_scripts(out: Path, pairs: list[Pair], written: Written, lexicon: Lexicon) -> None:
    for zh, en in pairs:
        chinese, english = _units(written["zh"][zh.name]), _units(written["en"][en.name])
        if zh == en and len(chinese) == len(english):  # gettext made both of one file
            groups = [Group([ours], [theirs]) for ours, theirs in zip(chinese, english, strict=True)]
        else:
            groups = pair_units(chinese, english, lexicon)
        partners = {unit: group.english for group in groups for unit in group.chinese}
        partners |= {unit: group.chinese for group in groups for unit in group.english}
        write_if_changed(out / "zh" / twin_script(zh.name), _twin_data(chinese, english, partners))
        write_if_changed(out / "en" / twin_script(en.name), _twin_data(english, chinese, partners))


def _units(sections: list[WrittenSection]) -> list[_PartUnit]:
    units = []
    for section in sections:
        for part in section.parts:
            # A member may be headed by a title in one language and by its signature in the other.
            kind = "heading" if part.kind == "signature" else part.kind
            is_entry = kind == "prose" and section.role in _LISTS_OF_NAMES
            name = match[1] if is_entry and (match := _LEADING_NAME.match(part.text)) else ""
            setting = tag[0] if (tag := OPENING_TAG.search(part.html)) else ""
            units.append(
                _PartUnit(
                    kind, part.text, section.member, section.role, name, setting, part=part, home=section
                )
            )
    return units


def _twin_data(own: list[_PartUnit], twin: list[_PartUnit], partners: _Partners) -> str:
    rows = list(_rows(twin, partners)) if own else []
    return _script("twindocTwin", {"places": list(_places(own, partners)), "rows": rows})


def _places(own: list[_PartUnit], partners: _Partners) -> Iterator[tuple[str, str]]:
    """Each anchor with the twin's for the same section, or else for the nearest one before it."""
    there = ""
    for anchor, units in groupby(own, lambda unit: unit.home.anchor):
        there = next((partners[unit][0].home.anchor for unit in units if partners[unit]), there)
        if anchor:
            yield anchor, there


def _rows(twin: list[_PartUnit], partners: _Partners) -> Iterator[tuple[int, str, str]]:
    """Where each part of the twin goes: beside a part of this page, after one, or nowhere, being the same."""
    last = end_of_section = 0
    for unit in twin:
        if ours := partners[unit]:
            # A group may open with a line that only serves as a title.
            first = next((each for each in ours if _SENTENCE_END.search(each.text)), ours[0]).part
            yield (
                (first.number, "same", "")
                if _is_shared(first, unit.part)
                else (first.number, "beside", unit.part.html)
            )
            last, end_of_section = ours[-1].part.number, ours[-1].home.parts[-1].number
            continue
        if unit.part is unit.home.parts[0]:  # a section of the twin's own does not break into one of ours
            last = end_of_section
        yield last, "after", unit.part.html


def _is_shared(first: Part, second: Part) -> bool:
    """Words that differ only in their spacing and quotation marks are shown once."""
    if first.kind in ("prose", "figure"):
        return False
    return _SPACING.sub("", first.text) == _SPACING.sub("", second.text)


def write_search_twins(out: Path, pairs: list[Pair], written: Written, lexicon: Lexicon) -> None:
    pages = [[f"{quote(name)}.html" for name in pair] for pair in _names(pairs)]
    english = "\n".join(part.text for page in written["en"].values() for each in page for part in each.parts)
    words = _word_pairs(english, lexicon)
    write_if_changed(out / "searchtwins.js", _script("twindocTwins", {"pages": pages, "words": words}))


def _word_pairs(english: str, lexicon: Lexicon) -> list[tuple[str, str]]:
    """Words with their likeliest translations. English is in its shortest form, which finds the longer."""
    words = set(re.findall("[a-z]+", english.lower()))
    forms = {stem(word): word for word in sorted(words, key=lambda word: (-len(word), word))}
    return [
        (chinese, word)
        for root, word in sorted(forms.items())
        for rank, chinese in enumerate(lexicon.chinese(root))
        if rank < _SENSES or root in lexicon.translations(chinese)[:_SENSES]
    ]


def _names(pairs: list[Pair]) -> list[tuple[str, str]]:
    return sorted((zh.name, en.name) for zh, en in pairs)
