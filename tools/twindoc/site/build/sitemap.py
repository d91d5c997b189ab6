"""The sitemap, which gives each page with its twin."""

from __future__ import annotations

from html import escape

from twindoc.project.messages import LANGUAGES
from twindoc.site.build.entrance import TAGS, page_address
from twindoc.workspace.pairing import Pair


def sitemap(url: str, pairs: list[Pair]) -> str:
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
    return "\n".join([*lines, "</urlset>\n"])
