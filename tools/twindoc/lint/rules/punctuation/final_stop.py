"""Sentences of an API page that do not end."""

import re
from collections.abc import Iterator

from twindoc.api.entries import item_head
from twindoc.document import CODE, MARK, Block, Kind, Run
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.prose import VALUE
from twindoc.lint.engine.rule import Fault, fault, rule
from twindoc.project.messages import Text
from twindoc.text.characters import HAS_HAN, is_han
from twindoc.text.lines import Change


def _closed_runs(context: Context) -> Iterator[Run]:
    """Runs that end a sentence: nothing that follows could carry it on."""
    label = context.style.heading("returns") + "："
    for block in context.document.all(Kind.ITEM):
        if (head := item_head(block)) and head.brackets and head.bold:
            last = block.children[-1]
            if last.run and head.end < len(head.run.text):
                yield last.run
    for api in (each for each in context.apis if each.kind not in ("attribute", "data")):  # often just named
        returned = api.section("returns")
        for blocks in (api.description, returned.blocks if returned else []):
            for block, following in zip(blocks, [*blocks[1:], None], strict=False):
                if block.run and block.kind is Kind.PARAGRAPH and not _carries_on(following):
                    is_sentence = block is blocks[0] or re.search("[，。]", block.run.masked)
                    if is_sentence and block.run.masked[0] != MARK and not block.run.text.startswith(label):
                        yield block.run


def _carries_on(block: Block | None) -> bool:
    if block is None or block.name in ("note", "warning"):
        return False
    return block.run is None or not HAS_HAN.search(block.run.masked)


@rule("punctuation/no-final-stop", "warning", language="zh", fixes=True, pages_only=True)
def no_final_stop(context: Context) -> Iterator[Fault]:
    """On an API page, the description, each parameter and the result end with a full stop, unless a
    list or a formula carries the sentence on.

    API 页面的描述、每个参数和返回值都应以句号结尾，后面紧跟列表或公式的除外。

    Wrong::

        .. py:function:: lib.relu(x)

        逐元素计算 ReLU

    Right::

        .. py:function:: lib.relu(x)

        逐元素计算 ReLU。
    """
    if not context.apis:
        return
    message = Text('the sentence has no final stop; end it with "。"', "句末缺少句号“。”")
    for run in _closed_runs(context):
        if run.text.endswith("。") or run not in context.chinese:
            continue
        prose = context.chinese[run]
        start = prose.head.end if prose.head else 0
        if not HAS_HAN.search(prose.text, start) or run.has_copy or "`" in run.without():
            continue
        end, last = len(run.text), prose.before(len(run.text))
        if last in "，；、" and prose.head:
            yield fault(run, end - 1, end, message, "。" if run.text[-1] == last else None)
        elif re.match(f"[\\w{CODE}{VALUE}%）]", last) and not re.search(r"[。！？][）”]$|\.\.\.$", run.text):
            after_address = re.search(r"://\S*[^`_]$", run.text[-300:], re.ASCII) and not is_han(last)
            stop = Change(run, end, end, " 。" if after_address else "。")
            yield Fault(run.span(end - 1, end), message, (stop,))
