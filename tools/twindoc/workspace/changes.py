"""Which results a branch may have changed."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from twindoc.api.record import read_apis
from twindoc.document import Document
from twindoc.library import Library
from twindoc.project import toml
from twindoc.project.git import Branch
from twindoc.readers.names import names_in
from twindoc.workspace import targets
from twindoc.workspace.changed_code import ChangedCode
from twindoc.workspace.including import included
from twindoc.workspace.settings import Settings
from twindoc.workspace.workspace import (
    Evidence,
    Workspace,
    code_stamp,
    description,
    question_name,
    twin_files,
)


class Changes:
    def __init__(self, branch: Branch, settings: Settings) -> None:
        self._branch, self._settings = branch, settings
        self._code = ChangedCode(branch)

    @classmethod
    def since(cls, reference: str, settings: Settings) -> Changes:
        return cls(Branch.since(reference), settings)

    def has(self, file: Path) -> bool:
        """Every result rests on the settings, so with them every file counts as changed."""
        return self._has_settings or file.resolve() in self._branch.files

    @cached_property
    def _has_settings(self) -> bool:
        file = self._settings.table.path.resolve()
        if any(glossary.resolve() in self._branch.files for glossary in self._settings.glossaries):
            return True
        if file not in self._branch.files:
            return False
        try:
            before = toml.loads(self._branch.before(file).decode("utf-8-sig", errors="replace"))
        except toml.TOMLDecodeError:
            return True
        return self._settings.table.values not in (before, before.get("tool", {}).get("twindoc"))

    def affects(self, name: str, library: Library, code: bool = False) -> bool:
        """Has the object's definition changed? With `code`, so do the helpers in its file count."""
        return self._has_settings or self._code.affects(name, library, code)

    def touch(self, evidence: Evidence, library: Library) -> bool:
        """Has anything changed that a result rested on? Most questions are about the file that they name."""
        tests: dict[Callable[[Workspace, str], object], Callable[[str], bool]] = {
            description: lambda name: self.affects(name, library),
            twin_files: lambda page: self._settings.marks.key(os.path.realpath(page)) in self._keys,
            targets.label_verdict: self._had_label,
            targets.is_label: self._had_label,
            targets.file_verdict: self._had_file,
            code_stamp: lambda _: False,
        }
        by_name = {question_name(question): test for question, test in tests.items()}
        return any(by_name.get(question, self._has_path)(subject) for question, subject in evidence)

    def _has_path(self, path: str) -> bool:
        return "\n" not in path and self.has(Path(path))

    @cached_property
    def _keys(self) -> set[tuple[str, ...]]:
        return {self._settings.marks.key(str(file)) for file in self._branch.files}

    def _had_label(self, root_and_label: str) -> bool:
        return root_and_label.partition("\n")[2] in self._lost_labels

    @cached_property
    def _lost_labels(self) -> set[str]:
        lost: set[str] = set()
        for file in (file for file in self._branch.files if file.suffix.lower() in targets.SUFFIXES):
            old, new = (
                names_in(data.decode("utf-8-sig", errors="replace"))
                for data in (self._branch.before(file), self._branch.after(file))
            )
            lost |= {*old.labels, *old.titles} - {*new.labels, *new.titles}
        return lost

    def _had_file(self, question: str) -> bool:
        paths = targets.paths_asked_for(question)
        return any(file.is_relative_to(os.path.realpath(path)) for path in paths for file in self._deleted)

    @cached_property
    def _deleted(self) -> list[Path]:
        return [file for file in self._branch.files if not file.exists()]

    def affects_page(self, page: Document, workspace: Workspace) -> bool:
        """It, its twin, what they include, or what it declares or copies."""
        evidence: Evidence = {}
        with workspace.noting(evidence):
            workspace.source(page.source.path)
            for each in filter(None, (page, workspace.english_twin(page.source.path))):
                list(included(workspace, each))
            for name in {api.name for api in read_apis(page)} | {copy.name for copy in page.copies}:
                workspace.ask(description, name)
        return self.touch(evidence, workspace.library)
