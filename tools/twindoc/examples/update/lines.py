"""The edits that put new output into the lines of a page or a docstring."""

import ast
from collections.abc import Iterable

from twindoc.examples.model import Example, Failure
from twindoc.examples.script.steps import Step, read_script
from twindoc.examples.update.outputs import CANNOT_HOLD, printed_by, rewrite
from twindoc.project.messages import Text, TwindocError
from twindoc.readers import is_code
from twindoc.readers.python.strings import OPENING, parse_python
from twindoc.text.lines import Line
from twindoc.text.source import Edit, Source, Span

_SHARES_LINES = Text(
    "the example is generated, or shares its lines with other text", "示例是生成的，或与其他内容同处一行"
)
_NO_BLOCK = Text("the block for its output must be added or removed", "需要添加或删除它的输出块")
_FENCES = ("```", "~~~", ":::")


def line_edits(example: Example, failures: Iterable[Failure]) -> list[Edit]:
    if not all(_has_own_line(example.source, line) for line in example.lines if line.text):
        raise TwindocError(_SHARES_LINES)
    edits, texts = [], [line.text for line in example.lines]
    for failure in sorted(failures, key=lambda failure: -failure.line):
        step, output = printed_by(failure)
        count, new = rewrite(step, output, failure.comparison)
        if any(line.lstrip().startswith(_FENCES) for line in new):
            raise TwindocError(CANNOT_HOLD)
        edits += _replacing(example, step, count, new)
        if step.mode != "prompt":  # in a block of its own, output cannot be taken for code
            return edits
        texts[step.end : step.end + count] = [" " * example.lines[step.first].indent + line for line in new]
    # Output that looks like a prompt would become code.
    if [step.source for step in read_script(texts).steps] != [step.source for step in example.script.steps]:
        raise TwindocError(CANNOT_HOLD)
    return edits


def _replacing(example: Example, step: Step, count: int, new: list[str]) -> list[Edit]:
    """Each edit starts at the end of the line above, so that a line end comes and goes with its line."""
    source, old = example.source, example.lines[step.end : step.end + count]
    if step.mode == "prompt":
        top = example.lines[step.end - 1].offsets[-1]
        margin = _margin(source, example.lines[step.first].strip())
    elif old and new:
        top, margin = source.line_at(old[0].start).start - 1, _margin(source, old[0])
    else:
        raise TwindocError(_NO_BLOCK)
    ends = [top, *(line.offsets[-1] for line in old)]

    def edit(above: int, end: int, texts: list[str]) -> Edit:
        span = Span(source.line_at(above).end, end)
        text = "".join(source.line_end(span.start) + (margin + line).rstrip() for line in texts)
        return Edit(span, _escaped(text, source, *span) if is_code(source.path) else text)

    if len(new) != count:
        return [edit(top, ends[-1], new)]
    return [edit(ends[n], ends[n + 1], [now]) for n, now in enumerate(new) if now != step.shown[n]]


def _escaped(text: str, source: Source, start: int, end: int) -> str:
    """The text as it must be spelt in the string that holds this span."""
    line = source.line_number(start)
    for node in ast.walk(parse_python(source)):
        if isinstance(node, ast.Constant) and node.lineno <= line < (node.end_lineno or 0):
            head = source.lines[node.lineno - 1].encode()[node.col_offset :].decode()
            if opening := OPENING.match(head):
                quote = opening["quote"]
                clashes = quote in text or (text.endswith(quote[0]) and source.text.startswith(quote, end))
                if "r" not in opening["prefix"].lower():
                    text = text.replace("\\", "\\\\")
                    return text.replace(quote[0], f"\\{quote[0]}") if clashes else text
                if not clashes:
                    return text
    raise TwindocError(CANNOT_HOLD)


def _margin(source: Source, line: Line) -> str:
    """What stands before a line's text, except for a docstring's opening quotes."""
    before = source.text[source.line_at(line.start).start : line.start]
    return before[: len(before) - len(before.lstrip(" \t>"))]


def _has_own_line(source: Source, line: Line) -> bool:
    """False in a table's cell, in a string with `\\n` for line ends, and for a template's text."""
    text = line.strip()
    before = source.text[source.line_at(text.start).start : text.start]
    after = source.text[text.span().end : source.line_at(text.offsets[-1]).end]
    is_written = text.start < text.offsets[-1]
    if is_code(source.path):
        return is_written and not OPENING.sub("", before).strip() and not after.strip().startswith("\\")
    return is_written and not before.strip(" \t>") and not after.strip()
