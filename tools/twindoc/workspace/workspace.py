"""The workspace: settings, pairing, unsaved buffers, parsed documents and the library."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, TypeVar, cast

from twindoc import readers
from twindoc.library import Description, Library
from twindoc.project import cache
from twindoc.project.evidence import EvidenceMemo
from twindoc.project.files import read_source
from twindoc.project.messages import Text, TwindocError
from twindoc.text.source import Source
from twindoc.workspace import learnt
from twindoc.workspace.dialects import Dialect, dialect_in
from twindoc.workspace.settings import Settings
from twindoc.workspace.twins import Twins
from twindoc.workspace.verdicts import VERDICTS_FOLDER, FoundFault, Verdicts, read_verdicts

if TYPE_CHECKING:
    from twindoc.alignment.passages import Passage
    from twindoc.api.style import Style
    from twindoc.document import Document
    from twindoc.glossary import Glossary
    from twindoc.language.lexicon import Lexicon
    from twindoc.workspace.targets import Targets

Answer = TypeVar("Answer")
Evidence = dict[tuple[str, str], str]  # by question and subject, a digest of the answer

_DOCUMENTS_KEPT = 16
_SHARDS = 32  # many small files in the cache, so that one edited page rewrites little
_question_named = lru_cache(resolve_name)


class Workspace(AbstractContextManager["Workspace"]):
    """Whatever goes through `ask` can be noted, and a result holds for as long as those answers do."""

    def __init__(self, settings: Settings, library: Library | None = None, use_cache: bool = True) -> None:
        self.settings, self.use_cache = settings, use_cache
        self.library = library or Library(settings.python, settings.path, use_cache)
        self.words_file = settings.root / learnt.NAME
        self.verdicts_folder = settings.root / VERDICTS_FOLDER
        self.buffers: dict[Path, str] = {}  # by absolute path, text that stands in for the file's
        self._evidence: Evidence | None = None
        self._remembered: dict[object, Any] = {}
        self.parsed = lru_cache(_DOCUMENTS_KEPT)(partial(readers.read, boxes=settings.boxes))

    # A run that the cache answers needs none of these, nor their imports.
    @cached_property
    def style(self) -> Style:
        from twindoc.api.style import HEADINGS, Style

        self.settings.table.table("style").table("headings").allow_only(*HEADINGS)
        return self.settings.section("style", Style)

    @cached_property
    def glossary(self) -> Glossary:
        from twindoc.glossary import load_glossary

        return load_glossary(self.settings.glossaries)

    @cached_property
    def lexicon(self) -> Lexicon:
        from twindoc.language.lexicon import Lexicon

        return Lexicon(self.glossary.word_pairs(), learnt.read_learnt(self.words_file))

    @property
    def verdicts(self) -> Verdicts:
        return self.once(read_verdicts, self.verdicts_folder, self.use_cache)

    def forget_files(self) -> None:
        """For a workspace that lives on while files come and go."""
        self._remembered.clear()

    def once(self, look: Callable[..., Answer], *arguments: object) -> Answer:
        """What a look at the disk gives, until `forget_files`."""
        if (look, arguments) not in self._remembered:
            self._remembered[look, arguments] = look(*arguments)
        return cast(Answer, self._remembered[look, arguments])

    def memo(self, name: str, *choices: object) -> EvidenceMemo:
        """For a result of each file, which also rests on the settings and on these choices."""
        glossaries = list(map(cache.content_digest, self.settings.glossaries))
        return EvidenceMemo(name, cache.digest(self.settings, glossaries, choices, Path.cwd()), _SHARDS)

    def targets(self, root: str) -> Targets:
        from twindoc.workspace.targets import saved_targets, with_buffers

        return with_buffers(self.once(saved_targets, root, self.use_cache), self.buffers)

    def ask(self, question: Callable[[Workspace, str], Answer], subject: str) -> Answer:
        """A question is a function at the top of its module, so that it can be asked again by name."""
        if self._evidence is None:
            return question(self, subject)
        key = question_name(question), subject
        try:
            answer = question(self, subject)
        except TwindocError as error:
            self._evidence[key] = cache.digest(error.text)
            raise
        self._evidence[key] = cache.digest(answer)
        return answer

    @contextmanager
    def noting(self, evidence: Evidence | None = None) -> Iterator[Evidence]:
        outer, self._evidence = self._evidence, {} if evidence is None else evidence
        try:
            yield self._evidence
        finally:
            self._evidence = outer

    def still_holds(self, evidence: Evidence, today: Evidence | None = None) -> bool:
        """`today` gathers the answers, for a caller who asks about many results at one moment."""
        today = {} if today is None else today
        for (name, subject), answer in evidence.items():
            if (name, subject) not in today:
                with self.noting(today), suppress(TwindocError):  # an error is noted as an answer is
                    self.ask(_question_named(name), subject)
            if today[name, subject] != answer:
                return False
        return True

    def source(self, path: Path) -> Source:
        self.ask(content, str(path))
        text = self.buffers.get(path.absolute()) if self.buffers else None
        if text is None:
            return read_source(path)
        with suppress(TwindocError):  # a buffer will be saved in the encoding that its file has
            return replace(read_source(path), text=text)
        return Source(path, text)

    def page(self, path: Path) -> Document:
        return self.parsed(self.source(path))[0]

    def exists(self, path: Path) -> bool:
        return self.ask(existence, str(path))

    def english_twin(self, path: Path) -> Document | None:
        """One that cannot be read is reported when it is checked itself."""
        for twin in self.ask(twin_files, str(path)):
            try:
                page = self.page(Path(twin))
            except TwindocError:
                return None
            if not page.is_chinese:
                return page
        return None

    def passages(self, page: Document) -> list[Passage]:
        """The blocks of a Chinese page, a docstring or a catalogue, beside the English that says the same."""
        from twindoc.workspace.counterpart import Counterpart

        return Counterpart(page, self).passages

    def is_chinese(self, path: Path) -> bool:
        try:
            return not self.source(path).text.isascii() and self.page(path).is_chinese
        except TwindocError:  # whoever reads the page reports why it cannot be read
            return True

    def describe(self, name: str) -> Description | Text | None:
        """The object, or why there is none. None when nobody can tell: it is not the package's, say."""
        package = self.settings.package
        if not package or not f"{name}.".startswith(f"{package}."):
            return None
        return self.ask(description, name)

    def check_package(self) -> None:
        """One clear error if the package does not import, instead of one for each page."""
        if self.settings.package:
            self.library.describe(self.settings.package)

    def __exit__(self, *_: object) -> None:
        self.library.close()


def question_name(question: Callable[[Workspace, str], object]) -> str:
    return f"{question.__module__}:{question.__name__}"


def content(workspace: Workspace, path: str) -> str:
    text = workspace.buffers.get(Path(path).absolute()) if workspace.buffers else None
    return cache.content_digest(path) if text is None else cache.digest(text)


def dialect_of(workspace: Workspace, _subject: str) -> Dialect:
    return workspace.once(dialect_in, workspace.settings.root)


def existence(_workspace: Workspace, path: str) -> bool:
    return os.path.exists(path)


def twin_files(workspace: Workspace, path: str) -> list[str]:
    return workspace.once(_twins, workspace).english_for(os.path.abspath(path))


def chinese_twin_files(workspace: Workspace, path: str) -> list[str]:
    return workspace.once(_twins, workspace).chinese_for(os.path.abspath(path))


def _twins(workspace: Workspace) -> Twins:
    settings = workspace.settings
    top = os.path.commonpath([settings.root, settings.source.resolve()])
    is_known = settings.table.path.exists() or (settings.root / ".git").exists()
    return Twins(settings.marks, str(settings.root), top if is_known else "", settings.roots)


def has_faults_in(workspace: Workspace, language: str) -> bool:
    return language in workspace.once(_faulted_sides, workspace)


def _faulted_sides(workspace: Workspace) -> set[str]:
    return {fault.side for faults in workspace.verdicts.values() for fault in faults}


def stored_faults(workspace: Workspace, keys: str) -> list[FoundFault]:
    return [fault for key in keys.split() for fault in workspace.verdicts.get(key, ())]


def description(workspace: Workspace, name: str) -> Description | Text | None:
    return workspace.library.look_up(name)


def verdict_on(workspace: Workspace, use: str) -> Any:
    with suppress(TwindocError):  # a module may end the worker as it loads
        return workspace.library.ask("describe.uses:judge", use)
    return {}
