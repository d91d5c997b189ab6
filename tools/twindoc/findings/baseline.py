"""Findings that a project has accepted for now, so that only new ones fail."""

from __future__ import annotations

import os
import zlib
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from twindoc.findings import Finding
from twindoc.project.files import write_atomically
from twindoc.project.tables import Table, quoted

VERSION = 1
_NEIGHBOURS = 12

Accepted = dict[str, list[str]]  # fingerprints, by rule


@dataclass(frozen=True)
class _Stored:
    version: int
    files: dict[str, dict[str, tuple[str, ...]]] = field(default_factory=dict)


class Baseline:
    def __init__(self, file: Path, read: bool = True) -> None:
        self.file = file
        self._files: dict[str, Accepted] = {}
        if read and file.exists():
            table = Table.read(file)
            table.check_version(VERSION)
            stored = table.record(_Stored).files
            self._files = {
                path: {rule: [*marks] for rule, marks in rules.items()} for path, rules in stored.items()
            }

    def __len__(self) -> int:
        return sum(len(marks) for rules in self._files.values() for marks in rules.values())

    def _key(self, path: str) -> str:
        return os.path.relpath(path, self.file.parent).replace(os.sep, "/")

    def split(self, path: str, findings: list[Finding]) -> tuple[list[Finding], list[Finding]]:
        """The accepted findings of one file, then the new.

        An accepted one is known by the text before, in and after it. One of the three may have changed,
        so that editing beside an old fault does not make it new; exact matches are settled first.
        """
        rules = self._files.get(self._key(path)) if self._files else None
        if not rules:
            return [], findings
        left = {rule: [mark.split("-") for mark in marks] for rule, marks in rules.items()}
        accepted = set()
        for needed in (3, 2):
            for index, finding in enumerate(findings):
                own, marks = _fingerprint(finding).split("-"), left.get(finding.rule, [])
                if index not in accepted and (match := _first_alike(own, marks, needed)):
                    marks.remove(match)
                    accepted.add(index)
        old = [finding for index, finding in enumerate(findings) if index in accepted]
        return old, [finding for index, finding in enumerate(findings) if index not in accepted]

    def replace(self, path: str, findings: list[Finding], ran: Callable[[str], bool]) -> None:
        """Entries of rules that did not run are kept, for nothing is known of them."""
        kept = {rule: marks for rule, marks in self._files.get(self._key(path), {}).items() if not ran(rule)}
        fresh: Accepted = defaultdict(list)
        for finding in findings:
            fresh[finding.rule].append(_fingerprint(finding))
        self._files[self._key(path)] = kept | fresh

    def write(self) -> None:
        lines = [
            "# Findings accepted for now. `twindoc lint --prune-baseline` drops the mended ones.",
            f"version = {VERSION}",
        ]
        self._files = {
            path: rules for path, rules in self._files.items() if rules and (self.file.parent / path).exists()
        }
        for path, rules in sorted(self._files.items()):
            lines += ["", f"[files.{quoted(path)}]"]
            lines += [
                f"{quoted(rule)} = [{', '.join(map(quoted, sorted(marks)))}]"
                for rule, marks in sorted(rules.items())
            ]
        write_atomically(self.file, "\n".join([*lines, ""]).encode(errors="replace"))


def _fingerprint(finding: Finding) -> str:
    """Checksums of the text before, in and after the fault, on its first line, wherever that moves."""
    line, start = finding.source_line, finding.column - 1
    end = finding.end_column - 1 if finding.end_line == finding.line else len(line)
    before, inside, after = ("".join(piece.split()) for piece in (line[:start], line[start:end], line[end:]))
    pieces = before[-_NEIGHBOURS:], inside, after[:_NEIGHBOURS]
    return "-".join(f"{zlib.crc32(piece.encode()) & 0xFFFFFF:06x}" for piece in pieces)


def _first_alike(own: list[str], marks: list[list[str]], needed: int) -> list[str] | None:
    if needed == len(own):
        return own if own in marks else None
    return next((mark for mark in marks if sum(map(str.__eq__, own, mark)) >= needed), None)
