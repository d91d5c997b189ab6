"""Colour for a terminal. It goes by the shape of a report's lines, so the reports themselves stay plain."""

import os
import re
import sys
from importlib import import_module

_BOLD, _DIM, _RED, _GREEN, _YELLOW = "1", "2", "31", "32", "33"
_PLACE = r"^(\S.*?:\d+(?::\d+)?:) "
# For each kind of line, the colours of its groups.
_LINES = {
    _PLACE + r"(error|failed|错误|失败)\b": (_BOLD, _RED),
    _PLACE + r"(warning|警告)\b": (_BOLD, _YELLOW),
    _PLACE + r"(skipped|跳过)\b": (_BOLD, _DIM),
    r"^ {7}(\|) ( *\^[ ^]*)$": (_DIM, _RED),
    r"^ +((?:fix|修改) \|.*)": (_GREEN,),
    r"^ +((?:fix\?|建议) \|.*)": (_YELLOW,),
    r"^( *\d+ \|)": (_DIM,),
    r"^([ \d]{4}\d - .*)": (_RED,),  # output that an example shows,
    r"^( {6}\+ .*)": (_GREEN,),  # and what it printed
}


def coloured_if_wanted(report: str) -> str:
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return report
    if sys.platform == "win32":
        import_module("colorama").just_fix_windows_console()  # Sphinx brings it there
    return "\n".join(map(_coloured_line, report.split("\n")))


def _coloured_line(line: str) -> str:
    for pattern, colours in _LINES.items():
        if match := re.match(pattern, line):
            for group in range(len(colours), 0, -1):
                start, end = match.span(group)
                line = f"{line[:start]}\x1b[{colours[group - 1]}m{match[group]}\x1b[0m{line[end:]}"
            break
    return line
