"""What readers of a twindoc site get, whatever its theme: search, navigation, formulas, Chinese typography.

`html_theme = "twindoc"` turns this extension on, and so does `twindoc build`.
"""

from functools import partial
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.config import Config
from sphinx.util.typing import ExtensionMetadata

from twindoc import __version__
from twindoc.site.build.sphinx.internals import allow_unlisted_pages, set_default
from twindoc.site.theme import anchors, extracts, formulas, frame, images, llms, quotes, search, typography
from twindoc.site.theme.navigation import Navigation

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


def _set_up_website(app: Sphinx) -> None:
    """Not for a book, say, or a single page."""
    if isinstance(app.builder, StandaloneHTMLBuilder) and app.builder.name in ("html", "dirhtml"):
        app.builder.search = False  # ours takes its place
        app.add_js_file("twindoc-search.js", loading_method="defer")
        if app.builder.math_renderer_name == "mathjax":
            app.connect("doctree-resolved", formulas.report_undrawable)
        navigation = Navigation()
        app.connect("env-updated", navigation.update)
        app.connect("html-page-context", navigation.fill_context, priority=100)  # before a theme reads it
        app.connect("html-page-context", frame.fill_context, priority=400)  # conf.py has the last word
        app.connect("html-collect-pages", search.search_page)
        # An extension may write its own.
        app.connect("build-finished", partial(llms.write_llms_txt, navigation), priority=100)


def setup(app: Sphinx) -> ExtensionMetadata:
    """The hooks stand in the order in which a build calls them."""
    app.setup_extension("sphinx_copybutton")
    app.setup_extension("sphinx.ext.mathjax")
    app.add_html_theme(THEME, _HERE / "templates")
    app.add_css_file("twindoc.css")
    app.add_js_file("twindoc-page.js", loading_method="defer")

    app.connect("config-inited", _configure, priority=100)
    app.connect("config-inited", formulas.use_own_mathjax, priority=100)
    app.connect("builder-inited", _set_up_website)
    app.add_transform(anchors.ReadableAnchors)
    app.connect("doctree-read", typography.unmark_problems, priority=400)  # before titles are copied
    app.connect("doctree-read", formulas.mend_formulas)
    app.connect("doctree-read", typography.tidy_blocks)
    app.connect("doctree-read", images.replace_unavailable, priority=600)  # Sphinx has looked for the files
    app.connect("doctree-read", extracts.note_extract, priority=700)
    app.connect("doctree-read", quotes.note_quotes, priority=900)
    app.connect("env-updated", quotes.outdated_pages)
    app.connect("env-updated", allow_unlisted_pages)  # the tree has them all
    app.connect("doctree-resolved", typography.close_gaps)  # only now do links have their text
    return {"version": __version__, "env_version": 6, "parallel_read_safe": True, "parallel_write_safe": True}
