"""The status as text, as a Markdown task list and as JSON."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, Literal, get_args

from twindoc.findings import Finding, Report
from twindoc.project.markdown import code
from twindoc.project.messages import Language, Text
from twindoc.readers import edition_of
from twindoc.text.width import width

State = Literal["current", "unreviewed", "stale", "missing", "orphan"]


@dataclass(frozen=True)
class Row:
    object: str | None  # None for a page that declares no API
    path: str  # of the Chinese page, or where it would be
    state: State
    reason: Text | None = None
    changes: dict[str, list[str]] = field(default_factory=dict)

    @property
    def module(self) -> str:
        return self.object.rpartition(".")[0] if self.object else ""


_STATES: dict[State, Text] = {
    "current": Text("current", "最新"),
    "unreviewed": Text("unreviewed", "未确认"),
    "stale": Text("stale", "已过时"),
    "missing": Text("missing", "缺失"),
    "orphan": Text("orphan", "无对应"),
}
_GUIDES = Text("(other pages)", "（其他页面）")


@dataclass
class StatusReport(Report):
    rows: list[Row] = field(default_factory=list)
    fail_on_missing: bool = False
    lists_all: bool = True  # in its text; otherwise only what fails

    @property
    def failing(self) -> list[Row]:
        states = ("stale", "orphan", "missing") if self.fail_on_missing else ("stale", "orphan")
        return [row for row in self.rows if row.state in states]

    @property
    def findings(self) -> list[Finding]:
        return [
            Finding.on_line(
                row.path, 1, f"translations/{row.state}", "error", "\n".join(explain(row, self.language))
            )._replace(edition=edition_of(row.path))
            for row in self.failing
        ]

    def summary(self) -> Text:
        counts = Counter(row.state for row in self.rows)
        return Text(
            ", ".join(f"{counts[state]} {name.en}" for state, name in _STATES.items()) + ".",
            "，".join(f"{name.zh} {counts[state]}" for state, name in _STATES.items()) + "。",
        )

    def as_text(self) -> str:
        rows = self.rows if self.lists_all else self.failing
        lines = [line for row in rows for line in explain(row, self.language)]
        totals = (
            ["", *_totals(self, self.language)] if self.lists_all else [self.summary().say(self.language)]
        )
        return "\n".join(lines + totals)

    def as_data(self) -> dict[str, Any]:
        pages = [
            {**vars(row), "reason": row.reason.say(self.language) if row.reason else ""} for row in self.rows
        ]
        return {"pages": pages}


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


def _totals(status: StatusReport, language: Language) -> Iterator[str]:
    table = [["", *(name.say(language) for name in _STATES.values())]]
    groups = [
        (module or _GUIDES.say(language), list(rows))
        for module, rows in groupby(status.rows, lambda row: row.module)
    ]
    for module, rows in [*groups, (Text("total", "合计").say(language), status.rows)]:
        counts = Counter(row.state for row in rows)
        table.append([module, *(str(counts[state]) for state in get_args(State))])
    widths = [max(map(width, column)) for column in zip(*table, strict=True)]
    for name, *numbers in table:
        cells = [" " * (room - width(cell)) + cell for cell, room in zip(numbers, widths[1:], strict=True)]
        yield "  ".join([_padded(name, widths[0]), *cells])


def _padded(text: str, room: int) -> str:
    return text + " " * (room - width(text))


def as_markdown(status: StatusReport) -> str:
    language = status.language
    lines = [status.summary().say(language)]
    for module, rows in groupby(status.rows, lambda row: row.module):
        lines += [
            "",
            f"### {code(module) if module else _GUIDES.say(language)}",
            "",
            *(task(row, language) for row in rows),
        ]
    return "\n".join(lines) + "\n"


def task(row: Row, language: Language) -> str:
    name = f"{code(row.object)} " if row.object else ""
    note = "" if row.state == "current" else f": {_STATES[row.state].say(language)}"
    changed = f" ({', '.join(map(code, row.changes))})" if row.changes else ""
    return f"- [{'x' if row.state == 'current' else ' '}] {name}{code(row.path)}{note}{changed}"
