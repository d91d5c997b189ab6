"""The command line. Each command is a module with `add_arguments(parser)` and `run(args) -> status`."""

import argparse
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from twindoc import __version__
from twindoc.project.messages import LANGUAGES, TwindocError, locale_language

COMMANDS = {
    "init": "write settings, inferred from the pages already there",
    "build": "build the Chinese and the English site",
    "serve": "build the site, show it, and rebuild it as files are saved",
    "lint": "check pages and docstrings",
    "examples": "run the examples and compare their output",
    "check": "lint, run the examples and check the translations: what CI runs",
    "new": "write the Chinese and the English page of an API",
    "translate": "fill in what is marked as untranslated, or has gone stale",
    "review": "have a language model read the translations for faults of meaning",
    "status": "list missing, orphaned and stale translations",
    "accept": "record that translations match today's English",
    "learn": "learn the project's own word pairs, for the checks of meaning",
    "rule": "list the lint rules, or explain one",
    "lsp": "serve an editor: a language server on standard input and output",
}


def console() -> NoReturn:
    """The entry point. Start-up, parsing and caches make many objects and little garbage."""
    gc.set_threshold(10_000, 100, 100)
    try:
        status = main()
    except Exception:  # a fault of twindoc's own must not pass for findings, whose status is 1
        sys.excepthook(*sys.exc_info())
        status = 2
    gc.freeze()  # or Python would search them all once more, on its way out
    sys.exit(status)


def main(argv: Sequence[str] | None = None) -> int:
    """Exit status: 0 when clean, 1 when errors were found, 2 when the command could not run."""
    argv = sys.argv[1:] if argv is None else argv
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    args = _parser(argv[0] if argv else "").parse_args(argv)
    try:
        status: int = args.run(args)
        sys.stdout.flush()
    except TwindocError as error:
        print(f"twindoc: {error.text.say(args.lang)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as in `twindoc lint | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        print(f"twindoc: {error}", file=sys.stderr)
        return 2
    return status


def _parser(chosen: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="twindoc", description="Two-language API docs whose examples run.")
    parser.add_argument("--version", action="version", version=f"twindoc {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        command.add_argument(
            "--lang",
            choices=LANGUAGES,
            default=locale_language(),
            help="language of messages (default: locale)",
        )
        if name != "rule":
            command.add_argument("--package", metavar="NAME", help='the documented package; "" for none')
            command.add_argument(
                "--python", metavar="EXE", help="a Python that imports it (default: this one)"
            )
        if name == chosen:  # the others are not imported, which keeps start-up quick
            module = importlib.import_module(f"{__name__}.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser
