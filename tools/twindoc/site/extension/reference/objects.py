"""The objects that the site documents, found by what pages call them."""

import builtins
from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache

from sphinx.application import Sphinx
from sphinx.domains.python import ObjectEntry
from sphinx.environment import BuildEnvironment

from twindoc.site.extension.notes import all_notes

_MEMBERS = ("method", "classmethod", "staticmethod", "property", "attribute")


@dataclass
class Documented:
    """What one page has to say of an object, for other pages and for its own links."""

    meanings: dict[str, str] = field(default_factory=dict)  # the full names of those in its annotations
    summary: str = ""


class SiteObjects:
    def __init__(self, env: BuildEnvironment) -> None:
        self._domain = env.domains.python_domain
        self.entries = self._domain.objects
        self.documented: dict[str, Documented] = {}
        for _, notes in sorted(all_notes(env).items()):
            self.documented |= notes.extras.get("documented", {})
        self._by_short_name: dict[str, list[str]] = defaultdict(list)
        for name in self.entries:
            self._by_short_name[name.rpartition(".")[2]].append(name)

    def meaning(self, written: str, scope: str) -> str:
        return self.documented.get(scope, Documented()).meanings.get(written, written)

    def find(self, written: str, role: str, scope: str) -> str | None:
        """As Python would look from the object `scope` outward; failing that, the only one of the name."""
        meant = self.meaning(written, scope)
        short = meant.rpartition(".")[2]
        kinds = self._domain.objtypes_for_role(role) or ()
        fitting = [name for name in self._by_short_name.get(short, ()) if self.entries[name].objtype in kinds]
        if not fitting or meant in fitting:
            return meant if fitting else None
        is_builtin = hasattr(builtins, meant)
        outer = scope if meant == written else ""
        while outer:
            name = f"{outer}.{written}"
            if name in fitting and not (is_builtin and role == "class"):
                return name
            outer = outer.rpartition(".")[0]
        matches = [] if is_builtin else [name for name in fitting if self._may_mean(meant, name)]
        return matches[0] if len(matches) == 1 else None

    def _may_mean(self, meant: str, name: str) -> bool:
        """The name less its beginning, or under the module that defines it. A member needs its class."""
        package, *_ = parts = name.split(".")
        tail = ".".join(parts[-2:] if self.entries[name].objtype in _MEMBERS else parts[-1:])
        if not f".{meant}".endswith(f".{tail}"):
            return False
        return name.endswith(f".{meant}") or meant.startswith(f"{package}.")


@lru_cache(1)
def objects_of(env: BuildEnvironment) -> SiteObjects:
    return SiteObjects(env)


def settle_members(_app: Sphinx, env: BuildEnvironment) -> None:
    """A member that only headings declare is the first page's, in whatever order the pages were read."""
    objects = env.domains.python_domain.objects
    for page, notes in sorted(all_notes(env).items(), reverse=True):
        for name, kind in notes.extras.get("headings", {}).items():
            if name not in objects or objects[name].aliased:
                objects[name] = ObjectEntry(page, name, kind, aliased=True)
    forget_objects()


def forget_objects(*_: object) -> None:
    objects_of.cache_clear()
