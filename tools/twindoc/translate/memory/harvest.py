"""The project's English paragraphs, each with the Chinese that a person wrote for it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress

from twindoc.alignment.passages import SourceUnit, runs_of
from twindoc.api.draft import plain
from twindoc.document import PENDING
from twindoc.findings import Finding
from twindoc.project.files import shown
from twindoc.project.messages import TwindocError
from twindoc.readers import read
from twindoc.text.lines import Line
from twindoc.translate.status.records import Record
from twindoc.translate.status.states import changes_since
from twindoc.translate.translations import Translation

_Pair = tuple[str, str, Line]  # the English, the Chinese, and where that stands
# Between Chinese characters, it is no space.
_LINE_BREAK = re.compile(r"(?<=[^\x00-\x7f]) (?=[^\x00-\x7f])|(?<=[，。；：、]) (?=[\w`:])| (?=[，。；：、])")


def harvest(translations: Iterable[Translation], findings: Iterable[Finding]) -> Iterator[tuple[str, str]]:
    """Nothing is learnt from text with a finding, unless a safe fix mends that."""
    faults = defaultdict(list)
    for each in findings:
        if not (each.safe and each.edits):
            faults[each.path].append(((each.line, each.column), (each.end_line, each.end_column)))
    for translation in translations:
        file = translation.file("zh")
        with suppress(TwindocError):  # lint reports a page that cannot be read
            source, own = translation.workspace.source(file), faults[shown(file)]
            record = translation.read_record()
            doubtful = _doubtful(record, translation) if record else []
            for english, chinese, text in _pairs(translation):
                first, last = map(source.position, text.span())
                has_fault = PENDING in chinese or any(start < last and first < end for start, end in own)
                if not has_fault and not any(each in english or english in each for each in doubtful):
                    yield english, _LINE_BREAK.sub("", chinese)


def _doubtful(record: Record, translation: Translation) -> list[str]:
    """The English whose Chinese is out of date, or is a machine's that nobody has accepted."""
    changed = (changes_since(record, translation) or {}).values()
    return [*record.drafted, *(line[2:] for lines in changed for line in lines if line[0] == "+")]


def _pairs(translation: Translation) -> Iterator[_Pair]:
    """One paragraph of Chinese at a time, so that it can stand in any other."""
    page = translation.chinese
    documents = [page] if page else [each for catalogue in translation.catalogues for each in read(catalogue)]
    for document in documents:
        for chinese, english, *_ in translation.workspace.passages(document):
            has_english = bool(runs_of(english)) if page else len(runs_of(english)) == 1  # one entry's
            if has_english and len(runs_of(chinese)) == 1 and chinese[0].section != "fuzzy":
                yield " ".join(map(_plain, english)), _plain(chinese[0]), chinese[0].lines[0]


def _plain(unit: SourceUnit) -> str:
    return " ".join(plain(run, 0 if index else unit.start) for index, run in enumerate(unit.runs))
