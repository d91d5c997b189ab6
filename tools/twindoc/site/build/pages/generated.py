"""The pages that nobody wrote: twins made from docstrings, notices of missing twins, lists of folders."""

from __future__ import annotations

import posixpath
import re
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from twindoc.api.render import reference
from twindoc.library import Description
from twindoc.library.details import Details
from twindoc.project.messages import OTHER, Language, Text, TwindocError
from twindoc.readers.rst.syntax import heading
from twindoc.site.build.pages.outline import Outline, Outlines
from twindoc.site.theme.tree import LISTING
from twindoc.text.characters import HAS_HAN
from twindoc.workspace.pairing import ENDINGS, Pair, front_page
from twindoc.workspace.reference import details_if_any, required_details
from twindoc.workspace.workspace import Workspace

_PAGES_SAMPLED = 5
_UNTRANSLATED = Text("This page has no English version yet.", "本页暂无中文版。")
_READ_OTHER = Text("Read it in Chinese", "阅读英文版")


class Generated(NamedTuple):
    text: str
    origin: tuple[str, int] = ("", 0)  # the file and line that its problems are reported at
    trouble: tuple[str, Text] | None = None  # where and why a docstring could not be had


def generate_pages(
    workspace: Workspace, pairs: list[Pair], language: Language, site_title: str
) -> dict[str, Generated]:
    """By name, those that the language lacks."""
    outlines, pages = Outlines(workspace, language), {}
    names = {pair.side(language).name for pair in pairs}
    for pair in pairs:
        (name, file), twin = pair.side(language), pair.side(OTHER[language])
        if file:
            continue
        folder, base = posixpath.split(name)
        title = base.removesuffix(ENDINGS[language])
        if not twin.file or front_page(folder, names) == name:
            title = _folder_title(outlines, folder, pairs) or site_title
        if twin.file:
            link = f"{quote(twin.name)}.html"
            pages[name] = _twin_page(workspace, twin.file, outlines.of(twin.file), language, title, link)
        else:
            pages[name] = _folder_page(workspace, language, title)
    outlines.store()
    return pages


def _folder_title(outlines: Outlines, folder: str, pairs: list[Pair]) -> str:
    """A folder that mirrors a module has the module's full name."""
    module = folder.replace("/", ".")
    files = (pair.zh.file for pair in pairs if pair.zh.file and pair.zh.name.startswith(f"{folder}/"))
    names = (api.name for file in islice(files, _PAGES_SAMPLED) for api in outlines.of(file).apis)
    return module if any(name.startswith(f"{module}.") for name in names) else posixpath.basename(folder)


def _folder_page(workspace: Workspace, language: Language, title: str) -> Generated:
    """Where the title is a module's name, the English page has its docstring."""
    module = workspace.describe(title) if language == "en" else None
    has_text = isinstance(module, Description) and module.kind == "module" and module.docstring
    copy = f".. copy-from:: {title}\n   :part: all\n   :members:\n\n" if has_text else ""
    return Generated(f":nosearch:\n:{LISTING}:\n\n{heading(title, '=')}\n\n{copy}.. twindoc-folder::\n")


def _twin_page(
    workspace: Workspace, original: Path, page: Outline, language: Language, title: str, link: str
) -> Generated:
    """`title` serves where the original's is in the wrong language; `link` leads to the original."""
    if page.title and not HAS_HAN.search(page.title):
        title = page.title
    top = heading(title, "=")
    origin, trouble = (str(original), 1), None
    if language == "en":
        top = _labels(page.label) + top
        bodies = []
        for api in page.apis:
            try:
                details = required_details(workspace, api.name)
                bodies.append(reference(details, _members(workspace, details, api.members)))
            except TwindocError as error:
                trouble = trouble or (f"{original}:{api.line}", error.text)
        if bodies:
            return Generated("\n\n".join([top, *bodies]), (str(original), page.apis[0].line), trouble)
    address = f"{'../' * (link.count('/') + 1)}{OTHER[language]}/{link}"
    notice = f".. note:: {_UNTRANSLATED.say(language)} `{_READ_OTHER.say(language)} <{address}>`__"
    return Generated(f":nosearch:\n\n{top}\n\n.. twindoc-folder::\n\n{notice}\n", origin, trouble)


def _labels(label: str) -> str:
    """`cn_api_x` becomes `en_api_x`, and the `api_x` by which docstrings link to each other."""
    stem = re.sub("^(cn|zh)_", "", label)
    labels = [stem] if stem == label else [stem, f"en_{stem}"]
    return "".join(f".. _{each}:\n\n" for each in labels if each)


def _members(workspace: Workspace, owner: Details, names: list[str]) -> list[str]:
    """A heading need not be a member."""
    return [name for name in dict.fromkeys(names) if details_if_any(workspace, f"{owner.name}.{name}")]
