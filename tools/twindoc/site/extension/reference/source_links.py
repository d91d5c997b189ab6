"""The link from a declaration to its code."""

from pathlib import Path
from urllib.parse import quote

from docutils import nodes
from sphinx.locale import _

from twindoc.library.details import look_up_details
from twindoc.site.settings import SiteSettings
from twindoc.workspace.reference import reference_settings
from twindoc.workspace.workspace import Workspace


def source_address(workspace: Workspace, name: str) -> str | None:
    settings = workspace.settings
    own_address = reference_settings(workspace).source_url
    address = own_address or settings.section("site", SiteSettings).repository
    details = look_up_details(workspace.library, name) if address else None
    if not address or not details or not details.place[0]:
        return None
    file, line = Path(details.place[0]).resolve(), details.place[1]
    top = workspace.library.describe(name.partition(".")[0]).home
    if top is None or not file.is_relative_to(top):  # inherited from another library, say
        return None
    base = top.parent if own_address else settings.root.resolve()
    if not file.is_relative_to(base) or "site-packages" in file.relative_to(base).parts:
        return None
    return f"{address.rstrip('/')}/{quote(file.relative_to(base).as_posix())}#L{line}"


def source_link(address: str) -> nodes.reference:
    label = nodes.inline(text=str(_("[source]")), classes=["viewcode-link"])  # which themes know
    return nodes.reference("", "", label, refuri=address, internal=True)
