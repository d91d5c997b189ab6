"""Prose that contradicts its own page."""

import re
from collections.abc import Iterator

from twindoc.api.style import Style
from twindoc.language.cues import IF
from twindoc.language.numerals import whole_number
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.prose import Prose, sentence_at
from twindoc.lint.engine.rule import Fault, fault, prose_rule, rule
from twindoc.project.messages import Text, did_you_mean
from twindoc.text.spelling import nearest

_NUMBER = r"-?\d+(?:\.\d+)?"
_GLOSSED = re.compile(
    rf"(?<![\w.第~-])(?<![第到至和或×x*] )(?P<said>{_NUMBER})(?: ?的[^\0-\xff，。；：、（）]{{1,5}})?"
    r" ?[(（]`*"
    rf"(?P<gloss>(?P<name>[a-z_]+)`* ?= ?(?P<value>{_NUMBER}))`*[)）]",
    re.ASCII,
)
_RANK = re.compile(r"(?<!\d)([123])[dD](?![a-z])")
_LAYOUT = re.compile(r"(?<![\w])(?:[NM]C(?P<first>D?HW)|N(?P<last>D?HW)C)(?![\w])", re.ASCII)
_ANY_LAYOUT = re.compile(r"\bN(?:C?D?HWC?|CL|LC)\b", re.ASCII)
_DEPTH = re.compile(
    r"(?<![\w])(?:kD|D_\{?(?:in|out)|(?:kernel|stride|dilation|pad|filter_size)_depth)(?![a-z])", re.ASCII
)
_COUNTED = re.compile(r"([两二三23](?= ?个)|\btwo|\bthree)(?: ?个(?:整数|整型|int)| integers)")
_PER_AXIS = ("size", "stride", "dilation")  # how the names of such parameters end
_OF_TENSORS = ("stop_gradient", "requires_grad")
_NEAR_NAME = 0.8  # the likeness from which a name is taken for a slip
_CONDITION = re.compile(
    rf"(?:{IF}) ?(?:参数)? ?(?::attr:)?`*(?P<name>[a-z]+(?:_[a-z]+)+)`*"
    r" ?(?:不?[为是]|设置?为|=+|is(?: not)?(?: set to)?) ?`*(?:True|False|None)\b",
    re.ASCII,
)


@prose_rule("claims/gloss")
def gloss(prose: Prose, style: Style) -> Iterator[Fault]:
    """A value and the gloss that follows it agree.

    数值应与紧随其后的括注一致。

    Wrong::

        使用大小为 2 的窗口（size = 0）。

    Right::

        使用大小为 2 的窗口（size = 2）。
    """
    for match in _GLOSSED.finditer(prose.run.text) if "=" in prose.run.text else ():
        said, name, value = match["said"], match["name"], match["value"]
        is_position = re.search("axis|axes|dim|index|idx", name)  # "the axis of size 3 (axis = 1)"
        if float(said) != float(value) and not is_position and prose.run.masked[match.start()] == said[0]:
            message = Text(
                f"the sentence says {said}, but its gloss says {name} = {value}",
                f"正文写的是 {said}，括注却是 {name} = {value}",
            )
            yield fault(prose.run, *match.span("gloss"), message)


@rule("claims/wrong-rank")
def wrong_rank(context: Context) -> Iterator[Fault]:
    """The page of a 1-D, 2-D or 3-D op speaks of as many spatial axes. Text pasted from a sibling does not.

    一维、二维或三维算子的页面应只提到相应个数的空间维度。从同类页面复制来的文字常常不符。

    Wrong::

        .. py:function:: lib.conv2d(x)

        输入为 NCDHW 格式。

    Right::

        .. py:function:: lib.conv2d(x)

        输入为 NCHW 格式。
    """
    for api in context.apis:
        named = _RANK.search(api.short)
        if not named:
            continue
        rank, declared = int(named[1]), api.signature.line.text
        for run in api.runs:
            for match in _misfits(run.text, rank):
                if match[0] not in declared:
                    en, zh = f"{match[0]} does not fit a {rank}-D op", f"{match[0]} 与 {rank} 维算子不符"
                    yield fault(run, *match.span(), Text(en, zh))
        for entry in api.parameters:
            if not entry.name.rstrip("s").endswith(_PER_AXIS):
                continue
            for match in _COUNTED.finditer(entry.text.text):
                if whole_number(match[1]) != rank:
                    message = Text(
                        f"a {rank}-D op takes {rank} of these for {entry.name}",
                        f"{rank} 维算子的 {entry.name} 应是 {rank} 个整数",
                    )
                    yield fault(entry.text, *match.span(), message)


def _misfits(text: str, rank: int) -> Iterator[re.Match[str]]:
    layouts = [match for match in _LAYOUT.finditer(text) if len(match["first"] or match["last"]) != rank]
    depths = list(_DEPTH.finditer(text)) if rank < 3 else []
    for match in layouts + depths:
        sentence = sentence_at(text, match.start())
        speaks_of_sibling = rank == 1 and set(_RANK.findall(sentence)) - {"1"}
        lists_every_rank = len(set(map(len, _ANY_LAYOUT.findall(sentence)))) > 1
        if not speaks_of_sibling and not lists_every_rank:
            yield match


@rule("claims/no-such-parameter", "warning")
def no_such_parameter(context: Context) -> Iterator[Fault]:
    """The text says what happens when a parameter is True, False or None, but the API has no such parameter.

    正文说明某个参数为 True、False 或 None 时的行为，而这个 API 没有该参数。

    Wrong::

        .. py:function:: lib.linear(x, bias=None)

        如果 bias_attr 不为 None，则加上偏置。

    Right::

        .. py:function:: lib.linear(x, bias=None)

        如果 bias 不为 None，则加上偏置。
    """
    text = context.document.source.text
    for api in context.apis:
        if not api.signature.parameters or api.signature.is_open or api.owner:
            continue
        for run in (run for run in api.runs if "_" in run.text):
            for match in _CONDITION.finditer(run.text):
                name = match["name"]
                if name in context.names or name in _OF_TENSORS or re.search(rf"(?:\.|\*\*){name}", text):
                    continue
                meant = nearest(name, api.signature.names, cutoff=_NEAR_NAME)
                # `a_b=True` often tells of another API's setting, and a layer's call has parameters too.
                in_entry = any(run in entry.block.runs() for entry in api.parameters)
                is_own = "=" not in match[0] and (api.kind != "class" or in_entry)
                if meant or is_own:
                    en, zh = f"{api.short} has no parameter {name}", f"{api.short} 没有 {name} 这个参数"
                    yield fault(run, *match.span("name"), Text(en, zh).then(did_you_mean(meant)))
