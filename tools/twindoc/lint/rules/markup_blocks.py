"""Blocks that docutils complains of, or reads otherwise than their author meant."""

from __future__ import annotations

import re
from collections.abc import Iterator

from docutils.utils import column_width

from twindoc.api.entries import Head
from twindoc.lint.complaints import in_plain_words
from twindoc.lint.rule import Change, Fault, fault, rule, whole
from twindoc.lint.subject import Subject
from twindoc.lint.vocabulary import slip_of
from twindoc.pages.directives import ADMONITIONS, DECLARATIONS, KNOWN, OPAQUE
from twindoc.pages.lines import Line
from twindoc.pages.model import Block, Problem
from twindoc.pages.prose import HAS_HAN
from twindoc.project.language import Text

_DIRECTIVES = (*KNOWN, *OPAQUE)
_ALMOST_DIRECTIVE = re.compile(
    r"\.\.(?P<gap> *)(?P<name>(?:py ?[:：] ?)?[\w-]+) ?(?P<colons>[:：]{1,3}) *", re.ASCII
)
_ALMOST_COPY = re.compile(
    r"^ *(?P<word>COPY[-_ ]?F(?:RO|OR)M ?[:：]*|copy[-_]from ?[:：]+) *(?=[\w.]+(?::\S+)?$)", re.M
)
_SHORT_UNDERLINE = (
    "Title underline too short",
    "Title overline too short",
    "Possible title underline, too short",
)
_NO_BLANK_LINE = ("ends without a blank line", "Blank line required after table")
_EMPTY_NOTE = tuple(f'expected for the "{name}"' for name in ADMONITIONS)
_UNDEFINED = ("Unknown target name", "Undefined substitution referenced")


def _problems(subject: Subject, *phrases: str) -> Iterator[tuple[Problem, int]]:
    """docutils' complaints that hold one of the phrases, each with the index of its line."""
    for problem in subject.page.problems:
        if any(phrase in problem.message for phrase in phrases):
            yield problem, subject.page.line_index(problem.span.start)


@rule("markup/short-underline", reads="all")
def short_underline(subject: Subject) -> Iterator[Fault]:
    """A title's underline is at least as wide as the title, where a Chinese character counts as two.

    标题的下划线不能比标题短，一个汉字按两个字符计。

    Wrong::

        使用方法
        ======

    Right::

        使用方法
        ========
    """
    lines = subject.page.lines
    for problem, index in _problems(subject, *_SHORT_UNDERLINE):
        overlined = "overline" in problem.message
        title, *rules = (index + 1, index, index + 2) if overlined else (index - 1, index)
        if title < 0 or max(rules) >= len(lines):
            continue
        marks = [lines[number].strip() for number in rules]
        width = column_width(lines[title].text) - lines[index].indent
        is_meant = problem.level > 1 or (len(marks[0].text) == 3 and marks[0].text[0] in "=-~^:'")
        if is_meant and len(set(marks[0].text)) == 1:
            message = Text(
                f"the underline is too short; make it {width} long",
                f"标题下划线太短，至少需要 {width} 个字符",
            )
            changes = tuple(Change(mark, 0, len(mark.text), mark.text[0] * width) for mark in marks)
            yield Fault(marks[0].span(), message, changes, safe=problem.level > 1)


@rule("markup/no-blank-line", reads="all")
def no_blank_line(subject: Subject) -> Iterator[Fault]:
    """A blank line ends a directive, a list, a table or an indented block.

    指令、列表、表格和缩进块结束后应空一行。

    Wrong::

        .. math::

            y = 2x
        其中 x 为输入。

    Right::

        .. math::

            y = 2x

        其中 x 为输入。
    """
    empty = {index for _, index in _problems(subject, "Content block expected")}
    for problem, index in _problems(subject, *_NO_BLANK_LINE):
        if index - 1 in empty:
            continue
        line = subject.page.lines[index]
        if problem.message.startswith(("Explicit", "Blank line", "Literal")):
            message = Text("put a blank line before this line", "这一行之前应空一行")
            yield Fault(problem.span, message, (Change(line, 0, 0, "\n"),))
        else:
            message = Text(
                "this line is indented less than the one above; align it, or put a blank line before it",
                "这一行的缩进比上一行少；请对齐，或在它之前空一行",
            )
            yield Fault(problem.span, message)


@rule("markup/empty-note", reads="all")
def empty_note(subject: Subject) -> Iterator[Fault]:
    """The text of a note or a warning is indented under it.

    note、warning 等指令的正文必须缩进。

    Wrong::

        .. note::

        仅支持动态图。

    Right::

        .. note::

            仅支持动态图。
    """
    empty = list(_problems(subject, *_EMPTY_NOTE))
    runs = {run.start: run for run in subject.page.runs} if empty else {}
    for problem, index in empty:
        directive = subject.page.lines[index]
        below = next((line for line in subject.page.lines[index + 1 :] if line.text), directive)
        following = runs.get(below.strip().start) if below.indent == directive.indent else None
        message = Text("this note is empty; indent its text", "这条提示没有内容，请缩进它的正文")
        if following and following.block.kind == "paragraph":
            changes = tuple(Change(line, 0, 0, "    ") for line in following.split())
            yield Fault(
                problem.span._replace(end=following.split()[0].span().end), message, changes, safe=False
            )
        else:
            yield Fault(problem.span, message)


@rule("markup/parse-error", reads="all")
def parse_error(subject: Subject) -> Iterator[Fault]:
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
    elsewhere = (
        *_SHORT_UNDERLINE,
        *_NO_BLANK_LINE,
        *_UNDEFINED,
        *_EMPTY_NOTE,
        "start-string",
        "interpreted text",
    )
    for problem in subject.page.problems:
        if problem.level > 1 and not any(phrase in problem.message for phrase in elsewhere):
            yield Fault(problem.span, in_plain_words(problem.message))


@rule("markup/undefined-reference", reads="pages")
def undefined_reference(subject: Subject) -> Iterator[Fault]:
    r"""A word that ends in an underscore is a link, and one between bars a substitution; both need a
    definition. A page that includes other text is not checked.

    以下划线结尾的词是链接，两条竖线之间的词是替换引用，二者都需要定义。引入了其他文本的页面不检查。

    Wrong::

        原位版本是 add_ 函数。

    Right::

        原位版本是 add\_ 函数。
    """
    page = subject.page
    if subject.outside.has_prolog or any(
        block.opaque and block.name not in OPAQUE for block in page.directives()
    ):
        return
    if page.directives("include", "automodule", "autoclass", "autofunction", "glossary", "ifconfig"):
        return
    names = {problem.message.split('"')[1].lower() for problem, _ in _problems(subject, *_UNDEFINED)}
    names -= {"version", "release", "today"}  # Sphinx defines these
    for run in page.runs if names else ():
        for inline in run.inlines:
            raw = run.raw(inline)
            name = " ".join(raw.removesuffix("_").strip("`|[]").lower().split())
            is_copied = "COPY-FROM:" in run.text[: inline.start].rpartition("\n")[2]
            if inline.kind.endswith("reference") and name in names and not is_copied:
                plain = raw.replace("|", "\\|") if raw[0] == "|" else raw[:-1] + "\\_"
                message = Text(
                    f"{raw} refers to nothing; define it, or write {plain} for plain text",
                    f"{raw} 引用的目标没有定义；请补上定义，若只是普通文字则写作 {plain}",
                )
                yield fault(run, inline.start, inline.end, message)


@rule("markup/broken-directive", reads="all")
def broken_directive(subject: Subject) -> Iterator[Fault]:
    """A mistyped directive or label becomes a comment or plain text, with no warning. Unknown directives are
    left to the project's extensions.

    指令或标签写错后会变成注释或普通文字，而且没有警告。未知的指令视为项目自己的扩展，不予报告。

    Wrong::

        .. note: 仅支持动态图。

    Right::

        .. note:: 仅支持动态图。
    """
    for block in subject.page.blocks:
        if block.kind == "directive" and block.name not in _DIRECTIVES:
            if meant := slip_of(block.name, _DIRECTIVES, shortest=4):
                line = block.lines[0]
                start = line.text.lower().index(block.name)
                message = Text(
                    f"no directive is named {block.name}; write {meant}",
                    f"没有 {block.name} 指令，应写作 {meant}",
                )
                yield fault(line, start, start + len(block.name), message, meant, safe=False)
        elif block.kind == "comment" and block.lines:
            yield from _almost_directive(block.lines[0].strip(), block)
        elif block.run and (".." in block.run.text or "COPY" in block.run.text or "copy" in block.run.text):
            for line in block.run.split():
                yield from _almost_directive(line, block)
            for match in _ALMOST_COPY.finditer(block.run.text):
                if match["word"] != "COPY-FROM:":
                    message = Text('write "COPY-FROM: name"', "应写作“COPY-FROM: 名称”")
                    yield fault(block.run, match.start("word"), match.end(), message, "COPY-FROM: ")


def _almost_directive(line: Line, block: Block) -> Iterator[Fault]:
    match = _ALMOST_DIRECTIVE.match(line.text)
    if not match:
        return
    name, rest = match["name"].replace(" ", "").replace("：", ":"), line.text[match.end() :]
    wanted = f".. {name}::" + " " * bool(rest)
    if match[0] == wanted and block.run:
        yield fault(line, 0, match.end(), Text("put a blank line before this directive", "指令之前应空一行"))
    elif name in _DIRECTIVES and (name not in ("todo", "title", "index", "date") or len(match["colons"]) > 1):
        message = Text(
            f'this directive is mistyped; write "{wanted.strip()}"',
            f"指令的写法有误，应写作“{wanted.strip()}”",
        )
        yield fault(line, 0, match.end(), message, wanted, safe=False)
    elif _is_almost_label(block, name) and line.text.endswith(f"{name}:"):
        message = Text(
            f'a label starts with an underscore: ".. _{name}:"', f"标签应以下划线开头：“.. _{name}:”"
        )
        yield whole(line, message, f".. _{name}:", safe=False)


def _is_almost_label(block: Block, name: str) -> bool:
    is_one_line = block.kind == "comment" and not any(line.text for line in block.lines[1:])
    return is_one_line and name[0] != "_" and name.lower() not in ("todo", "fixme")


@rule("markup/swallowed-text", reads="all")
def swallowed_text(subject: Subject) -> Iterator[Fault]:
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
    for block in subject.page.directives(*DECLARATIONS):
        for line in block.argument[1:]:
            unquoted = re.sub(r"""'[^']*'|"[^"]*\"""", "", line.text)
            if HAS_HAN.search(unquoted) or re.match(r"[A-Za-z]+ [A-Za-z]+ ", line.text):
                written = subject.page.lines[subject.page.line_index(line.start)]
                yield Fault(line.span(), message, (Change(written, 0, 0, "\n"),))
                break


@rule("markup/continuation-indent", "warning", reads="pages")
def continuation_indent(subject: Subject) -> Iterator[Fault]:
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
    source = subject.page.source
    for item in subject.page.blocks:
        if item.kind != "definition_list_item" or not item.parent or not item.parent.parent:
            continue
        term, continued = item.children[0].run, [each.run for each in item.children[-1].children[:1]]
        if item.parent.parent.kind != "list_item" or not term or not continued or not continued[0]:
            continue
        head = Head.read(term)
        if (head and head.brackets and head.end < len(term.text)) or term.text.endswith(tuple("，。、；,")):
            lines = [subject.page.lines[subject.page.line_index(line.start)] for line in continued[0].split()]
            column = len(source.text[source.line_at(term.start).start : term.start].expandtabs())
            changes = tuple(Change(line, 0, line.indent, " " * column) for line in lines)
            yield Fault(continued[0].span(), message, changes, safe=False)


@rule("markup/encoding", "warning", reads="pages")
def encoding(subject: Subject) -> Iterator[Fault]:
    """Sphinx reads pages as UTF-8. One saved as GB18030 or UTF-16 is linted, but will not build.

    Sphinx 按 UTF-8 读取页面。保存为 GB18030 或 UTF-16 的页面可以检查，但无法构建。

    Wrong::

        这个文件保存为 GB18030。

    Right::

        这个文件保存为 UTF-8。
    """
    if (name := subject.page.source.encoding.upper().removesuffix("-LE").removesuffix("-BE")) != "UTF-8":
        yield whole(
            subject.page.lines[0],
            Text(f"saved as {name}; save it as UTF-8", f"文件编码是 {name}，请另存为 UTF-8"),
        )
