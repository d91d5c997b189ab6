"""All that a rule may look at."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from math import inf

from twindoc.api.english import English, english_of
from twindoc.api.record import Api, read_apis
from twindoc.document import Document, Run
from twindoc.glossary.vocabulary import Vocabulary
from twindoc.library import Description
from twindoc.lint.engine.prose import Prose, is_chinese, prose_of
from twindoc.lint.engine.rule import Rule
from twindoc.lint.engine.suppressions import Suppressions
from twindoc.project.messages import Text
from twindoc.workspace.workspace import Workspace, code_stamp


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
        source = self.document.source
        return {run: prose_of(run, source) for run in self.document.runs if is_chinese(run)}

    def prose_of(self, run: Run) -> Prose:
        return self.chinese.get(run) or prose_of(run, self.document.source)

    @cached_property
    def api(self) -> Api | None:
        """The API that the page is about, if it is about just one."""
        main = [api for api in self.apis if not api.owner]
        return main[0] if len(main) == 1 and not self.document.owner else None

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
        return self.workspace.english_twin(self.document.source.path)

    @cached_property
    def english(self) -> list[tuple[Api, English]]:
        """Each API of the page that has an English text, with it."""
        twin_apis = read_apis(self.twin, self.style) if self.twin and self.apis else []
        found = [(api, english_of(api, self.twin, twin_apis, self._describe_quoted)) for api in self.apis]
        return [(api, english) for api, english in found if english]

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
