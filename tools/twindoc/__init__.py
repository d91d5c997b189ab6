"""Chinese and English API documentation whose examples really run.

The command line and the Sphinx extension are the public surface; the modules below are internal.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sphinx.application import Sphinx
    from sphinx.util.typing import ExtensionMetadata

__all__ = ["__version__", "setup"]
__version__ = "0.1.0"


def setup(app: Sphinx) -> ExtensionMetadata:
    """The entry point of ``extensions = ["twindoc"]``."""
    from twindoc.site import extension, theme  # Sphinx is slow to import, and most commands do without it

    extension.register(app)
    if app.config.html_theme == theme.THEME:
        app.setup_extension(theme.__name__)
    return {"version": __version__, "env_version": 6, "parallel_read_safe": True, "parallel_write_safe": True}
