"""The link from each page to its twin."""

from __future__ import annotations

from typing import Any
from urllib.parse import quote

from docutils import nodes
from sphinx.application import Sphinx

from twindoc.project.messages import OTHER
from twindoc.site.build.entrance import NAMES, TAGS
from twindoc.site.build.sources import Sources
from twindoc.site.extension.workspaces import page_language
from twindoc.site.theme import THEME


def _link_twin(
    app: Sphinx, page: str, _template: str, context: dict[str, Any], _doctree: nodes.document | None
) -> None:
    sources = app.env.project
    assert isinstance(sources, Sources)
    other = OTHER[page_language(app.config)]
    twin = page if page == "search" else sources.twins.get(page, sources.twins[app.config.root_doc])
    address = f"{'../' * (page.count('/') + 1)}{other}/{quote(twin)}.html"
    tag = TAGS[other]
    link = f'<a class="twindoc-switch" href="{address}" hreflang="{tag}" lang="{tag}" rel="alternate">'
    context["twindoc_switch"] = link = f"{link}{NAMES[other]}</a>"
    if app.config.html_theme != THEME and "body" in context:
        context["body"] = f'<p class="twindoc-twin">{link}</p>{context["body"]}'


def register(app: Sphinx) -> None:
    app.add_js_file("twindoc-switch.js", loading_method="defer")
    app.connect("html-page-context", _link_twin, priority=100)
