"""Checks a built site as a whole: its internal links, and whether the language switch keeps the place.

    python tools/benchmarks/site_crawl.py OUT [--sample N]

The switch is replayed in Chromium, in both directions, from every section that both pages have.
Which those are is read from the HTML here, apart from the build's own pairing: a standard heading
or a member's name, under the same member. Each is reached by scrolling, or by its link where the
page is too short to bring it to the top. That takes long, so --sample limits it. Every pair is
first checked without being shown, by the table of places that the switch looks its section up in.
"""

from __future__ import annotations

import argparse
import html
import json
import random
import re
import shutil
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Page, sync_playwright

from twindoc.api.style import HEADINGS
from twindoc.site.build.twins.parts import twin_script

ROLES = {name.lower(): role for role, names in HEADINGS.items() if role != "other" for name in names}
# For each place: what it is, its anchor, and where the switch leads from it.
REPLAY = """([roles, html, table]) => {
  const document = html ? new DOMParser().parseFromString(html, "text/html") : window.document;
  const link = document.querySelector("a.twindoc-switch");
  const lookUp = (element) => table[element.id] ?? "";
  const follow = (element) => {
    element.scrollIntoView();
    if (element.getBoundingClientRect().top > 140 || !scrollY) location.hash = element.id;
    link.dispatchEvent(new Event("contextmenu"));
    if (location.hash) location.hash = "nowhere";
    return decodeURIComponent(link.hash.slice(1));
  };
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
    const leads = (html ? lookUp : follow)(element);
    const place = (places[`${member}/${role ?? ""}`] ??= { anchors: [], leads });
    place.anchors.push(element.id);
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


def data_in(file: Path) -> Any:
    script = file.read_text("utf-8")
    return json.loads(script[script.index("{") : script.rindex("}") + 1])


def looked_up(tab: Page, site: Path, language: str, address: str) -> Any:
    file = site / language / unquote(address)
    table = data_in(site / language / twin_script(unquote(address).removesuffix(".html")))["places"]
    return tab.evaluate(REPLAY, [ROLES, file.read_text("utf-8"), dict(table)])


def followed(tab: Page, site: Path, language: str, address: str) -> Any:
    tab.goto(f"{site.as_uri()}/{language}/{address}")
    return tab.evaluate(REPLAY, [ROLES])


def replay(how: str, pairs: list[list[str]], places_of: Callable[[str, str], Any]) -> None:
    kept = total = 0
    for pair in pairs:
        sides = list(map(places_of, ("zh", "en"), pair))
        for name, (here, there) in zip(pair, (sides, sides[::-1]), strict=True):
            for place in here.keys() & there.keys():
                total += 1
                if here[place]["leads"] and here[place]["leads"] in there[place]["anchors"]:
                    kept += 1
                else:
                    print(f"  {name}: {place} leads to #{here[place]['leads']}")
    print(f"switches that keep the place, {how}: {kept} of {total}, in {len(pairs)} pairs", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("site", type=Path)
    parser.add_argument("--sample", type=int, help="replay only this many pairs of pages")
    args = parser.parse_args()
    crawl(site := args.site.resolve())
    pairs = data_in(site / "searchtwins.js")["pages"]
    sample = random.Random(0).sample(pairs, min(args.sample or len(pairs), len(pairs)))
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        replay("by the table", pairs, partial(looked_up, tab, site))
        tab.route("**/tex-svg-full.js*", lambda route: route.abort())  # formulas would take most of the time
        replay("in the window", sample, partial(followed, tab, site))


if __name__ == "__main__":
    main()
