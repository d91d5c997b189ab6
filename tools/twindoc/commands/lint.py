"""`twindoc lint`."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from twindoc.commands.options import (
    add_changed_option,
    add_jobs_option,
    add_library_options,
    changes_from,
    complain,
    conclude,
    settings_from,
)
from twindoc.findings.formats import FORMATS
from twindoc.library import Library
from twindoc.lint.linting import Request, lint
from twindoc.lint.options import Choice, Fixing
from twindoc.workspace.workspace import Workspace


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="default: the project's pages")
    parser.add_argument("--fix", action="store_true", help="apply the safe fixes")
    parser.add_argument(
        "--unsafe-fixes", action="store_true", help="also those that could change the meaning"
    )
    parser.add_argument("--diff", action="store_true", help="show the fixes and write nothing")
    for flag, verb in (("--select", "run only"), ("--ignore", "leave out")):
        parser.add_argument(
            flag,
            type=_names,
            action="extend",
            default=[],
            metavar="A,B",
            help=f"{verb} these rules or families",
        )
    baseline = parser.add_mutually_exclusive_group()
    for flag, use, words in (
        ("--write-baseline", "write", "accept today's findings, so that only new ones fail"),
        ("--prune-baseline", "prune", "drop mended findings from the baseline, and accept no new one"),
        ("--no-baseline", "ignore", "report the accepted findings too"),
    ):
        baseline.add_argument(
            flag, dest="baseline", action="store_const", const=use, default="apply", help=words
        )
    add_changed_option(parser)
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    parser.add_argument("--format", choices=FORMATS, default="text")
    parser.add_argument("--no-cache", action="store_true", help="neither read nor write the cache")
    add_library_options(parser)
    add_jobs_option(parser)


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def run(args: argparse.Namespace) -> int:
    settings = settings_from(args)
    fixing: Fixing = "none"
    if args.fix or args.diff:
        fixing = "all" if args.unsafe_fixes else "safe"
    choice = Choice(args.lang, tuple(args.select), tuple(args.ignore), fixing, write=not args.diff)
    request = Request(choice, args.paths, args.jobs, not args.no_cache, args.baseline, changes_from(args))
    with Workspace(settings, Library(settings.python, settings.path, request.use_cache)) as workspace:
        report = lint(workspace, request)
    if args.diff:
        sys.stdout.write(report.diff)
        return complain(report.unreadable, args.lang) or int(bool(report.fixed))
    sys.stdout.write(FORMATS[args.format]([report]))
    return conclude([report], args.strict, args.lang)
