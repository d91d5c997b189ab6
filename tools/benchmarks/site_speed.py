"""Times `twindoc build` and `twindoc serve` on a copy of some pages, beside f99e98f and stock Sphinx.

    python tools/benchmarks/site_speed.py PAGES --package NAME --python PYTHON

PAGES is a folder of Chinese pages with no conf.py. Stock Sphinx builds the Chinese alone, with
alabaster and a toctree for each folder; twindoc builds both languages.
"""

from __future__ import annotations

import argparse
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from costs import CHECKOUT, SECOND_RELEASE, Cost, measure, release, twindoc_from
from playwright.sync_api import sync_playwright

SAVES = 7
NO_SHORTCUTS = "from twindoc.site.build.sphinx import application\napplication.take_shortcuts = id\n"
SHOWS = "document.body?.innerText.includes('Freshly saved.')"


def show(work: str, cost: Cost, beside: Cost | None = None, target: float | None = None) -> None:
    line = f"{work:48} {cost.seconds:7.2f} s {cost.cpu:7.2f} CPU s {cost.megabytes:5.0f} MB"
    if beside:
        line += f"   ratio {cost.seconds / beside.seconds:.3f}, by CPU {cost.cpu / beside.cpu:.3f}"
    print(line + (f", at most {target}" if target else ""), flush=True)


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


def retitle(page: Path) -> None:
    """Its first heading gets one more letter, which leaves it in its place in the navigation."""
    text, count = re.subn(r"(?m)^(\w.*)\n([-=])\2+$", r"\1x\n" + r"\2" * 99, page.read_text("utf-8"), count=1)
    assert count
    page.write_text(text, "utf-8")


def clone(folder: Path, to: Path, edited: Path) -> Path:
    """As CI has it: in another folder, with the cache, new times and no output."""
    shutil.copytree(folder, to, ignore=shutil.ignore_patterns("build"), copy_function=shutil.copyfile)
    with (to / "pages" / edited).open("ab") as page:
        page.write(b"\n\nEdited in the clone.\n")
    return to


def save_to_screen(command: list[str], folder: Path, names: list[Path], pause: float) -> list[float]:
    """The medians, from writing a page's file until the open tab shows the new words, and has reloaded."""
    delays = []
    with subprocess.Popen(
        [*command, "--port", "0"], cwd=folder, stdout=subprocess.PIPE, encoding="utf-8"
    ) as server:
        try:
            assert server.stdout
            address = next(m[0] for line in server.stdout if (m := re.search(r"http://127[\d.:]+/", line)))
            with sync_playwright() as playwright:
                tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
                for name in names:
                    tab.goto(f"{address}zh/{name.with_suffix('.html').as_posix()}")
                    time.sleep(pause)  # as an author would, between two saves
                    started = time.monotonic()
                    with tab.expect_navigation(wait_until="commit"):
                        with (folder / "pages" / name).open("ab") as page:
                            page.write(b"\n\nFreshly saved.\n")
                        tab.wait_for_function(SHOWS)
                        shown = time.monotonic() - started
                    tab.wait_for_function(SHOWS)
                    delays.append((shown, time.monotonic() - started))
        finally:
            server.terminate()
    return list(map(statistics.median, zip(*delays, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pages", type=Path)
    parser.add_argument("--package", default="")
    parser.add_argument("--python", default=sys.executable, help="the Python that can import the library")
    parser.add_argument(
        "--pause", type=float, default=10, help="seconds between saves, for serve to catch up"
    )
    args = parser.parse_args()
    names = sorted(page.relative_to(args.pages) for page in args.pages.rglob("*.rst"))
    saved = random.Random(0).sample(names, SAVES)
    crowded = Counter(name.parent for name in names).most_common(1)[0][0]
    sizes = {name: (args.pages / name).stat().st_size for name in names if name.parent == crowded}
    by_size = sorted(sizes, key=sizes.__getitem__)
    retitled = by_size[len(by_size) // 2]  # a middling page, of the folder that the most sidebars show
    options = ["pages", "--package", args.package, "--python", args.python]

    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        before, today = release(SECOND_RELEASE, scratch / "release"), twindoc_from(CHECKOUT / "tools")
        old, new = (copy(args.pages, names, scratch / each) for each in ("old", "new"))
        build = [*today, "build", *options]
        show(
            f"{SECOND_RELEASE:.7}: cold build, {len(names)} pages",
            base := measure([*before, "build", *options], old),
        )
        show("Cold build", cold := measure(build, new), base, 0.85)
        show("Build with no edit", measure(build, new), base, 0.025)
        cloned = clone(new, scratch / "clone", saved[0])
        show(
            "Fresh clone, cache restored, one page edited",
            measure(["env", "RUN=2", *build], cloned),
            base,
            0.25,
        )
        retitle(new / "pages" / retitled)
        show("Build after a changed title", measure(build, new), base, 0.15)

        plain = copy(args.pages, names, scratch / "plain")
        (plain / "pages/conf.py").write_text(NO_SHORTCUTS, "utf-8")
        show("Cold build without the shortcuts, against with", measure(build, plain), cold)

        then = save_to_screen([*before, "serve", *options], old, saved, args.pause)
        now = save_to_screen([*today, "serve", *options], new, saved, args.pause)
        for step, ours, theirs in zip(("shows (at most 0.3)", "has reloaded"), now, then, strict=True):
            print(f"serve, until it {step}: {ours:.3f} s, before {theirs:.3f} s, ratio {ours / theirs:.3f}")

        show(
            "A tenth of the pages", small := measure(build, copy(args.pages, names[::10], scratch / "tenth"))
        )
        growth = (cold.seconds / len(names)) / (small.seconds / len(names[::10]))
        print(f"At ten times the pages, a page takes {growth:.2f} times as long, at most 1.2")

        stock = copy(args.pages, names, scratch / "stock")
        add_toctrees(stock / "pages")
        sphinx = [sys.executable, "-m", "sphinx", "-q", "-C", "-D", "language=zh_CN", "pages", "out"]
        show("Stock Sphinx, Chinese alone: cold build", measure(sphinx, stock))
        show("Stock Sphinx: no edit", measure(sphinx, stock))
        retitle(stock / "pages" / retitled)
        show("Stock Sphinx: a changed title", measure(sphinx, stock))


if __name__ == "__main__":
    main()
