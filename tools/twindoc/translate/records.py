"""The English that each translation was last checked against.

Each page has a file of its own, so two people who accept different pages never meet in a merge.
"""

from __future__ import annotations

import os
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from twindoc.project.files import write_atomically
from twindoc.project.messages import TwindocError
from twindoc.project.tables import Table, quoted
from twindoc.translate.parts import Parts

VERSION = 1


@dataclass(frozen=True)
class _Record:
    version: int
    english: dict[str, str]


@dataclass(frozen=True)
class Records:
    root: Path  # of the project
    folder: Path

    def file_of(self, page: Path) -> Path:
        relative = Path(os.path.relpath(page.resolve(), self.root)).with_suffix(".toml")
        return self.folder.joinpath(*("__" if part == ".." else part for part in relative.parts))

    def read(self, page: Path) -> Parts | None:
        file = self.file_of(page)
        if not file.exists():
            return None
        table = Table.read(file)
        table.check_version(VERSION)
        return table.record(_Record).english

    def write(self, page: Path, english: Parts) -> bool:
        """False if the record says this already."""
        with suppress(TwindocError):  # a damaged one, as after a conflict, is replaced
            if self.read(page) == english:
                return False
        lines = ["# Written by `twindoc accept`.", f"version = {VERSION}", "", "[english]"]
        lines += [f"{quoted(name)} = {quoted(text)}" for name, text in english.items()]
        write_atomically(self.file_of(page), "\n".join([*lines, ""]).encode(errors="replace"))
        return True


def is_garbled_form_of(accepted: Parts, english: Parts) -> bool:
    """The first release took the entry of `**kwargs`, with napoleon's fields, for part of the description."""
    if not any(re.search(r"\*\w+:(?:param|keyword) ", text) for text in accepted.values()):
        return False
    names = {word for part in (*accepted, *english) for word in re.findall(r"\w+", part)}
    old, new = (Counter(re.findall(r"\w+", " ".join(each.values()))) for each in (accepted, english))
    return {*(old - new), *(new - old)} <= names | {"param", "type", "keyword", "kwtype", "rtype"}
