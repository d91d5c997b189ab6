"""twindoc build"""

import argparse
import sys
import time
from pathlib import Path

from twindoc.commands.options import add_jobs_option, conclude, settings_from
from twindoc.findings.formats import FORMATS
from twindoc.library import Library
from twindoc.project.files import shown
from twindoc.project.messages import Text, TwindocError
from twindoc.site.build.job import BuildJob
from twindoc.site.build.last_build import recall_or_build
from twindoc.site.build.report import report_on
from twindoc.workspace.pairing import Layout
from twindoc.workspace.workspace import Workspace


def add_site_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", nargs="?", type=Path, metavar="DIR", help="the pages (default: the settings')"
    )
    parser.add_argument("--out", type=Path, default=Path("build/html"), help="default: build/html")
    parser.add_argument("--no-conf", action="store_true", help="do without the project's conf.py")
    add_jobs_option(parser)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_site_options(parser)
    parser.add_argument("--strict", action="store_true", help="exit with status 1 on warnings too")
    parser.add_argument("--format", choices=("text", "json"), default="text")


def job_from(args: argparse.Namespace) -> BuildJob:
    settings = settings_from(args, args.folder)
    is_project = args.folder is None or args.folder.resolve() == settings.root
    folder = (settings.source if is_project else args.folder).resolve()
    if not folder.is_dir():
        raise TwindocError(Text(f"{shown(folder)}: no such folder", f"{shown(folder)}：目录不存在"))
    layout, out = Layout.of(folder, settings.marks), args.out.resolve()
    if out == layout.root or out in (layout.folder("zh"), layout.folder("en")):
        raise TwindocError(
            Text(
                f"{args.out}: the site cannot be built among its sources",
                f"{args.out}：不能把站点生成到源文件目录",
            )
        )
    if settings.python:  # one clear message, not the same error at every page
        with Library(settings.python, settings.path) as library:
            library.describe("sys")
    return BuildJob(settings, layout, out, args.lang, not args.no_conf, _stale_pages, args.jobs)


def _stale_pages(workspace: Workspace, folder: Path) -> frozenset[Path]:
    from twindoc.translate.status.stale_pages import stale_pages  # not at the top, for it loads Sphinx

    return stale_pages(workspace, folder)


def run(args: argparse.Namespace) -> int:
    started = time.monotonic()
    job = job_from(args)
    outcomes = recall_or_build(job)
    seconds = time.monotonic() - started
    for language, outcome in outcomes.items():
        pages, read, written = outcome.pages, outcome.read, len(outcome.written)
        done = Text(
            f"{language}: {pages} pages, {read} read, {written} written",
            f"{language}：共 {pages} 页，读取 {read} 页，生成 {written} 页",
        )
        print(done.say(args.lang), file=sys.stderr)
    entrance = shown(job.out / "index.html")
    built = Text(f"Built {entrance} in {seconds:.1f} s", f"已生成 {entrance}，用时 {seconds:.1f} 秒")
    print(built.say(args.lang), file=sys.stderr)

    reports = [report_on(outcomes, args.lang)]
    sys.stdout.write(FORMATS[args.format](reports))
    return conclude(reports, args.strict, args.lang)
