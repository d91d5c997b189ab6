"""How the pages near a new one are written."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from pathlib import Path

from twindoc.project.files import read_source
from twindoc.project.messages import TwindocError
from twindoc.readers.rst.syntax import BARE_COPY
from twindoc.translate.translations import Translations


class Neighbours:
    """Most of the API pages in the nearest folder that can tell decide each habit."""

    def __init__(self, translations: Translations) -> None:
        # Votes for, less those against, by each folder above a page.
        self._english, self._bare = Counter[Path](), Counter[Path]()
        for each in translations.all:
            if each.pair.zh.file and each.names:
                with suppress(TwindocError):  # lint reports a page that cannot be read
                    text, folders = read_source(each.pair.zh.file).text, each.pair.zh.file.parents
                    self._english.update(dict.fromkeys(folders, 1 if each.pair.en.file else -1))
                    if BARE_COPY in text or "copy-from" in text:
                        self._bare.update(dict.fromkeys(folders, 1 if BARE_COPY in text else -1))

    def has_english_file(self, page: Path) -> bool:
        return _lead(self._english, page) >= 0

    def copies_by_bare_line(self, page: Path) -> bool:
        return _lead(self._bare, page) > 0


def _lead(votes: Counter[Path], page: Path) -> int:
    return next((votes[folder] for folder in page.parents if folder in votes), 0)
