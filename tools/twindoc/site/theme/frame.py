"""What the templates show round a page: the site's name, its versions and the edit link."""

from typing import Any
from urllib.parse import quote, urlsplit

from markupsafe import escape
from sphinx.application import Sphinx

from twindoc.site.build.sphinx.internals import is_set
from twindoc.site.extension.workspaces import workspace_of
from twindoc.site.settings import SiteSettings
from twindoc.site.theme.extracts import is_generated


def _edit_link(app: Sphinx, page: str, repository: str | None) -> str | None:
    if not repository or page not in app.env.all_docs or is_generated(app.env, page):
        return None
    file, root = app.env.doc2path(page), workspace_of(app.env).settings.root
    if not file.is_relative_to(root):
        return None
    return f"{repository.rstrip('/')}/{quote(file.relative_to(root).as_posix())}"


def _from_page(address: str, site_root: str) -> str:
    """An address in the settings may be relative to the site's root."""
    return address if urlsplit(address).scheme or address.startswith("/") else site_root + address


def fill_context(app: Sphinx, page: str, _template: str, context: dict[str, Any], _doctree: object) -> None:
    config = app.config
    settings = workspace_of(app.env).settings.section("site", SiteSettings)
    # Themes print these as they are. One that does escape them will not do so twice.
    context["project"] = escape(config.project)
    if not is_set(config, "html_title"):
        context["docstitle"] = escape(config.html_title)
    site_root = context["content_root"] + ("../" if "twindoc_site" in context else "")
    context["twindoc"] = {
        "edit": _edit_link(app, page, settings.repository),
        "root": site_root,
        "version": settings.version or config.release or config.version,
        "versions": {name: _from_page(address, site_root) for name, address in settings.versions.items()},
    }
