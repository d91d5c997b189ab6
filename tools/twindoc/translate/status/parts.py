"""The English of a page, cut into named parts. Line wrapping and the code of examples are left out."""

import difflib
import re
from collections.abc import Iterable, Iterator

from twindoc.api.english import English
from twindoc.api.reference.examples import ExampleLayout
from twindoc.api.reference.rows import text_of
from twindoc.api.signature import parameter_list
from twindoc.document import CODE, Block, Document, InlineKind, Kind
from twindoc.language.sentences import BREAK, sentences
from twindoc.library import Description
from twindoc.readers import parse_text

Parts = dict[str, str]  # by name, a line for each paragraph

OWNER = re.compile(r"[\w-]+\.[\w.-]+: ")  # opens the name of a part that is a docstring's, or another file's
TOP = "top"  # the name of what comes before the first title
EXAMPLES_PART = ": examples"  # ends its name
_SLASH = re.compile(", /(?=[,)])")  # after the positional-only parameters of a signature
_NOT_TEXT = (Kind.ADDRESS, Kind.COMMENT, Kind.COPY, Kind.LABEL, Kind.LEGEND, Kind.SECTION, Kind.TOCTREE)


def docstring_parts(description: Description) -> Parts:
    parts = {}
    if description.parameters is not None:
        parts["signature"] = f"({parameter_list(description)})"
    for block in English.of_docstring(description).api.blocks:
        if block.kind is not Kind.FIELD_LIST:
            _add(parts, "description", [block])
            continue
        for field in block.children:
            name, *body = field.children
            role, _, subject = " ".join(_words([name])).strip().replace("\\", "").partition(" ")
            if role in ("param", "type", "keyword", "kwtype"):
                role = f"parameter {subject}"
            _add(parts, "returns" if role == "rtype" else role, body)
    between_examples = text_of(ExampleLayout(description.name, description.docstring).section())
    _add(parts, "examples", parse_text(between_examples, "rst").root.children)
    return {f"{description.name}: {name}": text for name, text in parts.items()}


def page_parts(page: Document) -> Parts:
    """One part for each section, named by its title."""
    parts: Parts = {}
    for section in (block for block in page.blocks if block.kind in (Kind.ROOT, Kind.SECTION)):
        title = section.children[0].run if section.kind is Kind.SECTION else None
        _add(parts, title.text if title else TOP, section.children)
    return parts


def _add(parts: Parts, name: str, blocks: list[Block]) -> None:
    paragraphs = (paragraph.strip() for paragraph in " ".join(_words(blocks)).split("\n"))
    if text := "\n".join(filter(None, paragraphs)):
        parts[name] = f"{parts.get(name, '')}\n{text}".strip()


def _words(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        is_example = block.kind is Kind.SESSION or (block.may_be_python and block.language)
        if is_example or block.kind in _NOT_TEXT:
            continue
        if block.run:
            yield from block.run.without(InlineKind.COPY).replace(CODE, "").split()
            yield "\n"
        elif block.children and block.kind is not Kind.BOX:
            if block.name:
                yield f"[{block.name}]"
            yield from (word for line in block.argument for word in line.text.split())
            yield from _words(block.children)
        else:
            yield from (word for line in block.lines for word in line.text.split())
            yield "\n"


def paragraphs(part: str) -> list[str]:
    """Without the names of the directives that they open."""
    return re.sub(r"(?m)^(?:\[[\w-]+\] )+", "", part).split("\n")


def unbroken(parts: Parts) -> Parts:
    """Where paragraphs end makes no difference to a translation. Nor does `/`, which older records lack."""
    return {name: _SLASH.sub("", text).replace("\n", " ") for name, text in parts.items()}


def changes(old: Parts, new: Parts) -> dict[str, list[str]]:
    """For each part that differs, the sentences that went (-) and came (+)."""
    found = {}
    old_words, new_words = unbroken(old), unbroken(new)
    for name in old | new:
        if old_words.get(name) != new_words.get(name):
            before, after = (sentences(side.get(name, "").replace("\n", BREAK)) for side in (old, new))
            lines = difflib.unified_diff(before, after, n=0, lineterm="")
            found[name] = [f"{line[0]} {line[1:]}" for line in list(lines)[2:] if not line.startswith("@@")]
    return found
