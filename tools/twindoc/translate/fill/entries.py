"""The gaps of a gettext catalogue: its entries that are empty, marked or fuzzy."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import partial
from itertools import chain

from twindoc.document import PENDING, Block, Kind, Run
from twindoc.language.lexicon import Lexicon
from twindoc.language.sentences import sentences
from twindoc.project.messages import Text
from twindoc.readers.catalogue import CatalogueEntry, read_entries
from twindoc.readers.gettext import encode, holds_code, markup_of
from twindoc.text.characters import HAS_HAN
from twindoc.text.lines import Line, unescaped
from twindoc.text.source import Edit, Source, Span
from twindoc.translate.fill.gaps import Gap, Left
from twindoc.translate.fill.locating import Locator, Stretch
from twindoc.translate.fill.revisions import EnglishChange, RecordedSentence, Revision, words_of
from twindoc.translate.status.parts import Parts, changes

_ONLY_MARKED = re.compile(rf"(?:{PENDING}[^】]*】[^\u3400-\u9fff]*)?")
_STRING = re.compile(r'"((?:[^"\\]|\\.)*)"')
_ESCAPE = re.compile(r'\\[\\"nt]')
_NOT_KNOWN = Text("cannot tell what of its Chinese is out of date", "无法确定其中哪些中文已经过时")

_Pieces = list[tuple[str, bool]]  # Chinese that stays, and English to translate, which is True


class CatalogueJob:
    """Only a changed entry's flags and translation are written. Each is checked by itself, for speed."""

    def __init__(self, source: Source, accepted: Parts, english: Parts, lexicon: Lexicon) -> None:
        self.source, self._original, self._lexicon = source, source, lexicon
        self.accepted, self._english = accepted, english
        changed = changes(accepted, english).values() if accepted else ()
        self._new = [line[2:] for lines in changed for line in lines if line[0] == "+"]  # sentences
        self._former_texts = set(accepted.get(source.path.name, "").split("\n"))
        self._edits: list[Edit] = []

    def _keep(self, entry: CatalogueEntry, span: Span, filled: Source) -> None:
        self._edits.append(Edit(span, filled.text))
        self.source = self._original.edited(self._edits)
        if self._new:
            done = " ".join(word for original, _ in entry.pairs for word in original.text.split())
            self._new = [each for each in self._new if each not in done]
            self.accepted = self.accepted if self._new else self._english

    def gaps(self) -> Iterator[Gap | Left]:
        for entry in read_entries(self._original):
            is_empty = any(_ONLY_MARKED.fullmatch(chinese.text) for _, chinese in entry.pairs)
            is_english = all(_is_english(original.text) for original, _ in entry.pairs)
            if (is_empty or "fuzzy" in entry.flags) and is_english and not holds_code(entry):
                yield self._gap(entry)

    def _gap(self, entry: CatalogueEntry) -> Gap | Left:
        source = self._original
        line, forms = source.line_number(entry.text("msgid").start), []
        for original, chinese in entry.pairs:
            pieces = self._pieces(entry, original.text, chinese.text)
            if isinstance(pieces, Text):
                return Left(line, original.text, pieces)
            forms.append(pieces)
        english = [text for pieces in forms for text, is_new in pieces if is_new]
        starts = [each.start for each in chain(entry.comments, *entry.pieces.values())]
        span = Span(source.line_at(min(starts)).start, source.line_at(max(starts)).end)
        alone = replace(source, text=source[span])
        filled, keep = partial(_filled, alone, forms), partial(self._keep, entry, span)
        return Gap(line, english, markup_of(entry), filled, keep, alone)

    def _pieces(self, entry: CatalogueEntry, original: str, chinese: str) -> _Pieces | Text:
        """The translation as it is to be."""
        if _ONLY_MARKED.fullmatch(chinese):
            return [(each, _is_english(each)) for each in re.split(r"(\s*\n\s*|^\s+|\s+$)", original)]
        if "fuzzy" not in entry.flags:
            return [(chinese, False)]
        if "\n" in original + chinese:
            return _NOT_KNOWN
        former = self._former(entry, original)
        old, new = (
            [RecordedSentence("", 0, each) for each in sentences(text)]
            for text in (former or original, original)
        )
        scope = EnglishChange("", old, new)
        # With no former text, today's must show which of the Chinese translates it.
        revisions = scope.revisions() if former else [Revision(range(len(old)), range(len(new)))]
        run = Run(chinese, range(len(chinese) + 1), (), chinese, Block(Kind.OTHER))
        locator = Locator(scope, [Stretch(run, 0, len(chinese))], self._lexicon, is_edited=bool(former))
        pieces, done = [], 0
        for place in map(locator.place, revisions):
            if isinstance(place, Text):
                return place
            if place.stretch.start < done:
                return _NOT_KNOWN
            pieces += [(chinese[done : place.stretch.start], False), (words_of(scope.new, place.new), True)]
            done = place.stretch.end
        return [*pieces, (chinese[done:], False)] if pieces else _NOT_KNOWN

    def _former(self, entry: CatalogueEntry, original: str) -> str:
        """What a fuzzy entry's original was: `msgmerge --previous` notes it, and so may the record."""
        noted = " ".join(line.text[2:] for line in entry.comments if line.text.startswith("#|"))
        if former := re.search(rf"\bmsgid(?:\s*{_STRING.pattern})+", noted):
            return unescaped(Line.at("".join(_STRING.findall(former[0])), 0), _ESCAPE).text
        return next(iter(get_close_matches(original, self._former_texts - {original}, 1)), "")


def _filled(source: Source, forms: list[_Pieces], chinese: Sequence[str]) -> Source:
    """The source is that of one entry."""
    (entry,) = read_entries(source)
    answers, edits = iter(chinese), []
    translations = [strings for keyword, strings in entry.pieces.items() if keyword.startswith("msgstr")]
    for strings, pieces in zip(translations, forms, strict=True):
        text = "".join(next(answers) if is_new else each for each, is_new in pieces)
        end = source.text.rindex('"', *source.line_at(strings[-1].start))
        edits.append(Edit(Span(strings[0].start, end), encode(source, end, text) or ""))
    for comment in entry.comments:
        number = source.line_number(comment.start)
        flags = [flag.strip() for flag in comment.text[2:].split(",") if flag.strip() != "fuzzy"]
        if comment.text.startswith("#,") and flags:
            edits.append(Edit(comment.span(), f"#, {', '.join(flags)}"))
        elif comment.text.startswith(("#,", "#|")):
            edits.append(Edit(Span(*source.line_starts[number - 1 : number + 1]), ""))
    return source.edited(edits)


def _is_english(text: str) -> bool:
    return bool(re.search("[A-Za-z]{2}", text)) and not HAS_HAN.search(text)
