"""The status as text, as a Markdown task list and as JSON."""

import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

from twindoc.findings import Finding, Report, remarks_on
from twindoc.findings.excerpt import printable
from twindoc.project.files import shown
from twindoc.project.markdown import code
from twindoc.project.messages import Language, Text, count
from twindoc.text.width import width

State = Literal["current", "unreviewed", "stale", "missing", "orphan", "unpaired"]


class Fuzzy(NamedTuple):
    """An entry of a catalogue whose original has changed."""

    path: str
    line: int
    original: str


@dataclass(frozen=True)
class StatusRow:
    object: str | None  # None for a page that declares no API
    path: str  # of the Chinese page, or where it would be
    state: State
    reason: Text | None = None
    changes: dict[str, list[str]] = field(default_factory=dict)
    fuzzy: list[Fuzzy] = field(default_factory=list)
    drafted: tuple[str, ...] = ()  # the English whose Chinese `translate` wrote
    line: int = 1  # of the first Chinese whose English has changed

    @property
    def module(self) -> str:
        return self.object.rpartition(".")[0] if self.object else ""


_STATES: dict[State, Text] = {
    "current": Text("current", "最新"),
    "unreviewed": Text("unreviewed", "未确认"),
    "stale": Text("stale", "已过时"),
    "missing": Text("missing", "缺失"),
    "orphan": Text("orphan", "无对应"),
    "unpaired": Text("unpaired", "未配对"),
}
_ABOUT = Text(
    "Each page has a twin, and its translation has followed the last change to the original.",
    "每个页面都有另一种语言的版本，并且译文已跟上原文最近的改动。",
)
_FUZZY = Text("marked fuzzy", "标记为 fuzzy")
_PASSED_OVER = Text(
    " Passed over {} whose English is a docstring: name the package with --package.",
    "跳过了 {} 个英文在文档字符串中的页面，请用 --package 指定包名。",
)
_TO_MEND = Text(
    "Update the translation, then run `twindoc accept {}`.", "请更新译文，然后运行 `twindoc accept {}`。"
)
_NO_PAIRS = Text(
    " No page has a twin, so nothing is watched: name the two folders under [[pairing.roots]].",
    "没有任何页面配上对，因此不会跟踪任何改动。请在 [[pairing.roots]] 中指明两种语言的目录。",
)
_GUIDES = Text("(other pages)", "（其他页面）")


@dataclass
class StatusReport(Report):
    rows: list[StatusRow] = field(default_factory=list)
    fail_on_missing: bool = False
    lists_all: bool = False  # in its text; otherwise only what needs action
    untouched: set[str] = field(default_factory=set)  # by the branch, if that is all that matters
    root: Path = field(default_factory=Path)  # of the project

    @property
    def failing(self) -> list[StatusRow]:
        """Those with something wrong that the baseline does not accept."""
        return [row for row in self.rows if any(each.subject not in self.excused for each in self._on(row))]

    @property
    def findings(self) -> list[Finding]:
        return [finding for row in self.rows for finding in self._on(row)]

    def _on(self, row: StatusRow) -> Iterator[Finding]:
        if row.path in self.untouched:
            return
        rule, language = f"translations/{row.state}", self.language
        for path, line, original in row.fuzzy:
            subject = f"fuzzy {shown(path, self.root)} {zlib.crc32(original.encode(errors='replace')):08x}"
            message = f"{_FUZZY.say(language)}: {printable(original)[:200]}"
            yield Finding.on_line(path, line, rule, "error", message)._replace(subject=subject)
        if row.drafted:
            message = _drafted(row).say(language)
            yield Finding.on_line(row.path, 1, "translations/unreviewed", "warning", message)
        is_lacking = row.state == "orphan" or (row.state == "missing" and self.fail_on_missing)
        if row.changes or is_lacking:
            finding = Finding.on_line(row.path, row.line, rule, "error", "\n".join(explain(row, language)))
            subject = f"{row.state} {row.object or shown(row.path, self.root)}" if is_lacking else ""
            yield finding._replace(subject=subject)

    def about(self, rule: str) -> Text:
        return _ABOUT

    def summary(self) -> Text:
        counts = Counter(row.state for row in self.rows)
        names = {state: name for state, name in _STATES.items() if state != "unpaired" or counts[state]}
        states = Text(
            ", ".join(f"{counts[state]} {name.en}" for state, name in names.items()) + ".",
            "，".join(f"{name.zh} {counts[state]}" for state, name in names.items()) + "。",
        )
        if counts["unpaired"] and counts.keys() <= {"missing", "unpaired"}:
            states = states.then(_NO_PAIRS)
        passed_over = sum(row.state in ("stale", "unreviewed") for row in self.rows if row.reason)
        return states.then(remarks_on([(passed_over, *_PASSED_OVER)])).then(self.baseline_remarks())

    def as_text(self) -> str:
        rows = self.rows if self.lists_all else self.failing
        lines = [line for row in rows for line in explain(row, self.language)]
        if self.lists_all:
            return "\n".join([*lines, "", *_totals(self, self.language)])
        return "\n".join([*lines, self.summary().say(self.language)])

    def as_data(self) -> dict[str, Any]:
        pages = [
            {
                **vars(row),
                "reason": row.reason.say(self.language) if row.reason else "",
                "fuzzy": [entry._asdict() for entry in row.fuzzy],
            }
            for row in self.rows
        ]
        return {"pages": pages}


def explain(row: StatusRow, language: Language) -> Iterator[str]:
    state = _padded(_STATES[row.state].say(language), 10)
    reason = row.reason and row.reason.say(language)
    yield "  ".join(filter(None, [state, row.object, row.path, reason]))
    for part, lines in row.changes.items():
        yield f"    {part}"
        yield from (f"      {line}" for line in lines)
    if row.changes:
        yield f"    {_TO_MEND.say(language).format(row.path)}"
    for path, number, original in row.fuzzy:
        yield f"    {path}:{number}: {_FUZZY.say(language)}: {printable(original)[:60]}"
    if row.drafted:
        yield f"    {_drafted(row).say(language)}"


def _drafted(row: StatusRow) -> Text:
    return Text(
        f"{count(len(row.drafted), 'text')} by `twindoc translate`, to read and accept",
        f"有 {len(row.drafted)} 处由 `twindoc translate` 译出，请审阅后确认",
    )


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
        title = code(module) if module else _GUIDES.say(language)
        lines += ["", f"### {title}", "", *(task(row, language) for row in rows)]
    return "\n".join(lines) + "\n"


def task(row: StatusRow, language: Language) -> str:
    name = f"{code(row.object)} " if row.object else ""
    note = "" if row.state == "current" else f": {_STATES[row.state].say(language)}"
    changed = f" ({', '.join(map(code, row.changes))})" if row.changes else ""
    return f"- [{'x' if row.state == 'current' else ' '}] {name}{code(row.path)}{note}{changed}"
