"""Adopts twindoc in one project, as its maintainer would, and notes whatever does harm."""

import json
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import polib

from tools.ecosystem.disturbing import disturb
from tools.ecosystem.oracles import harm

_SUFFIXES = (".rst", ".md", ".ipynb", ".po", ".py")
_HAN = re.compile("[\u4e00-\u9fff]")
_CHINESE_CLAUSE = re.compile("[\u4e00-\u9fff]+")
_CRASH = re.compile(r"^Traceback \(most recent call last\):|twindoc itself failed", re.MULTILINE)
_LEFT_ENGLISH = 0.01  # a page with more than this share of other characters is in another language


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@dataclass
class Trial:
    """`twindoc` runs a command in the folder, which is changed for good."""

    folder: Path
    twindoc: Callable[..., Outcome]
    faults: list[str] = field(default_factory=list)
    findings: list[dict] = field(default_factory=list)  # of the first lint

    def run(self) -> None:
        self._command("init")
        report = self._command("lint", "--format", "json", allowed=(0, 1, 2)).out
        self.findings = json.loads(report)["findings"] if report else []
        self.faults += [
            f"lint: {each['message']}" for each in self.findings if _CRASH.search(each["message"])
        ]
        self._fix()
        self._command("accept", allowed=(0, 2))  # it names a broken file, and goes on
        self._command("check", "--write-baseline")
        self._command("check")
        self._translate()

    def _command(self, *arguments: str, allowed: tuple[int, ...] = (0,)) -> Outcome:
        outcome = self.twindoc(*arguments)
        if outcome.status not in allowed or _CRASH.search(outcome.err):
            last_words = (outcome.err or outcome.out).strip()[-600:]
            self.faults.append(f"{' '.join(arguments)}: exit status {outcome.status}\n{last_words}")
        return outcome

    def _fix(self) -> None:
        before = self._texts()
        self._command("lint", "--fix", allowed=(0, 1, 2))
        after = self._texts()
        for file in _changed(before, after):
            self._note("--fix", file, harm(file.suffix, before[file], after[file]))
            self._note("--fix", file, _lost_characters(before[file], after[file]))
        self._note_detached(before, after)
        self._command("lint", "--fix", allowed=(0, 1, 2))
        for file in _changed(after, self._texts()):
            self._note("--fix", file, ["a second run changed it again"])

    def _note_detached(self, before: dict[Path, str], after: dict[Path, str]) -> None:
        """gettext finds a translation by the very text of its source."""
        pages = [file for file in _changed(before, after) if file.suffix != ".po"]
        texts = {page: [" ".join(side[page].split()) for side in (before, after)] for page in pages}
        for catalogue in (file for file in after if pages and file.suffix == ".po"):
            for entry in _entries(after[catalogue]):
                original = " ".join(entry.msgid.split())
                origins = {Path(origin).name for origin, _ in entry.occurrences} if entry.translated() else ()
                for page in (page for page in pages if page.name in origins):
                    if original in texts[page][0] and original not in texts[page][1]:
                        self._note("--fix", page, [f"detached the translation of {original:.60}"])

    def _translate(self) -> None:
        texts = self._texts()
        chinese = [file for file, text in texts.items() if _HAN.search(text)]
        pages = {file: text for file, text in texts.items() if file.suffix in (".md", ".rst")}
        disturb([file for file, text in pages.items() if _is_english(text)], chinese)
        before = self._texts()
        self._command("translate", allowed=(0, 1, 2))
        after = self._texts()
        for file in _changed(before, after):
            self._note("translate", file, _lost_clauses(file, before[file], after.get(file, "")))

    def _texts(self) -> dict[Path, str]:
        files = (file for file in sorted(self.folder.rglob("*")) if file.suffix in _SUFFIXES)
        return {file: file.read_bytes().decode(errors="replace") for file in files if file.is_file()}

    def _note(self, command: str, file: Path, faults: list[str]) -> None:
        self.faults += [f"{command}: {file.relative_to(self.folder)}: {fault}" for fault in faults]


def _changed(before: dict[Path, str], after: dict[Path, str]) -> list[Path]:
    return [file for file in before if before[file] != after.get(file)]


def _is_english(text: str) -> bool:
    others = len(text) - len(text.encode("ascii", "ignore"))
    return others < _LEFT_ENGLISH * len(text) and "\ufffd" not in text and not _HAN.search(text)


def _entries(catalogue: str) -> list[polib.POEntry]:
    try:
        return list(polib.pofile(catalogue))
    except OSError:  # it is broken, and lint says so
        return []


def _lost_characters(before: str, after: str) -> list[str]:
    lost = Counter(_HAN.findall(before)) - Counter(_HAN.findall(after))
    return [f"lost {''.join(lost)}"] if lost else []


def _lost_clauses(file: Path, before: str, after: str) -> list[str]:
    """No English was reworded, so no Chinese has a replacement. A fuzzy entry may have one."""
    if file.suffix == ".po":
        before = "\n".join(entry.msgstr for entry in _entries(before) if not entry.fuzzy)
        after = "\n".join(entry.msgstr for entry in _entries(after))
    lost = Counter(_CHINESE_CLAUSE.findall(before)) - Counter(_CHINESE_CLAUSE.findall(after))
    return [f"lost {clause}" for clause in lost]
