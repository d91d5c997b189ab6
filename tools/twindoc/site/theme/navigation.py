"""The sidebar, the breadcrumbs and the links to the next page.

Sphinx copies the whole site's contents for each page's sidebar, which takes quadratic time.
This one is written as a string, and opens only the way to the current page.
"""

from collections.abc import Iterator
from functools import cache
from html import escape
from typing import Any
from weakref import WeakKeyDictionary

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.osutil import relative_uri

from twindoc.project.cache import digest
from twindoc.site.extension.notes import changed_for
from twindoc.site.theme.tree import Tree, TreeNode

_CROWD = 30  # more pages than this in a folder above the current one would only be in the way


class _Navigation:
    """Pages of one folder have much the same sidebar, so its pieces are kept."""

    def __init__(self, app: Sphinx) -> None:
        self.tree = Tree(app.env)
        self._address = cache(app.builder.get_target_uri)
        self._item, self._relative = cache(self._write_item), cache(relative_uri)

    def _link(self, entry: TreeNode, start: str) -> str:
        if not entry.is_page:
            return entry.target
        folder, slash, file = self._address(entry.target).rpartition("/")
        return self._relative(start, f"{folder}{slash}-")[:-1] + file or "./"

    def _write_item(self, entry: TreeNode, start: str, level: int, is_open: bool, is_current: bool) -> str:
        state = " current" if is_open else " twindoc-closed" if entry.children else ""
        kind = f"{'current ' if is_current else ''}reference {'internal' if entry.is_page else 'external'}"
        link = f'<a class="{kind}" href="{escape(self._link(entry, start))}">{escape(entry.title)}</a>'
        return f'<li class="toctree-l{level}{state}">{link}'

    def _items(self, parent: TreeNode, way: list[TreeNode], start: str, level: int) -> Iterator[str]:
        """In Sphinx's own markup, which every theme styles. `way` leads from the root to the page."""
        children = parent.children
        is_passed = parent not in way or any(each.children and each.parent is parent for each in way)
        if is_passed and sum(not child.listed and not child.children for child in children) > _CROWD:
            children = [child for child in children if child.listed or child.children]
        yield "<ul>"
        for child in children:
            if child.caption and level == 1:
                caption = f'<span class="caption-text">{escape(child.caption)}</span>'
                yield f'</ul><p class="caption" role="heading">{caption}</p><ul>'
            is_open = child in way or (len(children) == 1 and bool(child.children))
            yield self._item(child, start, level, is_open, child is way[-1])
            if is_open:
                yield from self._items(child, way, start, level + 1)
            yield "</li>"
        yield "</ul>"

    def of(self, page: str) -> dict[str, Any]:
        tree = self.tree
        start = "".join(self._address(page).rpartition("/")[:2]) + "+"  # any page of its folder

        def related(entry: TreeNode) -> dict[str, str]:
            return {"link": self._link(entry, start), "title": escape(entry.title)}

        entry = tree.entries.get(page, tree.root)
        sidebar = "".join(self._items(tree.root, [*entry.ancestors(), entry], start, 1))
        shown: dict[str, Any] = {"toctree": sidebar.replace("<ul></ul>", "")}
        if page in tree.entries:
            position = tree.position[page]
            shown["parents"] = list(map(related, entry.ancestors()[1:]))
            shown["prev"] = related(tree.order[position - 1]) if position else None
            shown["next"] = related(tree.order[position + 1]) if entry is not tree.order[-1] else None
        return shown


_navigations: WeakKeyDictionary[BuildEnvironment, _Navigation] = WeakKeyDictionary()


def tree_of(env: BuildEnvironment) -> Tree:
    return _navigations[env].tree


def update_tree(app: Sphinx, env: BuildEnvironment) -> set[str]:
    """Gives the pages whose navigation has changed."""
    navigation = _navigations[env] = _Navigation(app)
    return changed_for(env, "navigation", {page: digest(navigation.of(page)) for page in env.all_docs})


def fill_context(app: Sphinx, page: str, _template: str, context: dict[str, Any], _doctree: object) -> None:
    shown = _navigations[app.env].of(page)
    context.update(shown, toctree=lambda **_: shown["toctree"])
