"""All that a rule may look at."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from math import inf

from twindoc.alignment.meaning.differences import Difference, differences
from twindoc.alignment.passages import Passage, passages
from twindoc.api.english import English, english_of
from twindoc.api.record import Api, read_apis
from twindoc.document import Document, Run
from twindoc.glossary.vocabulary import Vocabulary
from twindoc.language.lexicon import Lexicon
from twindoc.library import Description
from twindoc.lint.engine.prose import Prose, is_chinese, prose_of
from twindoc.lint.engine.rule import Rule
from twindoc.lint.engine.suppressions import Suppressions
from twindoc.project.messages import Text
from twindoc.readers import is_page
from twindoc.text.characters import HAS_HAN
from twindoc.text.lines import Line
from twindoc.workspace.workspace import Workspace, code_stamp, content


class Context:
    """One page or docstring. Anything beyond it must be asked of the workspace, which notes the answer."""

    def __init__(
        self, document: Document, workspace: Workspace, vocabulary: Vocabulary, rules: Sequence[Rule]
    ) -> None:
        self.document, self.workspace, self.vocabulary = document, workspace, vocabulary
        self.rules = rules  # those that this run applies to its file
        self.style = workspace.style
        self.apis = read_apis(document, self.style)
        self.suppressions = Suppressions(document)

    @cached_property
    def chinese(self) -> dict[Run, Prose]:
        """The runs that hold Chinese."""
        return {run: prose_of(run, self.document) for run in self.document.runs if is_chinese(run)}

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
    def twin(self) -> Document | None:
        path = self.document.source.path
        return self.workspace.english_twin(path) if is_page(path) else None

    @cached_property
    def english(self) -> list[tuple[Api, English]]:
        """Each API of the page that has an English text, with it."""
        if self.document.owner:
            return []
        twin_apis = read_apis(self.twin, self.style) if self.twin and self.apis else []
        found = [(api, english_of(api, self.twin, twin_apis, self._describe_quoted)) for api in self.apis]
        return [(api, english) for api, english in found if english]

    @cached_property
    def lexicon(self) -> Lexicon:
        self.workspace.ask(content, str(self.workspace.words_file))
        return self.workspace.lexicon

    @cached_property
    def passages(self) -> list[Passage]:
        """Its Chinese beside the English, wherever that is."""
        if not HAS_HAN.search(self.document.prose):
            return []
        is_chinese = self.document.is_chinese
        guide = self.twin if is_chinese and not self.apis and not self.document.owner else None
        return passages(self.document, self.english if is_chinese else [], guide, self.lexicon)

    def passage_at(self, offset: int) -> Passage | None:
        """The last that begins before a place in the Chinese, if it reaches that far."""
        index = bisect_right(self._in_order, offset, key=lambda each: each.chinese.start)
        passage = self._in_order[index - 1] if index else None
        return passage if passage and offset < passage.chinese.span().end else None

    @cached_property
    def _in_order(self) -> list[Passage]:
        return sorted(
            (each for each in self.passages if each.chinese.text), key=lambda each: each.chinese.start
        )

    @cached_property
    def differences(self) -> list[tuple[Passage, Difference]]:
        return [
            (passage, difference)
            for passage in self.passages
            if passage.chinese.text and passage.english.text
            for difference in differences(
                passage.chinese.text, passage.english.text, self.lexicon, passage.subject
            )
        ]

    def _describe_quoted(self, name: str) -> Description | Text | None:
        found = self.workspace.describe(name)
        if isinstance(found, Description) and found.file:
            self.workspace.ask(code_stamp, found.file)
        return found

    @cached_property
    def names(self) -> set[str]:
        """Of parameters, declared or documented."""
        declared = {name for api in self.apis for name in api.signature.names}
        return declared | {entry.name for api in self.apis for entry in api.parameters}
