"""What a model has said of each passage, by the passage's key.

A run adds files of its own and changes no other, so two branches never meet in a merge.
"""

import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import date
from pathlib import Path
from typing import Any

from twindoc.project.cache import digest
from twindoc.project.evidence import EvidenceMemo
from twindoc.project.messages import Language
from twindoc.project.tables import read_stored, write_stored

VERDICTS_FOLDER = "twindoc-verdicts"
VERSION = 1
_PER_FILE = 500  # passages; a file is written anew after each reply, so it must stay small


@dataclass(frozen=True)
class FoundFault:
    passage: str  # its key
    side: Language  # that holds the quote
    quote: str
    why: str
    why_zh: str = ""
    sure: bool = False
    fix: str | None = None  # for the quote


Verdicts = Mapping[str, Sequence[FoundFault]]  # a passage that was found right has no faults


@dataclass(frozen=True)
class _Stored:
    version: int
    model: str = ""
    passages: tuple[str, ...] = ()  # all that were reviewed
    faults: tuple[FoundFault, ...] = ()


def read_verdicts(folder: Path, use_cache: bool) -> Verdicts:
    """Where two branches reviewed one passage, the faults of both count, and a sure one before a doubt."""
    if not folder.is_dir():
        return {}
    memo = EvidenceMemo(f"verdicts-{digest(folder)}", is_kept=use_cache)
    verdicts: dict[str, Sequence[FoundFault]] = {}
    by_quote: dict[str, dict[str, FoundFault]] = defaultdict(dict)
    for file in sorted(folder.glob("*.toml")):
        passages, faults = memo.of_file(file, read_file)
        verdicts |= dict.fromkeys(passages, ())
        for fault in (FoundFault(**values) for values in faults):
            if fault.sure or fault.quote not in by_quote[fault.passage]:
                by_quote[fault.passage][fault.quote] = fault
    memo.store()
    return verdicts | {key: list(faults.values()) for key, faults in by_quote.items()}


def read_file(file: Path) -> tuple[tuple[str, ...], list[dict[str, Any]]]:
    """Its keys and its faults, as plain data."""
    stored = read_stored(file, _Stored, VERSION)
    return stored.passages, list(map(asdict, stored.faults))


class VerdictWriter:
    def __init__(self, folder: Path, model: str) -> None:
        self._folder, self._model = folder, model
        self._begin_file()

    def _begin_file(self) -> None:
        self._file = self._folder / f"{date.today()}-{os.urandom(6).hex()}.toml"
        self._verdicts: dict[str, Sequence[FoundFault]] = {}

    def add(self, verdicts: Verdicts) -> None:
        """They are on the disk when this returns."""
        if not verdicts:
            return
        if len(self._verdicts) >= _PER_FILE:
            self._begin_file()
        self._verdicts |= verdicts
        faults = tuple(fault for faults in self._verdicts.values() for fault in faults)
        stored = _Stored(VERSION, self._model, tuple(self._verdicts), faults)
        write_stored(self._file, "Written by `twindoc review`.", stored)
