"""The linter's speed and memory, beside other linters in the same run.

    python tools/benchmarks/lint.py PAGES

sphinx-lint, rstcheck[sphinx] and autocorrect must be on PATH.
Times are wall-clock medians of interleaved rounds.
"""

from __future__ import annotations

import argparse
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from costs import Cost, measure

TWINDOC = [sys.executable, "-m", "twindoc", "lint"]
PEERS = {
    "sphinx-lint": ["sphinx-lint"],
    "autocorrect": ["autocorrect", "--lint", "--type", "txt"],
    "rstcheck": ["rstcheck", "--recursive"],
}


def cold(pages: str, folder: Path) -> Cost:
    shutil.rmtree(folder / ".twindoc_cache", ignore_errors=True)
    return measure([*TWINDOC, pages], folder)


def copy_pages(pages: Path, target: Path) -> list[Path]:
    copies = []
    for page in sorted(pages.rglob("*.rst")):
        copies.append(copy := target / page.relative_to(pages))
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(page.read_bytes())
    return copies


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path)
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        pages = copy_pages(args.pages, folder / "once")
        edited = sorted(pages, key=lambda page: page.stat().st_size)[len(pages) // 2]
        times: dict[str, list[float]] = {name: [] for name in (*PEERS, "cold", "edited")}
        for _ in range(args.rounds):
            for name, command in PEERS.items():
                times[name].append(measure([*command, "once"], folder).seconds)
            times["cold"].append(cold("once", folder).seconds)
            edited.write_bytes(edited.read_bytes() + b"\n")
            times["edited"].append(measure([*TWINDOC, "once"], folder).seconds)
        for number in range(10):
            copy_pages(args.pages, folder / "tenfold" / str(number))
        tenfold = cold("tenfold", folder)

    median = {name: statistics.median(seconds) for name, seconds in times.items()}
    print(f"{len(pages)} pages:", ", ".join(f"{name} {seconds:.2f} s" for name, seconds in median.items()))
    print(f"cold / sphinx-lint:              {median['cold'] / median['sphinx-lint']:.2f}")
    print(f"three peers in turn / cold:      {sum(median[name] for name in PEERS) / median['cold']:.2f}")
    print(f"one page edited / sphinx-lint:   {median['edited'] / median['sphinx-lint']:.2f}")
    print(f"ten times the pages / cold:      {tenfold.seconds / median['cold']:.2f}")
    print(f"largest process at ten times:    {tenfold.megabytes:.0f} MB")


if __name__ == "__main__":
    main()
