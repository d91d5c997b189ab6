"""What only one language says, and descriptions that say what another should."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from twindoc.alignment.meaning.differences import Difference
from twindoc.alignment.meaning.omissions import LIGHT, absent, is_boilerplate, terms
from twindoc.alignment.meaning.pasting import likeness, true_owner
from twindoc.alignment.meaning.reading import bag_of, placed
from twindoc.api.dtypes import DTYPE, LOOSE_NAME
from twindoc.language.sentences import sentence_spans
from twindoc.language.stems import stems
from twindoc.lint.engine.comparisons import ComparedText
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Fault, rule
from twindoc.lint.rules.parity.quoting import about, differs, quoting_both, quoting_english
from twindoc.project.messages import Text
from twindoc.text.lines import Line
from twindoc.text.memos import memo
from twindoc.text.source import Span
from twindoc.workspace.workspace import summaries

_PARTS = {
    "description": Text("describes this API", "描述了这个 API"),
    "returns": Text("describes the result", "说明了返回值"),
    "parameter": Text("describes it", "有说明"),
    "paragraph": Text("has this paragraph", "有这一段"),
}
_NO_RESULT = re.compile(r"\W*(?:返回\W*)?(?:None|无|空|[Ss]elf)")
_BY_ANOTHER = re.compile(rf"{LOOSE_NAME}|same|consistent|相同|一致|一样|同\W", re.ASCII)  # "of x's type"


def _is_moved(context: Context, english: str, elsewhere: Sequence[Line]) -> bool:
    wanted, lexicon = terms(english), context.lexicon
    said = (each.sentence.bag.stems for line in elsewhere for each in placed(line.text, lexicon))
    return any(len(absent(wanted, each)) <= 0.34 * len(wanted) for each in said) if wanted else False


@rule("parity/dropped", "warning")
def dropped(context: Context) -> Iterator[Fault]:
    """The Chinese lacks a sentence of the English. One that was moved, merged or reworded is not lacking.

    中文缺少英文中的某句话。调整了位置、并入别的句子或换了说法的不算。

    Wrong::

        EN Opens the file. A timeout raises an exception.

        .. py:function:: lib.f(x)

        打开文件。

    Right::

        EN Opens the file. A timeout raises an exception.

        .. py:function:: lib.f(x)

        打开文件，超时则抛出异常。
    """
    for compared, difference in context.differences:
        if difference.kind == "dropped":
            sentence = compared.english.cut(*difference.english).text
            own = compared.chinese.span()
            elsewhere = [line for line in compared.elsewhere if not own.start <= line.start < own.end]
            if not _is_moved(context, sentence, elsewhere) and not _is_listed(sentence, compared):
                yield quoting_both(compared, difference)


def _is_listed(sentence: str, compared: ComparedText) -> bool:
    """A sentence that is little but data types is reported as their list."""
    return len(DTYPE.findall(sentence)) > len(terms(sentence)) and not DTYPE.search(compared.chinese.text)


@rule("parity/one-sided", "warning")
def one_sided(context: Context) -> Iterator[Fault]:
    """Only one language has a description, a result or a list of data types; or only the English a paragraph.

    描述、返回值或数据类型列表只出现在一种语言中，或者某一段只有英文。

    Wrong::

        EN Opens the file.
        EN
        EN Returns:
        EN     The number of bytes in the buffer.

        .. py:function:: lib.f(x)

        打开文件。

    Right::

        EN Opens the file.
        EN
        EN Returns:
        EN     The number of bytes in the buffer.

        .. py:function:: lib.f(x)

        打开文件，返回缓冲区中的字节数。
    """
    for compared in context.comparisons:
        if compared.part not in _PARTS or (compared.api and context.is_damaged(compared.api)):
            continue
        what = _PARTS[compared.part]
        if compared.chinese.text and compared.english.text:
            yield from _dtypes_of_one(compared)
        elif compared.english.text and (said := _only_english(context, compared)):
            message = Text(f"only the English {what.en}", f"只有英文{what.zh}")
            yield quoting_english(compared, compared.place, about(compared.name, message), said)
        elif compared.chinese.text and _is_only_chinese(context, compared):
            message = Text(f"only the Chinese {what.en}", f"只有中文{what.zh}")
            top = next(iter(compared.origin.api.runs), compared.origin.page.lines[0])
            yield differs(compared.chinese, about(compared.name, message), compared.origin, top)


def _only_english(context: Context, compared: ComparedText) -> Span | None:
    """Its first sentence that says something which the Chinese does not say elsewhere."""
    lexicon = context.lexicon
    said = bag_of([each for line in compared.elsewhere for each in placed(line.text, lexicon)]).stems
    least = 5 if compared.part == "paragraph" else 2
    for span in sentence_spans(compared.english.text) if not _NO_RESULT.match(compared.english.text) else ():
        sentence = compared.english.cut(*span)
        wanted = terms(sentence.text, frozenset(stems(compared.subject)))
        if len(absent(wanted, said)) >= max(least, 0.5 * len(wanted)) and not is_boilerplate(sentence.text):
            return span
    return None


def _is_only_chinese(context: Context, compared: ComparedText) -> bool:
    english = " ".join(line.text for line in compared.origin.page.lines)
    if compared.name:  # the parser may have taken the description for a type
        return False
    if compared.part == "description":
        return not compared.origin.api.runs or len(stems(english)) < 3
    is_class = compared.api is not None and compared.api.kind == "class"
    if (
        is_class
        or _NO_RESULT.match(compared.chinese.text)
        or re.search("[Rr]eturn|[Yy]ield|[Oo]utput", english)
    ):
        return False
    words, said = bag_of(placed(compared.chinese.text, context.lexicon)).words, {*stems(english)}
    return sum(map(said.isdisjoint, words)) >= 4


def _dtypes_of_one(compared: ComparedText) -> Iterator[Fault]:
    if compared.part not in ("parameter", "returns") or not compared.api:
        return
    ours, theirs = ([*DTYPE.finditer(side.text)] for side in (compared.chinese, compared.english))
    listed = {match[0] for match in ours + theirs}
    other, api = (compared.english, compared.origin.api) if ours else (compared.chinese, compared.api)
    if (ours and theirs) or len(listed - {"bool"}) < 2 or _BY_ANOTHER.search(other.text):
        return
    described = [run for block in api.description if not block.is_list for run in block.runs()]
    types = [entry.bracketed for entry in api.parameters if entry.name == compared.name and entry.bracketed]
    if any(set(DTYPE.findall(line.text)) & listed - {"bool"} for line in (*described, *types)):
        return
    side = Text("the Chinese", "中文") if ours else Text("the English", "英文")
    message = Text(f"only {side.en} lists the data types", f"只有{side.zh}列出了数据类型")
    spans = (
        Span(*found[0].span()) if found else Span(0, len(text.text))
        for found, text in ((ours, compared.chinese), (theirs, compared.english))
    )
    yield quoting_both(compared, Difference("dtypes", message, *spans))


@rule("parity/pasted", "warning", language="zh", pages_only=True)
def pasted(context: Context) -> Iterator[Fault]:
    """A description translates that of another parameter, or of a sibling API, and not its own.

    某段说明翻译的是另一个参数或同类 API 的英文，而不是它自己的。

    Wrong::

        EN Args:
        EN     x (str): The path of the file.
        EN     mode (str): The compression algorithm.

        .. py:function:: lib.f(x, mode)

        参数
        ::::

        - **x** (str) - 文件的路径。
        - **mode** (str) - 文件的路径。

    Right::

        EN Args:
        EN     x (str): The path of the file.
        EN     mode (str): The compression algorithm.

        .. py:function:: lib.f(x, mode)

        参数
        ::::

        - **x** (str) - 文件的路径。
        - **mode** (str) - 压缩算法。
    """
    families = defaultdict(list)
    for compared in context.comparisons:
        if (
            compared.api
            and compared.chinese.text
            and compared.english.text
            and compared.part in ("parameter", "description")
        ):
            families[compared.api if compared.name else None].append(compared)
    for api, family in families.items():
        for compared in family:
            owner = (
                _parameter_meant(context, compared, family) if api else _api_meant(context, compared, family)
            )
            if owner:
                message = Text(
                    f"this fits the English of {owner} better than its own",
                    f"这段说明更像是 {owner} 的英文的译文",
                )
                spans = (sentence_spans(side.text)[0] for side in (compared.chinese, compared.english))
                yield quoting_both(compared, Difference("pasted", message, *spans))


def _parameter_meant(context: Context, compared: ComparedText, family: list[ComparedText]) -> str | None:
    siblings = {each.name: each.english.text for each in family if each is not compared}
    for name in re.findall(r"\bsame\b[^.]*?\b(?:as|with)\W+(?:attr\W+)?(\w+)", compared.english.text):
        siblings.pop(name, "")  # then it may well be described in the same words
    copied = {each.name for each in family if each.chinese.text == compared.chinese.text}
    return true_owner(compared.chinese.text, compared.english.text, siblings, context.lexicon, copied)


def _api_meant(context: Context, compared: ComparedText, family: list[ComparedText]) -> str | None:
    """By the first sentences. The library is asked for siblings only when a description fits ill."""
    lexicon, workspace, description = context.lexicon, context.workspace, compared.origin.description
    chinese = _summary(compared.chinese.text)
    english = [each.sentence.text for each in placed(compared.english.text, lexicon)[:4]]
    own = max(english, key=lambda each: likeness(chinese, each, lexicon))
    if likeness(chinese, own, lexicon) > 0.5 or not compared.api:
        return None
    said = bag_of(placed(compared.chinese.text, lexicon)).stems
    short = compared.api.name.rpartition(".")[2]
    wanted = terms(own)
    if said.issuperset(stems(short)) or 2 * len(absent(wanted, said)) < len(wanted) or short in chinese:
        return None
    siblings = {each.api.name: each.english.text for each in family if each.api and each is not compared}
    owner = compared.api.name.rpartition(".")[0]
    if description and owner:
        siblings |= workspace.ask(summaries, owner)

    def fits_better(name: str, text: str) -> bool:
        """The Chinese says all of its summary, and nothing that sets this API apart from it."""
        wanted, other = terms(text), name.rpartition(".")[2]
        if not wanted or len(absent(wanted, said)) > 0.25 * len(wanted) or other in short:
            return False
        apart = {*stems(f"{short} {own}")} - {*stems(f"{other} {text}")} - LIGHT
        named = {*stems(short)} - {*stems(other)}
        return said.isdisjoint(apart | named) and bool(apart & lexicon.stems)

    firsts = {name: _summary(text) for name, text in siblings.items()}
    return true_owner(
        chinese, own, {name: text for name, text in firsts.items() if fits_better(name, text)}, lexicon
    )


@memo()
def _summary(text: str) -> str:
    return next((text[start:end] for start, end in sentence_spans(text[:400])), "")
