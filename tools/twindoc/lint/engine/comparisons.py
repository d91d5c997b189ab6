"""The texts that the checks of meaning compare. They are the page's passages, or several joined."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from twindoc.alignment.passages import Passage, SourceUnit, is_chinese, joined, runs_of
from twindoc.api.english import English
from twindoc.api.record import Api
from twindoc.document import PENDING
from twindoc.language.sentences import sentence_spans
from twindoc.text.characters import HAS_HAN, KANA
from twindoc.text.lines import Line

TRANSLATED = 0.4  # the likeness under which two paragraphs are too freely worded to be compared
_NEAR = 3  # passages on each side, to which a sentence may have been moved


class ComparedText(NamedTuple):
    """One side is empty where only the other language has it."""

    chinese: Line
    english: Line
    part: str  # the section of its units
    origin: English
    place: Line  # where to report that the Chinese is empty
    elsewhere: Sequence[Line] = ()  # Chinese to which some of it may have been moved
    api: Api | None = None
    name: str = ""  # of the parameter

    @property
    def subject(self) -> str:
        return f"{self.api.short} {self.name}" if self.api else ""


def is_translation(passage: Passage) -> bool:
    """It has prose in both languages. A fuzzy entry is not used, so it does not count."""
    chinese, english = passage.chinese, passage.english
    if not runs_of(english) or not any(map(is_chinese, chinese)) or chinese[0].section == "fuzzy":
        return False
    return _is_comparable(text_of(chinese), text_of(english))


def text_of(units: Iterable[SourceUnit]) -> str:
    return " ".join([unit.text for unit in units])


def _is_comparable(chinese: str, english: str) -> bool:
    """Japanese shares its characters, but not its words."""
    return PENDING not in chinese and not KANA.search(chinese) and not HAS_HAN.search(english)


def comparisons_of(passages: Sequence[Passage]) -> list[ComparedText]:
    """Of what has been translated, in the order of the Chinese."""
    found: list[ComparedText] = []
    for api, own in groupby(passages, lambda passage: passage.api):
        if not api:
            prose = [each for each in own if all(unit.runs for unit in each.chinese + each.english)]
            found += [*_of_paragraphs(prose), *_of_lone_english(prose)]
        elif not api.only_points:
            found += _of_api(api, list(own))
    comparable = (each for each in found if _is_comparable(each.chinese.text, each.english.text))
    return sorted(comparable, key=lambda each: each.chinese.span())


def _of_api(api: Api, passages: list[Passage]) -> Iterator[ComparedText]:
    """Its description is often written afresh, with sentences in other paragraphs, so sections go whole."""
    origin = passages[0].origin
    ours = _by_section([unit for each in passages for unit in each.chinese], api)
    theirs = _by_section([unit for each in passages for unit in each.english], origin.api)
    for part in ("description", "returns", "raises"):
        may_be_left_out = part == "description" and api.owner and ours["returns"]  # the result says it
        if ours[part] or (theirs[part] and not may_be_left_out):
            sides = joined(ours[part]), joined(theirs[part])
            yield ComparedText(*sides, part, origin, api.signature.line, api.runs, api)
    general = runs_of(ours["description"] + ours["returns"])
    names = {each.name: each for each in api.parameters}
    for chinese, english, *_ in passages:
        if chinese and english and (name := chinese[0].name) in names and name == english[0].name:
            sides = joined(chinese), joined(english)
            yield ComparedText(*sides, "parameter", origin, names[name].name_at, general, api, name)


def _by_section(units: list[SourceUnit], api: Api) -> dict[str, list[SourceUnit]]:
    """In their own order, and without a worked example or what a page adds round a docstring."""
    unit_of = {unit.runs[0]: unit for unit in units if unit.runs}
    found = defaultdict(list)
    is_example = False
    for unit in filter(None, map(unit_of.get, api.runs)):
        is_example = unit.section == "description" and (is_example or unit.text.rstrip("s:") == "Example")
        found["aside" if is_example else unit.section].append(unit)
    return found


def _of_paragraphs(passages: list[Passage]) -> Iterator[ComparedText]:
    for index, passage in enumerate(passages):
        chinese, english, likeness, origin, _ = passage
        if likeness >= TRANSLATED and is_translation(passage):
            part = chinese[0].section
            near = _near(passages, index, index + 1) if part == "paragraph" else []
            yield ComparedText(joined(chinese), joined(english), part, origin, chinese[0].runs[0], near)


def _of_lone_english(passages: list[Passage]) -> Iterator[ComparedText]:
    """Each stretch of English that stands alone among paragraphs that say the same."""
    for has_chinese, stretch in groupby(range(len(passages)), lambda index: bool(passages[index].chinese)):
        if has_chinese:
            continue
        indexes = list(stretch)
        start, stop = indexes[0], indexes[-1] + 1
        beside = [*passages[max(0, start - 1) : start], *passages[stop : stop + 1]]
        around = passages[max(0, start - _NEAR) : stop + _NEAR]
        # Chinese near by that stands alone, or fits its English ill, may say it freely.
        is_faithful = all(each.likeness >= TRANSLATED for each in around if each.chinese)
        if beside and is_faithful and not any(map(_says_more, beside)):
            english = [unit for each in passages[start:stop] for unit in each.english]
            place, near = beside[-1].chinese[0].runs[0], _near(passages, start, stop)
            yield ComparedText(joined([]), joined(english), english[0].section, beside[0].origin, place, near)


def _says_more(passage: Passage) -> bool:
    """Then its Chinese may have taken in the paragraph beside it."""
    chinese, english = (sentence_spans(joined(side).text) for side in (passage.chinese, passage.english))
    return len(chinese) > len(english)


def _near(passages: list[Passage], start: int, stop: int) -> Sequence[Line]:
    return runs_of(unit for each in passages[max(0, start - _NEAR) : stop + _NEAR] for unit in each.chinese)
