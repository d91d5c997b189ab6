"""How a page of twindoc's site differs from Sphinx's, leaving out what the manual documents."""

import re
from collections.abc import Collection, Iterator
from difflib import SequenceMatcher
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Tag

_ARTICLES = ("[itemprop=articleBody]", "article", "[role=main]", "body")
_NOT_TEXT = "script, style, .headerlink, .twindoc-twin, .twindoc-stale, .twindoc-bases, .twindoc-missing"
_WORD = re.compile(r"[A-Za-z0-9_]+|\S")
_QUOTED = 60  # characters of a difference


class Page(NamedTuple):
    words: list[str]
    links: set[str]  # those that lead somewhere
    images: set[str]
    anchors: set[str]


def read_page(file: Path) -> Page:
    soup = BeautifulSoup(file.read_bytes(), "html.parser")
    article = next(filter(None, map(soup.select_one, _ARTICLES)), soup)
    anchors = {each["id"] for each in article.select("[id]:not(.problematic)")}  # stray markup is text
    for each in article.select(_NOT_TEXT):
        each.extract()
    links = {_destination(file, link) for link in article.select("a[href]")} - {""}
    addresses = (each["src"] for each in article.select("img[src]"))
    images = {PurePosixPath(unquote(each)).name for each in addresses if _is_there(file, each)}
    for signature in article.select("dt.sig.py"):  # twindoc completes it from the code
        signature.string = "".join(name.get_text() for name in signature.select(".sig-name"))
    for formula in article.select(".math"):  # and mends its TeX
        formula.string = re.sub(r"\\(begin|end)\{.*?\}|\W", "", formula.get_text())
    return Page(_WORD.findall(article.get_text()), links, images, anchors)


def _is_there(file: Path, address: str) -> bool:
    parts = urlsplit(address)
    return bool(parts.scheme or parts.netloc) or (file.parent / unquote(parts.path)).exists()


def _destination(file: Path, link: Tag) -> str:
    """Within the site only the page counts, for a section has another first anchor. A dead link is text."""
    address = link["href"]
    if not _is_there(file, address):
        return ""
    return address if urlsplit(address).scheme else unquote(address.partition("#")[0])


def differences(sphinx: Page, ours: Page, names: Collection[str] = ()) -> Iterator[str]:
    """`names` are those of the site's pages: one that has no heading gets its name for a title."""
    titles = {name.replace(" ", "") for name in names}
    if sphinx.words != ours.words:
        for change, *ends in SequenceMatcher(None, sphinx.words, ours.words).get_opcodes():
            before, after = " ".join(sphinx.words[ends[0] : ends[1]]), " ".join(ours.words[ends[2] : ends[3]])
            if change == "insert" and after.replace(" ", "") in titles:
                continue
            if before.replace(" ", "") != after.replace(" ", ""):
                yield f"text {before[:_QUOTED]!r} became {after[:_QUOTED]!r}"
    for kind in ("links", "images", "anchors"):  # ours has more: readable anchors, and links from types
        if lost := sorted(getattr(sphinx, kind) - getattr(ours, kind)):
            yield f"lost {kind}: {', '.join(lost):.{2 * _QUOTED}}"
