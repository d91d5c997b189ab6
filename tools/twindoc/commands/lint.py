"""`twindoc lint`."""

from __future__ import annotations

import argparse
import gc
import sys
from pathlib import Path

from twindoc.commands.options import add_jobs_option, add_library_options, settings_from
from twindoc.library import Library
from twindoc.lint import report
from twindoc.lint.config import Config, Fixing
from twindoc.lint.files import lint_files
from twindoc.lint.linter import Linter
from twindoc.lint.outside import oracle
from twindoc.project.files import discover, shown
from twindoc.project.language import Text, TwindocError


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
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    parser.add_argument("--format", choices=("text", "json"), default="text")
    parser.add_argument("--no-cache", action="store_true", help="neither read nor write the cache")
    add_library_options(parser)
    add_jobs_option(parser)


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def run(args: argparse.Namespace) -> int:
    # Loading results and parsing pages make many objects and little garbage.
    gc.set_threshold(100_000)
    settings = settings_from(args)
    config = Config.make(settings, args.lang, args.select, args.ignore)
    roots = args.paths or [settings.source]
    paths = discover(roots, (".rst", ".py"), settings.exclude)
    if not paths:
        where = ", ".join(map(shown, roots))
        raise TwindocError(Text(f"no .rst or .py file in {where}", f"{where} 中没有 .rst 或 .py 文件"))

    fixing: Fixing = "none" if not (args.fix or args.diff) else "all" if args.unsafe_fixes else "safe"
    linter = Linter(config, fixing, write=not args.diff)
    with Library(settings.python, settings.path, use_cache=not args.no_cache) as library:
        if settings.package:
            library.describe(settings.package)  # one clear error if it does not import
        results = lint_files(linter, paths, oracle(library), args.jobs, use_cache=not args.no_cache)

    findings = [finding for result in results for finding in result.findings]
    fixed = sum(result.fixed for result in results)
    errors = [result.error for result in results if result.error]
    if args.diff:
        sys.stdout.writelines(result.diff for result in results)
        failed = bool(fixed)
    else:
        if args.format == "json":
            sys.stdout.write("".join(report.as_json(findings)))
        else:
            sys.stdout.write("".join(report.as_text(findings, args.lang)))
            print(report.summary(findings, len(paths) - len(errors), fixed).say(args.lang))
        failed = any(args.strict or finding.severity == "error" for finding in findings)
    sys.stdout.flush()
    for error in errors:
        print(f"twindoc: {error.say(args.lang)}", file=sys.stderr)
    return 2 if errors else int(failed)
