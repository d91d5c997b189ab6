"""The pages that nobody wrote: twins made from docstrings, notices of missing twins, lists of folders."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.nodes import make_refnode

from twindoc.api.pairing import OTHER
from twindoc.api.render import heading, reference
from twindoc.library import Description
from twindoc.pages.prose import HAN
from twindoc.project.language import Language, Text, TwindocError
from twindoc.project.source import Source
from twindoc.site.reader.search import extract_of
from twindoc.site.reader.tree import LISTING, front_page
from twindoc.site.session import Session

_DECLARATION = re.compile(
    r"^[ \t]*\.\. +(?:py:)?(?:(?P<module>(?:current)?module)|function|class|decorator|exception|data"
    r"|(?:class|static)?method|property|attribute) ?:: *(?P<name>[\w.]+)",
    re.MULTILINE,
)
_TITLE = re.compile(
    r"^(?!\.\. )(?P<title>[^\n]*\w[^\n]*)\n([^\w\s])\2{2,}[ \t]*$|^(?P<_>\w[^\n]*)\n_{3,}$", re.M
)
_LABEL = re.compile(r"\A\s*\.\. +_(?P<label>[\w.-]+):$", re.MULTILINE)
_UNTRANSLATED = Text("This page has no English version yet.", "本页暂无中文版。")
_READ_OTHER = Text("Read it in Chinese", "阅读英文版")


class Generated(NamedTuple):
    text: str
    origin: str = ""  # file:line of the page that it answers to
    trouble: Text | None = None  # why it could not be made from a docstring


def folder_page(title: str) -> Generated:
    return Generated(f":nosearch:\n:{LISTING}:\n\n{heading(title, '=')}\n\n.. twindoc-folder::\n")


def twin_page(session: Session, original: Path, language: Language, title: str, link: str) -> Generated:
    """`title` serves where the original's is in the wrong language; `link` leads to the original."""
    try:
        text = Source.read(original).text.replace("\r\n", "\n")
    except TwindocError:  # the other language's build reports it
        text = ""
    written = _TITLE.search(text)
    if written and not re.search(f"[{HAN}]", written[0]):
        title = (written["title"] or written["_"]).strip().replace("\\", "")
    top = _labels(text) if language == "en" else ""
    origin, trouble = f"{original}:1", None
    declared = list(_declared(text)) if language == "en" else []
    if declared and (page := _from_docstrings(session, declared, text)):
        origin = f"{original}:{declared[0][1]}"
        if isinstance(page, str):
            return Generated(f"{top}{heading(title, '=')}\n\n{page}", origin)
        trouble = page
    notice = f"{_UNTRANSLATED.say(language)} `{_READ_OTHER.say(language)} <../{OTHER[language]}/{link}>`__"
    notice = notice.replace("<../", f"<{'../' * (link.count('/') + 1)}")
    blocks = [":nosearch:", top + heading(title, "="), f".. note:: {notice}", ".. twindoc-folder::\n"]
    return Generated("\n\n".join(blocks), origin, trouble)


def _labels(text: str) -> str:
    """`cn_api_x` becomes `en_api_x`, and the `api_x` by which docstrings link to each other."""
    match = _LABEL.match(text)
    if not match:
        return ""
    stem = re.sub("^(cn|zh)_", "", match["label"])
    labels = [stem] if stem == match["label"] else [stem, f"en_{stem}"]
    return "".join(f".. _{label}:\n" for label in labels) + "\n"


def _declared(text: str) -> Iterator[tuple[str, int]]:
    """The names that a page declares, with their lines. A full parse would double the build's time."""
    module = ""
    for match in _DECLARATION.finditer(text):
        if match["module"]:
            module = match["name"]
        else:
            is_short = module and not match["name"].startswith(f"{module}.")
            name = f"{module}.{match['name']}" if is_short else match["name"]
            yield name, text.count("\n", 0, match.start()) + 1


def _from_docstrings(session: Session, declared: list[tuple[str, int]], text: str) -> str | Text:
    """The page's body, or why there is none."""
    apis: dict[str, tuple[Description, list[str]]] = {}
    members: list[str] = []
    trouble = Text("", "")
    for name, _ in declared:
        owner = next(reversed(apis), "")
        short = name.rpartition(".")[2]
        if owner and apis[owner][0].kind == "class" and f"{owner}.{short}".endswith(name):
            members.append(short)
            continue
        try:
            members = []
            apis[name] = session.describe(name), members
        except TwindocError as error:
            trouble = error.text
    if not apis:
        return trouble
    # PaddlePaddle's pages give members as headings.
    headings = (
        re.match(r"\w*", (match["title"] or "").replace("\\", ""), re.ASCII)
        for match in _TITLE.finditer(text)
    )
    members += [name[0] for name in list(headings)[1:] if name and name[0]]
    return "\n".join(reference(api, _members(session, api, names)) for api, names in apis.values())


def _members(session: Session, owner: Description, names: list[str]) -> Iterator[Description]:
    for name in dict.fromkeys(names if owner.kind == "class" else ()):
        with suppress(TwindocError):  # a heading need not be a member
            if (member := session.describe(f"{owner.name}.{name}")).docstring:
                yield member


class folder_listing(nodes.General, nodes.Element):
    pass


class Folder(SphinxDirective):
    """In a folder's front page, the folder's other pages."""

    def run(self) -> list[nodes.Node]:
        return [folder_listing()]


def _list_folder(app: Sphinx, doctree: nodes.document, page: str) -> None:
    for place in list(doctree.findall(folder_listing)):
        titles, folder = app.env.titles, posixpath.dirname(page)
        items = nodes.bullet_list(classes=["twindoc-folder"])
        for name in _contents(folder, app) if front_page(folder, titles) == page else ():
            link = make_refnode(app.builder, page, name, None, nodes.Text(titles[name].astext()))
            summary = re.split(r"\n|(?<=。)|(?<=\.) ", extract_of(app.env, name).summary)[0]
            items += nodes.list_item("", nodes.paragraph("", "", link, nodes.inline(text=summary)))
        place.replace_self([items] if items.children else [])


def _contents(folder: str, app: Sphinx) -> list[str]:
    pages = app.env.titles
    folders = {posixpath.dirname(page) for page in pages}
    fronts = {front_page(each, pages) for each in folders if each and posixpath.dirname(each) == folder}
    own = {
        page for page in pages if posixpath.dirname(page) == folder and "orphan" not in app.env.metadata[page]
    }
    own -= {front_page(folder, pages), *fronts}
    return [
        *sorted(filter(None, fronts)),
        *sorted(own, key=lambda page: (pages[page].astext().lower(), page)),
    ]


def register(app: Sphinx) -> None:
    app.add_directive("twindoc-folder", Folder)
    app.connect("doctree-resolved", _list_folder, priority=100)
