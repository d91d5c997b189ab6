"""Examples as pytest items. Imported only when `--twindoc` is given."""

from __future__ import annotations

import warnings
from collections.abc import Generator, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest

from twindoc.examples.collect.targets import Collector
from twindoc.examples.model import Example, Result
from twindoc.examples.options import Options
from twindoc.examples.report.text import explain
from twindoc.examples.run.pool import Pool
from twindoc.examples.run.schedule import run_examples
from twindoc.library.process import Worker
from twindoc.project.discovery import matches
from twindoc.project.messages import TwindocError, locale_language
from twindoc.readers import SUFFIXES, is_code
from twindoc.workspace.settings import Settings
from twindoc.workspace.workspace import Workspace


class ExampleWarning(UserWarning):
    """Something is amiss in an example that passes."""


class Plugin:
    """Each pytest process has one, and a worker of its own, so nothing but test names crosses machines."""

    def __init__(self, config: pytest.Config) -> None:
        self.language = locale_language()
        try:
            settings = Settings.find(config.rootpath)
            # A remote worker starts outside its copy of the project, whose modules must still be found.
            path = settings.path if settings.root == Path.cwd() else (*settings.path, str(settings.root))
            python = config.getoption("twindoc_python") or settings.python
            self.settings = replace(settings, python=python, path=path)
            self.options = Options.read(settings)
            self.collector = Collector(Workspace(self.settings), self.language)
            self.library = self.collector.library
            if config.args_source != config.ArgsSource.ARGS:
                config.args += [path for path in self._default_paths() if path not in config.args]
        except TwindocError as error:
            raise pytest.UsageError(f"twindoc: {error.text.say(self.language)}") from None
        self._pool: Pool | None = None
        self._results: dict[Example | None, Result] = {}

    def _default_paths(self) -> Iterator[str]:
        """The settings' package and pages, which `testpaths` would leave out."""
        if self.settings.package and (file := self.library.describe(self.settings.package).file):
            yield str(Path(file).parent if Path(file).stem == "__init__" else file)
        if self.settings.source != self.settings.root:
            yield str(self.settings.source)

    @pytest.hookimpl(wrapper=True)
    def pytest_collect_file(
        self, file_path: Path, parent: pytest.Collector
    ) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
        collectors = yield
        if file_path.suffix not in SUFFIXES or matches(file_path.resolve().as_posix(), self.settings.exclude):
            return collectors
        # pytest takes a page that is named on the command line for a doctest file.
        others = collectors if is_code(file_path) else []
        return [*others, ExampleFile.from_parent(parent, path=file_path, plugin=self)]

    def pytest_unconfigure(self) -> None:
        self.library.close()
        if self._pool:
            self._pool.close()

    def result(self, example: Example) -> Result:
        """A block of a tutorial runs with the rest of its page, whichever of them were selected."""
        if example not in self._results:
            collector = self.collector
            if self._pool is None:
                worker = Worker(self.settings.python, collector.import_path)
                self._pool = Pool(worker, collector.package, self.options)
            page = [
                each for each in collector.examples if example.session and each.session == example.session
            ]
            for result in run_examples(page or [example], self._pool, self.options, at_once=1):
                self._results[result.example] = result
        return self._results[example]


class ExampleFile(pytest.File):
    def __init__(self, *, plugin: Plugin, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.plugin = plugin

    def collect(self) -> Iterator[ExampleItem]:
        collector = self.plugin.collector
        # The collector is shared, so that an example which several files lead to becomes one test.
        examples, results = len(collector.examples), len(collector.report.results)
        unreadable = len(collector.report.unreadable)
        try:
            collector.add_file(self.path)
        except TwindocError as error:
            collector.report.unreadable.append(error.text)
        for problem in collector.report.unreadable[unreadable:]:
            raise self.CollectError(problem.say(self.plugin.language))
        found: list[Example | Result] = [*collector.examples[examples:], *collector.report.results[results:]]
        for each in found:
            is_written_here = isinstance(each, Example) and not each.module
            name = f"example:{each.block}" if is_written_here else f"{each.name}:{each.block}"
            yield ExampleItem.from_parent(self, name=name, plugin=self.plugin, subject=each)


class ExampleItem(pytest.Item):
    def __init__(self, *, plugin: Plugin, subject: Example | Result, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.plugin, self.subject = plugin, subject
        self.add_marker("twindoc")

    def runtest(self) -> None:
        language = self.plugin.language
        try:
            result = self.plugin.result(self.subject) if isinstance(self.subject, Example) else self.subject
        except TwindocError as error:
            raise pytest.fail.Exception(error.text.say(language), pytrace=False) from None
        for warning in result.warnings:
            warnings.warn_explicit(warning.say(language), ExampleWarning, result.path, result.line)
        if result.verdict == "skip":
            raise pytest.skip.Exception(result.reason.say(language), _use_item_location=True)
        if result.verdict == "fail":
            pytest.fail(explain(result, language), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return Path(self.subject.path).absolute(), self.subject.line - 1, self.name
