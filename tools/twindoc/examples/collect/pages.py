"""The examples that are written in a page itself."""

from __future__ import annotations

from twindoc.api.snippets import Snippet, find_snippets
from twindoc.document import Document, Kind
from twindoc.examples.collect.skips import with_skips
from twindoc.examples.collect.sphinx_doctest import Member, in_groups
from twindoc.examples.model import Example


def written_examples(page: Document, name: str) -> list[Example]:
    """On a page that declares no API they share a session. Elsewhere only those of doctest do."""
    is_guide = not page.all(Kind.DECLARATION)
    snippets = list(filter(_is_python, find_snippets(page)))
    examples, number = [], 0
    for snippet in snippets:
        number += not snippet.is_output
        is_plain = is_guide and not snippet.has_prompts and not snippet.is_test
        examples.append(
            Example(name, snippet.name or str(number), page.source, snippet.lines, may_be_fragment=is_plain)
        )
    alone, shared = [], []
    for example, snippet in zip(with_skips(page, examples), snippets, strict=True):
        if is_guide or not snippet.block or snippet.block.kind in (Kind.SESSION, Kind.TEST):
            shared.append(Member(example, snippet.block))
        else:
            alone.append(example)
    return [*alone, *in_groups(shared, page.source.path.resolve())]


def _is_python(snippet: Snippet) -> bool:
    """A block in no stated language is Python only if it has prompts."""
    block = snippet.block
    if snippet.has_prompts or snippet.is_test or not block:
        return True
    return block.language.startswith("py") and block.language != "pycon"
