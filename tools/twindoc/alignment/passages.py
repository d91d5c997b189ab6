"""A page and its English as a list of passages: groups of blocks that say the same."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from typing import Literal, NamedTuple

from twindoc.alignment.blocks import Unit, UnitKind, pair_units
from twindoc.api.english import English
from twindoc.api.entries import Entry, bullet_entries
from twindoc.api.record import Api
from twindoc.document import Block, Document, Kind, Run
from twindoc.language.lexicon import Lexicon
from twindoc.language.sentences import BREAK
from twindoc.text.characters import HAS_HAN
from twindoc.text.lines import Line

# Where a block stands: in a section of an API, in a guide, or in a catalogue.
Section = Literal["description", "parameter", "returns", "raises", "aside", "paragraph", "entry", "fuzzy"]

_SECTIONS: dict[str, Section] = {
    **dict.fromkeys(("shape", "other"), "description"),
    **dict.fromkeys(("returns", "return", "rtype"), "returns"),
    "raises": "raises",
}
_KINDS: dict[Kind, UnitKind] = {
    **dict.fromkeys((Kind.CODE, Kind.LITERAL, Kind.SESSION, Kind.TEST, Kind.CELL), "code"),
    **dict.fromkeys((Kind.IMAGE, Kind.LEGEND), "figure"),
    Kind.MATH: "formula",
}
_SETTINGS = (Kind.ITEM, Kind.TABLE, Kind.NOTE, Kind.FOOTNOTE, Kind.DEFINITION)
# The headings that a docstring keeps as paragraphs.
_LABEL = re.compile("(Shape|Input|Output|Variable|Note|Call Parameter|(?P<attributes>Attribute))s?")
_ENGLISH = re.compile("[a-z]{2} +[a-z]{2}")


@dataclass(eq=False, kw_only=True)
class SourceUnit(Unit):
    block: Block
    runs: Sequence[Run] = ()  # none in code, a formula or a figure
    start: int = 0  # in the first run: after a parameter's name and type

    @property
    def lines(self) -> list[Line]:
        return [self.runs[0].cut(self.start), *self.runs[1:]] if self.runs else []


class Passage(NamedTuple):
    """One side is empty where only the other language has it."""

    chinese: list[SourceUnit]
    english: list[SourceUnit]
    likeness: float
    origin: English
    api: Api | None = None


def runs_of(units: Iterable[SourceUnit]) -> list[Run]:
    return [run for unit in units for run in unit.runs]


def joined(units: Iterable[SourceUnit], separator: str = BREAK) -> Line:
    return Line.join([line for unit in units for line in unit.lines], separator).strip()


def passages_of(
    page: Document, apis: Sequence[tuple[Api, English]], twin: Document | None, lexicon: Lexicon
) -> list[Passage]:
    """`apis` are those that have an English text, and `twin` is that of a guide."""

    def paired(
        ours: Iterable[SourceUnit], theirs: Iterable[SourceUnit], origin: English, api: Api | None = None
    ) -> list[Passage]:
        groups = pair_units(list(ours), list(theirs), lexicon)
        return [Passage(each.chinese, each.english, each.likeness, origin, api) for each in groups]

    found = []
    for api, english in apis:
        around = api_units(english.around.api) if english.around else ()
        found += paired(api_units(api), [*api_units(english.api), *around], english, api)
    if found:
        return found
    if entries := [entry for entry in page.all(Kind.FRAGMENT) if entry.other_side]:
        return list(_entries(entries, English.of_page(page)))
    if page.is_bilingual:
        prose = [unit for unit in units_of([page.root]) if unit.runs]
        ours = [unit for unit in prose if is_chinese(unit)]
        theirs = [unit for unit in prose if not is_chinese(unit) and _ENGLISH.search(unit.runs[0].masked)]
        found = [each for each in paired(ours, theirs, English.of_page(page)) if each.chinese]
    # A page may only look bilingual, for its lists and tables of English names.
    is_own_english = 2 * sum(bool(each.english) for each in found) > len(found)
    if twin and not is_own_english:
        return paired(units_of([page.root]), units_of([twin.root]), English.of_page(twin))
    return found


def is_chinese(unit: SourceUnit) -> bool:
    return any(HAS_HAN.search(run.masked) for run in unit.runs)


def _entries(entries: list[Block], origin: English) -> Iterator[Passage]:
    for entry in entries:
        section: Section = "fuzzy" if "fuzzy" in entry.options["flags"].split() else "entry"
        ours, theirs = (list(units_of([side], section)) if side else [] for side in (entry, entry.other_side))
        yield Passage(ours, theirs, 1, origin)


def api_units(api: Api) -> list[SourceUnit]:
    """In reading order, without the headings of its sections."""
    entries = defaultdict(list)
    unbulleted = [block for each in api.sections if each.role == "parameters" for block in each.blocks]
    for entry in chain(api.parameters, *map(bullet_entries, unbulleted)):
        entries[entry.block].append(entry)
    units: list[SourceUnit] = []
    for section, block in _sectioned(api):
        for item in block.children if block.is_list else [block]:
            if item in entries:
                units += map(_parameter, entries[item])
            elif block.kind is not Kind.FIELD_LIST:
                _add(units, units_of([item], section))
            elif item.runs() and (role := item.runs()[0].text.partition(" ")[0]) not in ("type", "kwtype"):
                _add(units, units_of(item.children[1:], _SECTIONS.get(role, "aside")), role == "rtype")
    remarks = [block for each in api.sections if each.word.text == "注意" for block in each.blocks[:1]]
    remarks += [block for note, block in pairwise(api.blocks) if note.kind is Kind.NOTE and not note.runs()]
    return [replace(unit, setting=Kind.NOTE.name) if unit.block in remarks else unit for unit in units]


def _sectioned(api: Api) -> Iterator[tuple[Section, Block]]:
    section: Section = "description"
    for block in api.description:
        label = _LABEL.fullmatch(" ".join(run.text for run in block.runs()).strip("*:"))
        if label or block.kind is Kind.FIELD_LIST:
            section = "aside" if label and label["attributes"] else "description"
        if not label:
            yield section, block
    for each in api.sections:
        role = "rtype" if each.word.text == "返回类型" else each.role
        yield from ((_SECTIONS.get(role, "aside"), block) for block in each.blocks)


def _add(units: list[SourceUnit], item: Iterable[SourceUnit], is_type: bool = False) -> None:
    """The result's type belongs to its description, and so does a line that hangs under an item's first."""
    for index, unit in enumerate(item):
        last = units[-1] if units and units[-1].runs and units[-1].section == unit.section else None
        is_hanging = index and last and last.runs[-1].block.kind is Kind.TERM and not last.introduces
        if last and unit.runs and (is_type or is_hanging):
            last.runs, last.text = [*last.runs, *unit.runs], f"{last.text} {unit.text}"
        else:
            units.append(unit)


def _parameter(entry: Entry) -> SourceUnit:
    runs, start = (entry.block.runs(), entry.head.end) if entry.head else (entry.block.runs()[1:], 0)
    return SourceUnit(
        "prose",
        entry.text.text,
        section="parameter",
        name=entry.name,
        block=entry.block,
        runs=runs,
        start=start,
    )


def units_of(blocks: Iterable[Block], section: Section = "paragraph") -> Iterator[SourceUnit]:
    for block in (inner for outer in blocks for inner in outer.walk()):
        if block.kind in _KINDS:
            body = [*block.argument, *block.body] if block.kind is Kind.MATH else block.body
            text = "\n".join(line.text for line in body or block.argument or block.lines)
            text = text.rpartition("/")[2] if block.kind is Kind.IMAGE else text  # wherever the file is kept
            yield SourceUnit(_KINDS[block.kind], text, section=section, block=block)
        elif block.run and not block.run.has_copy:
            kind: UnitKind = "heading" if block.kind is Kind.TITLE else "prose"
            setting = next((each.kind.name for each in block.ancestors() if each.kind in _SETTINGS), "")
            yield SourceUnit(
                kind, block.run.text, section=section, setting=setting, block=block, runs=[block.run]
            )
