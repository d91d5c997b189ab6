"""What one Sphinx application knows of the project: its settings and its library."""

from __future__ import annotations

import json
import subprocess
import sys
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from weakref import WeakKeyDictionary

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from twindoc.library import Description, Library
from twindoc.project.language import Language, TwindocError, locale_language
from twindoc.project.settings import Settings

logger = logging.getLogger(__name__)


@dataclass
class Session:
    settings: Settings
    python: str | None
    confdir: Path
    _is_closed: bool = False
    _failed: dict[str, TwindocError] = field(default_factory=dict)

    @cached_property
    def library(self) -> Library:
        added = [str(self.confdir / entry) for entry in sys.path if entry not in _usual_path()]
        return Library(self.python, [*added, *self.settings.path])

    def describe(self, name: str) -> Description:
        """A package that fails or hangs on import is tried once, not once for each of its names."""
        package = name.partition(".")[0]
        if package in self._failed:
            raise TwindocError(self._failed[package].text)
        try:
            self.library.describe(package)
        except TwindocError as error:
            self._failed[package] = error
            raise
        return self.library.describe(name)

    def close(self) -> None:
        """End the worker and store its answers. They stay at hand until `reopen`."""
        self._is_closed = True
        if "library" in vars(self):
            self.library.close()

    def reopen(self) -> None:
        """For another build by the same application: notice whatever has changed in the library."""
        if self._is_closed:
            self.close()
            vars(self).pop("library", None)
            self._failed.clear()
            self._is_closed = False


@cache
def _usual_path() -> set[str]:
    """`sys.path` before conf.py ran. Extensions load after it, so only a new interpreter can tell."""
    script = "import json, sys; print(json.dumps(sys.path))"
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    return {*json.loads(printed.splitlines()[-1]), str(Path(sys.argv[0]).resolve().parent)}


_sessions: WeakKeyDictionary[BuildEnvironment, Session] = WeakKeyDictionary()


def session_of(env: BuildEnvironment) -> Session:
    return _sessions[env]


def page_language(config: Config) -> Language:
    return "zh" if config.language.startswith("zh") else "en"


def _start(app: Sphinx) -> None:
    try:
        settings = app.config.twindoc_settings or Settings.find(Path(app.confdir))
    except TwindocError as error:
        logger.error("%s", error.text.say(app.config.twindoc_messages))
        raise SystemExit(2) from None  # Sphinx would answer any exception with a traceback
    python = app.config.twindoc_python
    if python and Path(python).name != python:
        python = str(app.confdir / python)
    _sessions[app.env] = Session(settings, python or settings.python, Path(app.confdir))


def _reopen(app: Sphinx, *_: object) -> list[str]:
    session_of(app.env).reopen()
    return []


def register(app: Sphinx) -> None:
    app.add_config_value("twindoc_python", "", "", types=str)
    app.add_config_value("twindoc_messages", locale_language(), "", types=str)
    app.add_config_value("twindoc_settings", None, "", types=Settings)  # set by `twindoc build`
    app.connect("builder-inited", _start, priority=100)
    app.connect("env-get-outdated", _reopen, priority=100)
    app.connect("build-finished", lambda app, _error: session_of(app.env).close())
