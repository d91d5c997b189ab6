"""`twindoc lint`."""

from __future__ import annotations

import argparse
import sys
from functools import cache
from pathlib import Path

from twindoc.commands.options import (
    add_baseline_options,
    add_changed_option,
    add_jobs_option,
    add_library_options,
    changes_from,
    complain,
    conclude,
    settings_from,
)
from twindoc.findings.formats import FORMATS
from twindoc.lint.linting import Request, lint, open_baseline
from twindoc.lint.options import Choice, Fixing
from twindoc.lint.report import LintReport
from twindoc.workspace.settings import Settings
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
    add_baseline_options(parser)
    add_changed_option(parser)
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    parser.add_argument("--format", choices=FORMATS, default="text")
    parser.add_argument("--no-cache", action="store_true", help="neither read nor write the cache")
    add_library_options(parser)
    add_jobs_option(parser)


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def run(args: argparse.Namespace) -> int:
    fixing: Fixing = "none"
    if args.fix or args.diff:
        fixing = "all" if args.unsafe_fixes else "safe"
    choice = Choice(args.lang, tuple(args.select), tuple(args.ignore), fixing, write=not args.diff)
    report, *others = [_lint(args, choice, *project) for project in _projects(args)]
    for other in others:
        report.absorb(other)
    if args.diff:
        sys.stdout.write(report.diff)
        return complain(report.unreadable, args.lang) or int(bool(report.fixed))
    sys.stdout.write(FORMATS[args.format]([report]))
    return conclude([report], args.strict, args.lang)


def _projects(args: argparse.Namespace) -> list[tuple[Settings, list[Path]]]:
    """Each path goes by the nearest settings above it, for a commit hook names files of several projects."""
    here = settings_from(args)
    projects: dict[Path, tuple[Settings, list[Path]]] = {}
    find = cache(lambda folder: settings_from(args, folder))
    for path in args.paths:
        own = find(path if path.is_dir() else path.parent)
        settings = own if own.table.path.exists() else here
        projects.setdefault(settings.root, (settings, []))[1].append(path)
    return list(projects.values()) or [(here, [])]


def _lint(args: argparse.Namespace, choice: Choice, settings: Settings, paths: list[Path]) -> LintReport:
    request = Request(choice, paths, args.jobs, changes_from(args, settings))
    baseline = open_baseline(settings, args.baseline)
    with Workspace(settings, use_cache=not args.no_cache) as workspace:
        report = lint(workspace, request, baseline)
    if choice.write:
        baseline.save()
    return report
