"""The word pairs that a project has learnt from its own pages.

They change only when `twindoc learn` is run, so no page's findings depend on the wording of another.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from twindoc.project.tables import read_stored, write_stored

NAME = "twindoc-words.toml"
VERSION = 1


@dataclass(frozen=True)
class _Stored:
    version: int
    words: dict[str, tuple[str, ...]] = field(default_factory=dict)


def read_learnt(file: Path) -> dict[str, tuple[str, ...]]:
    return read_stored(file, _Stored, VERSION).words if file.exists() else {}


def write_learnt(file: Path, pairs: Mapping[str, Sequence[str]]) -> None:
    remark = "Chinese words with the stems of their English. `twindoc learn` writes this file anew."
    write_stored(file, remark, _Stored(VERSION, {word: tuple(pairs[word]) for word in sorted(pairs)}))
