"""The linter, as `new` and `translate` use it on what they write."""

from __future__ import annotations

from functools import cache

from twindoc.document import Markup
from twindoc.findings import Finding
from twindoc.lint.batch.many_files import lint_files
from twindoc.lint.batch.one_file import finding
from twindoc.lint.engine.checking import Checker
from twindoc.lint.engine.fixing import Fixer
from twindoc.lint.options import Choice
from twindoc.project.messages import Language
from twindoc.text.source import Source
from twindoc.translate.memory.harvest import harvest
from twindoc.translate.memory.recalling import Memory
from twindoc.translate.translations import Translations
from twindoc.workspace.workspace import Workspace


class LintGuard:
    def __init__(self, workspace: Workspace, language: Language) -> None:
        self.choice = Choice(language)
        self._checker = Checker(workspace, self.choice)
        self._folder = workspace.settings.source
        self.mend = cache(self._mend)

    def findings(self, source: Source) -> list[Finding]:
        violations = self._checker.check(source).violations
        return [finding(source.path.name, source, each, self.choice.language) for each in violations]

    def _mend(self, chinese: str, markup: Markup) -> str:
        """A paragraph after the safe fixes, which mostly set its spaces and punctuation."""
        page = Source(self._folder / f"-{'.md' if markup == 'markdown' else '.rst'}", chinese)
        checked, _ = Fixer(self._checker.check, unsafe=False).fix(self._checker.check(page))
        return checked.source.text


def memory_of(translations: Translations, guard: LintGuard, jobs: int) -> Memory:
    workspace = translations.workspace
    pages = [file for each in translations.all if (file := each.pair.zh.file)]
    findings = (
        each for result in lint_files(workspace, guard.choice, pages, jobs) for each in result.findings
    )
    return Memory(harvest(translations, findings), workspace, guard.mend)
