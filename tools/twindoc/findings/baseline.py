"""Findings that a project has accepted for now, so that only new ones fail."""

import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from twindoc.findings import Finding, Report
from twindoc.project.files import shown
from twindoc.project.tables import read_stored, write_stored
from twindoc.readers import SUFFIXES

VERSION = 2
_NEIGHBOURS = 12  # characters on each side of a fault
_WORDS = re.compile(r"(?:\w\W*){4}")  # enough letters to tell one side of a fault from any other

BaselineUse = Literal["apply", "ignore", "write", "prune"]


@dataclass(frozen=True)
class _Stored:
    version: int
    edition: int | None = None  # older files have it, and it no longer matters
    subjects: dict[str, tuple[str, ...]] = field(default_factory=dict)
    files: dict[str, dict[str, tuple[str, ...]]] = field(default_factory=dict)


class Baseline:
    def __init__(self, file: Path, use: BaselineUse = "apply") -> None:
        self.file, self.use = file, use
        is_read = use != "ignore" and file.exists()
        stored = read_stored(file, _Stored, VERSION) if is_read else _Stored(VERSION)
        self._subjects = {f"{kind} {name}" for kind, names in stored.subjects.items() for name in names}
        self._files: dict[str, Mapping[str, Sequence[str]]] = dict(stored.files)  # fingerprints, by rule

    def __len__(self) -> int:
        lists = (marks for rules in self._files.values() for marks in rules.values())
        return len(self._subjects) + sum(map(len, lists))

    def _key(self, path: str) -> str:
        return shown(path, self.file.parent)

    def split(self, path: str, findings: list[Finding]) -> tuple[list[Finding], list[Finding]]:
        """The accepted findings of one file, then the new.

        An accepted one is known by the text before, in and after it. One side may have changed, so that
        editing beside an old fault does not make it new; exact matches are settled first.
        """
        rules = self._files.get(self._key(path)) if self._files else None
        if not rules:
            return [], findings
        left = {rule: list(marks) for rule, marks in rules.items()}
        accepted = set()
        for match in (_exact_match, _match_on_one_side):
            for index, finding in enumerate(findings):
                marks = left.get(finding.rule, [])
                if marks and index not in accepted and (mark := match(finding, marks)):
                    marks.remove(mark)
                    accepted.add(index)
        old = [finding for index, finding in enumerate(findings) if index in accepted]
        return old, [finding for index, finding in enumerate(findings) if index not in accepted]

    def replace(self, path: str, findings: list[Finding], ran: Callable[[str], bool]) -> None:
        """Entries of rules that did not run are kept, for nothing is known of them."""
        kept = {rule: marks for rule, marks in self._files.get(self._key(path), {}).items() if not ran(rule)}
        fresh: dict[str, list[str]] = defaultdict(list)
        for finding in findings:
            fresh[finding.rule].append(_fingerprint(finding))
        self._files[self._key(path)] = {**kept, **fresh}

    def excuse(self, report: Report) -> None:
        """Set aside a report's findings on subjects that are accepted: failing examples, orphans and such."""
        self.excuse_unreadable(report)
        found = {finding.subject for finding in report.findings} - {""}
        gone = {each for each in self._subjects - found if each.partition(" ")[0] in report.examined}
        self._subjects = (self._subjects - gone) | (found if self.use == "write" else set())
        report.excused = frozenset(self._subjects & found)
        report.accepted = len(report.findings) - len(report.new)
        report.mended = len(gone) if self.use == "apply" else 0

    def excuse_unreadable(self, report: Report) -> None:
        """Set aside the pages that were broken already. The settings and the like must be mended."""
        new = []
        for error in report.unreadable:
            is_page = error.file is not None and error.file.suffix.lower() in SUFFIXES
            subject = f"unreadable {self._key(str(error.file))}" if is_page else ""
            if subject and self.use == "write":
                self._subjects.add(subject)
            if subject not in self._subjects:
                new.append(error)
        report.broken = len({error.file for error in report.unreadable if error not in new})
        report.unreadable = new

    def note_readable(self, path: str) -> None:
        if self._subjects:
            self._subjects.discard(f"unreadable {self._key(path)}")

    def save(self) -> None:
        """Only when it was opened for writing or pruning."""
        if self.use == "write" or (self.use == "prune" and self.file.exists()):
            remark = "Findings accepted for now. `twindoc check --prune-baseline` drops the mended ones."
            write_stored(self.file, remark, self._stored())

    def _stored(self) -> _Stored:
        """In order, and without the files that have gone."""
        by_kind: dict[str, list[str]] = defaultdict(list)
        for kind, name in sorted(each.split(" ", 1) for each in self._subjects):
            if kind != "unreadable" or self._exists(name):
                by_kind[kind].append(name)
        stored = _Stored(VERSION, subjects={kind: tuple(names) for kind, names in by_kind.items()})
        for path, rules in sorted(self._files.items()):
            if rules and self._exists(path):
                stored.files[path] = {rule: tuple(sorted(rules[rule])) for rule in sorted(rules)}
        return stored

    def _exists(self, key: str) -> bool:
        return (self.file.parent / key).exists()


def _surroundings(finding: Finding) -> tuple[str, str, str]:
    """The text before, in and after the fault, on its first line, wherever that moves."""
    line, start = finding.source_line, finding.column - 1
    end = finding.end_column - 1 if finding.end_line == finding.line else len(line)
    before, inside, after = ("".join(piece.split()) for piece in (line[:start], line[start:end], line[end:]))
    return before[-_NEIGHBOURS:], inside, after[:_NEIGHBOURS]


def _fingerprint(finding: Finding) -> str:
    return "-".join(f"{zlib.crc32(piece.encode()) & 0xFFFFFF:06x}" for piece in _surroundings(finding))


def _exact_match(finding: Finding, marks: list[str]) -> str | None:
    own = _fingerprint(finding)
    return own if own in marks else None


def _match_on_one_side(finding: Finding, marks: list[str]) -> str | None:
    """Only a side with words in it tells: any fault may have a stop or the line's end beside it."""
    before, _, after = _surroundings(finding)
    own = _fingerprint(finding)
    for mark in marks:
        if _WORDS.search(before) and mark.startswith(own.rpartition("-")[0]):
            return mark
        if _WORDS.search(after) and mark.endswith(own.partition("-")[2]):
            return mark
    return None
