"""Each Sphinx application's workspace."""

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

from twindoc.project.messages import Language, TwindocError, locale_language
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


def _start(app: Sphinx) -> None:
    settings = settings_of(app)
    python = app.config.twindoc_python
    if python and Path(python).name != python:
        python = str(app.confdir / python)
    added = [str(app.confdir / entry) for entry in sys.path if entry not in _usual_path()]
    settings = replace(settings, python=python or settings.python, path=(*added, *settings.path))
    _workspaces[app.env] = Workspace(settings)


def _refresh(app: Sphinx, *_: object) -> list[str]:
    """For another build by the same application."""
    workspace_of(app.env).library.refresh()
    return []


def register(app: Sphinx) -> None:
    app.add_config_value("twindoc_python", "", "", types=str)
    app.add_config_value("twindoc_messages", locale_language(), "", types=str)
    app.add_config_value("twindoc_settings", None, "", types=Settings)  # set by `twindoc build`
    app.connect("builder-inited", _start, priority=100)
    app.connect("env-get-outdated", _refresh, priority=100)
    app.connect("build-finished", lambda app, _error: workspace_of(app.env).library.close())
