"""Which rules run on which file."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path

from twindoc.lint.engine.rule import Rule, unknown_rule
from twindoc.lint.options import Choice, LintOptions
from twindoc.lint.rules import RULES
from twindoc.project.discovery import matches, pattern_under
from twindoc.project.messages import TwindocError
from twindoc.workspace.settings import Settings


class Selection:
    def __init__(self, settings: Settings, choice: Choice) -> None:
        options = settings.section("lint", LintOptions)
        by_path = [name for names in options.per_path.values() for name in names]
        for name in (*options.select, *options.ignore, *by_path):
            if cause := unknown_rule(name):
                raise settings.table.table("lint").error(name, cause)
        for name in (*choice.select, *choice.ignore):
            if cause := unknown_rule(name):
                raise TwindocError(cause)

        chosen = choice.select or options.select
        ignored = choice.ignore if choice.select else (*options.ignore, *choice.ignore)
        rules = [rule for rule in RULES.values() if not chosen or is_named(rule, chosen)]
        self.rules = _without([rule for rule in rules if settings.package or not rule.needs_package], ignored)
        self._by_path = {pattern_under(settings.root, key): names for key, names in options.per_path.items()}
        # A comparison can find all that there is to find only with the package.
        self.conclusive = [rule.name for rule in self.rules if settings.package or not rule.compares]

    def rules_for(self, path: Path) -> tuple[Rule, ...]:
        rules = self.rules
        for pattern, names in self._by_path.items():
            if matches(path.resolve().as_posix(), [pattern]):
                rules = _without(rules, names)
        return rules


def _without(rules: Iterable[Rule], names: Sequence[str]) -> tuple[Rule, ...]:
    return tuple(rule for rule in rules if not is_named(rule, names))


def is_named(rule: Rule, names: Sequence[str]) -> bool:
    return rule.name in names or rule.family in names
