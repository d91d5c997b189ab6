"""Checks a built site as a whole: its internal links, and whether the language switch keeps the place.

    python tools/benchmarks/site_crawl.py OUT [--sample N]

The switch is replayed in Chromium, in both directions, from every section that both pages have.
Which those are is read from the HTML here, apart from the build's own pairing: a standard heading
or a member's name, under the same member. Each is reached by scrolling, or by its link where the
page is too short to bring it to the top.
"""

from __future__ import annotations

import argparse
import html
import json
import random
import re
import shutil
from collections import Counter
from pathlib import Path
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Page, sync_playwright

from twindoc.api.style import HEADINGS

ROLES = {name.lower(): role for role, names in HEADINGS.items() if role != "other" for name in names}
# For each place: what it is, its anchor, and where the switch leads from it.
REPLAY = """(roles) => {
  const link = document.querySelector("a.twindoc-switch");
  const selector = "article :is(h2, h3, h4, dt, p.rubric, p:has(> strong:only-child))";
  const heads = [...document.querySelectorAll(selector)];
  const isClass = document.querySelector("article dl.py")?.matches(".class");
  const subject = document.querySelector("article dt.sig");
  const places = {};
  let member = "";
  for (const head of heads.filter((head) => head !== subject)) {
    const words = head.textContent.replace(/[\\s\\d:：#]+$/, "").trim();
    const role = roles[words.toLowerCase()];
    const name = head.matches(".sig")
      ? head.querySelector(".sig-name")?.textContent
      : isClass && head.matches("h2, h3, h4") && head.textContent.match(/^([a-z_]\\w*)(\\(|#$)/)?.[1];
    if (name && !role) member = name;
    else if (head.matches("h2")) member = "";
    if (!role && !name) continue;
    const element = head.matches("h2, h3, h4") ? head.parentElement : head;
    element.scrollIntoView();
    if (element.getBoundingClientRect().top > 140 || !scrollY) location.hash = element.id;
    link.dispatchEvent(new Event("contextmenu"));
    const leads = decodeURIComponent(link.hash.slice(1));
    const place = (places[`${member}/${role ?? ""}`] ??= { anchors: [], leads });
    place.anchors.push(element.id);
    if (location.hash) location.hash = "nowhere";
  }
  return places;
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


def replay(tab: Page, site: Path, sample: int | None) -> None:
    script = (site / "searchtwins.js").read_text("utf-8")
    pairs = json.loads(script[script.index("{") : script.rindex("}") + 1])["pages"]
    tab.route(
        "**/tex-svg-full.js*", lambda route: route.abort()
    )  # drawing formulas would take most of the time
    kept = total = 0
    for pair in random.Random(0).sample(pairs, min(sample or len(pairs), len(pairs))):
        sides = []
        for language, name in zip(("zh", "en"), pair, strict=True):
            tab.goto(f"{site.as_uri()}/{language}/{name}")
            sides.append(tab.evaluate(REPLAY, ROLES))
        for name, (here, there) in zip(pair, (sides, sides[::-1]), strict=True):
            for place in here.keys() & there.keys():
                total += 1
                if here[place]["leads"] and here[place]["leads"] in there[place]["anchors"]:
                    kept += 1
                else:
                    print(f"  {name}: {place} leads to #{here[place]['leads']}")
    print(f"switches that keep the place: {kept} of {total}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("site", type=Path)
    parser.add_argument("--sample", type=int, help="replay only this many pairs of pages")
    args = parser.parse_args()
    crawl(args.site.resolve())
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        replay(browser.new_page(), args.site.resolve(), args.sample)


if __name__ == "__main__":
    main()
