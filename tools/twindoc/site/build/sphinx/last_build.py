"""What one language's build leaves in the cache for the next, beside Sphinx's own files."""

from __future__ import annotations

import pickle

from twindoc.project import cache
from twindoc.site.build.job import BuildProblem
from twindoc.site.build.twins.parts import Part


class LastBuild:
    """Pages that are not built again still have problems to report, and parts to pair."""

    root: str
    problems: dict[tuple[str, str], list[BuildProblem]]
    parts: dict[str, list[Part]]

    def __init__(self, name: str, configuration: str) -> None:
        self._name, self._configuration = f"{name}.last", configuration
        stored = cache.load(self._name).get(configuration)  # only what this very twindoc sealed
        self.holds = stored is not None
        self.root, self.problems, self.parts = pickle.loads(stored) if stored else ("index", {}, {})

    def withdraw(self) -> None:
        """A build cut short must leave nothing to trust. Deleting works on a full disk too."""
        (cache.FOLDER / self._name).unlink(missing_ok=True)

    def store(self) -> None:
        content = pickle.dumps((self.root, self.problems, self.parts))
        cache.store(self._name, {self._configuration: content})
