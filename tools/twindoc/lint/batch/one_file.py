"""Lints one file, and fixes it if asked."""

from pathlib import Path

from twindoc.findings import OWN_FAILURE, Finding
from twindoc.findings.excerpt import printable
from twindoc.lint.engine.checking import Checker
from twindoc.lint.engine.fixing import Fixer
from twindoc.lint.engine.violation import Violation
from twindoc.lint.options import Choice
from twindoc.lint.report import FileResult
from twindoc.project.files import shown
from twindoc.project.messages import Language, Text, TwindocError, own_failure
from twindoc.readers import ReaderFailure
from twindoc.text.source import Source, unified_diff
from twindoc.workspace.saving import save
from twindoc.workspace.workspace import Workspace


class FileLinter:
    def __init__(self, workspace: Workspace, choice: Choice) -> None:
        self._workspace, self._choice = workspace, choice
        self._checker = Checker(workspace, choice)

    def lint_source(self, source: Source) -> tuple[FileResult, Source]:
        """With the text as fixed. Nothing is written, and no evidence is noted."""
        name, choice = shown(source.path), self._choice
        checked, fixed = self._checker.check(source), 0
        if choice.fixing != "none":
            checked, fixed = Fixer(self._checker.check, unsafe=choice.fixing == "all").fix(checked)
        diff = unified_diff(name, source, checked.source) if fixed and not choice.write else ""
        findings = [_failure(name, cause, choice.language) for cause in checked.failures]
        findings += [finding(name, checked.source, each, choice.language) for each in checked.violations]
        for document in checked.documents:
            document.discard()
        return FileResult(name, findings, {}, self._checker.selection.conclusive, fixed, diff), checked.source

    def lint(self, path: Path) -> FileResult:
        name, choice = shown(path), self._choice
        try:
            with self._workspace.noting() as evidence:
                source = self._workspace.source(path)
                result, edited = self.lint_source(source)
        except ReaderFailure as error:
            return FileResult(name, [_failure(name, error.text, choice.language)], evidence)
        except TwindocError as error:
            return FileResult(name, [], evidence, error=error)
        except Exception as error:
            cause = own_failure(error, Text("checking this file", "检查程序"))
            return FileResult(name, [_failure(name, cause, choice.language)], evidence)
        if result.fixed and choice.write:
            try:
                save(edited, source)
            except TwindocError as error:  # the file is not at fault, so no baseline may accept this
                return FileResult(name, [], evidence, error=TwindocError(error.text))
        return result._replace(evidence=evidence)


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
