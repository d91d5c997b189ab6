"""The Python in a document. Pages and docstrings, the runner and the site all find it here."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile
from typing import NamedTuple

from twindoc.document import Block, Document, Kind
from twindoc.text.lines import Line, dedented, trimmed

PROMPT = re.compile(r"\s*>>>(?: |$)")
ANY_PROMPT = re.compile(r"(?P<indent>\s*)(?P<mark>>>>|\.\.\.)(?: |$)")
_CODE_TAB = re.compile(r"code-tab(?:::|\}) *(\S+)")
_OPTION = re.compile(r"\s*:[\w-]+:")
_FENCE = re.compile(r"\s*(?:```+|:::+)$")
_OUTPUT = re.compile(r"输出|打印|结果|\b(?:outputs?|prints|will print|results?)\b", re.IGNORECASE)
# Any other word may hedge, as in "the output is something like", or speak of another output.
_PLAIN_WORDS = re.compile(
    r"上述|上面|以上|如下|以下|下面|所示|这段|代码|程序|脚本|运行|执行|对应|预期|最终|得到|内容|给出|[的其为是将会后出]"
    r"|\b(?:the|this|it|its|which|that|and|here|of|above|code|program|script|running|expected|following"
    r"|is|will|should|be|as|follows|gives|produces|you|get|see)\b|\W",
    re.IGNORECASE,
)


class Snippet(NamedTuple):
    lines: list[Line]  # dedented
    line: int  # the index of the first among the document's
    extent: range  # the document's lines that it takes up, with its directive
    block: Block | None = None  # None for bare lines that start with a prompt
    number: int = 0  # among a docstring's examples, if it is one

    @property
    def name(self) -> str:
        """Its :name:, else its number."""
        written = self.block.options.get("name", "") if self.block else ""
        return written or str(self.number or "")

    @property
    def code(self) -> str:
        return "\n".join(line.text for line in self.lines)

    @property
    def is_test(self) -> bool:
        return bool(self.block and self.block.kind is Kind.TEST)

    @property
    def is_output(self) -> bool:
        """It holds no code, but what the test before it prints."""
        return bool(self.block and self.block.name == "testoutput")

    @property
    def has_prompts(self) -> bool:
        return has_prompts(line.text for line in self.lines)


def has_prompts(lines: Iterable[str]) -> bool:
    """Those in the docstring of a function that the code defines do not count."""
    quotes = 0
    for line in lines:
        if PROMPT.match(line) and not quotes % 2:
            return True
        quotes += line.count('"""') + line.count("'''")
    return False


def prompted(lines: Iterable[Line]) -> list[Line]:
    """What stands after the prompts."""
    return [line.cut(prompt.end()) for line in lines if (prompt := ANY_PROMPT.match(line.text))]


def names_output(label: str) -> bool:
    """Does it plainly say that the next block is the output?"""
    rest, mentions = _OUTPUT.subn(" ", label)
    return bool(mentions) and not _PLAIN_WORDS.sub("", rest)


def find_snippets(document: Document) -> list[Snippet]:
    """The blocks that may hold Python, and the sessions that doctest would find in the rest of the text."""
    found, taken = [], set[int]()
    for block in map(_as_code, document.blocks):
        code = dedented(trimmed(block.body))
        is_hidden = block.kind is Kind.COMMENT and not document.owner
        if code and block.kind is Kind.CELL:  # its lines are not among the document's
            found.append(Snippet(code, 0, range(0), block))
        elif is_hidden and block.lines:
            taken.update(_extent(document, block))
        elif code and (block.is_code or block.kind is Kind.TEST) and not _starts_its_line(document, block):
            taken.update(extent := _extent(document, block))
            if block.may_be_python or block.kind is not Kind.CODE:
                found.append(Snippet(code, document.line_index(code[0].start), extent, block))
    found += _sessions(document.lines, taken)
    return sorted(found, key=lambda snippet: snippet.lines[0].start)


def _as_code(block: Block) -> Block:
    """sphinx-tabs' `code-tab` has a title after its language. Other blocks stay as they are."""
    if block.name != "code-tab" or not (opening := _CODE_TAB.search(block.lines[0].text)):
        return block
    body = [line for line in block.body if line.start > block.lines[0].offsets[-1]]
    body = list(dropwhile(lambda line: _OPTION.match(line.text), body))
    return Block(Kind.CODE, lines=block.lines, argument=[block.lines[0].cut(*opening.span(1))], body=body)


def _extent(document: Document, block: Block) -> range:
    start, end = block.span
    return range(document.line_index(start), document.line_index(end) + 1)


def _starts_its_line(document: Document, block: Block) -> bool:
    """Such a session is read by doctest's rules, which are wider than the markup's."""
    return block.kind is Kind.SESSION and bool(PROMPT.match(document.line_at(block.span.start).text))


def _sessions(lines: Sequence[Line], taken: set[int]) -> Iterator[Snippet]:
    end = 0
    for start, line in enumerate(lines):
        if start >= end and start not in taken and PROMPT.match(line.text):
            end = _end_of_session(lines, start)
            yield Snippet(dedented(lines[start:end]), start, range(start, end))


def _end_of_session(lines: Sequence[Line], start: int) -> int:
    """A blank line ends it, unless that is inside brackets, as between the planes of an array."""
    end, depth = start, 0
    for index in range(start, len(lines)):
        text = lines[index].text
        if not text and depth > 0:
            continue
        margin = lines[start].indent + 1 if index > end else lines[start].indent
        if not text or lines[index].indent < margin or _FENCE.match(text):
            break
        opened = sum(map(text.count, "([")) - sum(map(text.count, ")]"))
        depth = 0 if PROMPT.match(text) else depth + opened
        end = index + 1
    return end
