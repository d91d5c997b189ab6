"""The directives that the parser understands. None opens a file or an address, or needs Sphinx."""

from __future__ import annotations

import csv
import re
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import Directive
from docutils.parsers.rst.directives import admonitions, body, images, misc, tables, unchanged

from twindoc.pages.lines import Line
from twindoc.pages.model import CODE_DIRECTIVES
from twindoc.pages.origins import Lines, located

ADMONITIONS = ("attention", "caution", "danger", "error", "hint", "important", "note", "tip", "warning")
_OBJECTS = "function class method classmethod staticmethod attribute property data exception decorator"
DECLARATIONS = tuple(f"{domain}{kind}" for kind in _OBJECTS.split() for domain in ("py:", ""))

# Known by name alone, so that a near miss can be told from a project's own directive.
OPAQUE = """
    autoattribute autoclass autodata autoexception autofunction automethod automodule autosummary centered
    codeauthor confval contents currentmodule date default-domain default-role describe doctest envvar footer
    glossary graphviz header highlight hlist ifconfig include index legend line-block literalinclude meta
    module moduleauthor object option parsed-literal productionlist program py:currentmodule py:module py:type
    raw role rst-class sectionauthor sectnum tabularcolumns target-notes testcleanup testcode testoutput
    testsetup title toctree todo
""".split()  # noqa: SIM905


def _options(names: str) -> dict[str, Any]:
    return dict.fromkeys(names.split(), unchanged)


class Opaque(Directive):
    has_content = True

    def run(self) -> list[nodes.Node]:
        return []


class Code(Opaque):
    optional_arguments = 1
    option_spec: ClassVar = _options(
        "caption class dedent emphasize-lines force lineno-start linenos name number-lines"
    )


class Math(Opaque):
    optional_arguments = 1
    final_argument_whitespace = True
    option_spec: ClassVar = _options("class label name no-wrap nowrap")


class CopyFrom(Opaque):
    has_content = False
    required_arguments = 1
    final_argument_whitespace = True
    option_spec: ClassVar = _options("part")


class Nested(Opaque):
    def run(self) -> list[nodes.Node]:
        holder = nodes.container()
        self.state.nested_parse(self.content, self.content_offset, holder)
        return list(holder.children)


class NestedWithArgument(Nested):
    required_arguments = 1
    final_argument_whitespace = True


class Declaration(NestedWithArgument):
    option_spec: ClassVar = _options(
        """abstract abstractmethod annotation async canonical classmethod final module no-contents-entry
        no-index no-index-entry no-typesetting nocontentsentry noindex noindexentry property
        single-line-parameter-list single-line-type-parameter-list staticmethod type value"""
    )

    def run(self) -> list[nodes.Node]:
        holder = nodes.section()  # Sphinx allows headings inside a declaration
        self.state.nested_parse(self.content, self.content_offset, holder, match_titles=True)
        return list(holder.children)


class CsvTable(tables.CSVTable):
    def run(self) -> Any:
        return [] if {"file", "url"} & self.options.keys() else super().run()

    def parse_csv_data_into_rows(self, csv_data: Any, dialect: csv.Dialect, source: Any) -> Any:
        """Find each cell again, left to right, in the text that it was read from."""
        rows, width = super().parse_csv_data_into_rows(csv_data, dialect, source)  # type: ignore[no-untyped-call]
        if isinstance(csv_data, Lines):
            written, cursor = Line.join(located(csv_data)), 0
        else:
            machine: Any = self.state_machine
            first = self.lineno - machine.input_offset - 1
            written = Line.join(located(machine.input_lines[first : machine.line_offset + 1]))
            cursor = written.text.find(":header:") + len(":header:")
        separator = re.compile(f"[{re.escape(dialect.delimiter)}\n]|$")
        for row in rows:
            for index, (*spans, cell) in enumerate(row):
                lines = []
                for text in cell:
                    line, cursor = _find_cell(text, written, cursor, dialect)
                    lines.append(line.normalised())
                row[index] = (*spans, Lines.of(lines))
                cursor = match.end() if (match := separator.search(written.text, cursor)) else cursor
        return rows, width


def _find_cell(text: str, written: Line, cursor: int, dialect: csv.Dialect) -> tuple[Line, int]:
    quote = dialect.quotechar or '"'
    for spelling in (text.replace(quote, (dialect.escapechar or quote) + quote), text):
        start = written.text.find(spelling, cursor, cursor + len(spelling) + 200)
        if start >= 0:
            offsets, place = [], start
            for character in text:
                place += character == quote and spelling != text
                offsets.append(written.offsets[place])
                place += 1
            return Line(text, [*offsets, written.offsets[place]]), place
    return Line.near(text, written.offsets[cursor]), cursor


KNOWN: dict[str, type[Directive]] = {
    **{name: getattr(admonitions, name.title()) for name in (*ADMONITIONS, "admonition")},
    **dict.fromkeys(CODE_DIRECTIVES, Code),
    **dict.fromkeys(DECLARATIONS, Declaration),
    **dict.fromkeys(
        ("deprecated", "only", "versionadded", "versionchanged", "versionremoved"), NestedWithArgument
    ),
    "compound": body.Compound,
    "container": body.Container,
    "copy-from": CopyFrom,
    "csv-table": CsvTable,
    "epigraph": body.Epigraph,
    "figure": images.Figure,
    "highlights": body.Highlights,
    "image": images.Image,
    "list-table": tables.ListTable,
    "math": Math,
    "pull-quote": body.PullQuote,
    "replace": misc.Replace,
    "rubric": body.Rubric,
    "seealso": Nested,
    "sidebar": body.Sidebar,
    "table": tables.RSTTable,
    "topic": body.Topic,
    "unicode": misc.Unicode,
}
