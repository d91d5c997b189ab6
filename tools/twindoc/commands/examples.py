"""`twindoc examples`: run the examples and compare their output."""

import argparse
import math
import sys
from contextlib import suppress
from dataclasses import replace

from twindoc.commands.options import add_check_options, changes_from, conclude, settings_from
from twindoc.examples.checking import Request, check_examples, update_examples
from twindoc.examples.options import Options
from twindoc.examples.report.junit import as_junit
from twindoc.findings.formats import FORMATS
from twindoc.lint.linting import open_baseline
from twindoc.workspace.workspace import Workspace


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "targets", nargs="*", metavar="PATH|NAME[:BLOCK]", help="default: the settings' pages and package"
    )
    add_check_options(parser)
    parser.add_argument("--timeout", type=_seconds, metavar="S", help="for each example (default: 60)")
    parser.add_argument(
        "--isolation", choices=("auto", "fork", "process"), help="default: fork where it is safe"
    )
    parser.add_argument(
        "--device", choices=("cpu", "cuda"), help="cuda runs ordinary examples on the GPU too"
    )
    parser.add_argument("--update", action="store_true", help="rewrite the shown output of failing examples")
    parser.add_argument(
        "--claims", action="store_true", help="try what the docs say of their ops on the code"
    )
    parser.add_argument("--format", choices=("text", "json", "junit"), default="text")


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text} is not a positive number of seconds")


def run(args: argparse.Namespace) -> int:
    settings = settings_from(args)
    given = {name: value for name in ("timeout", "isolation", "device") if (value := getattr(args, name))}
    options = replace(Options.read(settings), **given)
    request = Request(options, args.targets, args.jobs, args.claims, args.lang, changes_from(args, settings))
    baseline = open_baseline(settings, args.baseline)
    if args.update:
        beside = sys.stdout if args.format == "text" else sys.stderr  # a diff would spoil JSON and XML
        report = update_examples(settings, request, lambda diff: print(diff, file=beside))
    else:
        with Workspace(settings) as workspace:
            report = check_examples(workspace, request)
    baseline.excuse(report)
    baseline.save()
    sys.stdout.write(as_junit(report) if args.format == "junit" else FORMATS[args.format]([report]))
    return conclude([report], args.strict, args.lang)
