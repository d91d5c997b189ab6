"""docutils' complaints, each given a code and put in words that say what to do."""

import re
from pathlib import Path
from typing import Literal, TypeVar

from docutils import nodes

from twindoc.document import Problem, Trouble
from twindoc.project.messages import Text
from twindoc.project.tables import read_texts
from twindoc.readers.directives import NOTES
from twindoc.text.lines import Line

_Meaning = TypeVar("_Meaning")
_SEVERITIES: dict[str, Literal["hint", "warning"]] = {"INFO": "hint", "WARNING": "warning"}
_CODES = {
    "Title underline too short|Possible title underline, too short": Trouble.SHORT_UNDERLINE,
    "Title overline too short": Trouble.SHORT_OVERLINE,
    "^(?:Explicit|Literal).*ends without a blank line|Blank line required after table": Trouble.NO_BLANK_LINE,
    "ends without a blank line": Trouble.UNINDENTED,
    f'Content block expected for the "(?:{"|".join(NOTES)})"': Trouble.EMPTY_NOTE,
    "Content block expected": Trouble.EMPTY_DIRECTIVE,
    '(?:Unknown target name|Undefined substitution referenced): "(.*?)"': Trouble.UNDEFINED_NAME,
    "Too many (?:autonumbered|symbol) footnote references": Trouble.UNDEFINED_FOOTNOTE,
    "start-string|interpreted text": Trouble.BROKEN_INLINE,
}
_UNKNOWN = Text("docutils cannot read this: {}", "docutils 无法解析这里：{}")
_ADVICE = read_texts(Path(__file__).with_name("advice.toml"))


def problem(message: nodes.system_message, lines: list[Line]) -> Problem:
    complaint = " ".join(message[0].astext().split())
    code, names = _look_up(complaint, _CODES) or (Trouble.OTHER, ())
    advice, words = _look_up(complaint, _ADVICE) or (_UNKNOWN, (complaint,))
    span = getattr(message, "facts", {}).get("span") or _line_of(message, lines).strip().span()
    advice = Text(advice.en.format(*words), advice.zh.format(*words))
    return Problem(code, _SEVERITIES.get(message["type"], "error"), span, advice, *names)


def _look_up(complaint: str, table: dict[str, _Meaning]) -> tuple[_Meaning, tuple[str, ...]] | None:
    for pattern, meaning in table.items():
        if match := re.search(pattern, complaint):
            return meaning, match.groups()
    return None


def _line_of(message: nodes.system_message, lines: list[Line]) -> Line:
    origin = message.get("source")
    return origin if isinstance(origin, Line) else lines[min(message.get("line") or 1, len(lines)) - 1]
