"""The whole job in one call: find, run, judge."""

from __future__ import annotations

from collections.abc import Sequence

from twindoc.examples.find import Finder
from twindoc.examples.model import Report
from twindoc.examples.options import Options
from twindoc.examples.pool import Pool
from twindoc.examples.progress import with_progress
from twindoc.examples.runner import run_examples
from twindoc.library import Library
from twindoc.project.language import Language
from twindoc.project.settings import Settings


def check_examples(
    settings: Settings,
    options: Options,
    targets: Sequence[str] = (),
    jobs: int = 1,
    claims: bool = False,
    language: Language = "en",
) -> Report:
    """Targets are paths and names; with none, the settings' pages and package."""
    with Library(settings.python, settings.path) as library:
        finder = Finder(settings, library)
        finder.add_targets(targets)
    report = finder.report
    with Pool(settings.python, finder.import_path, finder.packages, options) as pool:
        results = run_examples(finder.examples, pool, options, jobs)
        report.results += with_progress(results, len(finder.examples), language)
    report.results.sort(key=lambda result: (result.path, result.line, result.name))
    return report
