"""The output that a guide shows in a block of its own, under code with no prompts."""

import re
from dataclasses import replace

from twindoc.document import Block, Kind
from twindoc.examples.model import Example
from twindoc.examples.script.steps import ANNOTATED
from twindoc.text.lines import dedented, trimmed

_OUTPUT = re.compile(r"输出|打印|结果|\b(?:outputs?|prints|will print|results?)\b", re.IGNORECASE)
# Any other word may hedge, as in "the output is something like", or speak of another output.
_PLAIN_WORDS = re.compile(
    r"上述|上面|以上|如下|以下|下面|所示|这段|代码|程序|脚本|运行|执行|对应|预期|最终|得到|内容|给出|[的其为是将会后出]"
    r"|\b(?:the|this|it|its|which|that|and|here|of|above|code|program|script|running|expected|following"
    r"|is|will|should|be|as|follows|gives|produces|you|get|see)\b|\W",
    re.IGNORECASE,
)
_COMMAND = re.compile(r"\s*(?:\$ |>>>|print\()")  # 打印结果 may also lead up to the code that does so
_OF_TEXT = ("", "text", "txt", "plain", "plaintext", "none", "output", "console", "bash", "shell", "sh")


def with_shown_output(example: Example) -> Example:
    """The block then runs like a notebook's cell, for a guide may show the value of its last line."""
    code = example.node
    if not (example.may_be_fragment and code and code.kind is Kind.CODE and code.parent):
        return example
    siblings = code.parent.children
    match siblings[siblings.index(code) + 1 :]:
        case [Block(run=label), output, *_] if label and _names_output(label.text) and _is_text(output):
            shown = dedented(trimmed(output.body))
            flags = example.manner.flags | {ANNOTATED}
            manner = replace(example.manner, mode="cell", output_lines=len(shown), flags=flags)
            return replace(example, lines=[*example.lines, *shown], manner=manner)
    return example


def _names_output(label: str) -> bool:
    rest, mentions = _OUTPUT.subn(" ", label)
    return bool(mentions) and not _PLAIN_WORDS.sub("", rest)


def _is_text(block: Block) -> bool:
    is_text = block.kind in (Kind.CODE, Kind.LITERAL) and block.language in _OF_TEXT
    return is_text and not any(_COMMAND.match(line.text) for line in block.body)
