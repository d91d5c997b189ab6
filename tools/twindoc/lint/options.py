"""What the settings and the command line ask of the linter."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from twindoc.project.messages import Language

Fixing = Literal["none", "safe", "all"]


@dataclass(frozen=True)
class LintOptions:
    paths: tuple[str, ...] = ()  # what to lint when none are given; the default is the source folder
    baseline: str = "twindoc-baseline.toml"
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    per_path: dict[str, tuple[str, ...]] = field(default_factory=dict)


class Choice(NamedTuple):
    language: Language = "en"  # of the messages
    select: tuple[str, ...] = ()  # replaces the settings' choice of rules
    ignore: tuple[str, ...] = ()  # adds to what they ignore
    fixing: Fixing = "none"
    write: bool = True  # when false, fixes go into a diff
    doubts: bool = False  # also report what a model was not sure of
