"""Legends in formats that cannot show SVG, such as LaTeX."""

from __future__ import annotations

from docutils import nodes
from sphinx.application import Sphinx

from twindoc.project.messages import Text
from twindoc.site.extension.notes import log_problem

_UNPRINTABLE = Text(
    "this format cannot show a legend's SVG; add a converter, such as sphinx.ext.imgconverter",
    "这种格式无法显示图例的 SVG，请添加能转换它的扩展，如 sphinx.ext.imgconverter",
)


def replace_unprintable(app: Sphinx, doctree: nodes.document, _page: str) -> None:
    """Converters have had their turn. The description stands in, so that the document still compiles."""
    formats = app.builder.supported_image_types
    if not formats or "image/svg+xml" in formats:
        return
    for image in list(doctree.findall(nodes.image)):
        if "twindoc-legend" in image.parent["classes"] and image["uri"].endswith(".svg"):
            log_problem(app.config, "warning", "legend", _UNPRINTABLE, image)
            image.replace_self(nodes.paragraph(text=image["alt"]))
