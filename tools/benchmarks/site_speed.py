"""Times `twindoc build` and `twindoc serve` beside stock Sphinx, on a copy of some pages.

    python tools/benchmarks/site_speed.py PAGES --python PYTHON

PAGES is a folder of Chinese pages with no conf.py. Every build starts cold. Stock Sphinx builds
the Chinese alone, with alabaster and a toctree for each folder; twindoc builds both languages.
"""

from __future__ import annotations

import argparse
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import sync_playwright


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float  # of the largest process

    def __str__(self) -> str:
        return f"{self.wall:.1f} s, {self.cpu:.1f} CPU s, {self.megabytes:.0f} MB"


def measure(arguments: list[str], folder: Path) -> Cost:
    started = time.monotonic()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen([sys.executable, "-m", *arguments], cwd=folder, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        sys.exit(f"{' '.join(arguments)} ended with status {process.returncode}")
    return Cost(time.monotonic() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def copy(pages: Path, names: list[Path], folder: Path) -> Path:
    for name in names:
        (folder / "pages" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(pages / name, folder / "pages" / name)
    return folder


def add_toctrees(folder: Path) -> None:
    folders = sorted(path for path in folder.iterdir() if path.is_dir())
    entries = [page.stem for page in sorted(folder.glob("*.rst")) if page.stem != "index"]
    entries += [f"{each.name}/index" for each in folders]
    lines = [folder.name, "=" * 80, "", ".. toctree::", "   :maxdepth: 1", "", *(f"   {e}" for e in entries)]
    (folder / "index.rst").write_text("\n".join(lines) + "\n", "utf-8")
    for each in folders:
        add_toctrees(each)


def save_to_screen(folder: Path, python: str, names: list[Path]) -> list[float]:
    """From writing a page's file until the open browser tab shows the new words."""
    command = [sys.executable, "-m", "twindoc", "serve", "pages", "--python", python, "--port", "0"]
    delays = []
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            assert server.stdout
            address = next(m[0] for line in server.stdout if (m := re.search(r"http://127[\d.:]+/", line)))
            with sync_playwright() as playwright:
                tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
                for name in names:
                    tab.goto(f"{address}zh/{name.with_suffix('.html').as_posix()}")
                    time.sleep(6)  # as an author would, between two saves
                    started = time.monotonic()
                    with (
                        tab.expect_navigation(wait_until="commit"),
                        (folder / "pages" / name).open("ab") as page,
                    ):
                        page.write(b"\n\nFreshly saved.\n")
                    tab.wait_for_function("document.body?.innerText.includes('Freshly saved.')")
                    delays.append(time.monotonic() - started)
        finally:
            server.terminate()
    return delays


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pages", type=Path)
    parser.add_argument("--python", default=sys.executable, help="the Python that can import the library")
    parser.add_argument("--sample", type=int, default=300, help="pages in the smaller site")
    args = parser.parse_args()
    names = sorted(page.relative_to(args.pages) for page in args.pages.rglob("*.rst"))
    sample = random.Random(0).sample(names, min(args.sample, len(names)))
    build = ["twindoc", "build", "pages", "--python", args.python]

    with tempfile.TemporaryDirectory() as scratch:
        full = copy(args.pages, names, Path(scratch, "full"))
        print(f"twindoc, {len(names)} pages, both languages: {(ours := measure(build, full))}")
        print(f"twindoc again, with no edit: {measure(build, full)}")
        delays = save_to_screen(full, args.python, sample[:7])
        delay = statistics.median(delays)
        share = f"1/{ours.wall / delay:.0f} of a build"
        print(f"save to screen: median {delay:.2f} s, {share}; worst {max(delays):.2f} s")

        small = measure(build, copy(args.pages, sample, Path(scratch, "small")))
        growth = (ours.cpu / len(names)) / (small.cpu / len(sample))
        print(
            f"twindoc, {len(sample)} pages: {small}; a page costs {growth:.2f} times as much in the full site"
        )

        folder = copy(args.pages, names, Path(scratch, "stock"))
        add_toctrees(folder / "pages")
        stock = measure(["sphinx", "-q", "-C", "-D", "language=zh_CN", "pages", "out"], folder)
        print(f"stock Sphinx, Chinese alone: {stock}")
        print(
            f"twindoc is {stock.wall / ours.wall:.2f} times as fast ({stock.cpu / ours.cpu:.2f} by CPU time)"
        )


if __name__ == "__main__":
    main()
