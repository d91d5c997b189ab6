"""What `twindoc build` adds to the extension and the theme."""

from myst_parser.mdit_to_docutils.sphinx_ import SphinxRenderer
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from twindoc.site.build.formats import markdown, markdown_links
from twindoc.site.build.pages import links, listing
from twindoc.site.build.twins import switch


def setup(app: Sphinx) -> ExtensionMetadata:
    """The hooks stand in the order in which a build calls them."""
    app.add_js_file("twindoc-side-by-side.js", loading_method="defer")
    app.add_js_file("twindoc-switch.js", loading_method="defer")

    app.connect("config-inited", markdown.add_parsers, priority=50)  # conf.py's setup() may have added one
    # MyST's own labels for equations would make every build differ.
    SphinxRenderer._random_label = lambda _: f"{app.env.docname}-{app.env.new_serialno('label')}"  # type: ignore
    app.add_transform(markdown.TitleFromName)
    app.add_transform(markdown.HeadingAnchors)
    app.add_transform(markdown.ImagesInHtml)
    app.connect("doctree-read", markdown_links.read_links, priority=400)
    app.connect("doctree-read", links.note_links, priority=900)
    app.connect("env-updated", links.check_links)
    app.connect("env-updated", switch.outdated_pages)
    app.add_post_transform(markdown_links.LinksToTheOtherLanguage)
    app.connect("doctree-resolved", listing.list_folder, priority=100)
    app.connect("doctree-resolved", links.remove_dead_links)
    app.connect("html-page-context", switch.link_twin, priority=100)
    return {"parallel_read_safe": True}
