"""Checks a built site as a whole: its internal links, and whether the language switch keeps the place.

    python tools/benchmarks/site_crawl.py OUT [--switches N] [--seed N] [--firefox]

The switch is clicked from scroll positions drawn at random, on a desktop and on a phone: in Chromium, or
in Firefox, where the phone is only a small window.
Which passage is the same is read from the HTML here, apart from the build's own pairing. Where twins
have the same row of blocks, it is the block with the same number. Otherwise it is the same parameter,
or else the same standard section, of the same member. Where the twin has none, the position is not counted.
"""

from __future__ import annotations

import argparse
import html
import json
import random
import re
import shutil
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from firefox import FirefoxTab, firefox_tab
from playwright.sync_api import Page, sync_playwright

from twindoc.api.style import HEADINGS

Block = dict[str, Any]

_NEAR = 50  # pixels
_TRIES = 5  # positions drawn for each that can be judged, at most
ROLES = {name.lower(): role for role, names in HEADINGS.items() if role != "other" for name in names}
SCREENS = {
    "desktop": {"viewport": {"width": 1400, "height": 900}},
    "phone": {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True},
}
# Each block's tag, what it is about, and its top and bottom from the middle of the screen.
BLOCKS = """async (roles) => {
  await window.MathJax?.startup?.promise;
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const isClass = document.querySelector("article dl.py")?.matches(".class");
  const subject = document.querySelector("article dt.sig");
  const blocks = document.querySelectorAll(
    "article :is(h1, h2, h3, h4, dt, p, pre, tr, div.math, li:not(:has(p, li))):not(tr *)");
  let [member, role] = ["", ""];
  return [...blocks].map((block) => {
    const words = block.textContent.replace(/[\\s\\d:：#]+$/, "").trim();
    const name = block.matches(".sig") && block !== subject
      ? block.querySelector(".sig-name")?.textContent
      : isClass && block.matches("h2, h3, h4") && block.textContent.match(/^([a-z_]\\w*)(\\(|#$)/)?.[1];
    if (roles[words.toLowerCase()] && !name) role = roles[words.toLowerCase()];
    else if (block.matches("h2, h3, h4, .sig")) role = "";
    if (name) member = name;
    else if (block.matches("h2")) member = "";
    const parameter = role === "parameters" && block.closest("li")?.textContent.match(/^\\w+/)?.[0];
    const { top, bottom } = block.getBoundingClientRect();
    const about = member || role ? `${member}/${role}/${parameter || ""}` : "";
    return { tag: block.tagName, about, top: top - innerHeight / 2, bottom: bottom - innerHeight / 2 };
  });
}"""


def crawl(site: Path) -> None:
    texts = {file: file.read_text("utf-8") for file in site.rglob("*.html")}
    anchors = {
        file: set(map(html.unescape, re.findall(r' id="([^"]*)"', text))) for file, text in texts.items()
    }
    targets: dict[tuple[Path, str], Path | None] = {}
    dead, total = Counter[str](), 0
    for file, text in texts.items():
        for written in re.findall(r'<\w+ [^>]*?(?:href|src)="([^"]*)"', text):
            address = urlsplit(html.unescape(written))
            if address.scheme or address.netloc:
                continue
            key = file.parent, address.path or file.name
            if key not in targets:
                found = (key[0] / unquote(key[1])).resolve()
                targets[key] = found if found.exists() else None
            target, anchor = targets[key], unquote(address.fragment)
            total += 1
            if target is None or (anchor and target in anchors and anchor not in anchors[target]):
                dead[f"{file.relative_to(site)}: {written}"] += 1
    print(*(f"  {each}\n" for each in dead), sep="", end="")
    print(f"dead internal links: {dead.total()} of {total}, on {len(texts)} pages")


def data_in(file: Path) -> Any:
    script = file.read_text("utf-8")
    return json.loads(script[script.index("{") : script.rindex("}") + 1])


def distance(block: Block) -> float:
    """From the middle of the screen."""
    return max(block["top"], -block["bottom"], 0)


def same_passage(here: list[Block], there: list[Block]) -> list[Block]:
    middle = min(here, key=distance)
    if [block["tag"] for block in here] == [block["tag"] for block in there]:
        return [there[here.index(middle)]]
    return [block for block in there if block["about"] and block["about"] == middle["about"]]


def switch_from(tab: Page | FirefoxTab, address: str, share: float) -> float | None:
    """How far from the middle the passage ends up; None if the page is too short or the twin lacks it."""
    tab.goto(address)
    tab.evaluate("window.MathJax?.startup?.promise")
    tab.evaluate("share => scrollTo(0, share * (document.body.scrollHeight - innerHeight))", share)
    here = tab.evaluate(BLOCKS, ROLES)
    if not tab.evaluate("scrollY"):
        return None
    with tab.expect_navigation():
        tab.click("a.twindoc-switch")
    return min(map(distance, same_passage(here, tab.evaluate(BLOCKS, ROLES))), default=None)


def switch_at_random(tab: Page | FirefoxTab, pages: list[str], count: int, draw: random.Random) -> str:
    half = tab.viewport_size["height"] / 2
    distances: list[float] = []
    for _ in range(count * _TRIES):
        address, share = draw.choice(pages), draw.random()
        if (found := switch_from(tab, address, share)) is not None:
            distances.append(found)
            if found > half:
                print(f"  {address} at {share:.3f}: {found:.0f} px from the middle")
        if len(distances) == count:
            break
    in_view, near = (sum(each <= reach for each in distances) for reach in (half, _NEAR))
    return (
        f"the passage is in view after {in_view} of {len(distances)} switches, within {_NEAR} px after {near}"
    )


@contextmanager
def chromium_tab(options: dict[str, Any]) -> Iterator[Page]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(**options)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("site", type=Path)
    parser.add_argument("--switches", type=int, default=100, help="on each screen")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--firefox", action="store_true", help="in place of Chromium")
    args = parser.parse_args()
    crawl(site := args.site.resolve())
    pairs = data_in(site / "searchtwins.js")["pages"]
    pages = [f"{site.as_uri()}/{each}" for zh, en in pairs for each in (f"zh/{zh}", f"en/{en}")]
    for screen, options in SCREENS.items():
        draw = random.Random(f"{screen} {args.seed}")
        with firefox_tab(options["viewport"]) if args.firefox else chromium_tab(options) as tab:
            print(f"{screen}: {switch_at_random(tab, pages, args.switches, draw)}")


if __name__ == "__main__":
    main()
