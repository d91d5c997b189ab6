"""The examples that are written in a page itself."""

from __future__ import annotations

from twindoc.api.snippets import Snippet, find_snippets
from twindoc.document import Document, Kind
from twindoc.examples.model import Example


def written_examples(page: Document, name: str) -> list[Example]:
    """On a page that declares no API they share one session. Elsewhere only those of doctest do."""
    is_tutorial = not page.all(Kind.DECLARATION)
    examples = []
    for number, snippet in enumerate(filter(_is_python, find_snippets(page)), 1):
        shares = is_tutorial or not snippet.block or snippet.block.kind in (Kind.SESSION, Kind.TEST)
        session = page.source.path.resolve() if shares else None
        examples.append(
            Example(name, snippet.name or str(number), page.source, snippet.lines, session=session)
        )
    return examples


def _is_python(snippet: Snippet) -> bool:
    """A block in no stated language is Python only if it has prompts."""
    block = snippet.block
    if snippet.has_prompts or not block:
        return True
    return block.kind is Kind.TEST or (block.language.startswith("py") and block.language != "pycon")
