"""Findings that a project has accepted for now, so that only new ones fail."""

from __future__ import annotations

import zlib
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Literal

from twindoc.findings import EDITION, Finding, Report
from twindoc.project.files import shown, write_atomically
from twindoc.project.tables import Table, quoted

VERSION = 2
_NEIGHBOURS = 12

Accepted = dict[str, list[str]]  # fingerprints, by rule
BaselineUse = Literal["apply", "ignore", "write", "prune"]


@dataclass(frozen=True)
class _Stored:
    version: int
    edition: int = 1
    subjects: dict[str, tuple[str, ...]] = field(default_factory=dict)
    files: dict[str, dict[str, tuple[str, ...]]] = field(default_factory=dict)


class Baseline:
    def __init__(self, file: Path, use: BaselineUse = "apply") -> None:
        self.file, self.use = file, use
        stored = _Stored(VERSION, EDITION)
        if use != "ignore" and file.exists():
            table = Table.read(file)
            table.check_version(1, VERSION)
            stored = table.record(_Stored)
        self.edition = EDITION if use == "write" else stored.edition
        self._subjects = {f"{kind} {name}" for kind, names in stored.subjects.items() for name in names}
        self._files: dict[str, Accepted] = {
            path: {rule: [*marks] for rule, marks in rules.items()} for path, rules in stored.files.items()
        }

    def __len__(self) -> int:
        return sum(len(marks) for rules in self._files.values() for marks in rules.values())

    def _key(self, path: str) -> str:
        return shown(path, self.file.parent)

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

    def excuse(self, report: Report) -> None:
        """Set aside a report's findings on subjects that are accepted: failing examples, orphans and such."""
        found = {finding.subject for finding in report.findings} - {""}
        gone = {each for each in self._subjects - found if each.partition(" ")[0] in report.examined}
        self._subjects = (self._subjects - gone) | (found if self.use == "write" else set())
        report.edition, report.excused = self.edition, frozenset(self._subjects & found)
        report.accepted = len(report.findings) - len(report.new)
        report.mended = len(gone) if self.use == "apply" else 0

    def save(self) -> None:
        """If that is what it was opened for."""
        if self.use == "write" or (self.use == "prune" and self.file.exists()):
            write_atomically(self.file, "\n".join([*self._lines(), ""]).encode(errors="replace"))

    def _lines(self) -> list[str]:
        lines = [
            "# Findings accepted for now. `twindoc check --prune-baseline` drops the mended ones.",
            f"version = {VERSION}",
            f"edition = {self.edition}",
        ]
        if self._subjects:
            lines += ["", "[subjects]"]
        for kind, subjects in groupby(sorted(each.split(" ", 1) for each in self._subjects), itemgetter(0)):
            lines += [f"{kind} = [", *(f"    {quoted(name)}," for _, name in subjects), "]"]
        self._files = {
            path: rules for path, rules in self._files.items() if rules and (self.file.parent / path).exists()
        }
        for path, rules in sorted(self._files.items()):
            lines += ["", f"[files.{quoted(path)}]"]
            lines += [
                f"{quoted(rule)} = [{', '.join(map(quoted, sorted(marks)))}]"
                for rule, marks in sorted(rules.items())
            ]
        return lines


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
