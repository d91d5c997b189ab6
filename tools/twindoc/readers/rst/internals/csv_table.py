"""The csv-table directive, with each cell located."""

import csv
import re
from typing import Any

from docutils.parsers.rst.directives import tables

from twindoc.readers.rst.internals.origins import Lines, located
from twindoc.text.lines import Line

_REACH = 200  # characters of padding and quotes that may precede a cell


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
        start = written.text.find(spelling, cursor, cursor + len(spelling) + _REACH)
        if start >= 0:
            offsets, place = [], start
            for character in text:
                place += character == quote and spelling != text
                offsets.append(written.offsets[place])
                place += 1
            return Line(text, [*offsets, written.offsets[place]]), place
    return Line.near(text, written.offsets[cursor]), cursor
