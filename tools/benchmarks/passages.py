"""Draws pages of a project at random, and prints some of their passages for a reader to judge.

    python tools/benchmarks/passages.py PROJECT --pages 40 --passages 300 --seed 1 [--guides]

Each page gives a row of neighbouring passages, so that one can tell whether a block is rightly alone.
"""

import argparse
import os
import random
from contextlib import suppress
from pathlib import Path

from twindoc.project.discovery import discover
from twindoc.project.messages import TwindocError
from twindoc.readers import PAGE_SUFFIXES
from twindoc.workspace.settings import Settings
from twindoc.workspace.workspace import Workspace


def shown(units: list, width: int) -> str:
    texts = (" ".join(f"{unit.name} {unit.text}".split())[:width] for unit in units)
    return " ¶ ".join(texts) or "-"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("project", type=Path)
    parser.add_argument("--pages", type=int, default=40)
    parser.add_argument("--passages", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--width", type=int, default=80, help="letters shown of an English block")
    parser.add_argument("--guides", action="store_true", help="in place of API pages")
    args = parser.parse_args()
    os.chdir(args.project)
    chance, pages, wanted = random.Random(args.seed), args.pages, args.passages
    with Workspace(Settings.find()) as workspace:
        files = sorted(discover([Path()], PAGE_SUFFIXES))
        for file in chance.sample(files, len(files)):
            passages = []
            with suppress(TwindocError):
                page = workspace.page(file)
                passages = workspace.passages(page) if page.is_chinese else []
            if not any(each.english for each in passages) or bool(passages[0].api) == args.guides:
                continue
            count = min(len(passages), -(-wanted // pages))
            start = chance.randint(0, len(passages) - count)
            print(f"# {file}, {start + 1} to {start + count} of {len(passages)}")
            for chinese, english, likeness, *_ in passages[start : start + count]:
                print(f"{likeness:.1f} {shown(chinese, args.width // 2)} | {shown(english, args.width)}")
            pages, wanted = pages - 1, wanted - count
            if not pages:
                break
    print(f"{args.passages - wanted} passages")


if __name__ == "__main__":
    main()
