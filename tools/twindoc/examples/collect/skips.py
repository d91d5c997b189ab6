"""Sybil's comments, which keep the blocks after them from running."""

import re
from bisect import bisect_left
from dataclasses import replace

from twindoc.document import Document, Kind
from twindoc.examples.model import Example
from twindoc.project.messages import Text

_SKIP = re.compile(
    r"""\W*skip:\s*(?P<extent>next|start|end)\b\s*
    (?:if\((?P<condition>.+?)(?:,\s*(?:reason\s*=\s*)?(?:"[^"]*"|'[^']*'))?\)[\s>-]*$
      |["'](?P<reason>.*)["'])?""",
    re.VERBOSE,
)
_MARKED = Text("marked to be skipped", "已标记为跳过")


def with_skips(page: Document, examples: list[Example], starts: list[int]) -> list[Example]:
    """The examples come in order, and `starts` says where each stands in the page."""
    examples = list(examples)
    comments = [
        (bisect_left(starts, block.span.start), skip)
        for block in page.all(Kind.COMMENT)
        if (skip := _SKIP.match(" ".join(line.text for line in block.lines)))
    ]
    for number, (first, skip) in enumerate(comments):
        # An `end` finds itself here, and so covers nothing.
        ends = (index for index, later in comments[number:] if later["extent"] == "end")
        last = first + 1 if skip["extent"] == "next" else next(ends, len(examples))
        examples[first:last] = [_skipped(example, skip) for example in examples[first:last]]
    return examples


def _skipped(example: Example, skip: re.Match[str]) -> Example:
    if skip["condition"]:
        requires = (*example.manner.requires, f"unless:{skip['condition']}")
        return replace(example, manner=replace(example.manner, requires=requires))
    reason = Text(skip["reason"], skip["reason"]) if skip["reason"] else _MARKED
    return replace(example, skip=reason, may_be_fragment=False)
