"""`twindoc lsp`."""

import argparse
from functools import partial

from twindoc.commands.options import python_from, settings_for


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help=argparse.SUPPRESS)  # many clients add it


def run(args: argparse.Namespace) -> int:
    from twindoc.server.protocol import serve  # pygls is slow to import, and --help does without it

    args.python = python_from(args.python)  # now, for the server may move to the editor's folder
    return serve(partial(settings_for, args), args.lang)
