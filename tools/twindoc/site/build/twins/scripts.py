"""The scripts that need both languages built: each page's view of its twin, and search's."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from twindoc.language.lexicon import Lexicon
from twindoc.language.stems import stem
from twindoc.project.messages import Language
from twindoc.site.build.output import write_if_changed
from twindoc.site.build.twins.matching import Match, by_meaning, in_order, match
from twindoc.site.build.twins.parts import Part, WrittenSection, twin_script
from twindoc.workspace.pairing import Pair

Written = dict[Language, dict[str, list[WrittenSection]]]

_SENSES = 2
_SPACING = re.compile(r"""\\?\s|\\[,;!]|['"]""")


def _script(name: str, data: object) -> str:
    """A page opened from a file may load a script, but not fetch anything."""
    return f"window.{name}={json.dumps(data, ensure_ascii=False, separators=(',', ':'))};\n"


def write_twin_scripts(out: Path, pairs: list[Pair], written: Written, lexicon: Lexicon) -> None:
    for zh, en in pairs:
        chinese, english = written["zh"][zh.name], written["en"][en.name]
        # Pages that gettext makes of one file have the same parts.
        matched = match(chinese, english, in_order if zh == en else by_meaning(lexicon))
        write_if_changed(out / "zh" / twin_script(zh.name), _twin_data(chinese, english, matched))
        write_if_changed(out / "en" / twin_script(en.name), _twin_data(english, chinese, matched.reversed()))


def _twin_data(own: list[WrittenSection], twin: list[WrittenSection], matched: Match) -> str:
    places = list(_places(own, twin, dict(matched.sections)))
    rows = list(_rows(own, twin, matched)) if own else []
    return _script("twindocTwin", {"places": places, "rows": rows})


def _places(
    own: list[WrittenSection], twin: list[WrittenSection], partners: dict[int, int]
) -> Iterator[tuple[str, str]]:
    """Each anchor with the twin's for the same section, or else for the nearest one before it."""
    there = ""
    for index, section in enumerate(own):
        if index in partners:
            there = twin[partners[index]].anchor
        if section.anchor:
            yield section.anchor, there


def _rows(
    own: list[WrittenSection], twin: list[WrittenSection], matched: Match
) -> Iterator[tuple[int, str, str]]:
    """Where each part of the twin goes: beside a part of this page, after one, or nowhere, being the same."""
    parts = {part.number: part for section in own for part in section.parts}
    sections, partners = (dict(pairs[::-1]) for pairs in matched.reversed())  # the first, of several
    last = end_of_section = 0
    for index, section in enumerate(twin):
        ours = own[sections[index]].parts if index in sections else []
        last = ours[0].number if ours else end_of_section
        end_of_section = ours[-1].number if ours else end_of_section
        for part in section.parts:
            if part.number not in partners:
                yield last, "after", part.html
                continue
            last = partners[part.number]
            yield (last, "same", "") if _is_shared(parts[last], part) else (last, "beside", part.html)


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
