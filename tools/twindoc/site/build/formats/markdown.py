"""Markdown pages, read as people write them for GitHub."""

import re
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from docutils import nodes
from docutils.parsers.rst.directives import length_or_percentage_or_unitless
from myst_parser.parsers.parse_html import tokenize_html
from myst_parser.parsers.sphinx_ import MystParser
from myst_parser.sphinx_ext.main import setup_sphinx
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.transforms import SphinxTransform

from twindoc.readers.names import slug
from twindoc.site.build.formats.notebooks import NOTEBOOK, NotebookParser
from twindoc.site.build.formats.translations import MarkdownParser
from twindoc.site.build.sphinx.internals import set_default, source_types

_SYNTAX = {"amsmath", "colon_fence", "deflist", "dollarmath", "strikethrough", "tasklist"}
_DEFAULTS = {
    "myst_enable_extensions": _SYNTAX,
    "myst_fence_as_directive": {"math"},
    "myst_heading_anchors": 6,
    "myst_dmath_double_inline": True,
    "myst_update_mathjax": False,
}
_HEADING_ID = re.compile(r"\s*\{:?[^{}#]*#([\w.-]+)[^{}]*\}$")
_COMMENT_OR_IMAGE = re.compile(r"""(<!--.*?-->|<img\s(?:"[^"<]*"|'[^'<]*'|[^<>"'])*>)""", re.I | re.DOTALL)


class ImagesInHtml(SphinxTransform):
    """Sphinx does not look into HTML, so the file of an `<img>` would not be copied."""

    default_priority = 400

    def apply(self, **_: Any) -> None:
        for raw in list(self.document.findall(nodes.raw)):
            pieces = _COMMENT_OR_IMAGE.split(raw.astext()) if raw.get("format") == "html" else []
            if len(pieces) > 1:
                parts = [_image(piece) or nodes.raw("", piece, format="html") for piece in pieces if piece]
                for part in parts:
                    part.source, part.line = raw.source, raw.line
                raw.parent.replace(raw, parts)


def _image(html: str) -> nodes.Element | None:
    attributes = tokenize_html(html)[0].attrs if html[:4].lower() == "<img" else None
    if not attributes or not attributes["src"] or re.match(r"/|(\.\./)*_static/", attributes["src"]):
        return None  # those are addresses in the built site
    image = nodes.image(html, uri=_as_path(attributes["src"].strip()), alt=attributes["alt"] or "")
    for name in ("width", "height"):
        with suppress(ValueError):
            image[name] = length_or_percentage_or_unitless(attributes[name] or "auto")
    return image


def _as_path(address: str) -> str:
    return address if "://" in address else unquote(address.partition("?")[0])


class TitleFromName(SphinxTransform):
    """A page with no heading could not be listed."""

    default_priority = 15

    def apply(self, **_: Any) -> None:
        file = self.env.doc2path(self.env.docname)
        if file.suffix.lower() != ".rst" and self.document.next_node(nodes.section) is None:
            content = [node for node in self.document.children if not isinstance(node, nodes.field_list)]
            section = nodes.section("", nodes.title(text=file.stem), *content)
            self.document.set_id(section)
            self.document[:] = [*(node for node in self.document.children if node not in content), section]


class HeadingAnchors(SphinxTransform):
    """Tells MyST of the anchors that it does not make: a written `{#id}`, Jupyter's, and a translation's."""

    default_priority = 250  # headings are translated, and not yet copied anywhere

    def apply(self, **_: Any) -> None:
        slugs = getattr(self.document, "myst_slugs", None)
        if slugs is None:
            return
        for section in self.document.findall(nodes.section):
            title = next(section.findall(nodes.title))
            written: list[str] = []
            if title.children and isinstance(title[-1], nodes.Text):
                words, *written = _HEADING_ID.split(title[-1])[:2]
                title[-1] = nodes.Text(words)
            for anchor in written:
                if self.document.ids.setdefault(anchor, section) is section:
                    section["ids"] = list(dict.fromkeys([anchor, *section["ids"]]))
            for anchor in (*written, slug(title.astext()), title.astext().replace(" ", "-")):
                slugs.setdefault(anchor, (section.line, section["ids"][0], title.astext()))
        self.env.metadata[self.env.docname]["myst_slugs"] = slugs


def add_parsers(app: Sphinx, config: Config) -> None:
    """A parser that conf.py has chosen is kept, with its settings."""
    parsers, suffixes = source_types(app)
    if "myst_enable_extensions" not in config:  # notebooks need MyST, whatever reads Markdown
        setup_sphinx(app, load_parser="markdown" not in parsers and ".md" not in suffixes)
        for name, value in _DEFAULTS.items():
            set_default(config, name, value)
        config.suppress_warnings = [*config.suppress_warnings, "myst.header", "myst.strikethrough"]
    if parsers.get("markdown") is MystParser:
        app.add_source_parser(MarkdownParser, override=True)
    suffixes.setdefault(".markdown", suffixes.get(".md") or "markdown")
    app.add_source_parser(NotebookParser)
    suffixes.setdefault(".ipynb", NOTEBOOK)
    for suffix, kind in list(suffixes.items()):
        suffixes.setdefault(suffix.upper(), kind)
