"""`twindoc check`: lint, examples and status, in one report."""

import argparse
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from twindoc.commands.comment import comment, preview_links
from twindoc.commands.options import add_check_options, changes_from, conclude, settings_from
from twindoc.examples import checking
from twindoc.examples.options import Options
from twindoc.examples.report.report import ExamplesReport
from twindoc.findings import Report
from twindoc.findings.formats import FORMATS
from twindoc.lint import linting
from twindoc.lint.options import Choice
from twindoc.lint.report import LintReport
from twindoc.project.files import write_atomically
from twindoc.project.messages import Text, TwindocError
from twindoc.translate.status.report import StatusReport
from twindoc.translate.status.states import status_of
from twindoc.translate.translations import Translations
from twindoc.workspace.changes import Changes
from twindoc.workspace.workspace import Workspace


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_check_options(parser)
    parser.add_argument(
        "--skip", choices=("lint", "examples", "status"), action="append", default=[], help="leave out a step"
    )
    parser.add_argument("--claims", action="store_true", help="try what pages say of their ops on the code")
    parser.add_argument("--format", choices=[*FORMATS, "markdown"], default="text")
    parser.add_argument("--summary", type=Path, metavar="FILE", help="also write the Markdown report there")
    parser.add_argument(
        "--preview-url", default="", metavar="URL", help="where the built site is, for Markdown's links"
    )


def run(args: argparse.Namespace) -> int:
    settings, language = settings_from(args), args.lang
    changes = changes_from(args, settings)
    baseline = linting.open_baseline(settings, args.baseline)
    lint_request = linting.LintRequest(Choice(language), jobs=args.jobs, changes=changes)
    examples_request = checking.Request(
        Options.read(settings),
        jobs=args.jobs,
        claims=args.claims or args.baseline == "write",  # so that the baseline serves with and without them
        language=language,
        changes=changes,
        may_be_empty=bool(settings.table.values),  # with no settings, this may well be the wrong folder
    )
    steps: dict[str, Callable[[Workspace], Report]] = {
        "lint": lambda workspace: linting.lint(workspace, lint_request, baseline),
        "examples": lambda workspace: checking.check_examples(workspace, examples_request),
        "status": lambda workspace: status_of(Translations(workspace), language, changes),
    }
    # A step that is skipped or cannot run still has its keys in JSON, and does not hide what the others find.
    reports: dict[str, Report] = {
        "lint": LintReport(language),
        "examples": ExamplesReport(language),
        "status": StatusReport(language),
    }
    done = []
    with Workspace(settings) as workspace:
        workspace.check_package()
        for name in (name for name in steps if name not in args.skip):
            try:
                reports[name] = steps[name](workspace)
                done.append(reports[name])
            except TwindocError as error:
                reports[name].unreadable.append(TwindocError(Text(f"{name}: ", f"{name}：").then(error.text)))
        previews = _previews(workspace, changes) if args.preview_url else []

    for name in ("examples", "status"):
        baseline.excuse(reports[name])
    baseline.save()
    every = list(reports.values())
    summary = comment(every, done, args.strict, preview_links(args.preview_url, previews))
    if args.summary:
        write_atomically(args.summary, summary.encode(errors="replace"))
    if args.format == "markdown":
        sys.stdout.write(summary)
    else:
        sys.stdout.write(FORMATS[args.format](done if args.format == "text" else every))
    return conclude(every, args.strict, language)


def _previews(workspace: Workspace, changes: Changes | None) -> list[tuple[str, str]]:
    """The names of the changed pages in both languages; without changes, of the front pages."""
    if changes is None:
        return [("index", "index")]
    names = []
    for translation in Translations(workspace, workspace.settings.source).all:  # the site has no README
        with suppress(TwindocError):  # lint reports a page that cannot be read
            page = translation.chinese or translation.twin
            if page and changes.affects_page(page, workspace):
                names.append((translation.pair.zh.name, translation.pair.en.name))
    return names
