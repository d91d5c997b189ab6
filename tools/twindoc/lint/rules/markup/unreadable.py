"""What the build cannot read."""

import re
from collections.abc import Iterator

from twindoc.document import CODE, Kind, Run, Trouble
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Fault, fault, rule, whole
from twindoc.project.files import first_line_not_utf8
from twindoc.project.messages import Text

_CONTROL = re.compile(r"[\x01-\x08\x0e-\x1b\x7f]")


@rule("markup/parse-error")
def parse_error(context: Context) -> Iterator[Fault]:
    """Anything else that docutils warns of, such as a malformed table or unexpected indentation.

    docutils 会警告的其他问题，例如表格没有对齐、缩进不当。

    Wrong::

        +------+
        | 形状   |
        +------+

    Right::

        +------+
        | 形状 |
        +------+
    """
    for problem in context.document.problems:
        if problem.code is Trouble.UNDEFINED_FOOTNOTE and not context.document.owner:
            yield Fault(problem.span, problem.advice)  # a docstring's may be on the page that shows it
        elif problem.code in (Trouble.EMPTY_DIRECTIVE, Trouble.OTHER) and problem.severity != "hint":
            yield Fault(problem.span, problem.advice)


@rule("markup/encoding", "warning", pages_only=True)
def encoding(context: Context) -> Iterator[Fault]:
    """Sphinx reads pages as UTF-8. One saved as GB18030 or UTF-16 is linted, but will not build.
    If its encoding is a guess, nothing is fixed.

    Sphinx 按 UTF-8 读取页面。保存为 GB18030 或 UTF-16 的页面可以检查，但无法构建。
    编码只能靠猜测时，不会修改文件。

    Wrong::

        这个文件保存为 GB18030。

    Right::

        这个文件保存为 UTF-8。
    """
    source, first_line = context.document.source, context.document.lines[0]
    if source.is_guessed:
        line = first_line_not_utf8(source.encoded())
        message = Text(
            f"line {line} is not UTF-8, so the file was read as GB18030; save it as UTF-8",
            f"第 {line} 行不是 UTF-8，文件暂按 GB18030 读取，请另存为 UTF-8",
        )
        yield whole(first_line, message)
    elif source.encoding.startswith("utf-16"):
        message = Text("saved as UTF-16; save it as UTF-8", "文件编码是 UTF-16，请另存为 UTF-8")
        yield whole(first_line, message)


@rule("markup/conflict-marker")
def conflict_marker(context: Context) -> Iterator[Fault]:
    """The marks of a merge conflict were left in the file.

    文件里留有合并冲突的标记。

    Wrong::

        返回均值。

        <<<<<<< HEAD

    Right::

        返回均值。
    """
    page = context.document
    if "<<<<<<< " in page.source.text or ">>>>>>> " in page.source.text:
        for line in page.lines_outside_code():
            if line.text.startswith(("<<<<<<< ", ">>>>>>> ")):
                yield whole(line, Text("resolve this merge conflict", "请解决这处合并冲突"))


@rule("markup/control-character", fixes=True)
def control_character(context: Context) -> Iterator[Fault]:
    r"""An invisible control character has slipped in. In these examples, `\x08` stands for one.

    混入了看不见的控制字符。以下示例用 `\x08` 表示这样一个字符。

    Wrong::

        返回\x08均值。

    Right::

        返回均值。
    """
    page = context.document
    texts = [*page.runs, *(line for block in page.all(Kind.MATH) for line in (*block.argument, *block.body))]
    for text in texts:
        for match in _CONTROL.finditer(text.text):
            name = f"U+{ord(match[0]):04X}"
            message = Text(f"remove the control character {name}", f"请删去控制字符 {name}")
            # Before a letter it may be what is left of a command, such as \beta. Code may show it on purpose.
            may_be_command = bool(page.owner) or text.text[match.end() : match.end() + 1].islower()
            if may_be_command or not (isinstance(text, Run) and text.masked[match.start()] == CODE):
                yield fault(text, *match.span(), message, "", safe=not may_be_command)
