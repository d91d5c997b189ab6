"""Each Sphinx application's workspace, settings and language."""

import json
import subprocess
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path
from weakref import WeakKeyDictionary

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment

from twindoc.project.messages import Language
from twindoc.workspace.settings import Settings
from twindoc.workspace.workspace import Workspace


@cache
def usual_path() -> set[str]:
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


def open_workspace(app: Sphinx) -> None:
    settings = settings_of(app)
    python = app.config.twindoc_python
    if python and Path(python).name != python:
        python = str(app.confdir / python)
    added = [str(app.confdir / entry) for entry in sys.path if entry not in usual_path()]
    settings = replace(settings, python=python or settings.python, path=(*added, *settings.path))
    _workspaces[app.env] = Workspace(settings)
