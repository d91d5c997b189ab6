"""A docstring's examples for a page: the prose, with a directive in the place of each piece of code."""

import re
from itertools import groupby
from pathlib import Path

from twindoc.api.examples import find_examples, without_examples
from twindoc.api.reference.rows import Row, converted, joined, rows_of
from twindoc.api.snippets import Snippet
from twindoc.text.lines import Line, dedented, source_lines, trimmed
from twindoc.text.source import Source

_HEADING = re.compile(r"(?:\.\. rubric:: |\*\*)?(?:code |usage )?examples? ?:*\**|([-=~^])\1{2,}", re.I)


def steps(docstring: str, example: Snippet) -> dict[range, str]:
    """The code of each piece of an example, by its lines in the docstring. Only prose parts a session."""
    written = docstring.split("\n")
    code = {index: line.text for index, line in enumerate(example.lines, example.line)}
    prose = {index for index, line in code.items() if not line.strip() and written[index].strip()}
    pieces = [list(lines) for is_prose, lines in groupby(example.extent, prose.__contains__) if not is_prose]
    extents = [range(each[0], each[-1] + 1) for each in pieces if any(code.get(index) for index in each)]
    return {extent: "\n".join(code[index] for index in extent if index in code) for extent in extents}


class ExampleLayout:
    """An example that a sentence of the text leads into stays there. The others stand in their section."""

    def __init__(self, name: str, docstring: str) -> None:
        self._name, self._docstring = name, docstring
        self._source = Source(Path(name), docstring)
        self._lines = [line.normalised() for line in source_lines(self._source)]
        self._text = {index for index, _ in without_examples(docstring)}
        self._directives: dict[int, str] = {}  # by each line whose place they take
        self._in_text: set[int] = set()
        examples = find_examples(docstring)
        for example in examples:
            self._place(example, name if len(examples) == 1 else f"{name}:{example.name}")

    def _place(self, example: Snippet, target: str) -> None:
        pieces = steps(self._docstring, example)
        for number, piece in enumerate(pieces, 1):
            option = f"\n   :step: {number}" if len(pieces) > 1 else ""
            self._directives |= dict.fromkeys(piece, f".. copy-from:: {target}{option}")
        above = [index for index, line in enumerate(self._lines[: example.extent.start]) if line.text]
        if above and above[-1] in self._text and self._lines[above[-1]].text.endswith(":"):
            self._in_text.update(example.extent)

    def text(self, start: int, with_code: bool) -> list[Row]:
        """The docstring from a line on, less the section of examples."""
        indexes = sorted(index for index in self._text | self._in_text if index >= start)
        return converted(self._source, self._with_directives(indexes, with_code))

    def section(self) -> list[Row]:
        taken = self._text | self._in_text
        indexes = [index for index in range(len(self._lines)) if index not in taken]
        indexes = [index for index in indexes if not _HEADING.fullmatch(self._lines[index].text.strip())]
        blocks = []
        for directive, group in groupby(indexes, self._directives.get):
            if directive:
                blocks.append(rows_of(directive, self._name, next(group)))
            elif lines := trimmed([self._lines[index] for index in group]):
                lines[-1] = _without_literal_mark(lines[-1])
                blocks.append(trimmed(converted(self._source, dedented(lines))))
        return joined(blocks) if self._directives else []

    def _with_directives(self, indexes: list[int], with_code: bool) -> list[Line]:
        lines: list[Line] = []
        for directive, group in groupby(indexes, self._directives.get):
            if not directive:
                lines += [self._lines[index] for index in group]
                continue
            taken = list(group)
            place = next(self._lines[index] for index in taken if self._lines[index].text)
            lines = trimmed(lines)
            around = [*lines[-1:], *trimmed(self._lines[taken[-1] + 1 :])[:1]]
            margin = " " * place.indent if any(line.indent for line in around) else ""
            lines[-1:] = map(_without_literal_mark, lines[-1:])
            shown = [margin + text for text in directive.split("\n")] if with_code else []
            lines += [Line.near(text, place.start) for text in ("", *shown, "")]
        return lines


def _without_literal_mark(line: Line) -> Line:
    """The block that a closing "::" announced is now a directive."""
    return line.cut(0, len(re.sub(r"(?:^|\s+)::$|(?<=:):$", "", line.text)))
