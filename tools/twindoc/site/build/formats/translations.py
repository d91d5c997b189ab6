"""Markdown through gettext. Sphinx has each translation parsed alone, in a form that suits only reST."""

import re
from typing import Any

from docutils import nodes
from myst_parser.parsers.sphinx_ import MystParser

from twindoc.readers.markdown.internals import block_tokens

_CODE = "::\n\n"  # Sphinx puts it before code, and indents that by three spaces
_BLOCK_MARK = re.compile(r"^(\d+(?=[.)])|)([-+*>#.)]\s)")  # as in the heading "1. Overview"


class MarkdownParser(MystParser):
    def parse(self, inputstring: str, document: nodes.document) -> None:
        # markdown-it's record of the page's reference links, which its translations use too
        definitions = document.settings.env.temp_data.setdefault("twindoc_definitions", {})
        if not document["source"].endswith("<translated>"):
            self.parse_page(inputstring, document, definitions)
        elif inputstring.startswith(_CODE):
            code = re.sub("(?m)^   ", "", inputstring.removeprefix(_CODE))
            document += nodes.literal_block(code, code)
        else:
            links = definitions.get("references", {})
            footer = "".join(f"\n\n[{label}]: <{link['href']}>" for label, link in links.items())
            super().parse(_BLOCK_MARK.sub(r"\1\\\2", inputstring) + footer, document)

    def parse_page(self, text: str, document: nodes.document, definitions: dict[str, Any]) -> None:
        if "]:" in text:  # most pages define no link, and are spared a second parse
            block_tokens(text, definitions)
        super().parse(text, document)
