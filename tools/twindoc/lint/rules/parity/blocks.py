"""Formulas, figures, notes and examples that one language lacks. Guides are compared as whole pages."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from twindoc.api.english import English
from twindoc.document import Block, Document, Kind
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Fault, rule
from twindoc.lint.rules.parity import facts
from twindoc.lint.rules.parity.quoting import differs
from twindoc.project.messages import Text
from twindoc.text.lines import Line

_DIFFERENT = Text("this example differs from the English", "这个示例与英文的不同")
_REMARK = re.compile(r"注意|注[:：解释]|警告|提示|备注|\b(?:Note|NOTE|Notes|Notice|NOTICE|Warning|WARNING)\b")
_ASIDES = (Kind.IMAGE, Kind.MATH, Kind.NOTE)
_NAMES = re.compile(r":ref:|\b(?!\w*api_)[a-z]+(?:_[a-z]+)+\b", re.ASCII)  # what survives translation
_DEPRECATED = re.compile(
    r"\.\. deprecated::|[该此本] ?(?:API|接口|函数|类|方法)[^\n。，]{0,30}(?:废弃|弃用)"
    r"|\b(?:API|function|class|method|module)\b[^\n]{0,80}\b(?:is|has been|will be) deprecated"
)


@dataclass
class _Side:
    top: Line  # where something that is lacking is reported
    blocks: list[Block]
    described: set[Block]  # those before any section

    def all(self, *kinds: Kind) -> list[Block]:
        return [block for block in self.within if block.kind in kinds]

    @cached_property
    def within(self) -> list[Block]:
        return [inner for block in self.blocks for inner in block.walk()]

    @cached_property
    def lines(self) -> list[Line]:
        return [line for block in self.within for line in (block.run, *block.lines) if line]


def sides(context: Context) -> Iterator[tuple[_Side, _Side, English]]:
    """The Chinese, then the English. A page that only points to another has nothing to compare."""
    for api, english in context.english:
        if not api.only_points:
            blocks = english.api.blocks + (english.around.api.blocks if english.around else [])
            headings = [section.block for section in api.sections if section.role == "other"]
            # A docstring is read without its examples, and so without the figures and notes between them.
            examples = api.section("examples") if english.description else None
            asides = [each for each in examples.blocks if each.kind in _ASIDES] if examples else []
            yield (
                _Side(
                    api.signature.line,
                    [each for each in api.blocks if each not in asides] + headings,
                    {*api.description},
                ),
                _Side(_top(english.page), blocks, {*blocks}),
                english,
            )
    if context.twin and not context.apis:
        ours, theirs = (
            _Side(_top(page), [page.root], {page.root}) for page in (context.document, context.twin)
        )
        yield ours, theirs, English.of_page(context.twin)


def _top(page: Document) -> Line:
    is_text = (
        run for run in page.runs if run.block.parent and run.block.parent.kind in (Kind.ROOT, Kind.SECTION)
    )
    return next(is_text, page.lines[0])


def _lacking(
    ours: _Side, theirs: _Side, english: English, zh: list[Line], en: list[Line], noun: Text
) -> Iterator[Fault]:
    if en:
        yield differs(
            ours.top, Text(f"only the English has this {noun.en}", f"只有英文有这{noun.zh}"), english, en[0]
        )
    if zh:
        yield differs(
            zh[0], Text(f"only the Chinese has this {noun.en}", f"只有中文有这{noun.zh}"), english, theirs.top
        )


def _unmatched(side: _Side, other: _Side) -> list[Line]:
    """Formulas are spelt freely, so one is lacking only if the other side has fewer, and none like it."""
    listed = list(facts.formulas(side.blocks))
    if len(listed) <= len(list(facts.formulas(other.blocks))):
        return []
    written = [
        piece for line in other.lines if "=" in line.text for piece in line.split() if "=" in piece.text
    ]
    texts = [each.text for each in (*facts.formulas(other.blocks, inline=True), *written)]
    return [each.strip() for each in listed if not any(facts.is_like(each.text, text) for text in texts)]


@rule("parity/formula", "warning", language="zh", pages_only=True)
def formula(context: Context) -> Iterator[Fault]:
    """A displayed formula is in both languages.

    单独成行的公式在两种语言中都应出现。

    Wrong::

        EN Doubles.
        EN
        EN .. math:: y = 2x

        .. py:function:: lib.f(x)

        返回两倍。

    Right::

        EN Doubles.
        EN
        EN .. math:: y = 2x

        .. py:function:: lib.f(x)

        返回两倍，即 :math:`y = 2x`。
    """
    for ours, theirs, english in sides(context):
        zh, en = _unmatched(ours, theirs), _unmatched(theirs, ours)
        yield from _lacking(ours, theirs, english, zh, en, Text("formula", "个公式"))


@rule("parity/figure", "warning", language="zh", pages_only=True)
def figure(context: Context) -> Iterator[Fault]:
    """Both languages have as many figures.

    两种语言的插图数量应相同。

    Wrong::

        EN Doubles.
        EN
        EN .. image:: https://example.org/f.png

        .. py:function:: lib.f(x)

        返回两倍。

    Right::

        EN Doubles.
        EN
        EN .. image:: https://example.org/f.png

        .. py:function:: lib.f(x)

        返回两倍。

        .. image:: https://example.org/f.png
    """
    for ours, theirs, english in sides(context):
        zh, en = (
            [block.lines[0].strip() for block in side.all(Kind.IMAGE, Kind.LEGEND) if block.lines]
            for side in (ours, theirs)
        )
        yield from _lacking(ours, theirs, english, zh[len(en) :], en[len(zh) :], Text("figure", "张插图"))


@rule("parity/note", "warning", language="zh", pages_only=True)
def note(context: Context) -> Iterator[Fault]:
    """A note or a warning in one language has its counterpart in the other.

    一种语言中的提示或警告，在另一种语言中也应出现。

    Wrong::

        EN Doubles.
        EN
        EN Note:
        EN     It has no gradient.

        .. py:function:: lib.f(x)

        返回两倍。

    Right::

        EN Doubles.
        EN
        EN Note:
        EN     It has no gradient.

        .. py:function:: lib.f(x)

        返回两倍。

        .. note:: 不计算梯度。
    """
    for ours, theirs, english in sides(context):
        zh, en = (_unanswered_notes(side, other) for side, other in ((ours, theirs), (theirs, ours)))
        yield from _lacking(ours, theirs, english, zh, en, Text("note", "条提示"))


def _paragraphs(side: _Side) -> int:
    """Outside lists, and so without the parameters and the result."""
    prose = (block for block in side.blocks if block in side.described or block.kind is Kind.NOTE)
    prose = (block for block in prose if not block.is_list)
    return sum(len(block.runs()) for block in prose if not (block.run and block.run.has_copy))


def _unanswered_notes(side: _Side, other: _Side) -> list[Line]:
    """Two notes may be merged, or one written as plain text; so a side lacks one only if it says less."""
    if not side.all(Kind.NOTE) or _paragraphs(other) >= _paragraphs(side):
        return []
    answers = other.all(Kind.NOTE)
    plain = any(_REMARK.search(line.text) for line in other.lines)
    found = []
    for block in side.all(Kind.NOTE):
        text = " ".join(run.text for run in block.runs())
        names = set(_NAMES.findall(text))
        in_prose = names and any(all(name in line.text for name in names) for line in other.lines)
        # A warning may be answered by a note, but is not merged into another.
        has_own = len(answers) >= len(side.all(Kind.NOTE)) or any(each.name == "warning" for each in answers)
        is_answered = plain or in_prose or (has_own if block.name == "warning" else answers)
        if not is_answered and not re.search("deprecated|废弃|弃用", text):
            found.append(next(iter(block.runs()), block.lines[0].strip()))
    return found


@rule("parity/deprecation", "warning", language="zh", pages_only=True)
def deprecation(context: Context) -> Iterator[Fault]:
    """If one language says that the API is deprecated, so does the other.

    一种语言说明 API 已弃用时，另一种语言也应说明。

    Wrong::

        EN This function is deprecated.

        .. py:function:: lib.f(x)

        返回两倍。

    Right::

        EN This function is deprecated.

        .. py:function:: lib.f(x)

        返回两倍。该函数已弃用。
    """
    for ours, theirs, english in sides(context):
        zh, en = (
            [line.cut(*m.span()) for line in side.lines if (m := _DEPRECATED.search(line.text))]
            for side in (ours, theirs)
        )
        said = [
            any(re.search("[Dd]eprecated|废弃|弃用", line.text) for line in side.lines)
            for side in (ours, theirs)
        ]
        noun = Text("deprecation notice", "条弃用说明")
        yield from _lacking(ours, theirs, english, [] if said[1] else zh, [] if said[0] else en, noun)


def _code(side: _Side) -> list[Block]:
    """A block in no stated language may be anything."""
    stated = (block for block in side.within if block.language or block.kind is Kind.SESSION)
    return [block for block in stated if block.may_be_python and block.body]


def _statements(block: Block) -> list[str]:
    return facts.statements("\n".join(line.text for line in block.body))


def _nearest(own: list[str], others: list[Block]) -> Block | None:
    """A guide's blocks come in any order, some in one language only, so they pair by what they hold."""

    def likeness(block: Block) -> float:
        theirs = set(_statements(block))
        return len(theirs.intersection(own)) / max(1, len(theirs.union(own)))

    best = max(others, key=likeness, default=None)
    return best if best and likeness(best) >= 0.6 else None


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
            if twin := _nearest(own, _code(theirs)):
                yield _first_difference(block, twin, english)
            elif context.apis:
                yield differs(block.lines[0].strip(), _DIFFERENT, english, mention)
        copies = ours.all(Kind.COPY) or any(block.run and block.run.has_copy for block in ours.within)
        has_example = copies or _code(ours) or any(">>>" in line.text for line in ours.lines)
        if not has_example:
            yield from _lacking(ours, theirs, english, [], [mention], Text("example", "个示例"))
    if context.twin:
        zh, en = (
            {c.target.text: c.target for c in listed if c.part != "text"}
            for listed in (context.document.copies, context.twin.copies)
        )
        if not en:
            return
        for target in sorted(zh.keys() - en.keys()):
            yield differs(zh[target], _DIFFERENT, English.of_page(context.twin), next(iter(en.values())))
