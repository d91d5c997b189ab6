"""Options that several commands share."""

from __future__ import annotations

import argparse
import os
from dataclasses import replace
from pathlib import Path

from twindoc.project.settings import Settings


def add_library_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--package", metavar="NAME", help="the documented package")
    parser.add_argument("--python", metavar="EXE", help="the Python that can import it (default: this one)")


def add_jobs_option(parser: argparse.ArgumentParser) -> None:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    parser.add_argument("--jobs", type=_positive, default=cores, metavar="N", help="default: all cores")


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is not a positive whole number")
    return int(text)


def settings_from(args: argparse.Namespace, start: Path | None = None) -> Settings:
    """The project's settings, with the library options laid over them."""
    settings = Settings.find(start)
    python = args.python or settings.python
    if python and Path(python).name != python:
        python = str(Path(python).absolute())  # not resolved: the link is what selects the environment
    return replace(settings, package=args.package or settings.package, python=python)
