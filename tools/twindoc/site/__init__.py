"""The Sphinx extension.

The modules here and `legend` give any project the directives. `reader` adds what readers of a
twindoc site get, and `driver` builds both languages for `twindoc build` and `twindoc serve`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from twindoc import __version__

if TYPE_CHECKING:
    from sphinx.application import Sphinx
    from sphinx.util.typing import ExtensionMetadata


def setup(app: Sphinx) -> ExtensionMetadata:
    from twindoc.site import bare_lines, copy_from, legend, notes, reader, session

    for part in (session, notes, copy_from, bare_lines, legend):
        part.register(app)
    if app.config.html_theme == reader.THEME:
        app.setup_extension(reader.__name__)
    return {"version": __version__, "env_version": 1, "parallel_read_safe": True, "parallel_write_safe": True}
