"""Where a project's gettext catalogues are, and which one translates a page."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path

from twindoc.project.discovery import discover
from twindoc.project.messages import Language
from twindoc.readers import CATALOGUE_SUFFIXES
from twindoc.workspace.settings import Settings


def catalogue_files(settings: Settings, language: Language) -> dict[str, Path]:
    """By their domains."""
    marks = settings.marks
    return {
        file.relative_to(folder).with_suffix("").as_posix(): file
        for top in settings.catalogue_folders
        for folder in sorted(top.glob("*/LC_MESSAGES"))
        if not marks.bare(folder.parent.name) and marks.language_of(folder.parent.name) == language
        for file in discover([folder], CATALOGUE_SUFFIXES, settings.exclude)
    }


def domain_of(page: str, domains: Collection[str]) -> str | None:
    """Sphinx makes a catalogue for each page, for each top folder, or one for all, by `gettext_compact`."""
    own = [name for name in domains if name != "sphinx"] if len(domains) < 3 else []
    names = (page, page.partition("/")[0], *(own if len(own) == 1 and own != ["index"] else ()))
    return next((name for name in names if name in domains), None)
