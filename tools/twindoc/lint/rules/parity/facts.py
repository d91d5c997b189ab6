"""What a text says that reads the same in any language: types, values, layouts and formulas."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from twindoc.api.defaults import stated_defaults
from twindoc.api.dtypes import DTYPE, LOOSE_NAME
from twindoc.document import Block, Kind
from twindoc.text.lines import Line

Mentions = dict[str, Line]  # each thing, with its first mention

_LOOSE_DTYPE = re.compile(LOOSE_NAME, re.ASCII)
_LAYOUT = re.compile(r"(?<![A-Za-z])(?:NCD?HW|ND?HWC|NCL|NLC)(?![A-Za-z])")
_QUOTED = re.compile(r"""(?<!\w)["'“‘]`*([A-Za-z][\w-]*)`*["'”’](?!\w)""", re.ASCII)
_TENSOR_TYPE = re.compile(r"(?<![\w./])(?:[A-Z][a-z]+)+Tensors?\b", re.ASCII)
_TYPES = {
    **{name: name for name in ("int", "float", "bool", "str", "list", "tuple", "dict", "tensor")},
    **{"string": "str", "boolean": "bool", "integer": "int", "variable": "tensor"},
}
_COMMENT_OR_STRING = re.compile(r"""#.*|("{3}|'{3})[\s\S]*?\1|(?P<string>["'])(?:\\.|[^\\\n])*?(?P=string)""")


def _mentions(pattern: re.Pattern[str], texts: Iterable[Line]) -> Mentions:
    found: Mentions = {}
    for text in texts:
        for match in pattern.finditer(text.text):
            found.setdefault(match[match.lastindex or 0], text.cut(*match.span(match.lastindex or 0)))
    return found


def dtypes(text: Line) -> Mentions:
    """Empty when some of them are given by a looser name, for then the list cannot be compared."""
    found = _mentions(DTYPE, [text])
    if len(found) == 1 and any(name in value.text for name in found for value in stated_defaults(text)):
        return {}  # a default is no list
    return found if set(found) - {"bool"} and not _LOOSE_DTYPE.search(text.text) else {}


def layouts(texts: Iterable[Line]) -> Mentions:
    return _mentions(_LAYOUT, texts)


def quoted_values(text: Line) -> Mentions:
    found = _mentions(_QUOTED, [text])
    return {word: line for word, line in found.items() if not (DTYPE.match(word) or _LAYOUT.match(word))}


def tensor_types(texts: Iterable[Line]) -> Mentions:
    """Words such as SparseTensor."""
    return _mentions(_TENSOR_TYPE, texts)


def plain_types(written: str) -> set[str] | None:
    """The members of a union of everyday types; None when there is any other in it."""
    outer = re.sub(r"\b(list|tuple|dict)\s*(?:\[.*?\]+|\(.*?\)+| of [\w ]+)", r"\1", written.lower())
    members = re.split(r"[|,，、/]|\bor\b|或", outer)
    names = {member.strip(" `").rpartition(".")[2] for member in members} - {"none", ""}
    return {_TYPES[name] for name in names} if names and names <= _TYPES.keys() else None


def formulas(blocks: Iterable[Block]) -> Iterator[Line]:
    for block in (inner for outer in blocks for inner in outer.walk()):
        if block.kind is Kind.MATH and (block.argument or block.body):
            yield Line.join([line for line in (*block.argument, *block.body) if line.text])


def statements(code: str) -> list[str]:
    """An example's code, without prompts, layout, shown output and the words that a translator may change."""
    lines = [line.strip() for line in code.split("\n")]
    if any(line.startswith(">>>") for line in lines):
        lines = [line[3:] for line in lines if line.startswith((">>>", "... "))]
    bare = _COMMENT_OR_STRING.sub(_without_words, "\n".join(lines))
    return re.sub(r"[^\S\n]", "", bare).split()


def _without_words(match: re.Match[str]) -> str:
    """A comment or a docstring goes, a message is emptied, and a value such as 'mean' stays."""
    if match["string"] is None:
        return ""
    return match[0] if re.fullmatch(r"[!-~]*", match[0]) else "''"
