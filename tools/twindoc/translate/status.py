"""Whether each page and each public API is current, unreviewed, stale, missing or an orphan."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Literal

from twindoc.library import Description
from twindoc.pages.prose import PENDING
from twindoc.project.files import shown
from twindoc.project.language import Text, TwindocError
from twindoc.translate.pages import Project, Translation
from twindoc.translate.parts import changes
from twindoc.translate.places import Places

State = Literal["current", "unreviewed", "stale", "missing", "orphan"]


@dataclass(frozen=True)
class Row:
    object: str | None  # None for a page that declares no API
    path: str  # of the Chinese page, or where it would be
    state: State
    reason: Text | None = None
    changes: dict[str, list[str]] = field(default_factory=dict)

    @property
    def module(self) -> str:
        return self.object.rpartition(".")[0] if self.object else ""


@dataclass
class Status:
    rows: list[Row] = field(default_factory=list)
    unreadable: list[Text] = field(default_factory=list)
    fail_on_missing: bool = False

    @property
    def failing(self) -> list[Row]:
        states = ("stale", "orphan", "missing") if self.fail_on_missing else ("stale", "orphan")
        return [row for row in self.rows if row.state in states]


def status_of(project: Project) -> Status:
    status = Status(fail_on_missing=project.options.fail_on_missing)
    for translation in project.translations:
        try:
            status.rows.append(_row(project, translation))
        except TwindocError as error:
            status.unreadable.append(error.text)
        translation.forget()
    if project.settings.package and not status.unreadable:
        places = Places(project)
        missing = without_page(project, project.settings.package)
        status.rows += [Row(each.name, shown(places.pair_for(each.name)[0]), "missing") for each in missing]
    status.rows.sort(key=lambda row: (row.module, row.object or row.path))
    return status


def _row(project: Project, translation: Translation) -> Row:
    name, (zh_name, page) = next(iter(translation.names), None), translation.pair.zh
    if page is None:
        return Row(name, shown(project.layout.folder("zh") / f"{zh_name}.rst"), "missing")
    if reason := _orphaned(project, translation):
        return Row(name, shown(page), "orphan", reason)
    accepted = project.records.read(page)
    if accepted is None:
        return Row(name, shown(page), "unreviewed")
    changed = changes(accepted, translation.english())
    return Row(name, shown(page), "stale" if changed else "current", changes=changed)


def _orphaned(project: Project, translation: Translation) -> Text | None:
    """Why the page has no English. A guide needs a twin only in a project that has a folder of them."""
    if translation.names:
        gone = project.describe(translation.names[0])
        return gone if isinstance(gone, Text) else None
    if not translation.pair.en.file and project.layout.split and project.layout.folder("en").is_dir():
        return Text("it has no English page", "没有对应的英文页面")
    return None


def accept(project: Project, translation: Translation) -> Path | None:
    """Gives the page if its record was written. What is missing, orphaned or unchanged needs none."""
    page = translation.chinese
    if page is None or _orphaned(project, translation):
        return None
    if mark := next((run for run in page.runs if PENDING in run.masked), None):
        where = f"{shown(page.source.path)}:{page.source.line_number(mark.start)}"
        raise TwindocError(
            Text(
                f"{where}: not accepted, for this is not translated yet", f"{where}：这里还没有翻译，无法确认"
            )
        )
    english = translation.english()
    translation.forget()
    return page.source.path if project.records.write(page.source.path, english) else None


def without_page(project: Project, module: str) -> Iterator[Description]:
    """The public functions and classes of a module that no page declares, under any of their names."""
    declared = {name for each in project.translations for name in each.names}
    chinese = {name for each in project.translations if each.pair.zh.file for name in each.names}
    described = (project.describe(name) for name in chinese)
    covered = {_identity(each) for each in described if isinstance(each, Description)}
    for name in project.library.ask("public.top_level", module):
        if name not in declared and not any(fnmatchcase(name, pattern) for pattern in project.options.ignore):
            description = project.library.describe(name)
            if _identity(description) not in covered:
                yield description


def _identity(description: Description) -> tuple[str, str, str]:
    """Generated functions may share a name and a module, but not a docstring."""
    return description.module, description.qualname, description.docstring
