"""`twindoc accept`."""

import argparse
from pathlib import Path

from twindoc.commands.options import complain, settings_from
from twindoc.project.files import shown
from twindoc.project.messages import Text, TwindocError, count
from twindoc.translate.status.states import Accepted, accept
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
                if accepted := accept(translation):
                    changed += not accepted.passed_over
                    print(_words_on(accepted).say(args.lang))
            except TwindocError as error:
                refusals.append(error.text)
    print(Text(f"{count(changed, 'record')} written.", f"写入了 {changed} 份记录。").say(args.lang))
    return complain(refusals, args.lang)


def _words_on(accepted: Accepted) -> Text:
    if accepted.passed_over:
        page = shown(accepted.page)
        return Text(f"passed over {page}: ", f"已跳过 {page}：").then(accepted.passed_over)
    text = Text(f"accepted {shown(accepted.page)}", f"已确认 {shown(accepted.page)}")
    warning = Text(
        "\n  warning: its English has changed, but the Chinese has not",
        "\n  警告：英文已经改动，但中文没有任何改动",
    )
    return text.then(warning) if accepted.is_unchanged else text


def _outside(paths: list[Path], own: list[Path]) -> Path | None:
    """The folder to look in, when the pages are not the project's own."""
    for path in paths:
        if not any(path.resolve().is_relative_to(each.resolve()) for each in own):
            return path.parent if path.is_file() else path
    return None
