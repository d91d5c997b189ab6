"""Directives that a slip has turned into a comment or plain text."""

import re
from collections.abc import Iterator
from itertools import takewhile

from twindoc.document import Block, Kind, Run
from twindoc.document.inlines import BARE_COPY
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Fault, fault, rule, whole
from twindoc.project.messages import Text
from twindoc.readers.directives import DIRECTIVES, SHORTEST_NAME
from twindoc.text.lines import Line
from twindoc.text.spelling import slip_of

_ALMOST_DIRECTIVE = re.compile(
    r"\.\.(?P<gap> *)(?P<name>(?:py ?[:：] ?)?[\w-]+) ?(?P<colons>[:：]{1,3}) *", re.ASCII
)
_ALMOST_OPTION = re.compile(
    r" +(?!:[a-z-]+:(?: |$))(?P<option>[:：]{1,2}(?P<name>[a-z][a-z-]+)[:：]{1,2})(?= |$)"
)
_ALMOST_COPY = re.compile(
    r"^ *(?P<word>COPY[-_ ]?F(?:RO|OR)M ?[:：]*|copy[-_]from ?[:：]+) *(?=[\w.]+(?::\S+)?$)", re.M
)


@rule("markup/broken-directive", markup="rst", fixes=True)
def broken_directive(context: Context) -> Iterator[Fault]:
    """A mistyped directive or label becomes a comment or plain text, with no warning. Unknown directives are
    left to the project's extensions.

    指令或标签写错后会变成注释或普通文字，而且没有警告。未知的指令视为项目自己的扩展，不予报告。

    Wrong::

        .. note: 仅支持动态图。

    Right::

        .. note:: 仅支持动态图。
    """
    document = context.document
    for block in document.all(Kind.FOREIGN):
        if meant := slip_of(block.name, DIRECTIVES, SHORTEST_NAME):
            line = block.lines[0]
            start = line.text.lower().index(block.name)
            message = Text(
                f"no directive is named {block.name}; write {meant}",
                f"没有 {block.name} 指令，应写作 {meant}",
            )
            yield fault(line, start, start + len(block.name), message, meant, safe=False)
    for block in document.all(Kind.COMMENT):
        if block.lines:
            yield from _almost_directive(block.lines[0].strip(), block)
    for run in document.runs:
        if ".." in run.text:
            for line in run.split():
                yield from _almost_directive(line, run.block)
        yield from _almost_copy(run)


def _almost_copy(run: Run) -> Iterator[Fault]:
    for match in _ALMOST_COPY.finditer(run.text):
        if match["word"] != BARE_COPY:
            message = Text(f'write "{BARE_COPY} name"', f"应写作“{BARE_COPY} 名称”")
            yield fault(run, match.start("word"), match.end(), message, f"{BARE_COPY} ")


def _almost_directive(line: Line, block: Block) -> Iterator[Fault]:
    match = _ALMOST_DIRECTIVE.match(line.text)
    if not match:
        return
    name, rest = match["name"].replace(" ", "").replace("：", ":"), line.text[match.end() :]
    wanted = f".. {name}:: " if rest else f".. {name}::"
    if match[0] == wanted and block.run:
        yield fault(line, 0, match.end(), Text("put a blank line before this directive", "指令之前应空一行"))
    elif name in DIRECTIVES and (name not in ("todo", "title", "index", "date") or len(match["colons"]) > 1):
        message = Text(
            f'this directive is mistyped; write "{wanted.strip()}"',
            f"指令的写法有误，应写作“{wanted.strip()}”",
        )
        yield fault(line, 0, match.end(), message, wanted, safe=False)
    elif _is_almost_label(block, name) and line.text.endswith(f"{name}:"):
        label = f".. _{name}:"
        message = Text(f'a label starts with an underscore: "{label}"', f"标签应以下划线开头：“{label}”")
        yield whole(line, message, label, safe=False)


def _is_almost_label(block: Block, name: str) -> bool:
    is_one_line = block.kind is Kind.COMMENT and not any(line.text for line in block.lines[1:])
    return is_one_line and name[0] != "_" and name.lower() not in ("todo", "fixme")


@rule("markup/broken-option", markup="rst", fixes=True)
def broken_option(context: Context) -> Iterator[Fault]:
    """A directive's option has one colon on each side of its name.

    指令的选项名两侧各有一个冒号。

    Wrong::

        .. code-block:: python
            ::name: first

            x = 1

    Right::

        .. code-block:: python
            :name: first

            x = 1
    """
    for block in context.document.blocks:
        if not block.name or block.kind is Kind.FOREIGN:
            continue
        for line in takewhile(lambda line: line.text, block.lines[1:]):
            if match := _ALMOST_OPTION.match(line.text):
                wanted = f":{match['name']}:"
                message = Text(f"this option is mistyped; write {wanted}", f"选项的写法有误，应写作 {wanted}")
                yield fault(line, *match.span("option"), message, wanted)


@rule("markup/removed-option", markup="rst")
def removed_option(context: Context) -> Iterator[Fault]:
    """Sphinx no longer knows the `:property:` option of a method, and leaves such a method out.

    Sphinx 已不再支持方法的 `:property:` 选项，带有该选项的方法不会出现在页面上。

    Wrong::

        .. py:method:: shape
            :property:

    Right::

        .. py:property:: shape
    """
    for block in context.document.all(Kind.DECLARATION):
        for line in takewhile(lambda line: line.text, block.lines[1:]):
            if line.text.strip() == ":property:":
                message = Text(
                    "Sphinx no longer knows this option; declare it with .. py:property::",
                    "Sphinx 已不再支持这个选项，请改用 .. py:property:: 声明",
                )
                yield whole(line.strip(), message)
