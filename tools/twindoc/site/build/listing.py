"""The list of a folder's pages, which ends the folder's generated front page."""

from __future__ import annotations

import posixpath
import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.nodes import make_refnode

from twindoc.site.theme.search import extract_of
from twindoc.workspace.pairing import front_page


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
