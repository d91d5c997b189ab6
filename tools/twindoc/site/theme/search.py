"""The search page and its index.

The index is the pages' plain text, which `twindoc-ranking.js` scans. Chinese has no spaces, and a word
segmenter that cuts a query otherwise than it cut the page finds nothing.
"""

from collections.abc import Iterator
from typing import Any

from sphinx.application import Sphinx
from sphinx.locale import _

from twindoc.site.build.output import data_script
from twindoc.site.extension.workspaces import page_language, workspace_of
from twindoc.site.theme.extracts import extract_of, is_generated, mentions_of_pages, with_titles


def _rows(app: Sphinx) -> Iterator[list[object]]:
    env = app.env
    mentions = mentions_of_pages(env)
    for page, title in sorted(env.titles.items()):
        names, summary, passages = extract_of(env, page)[:3]
        if {"nosearch", "no-search"} & env.metadata[page].keys():
            if not is_generated(env, page):
                continue
            summary, passages = "", []  # a notice or a list: found by its title, and through its twin
        texts = [[anchor, heading, with_titles(env, text)] for anchor, heading, text in passages]
        address = app.builder.get_target_uri(page)
        yield [address, title.astext(), names, with_titles(env, summary), texts, mentions[page]]


def search_page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    language, glossary = page_language(app.config), workspace_of(app.env).glossary
    index = {
        "synonyms": list(glossary.synonyms().items()),
        "translations": [(chinese, english) for english, chinese in glossary.translations().items()],
        "pages": list(_rows(app)),
    }
    script = data_script(f"(window.twindocIndex??={{}}).{language}", index)
    (app.outdir / "searchindex.js").write_text(script, "utf-8", "replace")
    title = str(_("Search"))
    body = f'<h1>{title}</h1><div id="search-results"></div>'  # twindoc-search.js adds the form
    yield "search", {"title": title, "body": body}, "page.html"
