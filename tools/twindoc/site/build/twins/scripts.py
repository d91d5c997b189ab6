"""The scripts that need both languages built: each page's view of its twin, and search's."""

import pickle
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from twindoc.alignment.blocks import Group, pair_units
from twindoc.language.lexicon import Lexicon
from twindoc.language.stems import stem
from twindoc.project.messages import Language
from twindoc.site.build.job import BuildJob
from twindoc.site.build.output import data_script, write_if_changed
from twindoc.site.build.twins.parts import Part, twin_script
from twindoc.workspace.pairing import Pair

Written = dict[Language, dict[str, bytes]]  # each page's parts, pickled
_Partners = dict[Part, list[Part]]  # in the other language

_SENSES = 2
_SPACING = re.compile(r"""\\?\s|\\[,;!]|['"]""")
_SENTENCE_END = re.compile("[。.：:]")


def write_twin_scripts(out: Path, pair: Pair, written: Written, lexicon: Lexicon) -> None:
    chinese, english = pickle.loads(written["zh"][pair.zh.name]), pickle.loads(written["en"][pair.en.name])
    if pair.zh == pair.en and len(chinese) == len(english):  # gettext made both of one file
        groups = [Group([ours], [theirs]) for ours, theirs in zip(chinese, english, strict=True)]
    else:
        groups = pair_units(chinese, english, lexicon)
    partners = {unit: group.english for group in groups for unit in group.chinese}
    partners |= {unit: group.chinese for group in groups for unit in group.english}
    write_if_changed(out / "zh" / twin_script(pair.zh.name), _twin_data(chinese, english, partners))
    write_if_changed(out / "en" / twin_script(pair.en.name), _twin_data(english, chinese, partners))


def _twin_data(own: list[Part], twin: list[Part], partners: _Partners) -> str:
    members = {"", *(part.member for part in twin)}
    data = {
        "partners": [[each.number for each in partners[part]] for part in own],
        "lacking": {part.number: part.member for part in own if twin and part.member not in members},
        "rows": list(_rows(own, twin, partners)) if own else [],
    }
    return data_script("window.twindocTwin", data)


def _rows(own: list[Part], twin: list[Part], partners: _Partners) -> Iterator[tuple[int, str, str]]:
    """Where each part of the twin goes: before, beside or after one of this page's, unless it is the same."""
    section_ends = {part.section_number: part.number for part in own}
    last = end_of_section = 0
    for _, parts in groupby(twin, lambda part: part.section_number):
        opener, *rest = parts
        for part in (opener, *rest):
            if ours := partners[part]:
                # A group may open with a line that only serves as a title.
                first = next((each for each in ours if _SENTENCE_END.search(each.text)), ours[0])
                is_same = _is_shared(first, part)
                yield (first.number, "same", "") if is_same else (first.number, "beside", part.html)
                last, end_of_section = ours[-1].number, section_ends[ours[-1].section_number]
            elif part is opener and rest and partners[rest[0]]:  # a heading stays above what it heads
                yield partners[rest[0]][0].number, "before", part.html
            else:
                if part is opener:  # a section of the twin's own does not break into one of ours
                    last = end_of_section
                yield last, "after", part.html


def _is_shared(first: Part, second: Part) -> bool:
    """Words that differ only in their spacing and quotation marks are shown once."""
    if first.kind in ("prose", "figure"):
        return False
    return _SPACING.sub("", first.text) == _SPACING.sub("", second.text)


def write_search_twins(job: BuildJob, pairs: list[Pair], written: Written, lexicon: Lexicon) -> None:
    pages = sorted((job.found["zh"].address(zh.name), job.found["en"].address(en.name)) for zh, en in pairs)
    english = "\n".join(part.text for page in written["en"].values() for part in pickle.loads(page))
    data = {"pages": pages, "words": _word_pairs(english, lexicon)}
    write_if_changed(job.stage / "searchtwins.js", data_script("window.twindocTwins", data))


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
