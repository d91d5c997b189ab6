"""The list of a folder's pages, which ends the folder's generated front page."""

import posixpath

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.nodes import make_refnode

from twindoc.site.theme.extracts import first_sentence
from twindoc.site.theme.tree import LIST_PLACE
from twindoc.workspace.pairing import front_page

_MOST_TITLES = 6


def list_folder(app: Sphinx, doctree: nodes.document, page: str) -> None:
    for place in [node for node in doctree.findall(nodes.comment) if node.astext() == LIST_PLACE]:
        items = [_item(app, page, name) for name in _leads_to(posixpath.dirname(page), app)]
        place.replace_self([nodes.bullet_list("", *items, classes=["twindoc-folder"])] if items else [])


def _item(app: Sphinx, page: str, name: str) -> nodes.list_item:
    """A page with its first sentence; a folder that has none, with the first of its pages."""
    titles, folder = app.env.titles, posixpath.dirname(name)
    summary = first_sentence(app.env, name)
    if not summary and front_page(folder, titles) == name:
        pages = [titles[each].astext() for each in _contents(folder, app)]
        summary = ", ".join(pages[:_MOST_TITLES]) + (", …" if pages[_MOST_TITLES:] else "")
    link = make_refnode(app.builder, page, name, None, nodes.Text(titles[name].astext()))
    return nodes.list_item("", nodes.paragraph("", "", link, nodes.inline(text=summary)))


def _leads_to(folder: str, app: Sphinx) -> list[str]:
    """A list of one folder would say nothing, so that folder's own folders are added."""
    pages = _contents(folder, app)
    inner = posixpath.dirname(pages[0]) if len(pages) == 1 else folder
    if inner == folder:
        return pages
    return pages + [page for page in _contents(inner, app) if posixpath.dirname(page) != inner]


def _contents(folder: str, app: Sphinx) -> list[str]:
    pages = app.env.titles
    folders = {posixpath.dirname(page) for page in pages}
    fronts = {front_page(each, pages) for each in folders if each and posixpath.dirname(each) == folder}
    inside = {page for page in pages if posixpath.dirname(page) == folder}
    own = {page for page in inside if "orphan" not in app.env.metadata[page]}
    own -= {front_page(folder, pages), *fronts}
    by_title = sorted(own, key=lambda page: (pages[page].astext().lower(), page))
    return [*sorted(filter(None, fronts)), *by_title]
