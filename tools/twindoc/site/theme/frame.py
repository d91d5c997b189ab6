"""What the templates show round a page: the site's name and versions, the edit link, the controls' labels."""

from __future__ import annotations

from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from markupsafe import escape
from sphinx.application import Sphinx

from twindoc.project.messages import Text
from twindoc.site.build.sphinx.internals import is_set
from twindoc.site.extension.workspaces import page_language, workspace_of
from twindoc.site.settings import SiteSettings
from twindoc.site.theme.extracts import is_generated

_WORDS = {
    "skip": Text("Skip to the article", "跳到正文"),
    "search": Text("Search", "搜索"),
    "versions": Text("Versions", "版本"),
    "edit": Text("Edit this page", "编辑本页"),
}
# Shibuya does not translate these.
_CHINESE_LABELS = {
    "Menu": "菜单",
    "Close left sidebar": "关闭导航",
    "Show table of contents": "显示本页目录",
    "Close Table of Contents": "关闭本页目录",
    "Close announcement": "关闭公告",
}


def _in_chinese(html: str) -> str:
    for english, chinese in _CHINESE_LABELS.items():
        html = html.replace(f'aria-label="{english}"', f'aria-label="{chinese}"')
    return html


def _edit_link(app: Sphinx, page: str, repository: str | None) -> str | None:
    if not repository or page not in app.env.all_docs or is_generated(app.env, page):
        return None
    file, root = Path(app.env.doc2path(page)), workspace_of(app.env).settings.root
    if not file.is_relative_to(root):
        return None
    return f"{repository.rstrip('/')}/{quote(file.relative_to(root).as_posix())}"


def _from_page(address: str, site_root: str) -> str:
    """An address in the settings may be relative to the site's root."""
    return address if urlsplit(address).scheme or address.startswith("/") else site_root + address


def fill_context(app: Sphinx, page: str, _template: str, context: dict[str, Any], _doctree: object) -> None:
    config, language = app.config, page_language(app.config)
    settings = workspace_of(app.env).settings.section("site", SiteSettings)
    # Themes print these as they are. One that does escape them will not do so twice.
    context["project"] = escape(config.project)
    if not is_set(config, "html_title"):
        context["docstitle"] = escape(config.html_title)
    site_root = context["content_root"] + ("../" if "twindoc_site" in context else "")
    context["twindoc"] = {
        "words": {key: text.say(language) for key, text in _WORDS.items()},
        "relabel": _in_chinese if language == "zh" else str,
        "edit": _edit_link(app, page, settings.repository),
        "root": site_root,
        "version": settings.version or config.release or config.version,
        "versions": {name: _from_page(address, site_root) for name, address in settings.versions.items()},
    }
