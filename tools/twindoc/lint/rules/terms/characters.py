"""Wrong characters. Only the author knows what was meant, so no fix here is safe."""

import re
from collections.abc import Iterator

from twindoc.api.style import Style
from twindoc.document import Run
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.prose import Prose, sentence_at
from twindoc.lint.engine.rule import Fault, fault, prose_rule, rule
from twindoc.lint.rules.terms.homophones import Evidence, evidence_of, slips_in
from twindoc.lint.rules.terms.wording import is_quoted
from twindoc.project.messages import Text
from twindoc.text.characters import HAN, count_han

_REACH = 3  # characters by which a word of the glossary may stick out of a slip
# Slips whose characters are common neighbours too, so that no count gives them away.
_MISTAKEN = re.compile(
    r"制[定订](?![者权了出中])(?P<指定>)"
    r"|或(?:这(?![个些种样类一两几三是里么其部批组段张条项次行列块份套层位])|着(?![色重手陆眼力]))(?P<或者>)"
    r"|改(?<![^\s，。；：、（,则果当若]改)(?=(?:参数|函数|接口|方法|属性|选项|算子|变量)[的为是会将在用可表只仅必])(?P<该>)"
)
_LAID_DOWN = re.compile(
    "[规原准]则|计划|标准|规[范划定]|策略|方案|政策|协议|制度|目标|约定|流程|路线|法[律规]|指南"
)
_SHORTEST_PHRASE = 4  # characters; grammar doubles shorter ones, as in 研究研究
# Whole clauses, or a phrase within one. A sentence may take up the last to go on from it.
# 的 nests a noun in itself, and 一个字一个字 means one by one.
_REPEATED = re.compile(
    r"(?<![^，。；：！？\s])(\S.{3,200}?)(?:，\s*\1(?![^，。；：！？])|[。；！？]\s*\1(?![^。；：！？]))"
    rf"|((?:(?![的一])[{HAN}]){{{_SHORTEST_PHRASE},30}})\2"
)
_MANNERS = """
    自动 手动 正确 准确 精确 快速 迅速 高效 有效 方便 便捷 灵活 轻松 容易 简单 直接 间接 直观 清晰 清楚
    详细 完整 充分 合理 安全 稳定 顺利 正常 独立 单独 动态 显式 隐式 随机 均匀 递归 并行 同步 异步
    不断 逐步 反复 自由 任意 深入 显著 极大 更好 很好 更快
""".split()  # noqa: SIM905
_ADVERB = re.compile(
    rf"(?:可以|能够|(?<![功性可智])能|(?<![机社])会|以便|从而|(?<![原本未带后出起年以])来|帮助(?:用户|[你您]|我们))"
    rf"(?:更加?|很|非常|十分|较为?)?(?:{'|'.join(_MANNERS)})(的)(?=[一-鿿]{{2}})(?![方情话时结形效])"
)


@rule("terms/wrong-character", "warning", language="zh", fixes=True)
def wrong_character(context: Context) -> Iterator[Fault]:
    """A word that sounds like the one that fits, as input methods produce; or a character doubled.

    输入法造成的同音别字，或者重复的字。

    Wrong::

        这个函函数按制定的顺序读取文件。

    Right::

        这个函数按指定的顺序读取文件。
    """
    if context.document.is_traditional:
        return
    for run, prose in context.chinese.items():
        found = dict(_mistaken(context, prose.text))
        for (start, end), meant in _unlikely(context, run, prose.text):
            if not any(first < end and start < last for first, last in found):
                found[start, end] = meant
        for (start, end), meant in found.items():
            if not _is_settled(context, run, start, end):
                written = run.text[start:end]
                message = Text(
                    f'"{written}" looks like a slip for "{meant}"', f"“{written}”疑为“{meant}”之误"
                )
                yield fault(run, start, end, message, None if "\n" in written else meant, safe=False)


def _mistaken(context: Context, text: str) -> Iterator[tuple[tuple[int, int], str]]:
    for match in _MISTAKEN.finditer(text):
        start = match.start()
        may_be_slip = context.apis or text.startswith("的", match.end())  # a guide may lay anything down
        is_verb = not may_be_slip or _LAID_DOWN.search(sentence_at(text, start))
        if match.lastgroup != "指定" or not (is_verb or text[start - 1 : start + 1] in context.lexicon):
            yield match.span(), match.lastgroup or ""


def _unlikely(context: Context, run: Run, text: str) -> Iterator[tuple[tuple[int, int], str]]:
    lexicon, page = context.lexicon, context.document.prose
    for slip in slips_in(text, lexicon):
        written, passage = text[slip.start : slip.end], context.comparison_at(run.offsets[slip.start])
        english = evidence_of(passage.chinese.text, passage.english.text, lexicon) if passage else Evidence()
        is_habit = len(slip.meant) > 1 and page.count(written) > 1
        if written == "制定" or (is_habit and not slip.is_in_english(english, lexicon)):
            continue  # 制定 is often right, and is judged by its sentence
        if len(written) == 1 and not context.apis and not text.startswith("的", slip.end):
            continue  # it may be a verb, or a measure word
        if slip.is_sure(written, english, lexicon, page if context.apis else ""):
            yield (slip.start, slip.end), slip.meant


def _is_settled(context: Context, run: Run, start: int, end: int) -> bool:
    """It is quoted, or the glossary has a word on it: as a term, or as a typo that is reported as such."""
    written, around = run.text[start:end], run.text[max(0, start - _REACH) : end + _REACH]
    near = (word for word in context.glossary.chinese_words if word in around)
    return is_quoted(run, start, end) or any(written in word or word in written for word in near)


@prose_rule("terms/repeated", "warning", fixes=True)
def repeated(prose: Prose, style: Style) -> Iterator[Fault]:
    """A phrase, a clause or a sentence stands twice in a row.

    同一个短语、分句或句子连续出现了两次。

    Wrong::

        如果文件不存在，如果文件不存在，我们可以我们可以新建一个。

    Right::

        如果文件不存在，我们可以新建一个。
    """
    for match in _REPEATED.finditer(prose.run.text):
        start = match.end(match.lastindex or 0)
        is_refrain = prose.run.text.count(match[1] or match[2]) > 2  # which is meant
        if count_han(prose.run.masked[start : match.end()]) >= _SHORTEST_PHRASE and not is_refrain:
            message = Text("this repeats the words before it", "这里重复了前面的文字")
            yield fault(prose.run, start, match.end(), message, "", safe=False)


@prose_rule("terms/adverb", "warning", fixes=True)
def adverb(prose: Prose, style: Style) -> Iterator[Fault]:
    """An adverb takes 地, not 的.

    状语后面用“地”，不用“的”。

    Wrong::

        可以方便的读取文件。

    Right::

        可以方便地读取文件。
    """
    for match in _ADVERB.finditer(prose.text):
        message = Text('before a verb, write "地"', "动词前应写作“地”")
        yield fault(prose.run, *match.span(1), message, "地", safe=False)
