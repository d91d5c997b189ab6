"""What only one language says, and descriptions that say what another should."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from twindoc.alignment.matching import Bag
from twindoc.alignment.meaning.omissions import UNDESCRIBED, absent, is_needed, terms
from twindoc.alignment.meaning.reading import Difference, bag_of, placed
from twindoc.api.dtypes import DTYPE, LOOSE_NAME, NAME
from twindoc.language.sentences import sentence_spans
from twindoc.language.stems import stems
from twindoc.lint.engine.comparisons import ComparedText
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Fault, rule, whole
from twindoc.lint.rules.parity.quoting import about, quoting_both, quoting_english
from twindoc.project.files import shown
from twindoc.project.messages import Text
from twindoc.text.characters import HAS_HAN
from twindoc.text.lines import Line
from twindoc.text.source import Span

# What only the English has, and how many terms of one of its sentences the Chinese must lack.
_PARTS = {
    "description": (Text("only the English describes this API", "只有英文描述了这个 API"), 2),
    "returns": (Text("only the English describes the result", "只有英文说明了返回值"), 2),
    "parameter": (Text("only the English describes it", "只有英文有说明"), 2),
    "paragraph": (Text("only the English has this paragraph", "只有英文有这一段"), 5),
}
_LEAST_SHARE = 0.6  # of that sentence's terms
_CLEAR_GAIN = 0.2  # in likeness, from 0 to 1
_BY_REFERENCE = re.compile(r"\bsame\b[^.]*\b(?:as|with)\b")  # which the Chinese may well spell out
_BY_ANOTHER = re.compile(rf"{LOOSE_NAME}|same|consistent|相同|一致|一样|同\W", re.ASCII)  # "of x's type"


def _is_moved(context: Context, english: str, elsewhere: Sequence[Line]) -> bool:
    """Does one Chinese sentence have two thirds of its terms?"""
    wanted = terms(english)
    said = (each.sentence.bag.stems for line in elsewhere for each in placed(line.text, context.lexicon))
    return any(3 * len(absent(wanted, each)) <= len(wanted) for each in said)


@rule("parity/dropped", "warning")
def dropped(context: Context) -> Iterator[Fault]:
    """The Chinese lacks a sentence of the English. One that was moved, merged or reworded is not lacking.

    中文缺少英文中的某句话。调整了位置、并入别的句子或换了说法的不算。

    Wrong::

        EN Opens the file. If it is locked, it waits.

        .. py:function:: lib.f(x)

        打开文件。

    Right::

        ...
        打开文件，已锁定则等待。
    """
    for compared, difference in context.differences:
        if difference.kind == "dropped":
            sentence = compared.english.cut(*difference.english).text
            own = compared.chinese.span()
            elsewhere = [line for line in compared.elsewhere if not own.start <= line.start < own.end]
            if UNDESCRIBED.fullmatch(compared.chinese.text) or not _is_moved(context, sentence, elsewhere):
                yield quoting_both(compared, difference)


@rule("parity/one-sided", "warning")
def one_sided(context: Context) -> Iterator[Fault]:
    """Only the English has a description, a result or a paragraph; or only one language lists data types.

    描述、返回值或某一段只有英文，或者只有一种语言列出了数据类型。

    Wrong::

        EN Opens the file.
        EN
        EN Returns:
        EN     The number of bytes in the buffer.

        .. py:function:: lib.f(x)

        打开文件。

    Right::

        ...
        打开文件，返回缓冲区中的字节数。
    """
    for compared in context.comparisons:
        if compared.part not in _PARTS or (compared.api and context.is_damaged(compared.api)):
            continue
        if not compared.chinese.text:
            yield from _only_english(context, compared)
        elif compared.english.text:
            yield from _dtypes_of_one(compared)


def _only_english(context: Context, compared: ComparedText) -> Iterator[Fault]:
    """At its first sentence that says something which the Chinese does not say elsewhere."""
    message, least = _PARTS[compared.part]
    said = bag_of([each for line in compared.elsewhere for each in placed(line.text, context.lexicon)]).stems
    given = frozenset(stems(compared.subject))
    for span in sentence_spans(compared.english.text):
        sentence = compared.english.cut(*span).text
        wanted = terms(sentence, given)
        if is_needed(sentence) and len(absent(wanted, said)) >= max(least, _LEAST_SHARE * len(wanted)):
            yield quoting_english(compared, compared.place, about(compared.name, message), span)
            return


def _dtypes_of_one(compared: ComparedText) -> Iterator[Fault]:
    if not compared.name or not compared.api:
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
    here, there = (
        Span(*found[0].span()) if found else Span(0, len(text.text))
        for found, text in ((ours, compared.chinese), (theirs, compared.english))
    )
    yield quoting_both(compared, Difference("dtypes", message, here, there))


@rule("parity/pasted", "warning", language="zh", pages_only=True)
def pasted(context: Context) -> Iterator[Fault]:
    """A parameter has the very description of another, and that translates the other's English.

    某个参数的说明与另一个参数的一字不差，翻译的也是那个参数的英文。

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

        ...
        - **mode** (str) - 压缩算法。
    """
    copies = defaultdict(list)
    for compared in context.comparisons:
        if compared.name and compared.chinese.text and compared.english.text:
            copies[compared.api, compared.chinese.text].append(compared)
    for family in copies.values():
        if len(family) > 1:
            yield from _pasted_among(context, family)


def _pasted_among(context: Context, family: list[ComparedText]) -> Iterator[Fault]:
    """They have the same Chinese. Their data types are left out, since siblings share them."""
    texts = [family[0].chinese.text, *(each.english.text for each in family)]
    chinese, *english = (Bag.of(re.sub(NAME, " ", text), context.lexicon) for text in texts)
    fits = [chinese.likeness(each) for each in english]
    owner = family[fits.index(max(fits))].name
    message = Text(
        f"this fits the English of {owner} better than its own", f"这段说明更像是 {owner} 的英文的译文"
    )
    for compared, fit in zip(family, fits, strict=True):
        if max(fits) - fit >= _CLEAR_GAIN and not _BY_REFERENCE.search(compared.english.text):
            here, there = (sentence_spans(side.text)[0] for side in (compared.chinese, compared.english))
            yield quoting_both(compared, Difference("pasted", message, here, there))


@rule("parity/untranslated", "warning", pages_only=True)
def untranslated(context: Context) -> Iterator[Fault]:
    """Where Chinese is the original, no Chinese sentence is left on an English page, or without English in
    a catalogue. The example is an entry of `relu_en.po`.

    原文是中文时，英文页面中不应留有中文句子，翻译文件中的条目也不应缺少英文。

    Wrong::

        msgid "打开文件。"
        msgstr ""

    Right::

        msgid "打开文件。"
        msgstr "Opens the file."
    """
    settings = context.workspace.settings
    if "zh" not in settings.originals:
        return
    path = context.document.source.path.resolve()
    in_english_root = any(path.is_relative_to(english) for _, english in settings.roots)
    is_english = in_english_root or settings.marks.language_along(shown(path, settings.root)) == "en"
    for run, prose in context.chinese.items() if is_english else ():
        if (entry := context.document.fragment_at(run.start)) and "side" in entry.options:  # not a cell
            is_left = entry.options["side"] == "msgstr" or not (entry.other_side and entry.other_side.runs())
        else:
            is_left = "。" in prose.text and HAS_HAN.search(prose.text) is not None
        if is_left:
            yield whole(run, Text("this has no English yet", "这里还没有译成英文"))
