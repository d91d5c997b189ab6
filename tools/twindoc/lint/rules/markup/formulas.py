"""Formulas that will not render as meant."""

import re
from collections.abc import Iterator
from pathlib import Path

from twindoc.document import InlineKind, Kind
from twindoc.language.tex import unknown_names, unpaired
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Fault, fault, rule, whole
from twindoc.project.messages import Text
from twindoc.text.lines import Line
from twindoc.text.spelling import slip_of

# Enough to know a doubled backslash or a slip by; any other command may be a project's macro.
_COMMANDS = Path(__file__).with_name("commands.txt").read_text("utf-8").split()
_NO_COMMANDS = frozenset("efghmnpqswxyz")  # the other single letters are accents and the like
_SHORTEST_COMMAND = 5  # that a letter more or less is taken to be a slip for
_AFTER_BREAK = re.compile(r"(?<!\\)\\\\([A-Za-z]+)")
_UPRIGHT_NAME = re.compile(r"\\(?:mathrm|operatorname)\{[A-Za-z\d_\\ ]+\}")
_BARE_UNDERSCORE = re.compile(r"(?<!\\)_(?=[A-Za-z]{2})")


def _formulas(context: Context) -> Iterator[tuple[Line, bool]]:
    """Each with whether it stands within a line of text."""
    for run, inline in context.document.inlines:
        # One with a backquote inside has swallowed its neighbours, which another rule reports.
        if inline.kind is InlineKind.MATH and "`" not in (content := run.content(inline)).text:
            yield content, True
    for block in context.document.all(Kind.MATH):
        yield Line.join([*block.argument, *block.body]), False


@rule("markup/broken-formula", fixes=True)
def broken_formula(context: Context) -> Iterator[Fault]:
    r"""A formula has unpaired braces, a doubled backslash before a command, or a command that does not exist.

    公式的括号不配对，命令前多了一个反斜杠，或者命令不存在。

    Wrong::

        其中 :math:`\\alpha` 为系数。

    Right::

        其中 :math:`\alpha` 为系数。
    """
    for block in context.document.all(Kind.MATH):
        if not block.argument and not block.body:
            message = Text("this formula is empty; indent it", "公式没有内容，请缩进它的正文")
            yield whole(block.lines[0].strip(), message)
    for formula, is_inline in _formulas(context):
        yield from _doubled_backslashes(formula, is_inline)
        yield from _unknown_commands(formula)
        for token, message in unpaired(formula.text):
            yield fault(formula, *token.span(), message)


def _doubled_backslashes(formula: Line, is_inline: bool) -> Iterator[Fault]:
    for match in _AFTER_BREAK.finditer(formula.text):
        name = match[1]
        opens_line = not formula.text[: match.start()].rpartition("\n")[2].strip()
        is_new_row = not is_inline and opens_line and name in ("max", "min", "log")
        if name in _COMMANDS and not is_new_row:
            en, zh = f"two backslashes break the line; write \\{name}", f"两个反斜杠表示换行，应写作 \\{name}"
            yield fault(formula, *match.span(), Text(en, zh), f"\\{name}", safe=False)


def _unknown_commands(formula: Line) -> Iterator[Fault]:
    for token in unknown_names(formula.text):
        name = token[1]
        slip = slip_of(name, _COMMANDS, _SHORTEST_COMMAND)
        if slip or name in _NO_COMMANDS:
            meant = f"\\{slip}" if slip else name
            en, zh = f"there is no command \\{name}; write {meant}", f"没有 \\{name} 这个命令，应写作 {meant}"
            start = token.start(1) if slip else token.start()
            yield fault(formula, start, token.end(), Text(en, zh), slip or name, safe=False)


@rule("markup/underscore-in-formula", "warning", fixes=True)
def underscore_in_formula(context: Context) -> Iterator[Fault]:
    r"""In a name that is set upright, a bare underscore makes one letter a subscript.

    在直立体的名称中，没有转义的下划线会把一个字母变成下标。

    Wrong::

        其中 :math:`\mathrm{log_target}` 为真。

    Right::

        其中 :math:`\mathrm{log\_target}` 为真。
    """
    message = Text("escape this underscore: \\_", "这个下划线应转义，写作 \\_")
    for formula, _ in _formulas(context):
        for name in _UPRIGHT_NAME.finditer(formula.text):
            for match in _BARE_UNDERSCORE.finditer(formula.text, *name.span()):
                yield fault(formula, *match.span(), message, "\\_", safe=False)
