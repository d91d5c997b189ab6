"""`twindoc accept`."""

from __future__ import annotations

import argparse
from pathlib import Path

from twindoc.commands.options import add_library_options, complain, settings_from
from twindoc.library import Library
from twindoc.project.files import shown
from twindoc.project.language import Text, TwindocError, count
from twindoc.translate.pages import Project
from twindoc.translate.status import accept


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="default: every page")
    add_library_options(parser)


def run(args: argparse.Namespace) -> int:
    settings = settings_from(args)
    refusals, changed = [], 0
    with Library(settings.python, settings.path) as library:
        project = Project(settings, library, _outside(args.paths, settings.source))
        for translation in project.under(args.paths or [project.layout.root]):
            try:
                if file := accept(project, translation):
                    changed += 1
                    print(Text(f"accepted {shown(file)}", f"已确认 {shown(file)}").say(args.lang))
            except TwindocError as error:
                refusals.append(error.text)
    print(Text(f"{count(changed, 'record')} written.", f"写入了 {changed} 份记录。").say(args.lang))
    return complain(refusals, args.lang)


def _outside(paths: list[Path], source: Path) -> Path | None:
    """The folder to look in, when the pages are not the project's own."""
    path = next((path for path in paths if not path.resolve().is_relative_to(source.resolve())), None)
    return path.parent if path and path.is_file() else path
