"""The output that a guide shows in a block of its own, under code with no prompts."""

import re
from dataclasses import replace

from twindoc.api.snippets import names_output
from twindoc.document import Block, Kind
from twindoc.examples.model import Example
from twindoc.examples.script.steps import ANNOTATED
from twindoc.text.lines import dedented, trimmed

_COMMAND = re.compile(r"\s*(?:\$ |>>>|print\()")  # 打印结果 may also lead up to the code that does so
_OF_TEXT = ("", "text", "txt", "plain", "plaintext", "none", "output", "console", "bash", "shell", "sh")


def with_shown_output(example: Example) -> Example:
    """The block then runs like a notebook's cell, for a guide may show the value of its last line."""
    code = example.node
    if not (example.may_be_fragment and code and code.kind is Kind.CODE and code.parent):
        return example
    siblings = code.parent.children
    match siblings[siblings.index(code) + 1 :]:
        case [Block(run=label), output, *_] if label and names_output(label.text) and _is_text(output):
            shown = dedented(trimmed(output.body))
            flags = example.manner.flags | {ANNOTATED}
            manner = replace(example.manner, mode="cell", output_lines=len(shown), flags=flags)
            return replace(example, lines=[*example.lines, *shown], manner=manner)
    return example


def _is_text(block: Block) -> bool:
    is_text = block.kind in (Kind.CODE, Kind.LITERAL) and block.language in _OF_TEXT
    return is_text and not any(_COMMAND.match(line.text) for line in block.body)
