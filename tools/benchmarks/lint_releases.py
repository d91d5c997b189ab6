"""The linter beside commit f99e98f, in one run.

    python tools/benchmarks/lint_releases.py PAGES [--package NAME --python PYTHON]

Each runs all its rules. Figures are medians of interleaved rounds.
A cold lint of every tenth page shows how the cost grows.
"""

from __future__ import annotations

import argparse
import shutil
import statistics
import tempfile
from collections import defaultdict
from pathlib import Path

from costs import CHECKOUT, SECOND_RELEASE, Cost, measure, release, twindoc_from


def one_round(lint: list[str], folder: Path) -> dict[str, Cost]:
    pages = sorted(folder.rglob("*.rst"), key=lambda page: (page.stat().st_size, page))
    typical = pages[len(pages) // 2]
    shutil.rmtree(folder / ".twindoc_cache", ignore_errors=True)
    costs = {"cold": measure([*lint, "pages"], folder)}
    typical.write_bytes(typical.read_bytes() + b"\n")
    costs["after one edit"] = measure([*lint, "pages"], folder)
    one_file = []
    for _ in range(5):
        one_file.append(measure([*lint, "--no-cache", str(typical.relative_to(folder))], folder))
    shutil.rmtree(folder / ".twindoc_cache")
    tenth = measure([*lint, *(str(page.relative_to(folder)) for page in pages[5::10])], folder)
    return costs | {"one file, no cache": sorted(one_file)[2], "cold, a tenth": tenth}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path)
    parser.add_argument("--package")
    parser.add_argument("--python")
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()
    flags = ["--package", args.package, "--python", args.python] if args.package else []
    costs: dict[tuple[str, str], list[Cost]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        commands = {"before": release(SECOND_RELEASE, folder), "today": twindoc_from(CHECKOUT / "tools")}
        for name in commands:
            shutil.copytree(args.pages, folder / name / "pages", copy_function=shutil.copyfile)
        for _ in range(args.rounds):
            for name, command in commands.items():
                for run, cost in one_round([*command, "lint", *flags], folder / name).items():
                    costs[run, name].append(cost)
    for run in dict.fromkeys(run for run, _ in costs):
        for clock in ("seconds", "cpu"):
            before, today = (
                statistics.median(getattr(cost, clock) for cost in costs[run, name]) for name in commands
            )
            print(f"{run:18} {clock:8} before {before:6.2f}  today {today:6.2f}  ratio {today / before:.2f}")


if __name__ == "__main__":
    main()
