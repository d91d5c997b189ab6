"""`twindoc status`."""

import argparse
import sys
from pathlib import Path

from twindoc.commands.options import conclude, settings_from
from twindoc.findings.formats import FORMATS
from twindoc.lint.linting import open_baseline
from twindoc.project.files import shown
from twindoc.project.messages import Text, TwindocError
from twindoc.translate.status.report import as_markdown
from twindoc.translate.status.states import status_of
from twindoc.translate.translations import Translations
from twindoc.workspace.workspace import Workspace


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", nargs="?", type=Path, metavar="DIR", help="the pages (default: the settings')"
    )
    parser.add_argument("--all", action="store_true", help="list every page, not only what needs action")
    parser.add_argument("--format", choices=("text", "json", "markdown"), default="text")


def run(args: argparse.Namespace) -> int:
    with Workspace(settings_from(args)) as workspace:
        translations = Translations(workspace, args.folder)
        status = status_of(translations, args.lang)
    if not status.rows and not status.unreadable:
        where = shown(translations.layout.root)
        raise TwindocError(Text(f"no page in {where}", f"{where} 中没有页面"))
    status.lists_all = args.all
    open_baseline(workspace.settings).excuse(status)
    sys.stdout.write(as_markdown(status) if args.format == "markdown" else FORMATS[args.format]([status]))
    return conclude([status], False, args.lang)
