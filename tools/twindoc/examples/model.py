"""An example, and the result of running it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from twindoc.document import Block
from twindoc.examples.compare.tokens import USUAL, Comparison
from twindoc.examples.script.steps import Manner, Script, Step, read_script
from twindoc.project.files import shown
from twindoc.project.messages import Text, count
from twindoc.text.lines import Line
from twindoc.text.source import Source

Verdict = Literal["pass", "fail", "skip"]
NO_REASON = Text("", "")
_ASK = 'plain-blocks = "complete"'
LEFT = Text(
    f"it has no prompts; to run such blocks, set {_ASK} under [examples]",
    f"它没有提示符；要运行这类代码块，请在 [examples] 中设置 {_ASK}",
)


@dataclass(frozen=True, eq=False)
class Example:
    name: str  # the API that it documents, or the page that it is written in
    block: str  # its :name:, else its number
    source: Source  # the file that it is reported in
    lines: list[Line]
    module: str = ""  # where the API is defined; empty for an example in a page
    api_names: tuple[str, ...] = ()  # it should use one of these
    folder: Path | None = None  # to import its module from, for a file that was named by its path
    node: Block | None = None  # in the markup; bare lines with prompts have none
    session: object = None  # examples with the same session run in one process, in order
    manner: Manner = field(default_factory=Manner)
    skip: Text | None = None  # why none of it is run
    is_setup: bool = False  # if it fails, the rest of its session does not count
    may_be_fragment: bool = False  # a guide's block with no prompts: it runs if asked, and need not be whole
    warnings: tuple[Text, ...] = ()  # besides its script's

    @cached_property
    def script(self) -> Script:
        return read_script([line.text for line in self.lines], self.manner)

    @cached_property
    def path(self) -> str:
        return shown(self.source.path)

    @cached_property
    def file(self) -> Path:
        return self.source.path.resolve()

    @property
    def line(self) -> int:
        return self.line_number(0)

    def line_number(self, index: int) -> int:
        return self.source.line_number(self.lines[min(index, len(self.lines) - 1)].offsets[-1])

    @cached_property
    def text(self) -> str:
        return "\n".join(line.text.strip() for line in self.lines)

    @cached_property
    def identity(self) -> tuple[object, ...]:
        """The same under every name that leads to it."""
        is_generated = all(line.start == line.offsets[-1] for line in self.lines)
        place = (self.module,) if is_generated and self.module else self.place
        return *place, self.text, self.session, self.manner

    @property
    def place(self) -> tuple[Path, int]:
        """Its file and offset. A line number would not do, for a notebook may be all on one line."""
        return self.file, self.lines[0].offsets[-1]

    @property
    def key(self) -> tuple[object, ...]:
        """The same for all the ways in which one block is run, such as in each of its groups."""
        return self.name, self.block, self.place


class Failure(NamedTuple):
    line: int
    reason: Text
    step: Step | None = None
    output: str | None = None  # what the step printed, where it differs from what is shown
    raised: bool = False
    trace: tuple[str, ...] = ()
    comparison: Comparison = USUAL
    pieces: tuple[str, ...] = ()  # the step's own printed text and echoed values, by turns


@dataclass(frozen=True)
class Result:
    name: str
    block: str
    path: str
    line: int  # of the first failure, else of the example
    verdict: Verdict
    reason: Text = NO_REASON
    warnings: tuple[Text, ...] = ()
    seconds: float = 0.0
    checked: bool = False  # whether any output was compared
    failures: tuple[Failure, ...] = ()
    example: Example | None = None
    kind: Literal["example", "claim"] = "example"
    is_fragment: bool = False  # skipped for that reason

    @classmethod
    def of(cls, example: Example, verdict: Verdict, reason: Text = NO_REASON) -> Result:
        return cls(example.name, example.block, example.path, example.line, verdict, reason, example=example)

    @property
    def is_left(self) -> bool:
        """Not run, for the settings do not ask for blocks with no prompts."""
        return self.reason == LEFT

    @property
    def title(self) -> str:
        return f"{self.name}:{self.block}" if self.block else self.name

    @property
    def is_accepted(self) -> bool:
        """It failed, but the baseline has taken all its failures away."""
        return self.verdict == "fail" and not self.failures

    def failing(self, *failures: Failure) -> Result:
        line, reason = failures[0].line, failures[0].reason
        return replace(self, verdict="fail", line=line, reason=reason, failures=failures)


def left_remark(number: int) -> Text:
    return Text(
        f"{count(number, 'block')} with no prompts left unrun; to run them, set {_ASK} under [examples]",
        f"有 {number} 个不带提示符的代码块没有运行；如需运行，请在 [examples] 中设置 {_ASK}",
    )


class ApiWithoutExample(NamedTuple):
    """A public API with no example."""

    name: str
    path: str
    line: int

    @property
    def subject(self) -> str:
        return f"example {self.name} none"
