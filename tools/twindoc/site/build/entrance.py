"""The page at the site's root, which picks the reader's language."""

from __future__ import annotations

import json
from html import escape
from pathlib import Path
from urllib.parse import quote

from twindoc.project.files import write_atomically
from twindoc.project.messages import Language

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
