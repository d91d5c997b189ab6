"""How well a built site serves its readers, as Chromium shows it: formulas and search.

    python tools/benchmarks/site_reading.py PAGES --python PYTHON [--out OUT]

Readers' queries for PaddlePaddle's pages are in site_queries.toml. Others are drawn at random:
declared names, and runs of 4 to 10 Chinese characters from the first sentences of pages. A phrase
that is in the summaries of over five pages has no one right page, so it is not drawn.
"""

from __future__ import annotations

import argparse
import html
import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import unquote

import tomli
from playwright.sync_api import Page, sync_playwright

FORMULA = re.compile(
    r'<(?:span|div) class="math [^>]*>(?:<span class="eqno">.*?</span>)?(.*?)</(?:span|div)>', re.S
)
NOT_THE_NAME = re.compile(r".*?/paddle/|_(cn|en)\.html.*")
# MathJax draws an error in a box, and a macro that it does not know in red.
TYPESET = """async (formulas) => {
  await MathJax.startup.promise;
  const holders = formulas.map((tex) => Object.assign(document.createElement("div"), {textContent: tex}));
  document.body.replaceChildren(...holders);
  await MathJax.typesetPromise(holders);
  return holders.map((holder) => {
    const fault = holder.querySelector("[data-mjx-error], [data-mml-node=mtext][fill=red]");
    if (fault) return fault.dataset.mjxError ?? "unknown macro";
    return holder.querySelector("mjx-container") && holder.childNodes.length === 1 ? "" : "left as text";
  });
}"""


def formulas(browser: Page, site: Path) -> None:
    found = [
        (file, html.unescape(tex).strip())
        for file in sorted(site.rglob("*.html"))
        for tex in FORMULA.findall(file.read_text("utf-8"))
    ]
    if not found:
        return
    browser.goto(found[0][0].as_uri())
    faults = browser.evaluate(TYPESET, [tex for _, tex in found])
    for (file, tex), fault in zip(found, faults, strict=True):
        if fault:
            print(f"  {file.relative_to(site)}: {fault}: {' '.join(tex.split())[:150]}")
    print(f"formulas that render: {faults.count('')} of {len(found)}")


def indexed_pages(site: Path) -> list[list]:
    index = (site / "searchindex.js").read_text("utf-8")
    return json.loads(index[index.index('{"') : index.rindex("}") + 1])["pages"]


def members_by_address(site: Path) -> dict[str, str]:
    """For each section of a member, that member's name."""
    members = {}
    for url, _, names, _, passages, _ in indexed_pages(site):
        own = {name.rpartition(".")[2] for name, anchor in names.items() if anchor}
        for anchor, heading, _ in passages:
            if (name := re.split(r"[ (]", heading)[0]) in own:
                members[f"{site}/{url}#{anchor}"] = name
    return members


def queries(site: Path, count: int, seed: int) -> dict[str, list[tuple[str, str]]]:
    """For each kind, what to ask and which page should answer."""
    pages = indexed_pages(site)
    draw = random.Random(seed)
    names = [(next(iter(declared)), url) for url, _, declared, *_ in pages if declared]
    names = draw.sample(names, min(count, len(names)))
    summaries = [summary for _, _, _, summary, *_ in pages]
    phrases = []
    for url, _, _, summary, *_ in draw.sample(pages, len(pages)):
        if runs := re.findall("[一-鿿]{4,}", summary.partition("。")[0]):
            run = draw.choice(runs)
            length = draw.randint(4, min(10, len(run)))
            start = draw.randint(0, len(run) - length)
            phrase = run[start : start + length]
            if sum(phrase in other for other in summaries) <= 5:
                phrases.append((phrase, url))
    short = [(name.rpartition(".")[2], url) for name, url in names]
    return {"full names": names, "short names": short, "phrases": phrases[:count]}


def top_five(browser: Page, query: str) -> list[str]:
    browser.fill(".twindoc-search input", query)
    browser.wait_for_function("query => new URLSearchParams(location.search).get('q') === query", arg=query)
    links = browser.eval_on_selector_all("#search-results a", "links => links.map(a => a.pathname + a.hash)")
    return [unquote(link) for link in links[:5]]


def drawn_queries(browser: Page, site: Path, count: int, seed: int) -> None:
    browser.goto((site / "search.html").as_uri())
    for kind, cases in queries(site, count, seed).items():
        misses = [
            (query, url)
            for query, url in cases
            if str(site / unquote(url)) not in (link.partition("#")[0] for link in top_five(browser, query))
        ]
        for query, url in misses:
            print(f"  search.html?q={query} misses {url}")
        print(f"{kind} with the right page in the top five: {len(cases) - len(misses)} of {len(cases)}")


def readers_queries(browser: Page, out: Path) -> None:
    sets = tomli.loads(Path(__file__).with_name("site_queries.toml").read_text("utf-8"))
    del sets["version"]
    for kind in sets:
        hits = 0
        for language, cases in sets[kind].items():
            browser.goto((out / language / "search.html").as_uri())
            members = members_by_address(out / language) if kind.startswith("members") else {}
            for query, meant in cases.items():
                found = [
                    f"{NOT_THE_NAME.sub('', link)}#{members.get(link, '')}".rstrip("#")
                    for link in top_five(browser, query)
                ]
                if set(found) & set(meant):
                    hits += 1
                else:
                    print(f"  {language}: {query} gives {', '.join(found)}")
        total = sum(map(len, sets[kind].values()))
        print(f"{kind} queries with the page meant in the top five: {hits} of {total}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pages", type=Path)
    parser.add_argument("--python", default=sys.executable, help="the Python that can import the library")
    parser.add_argument("--out", type=Path, help="build here, to use what an earlier build has done")
    parser.add_argument("--built", action="store_true", help="take the site in --out as it is")
    parser.add_argument("--queries", type=int, default=40, help="of each kind")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        out = (args.out or Path(scratch, "html")).resolve()
        build = [sys.executable, "-m", "twindoc", "build", args.pages.resolve(), "--python", args.python]
        if not args.built:
            folder = None if args.out else scratch
            status = subprocess.run([*build, "--out", out], cwd=folder, stdout=subprocess.DEVNULL)
            if status.returncode > 1:
                sys.exit(status.returncode)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        formulas(browser, out / "zh")
        drawn_queries(browser, out / "zh", args.queries, args.seed)
        if (out / "zh" / "paddle").is_dir():
            readers_queries(browser, out)


if __name__ == "__main__":
    main()
