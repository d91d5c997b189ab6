"""Goes through the files, and saves each after every answer, so that an interruption loses nothing."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from twindoc.document import PENDING
from twindoc.readers import is_catalogue
from twindoc.text.source import Source
from twindoc.translate.fill.entries import CatalogueJob
from twindoc.translate.fill.gaps import Left
from twindoc.translate.fill.pages import PageJob
from twindoc.translate.fill.translator import Translator
from twindoc.translate.status.records import VERSION, Record
from twindoc.translate.status.states import accepted_english, changes_since, orphaned
from twindoc.translate.translations import Translation, Translations, digest_of
from twindoc.workspace.saving import save

FileJob = PageJob | CatalogueJob  # each has its text as it stands, and the English that this translates

_MOVED = "(moved)"  # in a record, for Chinese that followed its English to another place


@dataclass
class FileProgress:
    before: Source
    after: Source
    recalled: int = 0  # gaps that the memory filled
    answered: int = 0  # and a model
    moved: int = 0  # paragraphs
    left: list[Left] = field(default_factory=list)


@dataclass
class Filler:
    translations: Translations
    translator: Translator
    writes: bool
    results: list[FileProgress] = field(default_factory=list)  # the last may be unfinished

    def translate(self, translation: Translation, file: Path) -> Iterator[int]:
        """Gives the line of each gap as it comes to it."""
        source, record = translation.workspace.source(file), self.translations.records.read(file)
        reason = orphaned(translation)
        if reason and record and record.english:  # it had English once
            self.results.append(FileProgress(source, source, left=[Left(1, "", reason)]))
        changed = changes_since(record, translation) if record and not reason else None
        if not (changed or is_catalogue(file) or PENDING in source.text):
            return
        accepted = accepted_english(record, translation) if record else {}
        checksum = record.chinese if record else ""
        is_edited = is_catalogue(file) or checksum != digest_of(source)
        job: FileJob
        if is_catalogue(file):
            job = CatalogueJob(source, accepted, translation.english, translation.workspace.lexicon)
        else:
            job = PageJob(translation, source, accepted if changed else {}, is_edited)
        self.results.append(result := FileProgress(source, source))
        record = replace(record or Record(VERSION), version=VERSION, english=accepted)
        try:
            for gap in job.gaps():
                yield gap.line
                if isinstance(gap, Left):
                    result.left.append(gap)
                    continue
                filled, english, reason, by_model = self.translator.fill(gap)
                if reason:
                    result.left.append(Left(gap.line, " ".join(gap.english), reason))
                if not filled:
                    continue
                gap.keep(filled)
                record = replace(record, drafted=(*record.drafted, *(english or [_MOVED])))
                if by_model:
                    result.answered += 1
                    record = self._save(job, record, result, is_edited)
                elif english:
                    result.recalled += 1
                else:
                    result.moved += 1
        finally:
            self._save(job, record, result, is_edited)

    def _save(self, job: FileJob, record: Record, result: FileProgress, is_edited: bool) -> Record:
        """Gives the record as it now stands."""
        if self.writes and job.source != result.after:
            # Until the page is saved, the record must claim nothing but that a machine has been here.
            self.translations.records.write(job.source.path, record)
            save(job.source, result.after)
            checksum = record.chinese if is_edited else digest_of(job.source)
            record = replace(record, english=job.accepted or record.english, chinese=checksum)
            self.translations.records.write(job.source.path, record)
        result.after = job.source
        return record
