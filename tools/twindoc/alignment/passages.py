"""The stretches of a page that translate each other: two paragraphs, or a parameter's descriptions."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from twindoc.alignment.matching import align
from twindoc.api.english import English
from twindoc.api.entries import Entry
from twindoc.api.record import Api
from twindoc.document import PENDING, Document, Kind, Run
from twindoc.language.lexicon import Lexicon
from twindoc.language.sentences import BREAK
from twindoc.text.characters import HAS_HAN
from twindoc.text.lines import Line

Part = Literal["description", "parameter", "returns", "raises", "paragraph", "entry"]

_FIELDS: dict[str, Part] = {"returns": "returns", "return": "returns", "rtype": "returns", "raises": "raises"}
_SECTIONS: dict[str, Part] = {
    "returns": "returns",
    "raises": "raises",
    "shape": "description",
    "other": "description",
}
_EXAMPLES = re.compile(r"Examples?:?")
_ENGLISH = re.compile("[a-z]{2} +[a-z]{2}")
_NOTHING = Line.at("", 0)


class Passage(NamedTuple):
    """One side is empty where only the other language has it."""

    chinese: Line
    english: Line
    part: Part
    origin: English
    place: Line  # where to report that the Chinese is empty
    elsewhere: Sequence[Line] = ()  # Chinese to which some of it may have been moved
    api: Api | None = None
    name: str = ""  # of the parameter

    @property
    def subject(self) -> str:
        return f"{self.api.name.rpartition('.')[2]} {self.name}" if self.api else ""


def api_passages(api: Api, english: English) -> Iterator[Passage]:
    ours, theirs = _parts(api), _parts(english.api)
    entries = {entry.name: entry for entry in english.api.parameters}
    everything = [*api.runs]
    for part in ("description", "returns", "raises"):
        if theirs[part] or ours[part]:
            yield Passage(
                _joined(ours[part]), _joined(theirs[part]), part, english, api.signature.line, everything, api
            )
    general = ours["description"] + ours["returns"]
    for entry in api.parameters:
        if other := entries.get(entry.name):
            first, second = (_joined(_described(each)) for each in (entry, other))
            yield Passage(first, second, "parameter", english, entry.name_at, general, api, entry.name)


def _described(entry: Entry) -> list[Line]:
    first, *more = entry.block.runs()
    return [first.cut(entry.head.end), *more] if entry.head else [*more]


def _parts(api: Api) -> dict[Part, list[Line]]:
    """All its prose but the parameters and the examples."""
    parts: dict[Part, list[Line]] = defaultdict(list)
    is_example = False
    for block in api.description:
        runs = block.runs()
        if block.kind is Kind.FIELD_LIST:
            is_example = False
            for name, *body in filter(None, (field.runs() for field in block.children)):
                if part := _FIELDS.get(name.text.partition(" ")[0]):
                    parts[part] += body
        elif runs and _EXAMPLES.fullmatch(runs[0].text):
            is_example = True
        elif not is_example:
            parts["description"] += [run for run in runs if not run.has_copy]
    for section in api.sections:
        if part := _SECTIONS.get(section.role):
            parts[part] += [run for block in section.blocks for run in block.runs()]
    return parts


def page_passages(
    ours: Sequence[Run], theirs: Sequence[Run], english: English, lexicon: Lexicon
) -> Iterator[Passage]:
    """The paragraphs of a guide that say the same, and each stretch of English that is left between them."""
    links = align([run.text for run in ours], [run.text for run in theirs], lexicon)
    done, last = 0, 0
    for link in sorted(links, key=lambda link: link.english.start):
        start, stop = link.chinese.start, link.chinese.stop
        near = ours[max(0, start - 3) : stop + 3]
        if done < link.english.start and last == start:
            yield Passage(
                _NOTHING, _joined(theirs[done : link.english.start]), "paragraph", english, ours[start], near
            )
        sides = ours[start:stop], theirs[link.english.start : link.english.stop]
        if link.likeness >= 0.4 and any(map(_is_chinese, sides[0])):
            yield Passage(_joined(sides[0]), _joined(sides[1]), "paragraph", english, ours[start], near)
        done, last = link.english.stop, stop
    if links and done < len(theirs) and last == len(ours):
        yield Passage(_NOTHING, _joined(theirs[done:]), "paragraph", english, ours[-1], ours[-3:])


def own_passages(document: Document, lexicon: Lexicon) -> Iterator[Passage]:
    """Of a catalogue, or of a page or docstring that says everything in both languages."""
    entries = [entry for entry in document.all(Kind.FRAGMENT) if entry.other_side]
    if not entries and not document.is_bilingual:
        return
    english = English.of_page(document)
    for entry in entries:
        assert entry.other_side
        ours, theirs = entry.runs(), entry.other_side.runs()
        is_used = "fuzzy" not in entry.options["flags"].split()
        if is_used and theirs and any(map(_is_chinese, ours)) and not any(map(_is_chinese, theirs)):
            yield Passage(_joined(ours), _joined(theirs), "entry", english, ours[0])
    if not entries:
        ours = [run for run in document.runs if _is_chinese(run)]
        theirs = [run for run in document.runs if not _is_chinese(run) and _ENGLISH.search(run.masked)]
        yield from (each for each in page_passages(ours, theirs, english, lexicon) if each.chinese.text)


def passages(
    document: Document, apis: Iterable[tuple[Api, English]], twin: Document | None, lexicon: Lexicon
) -> list[Passage]:
    """Those that have been translated. `twin` is that of a guide."""
    found = [each for api, english in apis if not api.only_points for each in api_passages(api, english)]
    if twin and not document.is_bilingual:
        ours, theirs = ([run for run in page.runs if not run.has_copy] for page in (document, twin))
        found += page_passages(ours, theirs, English.of_page(twin), lexicon)
    elif not found:
        found += own_passages(document, lexicon)
    return [
        each for each in found if PENDING not in each.chinese.text and not HAS_HAN.search(each.english.text)
    ]


def _is_chinese(run: Run) -> bool:
    return bool(HAS_HAN.search(run.masked))


def _joined(lines: Sequence[Line]) -> Line:
    return Line.join(lines, BREAK).strip() if lines else _NOTHING
