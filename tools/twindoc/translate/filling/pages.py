"""The gaps of a page: first its marks, then the sentences whose English has changed."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial

from twindoc import readers
from twindoc.api.english import English
from twindoc.api.record import read_apis
from twindoc.document import PENDING, Document, Kind, Markup, Run
from twindoc.library import Description
from twindoc.project.messages import Text
from twindoc.text.lines import Change
from twindoc.text.source import Edit, Source, Span
from twindoc.translate.filling.gaps import Gap, Left
from twindoc.translate.filling.locating import Locator, Place, is_plain, prose_of
from twindoc.translate.filling.marks import Marked, marked_in
from twindoc.translate.filling.placing import has_shape_of, markup_at, placed
from twindoc.translate.filling.revisions import Scope, stale_scopes, words_of
from twindoc.translate.parts import Parts
from twindoc.translate.translations import Translation

_NO_ENGLISH = Text("the mark has no English sentence after it", "标记后面没有英文句子")
_NOT_PROSE = Text("this change is not to a sentence: make it by hand", "改动的不是句子，请手动修改")
_NEW_BLOCK = Text("a new title, item or note: add it by hand", "这是新增的标题、条目或提示，请手动添加")
_STILL_MARKED = Text("its paragraph still has a mark", "所在段落还有待翻译的标记")
_OTHER_MARKUP = Text("the English is in another markup", "英文使用的是另一种标记语言")


class PageJob:
    """The page is read again after each change, and what was given up is counted off."""

    def __init__(self, translation: Translation, source: Source, accepted: Parts, is_edited: bool) -> None:
        self.source, self.accepted = source, accepted
        self._translation, self._workspace, self._is_edited = translation, translation.workspace, is_edited
        self._page = self._read(source)
        self._english = translation.english() if accepted else {}
        self._settle: Callable[[Parts], Parts] | None = None
        self._is_done = False  # the latest gap

    def _read(self, source: Source) -> Document:
        return readers.read(source, self._workspace.settings.boxes)[0]

    def keep(self, filled: Source, is_whole: bool) -> None:
        self.source, self._page, self._is_done = filled, self._read(filled), is_whole
        if self._settle:
            self.accepted = self._settle(self.accepted)

    def gaps(self) -> Iterator[Gap | Left]:
        for index in range(len(self._page.runs)):
            if marks := list(marked_in(self._page.runs[index])):
                yield from self._marked(self._page.runs[index], marks)
        given_up = 0
        while todo := self._revisions()[given_up:]:
            self._is_done = False
            yield self._revised(*todo[0])
            given_up += not self._is_done

    def _line(self, run: Run, place: int) -> int:
        return self.source.line_number(run.offsets[place])

    def _marked(self, run: Run, marks: list[Marked]) -> Iterator[Gap | Left]:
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
        yield Gap(line, english, markup_at(self._page, run), filled, self.source, True, beside)

    def _changed(self, run: Run, changes: list[Change]) -> Source | None:
        edited = placed(self._page, run, [_before_colons(self.source, each) for each in changes])
        return edited if edited and has_shape_of(self._page, edited, self._workspace.settings.boxes) else None

    def _revisions(self) -> list[tuple[Scope, range, range]]:
        scopes = stale_scopes(self.accepted, self._english)
        return [(scope, old, new) for scope in scopes for old, new in scope.revisions()]

    def _revised(self, scope: Scope, old: range, new: range) -> Gap | Left:
        prose = prose_of(scope, self._page, read_apis(self._page, self._workspace.style))
        line = self._line(prose[0].run, 0) if prose else 1
        shown = words_of(scope.new, new) or words_of(scope.old, old)
        if not prose or (new and not self._english_run(words_of(scope.new, new))):
            return Left(line, shown, _NOT_PROSE)
        place = Locator(scope, prose, self._workspace.lexicon, self._is_edited).place(old, new)
        if isinstance(place, Text):
            return Left(line, shown, place)
        run, english = place.stretch.run, words_of(scope.new, place.new)
        line, markup = self._line(run, place.stretch.start), markup_at(self._page, run)
        if obstacle := self._obstacle(place, english, markup):
            return Left(line, shown, obstacle)
        self._settle = partial(scope.settled, old=place.old, new=place.new)
        return Gap(line, [english] if english else [], markup, partial(self._replaced, place), self.source)

    def _obstacle(self, place: Place, english: str, markup: Markup) -> Text | None:
        if PENDING in place.stretch.run.text:
            return _STILL_MARKED
        if not english:
            return None
        if (found := self._english_run(english)) is None:
            return _NOT_PROSE
        if place.is_paragraph and not is_plain(found[0]):
            return _NEW_BLOCK
        return _OTHER_MARKUP if found[1] != markup and re.search(r"[`$]|\]\(", english) else None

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
        (run, start, end), text, source = place.stretch, "".join(chinese), self.source
        if not place.is_paragraph:
            return self._changed(run, [Change(run, start, end, text)])
        if source.path.suffix.lower() not in readers.MARKUPS:
            return None  # in a notebook, a line of the file is no line of the text
        first, last = map(source.line_number, run.span())
        if not text:  # it goes, with the blank lines before it
            above = source.text[: source.line_span(first).start].rstrip()
            end_above = source.line_at(len(above)).end if above else 0
            return source.edited([Edit(Span(end_above, source.line_span(last).end), "")])
        margin, blank = source.text[source.line_span(first).start : run.start], source.line_end(run.start) * 2
        at = source.line_span(last).end if start else run.start
        return source.edited([Edit(Span(at, at), blank + margin + text if start else text + blank + margin)])


def _is_type(run: Run) -> bool:
    fields = (each for each in run.block.ancestors() if each.parent and each.parent.kind is Kind.FIELD_LIST)
    return any(re.match(r"(?:r|kw)?type\b", field.runs()[0].text) for field in fields)


def _before_colons(source: Source, change: Change) -> Change:
    """Before a literal block, reST reads "::" as one colon. After a Chinese colon it must read as none."""
    if change.old.endswith(":") and source.text.startswith(":", change.span.end):
        return change._replace(text=change.text.rstrip("：:。") + "： :")
    return change
