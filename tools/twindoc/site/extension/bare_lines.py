"""The bare `COPY-FROM: name[:block]` line.

It is not reST, and a name such as `abs_` would be read as a link. So each line gives way to a
numbered token, which moves no other line, and docutils' parse decides what the token is: text if
it stands in code or a comment, and otherwise the place of an example.
"""

import re
from pathlib import Path
from typing import Any, NamedTuple, cast

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms import SphinxTransform

from twindoc.document.inlines import BARE_COPY, BARE_COPY_LINE
from twindoc.site.extension.copy_from import copy_example

_TOKEN = re.compile("COPY\ue000([0-9]+)\ue001")  # characters for private use


class _Line(NamedTuple):
    text: str
    target: str
    place: str


def _lines(env: BuildEnvironment) -> list[_Line]:
    return cast("list[_Line]", env.temp_data.setdefault("twindoc_bare_lines", []))


def _set_aside(env: BuildEnvironment, file: Path, text: str) -> str:
    if BARE_COPY not in text:
        return text
    found, lines = _lines(env), text.split("\n")
    for index, line in enumerate(lines):
        if match := BARE_COPY_LINE.match(line.expandtabs()):
            lines[index] = f"{line[: line.index('COPY')]}COPY\ue000{len(found)}\ue001"
            found.append(_Line(line.strip(), match["target"].strip(), f"{file}:{index + 1}"))
    return "\n".join(lines)


def set_aside_in_page(app: Sphinx, page: str, text: list[str]) -> None:
    text[0] = _set_aside(app.env, app.env.doc2path(page), text[0])


def set_aside_in_included(app: Sphinx, file: Path, _page: str, text: list[str]) -> None:
    text[0] = _set_aside(app.env, (app.srcdir / file).resolve(), text[0])


class PlaceExamples(SphinxTransform):
    default_priority = 5  # before anything else looks at the text

    def apply(self, **_: Any) -> None:
        if not _lines(self.env):
            return
        # From the end, so that cutting a paragraph leaves the earlier tokens where they are.
        for text in reversed([text for text in self.document.findall(nodes.Text) if _TOKEN.search(text)]):
            holder = text.parent
            if isinstance(holder, nodes.FixedTextElement):
                holder.rawsource = self._restored(holder.rawsource)
                holder.replace(text, nodes.Text(self._restored(text)))
            else:
                self._place(text)

    def _restored(self, text: str) -> str:
        return _TOKEN.sub(lambda token: _lines(self.env)[int(token[1])].text, text)

    def _place(self, text: nodes.Text) -> None:
        holder = block = text.parent
        while isinstance(block.parent, nodes.TextElement):
            block = block.parent
        before, *rest = _TOKEN.split(text)
        lines = [_lines(self.env)[int(number)] for number in rest[::2]]
        examples = [copy_example(self.env, line.target, line.place) for line in lines]

        if holder is block and isinstance(block, nodes.paragraph):
            index = block.index(text)
            tails = [nodes.paragraph("", "", nodes.Text(words.strip("\n"))) for words in rest[1::2]]
            tails[-1].extend(block.children[index + 1 :])
            block[index:] = [nodes.Text(before.rstrip("\n"))]
            pieces = [piece for pair in zip(examples, tails, strict=True) for piece in pair]
        else:  # in a term, a title or unclosed markup, which cannot be cut in two
            holder.replace(text, nodes.Text(_TOKEN.sub("", text)))
            pieces = examples
            while _is_part(block):
                block = block.parent
        for piece in pieces:
            piece.source, piece.line = block.source, block.line
        kept = [piece for piece in (block, *pieces) if not _is_blank(piece)]
        index = block.parent.index(block)
        block.parent[index : index + 1] = kept


def _is_part(node: nodes.Element) -> bool:
    """Such as a list's item or a table's row, beside which no example may stand."""
    return isinstance(node, nodes.Part) and not isinstance(node, nodes.Body)


def _is_blank(node: nodes.Element) -> bool:
    return isinstance(node, nodes.paragraph) and all(
        isinstance(child, nodes.Text) and not child.strip() for child in node.children
    )
