"""Examples as pytest items. Imported only when `--twindoc` is given."""

from __future__ import annotations

import warnings
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import pytest

from twindoc.examples.collect.targets import SUFFIXES, Collector
from twindoc.examples.model import Example, Result, left_remark
from twindoc.examples.options import Options
from twindoc.examples.report.report import ExamplesReport
from twindoc.examples.report.text import explain
from twindoc.examples.run.pool import Pool
from twindoc.examples.run.schedule import run_examples
from twindoc.findings.baseline import Baseline
from twindoc.library.process import Worker
from twindoc.project.discovery import matches
from twindoc.project.messages import Text, TwindocError, locale_language
from twindoc.readers import is_code
from twindoc.workspace.settings import Settings
from twindoc.workspace.workspace import Workspace

Subject = Example | Result | Text  # the last says why a file cannot be read
_LEFT = ("twindoc", "left")  # a property of a test, which reaches the summary from any of xdist's workers


class ExampleWarning(UserWarning):
    """Something is amiss in an example that passes."""


class Plugin:
    """Each pytest process has one, and a worker of its own, so nothing but test names crosses machines."""

    def __init__(self, config: pytest.Config, open_baseline: Callable[[Settings], Baseline]) -> None:
        self.language = locale_language()
        try:
            settings = Settings.find(config.rootpath)
            # A remote worker starts outside its copy of the project, whose modules must still be found.
            path = settings.path if settings.root == Path.cwd() else (*settings.path, str(settings.root))
            python = config.getoption("twindoc_python") or settings.python
            if python and Path(python).name != python:
                python = str(Path(python).absolute())  # another test may change the folder
            self.settings = replace(settings, python=python, path=path)
            self.options = Options.read(settings)
            self._baseline = open_baseline(settings)
            self.collector = Collector(Workspace(self.settings), self.language)
            self.library = self.collector.library
            package = self.library.describe(settings.package) if settings.package else None
            self._package_path = package and (package.home or settings.root)
        except TwindocError as error:
            raise pytest.UsageError(f"twindoc: {error.text.say(self.language)}") from None
        self._has_paths = config.args_source == config.ArgsSource.ARGS
        self._config = config
        config.add_cleanup(self.library.close)
        self._files: dict[Path, list[Subject]] = {}
        self._results: dict[object, Result] = {}

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        """With no path, just what `twindoc examples` finds: pytest would look in other folders."""
        report = yield
        if isinstance(collector, pytest.Session) and not self._has_paths:
            files = self.collector.default_files()
            for path in files:  # first, for an example that a page copies goes by the name used there
                self._in_file(path)
            paths = dict.fromkeys([*files, *self._in_package])
            report.result += [self._node(collector, path) for path in paths if self.subjects(path)]
        return report

    @pytest.hookimpl(wrapper=True)
    def pytest_collect_file(
        self, file_path: Path, parent: pytest.Collector
    ) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
        others = yield
        path = file_path.resolve()
        if not self._has_paths or path.suffix.lower() not in SUFFIXES:
            return others
        if matches(path.as_posix(), self.settings.exclude):
            return others
        # pytest would import any module that is named on the command line, and take a page for a doctest.
        if not is_code(path):
            others = []
        elif not any(map(path.match, parent.config.getini("python_files"))):
            others = [node for node in others if type(node) is not pytest.Module]
        return [*others, self._node(parent.session, file_path)]

    def _node(self, session: pytest.Session, path: Path) -> ExampleFile:
        """It hangs from the session, for the set-up of a package would import that into this Python."""
        is_outside = not path.is_relative_to(session.path)
        more: dict[str, Any] = {"nodeid": path.name} if is_outside and not self._has_paths else {}
        return ExampleFile.from_parent(session, path=path, plugin=self, **more)

    def subjects(self, path: Path) -> list[Subject]:
        real = path.resolve()
        if is_code(real) and self._package_path and real.is_relative_to(self._package_path):
            return self._in_package.get(real, [])
        return self._in_file(path)

    def _in_file(self, path: Path) -> list[Subject]:
        if path not in self._files:
            self._files[path] = self._gained(partial(self.collector.add_file, path))
        return self._files[path]

    @cached_property
    def _in_package(self) -> dict[Path, list[Subject]]:
        """By file, and under their public names."""
        found: dict[Path, list[Subject]] = defaultdict(list)
        top = self._package_path
        if not (self.settings.package and top):
            return found
        home = top / "__init__.py" if top.is_dir() else top  # of compiled code, say
        for each in self._gained(partial(self.collector.add_name, self.settings.package)):
            file = each.file if isinstance(each, Example) else home
            found[file if file.is_relative_to(top) else home].append(each)
        return found

    def _gained(self, add: Callable[[], None]) -> list[Subject]:
        """What `add` brings to the collector. That is shared, so an example in several files is one test."""
        examples, report = self.collector.examples, self.collector.report
        known, results, unreadable = len(examples), len(report.results), len(report.unreadable)
        try:
            add()
        except TwindocError as error:
            report.unreadable.append(error)
        new = {example.key: example for example in examples[known:]}
        return [
            *(error.text for error in report.unreadable[unreadable:]),
            *new.values(),
            *self._under_baseline(report.results[results:]),
        ]

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        skipped = terminalreporter.stats.get("skipped", [])
        if left := sum(_LEFT in getattr(report, "user_properties", ()) for report in skipped):
            terminalreporter.write_line(f"twindoc: {left_remark(left).say(self.language)}")

    @cached_property
    def _pool(self) -> Pool:
        worker = Worker(self.settings.python, self.collector.import_path)
        pool = Pool(worker, self.collector.package, self.options, at_once=1)
        self._config.add_cleanup(pool.close)
        return pool

    def result(self, example: Example) -> Result:
        """A block of a tutorial runs with the rest of its page, whichever of them were selected."""
        if example.key not in self._results:
            page = [each for each in self.collector.examples if each.session and each.name == example.name]
            results = run_examples(page if example.session else [example], self._pool)
            for result in self._under_baseline(list(results)):
                assert result.example
                self._results[result.example.key] = result
        return self._results[example.key]

    def _under_baseline(self, results: list[Result]) -> list[Result]:
        report = ExamplesReport(self.language, results=results)
        self._baseline.excuse(report)
        return report.as_tests()


class ExampleFile(pytest.File):
    def __init__(self, *, plugin: Plugin, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.plugin = plugin

    def collect(self) -> Iterator[ExampleItem]:
        for each in self.plugin.subjects(self.path):
            if isinstance(each, Text):
                raise self.CollectError(each.say(self.plugin.language))
            is_written_here = isinstance(each, Example) and not each.module
            name = f"example:{each.block}" if is_written_here else f"{each.name}:{each.block}"
            yield ExampleItem.from_parent(self, name=name, plugin=self.plugin, subject=each)


class ExampleItem(pytest.Item):
    def __init__(self, *, plugin: Plugin, subject: Example | Result, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.plugin, self.subject = plugin, subject
        self.funcargs: dict[str, object] = {}  # some plugins take it that every test has these
        self.add_marker("twindoc")

    def runtest(self) -> None:
        language = self.plugin.language
        try:
            result = self.plugin.result(self.subject) if isinstance(self.subject, Example) else self.subject
        except TwindocError as error:
            raise pytest.fail.Exception(error.text.say(language), pytrace=False) from None
        for warning in result.warnings:
            warnings.warn_explicit(warning.say(language), ExampleWarning, result.path, result.line)
        if result.is_left:
            self.user_properties.append(_LEFT)
        if result.verdict == "skip":
            raise pytest.skip.Exception(result.reason.say(language), _use_item_location=True)
        if result.verdict == "fail":
            pytest.fail(explain(result, language), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return Path(self.subject.path).absolute(), self.subject.line - 1, self.name
