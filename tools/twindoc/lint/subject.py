"""All that a rule may look at."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from math import inf

from twindoc.api.english import English, english_of
from twindoc.api.record import Api, read_apis
from twindoc.api.style import Style
from twindoc.lint.outside import Outside
from twindoc.lint.rule import Rule
from twindoc.lint.sentences import Prose, is_chinese
from twindoc.lint.suppress import Suppressions
from twindoc.lint.vocabulary import Vocabulary
from twindoc.pages.copies import Copy, copies
from twindoc.pages.model import Page
from twindoc.pages.prose import Run


@dataclass
class Subject:
    """One page, or one docstring."""

    page: Page
    apis: list[Api]
    style: Style
    vocabulary: Vocabulary
    outside: Outside
    rules: list[Rule]  # those that this run applies to its file
    is_docstring: bool

    @cached_property
    def suppressions(self) -> Suppressions:
        return Suppressions(self.page)

    @cached_property
    def _prose(self) -> dict[Run, Prose]:
        return {run: Prose(run) for run in self.page.runs if is_chinese(run)}

    def prose_of(self, run: Run) -> Prose:
        return self._prose.get(run) or Prose(run)

    @cached_property
    def chinese(self) -> list[Prose]:
        """The runs that hold Chinese."""
        return list(self._prose.values())

    @cached_property
    def prose(self) -> str:
        """All runs in one text, for a quick look before a rule reads them one by one."""
        return "\n".join(run.masked for run in self.page.runs)

    @cached_property
    def words(self) -> set[str]:
        """The Latin words of the prose, in lower case."""
        return set(re.findall("[a-z]+", self.prose.lower()))

    @cached_property
    def copies(self) -> list[Copy]:
        return copies(self.page)

    @cached_property
    def api(self) -> Api | None:
        """The API that the page is about, if it is about just one."""
        main = [api for api in self.apis if not api.owner]
        return main[0] if len(main) == 1 and not self.is_docstring else None

    def is_damaged(self, api: Api) -> bool:
        """Has a parse error swallowed some of its text? Then what seems to be lacking may be there."""
        errors = [problem.span.start for problem in self.page.problems if problem.level > 2]
        start = api.signature.line.start
        end = min(
            (each.signature.line.start for each in self.apis if each.signature.line.start > start),
            default=inf,
        )
        return any(start < error < end for error in errors)

    @cached_property
    def twin(self) -> Page | None:
        return self.outside.twin(self.page.source.path)

    @cached_property
    def english(self) -> list[tuple[Api, English]]:
        """Each API of the page that has an English text, with it."""
        twin_apis = read_apis(self.twin, self.style) if self.twin and self.apis else []
        found = [
            (api, english_of(api, self.twin, twin_apis, self.outside.describe_with_file)) for api in self.apis
        ]
        return [(api, english) for api, english in found if english]

    @cached_property
    def names(self) -> set[str]:
        """Of parameters, declared or documented."""
        declared = {name for api in self.apis for name in api.signature.names}
        return declared | {entry.name for api in self.apis for entry in api.parameters}
