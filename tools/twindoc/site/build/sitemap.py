"""The sitemap, which gives each page with its twin."""

from __future__ import annotations

from html import escape
from pathlib import Path

from twindoc.project.messages import LANGUAGES
from twindoc.site.build.entrance import TAGS, page_address
from twindoc.site.build.output import write_if_changed
from twindoc.workspace.pairing import Pair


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
