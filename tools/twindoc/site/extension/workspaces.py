"""Each Sphinx application's workspace, settings and language."""

from __future__ import annotations

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from weakref import WeakKeyDictionary

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from twindoc.project.messages import Language, TwindocError
from twindoc.workspace.settings import Settings
from twindoc.workspace.workspace import Workspace

logger = logging.getLogger(__name__)


@cache
def _usual_path() -> set[str]:
    """`sys.path` before conf.py ran. Extensions load after it, so only a new interpreter can tell."""
    script = "import json, sys; print(json.dumps(sys.path))"
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    return {*json.loads(printed.splitlines()[-1]), str(Path(sys.argv[0]).resolve().parent)}


_workspaces: WeakKeyDictionary[BuildEnvironment, Workspace] = WeakKeyDictionary()


def workspace_of(env: BuildEnvironment) -> Workspace:
    return _workspaces[env]


def page_language(config: Config) -> Language:
    return "zh" if config.language.startswith("zh") else "en"


def is_website(app: Sphinx) -> bool:
    return app.builder.name in ("html", "dirhtml")


def settings_of(app: Sphinx) -> Settings:
    return app.config.twindoc_settings or Settings.find(Path(app.confdir))


@contextmanager
def leaving_on_error(app: Sphinx) -> Iterator[None]:
    try:
        yield
    except TwindocError as error:
        if app.config.twindoc_settings:  # `twindoc build` reports it
            raise
        logger.error("%s", error.text.say(app.config.twindoc_messages))
        raise SystemExit(2) from None  # Sphinx would answer any exception with a traceback


def open_workspace(app: Sphinx) -> None:
    settings = settings_of(app)
    python = app.config.twindoc_python
    if python and Path(python).name != python:
        python = str(app.confdir / python)
    added = [str(app.confdir / entry) for entry in sys.path if entry not in _usual_path()]
    settings = replace(settings, python=python or settings.python, path=(*added, *settings.path))
    _workspaces[app.env] = Workspace(settings)


def refresh_library(app: Sphinx, *_: object) -> list[str]:
    """An application may build again, after the library has changed."""
    workspace_of(app.env).library.refresh()
    return []
