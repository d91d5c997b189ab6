"""How the pages near a new one are written."""

from __future__ import annotations

from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from twindoc.project.files import read_source
from twindoc.project.messages import TwindocError
from twindoc.readers.rst.syntax import BARE_COPY
from twindoc.translate.translations import Translations


class Habits(NamedTuple):
    has_english_file: bool
    copies_by_bare_line: bool


class Neighbours:
    """Most of the API pages in the nearest folder that can tell decide each habit."""

    def __init__(self, translations: Translations) -> None:
        self._english: dict[Path, list[bool]] = defaultdict(list)  # by each folder above a page
        self._bare: dict[Path, list[bool]] = defaultdict(list)
        for each in translations.all:
            if each.pair.zh.file and each.names:
                with suppress(TwindocError):  # lint reports a page that cannot be read
                    self._count(each.pair.zh.file, bool(each.pair.en.file))

    def _count(self, page: Path, has_english_file: bool) -> None:
        text = read_source(page).text
        for folder in page.parents:
            self._english[folder].append(has_english_file)
            if BARE_COPY in text or "copy-from" in text:
                self._bare[folder].append(BARE_COPY in text)

    def habits(self, page: Path) -> Habits:
        return Habits(_usual(self._english, page, True), _usual(self._bare, page, False))


def _usual(votes: dict[Path, list[bool]], page: Path, default: bool) -> bool:
    nearest = next((votes[folder] for folder in page.parents if folder in votes), [])
    if 2 * sum(nearest) == len(nearest):
        return default
    return 2 * sum(nearest) > len(nearest)
