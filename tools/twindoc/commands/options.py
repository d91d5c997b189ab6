"""Options that several commands share."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from twindoc.findings import OWN_FAILURE, Report
from twindoc.project.messages import Language, Text
from twindoc.workspace.settings import Settings

if TYPE_CHECKING:
    from twindoc.workspace.changes import Changes


def add_jobs_option(parser: argparse.ArgumentParser) -> None:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    parser.add_argument("--jobs", type=_positive, default=cores, metavar="N", help="default: all cores")


def add_check_options(parser: argparse.ArgumentParser, baseline: bool = True) -> None:
    add_jobs_option(parser)
    parser.add_argument(
        "--changed-since", metavar="REF", help="only what this branch changed since a git ref"
    )
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    if baseline:
        uses = parser.add_mutually_exclusive_group()
        for flag, use, words in (
            ("--write-baseline", "write", "accept today's findings, so that only new ones fail"),
            ("--prune-baseline", "prune", "drop mended findings from the baseline, and accept no new one"),
            ("--no-baseline", "ignore", "report the accepted findings too"),
        ):
            uses.add_argument(
                flag, dest="baseline", action="store_const", const=use, default="apply", help=words
            )


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is not a positive whole number")
    return int(text)


def changes_from(args: argparse.Namespace, settings: Settings) -> Changes | None:
    if not args.changed_since:
        return None
    from twindoc.workspace.changes import Changes  # most runs do without it, and start sooner

    return Changes(args.changed_since, settings)


def complain(problems: list[Text], language: Language) -> int:
    """Say which files could not be read or written, and give the exit status for that."""
    sys.stdout.flush()
    for problem in problems:
        print(f"twindoc: {problem.say(language)}", file=sys.stderr)
    return 2 if problems else 0


def conclude(reports: Sequence[Report], strict: bool, language: Language) -> int:
    """The exit status."""
    unreadable = dict.fromkeys(error.text for report in reports for error in report.unreadable)
    has_failed = any(finding.rule == OWN_FAILURE for report in reports for finding in report.new)
    if complain(list(unreadable), language) or has_failed:
        return 2
    return int(any(report.fails(strict) for report in reports))


def python_from(name: str | None) -> str | None:
    """A path is made absolute but not resolved: the link is what selects the environment."""
    return str(Path(name).absolute()) if name and Path(name).name != name else name


def settings_from(args: argparse.Namespace, start: Path | None = None) -> Settings:
    """The project's settings, with the library options laid over them."""
    settings = Settings.find(start)
    python = python_from(args.python or settings.python)
    package = settings.package if args.package is None else args.package or None
    return replace(settings, package=package, python=python)


def settings_for(args: argparse.Namespace, folder: Path) -> Settings:
    """The nearest at or above the folder. Where there are none, those of the working directory."""
    own = settings_from(args, folder)
    return own if own.table.path.exists() else settings_from(args)
