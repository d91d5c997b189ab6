"""Which results a branch may have changed."""

from __future__ import annotations

import ast
import os
import warnings
from functools import cached_property
from pathlib import Path

from twindoc.api.record import read_apis
from twindoc.document import Document
from twindoc.library import Library, NotFound
from twindoc.library.worker.visibility import is_public
from twindoc.project.git import Branch
from twindoc.readers import is_code
from twindoc.readers.python.strings import definitions
from twindoc.workspace.pairing import english_candidates
from twindoc.workspace.workspace import (
    Evidence,
    Workspace,
    code_stamp,
    description,
    question_name,
    twin_files,
)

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
        for file in (file for file in self._branch.files if is_code(file)):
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

    def touch(self, evidence: Evidence, library: Library) -> bool:
        """Has anything changed that a result rested on?"""
        for question, subject in evidence:
            if question == question_name(description):
                is_touched = self.affects(subject, library)
            elif question == question_name(twin_files):
                is_touched = any(
                    self.has(Path(twin)) for twin in english_candidates(os.path.abspath(subject))
                )
            else:
                is_touched = question != question_name(code_stamp) and self.has(Path(subject))
            if is_touched:
                return True
        return False

    def affects_page(self, page: Document, workspace: Workspace) -> bool:
        """It, its twin, or what it declares or copies."""
        evidence: Evidence = {}
        with workspace.noting(evidence):
            workspace.source(page.source.path)
            workspace.english_twin(page.source.path)
            for name in {api.name for api in read_apis(page)} | {copy.name for copy in page.copies}:
                workspace.ask(description, name)
        return self.touch(evidence, workspace.library)


def _outline(code: bytes) -> dict[str, str]:
    """Each public definition without its positions, so that one which only moved is the same."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(code)
    except (SyntaxError, ValueError):
        return {}
    public = {name: node for name, node in definitions(tree) if name and is_public(name.partition(".")[0])}
    rest = "".join(ast.dump(node) for node in tree.body if node not in public.values())
    return {name: ast.dump(node) for name, node in public.items()} | {_REST: rest}
