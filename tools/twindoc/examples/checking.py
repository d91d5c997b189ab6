"""The whole job in one call: find, run, judge."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from twindoc.api.record import read_apis
from twindoc.examples.collect.targets import Collector
from twindoc.examples.model import Result
from twindoc.examples.options import Options
from twindoc.examples.report.report import ExamplesReport
from twindoc.examples.run.pool import Pool
from twindoc.examples.run.schedule import run_examples
from twindoc.examples.update.files import Update
from twindoc.project.files import shown
from twindoc.project.messages import Language, Text, TwindocError
from twindoc.project.progress import ProgressLine
from twindoc.workspace.changes import Changes
from twindoc.workspace.settings import Settings
from twindoc.workspace.workspace import Workspace


class Request(NamedTuple):
    options: Options
    targets: Sequence[str] = ()  # paths and names; with none, the settings' pages and package
    jobs: int = 1
    claims: bool = False
    language: Language = "en"
    changes: Changes | None = None  # with these, only what they touch is run
    may_be_empty: bool = False  # otherwise it is an error to find no example


def update_examples(
    settings: Settings, request: Request, show_diff: Callable[[str], object]
) -> ExamplesReport:
    """Rewrite what can be rewritten, then run the examples of those pages and APIs again."""
    with Workspace(settings) as workspace:
        report = check_examples(workspace, request)
    update = Update(report.results)
    changed = set()
    for path, diff in update.apply():
        changed.add(path)
        show_diff(diff)
    if changed:
        ran = [result for result in report.results if result.example]
        names = {result.name for result in ran if result.example and result.example.file in changed}
        kept = [result for result in ran if result.name not in names]
        with Workspace(settings) as workspace:  # the library's docstrings are new
            report = check_examples(workspace, request, only=names)
        report.results = _in_source_order(report.results + kept)
    report.unreadable += map(TwindocError, update.unwritten)
    refused = {(each.name, each.block): why for each, why in update.refused.items()}
    for index, result in enumerate(report.results):
        if why := refused.get((result.name, result.block)):
            note = Text("not updated: ", "未更新：").then(why)
            report.results[index] = replace(result, warnings=(*result.warnings, note))
    return report


def check_examples(workspace: Workspace, request: Request, only: set[str] | None = None) -> ExamplesReport:
    """With `only`, the examples of other pages and APIs are left out."""
    library, options = workspace.library, request.options
    collector = Collector(workspace, request.language)
    collector.add_targets(request.targets)
    report = collector.report
    has_apis = request.claims and any(map(read_apis, collector.pages))  # their docstrings give the calls
    if not (collector.examples or report.results or report.unreadable or has_apis or request.may_be_empty):
        where = ", ".join(request.targets) or workspace.settings.package or shown(workspace.settings.source)
        raise TwindocError(Text(f"no example found in {where}", f"{where} 中没有找到示例"))
    if request.changes and not request.changes.has_code(library):
        collector.keep_touched(request.changes)
    examples = [example for example in collector.examples if only is None or example.name in only]
    if request.claims:
        from twindoc.examples.claims.trials import Claims  # it brings in Sphinx, which is slow to import

        claims = Claims(collector, options)
        report.has_tried_claims = True
    worker = library.lend_worker(collector.package, collector.import_path)
    # `init` leaves out a package that does not import, and the baseline must then be able to accept that.
    settings = workspace.settings
    must_import = bool(settings.package or request.targets or not settings.table.values)
    with closing(Pool(worker, collector.package, options, request.jobs, must_import)) as pool:
        results = run_examples(examples, pool)
        report.results += _with_progress(results, len({each.key for each in examples}), request.language)
        if request.claims:
            report.results += _with_progress(claims.results(pool), len(claims), request.language)
    report.results = _in_source_order(report.results)
    if not (request.targets or request.changes or only or report.unreadable):
        report.examined = ("example", "claim") if request.claims else ("example",)
    return report


def _in_source_order(results: list[Result]) -> list[Result]:
    return sorted(results, key=lambda result: (result.path, result.line, result.name))


def _with_progress(results: Iterable[Result], total: int, language: Language) -> Iterator[Result]:
    failed = 0
    with ProgressLine() as progress:
        for done, result in enumerate(results, 1):
            failed += result.verdict == "fail"
            note = Text(f"{failed} failed", f"{failed} 个失败").say(language)
            progress.show(done, total, note if failed else "")
            yield result
