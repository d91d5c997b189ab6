"""From the command line's targets to the examples that they mean."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from twindoc.document import Copy, Document
from twindoc.document.document import split_target
from twindoc.examples.collect import docstrings
from twindoc.examples.collect.pages import written_examples
from twindoc.examples.collect.sphinx_doctest import configured
from twindoc.examples.model import Example, Failure, Result
from twindoc.examples.report.report import ExamplesReport
from twindoc.library import Description, NotFound
from twindoc.library.worker.visibility import is_public_module
from twindoc.project.discovery import discover
from twindoc.project.files import error_at, nearest_conf, read_source, repository_of, shown
from twindoc.project.messages import Language, Text, TwindocError, own_failure
from twindoc.readers import CODE_SUFFIXES, PAGE_SUFFIXES, is_code
from twindoc.text.source import Source
from twindoc.workspace.changes import Changes
from twindoc.workspace.shown import is_of_other_versions
from twindoc.workspace.workspace import Evidence, Workspace, content

SUFFIXES = (*PAGE_SUFFIXES, *CODE_SUFFIXES)  # of the files that can hold examples
_NAME = re.compile(r"[^\W\d]\w*(?:\.\w+)*(?::.+)?")
_FILE_TYPE = re.compile(r"\.(?:py|rst|md|txt|ipynb)$")
_NAME_THE_PACKAGE = Text("; name the package in the settings", "；请在设置中指定 package")


class Collector:
    """Gathers examples, each once. What it cannot read or resolve goes into `report`."""

    def __init__(self, workspace: Workspace, language: Language) -> None:
        settings = workspace.settings
        self.workspace, self.settings, self.library = workspace, settings, workspace.library
        self.examples: list[Example] = []
        self.pages: list[Document] = []
        # The docstrings that were asked for themselves, and not through a page.
        self.apis: list[Description] = []
        self.code: list[Source] = []
        self.evidence: dict[str, Evidence] = {}  # by a page's name, what its own examples were read from
        self.report = ExamplesReport(language, has_package=bool(settings.package))
        self._packages = {settings.package.partition(".")[0]} if settings.package else set()  # documented
        self.import_path: list[str] = list(settings.path)
        self._identities: set[object] = set()
        self._places: set[tuple[str, int]] = set()

    @property
    def package(self) -> str | None:
        """The package to import before forking. None if there are several, which might disturb each other."""
        folders = {example.folder for example in self.examples if example.folder}
        return next(iter(self._packages)) if len(self._packages) == 1 and len(folders) < 2 else None

    def add_targets(self, targets: Iterable[str]) -> None:
        """With no target: the pages and the package of the settings."""
        settings, targets = self.settings, list(targets)
        if not targets:
            for path in self.default_files():
                self.add_file(path)
            if settings.package:
                self.add_name(settings.package)
        for target in targets:
            if self._is_name(target):
                self.add_name(target)
            else:
                for path in discover([Path(target)], SUFFIXES, settings.exclude):
                    self.add_file(path)

    def default_files(self) -> list[Path]:
        """With no package to go by, the Python files beside the pages stand in for it."""
        suffixes = PAGE_SUFFIXES if self.settings.package else SUFFIXES
        return discover([self.settings.source], suffixes, self.settings.exclude)

    def _is_name(self, target: str) -> bool:
        """A folder counts as a name if it is the very package that the name imports."""
        if not _NAME.fullmatch(target) or _FILE_TYPE.search(target):
            return False
        if (package := Path(target, "__init__.py")).is_file():
            file = self.library.describe(target).file
            return file is not None and package.samefile(file)
        return not Path(target).exists()

    def add_name(self, target: str) -> None:
        name, block = split_target(target)
        description = self.library.describe(name)
        self._packages.add(name.partition(".")[0])
        if description.kind == "module" and not block:
            self._add_module(description)
            return
        self.apis.append(description)
        with self.reading(description.file or name):
            # With no example at all, asking for the first raises the error that says so.
            found = docstrings.described_examples(description, block or None)
            for example in found or docstrings.described_examples(description, ""):
                self._add(example, asked_for=True)

    @contextmanager
    def reading(self, path: Path | str) -> Iterator[None]:
        """A fault of twindoc's own costs one error, and the other files are still read."""
        try:
            yield
        except TwindocError:
            raise
        except Exception as error:
            failure = error_at(Path(path), None, own_failure(error, Text("reading examples", "示例读取器")))
            if all(failure.text != each.text for each in self.report.unreadable):
                self.report.unreadable.append(failure)

    def add_file(self, path: Path) -> None:
        with self.reading(path):
            self._add_file(path)

    def _add_file(self, path: Path) -> None:
        try:
            if is_code(path):
                self._add_python(self.workspace.source(path))
                return
            page = self.workspace.page(path)
        except TwindocError as error:
            self.report.unreadable.append(error)
            return
        name = self.name_of(path)
        if is_of_other_versions(self.workspace, page):
            self.report.old_pages.add(name)
        with self.workspace.noting(self.evidence.setdefault(name, {})):
            self.workspace.ask(content, str(path))
            for example in written_examples(page, name, self.workspace):
                self._add(example)
        self.pages.append(page)
        for copy in page.copies:
            if copy.part != "text":
                self._add_copy(copy, page.source)

    def keep_touched(self, changes: Changes) -> None:
        """For a branch that changed only pages. A page runs whole, with the examples that it copies."""
        names = {name for name, evidence in self.evidence.items() if changes.touch(evidence, self.library)}
        self.pages = [page for page in self.pages if self.name_of(page.source.path) in names]
        names |= {copy.name for page in self.pages for copy in page.copies}
        paths = {shown(page.source.path) for page in self.pages}
        self.examples = [example for example in self.examples if example.name in names]
        self.report.results = [result for result in self.report.results if result.path in paths]
        self.apis, self.code, self.report.without_example = [], [], []

    def name_of(self, page: Path) -> str:
        """From the settings' folder, so that skip patterns hold wherever twindoc is run."""
        if page.resolve().is_relative_to(self.settings.root):
            return page.resolve().relative_to(self.settings.root).as_posix()
        return shown(page)

    def _add(self, example: Example, asked_for: bool = False) -> None:
        """A name that was asked for gets its own result, even as an alias of another."""
        key = (example.name, example.identity)
        if key not in self._identities and (asked_for or example.identity not in self._identities):
            self._identities |= {key, example.identity}
            self._places.add((example.path, example.line))
            self.examples.append(self._configured(example))

    def _configured(self, example: Example) -> Example:
        """A docstring is shown in the pages, so their `conf.py` holds for it too."""
        if not example.session:
            return example
        start = self.settings.source if example.module else example.file.parent
        # For a page outside the project, the search ends at the top of what the page belongs to.
        tops = self.settings.root, repository_of(start), self.settings.source.resolve(), start
        if folder := nearest_conf(start, next(top for top in tops if top and start.is_relative_to(top))):
            with suppress(TwindocError):
                return configured(example, self.workspace.source(folder / "conf.py").text)
        return example

    def _add_copy(self, copy: Copy, source: Source) -> None:
        path, line = shown(source.path), source.line_number(copy.target.start)
        unrun = Result(copy.name, copy.block or "1", path, line, "skip")
        package = copy.name.partition(".")[0]
        if package and (package in self._packages or not self._packages):
            try:
                self.library.describe(package)
            except NotFound as error:  # the wrong Python, most likely: every other line would fail too
                if self.settings.package or not self.settings.table.values:
                    raise error_at(source.path, line, error.text) from None
                # The settings do without the package, as `init` leaves them if it does not import.
                self.report.results.append(replace(unrun, reason=error.text.then(_NAME_THE_PACKAGE)))
                return
        try:
            description = self.library.describe(copy.name)
            self._packages.add(package)
            fallback = source, copy.target.start
            with self.reading(description.file or source.path):
                for example in docstrings.described_examples(description, copy.block, fallback):
                    self._add(example)
        except TwindocError as error:
            self.report.results.append(unrun.failing(Failure(line, error.text)))

    def _add_module(self, module: Description) -> None:
        apis = self.library.public_apis(module.name)
        covered, public = set(), set()
        for api in apis:
            with self.reading(api.file or api.name):
                for example in docstrings.described_examples(api):
                    self._add(example)
                    public.add(example.text)
                    covered |= {api.name, api.name.rpartition(".")[0]}
        for api in apis:
            if api.kind in ("function", "class") and api.name not in covered:
                with self.reading(api.file or api.name):
                    self.report.without_example.append(docstrings.described_without_example(api))
        self.apis += apis
        files = discover([module.home], CODE_SUFFIXES, self.settings.exclude) if module.home else []
        for path in files:  # private docstrings are read without being imported
            try:
                with self.reading(path):
                    self._add_docstrings(read_source(path), public)
            except TwindocError as error:
                self.report.unreadable.append(error)

    def _add_python(self, source: Source) -> None:
        module, folder = docstrings.module_of(source.path)
        found = self._add_docstrings(source)
        is_public_submodule = "." in module and is_public_module(module)
        if found or is_public_submodule:  # and so not a script, such as conf.py
            self.report.without_example += docstrings.file_without_example(source, module, found)
        self.code.append(source)
        if found:
            self._packages.add(module.partition(".")[0])
            if str(folder) not in self.import_path:
                self.import_path.append(str(folder))

    def _add_docstrings(self, source: Source, public: Collection[str] = ()) -> list[Example]:
        """Leaves out examples already found under a public name, by their place or by their text."""
        found = list(docstrings.file_examples(source))
        unplaced = [each for each in found if (each.path, each.line) not in self._places]
        for example in unplaced:
            if example.text not in public:
                self._add(example)
        return found
