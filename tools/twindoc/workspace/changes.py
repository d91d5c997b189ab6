"""Which results a branch may have changed.

Only a change to a page is followed exactly. What code reads is not known until it runs, so a change to any
other file counts for the whole library, and one to a file that steers twindoc counts for everything.
"""

import os
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from twindoc.api.record import read_apis
from twindoc.document import Document
from twindoc.library import Description, Library
from twindoc.project.git import Branch
from twindoc.readers import CATALOGUE_SUFFIXES, PAGE_SUFFIXES
from twindoc.readers.names import names_in
from twindoc.workspace import targets
from twindoc.workspace import workspace as questions
from twindoc.workspace.dialects import CONFIGURATIONS
from twindoc.workspace.including import included
from twindoc.workspace.settings import Settings
from twindoc.workspace.verdicts import VERDICTS_FOLDER, read_file
from twindoc.workspace.workspace import Evidence, Workspace

_OF_PAGES = (*PAGE_SUFFIXES, *CATALOGUE_SUFFIXES, ".inc", ".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp")
_STEERING = (".gitignore", ".vitepress/config.*", *CONFIGURATIONS)
_RECORD_HEADS = tuple(b"# Written by `twindoc %s`" % name for name in (b"accept", b"translate", b"review"))


class Changes:
    def __init__(self, since: str, settings: Settings) -> None:
        self._branch, self._settings = Branch(since), settings

    def has(self, file: Path) -> bool:
        return self._has_everything or file.resolve() in self._branch.files

    @cached_property
    def _has_everything(self) -> bool:
        return any(map(self._steers, self._branch.files))

    def _steers(self, file: Path) -> bool:
        """The settings, the baseline and the word lists are in TOML, unless the settings name other files."""
        if any(map(file.match, _STEERING)) or file.is_symlink() or file.is_dir():  # the last is a submodule
            return True
        if file.suffix == ".toml":
            return not self._is_record(file)
        settings = self._settings
        baseline = settings.root / str(settings.table.table("lint").values.get("baseline", ""))
        return any(file == named.resolve() for named in (baseline, *settings.glossaries))

    def _is_record(self, file: Path) -> bool:
        if file.suffix != ".toml":
            return False
        return (self._branch.after(file) or self._branch.before(file)).startswith(_RECORD_HEADS)

    def has_code(self, library: Library) -> bool:
        """May the library, or an example, behave otherwise? Even a page may be a package's data."""
        return self._has_everything or self._has_more_than_pages or library.has_read(self._branch.files)

    @cached_property
    def _has_more_than_pages(self) -> bool:
        for file in self._branch.files:
            is_in_package = any((folder / "__init__.py").exists() for folder in file.parents)
            if is_in_package or not (file.suffix.lower() in _OF_PAGES or self._is_record(file)):
                return True
        return False

    def affects(self, name: str, library: Library) -> bool:
        """May an API be new, or have lost its page?"""
        short = name.rpartition(".")[2].encode()
        return self.has_code(library) or any(short in text for text in self._texts_before)

    @cached_property
    def _texts_before(self) -> list[bytes]:
        return [self._branch.before(file) for file in self._branch.files]

    def touch(self, evidence: Evidence, library: Library) -> bool:
        """Has anything changed that a result rested on? Most questions are about the file that they name."""
        tests: dict[Callable[[Workspace, str], object], Callable[[str], bool]] = {
            questions.description: lambda _: self.has_code(library),
            questions.verdict_on: lambda _: self.has_code(library),
            questions.twin_files: self._has_namesake,
            questions.chinese_twin_files: self._has_namesake,
            questions.has_faults_in: lambda _: False,
            questions.stored_faults: lambda keys: not self._faulted.isdisjoint(keys.split()),
            targets.label_verdict: self._had_label,
            targets.is_label: self._had_label,
            targets.file_verdict: self._had_file,
        }
        by_name = {questions.question_name(question): test for question, test in tests.items()}
        return any(by_name.get(question, self._has_path)(subject) for question, subject in evidence)

    def _has_path(self, path: str) -> bool:
        return "\n" not in path and self.has(Path(path))

    @cached_property
    def _faulted(self) -> set[str]:
        """The passages in which the branch's own review found faults."""
        folder = (self._settings.root / VERDICTS_FOLDER).resolve()
        files = self._branch.files.intersection(folder.glob("*.toml"))
        return {fault["passage"] for file in files for fault in read_file(file)[1]}

    def _has_namesake(self, page: str) -> bool:
        return self._key(os.path.realpath(page)) in self._keys

    @cached_property
    def _keys(self) -> set[tuple[str, ...]]:
        return {self._key(str(file)) for file in self._branch.files}

    def _key(self, page: str) -> tuple[str, ...]:
        """Twins under the settings' roots may share no folder."""
        key = self._settings.marks.key(page)
        return key[-1:] if self._settings.roots else key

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
            lost |= (old.labels | old.titles) - (new.labels | new.titles)
        return lost

    def _had_file(self, question: str) -> bool:
        paths = targets.paths_asked_for(question)
        return any(file.is_relative_to(os.path.realpath(path)) for path in paths for file in self._deleted)

    @cached_property
    def _deleted(self) -> list[Path]:
        return [file for file in self._branch.files if not file.exists()]

    def affects_page(self, page: Document, workspace: Workspace) -> bool:
        """For previews: it, its twin, what they include, or the file of what it declares or copies."""
        with workspace.noting() as evidence:
            workspace.source(page.source.path)
            for each in filter(None, (page, workspace.english_twin(page.source.path))):
                list(included(workspace, each))
        names = {api.name for api in read_apis(page)} | {copy.name for copy in page.copies}
        described = map(workspace.library.look_up, names)
        files = [Path(each.file) for each in described if isinstance(each, Description) and each.file]
        return any(map(self.has, files)) or self.touch(evidence, workspace.library)
