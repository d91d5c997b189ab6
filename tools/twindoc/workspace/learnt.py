"""The word pairs that a project has learnt from its own pages.

They change only when `twindoc learn` is run, so no page's findings depend on the wording of another.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from twindoc.project.files import write_atomically
from twindoc.project.tables import Table, quoted

NAME = "twindoc-words.toml"
VERSION = 1


@dataclass(frozen=True)
class _Stored:
    version: int
    words: dict[str, tuple[str, ...]] = field(default_factory=dict)


def read_learnt(file: Path) -> dict[str, tuple[str, ...]]:
    if not file.exists():
        return {}
    table = Table.read(file)
    table.check_version(VERSION)
    return table.record(_Stored).words


def write_learnt(file: Path, pairs: Mapping[str, Sequence[str]]) -> None:
    lines = [
        "# Chinese words with the stems of their English. `twindoc learn` writes this file anew.",
        f"version = {VERSION}",
        "",
        "[words]",
        *(f"{quoted(word)} = {quoted(stems)}" for word, stems in sorted(pairs.items())),
    ]
    write_atomically(file, "\n".join([*lines, ""]).encode())
