"""Blocks that docutils complains of, or reads otherwise than their author meant."""

import re
from collections.abc import Iterator
from pathlib import Path

from twindoc.api.entries import Head
from twindoc.document import Kind, Problem, Trouble
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Fault, fault, rule
from twindoc.project.messages import Text
from twindoc.readers.names import normal
from twindoc.text.characters import HAS_HAN
from twindoc.text.lines import Change
from twindoc.text.width import width
from twindoc.workspace.workspace import Workspace

_MEANT_UNDERLINE = r"([-=~^:'])\1\1"  # docutils takes fewer than four marks for text


def _problems(context: Context, *codes: Trouble) -> Iterator[tuple[Problem, int]]:
    """Each with the index of its line."""
    for problem in context.document.problems:
        if problem.code in codes:
            yield problem, context.document.line_index(problem.span.start)


@rule("markup/short-underline", markup="rst", fixes=True)
def short_underline(context: Context) -> Iterator[Fault]:
    """A title's underline is at least as wide as the title, where a Chinese character counts as two.

    标题的下划线不能比标题短，一个汉字按两个字符计。

    Wrong::

        使用方法
        ======

    Right::

        使用方法
        ========
    """
    lines = context.document.lines
    for problem, index in _problems(context, Trouble.SHORT_UNDERLINE, Trouble.SHORT_OVERLINE):
        overlined = problem.code is Trouble.SHORT_OVERLINE
        title, *rules = (index + 1, index, index + 2) if overlined else (index - 1, index)
        if title < 0 or max(rules) >= len(lines):
            continue
        marks = [lines[number].strip() for number in rules]
        needed = width(lines[title].text) - lines[index].indent
        is_title = problem.severity != "hint"
        if re.fullmatch(r"(.)\1*" if is_title else _MEANT_UNDERLINE, marks[0].text):
            message = Text(
                f"the underline is too short; make it {needed} long",
                f"标题下划线太短，至少需要 {needed} 个字符",
            )
            changes = tuple(Change(mark, 0, len(mark.text), mark.text[0] * needed) for mark in marks)
            yield Fault(marks[0].span(), message, changes, safe=is_title)


@rule("markup/no-blank-line", markup="rst", fixes=True)
def no_blank_line(context: Context) -> Iterator[Fault]:
    """A blank line ends a directive, a list, a table or an indented block.

    指令、列表、表格和缩进块结束后应空一行。

    Wrong::

        .. math::

            y = 2x
        其中 x 为输入。

    Right::

        ...

        其中 x 为输入。
    """
    empty = {index for _, index in _problems(context, Trouble.EMPTY_NOTE, Trouble.EMPTY_DIRECTIVE)}
    for problem, index in _problems(context, Trouble.NO_BLANK_LINE, Trouble.UNINDENTED):
        if index - 1 in empty:
            continue
        line = context.document.lines[index]
        if problem.code is Trouble.NO_BLANK_LINE:
            message = Text("put a blank line before this line", "这一行之前应空一行")
            yield Fault(problem.span, message, (Change(line, 0, 0, "\n"),))
        else:
            message = Text(
                "this line's indent does not fit the block above; align it, or put a blank line before it",
                "这一行的缩进与上面的块不符；请对齐，或在它之前空一行",
            )
            yield Fault(problem.span, message)


@rule("markup/empty-note", markup="rst", fixes=True)
def empty_note(context: Context) -> Iterator[Fault]:
    """The text of a note or a warning is indented under it.

    note、warning 等指令的正文必须缩进。

    Wrong::

        .. note::

        仅支持动态图。

    Right::

        .. note::

            仅支持动态图。
    """
    message = Text("this note is empty; indent its text", "这条提示没有内容，请缩进它的正文")
    page = context.document
    for problem, index in _problems(context, Trouble.EMPTY_NOTE):
        directive = page.lines[index]
        below = next((line for line in page.lines[index + 1 :] if line.text), directive)
        following = next((run for run in page.runs if run.start == below.strip().start), None)
        if following and following.block.kind is Kind.PARAGRAPH and below.indent == directive.indent:
            span = problem.span._replace(end=below.span().end)
            changes = tuple(Change(line, 0, 0, "    ") for line in following.split())
            yield Fault(span, message, changes, safe=False)
        else:
            yield Fault(problem.span, message)


@rule("markup/undefined-reference", markup="rst", pages_only=True)
def undefined_reference(context: Context) -> Iterator[Fault]:
    r"""A word that ends in an underscore is a link, and one between bars a substitution; both need a
    definition. A page that includes other text is not checked.

    以下划线结尾的词是链接，两条竖线之间的词是替换引用，二者都需要定义。引入了其他文本的页面不检查。

    Wrong::

        原位版本是 add_ 函数。

    Right::

        原位版本是 add\_ 函数。
    """
    page, settings = context.document, context.workspace.settings
    names = {problem.name.lower() for problem, _ in _problems(context, Trouble.UNDEFINED_NAME)}
    names -= {"version", "release", "today"}  # Sphinx defines these
    if not names or page.all(Kind.FOREIGN) or page.all(Kind.INCLUDE):
        return
    configurations = (str(folder / "conf.py") for folder in (settings.root, settings.source))
    if any(context.workspace.ask(_adds_text, each) for each in configurations):
        return
    for run, inline in page.inlines:
        raw = run.raw(inline)
        if inline.by_name and normal(raw.removesuffix("_").strip("`|[]")) in names:
            plain = raw.replace("|", "\\|") if raw[0] == "|" else raw[:-1] + "\\_"
            message = Text(
                f"{raw} refers to nothing; define it, or write {plain} for plain text",
                f"{raw} 引用的目标没有定义；请补上定义，若只是普通文字则写作 {plain}",
            )
            yield fault(run, inline.start, inline.end, message)


def _adds_text(_workspace: Workspace, conf: str) -> bool:
    """Does it add text to every page, which may define names? Judged by its text, for lint runs nothing."""
    try:
        text = Path(conf).read_bytes()
    except OSError:
        return False
    return b"rst_prolog" in text or b"rst_epilog" in text


@rule("markup/swallowed-text", markup="rst", fixes=True)
def swallowed_text(context: Context) -> Iterator[Fault]:
    """With no blank line after a declaration, the description is read as a second signature.

    声明之后没有空行时，描述会被当作第二个函数签名。

    Wrong::

        .. py:function:: lib.zero()
            返回全零的 Tensor。

    Right::

        .. py:function:: lib.zero()

            返回全零的 Tensor。
    """
    message = Text(
        "this is read as a signature; put a blank line before it", "这一行会被当作函数签名，它之前应空一行"
    )
    for block in context.document.all(Kind.DECLARATION):
        for line in block.argument[1:]:
            unquoted = re.sub(r"""'[^']*'|"[^"]*\"""", "", line.text)
            if HAS_HAN.search(unquoted) or re.match(r"[A-Za-z]+ [A-Za-z]+ ", line.text):
                written = context.document.line_at(line.start)
                yield Fault(line.span(), message, (Change(written, 0, 0, "\n"),))
                break


@rule("markup/continuation-indent", "warning", markup="rst", fixes=True, pages_only=True)
def continuation_indent(context: Context) -> Iterator[Fault]:
    """A list item's later lines align with its first. Indented further, they turn the first into a bold term.

    列表项的续行应与首行文字对齐；缩进更多时，首行会变成加粗的术语。

    Wrong::

        - **x** (Tensor) - 输入，
              形状不限。

    Right::

        - **x** (Tensor) - 输入，
          形状不限。
    """
    message = Text("align this line with the text of its list item", "续行缩进过多，应与列表项的首行文字对齐")
    source = context.document.source
    for item in context.document.all(Kind.DEFINITION_ITEM):
        holder = item.parent.parent if item.parent else None
        term, definition = item.children[0].run, item.children[-1].children
        continued = definition[0].run if definition else None
        if not holder or holder.kind is not Kind.ITEM or not term or not continued:
            continue
        head = Head.read(term)
        if (head and head.brackets and head.end < len(term.text)) or term.text.endswith(tuple("，。、；,")):
            lines = [context.document.line_at(line.start) for line in continued.split()]
            column = len(source.text[source.line_at(term.start).start : term.start].expandtabs())
            changes = tuple(Change(line, 0, line.indent, " " * column) for line in lines)
            yield Fault(continued.span(), message, changes, safe=False)
