"""What the worker is asked to run in one process, and what it hands back."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from twindoc.examples.model import Example
from twindoc.examples.options import Options
from twindoc.examples.script.steps import Script, Step, read_script
from twindoc.library.process import IMPORT_TIMEOUT


class JobRecord(NamedTuple):
    events: list[dict[str, Any]]
    ending: dict[str, Any]


@dataclass(frozen=True, eq=False)
class Job:
    examples: list[Example]
    options: Options
    claims: dict[str, Any] | None = None  # the API whose calls are recorded, and the probes to try

    @cached_property
    def _wanted(self) -> list[Example]:
        return [example for example in self.examples if not example.skip]

    @cached_property
    def _setup(self) -> Script:
        codes = [self.options.setup, *(example.manner.setup for example in self.examples[:1])]
        return read_script("\n".join(codes).split("\n"))

    @property
    def imports(self) -> list[str]:
        scripts = [self._setup, *(each.script for each in self._wanted)]
        modules = [each.module.partition(".")[0] for each in self.examples if self.options.module_globals]
        return [name for name in (*modules, *(name for each in scripts for name in each.imports)) if name]

    def timeout(self, example: Example) -> float:
        return example.script.timeout or self.options.timeout

    def setup_before(self, example: Example) -> list[Step]:
        return self._setup.runnable if example is self._wanted[0] else []

    def is_watched(self, example: Example) -> bool:
        """True when the example never names its API. The worker then looks for an indirect use."""
        steps = example.script.steps
        imports = "\n".join(step.code for step in steps if step.is_import)
        words = set(re.findall(r"\w+", "\n".join(step.code for step in steps if not step.is_import)))
        shown = "\n".join(line for step in steps for line in step.shown)
        words.update(re.findall(r"(\w+): ", shown))  # the types of exceptions
        renamed = re.findall(r"(\w+) as (\w+)", imports)
        aliases = [alias for name, alias in renamed if name in example.api_names]
        return bool(example.api_names) and words.isdisjoint([*example.api_names, *aliases])

    def request(self) -> dict[str, Any]:
        return {
            "examples": [self._example(example) for example in self._wanted],
            "imports": self.imports,
            "gpu": self.options.device == "cuda",
            "path": [str(example.folder) for example in self.examples if example.folder],
            "start_timeout": IMPORT_TIMEOUT,
        }

    def _example(self, example: Example) -> dict[str, Any]:
        steps = [*self.setup_before(example), *example.script.runnable]
        return {
            "steps": [_step(step) for step in steps],
            "timeout": self.timeout(example),
            "watch": example.name if self.is_watched(example) else None,
            "globals": example.module if self.options.module_globals else None,
            "claims": self.claims,
        }


def _step(step: Step) -> dict[str, Any]:
    return {
        "source": step.source,
        "mode": step.mode,
        "shows": any(step.shown),
        "requires": step.requires,
        "imports": step.is_import,
    }
