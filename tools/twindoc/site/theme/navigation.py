"""The sidebar, the breadcrumbs and the links to the next page.

Sphinx copies the whole site's contents for each page's sidebar, which takes quadratic time.
This one is written as a string, and opens only the way to the current page.
"""

import re
from collections.abc import Iterator
from functools import cache
from html import escape
from pathlib import Path
from typing import Any, cast

from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment import BuildEnvironment
from sphinx.util.osutil import relative_uri

from twindoc.project.cache import digest
from twindoc.site.extension.notes import all_notes, changed_for
from twindoc.site.theme.tree import Tree, TreeNode

_CROWD = 30  # more pages than this in a folder above the current one would only be in the way
_SIDEBAR = re.compile("<!--sidebar-->.*?<!--/sidebar-->", re.DOTALL)


class Navigation:
    """Pages of one folder have much the same sidebar, so its pieces are kept."""

    def update(self, app: Sphinx, env: BuildEnvironment) -> set[str]:
        """Gives the pages whose navigation has changed. A new sidebar alone is put into the file as it is."""
        self.tree = Tree(env)
        self._address = cache(app.builder.get_target_uri)
        self._item, self._relative = cache(self._write_item), cache(relative_uri)
        outdated = changed_for(env, "neighbours", {page: self._neighbours(page) for page in env.all_docs})
        for page in env.all_docs:
            sidebar, before = self._sidebar(page), all_notes(env)[page].extras.get("sidebar")
            if changed_for(env, "sidebar", {page: digest(sidebar)}):
                file = Path(cast(StandaloneHTMLBuilder, app.builder).get_outfilename(page))
                html = file.read_text("utf-8", "replace") if before and file.exists() else ""
                if (old := _SIDEBAR.search(html)) and digest(old[0]) == before:  # a theme may have changed it
                    file.write_text(html.replace(old[0], sidebar), "utf-8")
                else:
                    outdated.add(page)
        return outdated

    def fill_context(self, _app: Sphinx, page: str, _template: str, context: dict[str, Any], *_: Any) -> None:
        context.update(self._neighbours(page), toctree=lambda **_: self._sidebar(page))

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

    def _sidebar(self, page: str) -> str:
        entry = self.tree.entries.get(page, self.tree.root)
        items = "".join(self._items(self.tree.root, [*entry.ancestors(), entry], self._start(page), 1))
        return f"<!--sidebar-->{items.replace('<ul></ul>', '')}<!--/sidebar-->"

    def _neighbours(self, page: str) -> dict[str, Any]:
        def related(entry: TreeNode) -> dict[str, str]:
            return {"link": self._link(entry, self._start(page)), "title": escape(entry.title)}

        if page not in self.tree.entries:
            return {}
        order, position = self.tree.order, self.tree.position[page]
        return {
            "parents": list(map(related, order[position].ancestors()[1:])),
            "prev": related(order[position - 1]) if position else None,
            "next": related(order[position + 1]) if position + 1 < len(order) else None,
        }

    def _start(self, page: str) -> str:
        """An address that stands for any page of its folder."""
        return "".join(self._address(page).rpartition("/")[:2]) + "+"
