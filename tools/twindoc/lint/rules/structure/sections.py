"""The sections of an API page, and the form of its parameters."""

import re
from collections.abc import Iterator
from math import inf

from twindoc.api.entries import Entry, Head
from twindoc.api.record import Section
from twindoc.api.style import HEADINGS, OPTIONAL_MARK, Role
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Fault, fault, rule, whole
from twindoc.project.messages import Text

# Layers put their shapes on either side of their result.
_ORDER: dict[Role, int] = {"parameters": 0, "shape": 1, "returns": 1, "examples": 2}


@rule("structure/heading", "warning", language="zh", fixes=True, pages_only=True)
def heading(context: Context) -> Iterator[Fault]:
    """Sections have the project's headings: titles for the API itself, and bold lines within a member.

    各小节使用项目约定的标题：API 本身的小节用标题，成员内部的小节用粗体。

    Wrong::

        .. py:function:: lib.zero()

        返回值
        ::::::

        全零的 Tensor。

    Right::

        .. py:function:: lib.zero()

        返回
        ::::

        全零的 Tensor。
    """
    style = context.style
    for api in context.apis:
        for section in api.sections:
            wanted, word = style.heading(section.role), section.word.text
            alone = section.block not in section.blocks
            if section.role not in _ORDER or not (alone or section.form == "bold"):
                continue
            forms = {"titles": "bold" if api.owner else "title", "plain": "plain", "any": section.form}
            form = forms[style.sections]
            if form != section.form:
                advice = {
                    "title": Text(f"make {wanted} a section title", f"“{wanted}”应写成小节标题"),
                    "bold": Text(
                        f"within a member, write **{wanted}**", f"成员内部的小节应写作 **{wanted}**"
                    ),
                    "plain": Text(f"write {wanted}： on a line of its own", f"应单独一行写作“{wanted}：”"),
                }
                yield whole(section.heading, advice[form])
            elif word != wanted and word in HEADINGS[section.role]:
                message = Text(f'the heading is "{wanted}"', f"小节标题应为“{wanted}”")
                yield whole(section.word, message, wanted, safe=False)
            elif form != "plain" and alone and (colon := re.search("[:：]", section.heading.text)):
                message = Text("a heading ends with no colon", "小节标题后不加冒号")
                yield fault(section.heading, *colon.span(), message, "", safe=False)


@rule("structure/section-order", "warning", language="zh", pages_only=True)
def section_order(context: Context) -> Iterator[Fault]:
    """Parameters come first, then shapes and the result, then examples; only examples may come twice.

    小节的顺序是参数、形状与返回、代码示例；除代码示例外不应重复。

    Wrong::

        .. py:function:: lib.zero()

        返回
        ::::

        全零的 Tensor。

        返回
        ::::

        形状为 [1]。

    Right::

        .. py:function:: lib.zero()

        返回
        ::::

        全零的 Tensor，形状为 [1]。
    """
    for api in context.apis:
        sections = list(filter(_counts, api.sections))
        for index, section in enumerate(sections):
            word, rank = section.word.text, _ORDER.get(section.role, inf)
            later = [each for each in sections[:index] if _ORDER.get(each.role, 0) > rank]
            if section.role != "examples" and any(each.word.text == word for each in sections[:index]):
                yield whole(section.word, Text(f"there is already a {word} section", f"“{word}”小节重复出现"))
            elif later:
                other = later[0].word.text
                yield whole(section.word, Text(f"put {word} before {other}", f"“{word}”应放在“{other}”之前"))


def _counts(section: Section) -> bool:
    """A plain heading with text on its line, such as 形状：…, may be only a remark."""
    may_be_remark = section.form == "plain" and section.block in section.blocks and section.role != "returns"
    return section.role != "other" and not may_be_remark


def _house_head(entry: Entry, head: Head, separator: str) -> str:
    name = re.sub(r"\\?\*", r"\\*", head.name.text)
    kind = re.sub(r"\s*\|\s*", "|", entry.type)
    inside = f"{kind}，{OPTIONAL_MARK}".removeprefix("，") if entry.optional else kind
    described = head.run.text[head.end : head.end + 1] not in ("", "\n")
    return f"**{name}** ({inside})" + (separator if described else separator.rstrip())


@rule("structure/parameter-form", language="zh", fixes=True, pages_only=True)
def parameter_form(context: Context) -> Iterator[Fault]:
    """A parameter is written `- **x** (Tensor，可选) - …`; so is a typed item of the shapes or the result.

    参数写作 `- **x** (Tensor，可选) - …`，形状和返回小节中带类型的条目也一样。

    Wrong::

        .. py:function:: lib.relu(x)

        参数
        ::::

        - x（Tensor）：输入。

    Right::

        ...
        - **x** (Tensor) - 输入。
    """
    for api in context.apis:
        for section in api.sections:
            listed = section.role in ("parameters", "keywords")
            if not listed and section.role not in ("shape", "returns"):
                continue
            for entry in section.entries:
                head = entry.head
                if not head or not head.brackets or not (listed or head.bold):
                    continue
                written = head.run.text[: head.end]
                wanted = _house_head(entry, head, context.style.separator)
                # Other rules see to a half-width comma and to "optional"; shapes may also take a colon.
                accepted = [wanted, _house_head(entry, head, "：")] if section.role == "shape" else [wanted]
                mended = re.sub(f"[,，] *(?:{OPTIONAL_MARK}|optional)", f"，{OPTIONAL_MARK}", written)
                if mended not in accepted and not context.is_english_half(entry.text):
                    message = Text(f'write "{wanted.strip()} …"', f"应写作“{wanted.strip()} …”")
                    end = len(head.run.text) - len(head.run.text[head.end :].lstrip(",，、 "))
                    yield fault(head.run, 0, end, message, wanted, safe="\n" not in written)


@rule("structure/no-type", "warning", language="zh", pages_only=True)
def no_type(context: Context) -> Iterator[Fault]:
    """Each parameter gives its type.

    每个参数都应写明类型。

    Wrong::

        .. py:function:: lib.relu(x)

        参数
        ::::

        - **x** - 输入。

    Right::

        ...
        - **x** (Tensor) - 输入。
    """
    for api in context.apis:
        for entry in api.parameters:
            name = entry.name
            if entry.head and not entry.type and name in api.signature.defaults:  # *args needs no type
                message = Text(f"give the type: **{name}** (…)", f"缺少类型，应写作 **{name}** (类型)")
                yield whole(entry.name_at, message)


@rule("structure/pasted-example", "warning", pages_only=True)
def pasted_example(context: Context) -> Iterator[Fault]:
    """An API's example is copied from its docstring, so that it is written once and both languages agree.

    API 的示例应从文档字符串复制，这样只需写一次，中英文也不会不一致。

    Wrong::

        .. py:function:: lib.zero()

        代码示例
        ::::::::

        .. code-block:: python

            lib.zero()

    Right::

        .. py:function:: lib.zero()

        代码示例
        ::::::::

        .. copy-from:: lib.zero
    """
    for api in context.apis:
        for section in api.sections:
            for block in section.blocks:
                if section.role == "examples" and block.may_be_python:
                    message = Text(
                        f'move this example to the docstring and write ".. copy-from:: {api.name}"',
                        f"请把示例移到文档字符串中，这里写“.. copy-from:: {api.name}”",
                    )
                    yield Fault(block.span, message)
