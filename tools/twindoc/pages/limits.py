"""How much a page may hold: several times what real ones do. Past that, docutils slows down badly."""

from __future__ import annotations

from twindoc.pages.lines import Line
from twindoc.project.files import shown
from twindoc.project.language import Text, TwindocError
from twindoc.project.source import Source

MAX_CHARACTERS = 1_000_000
MAX_LINES = 20_000
MAX_LINE = 10_000  # docutils' own limit
MAX_PARAGRAPH = 20_000
MAX_NESTING = 40


class Excess(Exception):
    """Raised from within docutils, which does not know the file."""

    def __init__(self, line: Line, what: Text) -> None:
        self.line, self.what = line, what

    def error(self, source: Source) -> TwindocError:
        where = f"{shown(source.path)}:{source.line_number(self.line.start)}"
        cause = Text(f"{where}: cannot read a page with ", f"{where}：无法读取页面：")
        return TwindocError(cause.then(self.what))


def check_page(characters: int, lines: int) -> None:
    top = Line.at("", 0)
    if characters > MAX_CHARACTERS:
        raise Excess(top, Text(f"over {MAX_CHARACTERS:,} characters", f"超过 {MAX_CHARACTERS:,} 个字符"))
    if lines > MAX_LINES:
        raise Excess(top, Text(f"over {MAX_LINES:,} lines", f"超过 {MAX_LINES:,} 行"))


def check_line(line: Line) -> Line:
    if len(line.text) > MAX_LINE:
        raise Excess(line, Text(f"a line of over {MAX_LINE:,} characters", f"一行超过 {MAX_LINE:,} 个字符"))
    return line


def check_paragraph(text: Line) -> None:
    if len(text.text) > MAX_PARAGRAPH:
        what = Text(f"a paragraph of over {MAX_PARAGRAPH:,} characters", f"一段超过 {MAX_PARAGRAPH:,} 个字符")
        raise Excess(text, what)


def check_nesting(depth: int, line: Line) -> None:
    if depth > MAX_NESTING:
        raise Excess(line, Text(f"over {MAX_NESTING} levels of nesting", f"嵌套超过 {MAX_NESTING} 层"))
