"""Examples that differ between the languages, or that one lacks."""

from __future__ import annotations

from collections.abc import Iterator

from twindoc.api.english import English
from twindoc.document import Block, Kind
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Fault, rule
from twindoc.lint.rules.parity import facts
from twindoc.lint.rules.parity.quoting import differs
from twindoc.lint.rules.parity.sides import Half, one_sided, sides
from twindoc.project.messages import Text
from twindoc.text.lines import Line

_SAME_EXAMPLE = 0.6  # the share of their statements that two versions of one example have in common
_DIFFERENT = Text("this example differs from the English", "这个示例与英文的不同")


def _code(side: Half) -> list[Block]:
    """A block in no stated language may be anything."""
    stated = (block for block in side.within if block.language or block.kind is Kind.SESSION)
    return [block for block in stated if block.may_be_python and block.body]


def _statements(block: Block) -> list[str]:
    return facts.statements("\n".join(line.text for line in block.body))


def _variant(block: Block, partners: list[Block]) -> Block | None:
    """Its English, if that is the same example and not another in its place."""
    own = set(_statements(block))
    for other in partners:
        theirs = set(_statements(other))
        if other.may_be_python and other.body and len(own & theirs) >= _SAME_EXAMPLE * len(own | theirs):
            return other
    return None


def _first_difference(ours: Block, theirs: Block, english: English) -> Fault:
    def first_unshared(block: Block, other: Block) -> Line:
        shared = set(_statements(other))
        return next(
            (line for line in block.body if not shared.issuperset(facts.statements(line.text))), block.body[0]
        )

    return differs(ours.lines[0].strip(), _DIFFERENT, english, first_unshared(theirs, ours).strip())


@rule("parity/example", "warning", language="zh", pages_only=True)
def example(context: Context) -> Iterator[Fault]:
    """Both languages show the same examples. Comments, layout and shown output may differ.

    两种语言的示例应相同，注释、排版和输出可以不同。

    Wrong::

        EN >>> f(1)
        EN 2

        .. py:function:: lib.f(x)

        返回两倍。

        >>> f(2)
        4

    Right::

        EN >>> f(1)
        EN 2

        .. py:function:: lib.f(x)

        返回两倍。

        >>> f(1)  # 两倍
        2
    """
    # Code without prompts in a description is an illustration, often pseudo-code.
    snippets = [b for api in context.apis for b in api.description if b.body and ">>>" not in b.body[0].text]
    for ours, theirs, english in sides(context):
        known = [*map(_statements, _code(theirs)), *map(facts.statements, english.examples)]
        mention = next((block.body[0] for block in _code(theirs)), english.first_example or theirs.top)
        if not known:
            continue
        for block in _code(ours):
            own = _statements(block)
            if own in known or block in snippets:
                continue
            if twin := _variant(block, context.partners.get(block, [])):
                yield _first_difference(block, twin, english)
            elif context.apis:
                yield differs(block.lines[0].strip(), _DIFFERENT, english, mention)
        copies = ours.all(Kind.COPY) or any(block.run and block.run.has_copy for block in ours.within)
        has_example = copies or _code(ours) or any(">>>" in line.text for line in ours.lines)
        if not has_example:
            yield from one_sided(ours, theirs, english, [], [mention], Text("example", "个示例"))
    if context.twin:
        zh, en = (
            {c.target.text: c.target for c in listed if c.part != "text"}
            for listed in (context.document.copies, context.twin.copies)
        )
        if not en:
            return
        for target in sorted(zh.keys() - en.keys()):
            yield differs(zh[target], _DIFFERENT, English.of_page(context.twin), next(iter(en.values())))
