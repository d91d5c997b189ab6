"""The check of shown code: broken names and keywords found, and its share of a cold lint.

    python tools/benchmarks/shown_code.py PROJECT FOLDER... [--count 50] [--seed 1] [--rounds 3]

The project's settings name the package. Each broken page is linted from standard input, so no file changes.
The rule must say nothing of a keyword to a callable that takes `**kwargs`, so such misses are counted apart.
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
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from twindoc import readers
from twindoc.api.snippets import find_snippets
from twindoc.project.discovery import discover
from twindoc.project.files import read_source
from twindoc.project.messages import TwindocError
from twindoc.workspace.settings import Settings
from twindoc.workspace.shown import is_of_other_versions
from twindoc.workspace.workspace import Workspace

RULE = "signature/shown-code"
KEYWORD = re.compile(r"(?<=[( ,])\w+(?==[^=])")
# A `__new__` or a metaclass that hands everything on to a strict `__init__` does not excuse a miss.
TAKES_ANY_KEYWORD = """
import contextlib, importlib, inspect, pathlib, sys

def find(name):
    above, _, last = name.rpartition(".")
    if above and hasattr(owner := find(above), last):  # a function may hide the module of its name
        return getattr(owner, last)
    return importlib.import_module(name)

def is_open(function):
    return any(each.kind is each.VAR_KEYWORD for each in inspect.signature(function).parameters.values())

sys.path[:0] = sys.argv[1:]
names = []
for name in pathlib.Path("callees").read_text(encoding="utf-8").split():
    with contextlib.suppress(Exception):  # what cannot be told is not excused either
        callee = find(name)
        steps = [type(callee).__call__, callee.__new__, callee.__init__] if inspect.isclass(callee) else []
        if all(map(is_open, list(filter(inspect.isfunction, steps)) or [callee])):
            names.append(name)
pathlib.Path("open").write_text(" ".join(names), encoding="utf-8")
"""


class Place(NamedTuple):
    page: Path
    start: int
    word: str
    callee: str = ""  # its full name, if the word is a keyword


def imported_by(text: str, package: str) -> dict[str, str]:
    """The full name of each thing that the page imports from the package."""
    roots = {package: package}
    for module, alias in re.findall(rf"import ({package}\b[\w.]*) as (\w+)", text):
        roots[alias] = module
    for module, names in re.findall(rf"from ({package}\b[\w.]*) import ([\w, ]+)", text):
        for words in filter(None, map(str.split, names.split(","))):
            roots[words[-1]] = f"{module}.{words[0]}"
    return roots


def places_in(page: Path, package: str) -> Iterator[Place]:
    """The called name and the keywords of each call to what the page imports, found by patterns alone."""
    source = read_source(page)
    roots = imported_by(source.text, package)
    call = re.compile(
        rf"(?<![\w.])(?P<root>{'|'.join(roots)})(?P<members>(?:\.(?P<last>\w+))*)\((?P<arguments>[^()]*)"
    )
    snippets = find_snippets(readers.read(source)[0])
    for line in (line for snippet in snippets for line in snippet.lines):
        for match in call.finditer(line.text.partition("#")[0]):
            if match["last"]:
                yield Place(page, line.offsets[match.start("last")], match["last"])
            for keyword in KEYWORD.finditer(line.text, *match.span("arguments")):
                latest = roots | imported_by(source.text[: line.start], package)
                callee = latest[match["root"]] + match["members"]
                yield Place(page, line.offsets[keyword.start()], keyword[0], callee)


def taking_any_keyword(settings: Settings, callees: set[str]) -> set[str]:
    """Asked of the library's own Python, with none of the rule's code."""
    command = [settings.python or sys.executable, "-B", "-c", TAKES_ANY_KEYWORD, *settings.path]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "callees").write_text("\n".join(callees), encoding="utf-8")
        subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)
        return set(Path(folder, "open").read_text(encoding="utf-8").split())


def lint(root: Path, *arguments: str, text: str = "") -> list[dict]:
    command = [sys.executable, "-m", "twindoc", "lint", *arguments, "--no-baseline", "--format", "json"]
    done = subprocess.run(command, cwd=root, input=text.encode(), stdout=subprocess.PIPE, check=False)
    return json.loads(done.stdout)["findings"]


def places_under(settings: Settings, folders: list[str]) -> list[Place]:
    workspace, places = Workspace(settings), []
    for page in discover([settings.root / folder for folder in folders], readers.PAGE_SUFFIXES, ()):
        try:
            if is_of_other_versions(workspace, workspace.page(page)):  # the rule is meant to pass over these
                continue
            places += [each for each in places_in(page, str(settings.package)) if len(set(each.word[1:])) > 1]
        except TwindocError as error:
            print(f"passed over: {error.text.en}")
    return places


def plant(root: Path, folders: list[str], count: int, seed: int) -> None:
    settings, chance = Settings.find(root), random.Random(seed)
    places = places_under(settings, folders)
    planted = chance.sample(places, min(count, len(places)))
    open_callees = taking_any_keyword(settings, {each.callee for each in planted if each.callee})
    found = excused = 0
    for page, start, word, callee in planted:
        cut = chance.choice([n for n in range(1, len(word) - 1) if word[n] != word[n + 1]])
        broken = word[:cut] + word[cut + 1] + word[cut] + word[cut + 2 :]
        text = read_source(page).text
        text = text[:start] + broken + text[start + len(word) :]
        findings = lint(root, "-", "--stdin-filename", str(page), "--select", RULE, text=text)
        if any(re.search(rf"\b{broken}\b", finding["message"]) for finding in findings):
            found += 1
            continue
        excused += callee in open_callees
        cause = "**kwargs" if callee in open_callees else "other"
        line = text.count("\n", 0, start)
        code = text.split("\n")[line].strip()
        print(f"missed ({cause}) {broken}: {page.relative_to(root)}:{line + 1}: {code:.90}")
    print(f"{found} of {len(planted)} found; {excused} misses are keywords to a callable that takes **kwargs")
    print(f"{found} of the other {len(planted) - excused} found")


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
