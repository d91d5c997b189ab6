"""Layouts and kinds of tensor that only one language names."""

from __future__ import annotations

import re
from collections.abc import Iterator

from twindoc.alignment.matching import Bag
from twindoc.api.record import Api
from twindoc.document import Kind
from twindoc.language.stems import WORD, stem
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Fault, rule
from twindoc.lint.rules.parity import facts
from twindoc.lint.rules.parity.parameters import entry_pairs
from twindoc.lint.rules.parity.quoting import differs, only_in
from twindoc.project.messages import Text
from twindoc.text.lines import Line


@rule("parity/layouts", "warning", language="zh", pages_only=True)
def layouts(context: Context) -> Iterator[Fault]:
    """Both languages name the same layouts, such as NCHW.

    两种语言提到的数据布局（如 NCHW）应相同。

    Wrong::

        EN Takes NCHW or NHWC.

        .. py:function:: lib.f(x)

        输入为 NCHW 格式。

    Right::

        EN Takes NCHW or NHWC.

        .. py:function:: lib.f(x)

        输入为 NCHW 或 NHWC 格式。
    """
    for api, english in context.english:
        zh, en = facts.layouts(api.runs), facts.layouts(english.api.runs)
        if zh and en and zh.keys() != en.keys():
            lacking, extra = [name for name in en if name not in zh], [name for name in zh if name not in en]
            yield differs(
                zh[next(iter(extra or zh))], only_in(lacking, extra), english, en[next(iter(lacking or en))]
            )


@rule("parity/name-left-out", "warning", language="zh", pages_only=True)
def name_left_out(context: Context) -> Iterator[Fault]:
    """The English description, or a parameter's, names a kind of tensor that its Chinese leaves out.

    英文的描述或参数说明提到了某种 Tensor，对应的中文却没有。

    Wrong::

        EN Both tensors are SparseCooTensors.

        .. py:function:: lib.f(x)

        输入和输出都是 Tensor。

    Right::

        EN Both tensors are SparseCooTensors.

        .. py:function:: lib.f(x)

        输入和输出都是 SparseCooTensor。
    """
    for api, english in context.english:
        zh, en = _paragraphs(api), _paragraphs(english.api)
        notes = [
            run for each in api.sections if each.role == "other" for b in each.blocks for run in b.runs()
        ]
        parts = [(zh + notes, en)] if zh and not api.only_points else []
        parts += [
            ([a.text, *filter(None, [a.bracketed])], [b.text])
            for a, b, side in entry_pairs(context)
            if side is english
        ]
        for ours, theirs in parts:
            chinese = " ".join(line.text for line in (*ours, api.signature.line))
            for name, mention in facts.tensor_types(theirs).items():
                if not _is_said(context, name, chinese):
                    message = Text(f"the Chinese leaves out {name}", f"中文漏掉了 {name}")
                    yield differs(ours[0], message, english, mention)


def _paragraphs(api: Api) -> list[Line]:
    """The description, without a title in bold or the notes, which are compared on their own."""
    blocks = [
        block
        for block in api.description
        if block.kind in (Kind.PARAGRAPH, Kind.BULLET_LIST, Kind.NUMBERED_LIST)
    ]
    return [run for block in blocks for run in block.runs() if not re.fullmatch(r"\*\*[^*]+\*\*", run.text)]


def _is_said(context: Context, name: str, chinese: str) -> bool:
    """The word before Tensor is enough: “Csr 格式” says SparseCsrTensor, and “分布式” DistTensor."""
    if any(internal in name for internal in context.style.internal_types):
        return True
    kind = stem(WORD.findall(name)[-2])
    return any(said.startswith(kind) for said in Bag.of(chinese, context.lexicon).stems)
