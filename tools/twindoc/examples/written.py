"""The examples that are written in a page itself."""

from __future__ import annotations

import re
from collections.abc import Sequence

from twindoc.api.examples import PYTHON_LANGUAGES
from twindoc.examples.model import Example
from twindoc.examples.statements import has_prompts
from twindoc.pages.directives import DECLARATIONS
from twindoc.pages.lines import Line
from twindoc.pages.model import Block, Page

_SPHINX_DOCTEST = ("doctest", "testsetup", "testcode")
_OPTION = re.compile(r":[\w-]+:(?: |$)")


def written_examples(page: Page, name: str) -> list[Example]:
    """On a page that declares no API they share one session. Elsewhere only bare `>>>` blocks do."""
    is_tutorial = not page.directives(*DECLARATIONS)
    session = page.source.path.resolve()
    examples: list[Example] = []
    for block in page.blocks:
        if lines := _python(block, page):
            shares = is_tutorial or block.kind == "doctest_block" or block.name in _SPHINX_DOCTEST
            label = block.options.get("name") or str(len(examples) + 1)
            examples.append(Example(name, label, page.source, lines, session=session if shares else None))
    return examples


def _python(block: Block, page: Page) -> list[Line]:
    """A block in no stated language is Python only if it has prompts."""
    if block.kind == "directive" and block.name in _SPHINX_DOCTEST:
        heading = page.source.line_at(block.span.start).end
        lines = [line for line in block.body if line.start > heading]
        while lines and _OPTION.match(lines[0].text.strip()):
            del lines[0]
        return _trimmed(lines)
    if not block.is_code:
        return []
    language = block.argument[0].text.strip().lower() if block.argument else ""
    if language not in PYTHON_LANGUAGES:
        return []
    is_plain_python = language.startswith("py") and language != "pycon"
    return _trimmed(block.code) if is_plain_python or has_prompts([line.text for line in block.code]) else []


def _trimmed(lines: Sequence[Line]) -> list[Line]:
    filled = [index for index, line in enumerate(lines) if line.text]
    margin = min((lines[index].indent for index in filled), default=0)
    return (
        [line.cut(min(margin, len(line.text))) for line in lines[filled[0] : filled[-1] + 1]]
        if filled
        else []
    )
