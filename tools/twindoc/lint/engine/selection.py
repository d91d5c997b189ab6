"""Which rules run on which file."""

from collections.abc import Sequence
from pathlib import Path

from twindoc.lint.engine.rule import Rule, unknown_rule
from twindoc.lint.options import Choice, LintOptions
from twindoc.lint.rules import RULES
from twindoc.lint.rules.markup.suppressions import UNUSED_SUPPRESSION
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
        rules = [rule for rule in rules if settings.package or not rule.needs_package]
        rules.sort(key=lambda rule: rule.name == UNUSED_SUPPRESSION)  # last, when others have used theirs
        self.rules = [rule for rule in rules if not is_named(rule, ignored)]
        self._by_path = {pattern_under(settings.root, key): names for key, names in options.per_path.items()}
        # A comparison can find all that there is to find only with the package.
        self.conclusive = [rule.name for rule in self.rules if settings.package or not rule.compares]

    def rules_for(self, path: Path) -> list[Rule]:
        rules = self.rules
        for pattern, names in self._by_path.items():
            if matches(path.resolve().as_posix(), [pattern]):
                rules = [rule for rule in rules if not is_named(rule, names)]
        return rules


def is_named(rule: Rule, names: Sequence[str]) -> bool:
    return rule.name in names or rule.family in names
