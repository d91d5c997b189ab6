"""gettext catalogues as the other language of a project's pages."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from twindoc.project.messages import Language
from twindoc.readers.catalogue import CatalogueEntry, read_entries
from twindoc.text.characters import HAS_HAN
from twindoc.text.source import Source
from twindoc.workspace.catalogues import catalogue_files, domain_of
from twindoc.workspace.pairing import Pair, Side
from twindoc.workspace.settings import Settings


def with_catalogues(pairs: list[Pair], settings: Settings) -> dict[Pair, list[Path]]:
    """The pairs with a catalogue on each side that lacks a page, and for each its further English files.

    One Chinese catalogue is one page, however many English pages it translates.
    """
    zh, en = catalogue_files(settings, "zh"), catalogue_files(settings, "en")
    covered: dict[str, list[Path]] = defaultdict(list)
    found: dict[Pair, list[Path]] = {}
    for pair in pairs:
        if pair.zh.file and not pair.en.file and (domain := domain_of(pair.zh.name, en)):
            found[Pair(pair.zh, Side(pair.en.name, en[domain]))] = []
        elif pair.en.file and not pair.zh.file and (domain := domain_of(pair.en.name, zh)):
            covered[domain].append(pair.en.file)
        else:
            found[pair] = []
    written = {pair.zh.name for pair in pairs if pair.zh.file}
    for domain, file in zh.items():
        twin = next(iter(covered[domain]), None)
        # The catalogue of a Chinese page holds at most the docstrings that the page pulls in.
        name = f"{domain}.po" if domain in written else domain
        found[Pair(Side(name, file), Side(domain, twin))] = covered[domain][1:]
    return found


def sides_of(catalogue: Source, language: Language) -> Iterator[str]:
    """Its texts in one language, whichever is the source."""
    for entry in read_entries(catalogue):
        for original, translation in entry.pairs:
            is_original = bool(HAS_HAN.search(original.text)) == (language == "zh")
            if original.text and (text := original.text if is_original else translation.text):
                yield " ".join(text.split())


def fuzzy_entries(catalogue: Source) -> list[CatalogueEntry]:
    """gettext marks an entry so when its original has changed. The header's mark means nothing."""
    if "fuzzy" not in catalogue.text:
        return []
    return [entry for entry in read_entries(catalogue) if "fuzzy" in entry.flags and entry.text("msgid").text]
