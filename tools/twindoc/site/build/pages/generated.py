"""The pages that nobody wrote: twins made from docstrings, notices of missing twins, lists of folders."""

import posixpath
import re
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from sphinx.config import Config
from sphinx.environment import BuildEnvironment

from twindoc.api.render import reference
from twindoc.library import Description
from twindoc.project.evidence import EvidenceMemo
from twindoc.project.messages import OTHER, Language, Text, TwindocError
from twindoc.readers.rst.syntax import heading
from twindoc.site.build.job import BuildJob
from twindoc.site.build.pages.outline import Outline, outline_of
from twindoc.site.extension.notes import log_problem
from twindoc.site.extension.workspaces import workspace_of
from twindoc.site.theme.tree import LIST_PLACE, LISTING
from twindoc.text.characters import HAS_HAN
from twindoc.workspace.pairing import ENDINGS, Pair, front_page
from twindoc.workspace.reference import details_if_any, required_details
from twindoc.workspace.workspace import Workspace

_PAGES_SAMPLED = 5
_UNTRANSLATED = Text("This page has no English version yet.", "本页暂无中文版。")
_NO_DOCSTRING = Text("no English text can be generated: ", "无法生成英文内容：")
_READ_OTHER = Text("Read it in Chinese", "阅读英文版")


class Generated(NamedTuple):
    text: str
    origin: tuple[str, int] = ("", 0)  # the file and line that its problems are reported at


def generate_pages(
    job: BuildJob, pairs: list[Pair], language: Language, env: BuildEnvironment
) -> dict[str, Generated]:
    """By name, those that the language lacks."""
    workspace, config = workspace_of(env), env.config
    memo = EvidenceMemo(f"{job.home.name}-{language}.outlines", repr(workspace.settings.table.values))
    outline, pages = partial(outline_of, workspace, memo), {}
    names = {pair.side(language).name for pair in pairs}
    for pair in pairs:
        (name, file), twin = pair.side(language), pair.side(OTHER[language])
        if file:
            continue
        folder, base = posixpath.split(name)
        title = base.removesuffix(ENDINGS[language])
        is_front = not twin.file or front_page(folder, names) == name
        if is_front:
            title = _folder_title(outline, folder, pairs) or config.project
        if twin.file:
            page = outline(twin.file)
            bodies = _references(workspace, twin.file, page, config) if language == "en" else []
            link = job.link(name, OTHER[language], twin.name)
            text = _twin_page(page, bodies, language, title, link, is_front)
            pages[name] = Generated(text, (str(twin.file), page.apis[0].line if bodies else 1))
        else:
            pages[name] = _folder_page(workspace, language, title)
    memo.store()
    return pages


def _folder_title(outline: Callable[[Path], Outline], folder: str, pairs: list[Pair]) -> str:
    """A folder that mirrors a module has the module's full name."""
    module = folder.replace("/", ".")
    files = (pair.zh.file for pair in pairs if pair.zh.file and pair.zh.name.startswith(f"{folder}/"))
    names = (api.name for file in islice(files, _PAGES_SAMPLED) for api in outline(file).apis)
    return module if any(name.startswith(f"{module}.") for name in names) else posixpath.basename(folder)


def _folder_page(workspace: Workspace, language: Language, title: str) -> Generated:
    """Where the title is a module's name, the English page has its docstring."""
    module = workspace.describe(title) if language == "en" else None
    has_text = isinstance(module, Description) and module.kind == "module" and module.docstring
    copy = f".. copy-from:: {title}\n   :part: all\n   :members:\n\n" if has_text else ""
    return Generated(f":nosearch:\n:{LISTING}:\n\n{heading(title, '=')}\n\n{copy}.. {LIST_PLACE}\n")


def _references(workspace: Workspace, original: Path, page: Outline, config: Config) -> list[str]:
    """In English, of what the page declares. Of those that cannot be had, the first is reported."""
    bodies, troubles = [], []
    for api in page.apis:
        try:
            details = required_details(workspace, api.name)
            # A heading need not be a member.
            members = [name for name in api.members if details_if_any(workspace, f"{details.name}.{name}")]
            bodies.append(reference(details, list(dict.fromkeys(members))))
        except TwindocError as error:
            troubles.append((_NO_DOCSTRING.then(error.text), f"{original}:{api.line}"))
    if troubles:
        log_problem(config, "warning", "twin", *troubles[0])
    return bodies


def _twin_page(
    page: Outline, bodies: list[str], language: Language, title: str, link: str, is_front: bool
) -> str:
    """`title` serves where the original's is in the wrong language; `link` leads to the original."""
    if page.title and not HAS_HAN.search(page.title):
        title = page.title
    top = heading(title, "=")
    if language == "en":
        top = _labels(page.label) + top
    if bodies:
        return "\n\n".join([top, *bodies])
    notice = f".. note:: {_UNTRANSLATED.say(language)} `{_READ_OTHER.say(language)} <{link}>`__"
    place = f".. {LIST_PLACE}\n\n" if is_front else ""
    return f":nosearch:\n\n{top}\n\n{place}{notice}\n"


def _labels(label: str) -> str:
    """`cn_api_x` becomes `en_api_x`, and the `api_x` by which docstrings link to each other."""
    stem = re.sub("^(cn|zh)_", "", label)
    labels = [stem] if stem == label else [stem, f"en_{stem}"]
    return "".join(f".. _{each}:\n\n" for each in labels if each)
