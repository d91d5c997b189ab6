"""The status as text, as a Markdown task list and as JSON."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import get_args

from docutils.utils import column_width

from twindoc.project.language import Language, Text
from twindoc.project.markdown import code
from twindoc.translate.status import Row, State, Status

_STATES: dict[State, Text] = {
    "current": Text("current", "最新"),
    "unreviewed": Text("unreviewed", "未确认"),
    "stale": Text("stale", "已过时"),
    "missing": Text("missing", "缺失"),
    "orphan": Text("orphan", "无对应"),
}
_GUIDES = Text("(other pages)", "（其他页面）")


def as_json(status: Status, language: Language) -> str:
    pages = [{**vars(row), "reason": row.reason.say(language) if row.reason else ""} for row in status.rows]
    return json.dumps({"version": 1, "pages": pages}, ensure_ascii=False, indent=1)


def as_text(status: Status, language: Language) -> str:
    return "\n".join(
        [*(line for row in status.rows for line in explain(row, language)), "", *_totals(status, language)]
    )


def explain(row: Row, language: Language) -> Iterator[str]:
    parts = [
        _padded(_STATES[row.state].say(language), 10),
        row.object,
        row.path,
        row.reason and row.reason.say(language),
    ]
    yield "  ".join(filter(None, parts))
    for part, lines in row.changes.items():
        yield f"    {part}"
        yield from (f"      {line}" for line in lines)


def summary(status: Status) -> Text:
    counts = Counter(row.state for row in status.rows)
    return Text(
        ", ".join(f"{counts[state]} {name.en}" for state, name in _STATES.items()) + ".",
        "，".join(f"{name.zh} {counts[state]}" for state, name in _STATES.items()) + "。",
    )


def _totals(status: Status, language: Language) -> Iterator[str]:
    table = [["", *(name.say(language) for name in _STATES.values())]]
    groups = [
        (module or _GUIDES.say(language), list(rows))
        for module, rows in groupby(status.rows, lambda row: row.module)
    ]
    for module, rows in [*groups, (Text("total", "合计").say(language), status.rows)]:
        counts = Counter(row.state for row in rows)
        table.append([module, *(str(counts[state]) for state in get_args(State))])
    widths = [max(map(column_width, column)) for column in zip(*table, strict=True)]
    for name, *numbers in table:
        cells = [
            " " * (width - column_width(cell)) + cell for cell, width in zip(numbers, widths[1:], strict=True)
        ]
        yield "  ".join([_padded(name, widths[0]), *cells])


def _padded(text: str, width: int) -> str:
    return text + " " * (width - column_width(text))


def as_markdown(status: Status, language: Language) -> str:
    lines = [summary(status).say(language)]
    for module, rows in groupby(status.rows, lambda row: row.module):
        lines += [
            "",
            f"### {code(module) if module else _GUIDES.say(language)}",
            "",
            *(task(row, language) for row in rows),
        ]
    return "\n".join(lines)


def task(row: Row, language: Language) -> str:
    name = f"{code(row.object)} " if row.object else ""
    note = "" if row.state == "current" else f": {_STATES[row.state].say(language)}"
    changed = f" ({', '.join(map(code, row.changes))})" if row.changes else ""
    return f"- [{'x' if row.state == 'current' else ' '}] {name}{code(row.path)}{note}{changed}"
