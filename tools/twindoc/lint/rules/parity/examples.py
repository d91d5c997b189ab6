"""Examples that differ between the languages, or that one lacks."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from twindoc.api.english import English
from twindoc.document import Block, Document, Kind
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Fault, rule
from twindoc.lint.rules.parity.quoting import differs
from twindoc.lint.rules.parity.sides import Half, sides
from twindoc.project.messages import Text
from twindoc.text.lines import Line

_SAME_EXAMPLE = 0.6  # the share of their statements that two versions of one example have in common
_TOKEN = re.compile(r"'[^'\n]*'|\w+|[^\s\\,()\[\]{}]")  # brackets and commas come and go with the layout
_COMMENT_OR_STRING = re.compile(r"""#.*|("{3}|'{3})[\s\S]*?\1|(?P<string>["'])(?:\\.|[^\\\n])*?(?P=string)""")
_ASSIGNED = re.compile(r"^[ >.]*(\w+) = ", re.MULTILINE)
_LACKING = Text("only the English has this example", "只有英文有这个示例")
_DIFFERENT = Text("this example differs from the English", "这个示例与英文的不同")


def _code(side: Half) -> list[Block]:
    """A block in no stated language may be anything."""
    stated = (block for block in side.within if block.language or block.kind is Kind.SESSION)
    return [block for block in stated if block.may_be_python and block.body]


def _statements(code: str) -> list[str]:
    """An example's code, without prompts, layout, shown output and the words that a translator may change."""
    lines = [line.strip() for line in code.split("\n")]
    if any(line.startswith(">>>") for line in lines):
        lines = [line[3:] for line in lines if line.startswith((">>>", "... "))]
    bare = _COMMENT_OR_STRING.sub(_without_words, "\n".join(lines))
    return re.sub(r"[^\S\n]", "", bare).split()


def _without_words(match: re.Match[str]) -> str:
    """A comment or a docstring goes, a message is emptied, and a value such as 'mean' stays."""
    if match["string"] is None:
        return ""
    return match[0] if re.fullmatch(r"[!-~]*", match[0]) else "''"


def _is_version(ours: str, theirs: str) -> bool:
    """Of the same example, and not another in its place."""
    own, other = set(_statements(ours)), set(_statements(theirs))
    return len(own & other) >= _SAME_EXAMPLE * len(own | other)


def _tokens(code: str) -> Counter[str]:
    return Counter(_TOKEN.findall("\n".join(_statements(code)).replace('"', "'")))


def _only_in(code: str, other: str) -> set[str]:
    """Its tokens beyond those of the other, but for its messages and the names of its variables."""
    return (_tokens(code) - _tokens(other)).keys() - {"''", *_ASSIGNED.findall(code)}


def _line_with(tokens: set[str], lines: Sequence[Line]) -> Line:
    return next((line for line in lines if not tokens.isdisjoint(_tokens(line.text))), lines[0]).strip()


@rule("parity/example", "warning", language="zh", pages_only=True)
def example(context: Context) -> Iterator[Fault]:
    """An example has another name or value than its English, or the page lacks the examples altogether.
    Comments, messages, layout, shown output and added lines may differ.

    示例中的名称或取值与英文的不同，或者整个页面都没有示例。注释、提示文字、排版、输出和增加的行可以不同。

    Wrong::

        EN >>> f(1)
        EN 2

        .. py:function:: lib.f(x)

        返回两倍。

    Right::

        ...
        返回两倍。

        >>> f(1)  # 两倍
        2
    """
    page = context.document
    has_example = page.copies or ">>>" in page.source.text or any(block.is_code for block in page.blocks)
    for ours, theirs, english in sides(context):
        listed = [*(block.body for block in _code(theirs)), *(each.lines for each in english.examples)]
        if not listed:
            continue
        mention = listed[0][0]
        if not has_example:
            yield differs(ours.top, _LACKING, english, mention)
        for block in _code(ours):
            own = Line.join(block.body).text
            twin = next((each.body for each in context.partners.get(block, []) if each.may_be_python), ())
            versions = [Line.join(twin).text, *(each.code for each in english.examples)]
            differences = [
                (_only_in(own, code), _only_in(code, own)) for code in versions if _is_version(own, code)
            ]
            if differences and all(extra and lacking for extra, lacking in differences):
                extra, lacking = differences[0]
                place, mention = _line_with(extra, block.body), _line_with(lacking, twin or [mention])
                yield differs(place, _DIFFERENT, english, mention)
    if context.twin and (copied := _copied(context.twin)):
        for name, target in _copied(page).items():
            if name not in copied:
                yield differs(target, _DIFFERENT, English.of_page(context.twin), next(iter(copied.values())))


def _copied(page: Document) -> dict[str, Line]:
    return {copy.target.text: copy.target for copy in page.copies if copy.part != "text"}
