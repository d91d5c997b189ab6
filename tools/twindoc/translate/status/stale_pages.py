"""The translations that are stale or written by a machine, for a build to warn readers of.

It asks often, so each answer is cached.
"""

from contextlib import suppress
from pathlib import Path

from twindoc.project import cache
from twindoc.project.messages import TwindocError
from twindoc.translate.status.states import row_of
from twindoc.translate.translations import Translation, TranslationOptions, Translations
from twindoc.workspace.workspace import Evidence, Workspace, content


def stale_pages(workspace: Workspace, folder: Path) -> frozenset[Path]:
    settings = workspace.settings
    if not (settings.root / settings.section("translations", TranslationOptions).records).is_dir():
        return frozenset()
    memo, stale = workspace.memo("stale", folder), set()
    for translation in Translations(workspace, folder).all:
        page = translation.pair.zh.file
        if page is None or not translation.record_file.exists():
            continue
        key = cache.digest(translation.pair)
        if not (verdict := memo.recall(key, workspace.still_holds)):
            memo.note(key, *(verdict := _verdict(translation)))
        if verdict[0]:
            stale.add(page)
    memo.store()
    return frozenset(stale)


def _verdict(translation: Translation) -> tuple[bool, Evidence]:
    with translation.workspace.noting() as evidence, suppress(TwindocError):  # which `status` reports
        translation.workspace.ask(content, str(translation.record_file))
        row = row_of(translation)
        return row.state == "stale" or bool(row.drafted), evidence
    return False, evidence
