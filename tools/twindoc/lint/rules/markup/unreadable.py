"""What the build cannot read."""

from __future__ import annotations

from collections.abc import Iterator

from twindoc.document import Trouble
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Fault, rule, whole
from twindoc.project.messages import Text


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
        if problem.code in (Trouble.EMPTY_DIRECTIVE, Trouble.OTHER) and problem.severity != "hint":
            yield Fault(problem.span, problem.advice)


@rule("markup/encoding", "warning", pages_only=True)
def encoding(context: Context) -> Iterator[Fault]:
    """Sphinx reads pages as UTF-8. One saved as GB18030 or UTF-16 is linted, but will not build.

    Sphinx 按 UTF-8 读取页面。保存为 GB18030 或 UTF-16 的页面可以检查，但无法构建。

    Wrong::

        这个文件保存为 GB18030。

    Right::

        这个文件保存为 UTF-8。
    """
    encoding = context.document.source.encoding
    name = encoding.upper().removesuffix("-LE").removesuffix("-BE")
    if name != "UTF-8":
        message = Text(f"saved as {name}; save it as UTF-8", f"文件编码是 {name}，请另存为 UTF-8")
        yield whole(context.document.lines[0], message)
