"""One run of `review`: what is to be asked, and what became of it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from twindoc.findings import Finding, Report, remarks_on
from twindoc.model.chat import Request
from twindoc.project.messages import Language, Text, count
from twindoc.review.answers import MALFORMED, judged
from twindoc.review.collecting import FileItems, Item
from twindoc.review.requests import LONGEST, id_of, ids_in, requests_for, size_of
from twindoc.workspace.verdicts import VerdictWriter
from twindoc.workspace.workspace import Workspace

_UNREVIEWED = "twindoc/unreviewed"
_TOO_LONG = Text(f"longer than {LONGEST} characters", f"超过了 {LONGEST} 个字符")
_NO_REPLY = Text("no reply was given", "没有收到回复")
_MOST_LISTED = 20  # lines of the text report


class Review(Report):
    """As a report, its findings are the passages that are not reviewed. Lint reports the faults."""

    def __init__(
        self, workspace: Workspace, files: Sequence[FileItems], model: str, language: Language
    ) -> None:
        super().__init__(language, [file.error for file in files if file.error])
        self._workspace, self._files = workspace, files
        self._writer = VerdictWriter(workspace.verdicts_folder, model)
        distinct: dict[str, Item] = {}
        for item in (item for file in files for item in file.items):
            distinct.setdefault(item.key, item)
        self._open = {key: item for key, item in distinct.items() if key not in workspace.verdicts}
        self._too_long = {key: item for key, item in self._open.items() if size_of(item) > LONGEST}
        self._pending = {id_of(item): item for key, item in self._open.items() if key not in self._too_long}
        self._reasons = {key: _TOO_LONG if key in self._too_long else _NO_REPLY for key in self._open}
        self._counts = Counter(known=len(distinct) - len(self._open), reviewed=0, dropped=0, unused=0)

    def requests(self, every: Sequence[FileItems]) -> dict[str, Request]:
        if not self._pending:
            return {}
        items = [item for file in every for item in file.items]
        return requests_for(self._pending.values(), items, self._workspace)

    def take(self, name: str, answer: str | Text) -> None:
        """The answer to the request of that name, or why there is none."""
        items = {each: self._pending[each] for each in ids_in(name) if each in self._pending}
        self._counts["unused"] += len(ids_in(name)) - len(items)
        reason = answer if isinstance(answer, Text) else MALFORMED
        self._reasons |= {item.key: reason for item in items.values()}
        if items and isinstance(answer, str):
            verdicts, dropped = judged(answer, items)
            self._writer.add(verdicts)
            self._counts.update(reviewed=len(verdicts), dropped=dropped)
            for key in verdicts:
                del self._pending[id_of(self._open.pop(key))]

    def faulted_files(self) -> list[Path]:
        verdicts = self._workspace.verdicts
        faulted = (file for file in self._files if any(verdicts.get(item.key) for item in file.items))
        return list({page.resolve(): page for file in faulted for page in file.pages}.values())

    @property
    def findings(self) -> list[Finding]:
        return self._unreviewed(list(self._open.values()))

    def refusals(self) -> list[str]:
        """The passages that no request holds."""
        return _as_lines(self._unreviewed(list(self._too_long.values())))

    def _unreviewed(self, items: list[Item]) -> list[Finding]:
        """One finding for each file and reason."""
        lines = defaultdict(list)
        for item in items:
            lines[item.path, self._reasons[item.key]].append(item.line)
        findings = []
        for (path, reason), own in lines.items():
            left = Text(f"{count(len(own), 'passage')} not reviewed: ", f"有 {len(own)} 段未审校：")
            message = left.then(reason).say(self.language)
            findings.append(Finding.on_line(path, own[0], _UNREVIEWED, "error", message))
        return findings

    def summary(self) -> Text:
        reviewed, known, left = self._counts["reviewed"], self._counts["known"], len(self._open)
        counts = Text(
            f"{count(reviewed, 'passage')} reviewed now, {known} before.",
            f"本次审校了 {reviewed} 段，此前已审校 {known} 段。",
        )
        remarks = [
            (left, " {} not reviewed.", "还有 {} 段未审校。"),
            (
                self._counts["dropped"],
                " Dropped {} of the model's faults, which quoted no passage or changed nothing.",
                "模型报告的问题中有 {} 处引文不符或没有改动，已丢弃。",
            ),
            (
                self._counts["unused"],
                " Passed over the replies for {} that had changed or had a verdict.",
                "有 {} 段已被修改或已有结论，相应的回复未采用。",
            ),
        ]
        return counts.then(remarks_on(remarks)).then(self.baseline_remarks())

    def as_text(self) -> str:
        lines = _as_lines(self.findings)
        listed = lines if len(lines) <= _MOST_LISTED else [*lines[:_MOST_LISTED], "…"]
        return "\n".join([*listed, self.summary().say(self.language)])

    def as_data(self) -> dict[str, Any]:
        unreviewed = [
            {"path": item.path, "line": item.line, "reason": self._reasons[key].say(self.language)}
            for key, item in self._open.items()
        ]
        return {"review": {**self._counts, "unreviewed": unreviewed}}


def _as_lines(findings: list[Finding]) -> list[str]:
    return [f"{each.path}:{each.line}: {each.message}" for each in findings]
