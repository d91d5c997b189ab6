"""`twindoc status`."""

from __future__ import annotations

import argparse
from pathlib import Path

from twindoc.commands.options import add_library_options, complain, settings_from
from twindoc.library import Library
from twindoc.project.files import shown
from twindoc.project.language import Text, TwindocError
from twindoc.translate import report
from twindoc.translate.pages import Project
from twindoc.translate.status import status_of

FORMATS = {"text": report.as_text, "json": report.as_json, "markdown": report.as_markdown}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", nargs="?", type=Path, metavar="DIR", help="the pages (default: the settings')"
    )
    add_library_options(parser)
    parser.add_argument("--format", choices=FORMATS, default="text")


def run(args: argparse.Namespace) -> int:
    settings = settings_from(args)
    with Library(settings.python, settings.path) as library:
        project = Project(settings, library, args.folder)
        status = status_of(project)
    if not status.rows and not status.unreadable:
        where = shown(project.layout.root)
        raise TwindocError(Text(f"no page in {where}", f"{where} 中没有页面"))
    print(FORMATS[args.format](status, args.lang))
    return complain(status.unreadable, args.lang) or int(bool(status.failing))
