"""Redraft the pages of APIs drawn at random, then lint and build the drafts, and time `status`.

    python tools/benchmarks/new_pages.py PAGES PACKAGE PYTHON

The drawn pages are removed first, so no draft can be filled from its own old translation.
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
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from twindoc.api.draft import entry_text
from twindoc.api.english import english_of
from twindoc.api.record import Api, read_apis
from twindoc.document import PENDING
from twindoc.project.files import read_source
from twindoc.readers import read
from twindoc.workspace.settings import Settings
from twindoc.workspace.workspace import Workspace


def twindoc(folder: Path, *arguments: str) -> Any:
    command = [sys.executable, "-m", "twindoc", *arguments, "--format", "json"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        sys.exit(done.stderr)
    return json.loads(done.stdout)


def cold_seconds(folder: Path, command: str) -> float:
    shutil.rmtree(folder / ".twindoc_cache", ignore_errors=True)
    start = time.perf_counter()
    twindoc(folder, command)
    return time.perf_counter() - start


def filled_pairs(folder: Path, apis: list[Api]) -> Iterator[tuple[str, str]]:
    with Workspace(Settings.find(folder)) as workspace:
        for api in apis:
            english = english_of(api, None, [], workspace.describe)
            theirs = {entry.name: entry_text(entry) for entry in english.api.parameters} if english else {}
            for entry in api.parameters:
                if PENDING not in entry.text.text and entry.name in theirs:
                    yield theirs[entry.name], entry_text(entry)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path)
    parser.add_argument("package")
    parser.add_argument("python")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="copy the drafts here, to read them")
    parser.add_argument("--read", type=Path, help="write 150 filled parameter texts here, with their English")
    parser.add_argument("--quick", action="store_true", help="only draft: no timing, lint or build")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for page in args.pages.rglob("*.rst"):
            (copy := folder / "pages" / page.relative_to(args.pages)).parent.mkdir(
                parents=True, exist_ok=True
            )
            copy.write_bytes(page.read_bytes())
        settings = {"source": "pages", "package": args.package, "python": str(Path(args.python).absolute())}
        (folder / "twindoc.toml").write_text(
            "".join(f"{key} = {json.dumps(v)}\n" for key, v in settings.items())
        )
        if not args.quick:
            ratio = cold_seconds(folder, "status") / cold_seconds(folder, "lint")
            print(f"cold status / cold lint: {ratio:.2f}")

        rows = [
            row for row in twindoc(folder, "status")["pages"] if row["object"] and row["state"] != "orphan"
        ]
        drawn = random.Random(args.seed).sample(rows, args.count)
        for row in drawn:
            (folder / row["path"]).unlink(missing_ok=True)
        before = {page: page.read_bytes() for page in (folder / "pages").rglob("*.rst")}
        steps = twindoc(folder, "new", *(row["object"] for row in drawn))["files"]
        drafts = {folder / step["path"] for step in steps if step["action"] == "wrote"}
        print("other pages changed:", sum(page.read_bytes() != data for page, data in before.items()))
        print("English files:", sum(not page.stem.endswith("_cn") for page in drafts))
        copies = (word for page in drafts for word in re.findall("(?i)copy-from:+", page.read_text("utf-8")))
        print("copies:", dict(Counter(copies)))
        for page in before:
            page.unlink()
        if args.keep:
            shutil.copytree(folder / "pages", args.keep, dirs_exist_ok=True)

        apis = [
            api
            for page in drafts
            if page.stem.endswith("_cn")
            for api in read_apis(read(read_source(page))[0])
        ]
        filled = [PENDING not in entry.text.text for api in apis for entry in api.parameters]
        share = f"{sum(filled)} of {len(filled)} ({sum(filled) / len(filled):.1%})"
        print(f"{len(drafts)} pages; parameter texts filled: {share}")
        begun = sum(not entry.text.text.startswith(PENDING) for api in apis for entry in api.parameters)
        print(f"begun in Chinese: {begun / len(filled):.1%}")
        if args.read:
            pairs = sorted(set(filled_pairs(folder, apis)))
            sample = random.Random(args.seed).sample(pairs, min(150, len(pairs)))
            args.read.write_text("".join(f"{en}\n    {zh}\n" for en, zh in sample), "utf-8")
        if args.quick:
            return
        print("lint:", dict(Counter(each["rule"] for each in twindoc(folder, "lint")["findings"])))
        built = twindoc(folder, "build")["problems"]
        print("build:", dict(Counter(f"{each['severity']} {each['kind']}" for each in built)))


if __name__ == "__main__":
    main()
