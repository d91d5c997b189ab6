"""Rewrites the shown output of failing examples. Whatever it cannot prove harmless, it leaves alone."""

from __future__ import annotations

import ast
import difflib
import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from twindoc.examples.compare.output import is_remark, shows_exception
from twindoc.examples.compare.tokens import COMMENT, agrees
from twindoc.examples.model import Example, Failure, Result
from twindoc.examples.script.steps import read_script
from twindoc.project.files import read_source, shown, write_source
from twindoc.project.messages import Text, TwindocError
from twindoc.readers import is_code
from twindoc.readers.python.strings import parse_python
from twindoc.text.lines import Line
from twindoc.text.source import Edit, Source, Span

_OPENING = re.compile(r"""(?P<prefix>[A-Za-z]*)(?P<quote>'''|\"\"\"|'|")""")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\x85\u2028\u2029\ufffd]")
_CANNOT_HOLD = Text("the output cannot be written there as it is", "这段输出无法原样写入该处")


class Update:
    """Plans the edits for some results. `refused` says why a failure was left as it is."""

    def __init__(self, results: Iterable[Result]) -> None:
        self.refused: dict[Example, Text] = {}
        self._edits: dict[Path, dict[Example, list[Edit]]] = defaultdict(dict)
        for result in results:
            if (example := result.example) and result.failures:
                try:
                    edits = _edits(example, result.failures)
                    _verify(example.source, example.source.edited(edits))
                    self._edits[example.file][example] = edits
                except TwindocError as error:
                    self.refused[example] = error.text

    def apply(self) -> Iterator[tuple[Path, str]]:
        """Write each file, and give its diff."""
        for path, planned in self._edits.items():
            old = next(iter(planned)).source
            new = old.edited(edit for edits in planned.values() for edit in edits)
            try:
                if any(example.source.text != read_source(path).text for example in planned):
                    raise TwindocError(Text("the file changed during the run", "运行期间文件已被修改"))
                _verify(old, new)
                write_source(new, old)
            except TwindocError as error:
                self.refused |= dict.fromkeys(planned, error.text)
                continue
            name = shown(path)
            yield path, "\n".join(difflib.unified_diff(old.lines, new.lines, name, name, lineterm=""))


def _edits(example: Example, failures: Iterable[Failure]) -> list[Edit]:
    source = example.source
    if {"site-packages", "dist-packages"} & set(example.file.parts):
        raise TwindocError(Text("the file belongs to an installed package", "该文件属于已安装的包"))
    if not all(_has_own_line(source, line) for line in example.lines if line.text):
        raise TwindocError(
            Text(
                "the example is generated, or shares its lines with other text",
                "示例是生成的，或与其他内容同处一行",
            )
        )
    edits, texts = [], [line.text for line in example.lines]
    for failure in sorted(failures, key=lambda failure: -failure.line):
        step, output = failure.step, failure.output
        if step is None or output is None or shows_exception([*step.shown, *output.split("\n")]):
            raise TwindocError(
                Text("exceptions and crashes are never recorded", "异常和崩溃不会记为预期输出")
            )
        count = next((n for n in range(1, len(step.shown)) if is_remark(step.shown, n)), len(step.shown))
        count = max((n + 1 for n in range(count) if step.shown[n]), default=0)
        new = _as_shown(output, blank="" if "" in step.shown[1:count] else "<BLANKLINE>")
        prompt, old = example.lines[step.first], example.lines[step.end - 1 : step.end + count]
        if len(new) == count:  # lines that are right stay as they are, and comments stay too
            for index, (was, now) in enumerate(zip(step.shown, new, strict=False)):
                comment = None if "#" in output else COMMENT.search(was)
                if not agrees(was, now):
                    edits.append(
                        _replace(
                            source, prompt, old[index : index + 2], [now + (comment[0] if comment else "")]
                        )
                    )
        else:
            edits.append(_replace(source, prompt, old, new))
        texts[step.end : step.end + count] = [" " * prompt.indent + line for line in new]
    # Output that looks like a prompt would become code.
    if [step.source for step in read_script(texts).steps] != [step.source for step in example.script.steps]:
        raise TwindocError(_CANNOT_HOLD)
    return edits


def _has_own_line(source: Source, line: Line) -> bool:
    """False in a table's cell, in a string with `\\n` for line ends, and for a template's text."""
    text = line.strip()
    before = source.text[source.line_at(text.start).start : text.start]
    after = source.text[text.span().end : source.line_at(text.offsets[-1]).end]
    is_written = text.start < text.offsets[-1]
    if is_code(source.path):
        return is_written and not _OPENING.sub("", before).strip() and not after.strip().startswith("\\")
    return is_written and not before.strip() and not after.strip()


def _as_shown(output: str, blank: str) -> list[str]:
    output = _COLOUR.sub("", output).expandtabs()
    if _UNWRITABLE.search(output):
        raise TwindocError(_CANNOT_HOLD)
    return [line.rstrip() or blank for line in output.rstrip().split("\n")] if output.strip() else []


def _replace(source: Source, prompt: Line, old: list[Line], new: list[str]) -> Edit:
    """`old` starts one line early, so that the line end before the output can go with it."""
    start, end = source.line_at(old[0].offsets[-1]).end, old[-1].offsets[-1]
    first = prompt.strip().start
    margin = source.text[source.line_at(first).start : first]
    if margin.strip():  # the prompt follows the opening quotes
        margin = margin[: len(margin) - len(margin.lstrip())]
    text = "".join(source.line_end(start) + (margin + line if line else "") for line in new)
    if is_code(source.path):
        text = _escaped(text, source, start, end)
    return Edit(Span(start, end), text)


def _escaped(text: str, source: Source, start: int, end: int) -> str:
    """The text as it must be spelt in the string that holds this span."""
    line = source.line_number(start)
    for node in ast.walk(parse_python(source)):
        if isinstance(node, ast.Constant) and node.lineno <= line < (node.end_lineno or 0):
            head = source.lines[node.lineno - 1].encode()[node.col_offset :].decode()
            if opening := _OPENING.match(head):
                quote = opening["quote"]
                clashes = quote in text or (text.endswith(quote[0]) and source.text.startswith(quote, end))
                if "r" not in opening["prefix"].lower():
                    text = text.replace("\\", "\\\\")
                    return text.replace(quote[0], f"\\{quote[0]}") if clashes else text
                if not clashes:
                    return text
    raise TwindocError(_CANNOT_HOLD)


def _verify(old: Source, new: Source) -> None:
    """A Python file must stay the same program, read as Python reads it: by its declared encoding."""
    if not is_code(old.path):
        return
    try:
        with warnings.catch_warnings(action="ignore"):
            saved = ast.parse(new.encoded())
            is_sound = ast.dump(saved) == ast.dump(parse_python(new))
            is_sound &= _skeleton(saved) == _skeleton(parse_python(old))
    except (SyntaxError, ValueError, TwindocError):
        is_sound = False
    if not is_sound:
        raise TwindocError(_CANNOT_HOLD)


def _skeleton(tree: ast.Module) -> str:
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and ">>>" in node.value:
            node.value = ""
    return ast.dump(tree)
