"""All that a rule may look at."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from math import inf

from twindoc.alignment.meaning.differences import differences
from twindoc.alignment.meaning.reading import Difference
from twindoc.alignment.passages import Passage
from twindoc.api.record import Api
from twindoc.document import Document, Run
from twindoc.lint.engine.comparisons import ComparedText, comparisons_of, is_translation
from twindoc.lint.engine.prose import Prose, is_chinese, prose_of
from twindoc.lint.engine.rule import Rule
from twindoc.lint.engine.suppressions import Suppressions
from twindoc.text.characters import HAS_HAN
from twindoc.text.lines import Line
from twindoc.workspace.counterpart import Counterpart
from twindoc.workspace.dialects import Dialect
from twindoc.workspace.workspace import Workspace, dialect_of


class Context(Counterpart):
    """One page or docstring. Anything beyond it must be asked of the workspace, which notes the answer."""

    def __init__(self, document: Document, workspace: Workspace, rules: Sequence[Rule]) -> None:
        super().__init__(document, workspace)
        self.rules = rules  # those that this run applies to its file
        self.style, self.glossary = workspace.style, workspace.glossary
        self.suppressions = Suppressions(document)

    @cached_property
    def chinese(self) -> dict[Run, Prose]:
        """The runs that hold Chinese."""
        return {run: prose_of(run, self.document) for run in self.document.runs if is_chinese(run)}

    @property
    def dialect(self) -> Dialect:
        return self.workspace.ask(dialect_of, "")

    def prose_of(self, run: Run) -> Prose:
        return self.chinese.get(run) or prose_of(run, self.document)

    @cached_property
    def api(self) -> Api | None:
        """The API that the page is about, if it is about just one."""
        main = [api for api in self.apis if not api.owner]
        return main[0] if len(main) == 1 and not self.document.owner else None

    def is_english_half(self, text: Line) -> bool:
        """Of a document that says everything in both languages."""
        return not HAS_HAN.search(text.text) and self.document.is_bilingual

    def is_damaged(self, api: Api) -> bool:
        """Has a parse error swallowed some of its text? Then what seems to be lacking may be there."""
        errors = [problem.span.start for problem in self.document.problems if problem.severity == "error"]
        if not errors:
            return False
        start = api.signature.line.start
        later = (each.signature.line.start for each in self.apis if each.signature.line.start > start)
        end = min(later, default=inf)
        return any(start < error < end for error in errors)

    @cached_property
    def translated(self) -> list[Passage]:
        return list(filter(is_translation, self.passages))

    @cached_property
    def comparisons(self) -> list[ComparedText]:
        return comparisons_of(self.passages)

    def comparison_at(self, offset: int) -> ComparedText | None:
        """The last that begins before a place in the Chinese, if it reaches that far."""
        index = bisect_right(self.comparisons, offset, key=lambda each: each.chinese.start)
        found = self.comparisons[index - 1] if index else None
        return found if found and offset < found.chinese.span().end else None

    @cached_property
    def differences(self) -> list[tuple[ComparedText, Difference]]:
        return [
            (each, difference)
            for each in self.comparisons
            if each.chinese.text and each.english.text
            for difference in differences(each.chinese.text, each.english.text, self.lexicon, each.subject)
            if difference.is_sure
        ]

    @cached_property
    def names(self) -> set[str]:
        """Of parameters, declared or documented."""
        declared = {name for api in self.apis for name in api.signature.names}
        return declared | {entry.name for api in self.apis for entry in api.parameters}
