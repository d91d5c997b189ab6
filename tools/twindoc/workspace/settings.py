"""The project's settings: `twindoc.toml`, or `[tool.twindoc]` in `pyproject.toml`."""

from __future__ import annotations

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from twindoc.project.discovery import pattern_under
from twindoc.project.messages import LANGUAGES, Language, Text
from twindoc.project.tables import Record, Table
from twindoc.workspace.dialects import docusaurus_roots
from twindoc.workspace.marks import Marks

# Each part declares the shape of its own table and reads it with `Settings.section`.
_SECTIONS = ("lint", "style", "examples", "site", "translations", "pairing", "reference")
CATALOGUE_FOLDERS = ("locale", "locales")


@dataclass(frozen=True)
class _General:
    source: str = "."
    package: str | None = None
    python: str | None = None
    path: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    glossaries: tuple[str, ...] = ()
    prose_directives: tuple[str, ...] = ()


@dataclass(frozen=True)
class Settings:
    """Paths are absolute; in the file they are relative to the folder that holds it."""

    root: Path
    source: Path  # the pages
    package: str | None  # the documented library
    python: str | None  # the interpreter that can import it
    path: tuple[str, ...]  # more folders to import it from
    exclude: tuple[str, ...]
    glossaries: tuple[Path, ...]
    boxes: tuple[str, ...]  # the project's own directives that hold prose
    table: Table

    @classmethod
    def find(cls, start: Path | None = None) -> Settings:
        """The nearest settings at or above a folder; the defaults where there are none."""
        start = (start or Path()).resolve()
        for folder in (start, *start.parents):
            if (file := folder / "twindoc.toml").is_file():
                return cls._from(Table.read(file))
            if (file := folder / "pyproject.toml").is_file():
                tools = Table.read(file).table("tool")
                if "twindoc" in tools.values:
                    return cls._from(tools.table("twindoc"))
        return cls._from(Table({}, start / "twindoc.toml"))

    @classmethod
    def _from(cls, table: Table) -> Settings:
        general = table.record(_General, *_SECTIONS)
        root = table.path.parent
        python = general.python
        if python and ("/" in python or os.sep in python):
            python = str(root / Path(python).expanduser())
        path = tuple(str(root / entry) for entry in general.path)
        exclude = tuple(pattern_under(root, pattern) for pattern in general.exclude)
        glossaries = tuple(root / name for name in general.glossaries)
        source, boxes = root / general.source, general.prose_directives
        return cls(root, source, general.package, python, path, exclude, glossaries, boxes, table)

    @cached_property
    def marks(self) -> Marks:
        marks = self.section("pairing", Marks)
        if not (marks.zh and marks.en and all((*marks.zh, *marks.en))):
            cause = Text("each language needs a word to mark it", "每种语言至少需要一个用作标记的词")
            raise self.table.error("pairing", cause)
        return marks

    @cached_property
    def roots(self) -> list[tuple[Path, Path]]:
        """Each Chinese folder that pairs by no mark, with its English."""
        found = []
        for each in self.marks.roots:
            chinese, english = (self.root / each.zh).resolve(), (self.root / each.en).resolve()
            if each.en_ref:
                from twindoc.project.git import folder_at  # few runs need it

                english = folder_at(each.en_ref, english)
            elif english == chinese or not english.is_dir():
                cause = Text(f"{each.en} is no folder of English pages", f"{each.en} 不是英文页面的目录")
                raise self.table.table("pairing").error("en", cause)
            found.append((chinese, english))
        return found or docusaurus_roots(self.root)

    @property
    def originals(self) -> tuple[Language, ...]:
        """The languages whose change makes the other stale."""
        original = self.table.table("translations").values.get("original", "en")
        return tuple(language for language in LANGUAGES if original in (language, "both"))

    @property
    def own_folders(self) -> list[Path]:
        return [self.source, *self.catalogue_folders, *(chinese for chinese, _ in self.roots)]

    @cached_property
    def catalogue_folders(self) -> list[Path]:
        """Each holds a folder for every language, with `LC_MESSAGES` in it."""
        if self.marks.catalogues:
            return [self.root / name for name in self.marks.catalogues]
        usual = {
            up / name for up in (self.source, self.source.parent, self.root) for name in CATALOGUE_FOLDERS
        }
        inside = (folder for folder in usual if folder.is_relative_to(self.root))
        return sorted(folder for folder in inside if any(folder.glob("*/LC_MESSAGES")))

    def section(self, name: str, shape: type[Record]) -> Record:
        return self.table.table(name).record(shape)
