"""The project's English paragraphs, each with the Chinese that a person wrote for it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress

from twindoc.alignment.matching import align
from twindoc.api.draft import entry_text, plain
from twindoc.api.english import english_of
from twindoc.api.record import read_apis
from twindoc.document import PENDING, Block, Document, Kind
from twindoc.findings import Finding
from twindoc.project.files import shown
from twindoc.project.messages import TwindocError
from twindoc.readers import read
from twindoc.text.lines import Line
from twindoc.translate.status.states import changes_since
from twindoc.translate.translations import Translation, Translations

_Pair = tuple[str, str, Line]  # the English, the Chinese, and where that stands


def harvest(translations: Translations, findings: Iterable[Finding]) -> Iterator[tuple[str, str]]:
    """Nothing is learnt from text with a finding, unless a safe fix mends that."""
    faults = defaultdict(list)
    for finding in findings:
        if not (finding.safe and finding.edits):
            faults[finding.path].append(
                ((finding.line, finding.column), (finding.end_line, finding.end_column))
            )
    for translation in translations.all:
        if (file := translation.pair.zh.file) is None:
            continue
        with suppress(TwindocError):  # lint reports a page that cannot be read
            source, own = translations.workspace.source(file), faults[shown(file)]
            doubtful = _doubtful(translations, translation)
            for english, chinese, text in _pairs(translation):
                first, last = map(source.position, text.span())
                is_clean = PENDING not in chinese and not any(
                    start < last and first < end for start, end in own
                )
                if is_clean and not any(each in english or english in each for each in doubtful):
                    yield english, _unwrapped(chinese)


def _doubtful(translations: Translations, translation: Translation) -> list[str]:
    """The English whose Chinese is out of date, or is a machine's that nobody has accepted."""
    record = translations.records.read(translation.pair.zh.file) if translation.pair.zh.file else None
    if record is None:
        return []
    changed = (changes_since(record, translation) or {}).values()
    return [*record.drafted, *(line[2:] for lines in changed for line in lines if line[0] == "+")]


def _pairs(translation: Translation) -> Iterator[_Pair]:
    page, twin, workspace = translation.chinese, translation.twin, translation.workspace
    if page is None:
        for catalogue in translation.catalogues:
            yield from (pair for document in read(catalogue) for pair in _entries(document))
        return
    apis = translation.apis
    if twin and not apis:
        yield from _aligned(translation, page.blocks, twin.blocks)
    twin_apis = read_apis(twin, workspace.style) if twin else []
    for api in apis:
        if english := english_of(api, twin, twin_apis, workspace.describe):
            theirs = {entry.name: entry for entry in english.api.parameters}
            for entry in api.parameters:
                if entry.name in theirs and len(entry.block.runs()) == 1:
                    yield entry_text(theirs[entry.name]), entry_text(entry), entry.text
            yield from _aligned(translation, api.description, english.api.description)


def _entries(catalogue: Document) -> Iterator[_Pair]:
    for entry in catalogue.all(Kind.FRAGMENT):
        ours, theirs = entry.runs(), entry.other_side.runs() if entry.other_side else []
        if len(ours) == len(theirs) == 1 and "fuzzy" not in entry.options["flags"].split():
            yield plain(theirs[0]), plain(ours[0]), ours[0]


def _aligned(translation: Translation, chinese: list[Block], english: list[Block]) -> Iterator[_Pair]:
    ours, theirs = (
        [block.run for block in blocks if block.run and block.kind in (Kind.PARAGRAPH, Kind.TITLE)]
        for blocks in (chinese, english)
    )
    zh, en = list(map(plain, ours)), list(map(plain, theirs))
    for link in align(zh, en, translation.workspace.lexicon):
        if len(link.chinese) == 1:
            yield " ".join(en[index] for index in link.english), zh[link.chinese[0]], ours[link.chinese[0]]


def _unwrapped(chinese: str) -> str:
    """A line break between Chinese characters is no space."""
    return re.sub(
        r"(?<=[^\x00-\x7f]) (?=[^\x00-\x7f])|(?<=[，。；：、]) (?=[\w`:])| (?=[，。；：、])", "", chinese
    )
