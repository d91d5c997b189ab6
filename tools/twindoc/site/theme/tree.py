"""The site's pages as a tree: by their toctrees, and by their folders where no toctree lists them."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, field

from sphinx import addnodes
from sphinx.environment import BuildEnvironment

from twindoc.workspace.pairing import front_page

LISTING = "twindoc-listing"  # in a page's metadata: it was generated only to list its folder
LIST_PLACE = "twindoc-folder"  # the comment that holds that list's place


@dataclass(eq=False)
class TreeNode:
    target: str  # a page's name, or an address
    title: str
    is_page: bool = True
    caption: str = ""  # of the toctree that it opens
    listed: bool = True  # by a toctree
    parent: TreeNode | None = field(default=None, repr=False)
    children: list[TreeNode] = field(default_factory=list)

    def walk(self) -> Iterator[TreeNode]:
        yield self
        for child in self.children:
            yield from child.walk()

    def ancestors(self) -> list[TreeNode]:
        """From the root down."""
        return [*self.parent.ancestors(), self.parent] if self.parent else []

    def adopt(self, child: TreeNode) -> None:
        child.parent = self
        self.children.append(child)


class Tree:
    def __init__(self, env: BuildEnvironment) -> None:
        self._env = env
        self.entries: dict[str, TreeNode] = {}
        self.root = self._enter(env.config.root_doc)
        included = set().union(*env.included.values())
        listed = {page for pages in env.toctree_includes.values() for page in pages}
        # Pages that a toctree lists go last: most will have come in with the page that holds it.
        for page in sorted(env.titles, key=lambda page: (page in listed, page)):
            if page not in included and not {"orphan", LISTING} & env.metadata[page].keys():
                self._place(page)
        for entry in self.entries.values():
            by_folder = [child for child in entry.children if not child.listed]
            by_folder.sort(key=lambda child: (not child.children, child.title.lower()))
            entry.children = [child for child in entry.children if child.listed] + by_folder
        self.order = [entry for entry in self.root.walk() if entry.is_page]
        self.position = {entry.target: index for index, entry in enumerate(self.order)}

    def _enter(self, page: str, title: str | None = None) -> TreeNode:
        entry = self.entries[page] = TreeNode(page, title or self._env.titles[page].astext())
        for toctree in self._env.tocs[page].findall(addnodes.toctree):
            first = len(entry.children)
            for name, target in toctree["entries"]:
                if "://" in target:
                    entry.adopt(TreeNode(target, name or target, is_page=False))
                elif target in self._env.titles and target not in self.entries:
                    entry.adopt(self._enter(target, name))
            if entry.children[first:]:
                entry.children[first].caption = toctree.get("caption") or ""
        return entry

    def _place(self, page: str) -> TreeNode:
        if page not in self.entries:
            parent = self._parent_by_folder(page)
            if page not in self.entries:  # the parent's toctree may have brought it in
                entry = self._enter(page)
                entry.listed = False
                parent.adopt(entry)
        return self.entries[page]

    def _parent_by_folder(self, page: str) -> TreeNode:
        folder = page
        while folder := posixpath.dirname(folder):
            front = front_page(folder, self._env.titles)
            if front and front != page:
                return self._place(front)
        return self.root
