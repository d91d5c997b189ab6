"""What one language's build leaves in the cache for the next, beside Sphinx's own files."""

from __future__ import annotations

from twindoc.project import cache
from twindoc.site.build.job import BuildProblem
from twindoc.site.build.twins.parts import Part, WrittenSection


class LastBuild:
    """Pages that are not built again still have problems to report, and sections to pair."""

    def __init__(self, name: str, configuration: str) -> None:
        self._name, self._configuration = f"{name}.memory", configuration
        stored = cache.load(self._name)
        self.holds = stored.get("configuration") == configuration
        if not self.holds:
            stored = {"problems": {}, "sections": {}, "root": "index"}
        self.root: str = stored["root"]
        self.problems = {
            step: [BuildProblem(*row) for row in rows] for step, rows in stored["problems"].items()
        }
        self.sections = {
            page: [WrittenSection._make([*head, [Part(*part) for part in parts]]) for *head, parts in rows]
            for page, rows in stored["sections"].items()
        }

    def withdraw(self) -> None:
        """A build cut short must leave nothing to trust. Deleting works on a full disk too."""
        (cache.FOLDER / self._name).unlink(missing_ok=True)

    def store(self) -> None:
        problems = {step: list(map(tuple, problems)) for step, problems in self.problems.items()}
        sections = {
            page: [(*section[:-1], list(map(tuple, section.parts))) for section in sections]
            for page, sections in self.sections.items()
        }
        stored = {"problems": problems, "sections": sections, "root": self.root}
        cache.store(self._name, {"configuration": self._configuration, **stored})
