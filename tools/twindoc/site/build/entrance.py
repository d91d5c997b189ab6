"""The site's root: a page that picks the reader's language, and a sitemap of each page with its twin."""

import json
from html import escape
from pathlib import Path

from twindoc.project.files import write_atomically
from twindoc.project.messages import Language
from twindoc.site.build.job import Found
from twindoc.workspace.pairing import Pair

NAMES: dict[Language, str] = {"zh": "中文", "en": "English"}
TAGS: dict[Language, str] = {"zh": "zh-CN", "en": "en"}
_ENTRANCE = Path(__file__).with_suffix(".html").read_text("utf-8")


def write_entrance(folder: Path, homes: dict[Language, str]) -> None:
    """An index.html that leads to the home page in the reader's language, or else to the last."""
    links = [
        f'<a href="{escape(home)}" lang="{TAGS[each]}">{NAMES[each]}</a>' for each, home in homes.items()
    ]
    title = " · ".join(NAMES[each] for each in homes)
    page = _ENTRANCE.format(title=title, homes=json.dumps(homes), links=" · ".join(links))
    write_atomically(folder / "index.html", page.encode())


def write_sitemap(folder: Path, found: dict[Language, Found], pairs: list[Pair]) -> None:
    """Its addresses must be whole ones, so there is none until it is known where the site is."""
    if not all(each.url for each in found.values()):
        return
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml">',
    ]
    for pair in sorted(pairs, key=lambda pair: pair.zh.name):
        addresses = {each: site.url + site.address(pair.side(each).name) for each, site in found.items()}
        alternates = "".join(
            f'<xhtml:link rel="alternate" hreflang="{TAGS[language]}" href="{escape(address)}"/>'
            for language, address in addresses.items()
        )
        lines += [f"<url><loc>{escape(address)}</loc>{alternates}</url>" for address in addresses.values()]
    write_atomically(folder / "sitemap.xml", "\n".join([*lines, "</urlset>\n"]).encode())
