"""The check of shown code: broken names and keywords found, and its share of a cold lint.

    python tools/benchmarks/shown_code.py PROJECT FOLDER... [--count 50] [--seed 1] [--rounds 3]

The project's settings name the package. Each broken page is linted from standard input, so no file changes.
"""

from __future__ import annotations

import argparse
import json
import os
import random
import re
import statistics
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from twindoc import readers
from twindoc.api.snippets import find_snippets
from twindoc.project.discovery import discover
from twindoc.project.files import read_source
from twindoc.project.messages import TwindocError
from twindoc.workspace.settings import Settings
from twindoc.workspace.shown import is_of_old_versions
from twindoc.workspace.workspace import Workspace

RULE = "signature/shown-code"


def words_in(page: Path, package: str) -> Iterator[tuple[int, str]]:
    """The called name and the keywords of each call to what the page imports, found by patterns alone."""
    source = read_source(page)
    roots = {package, *re.findall(rf"import {package}\b[\w.]* as (\w+)", source.text)}
    for names in re.findall(rf"from {package}\b[\w.]* import ([\w, ]+)", source.text):
        roots.update(name.split()[-1] for name in names.split(",") if name.strip())
    call = re.compile(rf"(?<![\w.])(?:{'|'.join(roots)})(?:\.(\w+))*\(([^()]*)")
    snippets = find_snippets(readers.read(source)[0])
    for line in (line for snippet in snippets for line in snippet.lines):
        for match in call.finditer(line.text.partition("#")[0]):
            if match[1]:
                yield line.offsets[match.start(1)], match[1]
            for keyword in re.compile(r"(?<=[( ,])\w+(?==[^=])").finditer(line.text, *match.span(2)):
                yield line.offsets[keyword.start()], keyword[0]


def lint(root: Path, *arguments: str, text: str = "") -> list[dict]:
    command = [sys.executable, "-m", "twindoc", "lint", *arguments, "--no-baseline", "--format", "json"]
    done = subprocess.run(command, cwd=root, input=text.encode(), stdout=subprocess.PIPE, check=False)
    return json.loads(done.stdout)["findings"]


def plant(root: Path, folders: list[str], count: int, seed: int) -> None:
    workspace, places, chance, found = Workspace(Settings.find(root)), [], random.Random(seed), 0
    package = str(workspace.settings.package)
    for page in discover([root / folder for folder in folders], readers.PAGE_SUFFIXES, ()):
        try:
            if is_of_old_versions(workspace, workspace.page(page)):  # the rule is meant to pass over these
                continue
            places += [(page, *each) for each in words_in(page, package) if len(set(each[1][1:])) > 1]
        except TwindocError as error:
            print(f"passed over: {error.text.en}")
    for page, start, word in chance.sample(places, count):
        cut = chance.choice([n for n in range(1, len(word) - 1) if word[n] != word[n + 1]])
        broken = word[:cut] + word[cut + 1] + word[cut] + word[cut + 2 :]
        text = read_source(page).text
        text = text[:start] + broken + text[start + len(word) :]
        findings = lint(root, "-", "--stdin-filename", str(page), "--select", RULE, text=text)
        if any(broken in finding["message"] for finding in findings):
            found += 1
        else:
            line = text.count("\n", 0, start)
            print(
                f"missed {broken}: {page.relative_to(root)}:{line + 1}: {text.splitlines()[line].strip():.90}"
            )
    print(f"{found} of {count} found")


def compare(root: Path, folders: list[str], rounds: int) -> None:
    def seconds(*flags: str) -> float:
        start = os.times()
        lint(root, *folders, "--no-cache", *flags)
        end = os.times()
        return end.children_user + end.children_system - start.children_user - start.children_system

    ratio = statistics.median(seconds() / seconds("--ignore", RULE) for _ in range(rounds))
    print(f"a cold lint takes {ratio:.2f} times as much CPU time as without the rule")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("folders", nargs="+")
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    if args.count:
        plant(args.project.resolve(), args.folders, args.count, args.seed)
    if args.rounds:
        compare(args.project, args.folders, args.rounds)


if __name__ == "__main__":
    main()
