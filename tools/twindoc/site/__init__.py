"""The Sphinx extension.

`extension` gives any project the directives, and `theme` adds what readers of a twindoc site get.
`build` makes both languages, and `serve` shows them.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from twindoc import __version__

if TYPE_CHECKING:
    from sphinx.application import Sphinx
    from sphinx.util.typing import ExtensionMetadata


def setup(app: Sphinx) -> ExtensionMetadata:
    from twindoc.site import extension, theme

    extension.register(app)
    if app.config.html_theme == theme.THEME:
        app.setup_extension(theme.__name__)
    return {"version": __version__, "env_version": 6, "parallel_read_safe": True, "parallel_write_safe": True}
