"""A rule's fault, once the engine has it."""

from dataclasses import dataclass
from typing import NamedTuple

from twindoc.document import Block, Document
from twindoc.lint.engine.rule import Rule
from twindoc.project.messages import Text
from twindoc.text.lines import Change
from twindoc.text.source import Edit, Source, Span


@dataclass(eq=False, slots=True)
class Violation:
    document: Document
    span: Span
    rule: Rule
    message: Text
    changes: tuple[Change, ...]  # the fix, as the rule proposed it
    safe: bool
    holder: Block | None = None  # the smallest block round the changes that can be parsed by itself
    edits: tuple[Edit, ...] = ()  # the fix as it would be written: verified, and with its realignment
    withheld: Text | None = None  # why there are changes but no edits

    def withhold(self, reason: Text) -> None:
        self.edits, self.withheld = (), reason


class Checked(NamedTuple):
    source: Source
    documents: list[Document]
    violations: list[Violation]
    failures: list[Text]  # of the rules that raised
