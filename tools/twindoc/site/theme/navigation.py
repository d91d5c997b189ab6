"""The sidebar, the breadcrumbs and the links to the next page.

Sphinx copies the whole site's contents for each page's sidebar, which takes quadratic time.
This one is written as a string, and opens only the way to the current page.
"""

from collections.abc import Callable, Iterator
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

_trees: WeakKeyDictionary[BuildEnvironment, Tree] = WeakKeyDictionary()


def tree_of(env: BuildEnvironment) -> Tree:
    return _trees[env]


def update_tree(_app: Sphinx, env: BuildEnvironment) -> set[str]:
    """Any page may show another's title or link to its labels, so a change to those rewrites all."""
    tree = _trees[env] = Tree(env)
    outline = [(entry.target, entry.title, entry.caption, len(entry.children)) for entry in tree.root.walk()]
    targets = sorted(target for domain in env.domains.sorted() for target in domain.get_objects())
    # Markdown links to headings too. MyST's record of each begins with its line, which is left out.
    slugs = {page: data.get("myst_slugs", {}) for page, data in sorted(env.metadata.items())}
    headings = [(page, slug, place[1:]) for page in slugs for slug, place in slugs[page].items()]
    return changed_for(env, "tree", dict.fromkeys(env.all_docs, digest(outline, targets, headings)))


def _sidebar(way: list[TreeNode], link: Callable[[TreeNode], str]) -> str:
    """In Sphinx's own markup, which every theme styles. `way` leads from the root to the page."""

    def items(parent: TreeNode, level: int) -> Iterator[str]:
        children = parent.children
        is_passed = parent not in way or any(child.children and child in way for child in children)
        if is_passed and sum(not child.listed and not child.children for child in children) > _CROWD:
            children = [child for child in children if child.listed or child.children]
        yield "<ul>"
        for child in children:
            if child.caption and level == 1:
                caption = f'<span class="caption-text">{escape(child.caption)}</span>'
                yield f'</ul><p class="caption" role="heading">{caption}</p><ul>'
            is_open = child in way or (len(children) == 1 and bool(child.children))
            state = " current" if is_open else " twindoc-closed" if child.children else ""
            current = "current " if child is way[-1] else ""
            kind = f"{current}reference {'internal' if child.is_page else 'external'}"
            yield f'<li class="toctree-l{level}{state}">'
            yield f'<a class="{kind}" href="{escape(link(child))}">{escape(child.title)}</a>'
            if is_open:
                yield from items(child, level + 1)
            yield "</li>"
        yield "</ul>"

    return "".join(items(way[0], 1)).replace("<ul></ul>", "")


def fill_context(app: Sphinx, page: str, _template: str, context: dict[str, Any], _doctree: object) -> None:
    tree = _trees[app.env]
    here = app.builder.get_target_uri(page)
    folders: dict[str, str] = {}  # working out a relative address is slow, and siblings share theirs

    def link(entry: TreeNode) -> str:
        if not entry.is_page:
            return entry.target
        folder, slash, file = app.builder.get_target_uri(entry.target).rpartition("/")
        if folder not in folders:
            folders[folder] = relative_uri(here, f"{folder}{slash}-")[:-1]
        return folders[folder] + file or "./"

    def related(entry: TreeNode) -> dict[str, str]:
        return {"link": link(entry), "title": escape(entry.title)}

    entry = tree.entries.get(page, tree.root)
    context["toctree"] = lambda **_: _sidebar([*entry.ancestors(), entry], link)
    if page in tree.entries:
        position = tree.position[page]
        context["parents"] = list(map(related, entry.ancestors()[1:]))
        context["prev"] = related(tree.order[position - 1]) if position else None
        context["next"] = related(tree.order[position + 1]) if entry is not tree.order[-1] else None
