"""The files that need both languages built: each page's view of its twin, search's, and the sitemap."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from urllib.parse import quote

from twindoc.project.messages import LANGUAGES, Language
from twindoc.site.build.entrance import TAGS, page_address
from twindoc.site.build.matching import Aligner, Match, match
from twindoc.site.build.output import write_if_changed
from twindoc.site.build.parts import Part, WrittenSection, twin_script

Written = dict[Language, dict[str, list[WrittenSection]]]

_SPACING = re.compile(r"""\\?\s|\\[,;!]|['"]""")


def _script(name: str, data: object) -> str:
    """A page opened from a file may load a script, but not fetch anything."""
    return f"window.{name}={json.dumps(data, ensure_ascii=False, separators=(',', ':'))};\n"


def write_twin_scripts(out: Path, twins: dict[str, str], written: Written, align: Aligner) -> None:
    """`twins` has the English name of each Chinese page."""
    for zh_name, en_name in twins.items():
        if en_name not in written["en"]:  # it came or went between the two languages' looks at the folder
            continue
        chinese, english = written["zh"][zh_name], written["en"][en_name]
        matched = match(chinese, english, align)
        write_if_changed(out / "zh" / twin_script(zh_name), _twin_data(chinese, english, matched))
        write_if_changed(out / "en" / twin_script(en_name), _twin_data(english, chinese, matched.reversed()))


def _twin_data(own: list[WrittenSection], twin: list[WrittenSection], matched: Match) -> str:
    places = list(_places(own, twin, dict(matched.sections)))
    return _script("twindocTwin", {"places": places, "rows": list(_rows(own, twin, matched))})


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


def write_search_twins(out: Path, twins: dict[str, str], word_pairs: list[tuple[str, str]]) -> None:
    pages = [[f"{quote(name)}.html" for name in pair] for pair in sorted(twins.items())]
    write_if_changed(out / "searchtwins.js", _script("twindocTwins", {"pages": pages, "words": word_pairs}))


def sitemap(url: str, twins: dict[str, str]) -> str:
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml">',
    ]
    for pair in sorted(twins.items()):
        addresses = {
            language: escape(page_address(url, language, name))
            for language, name in zip(LANGUAGES, pair, strict=True)
        }
        alternates = "".join(
            f'<xhtml:link rel="alternate" hreflang="{TAGS[language]}" href="{address}"/>'
            for language, address in addresses.items()
        )
        lines += [f"<url><loc>{address}</loc>{alternates}</url>" for address in addresses.values()]
    return "\n".join([*lines, "</urlset>\n"])
