"""Notebooks, shown with the outputs that they store. Nothing is run, so no Jupyter is needed."""

import re
from base64 import b64encode
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from docutils import nodes
from markdown_it.token import Token
from myst_parser.mdit_to_docutils.sphinx_ import SphinxRenderer
from myst_parser.parsers.mdit import create_md_parser

from twindoc.project.markdown import block
from twindoc.readers.notebook import load, located
from twindoc.site.build.formats.translations import MarkdownParser
from twindoc.text.source import Source

NOTEBOOK = "twindoc-notebook"

_IMAGES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif")
_LONGEST_ALT = 200
_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_OVERWRITTEN = re.compile(r"^.*[\r\x08](?=.)", re.MULTILINE)  # as a progress bar's earlier states are
_CODE_OR_FORMULA = re.compile(r"(`+).*?\1|(\$\$(?:(?!\n\s*\n).)+?\$\$)", re.DOTALL)
_RAW_DIRECTIVES = {"text/restructuredtext": "{eval-rst}", "text/html": "{raw} html"}


class NotebookParser(MarkdownParser):
    supported = (NOTEBOOK,)  # type: ignore[misc]  # docutils and MyST disagree on its kind

    def parse_page(self, text: str, document: nodes.document, definitions: dict[str, Any]) -> None:
        source = Source(Path(document["source"]), text)
        notebook = load(source)
        config = document.settings.env.myst_config
        syntax = {*config.enable_extensions, "amsmath", "dollarmath"}  # Jupyter has formulas in any project
        config = config.copy(enable_extensions=syntax, dmath_double_inline=True)
        parser = create_md_parser(config, SphinxRenderer).disable("front_matter")
        parser.options["document"] = document
        language = notebook.get("metadata", {}).get("language_info", {}).get("name") or "python"
        tokens: list[Token] = []
        for cell in (cell for cell in notebook["cells"] if cell["source"]):
            lines = [source.line_number(line.start) - 1 for line in located(source, cell["source"])]
            # Each piece is parsed apart, so that a fence left open ends with it.
            parsed = (parser.parse(piece, definitions) for piece in _pieces(cell, language))
            for token in chain.from_iterable(parsed):
                if token.map:
                    token.map = [lines[min(number, len(lines) - 1)] for number in token.map]
                tokens.append(token)
        parser.renderer.render(tokens, parser.options, definitions)


def _pieces(cell: dict[str, Any], language: str) -> Iterator[str]:
    """In Markdown."""
    text = "".join(cell["source"])
    metadata = cell.get("metadata", {})
    tags = {str(tag).replace("_", "-") for tag in metadata.get("tags", ())}
    raw_format = metadata.get("raw_mimetype") or metadata.get("format")
    if "remove-cell" in tags:
        return
    if cell.get("cell_type") == "markdown" or raw_format == "text/markdown":
        for name, data in (cell.get("attachments") or {}).items():
            for written in {name, name.replace(" ", "%20")}:
                text = text.replace(f"attachment:{written}", _picture(data))
        yield _CODE_OR_FORMULA.sub(_kept_whole, text)
    elif raw_format in _RAW_DIRECTIVES:
        yield block(f"\n{text}", _RAW_DIRECTIVES[raw_format])
    elif text.strip() and "remove-input" not in tags:
        yield _code(language if cell.get("cell_type") == "code" else "none", "twindoc-input", text)
    if "remove-output" not in tags:
        yield from map(_output, _joined(cell.get("outputs") or []))


def _kept_whole(found: re.Match[str]) -> str:
    """Jupyter takes formulas out first. Indented, a line of one cannot start a list or end a heading."""
    return re.sub(r"\n[> ]*", r"\g<0>     ", found[0]) if found[2] else found[0]


def _joined(outputs: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A kernel stores what is printed in pieces, as it comes."""
    joined: list[dict[str, Any]] = []
    for output in outputs:
        if joined and "text" in output and "text" in joined[-1]:
            joined[-1] = {"text": "".join([*joined[-1]["text"], *output["text"]])}
        else:
            joined.append(output)
    return joined


def _output(output: dict[str, Any]) -> str:
    data = output.get("data") or {}
    html, plain = ("".join(data.get(kind, "")) for kind in ("text/html", "text/plain"))
    if picture := _picture(data):
        alt = " ".join(re.findall(r"\w+", plain[:_LONGEST_ALT]))
        return block(f":class: twindoc-output\n:alt: {alt}", f"{{image}} {picture}")
    if html and "<script" not in html.lower():  # a script would want a kernel, or another host
        return block(f'\n<div class="twindoc-output table-wrapper">{html}</div>', "{raw} html")
    if rich := data.get("text/markdown") or data.get("text/latex"):
        return "".join(rich)
    text = plain or "".join(output.get("text", "")) or "\n".join(output.get("traceback", ()))
    text = _OVERWRITTEN.sub("", _COLOUR.sub("", text.replace("\r\n", "\n"))).rstrip()
    return _code("none", "twindoc-output", text) if text else ""


def _picture(data: dict[str, Any]) -> str:
    """As an address that holds it; empty if there is none."""
    kind = next((kind for kind in _IMAGES if kind in data), None)
    if kind is None:
        return ""
    content = "".join(data[kind])
    encoded = b64encode(content.encode()).decode() if "svg" in kind else "".join(content.split())
    return f"data:{kind};base64,{encoded}"


def _code(language: str, style: str, text: str) -> str:
    return block(f":force:\n:class: {style}\n\n{text}", f"{{code-block}} {language}")
