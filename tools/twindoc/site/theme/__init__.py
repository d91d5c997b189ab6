"""What readers of a twindoc site get, whatever its theme: search, navigation, formulas, Chinese typography.

`html_theme = "twindoc"` turns this extension on, and so does `twindoc build`.
"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from twindoc import __version__
from twindoc.site.theme.configuration import set_default

if TYPE_CHECKING:
    from sphinx.application import Sphinx
    from sphinx.config import Config
    from sphinx.util.typing import ExtensionMetadata

THEME = "twindoc"

_HERE = Path(__file__).parent
_DEFAULTS = {
    "html_copy_source": False,
    "html_scaled_image_link": False,
    "smartquotes": False,  # "SAME" is a value, and Chinese has quotation marks of its own
    "toc_object_entries_show_parents": "hide",
    # Prompts, output, and the lines of a traceback, which have no class of their own.
    "copybutton_exclude": ".linenos, .gp, .go, .gt, [data-line]:has(> .go),"
    " pre:has(.gp):has(.gt, .gr) > [data-line]:not(:has(.gp))",
}


def _configure(_app: Sphinx, config: Config) -> None:
    for name, value in _DEFAULTS.items():
        set_default(config, name, value)
    set_default(config, "html_title", config.project)
    set_default(config, "html_show_copyright", bool(config.copyright))
    config.html_static_path = [str(_HERE / "static"), *config.html_static_path]


def setup(app: Sphinx) -> ExtensionMetadata:
    # Not at the top: the command reads this package's settings, and does without Sphinx.
    from twindoc.site.theme import (
        anchors,
        extracts,
        formulas,
        frame,
        images,
        llms,
        navigation,
        search,
        typography,
    )

    app.setup_extension("sphinx_copybutton")
    app.add_html_theme(THEME, _HERE / "templates")
    app.add_css_file("twindoc.css")
    app.add_js_file("twindoc-page.js", loading_method="defer")
    app.connect("config-inited", _configure, priority=100)
    for part in (anchors, extracts, formulas, frame, images, llms, navigation, search, typography):
        part.register(app)
    return {"version": __version__, "env_version": 3, "parallel_read_safe": True, "parallel_write_safe": True}
