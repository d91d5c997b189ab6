"""Makes a translation follow what has changed in its original since it was accepted."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import chain

from twindoc import readers
from twindoc.alignment.passages import runs_of
from twindoc.api.record import read_apis
from twindoc.document import Document, Run
from twindoc.project.files import decode, nearest_conf
from twindoc.project.git import versions
from twindoc.project.messages import OTHER, Language, Text, TwindocError
from twindoc.readers.catalogue import sides_of
from twindoc.text.source import Source
from twindoc.translate.fill.entries import fill_entries
from twindoc.translate.fill.extraction import templates_in, with_messages
from twindoc.translate.fill.merging import merged
from twindoc.translate.fill.paragraphs import by_scope, own_pieces, parts_of, recorded_pieces, revised
from twindoc.translate.fill.pieces import pieces_of
from twindoc.translate.fill.revising import Revision
from twindoc.translate.fill.translator import Outcome, Translator
from twindoc.translate.status.in_step import with_todays_marks
from twindoc.translate.status.parts import Parts, changes, page_parts, paragraphs
from twindoc.translate.status.records import Record
from twindoc.translate.status.states import accepted_parts
from twindoc.translate.translations import Translation
from twindoc.workspace.catalogues import domain_of

_NO_ENTRY = Text(
    "it has no entry, and no conf.py was found to extract one",
    "没有对应的条目，也没有找到可用于提取的 conf.py",
)


class Follower:
    """`source` is the translation as it stands, and `parts` and `text` are the original that it follows."""

    def __init__(
        self, translation: Translation, record: Record, into: Language, source: Source, translator: Translator
    ) -> None:
        self.translation, self.into, self.source, self.translator = translation, into, source, translator
        if into == "en":
            self.is_edited = record.english != translation.english  # since it was accepted
        else:
            self.is_edited = record.chinese != translation.chinese_checksum()
        self.parts = {} if translation.out_of_reach() else accepted_parts(record, translation, OTHER[into])
        self.text = record.texts.get(OTHER[into], "")
        self.was_stale = bool(self.parts and changes(self.parts, self._today))
        self.outcomes: list[Outcome] = []

    @cached_property
    def _today(self) -> Parts:
        return self.translation.parts(OTHER[self.into])

    def has_new_text(self) -> bool:
        return bool(self.parts) and self.text not in ("", self.translation.text(OTHER[self.into]))

    def follow_sources(self) -> None:
        """For a catalogue."""
        side, now = self.translation.pair.side(OTHER[self.into]), self._in_pages(self._today)
        before = set(chain(*map(paragraphs, self.parts.values())))
        if self.was_stale and side.file:
            folder = nearest_conf(side.file.resolve().parent, self.translation.workspace.settings.root)
            templates = self.translation.workspace.once(templates_in, folder) if folder else {}
            if domain := domain_of(side.name, templates):
                # Only these have gone for sure: Sphinx also misses the docstrings that it cannot import.
                self.source = with_messages(self.source, templates[domain], self._in_pages(self.parts) - now)
            else:
                lacking = now - before - set(sides_of(self.source, OTHER[self.into]))
                self.outcomes += [Outcome(_NO_ENTRY, each) for each in sorted(lacking)]
        self.source, outcomes = fill_entries(self.source, self.into, before - now, self.translator)
        self.outcomes += outcomes

    def _in_pages(self, parts: Parts) -> set[str]:
        catalogue = self.source.path.name
        return {text for name, part in parts.items() if name != catalogue for text in paragraphs(part)}

    def follow_page(self) -> None:
        old, new = by_scope(self.parts), by_scope(self._today)
        stale = [scope for scope in old | new if changes(old[scope], new[scope])]
        original = self.translation.page(OTHER[self.into])
        markup = readers.MARKUPS.get(self.source.path.suffix.lower())
        if original and markup and readers.MARKUPS.get(original.source.path.suffix.lower()) == markup:
            for former in self._former_pages(original, old[""], "" in stale):
                old[""] = by_scope(self._merge(former, self._read(original.source)))[""]
                stale = list(filter(None, stale))
                break
        for scope in stale:
            old[scope] = self._revise(scope, old[scope], new[scope])
        self.parts = {name: text for parts in old.values() for name, text in parts.items()}

    def _former_pages(self, original: Document, accepted: Parts, is_stale: bool) -> Iterator[Document]:
        """The original as it was accepted. After a change to both languages, only git has that."""
        file = original.source.path
        history = (decode(file, data).text for (data,) in versions(file)) if is_stale else ()
        with suppress(TwindocError):
            for text in filter(None, chain([self.text], history)):
                page = self._read(replace(original.source, text=text))
                parts = by_scope(page_parts(page))[""]
                if not changes(with_todays_marks(accepted, parts) if self.into == "en" else accepted, parts):
                    yield page

    def _merge(self, former: Document, original: Document) -> Parts:
        """Gives what the page then translates."""
        page = self._read(self.source)
        revision = Revision(pieces_of(page), page, self.into, self.translator)
        revision.follow(pieces_of(former), pieces_of(original))
        if revision.ways and revision.own:
            self.source = merged(revision, original, self.is_edited)
        self.outcomes += revision.outcomes()
        settled = "".join((each.gap or "\n\n") + each.body.text for each in revision.settled())
        self.text = settled.lstrip("\n") + "\n"
        return page_parts(self._read(replace(original.source, text=self.text)))

    def _revise(self, scope: str, old: Parts, new: Parts) -> Parts:
        page, prose = self._read(self.source), self._prose
        own = own_pieces(page, read_apis(page, self.translation.workspace.style), scope)
        revision = Revision(list(own), page, self.into, self.translator)
        revision.follow(list(recorded_pieces(old, page)), list(recorded_pieces(new, page, prose)))
        self.source = revised(revision, prose, self.is_edited)
        self.outcomes += (outcomes := list(revision.outcomes()))
        return parts_of(revision.settled()) if any(each.is_left for each in outcomes) else new

    @cached_property
    def _prose(self) -> dict[str, Run]:
        """Of today's original, by its text. That of another markup serves only if it has none in it."""
        markup, chinese, found = self._read(self.source).markup, self.translation.chinese, {}
        for passage in self.translation.workspace.passages(chinese) if chinese else ():
            origin = chinese if chinese and self.into == "en" else passage.origin.page
            for run in runs_of(passage.chinese if self.into == "en" else passage.english):
                if run.masked == run.text or origin.markup == markup:
                    found[" ".join(run.text.split())] = run
        return found

    def _read(self, source: Source) -> Document:
        return self.translation.workspace.parsed(with_newlines(source))[0]


def with_newlines(source: Source) -> Source:
    """Unless its line ends are mixed, for then they could not be put back."""
    is_even = source.text.count("\r\n") == source.text.count("\n")
    return replace(source, text=source.text.replace("\r\n", "\n")) if is_even else source
