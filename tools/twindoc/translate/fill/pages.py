"""The gaps of a page: first its marks, then the sentences whose English has changed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from twindoc import readers
from twindoc.api.english import English
from twindoc.api.record import read_apis
from twindoc.document import MARK, PENDING, Document, Kind, Markup, Run
from twindoc.library import Description
from twindoc.project.messages import Text
from twindoc.text.characters import HAN
from twindoc.text.lines import Change
from twindoc.text.source import Source
from twindoc.translate.fill.gaps import Gap, Left
from twindoc.translate.fill.locating import Locator, Place, is_plain, prose_of
from twindoc.translate.fill.placing import insertion, markup_at, placed, with_moved
from twindoc.translate.fill.revisions import EnglishChange, Revision, stale_scopes, words_of
from twindoc.translate.status.parts import Parts
from twindoc.translate.translations import Translation

_MARK = re.compile(rf"{PENDING}[^】]*】\s*")
_CHINESE = re.compile(f"[{HAN}]|【")
# Up to its last stop, or else up to the default that a draft has put after it.
_ENGLISH = re.compile(rf".*[.:?!][\"')\]{MARK}]*(?=\s|$)|.*\S(?= $)", re.DOTALL)
_ADDED = ("默认值为", "可以省略")
# What other generators read as the edge of a block, and Markdown as part of a paragraph.
_BLOCK_SYNTAX = re.compile(r"^ *(?:///|:::|!!!|\{[%*!]|</?[A-Za-z][^>]*> *$)", re.MULTILINE)
_NO_ENGLISH = Text("the mark has no English sentence after it", "标记后面没有英文句子")
_NOT_PROSE = Text("this change is not to a sentence: make it by hand", "改动的不是句子，请手动修改")
_NEW_BLOCK = Text(
    "no plain paragraph between others: add it by hand", "它不是夹在其他段落之间的普通段落，请手动添加"
)
_STILL_MARKED = Text("its paragraph still has a mark", "所在段落还有待翻译的标记")
_OTHER_MARKUP = Text("the English is in another markup", "英文使用的是另一种标记语言")


class _Marked(NamedTuple):
    start: int  # in the run
    end: int
    english: str  # empty if there is none, or if nobody can tell where it ends


def _marked_in(run: Run) -> Iterator[_Marked]:
    """The English reaches to the end of the paragraph, or to the sentence in which Chinese begins."""
    for mark in _MARK.finditer(run.masked):
        chinese = _CHINESE.search(run.masked, mark.end())
        end = chinese.start() if chinese else len(run.text)
        if chinese and chinese[0] != "【":
            english = _ENGLISH.match(run.masked[mark.end() : end])
            is_sure = english and (re.search(r"[.:?!]\W*$", english[0]) or run.text.startswith(_ADDED, end))
            end = mark.end() + (english.end() if english and is_sure else 0)
        text = run.text[mark.end() : end]
        spaces = len(run.text[end:]) - len(run.text[end:].lstrip())
        yield _Marked(mark.start(), end + spaces, " ".join(text.split()))


class PageJob:
    """The page is read again after each change, and what was given up is counted off."""

    def __init__(self, translation: Translation, source: Source, accepted: Parts, is_edited: bool) -> None:
        self.source, self.accepted = source, accepted
        self._translation, self._workspace, self._is_edited = translation, translation.workspace, is_edited
        self._page = self._read(source)
        self._english = translation.english if accepted else {}
        self._locators: dict[str, Locator] = {}  # by scope

    def _read(self, source: Source) -> Document:
        return readers.read(source, self._workspace.settings.boxes)[0]

    def _keep(self, filled: Source) -> None:
        self.source, self._page = filled, self._read(filled)
        self._locators.clear()

    def gaps(self) -> Iterator[Gap | Left]:
        for index in range(len(self._page.runs)):
            if marks := list(_marked_in(self._page.runs[index])):
                yield from self._marked(self._page.runs[index], marks)
        for scope in stale_scopes(self.accepted, self._english):
            for moved in scope.moves():
                now = scope.since(self.accepted)
                move = now.move(moved)
                if not move.old or move.old.start != move.destination:  # or it follows its neighbour already
                    yield self._revised(now, move)
        given_up = 0
        while todo := self._revisions()[given_up:]:
            page = self._page
            for scope, revision in todo:
                yield self._revised(scope, revision)
                if self._page is not page:  # the gap was filled
                    break
                given_up += 1

    def _line(self, run: Run, place: int) -> int:
        return self.source.line_number(run.offsets[place])

    def _marked(self, run: Run, marks: list[_Marked]) -> Iterator[Gap | Left]:
        line = self._line(run, marks[0].start)
        if not all(mark.english for mark in marks):
            yield Left(line, " ".join(run.text.split()), _NO_ENGLISH)
            return

        def filled(chinese: Sequence[str]) -> Source | None:
            changes = []
            for mark, text in zip(marks, chinese, strict=True):
                space = " " if text and text[-1].isascii() and mark.end < len(run.text) else ""
                changes.append(Change(run, mark.start, mark.end, text + space))
            return self._changed(run, changes)

        beside = run.text[: marks[0].start] + run.text[marks[-1].end :]
        english = [mark.english for mark in marks]
        yield Gap(line, english, markup_at(self._page, run), filled, self._keep, self.source, True, beside)

    def _changed(self, run: Run, changes: list[Change]) -> Source | None:
        """None if a block would come, go or change its kind."""
        edited = placed(self._page, run, [_before_colons(self.source, each) for each in changes])
        kinds = [block.kind for block in self._page.blocks]
        return edited if edited and [block.kind for block in self._read(edited).blocks] == kinds else None

    def _revisions(self) -> list[tuple[EnglishChange, Revision]]:
        scopes = stale_scopes(self.accepted, self._english)
        return [(scope, revision) for scope in scopes for revision in scope.revisions()]

    def _revised(self, scope: EnglishChange, revision: Revision) -> Gap | Left:
        if scope.name not in self._locators:
            prose = prose_of(scope, self._page, read_apis(self._page, self._workspace.style))
            self._locators[scope.name] = Locator(scope, prose, self._workspace.lexicon, self._is_edited)
        locator = self._locators[scope.name]
        start = locator.start_of(revision.old)
        line = self._line(start.run, start.start) if start else 1
        shown = words_of(scope.new, revision.new) or words_of(scope.old, revision.old)
        if not start or (revision.new and not self._english_run(shown)):
            return Left(line, shown, _NOT_PROSE)
        place = locator.place(revision)
        if isinstance(place, Text):
            return Left(line, shown, place)
        run, english = place.stretch.run, words_of(scope.new, place.new)
        line, markup = self._line(run, place.stretch.start), markup_at(self._page, run)
        if obstacle := self._obstacle(place, english, markup):
            return Left(line, shown, obstacle)

        def keep(filled: Source) -> None:
            self._keep(filled)
            self.accepted = scope.settled(self.accepted, revision._replace(old=place.old, new=place.new))

        wanted = [] if place.moved else [english]
        return Gap(line, wanted, markup, partial(self._replaced, place), keep, self.source)

    def _obstacle(self, place: Place, english: str, markup: Markup) -> Text | None:
        if PENDING in place.stretch.run.text:
            return _STILL_MARKED
        found = self._english_run(english)
        if found is None or any(map(_BLOCK_SYNTAX.search, (found[0].text, place.stretch.text))):
            return _NOT_PROSE
        if place.is_paragraph and not _fits_between(found[0], comes_after=bool(place.stretch.start)):
            return _NEW_BLOCK
        is_translated = not place.moved and re.search(r"[`$]|\]\(", english)
        return _OTHER_MARKUP if found[1] != markup and is_translated else None

    def _english_run(self, words: str) -> tuple[Run, Markup] | None:
        return next(((run, markup) for text, run, markup in self._english_prose if words in text), None)

    @cached_property
    def _english_prose(self) -> list[tuple[str, Run, Markup]]:
        """Without code, formulas and the types of parameters, which a record holds too."""
        translation, pages = self._translation, []
        for description in map(self._workspace.describe, translation.docstring_names()):
            if isinstance(description, Description):
                pages.append(English.of_docstring(description).page)
        return [
            (" ".join(run.text.split()), run, markup_at(page, run))
            for page in filter(None, [translation.twin, *pages])
            for run in page.runs
            if not _is_type(run)
        ]

    def _replaced(self, place: Place, chinese: Sequence[str]) -> Source | None:
        (run, start, end), text = place.stretch, "".join(chinese)
        if not place.is_paragraph:
            return self._changed(run, [Change(run, start, end, text)])
        if self.source.path.suffix.lower() not in readers.MARKUPS:
            return None  # in a notebook, a line of the file is no line of the text
        if place.moved:
            return with_moved(self._page, place.moved, run, comes_after=bool(start))
        return self.source.edited([insertion(self.source, text, run, comes_after=bool(start))])


def _fits_between(english: Run, comes_after: bool) -> bool:
    """It is a plain paragraph, and no code or picture parts it from the neighbour that shows its place."""
    siblings = english.block.parent.children if english.block.parent else []
    index = siblings.index(english.block) + (-1 if comes_after else 1)
    return is_plain(english) and 0 <= index < len(siblings) and siblings[index].run is not None


def _is_type(run: Run) -> bool:
    fields = (each for each in run.block.ancestors() if each.parent and each.parent.kind is Kind.FIELD_LIST)
    return any(re.match(r"(?:r|kw)?type\b", field.runs()[0].text) for field in fields)


def _before_colons(source: Source, change: Change) -> Change:
    """Before a literal block, reST reads "::" as one colon. After a Chinese colon it must read as none."""
    if change.old.endswith(":") and source.text.startswith(":", change.span.end):
        return change._replace(text=change.text.rstrip("：:。") + "： :")
    return change
