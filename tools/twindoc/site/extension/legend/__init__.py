"""The legend directive: a figure of what a call does to its tensors, drawn by running it."""

import os
from pathlib import Path
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from docutils.parsers.rst.states import RSTState
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import OptionSpec

from twindoc.project.cache import digest
from twindoc.project.files import write_atomically
from twindoc.project.messages import Text, TwindocError
from twindoc.site.extension.legend.drawing import draw
from twindoc.site.extension.legend.facts import Facts, LegendError, run_legend
from twindoc.site.extension.legend.words import alt_text, caption
from twindoc.site.extension.notes import consult, fail, log_problem
from twindoc.site.extension.workspaces import page_language

_NO_FIGURE = Text("This figure is not available.", "此图例暂缺。")
_UNPRINTABLE = Text(
    "this format cannot show a legend's SVG; add a converter, such as sphinx.ext.imgconverter",
    "这种格式无法显示图例的 SVG，请添加能转换它的扩展，如 sphinx.ext.imgconverter",
)


class Legend(SphinxDirective):
    has_content = True
    option_spec: ClassVar[OptionSpec] = {
        "axes": directives.unchanged_required,
        "class": directives.class_option,
        "name": directives.unchanged,
    }

    def run(self) -> list[nodes.Node]:
        try:
            facts = consult(self.env, run_legend, "\n".join(self.content))
            return [self._figure(facts, self._axes(facts))]
        except TwindocError as error:
            place = self.get_location()
            if isinstance(error, LegendError) and error.line <= len(self.content):
                place = self._place_of(error.line)
            return [fail(self.env, "legend", error.text, place, _NO_FIGURE)]

    def _place_of(self, line: int) -> str:
        source, offset = self.content.info(line - 1)
        if not isinstance(self.state, RSTState):  # MyST counts from the fence
            offset = self.lineno + self.content_offset + line - 1
        return f"{source}:{(offset or 0) + 1}"

    def _axes(self, facts: Facts) -> list[str]:
        names: list[str] = self.options.get("axes", "").replace(",", " ").split()
        if names and not any(len(panel.shape) == len(names) for panel in (*facts.inputs, *facts.outputs)):
            raise TwindocError(
                Text(
                    f":axes: has {len(names)} names, but no tensor has as many axes",
                    f":axes: 给出了 {len(names)} 个名称，但没有哪个 Tensor 的轴数与之相同",
                )
            )
        return names

    def _figure(self, facts: Facts, axes: list[str]) -> nodes.figure:
        language = page_language(self.config)
        alt = alt_text(facts, language)
        svg = draw(facts, axes, language, alt)
        file = Path(self.env.doctreedir, "legends", f"legend-{digest(svg)}.svg")
        if not file.is_file():
            write_atomically(file, svg.encode())
        # To Sphinx a leading slash means the source folder.
        image = nodes.image(uri=f"/{Path(os.path.relpath(file, self.env.srcdir)).as_posix()}", alt=alt)
        words = caption(facts, language)
        figure = nodes.figure("", image, words, classes=["twindoc-legend", *self.options.get("class", [])])
        for node in (figure, image, words):
            self.set_source_info(node)
        self.add_name(figure)
        return figure


def replace_unprintable(app: Sphinx, doctree: nodes.document, _page: str) -> None:
    """For formats that cannot show SVG, such as LaTeX.

    Converters have had their turn. The description stands in, so that the document still compiles.
    """
    formats = app.builder.supported_image_types
    if not formats or "image/svg+xml" in formats:
        return
    for image in list(doctree.findall(nodes.image)):
        if "twindoc-legend" in image.parent["classes"] and image["uri"].endswith(".svg"):
            log_problem(app.config, "warning", "legend", _UNPRINTABLE, image)
            image.replace_self(nodes.paragraph(text=image["alt"]))
