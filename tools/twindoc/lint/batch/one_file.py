"""Lints one file, and fixes it if asked."""

from pathlib import Path

from twindoc.findings import OWN_FAILURE, Finding
from twindoc.findings.excerpt import printable
from twindoc.lint.engine.checking import Checker
from twindoc.lint.engine.fixing import Fixer
from twindoc.lint.engine.violation import Checked, Violation
from twindoc.lint.options import Choice
from twindoc.lint.report import FileResult
from twindoc.project.files import shown
from twindoc.project.messages import Language, Text, TwindocError, own_failure
from twindoc.readers import ReaderFailure
from twindoc.text.source import Source, unified_diff
from twindoc.workspace.saving import save
from twindoc.workspace.workspace import Evidence, Workspace


class FileLinter:
    def __init__(self, workspace: Workspace, choice: Choice) -> None:
        self._workspace, self._choice = workspace, choice
        self._checker = Checker(workspace, choice)

    def check_and_fix(self, source: Source) -> tuple[Checked, int]:
        """With the number of fixes. Nothing is written."""
        checked = self._checker.check(source)
        if self._choice.fixing == "none":
            return checked, 0
        return Fixer(self._checker.check, unsafe=self._choice.fixing == "all").fix(checked)

    def lint(self, path: Path) -> FileResult:
        name, choice = shown(path), self._choice
        evidence: Evidence = {}
        try:
            with self._workspace.noting(evidence):
                source = self._workspace.source(path)
                checked, fixed = self.check_and_fix(source)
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
        diff = unified_diff(name, source, checked.source) if fixed and not choice.write else ""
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
    edits = ((*source.position(start), *source.position(end), text) for (start, end), text in violation.edits)
    return Finding(
        path,
        line,
        column,
        *source.position(violation.span.end),
        violation.rule.name,
        violation.rule.severity,
        printable(violation.message.say(language)),
        violation.safe,
        tuple(edits),
        source.lines[line - 1],
        violation.withheld.say(language) if violation.withheld else "",
        int(fragment.options.get("cell", 0)) if fragment else 0,
    )
