"""Formulas that will not render as meant."""

from __future__ import annotations

import re
from collections.abc import Iterator

from twindoc.document import InlineKind, Kind
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Fault, fault, rule, whole
from twindoc.project.messages import Text
from twindoc.text.lines import Line
from twindoc.text.spelling import slip_of

# Enough to know a doubled backslash or a slip by; any other command may be a project's macro.
_COMMANDS = """
    alpha approx ast bar begin beta cdot cdots delta dots end epsilon eta exp frac gamma geq hat infty lambda
    lceil ldots left leq lfloor log mathbb mathbf mathcal mathrm max min mu nabla neq odot omega operatorname
    otimes overline partial phi pi prod quad rceil rfloor rho right rightarrow sigma sqrt sum tanh tau text
    theta tilde times varepsilon
""".split()  # noqa: SIM905
_NEAR_BUT_REAL = (
    "tfrac",
    "dfrac",
    "cfrac",
    "ddots",
    "mathbfit",
    "mathscr",
    "textt",
    "rtimes",
    "ltimes",
    "qquad",
)
_TOKEN = re.compile(r"(?P<slashes>\\+)(?P<name>[A-Za-z]+|[{}$]?)|[{}$]")
_UPRIGHT_NAME = re.compile(r"\\(?:mathrm|operatorname)\{[A-Za-z\d_\\ ]+\}")
_CLOSERS = {"}": "{", r"\right": r"\left", r"\end": r"\begin"}


def _formulas(context: Context) -> Iterator[tuple[Line, bool]]:
    """Each with whether it stands within a line of text."""
    for run in context.document.runs:
        for inline in run.inlines:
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
            yield whole(
                block.lines[0].strip(),
                Text("this formula is empty; indent it", "公式没有内容，请缩进它的正文"),
            )
    for formula, is_inline in _formulas(context):
        yield from _commands(formula, is_inline)
        yield from _unpaired(formula)


def _commands(formula: Line, is_inline: bool) -> Iterator[Fault]:
    for token in _TOKEN.finditer(formula.text):
        name, slashes = token["name"], len(token["slashes"] or "")
        if not name or not name.isalpha():
            continue
        opens_line = not formula.text[: token.start()].rpartition("\n")[2].strip()
        if (
            slashes == 2
            and name in _COMMANDS
            and (is_inline or not opens_line or name not in ("max", "min", "log"))
        ):
            message = Text(
                f"two backslashes break the line; write \\{name}", f"两个反斜杠表示换行，应写作 \\{name}"
            )
            yield fault(formula, *token.span(), message, f"\\{name}", safe=False)
        elif slashes % 2 and len(name) == 1 and name in "efghmnpqswxyz":
            message = Text(
                f"there is no command \\{name}; write {name}", f"没有 \\{name} 这个命令，应写作 {name}"
            )
            yield fault(formula, token.end() - 2, token.end(), message, name, safe=False)
        elif (
            slashes % 2
            and name not in (*_COMMANDS, *_NEAR_BUT_REAL)
            and (meant := slip_of(name, _COMMANDS, 5))
        ):
            message = Text(
                f"there is no command \\{name}; write \\{meant}", f"没有 \\{name} 这个命令，应写作 \\{meant}"
            )
            yield fault(formula, *token.span("name"), message, meant, safe=False)


def _unpaired(formula: Line) -> Iterator[Fault]:
    opened: list[tuple[str, tuple[int, int]]] = []
    for token in _TOKEN.finditer(formula.text):
        is_command = len(token["slashes"] or "") % 2
        word = f"\\{token['name']}" if is_command else token["name"] or token[0]
        if word in _CLOSERS.values():
            opened.append((word, token.span()))
        elif word in _CLOSERS and opened and opened[-1][0] == _CLOSERS[word]:
            opened.pop()
        elif word in _CLOSERS:
            if _CLOSERS[word] not in (opener for opener, _ in opened):
                opened.append((word, token.span()))
            break
    for word, span in opened[-1:]:
        yield fault(
            formula, *span, Text(f"{word} has no partner in this formula", f"公式中的 {word} 没有配对")
        )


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
            for match in re.compile(r"(?<!\\)_(?=[A-Za-z]{2})").finditer(formula.text, *name.span()):
                yield fault(formula, *match.span(), message, "\\_", safe=False)
