"""Markdown that does not render as its author meant. The examples are Markdown."""

import re
import unicodedata
from collections.abc import Iterator

from twindoc.document import Kind, Run, Trouble
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Fault, rule
from twindoc.project.messages import Text
from twindoc.text.characters import HAN, HAS_HAN
from twindoc.text.lines import Change

_BOLD = re.compile(r"(?<!\*)\*\*(?P<text>[^*\n]+?)\*\*(?!\*)")
_HASHES = re.compile(rf"##+(?=[^#\s])|#(?=[{HAN}])")
_MAY_HOLD_HEADING = (Kind.ROOT, Kind.SECTION, Kind.FRAGMENT)
_LINK = re.compile(
    r"\[[^\[\]\n]+\](?P<open> ?[(（])(?P<address>(?:https?://|\.{1,2}/)[!-'*-~]+)(?P<close>[)）])"
)


@rule("markup/unrendered-bold", markup="markdown", fixes=True)
def unrendered_bold(context: Context) -> Iterator[Fault]:
    """Stars between a mark and a Chinese character make no bold text, nor do those with a space inside.

    星号的一侧是标点、另一侧是汉字时，粗体不会生效；星号内侧有空格时也一样。

    Wrong::

        **注意：**输入不能为空。

    Right::

        **注意**：输入不能为空。
    """
    message = Text("readers will see these stars, not bold text", "这处粗体不会生效，读者会看到星号")
    if not context.dialect.is_commonmark:
        return
    for run in context.document.runs:
        for match in _BOLD.finditer(run.masked):
            is_by_chinese = HAS_HAN.search(run.masked, max(0, match.start() - 1), match.end() + 1)
            is_html = any(block.name == "html" for block in run.block.ancestors())
            if is_by_chinese and not is_html and (changes := _mended(run, match)):
                yield Fault(run.span(*match.span()), message, changes, safe=False)


def _mended(run: Run, match: re.Match[str]) -> tuple[Change, ...]:
    """What ends a clause moves out of the stars. Beside any other mark, a space goes outside them."""
    start, end = match.span("text")
    text = run.text[start:end]
    if not text.strip():
        return ()
    first, last = end - len(text.lstrip()), start + len(text.rstrip())
    changes = []
    if _is_mark(run.text[first]) and run.text[match.start() - 1 : match.start()].isalnum():
        changes.append(Change(run, match.start(), first, " **"))
    elif first > start:
        changes.append(Change(run, start, first, ""))
    is_stuck = _is_mark(run.text[last - 1]) and run.text[match.end() : match.end() + 1].isalnum()
    is_lone_mark = last - 1 > first and not _is_mark(run.text[last - 2])
    if is_stuck and is_lone_mark and run.text[last - 1] in "：，。；！？:":
        changes.append(Change(run, last - 1, match.end(), "**" + run.text[last - 1]))
    elif is_stuck:
        changes.append(Change(run, last, match.end(), "** "))
    elif last < end:
        changes.append(Change(run, last, end, ""))
    return tuple(changes)


def _is_mark(character: str) -> bool:
    return unicodedata.category(character)[0] in "PS"


@rule("markup/unclosed-fence", markup="markdown")
def unclosed_fence(context: Context) -> Iterator[Fault]:
    """A fence of code is closed.

    代码围栏必须闭合。

    Wrong::

        ```python
        x = 1

        结果如下。

    Right::

        ```python
        x = 1
        ```

        结果如下。
    """
    for problem in context.document.problems:
        if problem.code is Trouble.UNCLOSED_FENCE:
            yield Fault(problem.span, problem.advice)


@rule("markup/broken-link", markup="markdown", fixes=True)
def broken_link(context: Context) -> Iterator[Fault]:
    """A link's address follows its text at once, in half-width brackets.

    链接的地址应紧跟在链接文字之后，并使用半角括号。

    Wrong::

        详见[安装说明]（https://example.org/setup）。

    Right::

        详见[安装说明](https://example.org/setup)。
    """
    message = Text(
        "this is not read as a link; write [text](address)", "这里不会被识别为链接，应写作 [文字](网址)"
    )
    for run in context.document.runs:
        if "]" not in run.masked:
            continue
        for match in _LINK.finditer(run.without()):
            if match["open"] + match["close"] != "()":
                changes = Change(run, *match.span("open"), "("), Change(run, *match.span("close"), ")")
                yield Fault(run.span(*match.span()), message, changes, safe=False)


@rule("markup/no-space-after-hashes", markup="markdown", language="zh", fixes=True)
def no_space_after_hashes(context: Context) -> Iterator[Fault]:
    """A heading has a space after its hashes.

    标题的井号后面应有空格。

    Wrong::

        ##安装方法

    Right::

        ## 安装方法
    """
    message = Text(
        "put a space after the hashes, or this is no heading", "井号后面应加一个空格，否则不会成为标题"
    )
    for run in context.document.runs:
        match, parent = _HASHES.match(run.text), run.block.parent
        if match and run.block.kind is Kind.PARAGRAPH and parent and parent.kind in _MAY_HOLD_HEADING:
            space = Change(run, match.end(), match.end(), " ")
            yield Fault(run.span(*match.span()), message, (space,), safe=False)
