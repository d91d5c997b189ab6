"""`twindoc accept`."""

import argparse
from pathlib import Path

from twindoc.commands.options import complain, settings_from
from twindoc.project.messages import Text, TwindocError, count
from twindoc.translate.status.states import accept
from twindoc.translate.translations import Translations
from twindoc.workspace.workspace import Workspace


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="default: every page")


def run(args: argparse.Namespace) -> int:
    settings = settings_from(args)
    refusals, changed = [], 0
    with Workspace(settings) as workspace:
        translations = Translations(workspace, _outside(args.paths, settings.own_folders))
        for translation in translations.under(args.paths):
            try:
                is_written, words = accept(translation)
                changed += is_written
                if words:
                    print(words.say(args.lang))
            except TwindocError as error:
                refusals.append(error.text)
    print(Text(f"{count(changed, 'record')} written.", f"写入了 {changed} 份记录。").say(args.lang))
    return complain(refusals, args.lang)


def _outside(paths: list[Path], own: list[Path]) -> Path | None:
    """The folder to look in, when the pages are not the project's own."""
    for path in paths:
        if not any(path.resolve().is_relative_to(each.resolve()) for each in own):
            return path.parent if path.is_file() else path
    return None
