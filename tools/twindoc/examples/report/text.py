"""A result as people read it."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from twindoc.examples.compare.tokens import agrees, first_difference
from twindoc.examples.model import Example, Failure, Result
from twindoc.project.messages import Language, Text

_MOST_LINES = 30
_LEADING_LINES = 4  # of a whole block, up to its fault
_KEPT_LINES = 5  # at the start of an excerpt that is shortened
_MARK = slice(6, 7)  # where an excerpt's line has its `|`, `-` or `+`
_MOST_COMPARED = 300  # lines; difflib's time grows with their square
_MOST_COLUMNS = 300
_FAILED = Text("failed", "失败")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


def explain(result: Result, language: Language) -> str:
    """Where and why it failed, with the difference."""
    lines = []
    for failure in result.failures:
        lines.append(headline(result.path, failure.line, _FAILED, result.title, failure.reason, language))
        if result.example:
            lines += _shortened(list(_excerpt(result.example, failure)))
        lines += _shortened([f"        {line}" for line in failure.trace])
    return "\n".join(lines)


def printable(text: str) -> str:
    """Spells out what would disturb a terminal, or break XML."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def headline(path: str, line: int, label: Text, title: str, cause: Text, language: Language) -> str:
    text = Text(f"{label.en}: {title}: {cause.en}", f"{label.zh}：{title}：{cause.zh}")
    return f"{path}:{line}: {text.say(language)}"


def _excerpt(example: Example, failure: Failure) -> Iterator[str]:
    """The statement, then `-` for lines that are shown and `+` for those printed instead."""
    step = failure.step
    if step is None:
        return
    code = range(step.first, step.end)
    if step.mode != "prompt":  # a whole block: the lines that lead up to the fault are enough
        reached = [n for n in code if not failure.raised or example.line_number(n) <= failure.line]
        code = code[: len(reached)][-_LEADING_LINES:]
    for index in code:
        yield f"{example.line_number(index):5} | {example.lines[index].text}"
    if failure.output is None:
        return
    shown, printed = list(enumerate(step.shown, step.end)), failure.output.rstrip().splitlines()
    first = max(0, first_difference(step.shown, failure.output, failure.comparison) - _MOST_LINES)
    shown, printed = shown[first : first + _MOST_COMPARED], printed[first : first + _MOST_COMPARED]
    matcher = SequenceMatcher(None, [line.strip() for _, line in shown], [line.strip() for line in printed])
    for _, start, end, other_start, other_end in matcher.get_opcodes():
        old, new = shown[start:end], printed[other_start:other_end]
        paired = len(old) == len(new)
        for n, (index, line) in enumerate(old):
            same = paired and agrees(line, new[n], failure.comparison)
            yield f"{example.line_number(index):5} {'|' if same else '-'} {line}"
            if paired and not same:
                yield f"      + {new[n]}"
        if not paired:
            yield from (f"      + {line}" for line in new)


def _shortened(lines: list[str]) -> list[str]:
    """A long excerpt keeps its start and its differences."""
    if len(lines) > _MOST_LINES:
        changed = [line for line in lines[_KEPT_LINES:] if line[_MARK] != "|"]
        lines = [*lines[:_KEPT_LINES], "      ⋮", *changed[:_MOST_LINES]]
        if len(changed) > _MOST_LINES:
            lines.append("      ⋮")
    return [line if len(line) <= _MOST_COLUMNS else f"{line[:_MOST_COLUMNS]}…" for line in lines]
