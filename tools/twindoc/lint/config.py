"""Which rules run where, and how."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from twindoc.api.style import HEADINGS, Style
from twindoc.glossary import Glossary, load_glossary
from twindoc.lint.rule import Rule
from twindoc.lint.rules import RULES
from twindoc.project.files import matches
from twindoc.project.language import Language, Text, TwindocError, did_you_mean, nearest
from twindoc.project.settings import Settings, pattern_under

Fixing = Literal["none", "safe", "all"]


@dataclass(frozen=True)
class LintOptions:
    paths: tuple[str, ...] = ()  # what to lint when none are given; the default is the source folder
    baseline: str = "twindoc-baseline.toml"
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    per_path: dict[str, tuple[str, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class Config:
    rules: tuple[str, ...]
    ignored_by_path: dict[str, tuple[str, ...]]
    style: Style
    glossary: Glossary
    package: str | None
    has_prolog: bool
    language: Language

    @classmethod
    def make(
        cls,
        settings: Settings,
        language: Language = "en",
        select: Iterable[str] = (),
        ignore: Iterable[str] = (),
    ) -> Config:
        """`select` replaces the settings' choice of rules, and `ignore` adds to what they ignore."""
        table = settings.section("lint", LintOptions)
        for name in (
            *table.select,
            *table.ignore,
            *(name for names in table.per_path.values() for name in names),
        ):
            if cause := unknown_rule(name):
                raise settings.table.table("lint").error(name, cause)
        for name in (*select, *ignore):
            if cause := unknown_rule(name):
                raise TwindocError(cause)
        style = settings.section("style", Style)
        settings.table.table("style").table("headings").allow_only(*HEADINGS)
        chosen, ignored = ((*select,), (*ignore,)) if select else (table.select, (*table.ignore, *ignore))
        rules = [rule for rule in RULES.values() if not chosen or is_named(rule, chosen)]
        rules = [
            rule
            for rule in rules
            if not is_named(rule, ignored) and (settings.package or not rule.needs_package)
        ]
        return cls(
            tuple(rule.name for rule in rules),
            {pattern_under(settings.root, pattern): names for pattern, names in table.per_path.items()},
            style,
            load_glossary(settings),
            settings.package,
            any(map(_adds_text, {settings.root / "conf.py", settings.source / "conf.py"})),
            language,
        )

    def runs(self, name: str) -> bool:
        """Does this run find all that a rule can find? Parity needs the package for that."""
        return name in self.rules and bool(self.package or RULES[name].family != "parity")

    def rules_for(self, path: Path) -> list[Rule]:
        by_path = self.ignored_by_path.items()
        ignored = [name for pattern, names in by_path if matches(path.resolve(), [pattern]) for name in names]
        return [RULES[name] for name in self.rules if not ignored or not is_named(RULES[name], ignored)]


def is_named(rule: Rule, names: Iterable[str]) -> bool:
    return rule.name in names or rule.family in names


def unknown_rule(name: str) -> Text | None:
    known = {*RULES, *(rule.family for rule in RULES.values())}
    if name in known:
        return None
    return Text(f"there is no rule {name}", f"没有名为 {name} 的规则").then(
        did_you_mean(nearest(name, sorted(known)))
    )


def _adds_text(conf: Path) -> bool:
    """Judged by its text, for linting runs nothing."""
    try:
        text = conf.read_bytes()
    except OSError:
        return False
    return b"rst_prolog" in text or b"rst_epilog" in text
