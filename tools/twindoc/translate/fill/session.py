"""Brings one translation up to date, or creates it, and records how far that went."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from twindoc import readers
from twindoc.document import PENDING
from twindoc.project.cache import FOLDER as CACHE
from twindoc.project.messages import OTHER, Language, Text
from twindoc.text.source import Source
from twindoc.translate.fill.following import Follower, with_newlines
from twindoc.translate.fill.marks import fill_marks, with_marks
from twindoc.translate.fill.translator import Outcome, Translator
from twindoc.translate.status.parts import changes
from twindoc.translate.status.records import VERSION, Record
from twindoc.translate.status.states import accepted_parts, orphaned, record_of
from twindoc.translate.translations import Translation, Translations
from twindoc.workspace import saving
from twindoc.workspace.catalogues import catalogue_files
from twindoc.workspace.pairing import Side

_UNFINISHED = "(unfinished)"  # in a record, so that git's history does not make the page look up to date
_BOTH = Text("both languages have changed: bring them in step by hand", "两种语言都有改动，请手动同步")
_BY_NEW = Text("its English is a docstring: use `twindoc new`", "英文在文档字符串中，请使用 `twindoc new`")
_NO_FILE = Text(
    "its English is a docstring, or on another ref: change that by hand",
    "英文在文档字符串或其他 git 引用中，请手动修改",
)
_NO_PLACE = Text(
    "cannot tell where its translation belongs: start that page or catalogue",
    "无法确定译文应放在哪里，请先创建对应的页面或翻译文件",
)


class FileProgress(NamedTuple):
    before: Source
    after: Source
    outcomes: list[Outcome]

    @classmethod
    def left(cls, source: Source, reason: Text) -> FileProgress:
        return cls(source, source, [Outcome(reason, "")])


class Filler:
    def __init__(self, translations: Translations, translator: Translator) -> None:
        self._translations, self._translator = translations, translator
        self._workspace = translations.workspace

    def translate(self, translation: Translation, writes: bool) -> FileProgress:
        record = translation.read_record() or Record(VERSION)
        into, reason = _direction(translation, record)
        if not translation.pair.side(into).file:
            return self._create(translation, into, writes)
        before = self._workspace.source(translation.file(into))
        if reason := reason or (orphaned(translation) if record.english else None):
            return FileProgress.left(before, reason)
        source = with_newlines(before)
        follower = Follower(translation, record, into, source, self._translator)
        if readers.is_catalogue(source.path):
            follower.follow_sources()
        elif follower.was_stale or follower.has_new_text():  # code makes nothing stale
            follower.follow_page()
        is_behind = any(each.is_left for each in follower.outcomes)
        after, filled = self._with_marks_filled(follower.source, into)
        after = after if source == before else replace(after, text=after.text.replace("\n", "\r\n"))
        progress = FileProgress(before, after, follower.outcomes + filled)
        if writes and (after != before or ((follower.was_stale or follower.outcomes) and not is_behind)):
            self._save(progress, record, follower, is_behind)
        return progress

    def _save(self, progress: FileProgress, record: Record, follower: Follower, is_behind: bool) -> None:
        """Of the original, the record then claims only what the translation follows."""
        drafted, translation = _drafted(progress, record), follower.translation
        if drafted:  # until the page is saved, it must claim only that a machine has been here
            translation.write_record(replace(record, version=VERSION, drafted=drafted))
        if progress.after != progress.before:
            saving.save(progress.after, progress.before)
        if not follower.parts:  # nobody has accepted it
            return
        today = replace(record_of(replace(translation)), drafted=drafted)
        if is_behind and follower.is_edited:  # which the next run must know too
            today = replace(today, chinese=record.chinese, english=record.english)
        if is_behind:
            today = today.following(OTHER[follower.into], follower.parts, follower.text)
        translation.write_record(today)

    def _with_marks_filled(self, source: Source, into: Language) -> tuple[Source, list[Outcome]]:
        if readers.is_catalogue(source.path):
            return source, []
        return fill_marks(self._workspace.parsed(source)[0], into, self._translator)

    def _create(self, translation: Translation, into: Language, writes: bool) -> FileProgress:
        original, file = self._workspace.page(translation.file(OTHER[into])), self._place(translation, into)
        if not file or translation.docstring_names():
            return FileProgress.left(original.source, _BY_NEW if file else _NO_PLACE)
        draft = Source(file, with_marks(original, into).text)
        progress = FileProgress(Source(file, ""), *self._with_marks_filled(draft, into))
        if writes and saving.create(file, progress.after.text):
            return FileProgress.left(original.source, _NO_PLACE)
        if writes:
            created = replace(translation, pair=translation.pair._replace(**{into: Side(file.stem, file)}))
            record = replace(record_of(created), drafted=_drafted(progress, Record(VERSION)))
            created.write_record(record)
        return progress

    def _place(self, translation: Translation, into: Language) -> Path | None:
        """Beside a page with no mark of its language, it gets the mark that other pages have."""
        file = translation.file(into)
        if not translation.layout.split and catalogue_files(self._workspace.settings, into):
            return None
        if not file.exists():
            return file
        for neighbour in self._translations.all:
            own, other = neighbour.file(into).stem, neighbour.file(OTHER[into]).stem
            if own != other and own.startswith(other):
                return file.with_stem(file.stem + own.removeprefix(other))
        return None


def _direction(translation: Translation, record: Record) -> tuple[Language, Text | None]:
    """The language to translate into, and why that cannot be done."""
    chinese, english = (side.file for side in translation.pair)
    originals = translation.workspace.settings.originals
    if english and readers.is_catalogue(english):
        return "en", None
    if "zh" not in originals or not chinese:
        return "zh", None
    accepted = {each: accepted_parts(record, translation, each) for each in originals}
    changed = {each for each, parts in accepted.items() if parts and changes(parts, translation.parts(each))}
    if (not english and translation.has_english()) or CACHE.name in translation.file("en").parts:
        return "zh", _NO_FILE if "zh" in changed else None
    if "zh" in changed or not english:
        return "en", _BOTH if "en" in changed else None
    has_marks = (page := translation.chinese) and PENDING in page.prose
    return "zh" if changed or has_marks else "en", None


def _drafted(progress: FileProgress, record: Record) -> tuple[str, ...]:
    """What a person must read before the page is accepted."""
    written = [each.original for each in progress.outcomes if each.way in ("recalled", "answered")]
    drafted = tuple(dict.fromkeys([*(each for each in record.drafted if each != _UNFINISHED), *written]))
    return drafted or ((_UNFINISHED,) if any(each.is_left for each in progress.outcomes) else ())
