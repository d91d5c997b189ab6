"""What a page says of its twin: the link to it, and a notice if the translation has fallen behind."""

from __future__ import annotations

import json
from html import escape
from typing import Any
from urllib.parse import quote, urljoin

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from twindoc.project.messages import OTHER
from twindoc.site.build.entrance import NAMES, TAGS, page_address
from twindoc.site.build.sphinx.builder import SiteBuilder
from twindoc.site.build.sphinx.freshness import changed_for
from twindoc.site.build.twins.parts import twin_script
from twindoc.site.extension.workspaces import page_language
from twindoc.site.theme import THEME

_STALE = (
    '<div class="admonition warning twindoc-stale" role="note"><p class="admonition-title">译文可能已过时</p>'
    '<p>本页翻译之后，英文原文又有改动，请以<a href="{}" hreflang="en">英文版</a>为准。</p></div>'
)
_SIDE_BY_SIDE = {"zh": "对照", "en": "Side by side"}


def _builder(app: Sphinx) -> SiteBuilder:
    assert isinstance(app.builder, SiteBuilder)
    return app.builder


def _is_stale(builder: SiteBuilder, page: str) -> bool:
    """Never with gettext, which shows the original of whatever has changed."""
    is_translation = page_language(builder.config) == "zh" and page not in builder.sources.shared
    return is_translation and builder.sources.files.get(page) in builder.job.stale


def _outdated(app: Sphinx, env: BuildEnvironment) -> set[str]:
    builder = _builder(app)
    facts = {page: (twin, _is_stale(builder, page)) for page, twin in builder.sources.twins.items()}
    return changed_for(env, "twin", facts)


def _link_twin(
    app: Sphinx, page: str, _template: str, context: dict[str, Any], _doctree: nodes.document | None
) -> None:
    builder, language = _builder(app), page_language(app.config)
    twins, other = builder.sources.twins, OTHER[language]
    is_in_both = page in ("search", "genindex")
    twin = twins.get(page, page if is_in_both else twins[app.config.root_doc])
    root = context["content_root"].removeprefix("./")
    address = page_address(f"{root}..", other, twin)
    tag = TAGS[other]
    controls = f'<a class="twindoc-switch" href="{address}" hreflang="{tag}" lang="{tag}" rel="alternate">'
    controls += f"{NAMES[other]}</a>"
    if page in twins:
        site = builder.job.site.url or f"{root}.."
        context["twindoc_alternates"] = "".join(
            f'<link rel="alternate" hreflang="{TAGS[each]}" href="{escape(page_address(site, each, name))}">'
            for each, name in ((language, page), (other, twin))
        )
        # Sphinx loads MathJax only where the page itself has a formula, but the twin may have one.
        mathjax = [urljoin("_static/", app.config.mathjax_path), app.config.mathjax3_config or {}]
        button = (
            '<button class="twindoc-both" type="button" aria-pressed="false" hidden'
            f' data-root="{root}" data-mathjax="{escape(json.dumps(mathjax))}">'
        )
        controls = f"{button}<span>{_SIDE_BY_SIDE[language]}</span></button>{controls}"
        script = f'<script defer src="{root}{escape(quote(twin_script(page)))}"></script>'
        notice = _STALE.format(address) if _is_stale(builder, page) else ""
        # It has no body where conf.py puts a template in a page's place.
        context["body"] = notice + context.get("body", "") + script
    context["twindoc_switch"] = controls
    if app.config.html_theme != THEME and "body" in context:
        context["body"] = f'<p class="twindoc-twin">{controls}</p>{context["body"]}'


def register(app: Sphinx) -> None:
    app.add_js_file("twindoc-twin.js", loading_method="defer")
    app.connect("env-updated", _outdated)
    app.connect("html-page-context", _link_twin, priority=100)
