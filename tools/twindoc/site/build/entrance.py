"""The site's root: a page that picks the reader's language, and a sitemap of each page with its twin."""

from __future__ import annotations

import json
from html import escape
from pathlib import Path
from urllib.parse import quote

from twindoc.project.files import write_atomically
from twindoc.project.messages import LANGUAGES, Language
from twindoc.site.build.output import write_if_changed
from twindoc.workspace.pairing import Pair

NAMES: dict[Language, str] = {"zh": "中文", "en": "English"}
TAGS: dict[Language, str] = {"zh": "zh-CN", "en": "en"}

_ENTRANCE = """<!DOCTYPE html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title}</title>
<script>
  const homes = {homes};
  const wishes = [localStorage.getItem("twindoc-language") ?? "", ...navigator.languages];
  const language = wishes.map((tag) => tag.slice(0, 2)).find((code) => code in homes);
  location.replace(homes[language] ?? Object.values(homes).pop());
</script>
<p>{links}</p>
"""


def page_address(site: str, language: Language, page: str) -> str:
    return f"{site.rstrip('/')}/{language}/{quote(page)}.html"


def write_entrance(folder: Path, homes: dict[Language, str]) -> None:
    """An index.html that leads to the home page in the reader's language, or else to the last."""
    links = [
        f'<a href="{escape(home)}" lang="{TAGS[each]}">{NAMES[each]}</a>' for each, home in homes.items()
    ]
    title = " · ".join(NAMES[each] for each in homes)
    page = _ENTRANCE.format(title=title, homes=json.dumps(homes), links=" · ".join(links))
    write_atomically(folder / "index.html", page.encode())


def write_sitemap(folder: Path, url: str | None, pairs: list[Pair]) -> None:
    """Its addresses must be whole ones, so there is none until the settings say where the site is."""
    file = folder / "sitemap.xml"
    if not url:
        file.unlink(missing_ok=True)
        return
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml">',
    ]
    for pair in sorted((zh.name, en.name) for zh, en in pairs):
        addresses = {
            language: escape(page_address(url, language, name))
            for language, name in zip(LANGUAGES, pair, strict=True)
        }
        alternates = "".join(
            f'<xhtml:link rel="alternate" hreflang="{TAGS[language]}" href="{address}"/>'
            for language, address in addresses.items()
        )
        lines += [f"<url><loc>{address}</loc>{alternates}</url>" for address in addresses.values()]
    write_if_changed(file, "\n".join([*lines, "</urlset>\n"]))
