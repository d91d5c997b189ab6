"""`twindoc check`: lint, examples and status, in one report."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable
from typing import TypeVar

from twindoc.api.changes import Changes
from twindoc.commands.check_report import FORMATS, Checked
from twindoc.commands.options import (
    add_changed_option,
    add_jobs_option,
    add_library_options,
    changes_from,
    complain,
    settings_from,
)
from twindoc.examples import check as examples
from twindoc.examples.options import Options
from twindoc.library import Library
from twindoc.lint import run as linting
from twindoc.lint.config import Config
from twindoc.lint.linter import Linter
from twindoc.project.language import Text, TwindocError
from twindoc.project.settings import Settings
from twindoc.translate.pages import Project
from twindoc.translate.status import Status, status_of

Part = TypeVar("Part")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_library_options(parser)
    add_jobs_option(parser)
    add_changed_option(parser)
    parser.add_argument(
        "--skip", choices=("lint", "examples", "status"), action="append", default=[], help="leave out a step"
    )
    parser.add_argument("--claims", action="store_true", help="try the dtypes that pages say parameters take")
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    parser.add_argument("--format", choices=FORMATS, default="text")
    parser.add_argument(
        "--preview-url", default="", metavar="URL", help="where the built site is, for Markdown's links"
    )


def run(args: argparse.Namespace) -> int:
    settings, changes = settings_from(args), changes_from(args)
    linter, options = Linter(Config.make(settings, args.lang)), Options.read(settings)
    checked = Checked(strict=args.strict, preview_url=args.preview_url)
    if settings.package:
        with Library(settings.python, settings.path) as library:
            library.describe(settings.package)  # one clear error, not three

    def step(name: str, work: Callable[[], Part]) -> Part | None:
        """One that cannot run does not hide what the others find."""
        try:
            return None if name in args.skip else work()
        except TwindocError as error:
            checked.errors.append(Text(f"{name}: ", f"{name}：").then(error.text))
            return None

    checked.lint = step(
        "lint", lambda: linting.lint(linting.Request(settings, linter, jobs=args.jobs, changes=changes))
    )
    request = examples.Request(settings, options, (), args.jobs, args.claims, args.lang, changes)
    checked.examples = step("examples", lambda: examples.check_examples(request))
    checked.status = step("status", lambda: _status(settings))
    if args.preview_url:
        checked.previews = _previews(settings, changes)
    sys.stdout.write(FORMATS[args.format](checked, args.lang))
    return complain(checked.problems, args.lang) or int(checked.fails)


def _status(settings: Settings) -> Status:
    with Library(settings.python, settings.path) as library:
        return status_of(Project(settings, library))


def _previews(settings: Settings, changes: Changes | None) -> list[tuple[str, str]]:
    """The names of the changed pages in both languages; without changes, of the front pages."""
    if changes is None:
        return [("index", "index")]
    with Library(settings.python, settings.path) as library:
        pairs = [each.pair for each in Project(settings, library).translations]
        changed = [
            pair
            for pair in pairs
            if any(side.file and changes.affects_file(side.file, library) for side in pair)
        ]
    return [(pair.zh.name, pair.en.name) for pair in changed]
