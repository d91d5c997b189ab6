"""One buffer, with all that linting it has found."""

from __future__ import annotations

import logging
import re
from functools import cached_property
from typing import NamedTuple

from lsprotocol import types

from twindoc.document import Document
from twindoc.findings import Severity
from twindoc.lint.batch.one_file import finding
from twindoc.lint.engine.fixing import Fixer
from twindoc.lint.engine.violation import Checked, Violation
from twindoc.lint.rules.markup.suppressions import UNUSED_SUPPRESSION
from twindoc.project.discovery import matches
from twindoc.project.files import shown
from twindoc.project.messages import Language, Text, TwindocError, own_failure
from twindoc.readers import is_code
from twindoc.server.buffers import Buffer, EditorText, Edits, difference
from twindoc.server.projects import Project, Projects
from twindoc.text.source import Span
from twindoc.workspace.workspace import Evidence

_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}
_NO_LIBRARY = Text("nothing is compared with the library: ", "未能与库中的对象核对：")


class Remark(NamedTuple):
    span: Span
    severity: Severity
    message: str
    rule: str | None = None  # None for why something could not be checked


class Linted:
    def __init__(self, buffer: Buffer, projects: Projects, language: Language, last: Linted | None) -> None:
        self.buffer, self.language = buffer, language
        self.project: Project | None = None  # None when the settings are broken
        self.checked: Checked | None = None  # None when the text is broken, or excluded
        self.violations: list[Violation] = []  # without those that the baseline accepts
        self.remarks: list[Remark] = []
        self.evidence: Evidence = {}
        self.is_whole = True  # the library has answered all that the rules asked
        try:
            self.project = projects.of(buffer.path)
            self._check(self.project)
        except TwindocError as error:
            self._keep_last(last, error.text)
        except Exception as error:
            logging.exception("cannot lint %s", buffer.path)
            cause = own_failure(error, Text("checking this file", "检查程序"))
            self.remarks = [self._on_line(1, "error", cause.say(language))]

    def still_holds(self, projects: Projects) -> bool:
        try:
            project = projects.of(self.buffer.path)
        except TwindocError:
            return False
        return project is self.project and self.is_whole and project.workspace.still_holds(self.evidence)

    def _check(self, project: Project) -> None:
        workspace, library, path = project.workspace, project.library, self.buffer.path
        if matches(path.resolve().as_posix(), workspace.settings.exclude):
            return
        library.start_noting()
        with workspace.noting(self.evidence):
            self.checked = checked = project.checker.check(workspace.source(path))
        self.is_whole = not library.is_awaited and not library.failure
        found = {
            each: finding(str(path), checked.source, each, self.language)
            for each in checked.violations
            if self.is_whole or each.rule.name != UNUSED_SUPPRESSION  # the library may yet give it a use
        }
        new = set(project.baseline.split(str(path), list(found.values()))[1])
        self.violations = [each for each in found if found[each] in new]
        self.remarks = [
            Remark(each.span, each.rule.severity, found[each].message, each.rule.name)
            for each in self.violations
        ]
        self.remarks += [self._on_line(1, "error", cause.say(self.language)) for cause in checked.failures]
        if library.failure:
            message = _NO_LIBRARY.then(library.failure).say(self.language)
            self.remarks.append(self._on_line(1, "warning", message))

    def _keep_last(self, last: Linted | None, cause: Text) -> None:
        """While a file cannot be read, its last findings move with their text."""
        if last and self.project:
            (start, end), text = difference(last.buffer.source.text, self.buffer.source.text)

            def moved(offset: int) -> int:
                return min(offset, start) if offset < end else offset + len(text) - (end - start)

            kept = (each for each in last.remarks if each.rule)
            self.remarks = [each._replace(span=Span(*map(moved, each.span))) for each in kept]
        own = re.match(rf"{re.escape(shown(self.buffer.path))}:(\d+)[:：] ?", cause.say(self.language))
        if not own:
            self.remarks.append(self._on_line(1, "error", cause.say(self.language)))
        elif not (last and is_code(self.buffer.path)):  # code is broken half the time, while it is typed
            self.remarks.append(self._on_line(int(own[1]), "error", own.string[own.end() :]))

    def _on_line(self, number: int, severity: Severity, message: str) -> Remark:
        source = self.buffer.source
        return Remark(source.line_span(min(number, len(source.lines))), severity, message)

    def diagnostics(self) -> dict[EditorText, list[types.Diagnostic]]:
        by_part: dict[EditorText, list[types.Diagnostic]] = {part: [] for part in self.buffer.parts}
        if not by_part:  # a notebook with no cells
            return {}
        for remark in self.remarks:
            part, where = self.buffer.place(remark.span)
            severity = _SEVERITIES[remark.severity]
            diagnostic = types.Diagnostic(where, remark.message, severity, remark.rule, source="twindoc")
            by_part[part].append(diagnostic)
        return by_part

    def violations_in(self, span: Span) -> list[Violation]:
        return [
            each for each in self.violations if each.span.start <= span.end and span.start <= each.span.end
        ]

    @cached_property
    def safe_fixes(self) -> Edits:
        """What `lint --fix` would write. Kept, since every cell of a notebook asks for its share."""
        project, checked = self.project, self.checked
        if not (project and checked and any(each.safe and each.edits for each in checked.violations)):
            return {}
        check = project.checker.check
        after, _ = Fixer(check, unsafe=False).fix(check(checked.source))
        return self.buffer.edits_to(after.source.text)

    @property
    def documents(self) -> list[Document]:
        return self.checked.documents if self.checked else []
