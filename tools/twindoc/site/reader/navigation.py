"""The sidebar, the breadcrumbs and the links to the next page.

Sphinx copies the whole site's contents for each page's sidebar, which takes quadratic time.
This one is written as a string, and opens only the way to the current page.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from html import escape
from typing import Any
from weakref import WeakKeyDictionary

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.osutil import relative_uri

from twindoc.project.cache import digest
from twindoc.site.reader.tree import Entry, Tree

_CROWD = 30  # more pages than this in a folder above the current one would only be in the way

_trees: WeakKeyDictionary[BuildEnvironment, Tree] = WeakKeyDictionary()


def tree_of(env: BuildEnvironment) -> Tree:
    return _trees[env]


def _grow(_app: Sphinx, env: BuildEnvironment) -> Iterable[str]:
    """Any page may show another's title or link to its labels, so a change to those rewrites all."""
    tree = _trees[env] = Tree(env)
    outline = [(entry.target, entry.title, entry.caption, len(entry.children)) for entry in tree.root.walk()]
    targets = sorted(target for domain in env.domains.sorted() for target in domain.get_objects())
    before, vars(env)["twindoc_outline"] = vars(env).get("twindoc_outline"), digest(outline, targets)
    return () if vars(env)["twindoc_outline"] == before else env.found_docs


def _items(parent: Entry, way: list[Entry], link: Callable[[Entry], str], level: int = 1) -> str:
    """In Sphinx's own markup, which every theme styles."""
    children = parent.children
    is_passed = any(child.children for child in way[level : level + 1])
    if is_passed and sum(not child.listed and not child.children for child in children) > _CROWD:
        children = [child for child in children if child.listed or child.children]
    parts = ["<ul>"]
    for child in children:
        if child.caption and level == 1:
            caption = f'<span class="caption-text">{escape(child.caption)}</span>'
            parts.append(f'</ul><p class="caption" role="heading">{caption}</p><ul>')
        on_the_way = " current" if child in way else " twindoc-closed" if child.children else ""
        here = "current " if child is way[-1] else ""
        opens = child.children and (child in way or len(parent.children) == 1)
        parts.append(
            f'<li class="toctree-l{level}{" current" if opens else on_the_way}">'
            f'<a class="{here}reference {"internal" if child.is_page else "external"}" '
            f'href="{escape(link(child))}">{escape(child.title)}</a>'
            f"{_items(child, way if child in way else [*way, parent], link, level + 1) if opens else ''}</li>"
        )
    return "".join([*parts, "</ul>"]).replace("<ul></ul>", "")


def _fill_context(
    app: Sphinx, page: str, _template: str, context: dict[str, Any], _doctree: nodes.document | None
) -> None:
    if app.builder.name not in ("html", "dirhtml"):
        return
    tree = tree_of(app.env)
    here = app.builder.get_target_uri(page)
    folders: dict[str, str] = {}  # working out a relative address is slow, and siblings share theirs

    def link(entry: Entry) -> str:
        if not entry.is_page:
            return entry.target
        folder, slash, file = app.builder.get_target_uri(entry.target).rpartition("/")
        if folder not in folders:
            folders[folder] = relative_uri(here, f"{folder}{slash}-")[:-1]
        return folders[folder] + file or "./"

    def related(entries: list[Entry]) -> list[dict[str, str]]:
        return [{"link": link(entry), "title": escape(entry.title)} for entry in entries]

    entry = tree.entries.get(page, tree.root)
    context["toctree"] = lambda **_: _items(tree.root, [*entry.ancestors(), entry], link)
    if page in tree.entries:
        position = tree.position[page]
        context["parents"] = related(entry.ancestors()[1:])
        context["prev"] = next(iter(related(tree.order[max(position - 1, 0) : position])), None)
        context["next"] = next(iter(related(tree.order[position + 1 : position + 2])), None)


def register(app: Sphinx) -> None:
    app.connect("env-updated", _grow)
    app.connect("html-page-context", _fill_context, priority=100)  # before a theme reads the toctree
    app.connect("config-inited", lambda _app, config: config.suppress_warnings.append("toc.not_included"))
