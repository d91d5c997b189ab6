"""Whether each page and each public API is current, unreviewed, stale, missing or an orphan."""

from __future__ import annotations

from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from twindoc.document import PENDING
from twindoc.library import Description
from twindoc.project.files import error_at, shown
from twindoc.project.messages import Language, Text, TwindocError
from twindoc.translate.parts import changes
from twindoc.translate.places import Places
from twindoc.translate.records import is_garbled_form_of
from twindoc.translate.report import Row, StatusReport
from twindoc.translate.translations import Translation, Translations


def status_of(translations: Translations, language: Language) -> StatusReport:
    status = StatusReport(language, fail_on_missing=translations.options.fail_on_missing)
    for translation in translations.all:
        try:
            status.rows.append(_row(translations, translation))
        except TwindocError as error:
            status.unreadable.append(error.text)
    if translations.workspace.settings.package and not status.unreadable:
        places = Places(translations)
        missing = without_page(translations, translations.workspace.settings.package)
        status.rows += [Row(each.name, shown(places.pair_for(each.name)[0]), "missing") for each in missing]
    status.rows.sort(key=lambda row: (row.module, row.object or row.path))
    return status


def _row(translations: Translations, translation: Translation) -> Row:
    name, page = next(iter(translation.names), None), translation.pair.zh.file
    if page is None:
        return Row(name, shown(translations.layout.file_of(translation.pair, "zh")), "missing")
    if reason := _orphaned(translations, translation):
        return Row(name, shown(page), "orphan", reason)
    accepted = translations.records.read(page)
    if accepted is None:
        return Row(name, shown(page), "unreviewed")
    english = translation.english()
    changed = {} if is_garbled_form_of(accepted, english) else changes(accepted, english)
    return Row(name, shown(page), "stale" if changed else "current", changes=changed)


def _orphaned(translations: Translations, translation: Translation) -> Text | None:
    """Why the page has no English. A guide needs a twin only in a project that has a folder of them."""
    if translation.names:
        gone = translations.workspace.describe(translation.names[0])
        return gone if isinstance(gone, Text) else None
    if (
        not translation.pair.en.file
        and translations.layout.split
        and translations.layout.folder("en").is_dir()
    ):
        return Text("it has no English page", "没有对应的英文页面")
    return None


def accept(translations: Translations, translation: Translation) -> Path | None:
    """Gives the page if its record was written. What is missing, orphaned or unchanged needs none."""
    page = translation.chinese
    if page is None or _orphaned(translations, translation):
        return None
    if mark := next((run for run in page.runs if PENDING in run.masked), None):
        cause = Text("not accepted, for this is not translated yet", "这里还没有翻译，无法确认")
        raise error_at(page.source.path, page.source.line_number(mark.start), cause)
    english = translation.english()
    return page.source.path if translations.records.write(page.source.path, english) else None


def without_page(translations: Translations, module: str) -> Iterator[Description]:
    """The public functions and classes of a module that no page declares, under any of their names."""
    declared = {name for each in translations.all for name in each.names}
    chinese = {name for each in translations.all if each.pair.zh.file for name in each.names}
    described = (translations.workspace.describe(name) for name in chinese)
    covered = {_identity(each) for each in described if isinstance(each, Description)}
    for name in translations.workspace.library.ask("public.top_level", module):
        if name not in declared and not any(
            fnmatchcase(name, pattern) for pattern in translations.options.ignore
        ):
            description = translations.workspace.library.describe(name)
            if _identity(description) not in covered:
                yield description


def _identity(description: Description) -> tuple[str, str, str]:
    """Generated functions may share a name and a module, but not a docstring."""
    return description.module, description.qualname, description.docstring
