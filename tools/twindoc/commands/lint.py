"""`twindoc lint`."""

import argparse
import sys
from contextlib import redirect_stdout
from functools import cache, partial
from pathlib import Path
from typing import Any

from twindoc.commands.options import add_check_options, changes_from, complain, conclude, settings_for
from twindoc.findings.formats import FORMATS
from twindoc.lint.linting import LintRequest, lint, open_baseline
from twindoc.lint.options import Choice, Fixing
from twindoc.lint.report import LintReport
from twindoc.project.messages import Text, TwindocError
from twindoc.workspace.settings import Settings
from twindoc.workspace.workspace import Workspace

_INPUT = Path("-")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="default: the project's pages")
    parser.add_argument(
        "--stdin-filename",
        type=Path,
        metavar="PATH",
        help="with - as the path, lint standard input as this file; --fix then prints the result",
    )
    parser.add_argument("--fix", action="store_true", help="apply the safe fixes")
    parser.add_argument(
        "--unsafe-fixes", action="store_true", help="also those that could change the meaning"
    )
    parser.add_argument("--diff", action="store_true", help="show the fixes and write nothing")
    names: dict[str, Any] = {"type": _names, "action": "extend", "default": [], "metavar": "A,B"}
    parser.add_argument("--select", help="run only these rules or families", **names)
    parser.add_argument("--ignore", help="leave out these rules or families", **names)
    add_check_options(parser)
    parser.add_argument("--format", choices=FORMATS, default="text")
    parser.add_argument("--statistics", action="store_true", help="count the findings by rule instead")
    parser.add_argument("--no-cache", action="store_true", help="neither read nor write the cache")


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def run(args: argparse.Namespace) -> int:
    fixing: Fixing = "none"
    if args.fix or args.diff:
        fixing = "all" if args.unsafe_fixes else "safe"
    choice = Choice(args.lang, tuple(args.select), tuple(args.ignore), fixing, write=not args.diff)
    if args.statistics and (args.format != "text" or args.diff):
        raise TwindocError(Text("--statistics needs the text report", "--statistics 只能用于文本格式的报告"))
    if args.stdin_filename or _INPUT in args.paths:
        return _run_on_input(args, choice)
    report, *others = [_lint(args, choice, *project) for project in _projects(args)]
    for other in others:
        report.absorb(other)
    return _tell(args, report)


def _tell(args: argparse.Namespace, report: LintReport) -> int:
    if args.diff:
        sys.stdout.write(report.diff)
        return complain([error.text for error in report.unreadable], args.lang) or int(bool(report.fixed))
    report.by_rule = args.statistics
    sys.stdout.write(FORMATS[args.format]([report]))
    return conclude([report], args.strict, args.lang)


def _run_on_input(args: argparse.Namespace, choice: Choice) -> int:
    from twindoc.lint.batch.standard_input import lint_given  # the rules are slow to import

    if not args.stdin_filename or args.paths not in ([], [_INPUT]):
        usage = "twindoc lint - --stdin-filename PATH"
        raise TwindocError(Text(f"to lint standard input, run {usage}", f"要检查标准输入，请运行 {usage}"))
    if args.changed_since or args.baseline in ("write", "prune"):
        raise TwindocError(
            Text(
                "--changed-since, --write-baseline and --prune-baseline need files, not standard input",
                "--changed-since、--write-baseline 和 --prune-baseline 只能用于文件，不能用于标准输入",
            )
        )
    data, prints_text = sys.stdin.buffer.read(), args.fix and not args.diff
    try:
        settings = settings_for(args, args.stdin_filename.parent)
        baseline = open_baseline(settings, args.baseline)
        report, data = lint_given(settings, choice, baseline, args.stdin_filename, data, not args.no_cache)
    finally:  # an editor puts the output in place of the text, whatever went wrong
        if prints_text:
            sys.stdout.buffer.write(data)
    with redirect_stdout(sys.stderr if prints_text else sys.stdout):
        return _tell(args, report)


def _projects(args: argparse.Namespace) -> list[tuple[Settings, list[Path]]]:
    """A commit hook names files of several projects."""
    projects: dict[Path, tuple[Settings, list[Path]]] = {}
    find = cache(partial(settings_for, args))
    for path in args.paths:
        settings = find(path if path.is_dir() else path.parent)
        projects.setdefault(settings.root, (settings, []))[1].append(path)
    return list(projects.values()) or [(find(Path()), [])]


def _lint(args: argparse.Namespace, choice: Choice, settings: Settings, paths: list[Path]) -> LintReport:
    request = LintRequest(choice, paths, args.jobs, changes_from(args, settings))
    baseline = open_baseline(settings, args.baseline)
    with Workspace(settings, use_cache=not args.no_cache) as workspace:
        report = lint(workspace, request, baseline)
    if choice.write:
        baseline.save()
    return report
