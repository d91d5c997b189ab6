"""The whole job in one call: find, run, judge."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from twindoc.api.changes import Changes
from twindoc.examples.find import Finder
from twindoc.examples.model import Example, Report
from twindoc.examples.options import Options
from twindoc.examples.pool import Pool
from twindoc.examples.progress import with_progress
from twindoc.examples.runner import run_examples
from twindoc.examples.update import Update
from twindoc.library import Library
from twindoc.pages.copies import copies
from twindoc.project.files import shown
from twindoc.project.language import Language, Text
from twindoc.project.settings import Settings


@dataclass(frozen=True)
class Request:
    settings: Settings
    options: Options
    targets: Sequence[str] = ()  # paths and names; with none, the settings' pages and package
    jobs: int = 1
    claims: bool = False
    language: Language = "en"  # of the progress bar
    changes: Changes | None = None  # with these, only what they touch is run


def check_examples(request: Request) -> Report:
    """The results are in source order."""
    return _check(request, Report(), None)


def update_examples(request: Request, show_diff: Callable[[str], object]) -> Report:
    """Rewrite what can be rewritten, then run the examples of those files again."""
    report = check_examples(request)
    update = Update(report.results)
    changed = set()
    for path, diff in update.apply():
        changed.add(path)
        show_diff(diff)
    refused = {(each.name, each.block): why for each, why in update.refused.items()}
    if changed:
        report = _check(request, report, changed)
    for index, result in enumerate(report.results):
        if why := refused.get((result.name, result.block)):
            note = Text("not updated: ", "未更新：").then(why)
            report.results[index] = replace(result, warnings=(*result.warnings, note))
    return report


def _check(request: Request, earlier: Report, only: set[Path] | None) -> Report:
    """With `only`, the examples of other files keep their earlier results."""
    settings, options = request.settings, request.options
    with Library(settings.python, settings.path) as library:
        finder = Finder(settings, library)
        finder.add_targets(request.targets)
        report, examples = finder.report, finder.examples
        if request.changes:
            examples = _touched(finder, request.changes)
        if only is not None:
            examples = [example for example in examples if example.file in only]
            report.results += [
                each for each in earlier.results if each.example and each.example.file not in only
            ]
        if request.claims:
            from twindoc.examples.claims import Claims  # it brings in Sphinx, which is slow to import

            claims = Claims(library, options)
            for page in finder.pages:
                claims.add_page(page)
        with Pool(library.worker_for(finder.package, finder.import_path), finder.package, options) as pool:
            results = run_examples(examples, pool, options, request.jobs)
            report.results += with_progress(results, len(examples), request.language)
            if request.claims:
                results = claims.results(pool, request.jobs)
                report.results += with_progress(results, len(claims), request.language)
    report.results.sort(key=lambda result: (result.path, result.line, result.name))
    return report


def _touched(finder: Finder, changes: Changes) -> list[Example]:
    """Narrows the finder's pages and report too."""
    library, report = finder.library, finder.report
    finder.pages = [page for page in finder.pages if changes.affects_page(page, library)]
    paths = {shown(page.source.path) for page in finder.pages}
    report.results = [result for result in report.results if result.path in paths]
    report.without_example = [bare for bare in report.without_example if changes.affects(bare.name, library)]
    edited = [page for page in finder.pages if changes.has(page.source.path)]
    copied = {copy.name for page in edited for copy in copies(page)}
    return [
        example
        for example in finder.examples
        if example.name in copied
        or (
            changes.affects(example.name, library, code=True)
            if example.module and not example.folder
            else changes.has(example.file)
        )
    ]
