"""Lint on whole repositories: planted commas found, and what `--fix` leaves alone, by format.

    python tools/benchmarks/formats.py REPOSITORY...

It works on copies, with the default settings, and runs nothing from them.
"""

from __future__ import annotations

import argparse
import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import polib
from costs import CHECKOUT

sys.path.append(str(CHECKOUT))
from tools.ecosystem.oracles import ORACLES

SUFFIXES = (".rst", *ORACLES)
# A comma before a Chinese word, or else the middle of one: as written, or as JSON escapes it.
_HAN = r"(?:[\u4e00-\u9fff]|\\u[4-9][0-9a-f]{3})"
_PLACE = re.compile(rf"(?:(?P<comma>，|\\uff0c)|(?<=[\u4e00-\u9fff]{{2}}))(?={_HAN}{{2}})")
_NOT_PROSE = re.compile(r"#|^\s*\.\. |^[|+]")  # a comment, a target or a grid, outside Markdown


def copy(repository: Path, folder: Path) -> dict[Path, str]:
    """Gives the text of each file with Chinese in it."""
    shutil.copytree(repository, folder, ignore=shutil.ignore_patterns(".*", "twindoc*.toml"))
    files = (file for file in sorted(folder.rglob("*")) if file.suffix in SUFFIXES)
    texts = {file: file.read_bytes().decode(errors="replace") for file in files}
    return {file: text for file, text in texts.items() if _PLACE.search(text)}


def lint(folder: Path, *flags: str) -> list[dict]:
    command = [sys.executable, "-m", "twindoc", "lint", ".", "--format", "json", *flags]
    return json.loads(subprocess.run(command, cwd=folder, stdout=subprocess.PIPE).stdout)["findings"]


def plant(file: Path, text: str) -> int | None:
    """Puts a half-width comma where the file's oracle sees prose, and gives its line."""
    places = list(_PLACE.finditer(text))
    random.Random(file.name).shuffle(places)
    oracle = ORACLES.get(file.suffix)
    if file.suffix == ".po" and not any(_PLACE.search(entry.msgstr) for entry in polib.pofile(text)):
        oracle = None  # its Chinese is in the msgids
    for place in sorted(places, key=lambda place: not place["comma"])[:100]:
        before = text[: place.start()]
        planted = f"{before},{text[place.end() :]}"
        if file.suffix not in (".md", ".ipynb") and _NOT_PROSE.search(before.rpartition("\n")[2]):
            continue
        if not oracle or oracle(planted) == oracle(text):
            file.write_bytes(planted.encode())
            return before.count("\n") + 1
    return None


def commas(repository: Path, folder: Path, counts: Counter[tuple[str, str]]) -> None:
    texts, found, planted = copy(repository, folder), set(), {}
    # Catalogues first and by themselves: a fault that a msgid shares with its page is reported on the page.
    for in_catalogues in (True, False):
        files = [file for file in texts if (file.suffix == ".po") == in_catalogues]
        planted |= {file: line for file in files if (line := plant(file, texts[file]))}
        findings = lint(folder, "--select", "punctuation/half-width") if files else []
        found |= {(folder / each["path"], each["line"]) for each in findings}
    for file, line in planted.items():
        counts[file.suffix, "planted"] += 1
        counts[file.suffix, "found"] += (file, line) in found
        if (file, line) not in found:
            print(f"missed: {repository / file.relative_to(folder)}:{line}")


def fixes(repository: Path, folder: Path, counts: Counter[tuple[str, str]]) -> None:
    before = copy(repository, folder)
    lint(folder, "--fix")
    after = {file: file.read_bytes().decode(errors="replace") for file in before}
    lint(folder, "--fix", "--no-cache")
    for file, text in after.items():
        oracle = ORACLES.get(file.suffix)
        verdicts = {
            "fixed": text != before[file],
            "changed again": text != file.read_bytes().decode(errors="replace"),
            "read differently": bool(
                oracle and text != before[file] and oracle(text) != oracle(before[file])
            ),
        }
        for verdict in filter(verdicts.get, verdicts):
            counts[file.suffix, verdict] += 1
            if verdict != "fixed":
                print(f"{verdict}: {repository / file.relative_to(folder)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path)
    parser.add_argument("--only", choices=["commas", "fixes"])
    args, counts = parser.parse_args(), Counter[tuple[str, str]]()
    for repository in args.repositories:
        for trial in (commas, fixes):
            if args.only in (None, trial.__name__):
                with tempfile.TemporaryDirectory() as folder:
                    trial(repository, Path(folder, "copy"), counts)
    columns = ("planted", "found", "fixed", "changed again", "read differently")
    for suffix in SUFFIXES:
        print(f"{suffix:7}", ", ".join(f"{counts[suffix, column]} {column}" for column in columns))


if __name__ == "__main__":
    main()
