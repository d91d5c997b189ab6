"""English that was left in a Chinese page."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from twindoc.alignment.passages import runs_of
from twindoc.api.dtypes import NUMERIC
from twindoc.document import CODE, MARK, PENDING, Kind, Run
from twindoc.language.lexicon import read_words
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Fault, fault, rule
from twindoc.project.messages import Text
from twindoc.text.characters import HAS_HAN, is_han

_PENDING_MARK = re.compile(f"{PENDING}[^】]*】?")
_TWO_WORDS = re.compile("[a-z] [a-z]")
_WORD = re.compile(r"\b[A-Za-z]+\b")
_STRETCH = re.compile(rf"[A-Za-z][\w\s,.'{CODE}{MARK}-]{{10,}}", re.ASCII)
_GRAMMAR = re.compile(r"\b(?:is|are|be|will|should|must|can|may|has|have|when|which|this|that|it|if|the)\b")
_VERB = re.compile(r"\b(?:is|are|be|will|should|must|can|may|has|have|[Rr]eturns?|[Dd]efaults?|means|used)\b")
_CITING = re.compile(
    r"论文|文献|文章|一文|一书|参考|参见|详见|出自|来自|报错|提示|错误|警告|例如|比如|如：|输出|打印|缩写|全称|即"
)
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_LEAD_IN = 30  # characters before a quotation, in which it may be announced
_FEWEST_WORDS = 4  # of a sentence
_BILINGUAL_JOINT = re.compile(r"[^\0-\x7f\ue000-\ue002]\s+/\s+$")  # 中文 / English
_WORDS = re.compile(r"\b[A-Za-z][\w'-]*(?:,?\s+[\w'-]+)+(?:\.(?!\S))?", re.ASCII)
# An aside, or the rest of a sentence from where it may begin to quote.
_QUOTED = re.compile(r"""[(（\[][^()（）\[\]]*|(?:[:："“‘「《]|\B')[^。]*""", re.ASCII)
_ENTRY_HEAD = re.compile(rf"[{CODE}{MARK}\s]+[:：-]? *")
_PHRASE = re.compile(r"[A-Z][a-z]+ [a-z]{3,}(?: [a-z]+)*(?=[,，.。])")
_LEFTOVERS = read_words(Path(__file__).with_name("leftovers.txt"))
_LEFTOVER = re.compile(rf"(?<![\w./-])(?:{'|'.join(_LEFTOVERS)})(?![\w./(=-])", re.ASCII | re.IGNORECASE)


@rule("untranslated/pending", language="zh")
def pending(context: Context) -> Iterator[Fault]:
    """`twindoc new` and signature fixes mark the English that they could not translate.

    `twindoc new` 和签名修复会给无法翻译的英文加上标记。

    Wrong::

        【待翻译：stride=步长】Slides with a stride.

    Right::

        按步长滑动。
    """
    message = Text("translate this, then remove the mark", "请翻译这段文字，然后删去标记")
    for run in context.document.runs:
        for match in _PENDING_MARK.finditer(run.masked):
            yield fault(run, *match.span(), message)


@rule("untranslated/sentence", language="zh")
def sentence(context: Context) -> Iterator[Fault]:
    """An English sentence stands in the text of an API, or in a guide whose English twin has that very
    sentence. Names, glosses, quotations and citations are right.

    API 的说明中留有英文句子，或指南中留有与英文版完全相同的句子。名称、括注、引文和文献不在此列。

    Wrong::

        .. py:function:: lib.mean(x)

        计算输入的均值。The result is a scalar.

    Right::

        .. py:function:: lib.mean(x)

        计算输入的均值，结果是标量。
    """
    message = Text("this English is not translated", "这段英文还没有翻译")
    for run in context.document.runs:
        for start, end in _sentences(context, run):
            if context.document.is_bilingual:
                return
            if context.apis or _is_in_twin(context, run, run.text[start:end]):
                yield fault(run, start, end, message)


def _is_in_twin(context: Context, run: Run, sentence: str) -> bool:
    """As a whole paragraph of the guide's own. Elsewhere English is mostly a quoted message or prompt."""
    is_own = run.block.parent and run.block.parent.kind in (Kind.ROOT, Kind.SECTION)
    if not is_own or not context.twin or HAS_HAN.search(run.text) or not sentence.endswith("."):
        return False
    return " ".join(sentence.split()) in " ".join(" ".join(each.text for each in context.twin.runs).split())


def _sentences(context: Context, run: Run) -> Iterator[tuple[int, int]]:
    if run.block.kind is Kind.TITLE or PENDING in run.text or not _TWO_WORDS.search(run.masked):
        return
    if any(block.kind is Kind.FOOTNOTE for block in run.block.ancestors()):
        return
    text = context.prose_of(run).text
    for match in _STRETCH.finditer(text):
        start, stretch = match.start(), match[0].rstrip(f" {MARK}")
        if _BILINGUAL_JOINT.search(run.masked, 0, start):
            return
        is_long = len(_WORD.findall(stretch)) >= _FEWEST_WORDS
        is_aside = text.endswith(("（", "(", MARK), 0, start) or _is_cited(text, start, stretch)
        if is_long and _GRAMMAR.search(stretch) and _VERB.search(stretch) and not is_aside:
            yield start, start + len(stretch)
        elif _ENTRY_HEAD.fullmatch(text, 0, start) and (phrase := _PHRASE.match(run.masked, start)):
            yield phrase.span()  # a description needs no verb


@rule("untranslated/leftover", "warning", language="zh")
def leftover(context: Context) -> Iterator[Fault]:
    """A piece of the English text is left beside its translation. Terms and quotations are right.
    The example is an entry of `relu_cn.po`.

    译文旁边残留了一段英文原文。术语和引文不在此列。

    Wrong::

        msgid "Waiting is thread-safe."
        msgstr "等待操作是线程安全的。is thread-safe."

    Right::

        msgid "Waiting is thread-safe."
        msgstr "等待操作是线程安全的。"
    """
    message = Text("this is left over from the English", "这是英文原文的残留")
    for passage in context.translated:
        runs = (run for run in runs_of(passage.chinese) if run in context.chinese)
        found = [(run, match) for run in runs for match in _clauses(run)]
        if not found or context.document.is_bilingual:
            continue
        english = set(pairwise(" ".join(run.without() for run in runs_of(passage.english)).split()))
        for run, match in found:
            is_reported = context.apis and any(_sentences(context, run))
            if english.issuperset(pairwise(match[0].split())) and not is_reported:
                yield fault(run, *match.span(), message)


def _clauses(run: Run) -> Iterator[re.Match[str]]:
    """English that is more than a term: it has grammar, or trails after a Chinese stop to one of its own."""
    in_quotation = run.block.parent and run.block.parent.kind is Kind.QUOTE
    if in_quotation or run.block.kind is Kind.TITLE or not _TWO_WORDS.search(run.masked):
        return
    unquoted = _QUOTED.sub(lambda match: CODE * len(match[0]), run.without())
    for match in _WORDS.finditer(unquoted):
        is_clause = len(match[0].split()) > _FEWEST_WORDS and _GRAMMAR.search(match[0])
        is_tail = match[0].endswith(".") and run.text.endswith(("。", "。 "), 0, match.start())
        if (is_clause or is_tail) and not _is_cited(run.text, match.start(), match[0]):
            yield match


def _is_cited(text: str, start: int, stretch: str) -> bool:
    """It is a title, has a year, or was announced as a message or a source."""
    words = _WORD.findall(stretch)
    is_title = sum(word[0].isupper() for word in words) * 2 > len(words)
    lead_in = re.split("[。；]", text[max(0, start - _LEAD_IN) : start])[-1]
    return bool(is_title or _CITING.search(lead_in) or _YEAR.search(stretch))


@rule("untranslated/description", "warning", language="zh", pages_only=True)
def description(context: Context) -> Iterator[Fault]:
    """A parameter or the result is described in English alone.

    参数或返回值的说明完全是英文。

    Wrong::

        .. py:function:: lib.relu(x)

        逐元素计算 ReLU。

        参数
        ::::

        - **x** (Tensor) - Input tensor.

    Right::

        ...
        - **x** (Tensor) - 输入的 Tensor。
    """
    message = Text("describe this in Chinese", "这里的说明应译为中文")
    for api in context.apis:
        returned = api.section("returns")
        runs = [run for block in returned.blocks for run in block.runs()] if returned else []
        texts = [entry.text for entry in api.parameters] + (runs if len(runs) == 1 else [])
        for text in (text for text in texts if not HAS_HAN.search(text.text)):
            bare = re.sub(r"`+[^`]*`+|\([^()]*\)|\b(?:list|tuple|dict) of|\bor\b", "|", text.text)
            is_phrase = re.search(r"\b[A-Za-z]{3,} [A-Za-z]{3,}\b", bare) and not _GRAMMAR.search(bare)
            if is_phrase and not context.document.is_bilingual:
                yield fault(text, 0, len(text.text), message)


@rule("untranslated/word", "warning", language="zh", fixes=True)
def word(context: Context) -> Iterator[Fault]:
    """An ordinary English word is left in a Chinese sentence, or `optional` beside a type.

    中文句子里残留了普通的英文单词，或类型后面留有 `optional`。

    Wrong::

        - **eps** (float，optional) - 很小的正数。

    Right::

        - **eps** (float，可选) - 很小的正数。
    """
    if _LEFTOVERS.keys().isdisjoint(re.findall("[a-z]+", context.document.prose.lower())):
        return
    for run in context.document.runs:
        if PENDING in run.text or context.is_english_half(run):
            continue
        for match in _LEFTOVER.finditer(run.masked):
            if _is_leftover(context, run, match):
                found = match[0]
                wanted = "" if context.document.is_traditional else _LEFTOVERS[found.lower()]
                message = Text(f'"{found}" is not translated', f"“{found}”还没有翻译")
                advice = Text(f'; write "{wanted}"', f"，应写作“{wanted}”") if wanted else Text("", "")
                is_safe = found == "optional" and run in context.chinese
                yield fault(run, *match.span(), message.then(advice), wanted or None, is_safe)


def _is_leftover(context: Context, run: Run, match: re.Match[str]) -> bool:
    prose, found = context.prose_of(run), match[0]
    if prose.head and match.start() < prose.head.end:
        is_mark = found.lower() == "optional" and not run.text.startswith("[", match.end())
        return is_mark and not context.document.owner  # there it is napoleon's word
    if prose.text[match.start()] != found[0] or found in context.names or found.isupper():
        return False
    before, after = prose.text[: match.start()], prose.text[match.end() :]
    if found in ("or", "and"):  # as a word of its own, it is Python's operator
        parts_types = re.search(f"{NUMERIC},? $", before) and re.match(f" {NUMERIC}", after)
        return bool(parts_types and HAS_HAN.search(before))
    if found.lower() == "optional":  # before a noun, it may be the name of a feature
        return bool(re.search("[，。（(] ?$", before) and re.match(" ?[，。）)]", after))
    if found.lower() == "default":  # and this is often a value or a name
        return bool(re.search("[，。]$", before) and re.match(r" ?[:：]| ?[为是值]| is\b", after))
    last = before.removesuffix(" ")[-1:]
    return (is_han(last) or last in ("，", "。")) and not re.match(r" [A-Za-z]+ [A-Za-z]", after)
