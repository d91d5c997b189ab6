"""Writes the pages of APIs that have none."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from twindoc.api.draft import Drafter
from twindoc.api.reference.members import members_of
from twindoc.api.style import UPPER
from twindoc.document.inlines import BARE_COPY
from twindoc.library.details import Details
from twindoc.project.files import read_source, shown
from twindoc.project.messages import LANGUAGES, Text, TwindocError
from twindoc.translate.draft.navigation import Navigation
from twindoc.translate.draft.page_text import chinese_page, english_page, with_bare_copies
from twindoc.translate.places import Places
from twindoc.translate.status.states import without_page
from twindoc.translate.translations import Translations
from twindoc.workspace import saving
from twindoc.workspace.reference import details_if_any, member_names, required_details


class FileAction(NamedTuple):
    action: str  # "wrote", "kept" or "listed in"
    path: str


def wanted(translations: Translations, names: list[str]) -> list[Details]:
    """A module stands for all that it lacks."""
    found: list[Details] = []
    for name in names:
        api = required_details(translations.workspace, name)
        if api.kind in ("method", "property", "attribute"):
            owner = name.rpartition(".")[0]
            raise TwindocError(
                Text(f"{name} belongs on the page of {owner}", f"{name} 应写在 {owner} 的页面中")
            )
        found += _missing_from(translations, name) if api.kind == "module" else [api]
    return list({api.name: api for api in found}.values())


def _missing_from(translations: Translations, module: str) -> list[Details]:
    """A module gets a page of its own if it has something to say, and its folder has no page yet."""
    workspace, places = translations.workspace, Places(translations)
    apis = [required_details(workspace, name) for name in without_page(translations, module)]
    names = dict.fromkeys([module, *(api.name.rpartition(".")[0] for api in apis)])
    modules = [required_details(workspace, name) for name in names if not places.has_module_page(name)]
    return [each for each in modules if each.docstring or member_names(workspace, each.name)] + apis


def create(translations: Translations, apis: list[Details], drafter: Drafter) -> Iterator[FileAction]:
    workspace, layout = translations.workspace, translations.layout
    places = Places(translations)
    for_english_file, for_bare_copies = _votes(translations)
    existing = {name: each.pair for each in translations.all for name in each.names}
    navigation = {language: Navigation(translations, language) for language in LANGUAGES}
    # A module's page lists those that follow. Of two names that differ only in case, the capitalised one
    # gets the suffix.
    for api in sorted(apis, key=lambda api: (api.kind != "module", api.name.swapcase())):
        chinese, english = places.pair_for(api.name, api.kind == "module")
        if pair := existing.get(api.name):
            chinese, english = layout.file_of(pair, "zh"), layout.file_of(pair, "en")
        upper = UPPER in chinese.name
        names = member_names(workspace, api.name) if api.kind in ("class", "module") else []
        page = chinese_page(api, members_of(api, names, partial(details_if_any, workspace)), drafter, upper)
        page = with_bare_copies(page) if _lead(for_bare_copies, chinese) > 0 else page
        yield from _write(chinese, page, navigation["zh"])
        if _lead(for_english_file, chinese) >= 0 or english.exists():
            yield from _write(english, english_page(api, drafter.style, upper), navigation["en"])


def _write(file: Path, text: str, navigation: Navigation) -> Iterator[FileAction]:
    if existing := saving.create(file, text):
        yield FileAction("kept", shown(existing))
        return
    yield FileAction("wrote", shown(file))
    if index := navigation.add(file):
        yield FileAction("listed in", shown(index))


def _votes(translations: Translations) -> tuple[Counter[Path], Counter[Path]]:
    """By folder, the API pages for less those against: on an English file, and on copying by a bare line."""
    english, bare = Counter[Path](), Counter[Path]()
    for each in translations.all:
        if each.pair.zh.file and each.names:
            with suppress(TwindocError):  # lint reports a page that cannot be read
                text, folders = read_source(each.pair.zh.file).text, each.pair.zh.file.parents
                english.update(dict.fromkeys(folders, 1 if each.pair.en.file else -1))
                if BARE_COPY in text or "copy-from" in text:
                    bare.update(dict.fromkeys(folders, 1 if BARE_COPY in text else -1))
    return english, bare


def _lead(votes: Counter[Path], page: Path) -> int:
    """The nearest folder that can tell decides each habit."""
    return next((votes[folder] for folder in page.parents if folder in votes), 0)
