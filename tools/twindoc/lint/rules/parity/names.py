"""Layouts and kinds of tensor that only one language names."""

import re
from collections.abc import Iterable, Iterator

from twindoc.alignment.matching import Bag
from twindoc.document import Kind
from twindoc.language.sentences import BREAK
from twindoc.language.stems import WORD, stem
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Fault, rule
from twindoc.lint.rules.parity.quoting import differs, only_in
from twindoc.project.messages import Text
from twindoc.text.lines import Line

LAYOUT = re.compile(r"(?<![A-Za-z])(?:NCD?HW|ND?HWC|NCL|NLC)(?![A-Za-z])")
_TENSOR_TYPE = re.compile(r"(?<![\w./])(?:[A-Z][a-z]+)+Tensors?\b", re.ASCII)  # such as SparseTensor


def mentions(pattern: re.Pattern[str], texts: Iterable[Line]) -> dict[str, Line]:
    """Each thing that the pattern finds, with its first mention."""
    found: dict[str, Line] = {}
    for text in texts:
        for match in pattern.finditer(text.text):
            mention = text.cut(*match.span(match.lastindex or 0))
            found.setdefault(mention.text, mention)
    return found


@rule("parity/layouts", "warning", language="zh", pages_only=True)
def layouts(context: Context) -> Iterator[Fault]:
    """Both languages name the same layouts, such as NCHW.

    两种语言提到的数据布局（如 NCHW）应相同。

    Wrong::

        EN Takes NCHW or NHWC.

        .. py:function:: lib.f(x)

        输入为 NCHW 格式。

    Right::

        ...
        输入为 NCHW 或 NHWC 格式。
    """
    for api, english in context.english:
        zh, en = mentions(LAYOUT, api.runs), mentions(LAYOUT, english.api.runs)
        if zh and en and zh.keys() != en.keys():
            lacking, extra = [name for name in en if name not in zh], [name for name in zh if name not in en]
            place, mention = zh[next(iter(extra or zh))], en[next(iter(lacking or en))]
            yield differs(place, only_in(lacking, extra), english, mention)


@rule("parity/name-left-out", "warning", language="zh", pages_only=True)
def name_left_out(context: Context) -> Iterator[Fault]:
    """The English description, or a parameter's, names a kind of tensor that its Chinese leaves out.

    英文的描述或参数说明提到了某种 Tensor，对应的中文却没有。

    Wrong::

        EN Both tensors are SparseCooTensors.

        .. py:function:: lib.f(x)

        输入和输出都是 Tensor。

    Right::

        ...
        输入和输出都是 SparseCooTensor。
    """
    for compared in context.comparisons:
        api, chinese = compared.api, compared.chinese
        if not api or compared.part not in ("description", "parameter") or not chinese.text:
            continue
        for name, mention in mentions(_TENSOR_TYPE, [compared.english]).items():
            types = [entry.type for entry in api.parameters if entry.name == compared.name]
            notes = [run.text for block in api.blocks if block.kind is Kind.NOTE for run in block.runs()]
            if not _is_said(context, name, " ".join([chinese.text, *types, *notes, api.signature.line.text])):
                message = Text(f"the Chinese leaves out {name}", f"中文漏掉了 {name}")
                first_paragraph = chinese.cut(0, len(chinese.text.partition(BREAK)[0]))
                yield differs(first_paragraph, message, compared.origin, mention)


def _is_said(context: Context, name: str, chinese: str) -> bool:
    """The word before Tensor is enough: “Csr 格式” says SparseCsrTensor, and “分布式” DistTensor."""
    if any(internal in name for internal in context.style.internal_types):
        return True
    kind = stem(WORD.findall(name)[-2])
    return any(said.startswith(kind) for said in Bag.of(chinese, context.lexicon).stems)
