"""Lints one file, and fixes it if asked."""

from __future__ import annotations

from pathlib import Path

from twindoc.findings import OWN_FAILURE, Finding
from twindoc.findings.excerpt import printable
from twindoc.lint.batch.result import FileResult
from twindoc.lint.engine.checking import Checker
from twindoc.lint.engine.fixing import Fixer
from twindoc.lint.engine.violation import Checked, Violation
from twindoc.lint.options import Choice
from twindoc.project.files import shown
from twindoc.project.messages import Language, Text, TwindocError, own_failure
from twindoc.readers import ReaderFailure
from twindoc.text.source import Source
from twindoc.workspace.saving import save
from twindoc.workspace.workspace import Evidence, Workspace


class FileLinter:
    def __init__(self, workspace: Workspace, choice: Choice) -> None:
        self._workspace, self._choice = workspace, choice
        self._checker = Checker(workspace, choice)

    def lint(self, path: Path) -> FileResult:
        name, choice = shown(path), self._choice
        evidence: Evidence = {}
        fixed, diff = 0, ""
        try:
            with self._workspace.noting(evidence):
                source = self._workspace.source(path)
                checked = self._checker.check(source)
                if choice.fixing != "none":
                    checked, fixed = Fixer(self._checker.check, unsafe=choice.fixing == "all").fix(checked)
        except ReaderFailure as error:
            return FileResult(name, [_failure(name, error.text, choice.language)], evidence)
        except TwindocError as error:
            return FileResult(name, [], evidence, error=error)
        except Exception as error:
            cause = own_failure(error, Text("checking this file", "检查程序"))
            return FileResult(name, [_failure(name, cause, choice.language)], evidence)
        if fixed and choice.write:
            try:
                save(checked.source, source)
            except TwindocError as error:  # the file is not at fault, so no baseline may accept this
                return FileResult(name, [], evidence, error=TwindocError(error.text))
        elif fixed:
            diff = unified_diff(name, source, checked.source)
        findings = findings_of(name, checked, choice.language)
        for document in checked.documents:
            document.discard()
        return FileResult(name, findings, evidence, self._checker.selection.conclusive, fixed, diff)


def findings_of(path: str, checked: Checked, language: Language) -> list[Finding]:
    failures = [_failure(path, cause, language) for cause in checked.failures]
    return failures + [finding(path, checked.source, each, language) for each in checked.violations]


def _failure(path: str, cause: Text, language: Language) -> Finding:
    return Finding.on_line(path, 1, OWN_FAILURE, "error", printable(cause.say(language)))


def finding(path: str, source: Source, violation: Violation, language: Language) -> Finding:
    line, column = source.position(violation.span.start)
    fragment = violation.document.fragment_at(violation.span.start)
    return Finding(
        path,
        line,
        column,
        *source.position(violation.span.end),
        violation.rule.name,
        violation.rule.severity,
        printable(violation.message.say(language)),
        violation.safe,
        tuple(
            (*source.position(start), *source.position(end), text) for (start, end), text in violation.edits
        ),
        source.lines[line - 1],
        violation.withheld.say(language) if violation.withheld else "",
        int(fragment.options.get("cell", 0)) if fragment else 0,
    )


def unified_diff(path: str, old: Source, new: Source) -> str:
    import difflib

    lines = difflib.unified_diff(_with_ends(old), _with_ends(new), path, path)
    return "".join(
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines
    )


def _with_ends(source: Source) -> list[str]:
    mark = "\ufeff" if source.byte_order_mark else ""
    *lines, last = (mark + source.text).split("\n")
    ended = [f"{line}\n" for line in lines]
    return [*ended, last] if last else ended
