"""The linter, as `new` and `translate` use it on what they write."""

from contextlib import suppress
from functools import cache

from twindoc.document import Markup
from twindoc.lint.batch.many_files import lint_files
from twindoc.lint.engine.checking import Checker
from twindoc.lint.engine.fixing import Fixer
from twindoc.lint.engine.violation import Checked
from twindoc.lint.options import Choice
from twindoc.project.messages import Language, Text, TwindocError
from twindoc.text.source import Source
from twindoc.translate.memory.harvest import harvest
from twindoc.translate.memory.recalling import Memory, keys_of
from twindoc.translate.status.parts import paragraphs
from twindoc.translate.translations import Translation, Translations
from twindoc.workspace.workspace import Workspace

_OF_PROSE = ("punctuation", "spacing", "terms")


class LintGuard:
    def __init__(self, workspace: Workspace, language: Language) -> None:
        self.choice = Choice(language)
        self._checker = Checker(workspace, self.choice)
        self._folder = workspace.settings.source
        self.mend = cache(self._mend)

    def errors(self, text: str, markup: Markup) -> set[Text]:
        """Those of a paragraph that do not depend on its page."""
        found = self._checked(text, markup).violations
        errors = (each for each in found if each.rule.family in _OF_PROSE and each.rule.severity == "error")
        return {Text(f"{each.rule.name}: ", f"{each.rule.name}：").then(each.message) for each in errors}

    def _mend(self, chinese: str, markup: Markup) -> str:
        """A paragraph after the safe fixes, which mostly set its spaces and punctuation."""
        checked, _ = Fixer(self._checker.check, unsafe=False).fix(self._checked(chinese, markup))
        return checked.source.text

    def _checked(self, text: str, markup: Markup) -> Checked:
        file = self._folder / ("-.md" if markup == "markdown" else "-.rst")
        return self._checker.check(Source(file, text))


class ProjectMemory:
    """Learning a page costs as much as linting it, so only those that can help are learnt."""

    def __init__(self, translations: Translations, guard: LintGuard, jobs: int) -> None:
        self._workspace, self._guard, self._jobs = translations.workspace, guard, jobs
        self._unread = [each for each in translations.all if each.pair.zh.file]
        self._memory = Memory(self._workspace, guard.mend)
        self._keys = cache(_accepted_keys)

    def about(self, english: str = "") -> Memory:
        """With no text, it knows the whole project."""
        keys = keys_of(english)
        if chosen := dict.fromkeys(each for each in self._unread if not english or keys & self._keys(each)):
            self._unread = [each for each in self._unread if each not in chosen]
            files = [each.file("zh") for each in chosen]
            results = lint_files(self._workspace, self._guard.choice, files, self._jobs)
            self._memory.learn(harvest(chosen, (each for result in results for each in result.findings)))
        return self._memory


def _accepted_keys(translation: Translation) -> set[str]:
    with suppress(TwindocError):  # lint reports what cannot be read
        record = translation.read_record()
        parts = record.english if record and record.english else translation.english
        return {key for part in parts.values() for text in paragraphs(part) for key in keys_of(text)}
    return set()
