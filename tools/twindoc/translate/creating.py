"""Writes the pages of APIs that have none."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from twindoc.api.draft import Drafter
from twindoc.api.style import UPPER
from twindoc.library import Description
from twindoc.project.files import shown, write_atomically
from twindoc.project.messages import Text, TwindocError
from twindoc.translate.navigation import add_to_toctree
from twindoc.translate.places import Places
from twindoc.translate.status import without_page
from twindoc.translate.translations import Translations
from twindoc.translate.writing import chinese_page, english_page


class Step(NamedTuple):
    action: str  # "wrote", "kept" or "listed in"
    path: str


def wanted(translations: Translations, names: list[str]) -> list[Description]:
    """A module stands for all that it lacks."""
    found: list[Description] = []
    for name in names:
        api = translations.workspace.library.describe(name)
        if api.kind in ("method", "property"):
            owner = name.rpartition(".")[0]
            raise TwindocError(
                Text(f"{name} belongs on the page of {owner}", f"{name} 应写在 {owner} 的页面中")
            )
        found += without_page(translations, name) if api.kind == "module" else [api]
    return list({api.name: api for api in found}.values())


def create(translations: Translations, apis: list[Description], drafter: Drafter) -> Iterator[Step]:
    places, layout = Places(translations), translations.layout
    existing = {name: each.pair for each in translations.all for name in each.names}
    indexes = [[file for each in translations.all if (file := each.pair[side].file)] for side in (0, 1)]
    # Of two names that differ only in case, the capitalised one gets the suffix.
    for api in sorted(apis, key=lambda api: api.name.swapcase()):
        files = places.pair_for(api.name)
        if pair := existing.get(api.name):
            files = layout.file_of(pair, "zh"), layout.file_of(pair, "en")
        members = _members(translations, api)
        for file, page, candidates in zip(files, (chinese_page, english_page), indexes, strict=True):
            if file.exists() or file.is_symlink():
                yield Step("kept", shown(file))
                continue
            write_atomically(file, page(api, members, drafter, UPPER in file.name).encode(errors="replace"))
            yield Step("wrote", shown(file))
            if index := add_to_toctree(file, candidates):
                yield Step("listed in", shown(index))


def _members(translations: Translations, api: Description) -> list[Description]:
    """Those that the class itself defines and documents."""
    members = translations.workspace.library.public_apis(api.name)[1:] if api.kind == "class" else []
    own = [each for each in members if each.qualname.startswith(f"{api.qualname}.")]
    return [
        each
        for each in own
        if each.kind in ("method", "property") and each.docstring and not each.inherits_docstring
    ]
