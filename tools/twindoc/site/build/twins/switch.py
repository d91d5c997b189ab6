"""What a page says of its twin: the link to it, and a notice if the translation has fallen behind."""

import json
from html import escape
from typing import Any
from urllib.parse import quote

from sphinx.environment import BuildEnvironment

from twindoc.project.messages import OTHER
from twindoc.site.build.entrance import NAMES, TAGS
from twindoc.site.build.sphinx.application import LanguageSite
from twindoc.site.build.twins.parts import twin_script
from twindoc.site.extension.notes import changed_for
from twindoc.site.theme import THEME

_STALE = (
    '<div class="admonition warning twindoc-stale" role="note"><p class="admonition-title">译文可能已过时</p>'
    '<p>本页翻译之后，英文原文又有改动，请以<a href="{}" hreflang="en">英文版</a>为准。</p></div>'
)
_SWITCH = (
    '<a class="twindoc-switch" href="{address}" hreflang="{tag}" lang="{tag}" rel="alternate">{name}</a>'
)


def _is_stale(app: LanguageSite, page: str) -> bool:
    """Never with gettext, which shows the original of whatever has changed."""
    return page not in app.sources.shared and app.sources.files.get(page) in app.stale


def outdated_pages(app: LanguageSite, env: BuildEnvironment) -> set[str]:
    theirs = app.job.found[OTHER[app.language]]
    facts = {page: (theirs.address(twin), _is_stale(app, page)) for page, twin in app.sources.twins.items()}
    return changed_for(env, "twin", facts)


def link_twin(
    app: LanguageSite, page: str, _template: str, context: dict[str, Any], _doctree: object
) -> None:
    twins, other = app.sources.twins, OTHER[app.language]
    is_in_both = page in ("search", "genindex")
    twin = twins.get(page, page if is_in_both else twins[app.config.root_doc])
    address = app.job.link(page, other, twin)
    switch = _SWITCH.format(address=address, tag=TAGS[other], name=NAMES[other])
    if page in twins:
        for language, name in ((app.language, page), (other, twin)):  # for search engines
            site = app.job.found[language]
            link = site.url + site.address(name) if site.url else app.job.link(page, language, name)
            context.setdefault("twindoc_alternates", []).append((TAGS[language], link))
        # Sphinx loads MathJax only where the page itself has a formula, but the twin may have one.
        mathjax = json.dumps([app.config.mathjax_path, app.config.mathjax3_config or {}])
        source = context["content_root"] + quote(twin_script(page))
        script = f'<script defer src="{escape(source)}" data-mathjax="{escape(mathjax)}"></script>'
        notice = _STALE.format(address) if _is_stale(app, page) else ""
        # It has no body where conf.py puts a template in a page's place.
        context["body"] = notice + context.get("body", "") + script
    context["twindoc_switch"] = switch
    if app.config.html_theme != THEME and "body" in context:
        context["body"] = f'<p class="twindoc-twin">{switch}</p>{context["body"]}'
