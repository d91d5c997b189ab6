"""Which pages and APIs a branch has touched."""

from __future__ import annotations

import ast
import warnings
from functools import cached_property
from pathlib import Path

from twindoc.api.pairing import twin_file
from twindoc.api.record import read_apis
from twindoc.library import Library, NotFound
from twindoc.pages.copies import copies
from twindoc.pages.model import Page
from twindoc.pages.parser import parse
from twindoc.pages.python import definitions
from twindoc.project.git import Branch
from twindoc.project.language import TwindocError
from twindoc.project.source import Source

_REST = "<rest>"  # of a module: its constants, imports and private helpers


class Changes:
    def __init__(self, branch: Branch) -> None:
        self._branch = branch

    @classmethod
    def since(cls, reference: str) -> Changes:
        return cls(Branch.since(reference))

    def has(self, file: Path) -> bool:
        return file.resolve() in self._branch.files

    @cached_property
    def _definitions(self) -> dict[Path, tuple[set[str], set[str]]]:
        """For each changed Python file: all that it defines, and what of that has changed."""
        found = {}
        for file in (file for file in self._branch.files if file.suffix == ".py"):
            old, new = (
                _outline(self._branch.before(file)),
                _outline(file.read_bytes() if file.is_file() else b""),
            )
            found[file] = set(new), {name for name in old | new if old.get(name) != new.get(name)}
        return found

    def affects(self, name: str, library: Library, code: bool = False) -> bool:
        """Has the object's definition changed? With `code`, so do the helpers in its file count."""
        if not self._definitions:
            return False
        try:
            api = library.describe(name)
        except NotFound:  # did the branch remove it?
            short = name.rpartition(".")[2]
            return any(self._mentions(file, short) for file in self._definitions)
        defined, changed = self._definitions.get(Path(api.file or "").resolve(), (set(), set()))
        is_generated = api.qualname not in defined
        return api.qualname in changed or (bool(changed) and is_generated) or (code and _REST in changed)

    def _mentions(self, file: Path, word: str) -> bool:
        return word.encode() in self._branch.before(file)

    def affects_page(self, page: Page, library: Library) -> bool:
        if self._has_either(page.source.path):
            return True
        names = {api.name for api in read_apis(page)} | {copy.name for copy in copies(page)}
        return any(self.affects(name, library) for name in names)

    def affects_file(self, file: Path, library: Library) -> bool:
        if file.suffix == ".py" or self._has_either(file) or not self._definitions:
            return self._has_either(file)
        try:
            return self.affects_page(parse(Source.read(file)), library)
        except TwindocError:  # it was as unreadable before the branch
            return False

    def _has_either(self, file: Path) -> bool:
        twin = twin_file(file)
        return self.has(file) or (twin is not None and self.has(twin))


def _outline(code: bytes) -> dict[str, str]:
    """Each public definition without its positions, so that one which only moved is the same."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(code)
    except (SyntaxError, ValueError):
        return {}
    public = {name: node for name, node in definitions(tree) if name and name[0] != "_"}
    rest = "".join(ast.dump(node) for node in tree.body if node not in public.values())
    return {name: ast.dump(node) for name, node in public.items()} | {_REST: rest}
