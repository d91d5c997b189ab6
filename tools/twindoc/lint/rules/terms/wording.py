"""Words, against the glossary. Choosing a word can change the meaning, so no fix here is safe."""

import re
from collections import Counter
from collections.abc import Iterator

from twindoc.document import CODE, Run
from twindoc.glossary import Kind
from twindoc.glossary.vocabulary import WORD, Use, meant_by, uses_in
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.prose import sentence_at
from twindoc.lint.engine.rule import Fault, fault, rule
from twindoc.project.messages import Text
from twindoc.text.characters import HAS_HAN
from twindoc.text.spelling import slip_of

_IDENTIFIER = re.compile(r"\b[A-Za-z]\w*(?:_[a-z]|(?<=[a-z])[A-Z])\w+", re.ASCII)
_SHORTEST_WORD = 6  # letters; a slip in a shorter one too often makes another word
_ENGLISH = re.compile(r"\b(?:the|and|with|from|this|that|when)\b", re.IGNORECASE)
_IN_NAME = re.compile(r"[\w./=:@<-]", re.ASCII)


def _wrong_uses(context: Context, kind: Kind) -> Iterator[tuple[Run, Use]]:
    """The variants that are wrong where they stand."""
    if not any(uses_in(context.glossary, kind, context.document.prose)):
        return
    page = "\n".join([line.text for line in context.document.lines]).lower()
    for run in context.document.runs:
        for use in uses_in(context.glossary, kind, run.masked):
            is_latin = (use.preferred + run.text[use.start : use.end]).isascii()
            if context.document.is_traditional and not is_latin:
                continue
            sentence = sentence_at(run.text, use.start).lower()
            if use.term.is_wrong(sentence, page) and not is_quoted(run, use.start, use.end):
                yield run, use


def is_quoted(run: Run, start: int, end: int) -> bool:
    """A word in quotation marks is spoken of, not used."""
    return run.text[start - 1 : start] + run.text[end : end + 1] in ("“”", "「」", '""', "''")


def _is_glossed(run: Run, use: Use) -> bool:
    return bool(re.match(r" ?[(（]", run.text[use.end : use.end + 2])) or run.text[: use.start].endswith("（")


def _replacement(run: Run, use: Use, problem: Text) -> Fault:
    found, term = run.text[use.start : use.end], use.term
    english = f" ({term.english})" if term.english and term.english.lower() != use.preferred.lower() else ""
    message = Text(
        f'"{found}" {problem.en}; write "{use.preferred}"{english}' + (term.reason and f": {term.reason}"),
        f"“{found}”{problem.zh}，应写作“{use.preferred}”"
        + ((reason := term.reason_zh or term.reason) and f"：{reason}"),
    )
    return fault(run, use.start, use.end, message, use.preferred, safe=False)


@rule("terms/wording", "warning", fixes=True)
def wording(context: Context) -> Iterator[Fault]:
    """A mistranslation, or a word that the glossary replaces in this context.

    译法有误，或术语表在这种语境下另有推荐的说法。

    Wrong::

        二维卷积的滤波器大小。

    Right::

        二维卷积的卷积核大小。
    """
    for run, use in _wrong_uses(context, "wording"):
        yield _replacement(run, use, Text("is not the term", "不是推荐的说法"))


@rule("terms/inconsistent", "warning", language="zh", fixes=True)
def inconsistent(context: Context) -> Iterator[Fault]:
    """One page uses two words for one thing.

    同一页面用两个词指同一件事。

    Wrong::

        掩码为 0 的位置不参与计算，遮罩的形状与输入相同。

    Right::

        掩码为 0 的位置不参与计算，掩码的形状与输入相同。
    """
    # A type in brackets or a gloss is not the author's choice of word.
    sentences = "\n".join(prose.text for prose in context.chinese.values() if HAS_HAN.search(prose.text))
    for run, use in _wrong_uses(context, "consistency"):
        others = {use.preferred, *use.term.variants} - {run.text[use.start : use.end]}
        pattern = "|".join(rf"(?<![A-Za-z.]){re.escape(word)}(?![A-Za-z.])" for word in sorted(others))
        if not _is_glossed(run, use) and (other := re.search(pattern, sentences)):
            yield _replacement(run, use, Text(f'and "{other[0]}" are both used here', f"与“{other[0]}”混用"))


@rule("terms/typo", fixes=True)
def typo(context: Context) -> Iterator[Fault]:
    """A typo that the glossary lists, or one of its words with a letter swapped, added or lost.

    术语表收录的错别字，或其中的英文单词有字母颠倒、多余或遗漏。

    Wrong::

        返回 Tenosr 的纬度。

    Right::

        返回 Tensor 的维度。
    """
    page = context.document
    # In a third language these may be right words, and its pages quote English too.
    runs = [run for run in page.runs if page.is_chinese or page.owner or _ENGLISH.search(run.masked)]
    problem = Text("is a typo", "有笔误")
    listed = set()
    for run, use in _wrong_uses(context, "typo"):
        if run in runs and not _is_declared(context, run.text[use.start : use.end]):
            listed.add((run, use.start))
            yield _replacement(run, use, problem)
    for run in runs:
        for match in WORD.finditer(run.masked):
            meant = meant_by(context.glossary, match[0].lower())
            if meant and (run, match.start()) not in listed and not _is_declared(context, match[0]):
                yield _misspelt(run, match, meant)


def _is_declared(context: Context, word: str) -> bool:
    """Prose must spell a name as the code does, rightly or not."""
    return any(word in api.signature.line.text for api in context.apis)


def _misspelt(run: Run, match: re.Match[str], meant: str) -> Fault:
    meant = meant.title() if match[0].istitle() else meant
    message = Text(f'"{match[0]}" is a typo; write "{meant}"', f"“{match[0]}”有笔误，应写作“{meant}”")
    return fault(run, *match.span(), message, meant, safe=False)


@rule("terms/misspelt-name", "warning", fixes=True)
def misspelt_name(context: Context) -> Iterator[Fault]:
    """A word in an identifier is one letter from a known word that the page's other identifiers use.

    标识符中的某个单词与本页其他标识符中的常用单词只差一个字母。

    Wrong::

        依次为 pad_heigh、pad_height_top 和 pad_height_bottom。

    Right::

        依次为 pad_height、pad_height_top 和 pad_height_bottom。
    """
    lines = [*context.document.runs, *(api.signature.line for api in context.apis)]
    written = "\n".join(line.text for line in lines)
    counts = Counter(WORD.findall(" ".join(_IDENTIFIER.findall(written)).lower()))
    common = [word for word, count in counts.items() if count > 1 and len(word) >= _SHORTEST_WORD]
    slips, known = {}, context.glossary.words
    for word in (word for word, count in counts.items() if count == 1 and len(word) >= _SHORTEST_WORD - 1):
        cut_short = (right for right in common if right[:-1] == word and right[-1] not in "sdrey")
        meant = slip_of(word, common) or next(cut_short, None)
        # Of two spellings, the commoner may be the wrong one, or both may be names.
        is_right = meant in known or (meant and _is_declared(context, meant))
        if meant and is_right and word not in known and not _is_declared(context, word):
            slips[word] = meant
    if not slips:
        return
    for run in context.document.runs:
        addresses = [match.span() for match in re.finditer(r"://\S+", run.text)]
        for name in _IDENTIFIER.finditer(run.text):
            for match in WORD.finditer(run.text, *name.span()):
                word = match[0].lower()
                is_typo = run.masked[match.start()] != CODE and meant_by(context.glossary, word)
                if word in slips and not is_typo and not any(a < name.start() < b for a, b in addresses):
                    yield _misspelt(run, match, slips[word])


@rule("terms/letter-case", "warning", language="zh", fixes=True)
def letter_case(context: Context) -> Iterator[Fault]:
    """Names of products, types and constants keep their capitals. Code and parameters are left alone.

    产品名、类型名和常量应保持原有的大小写，代码和参数名除外。

    Wrong::

        可以在 gpu 上转换为 Numpy 数组。

    Right::

        可以在 GPU 上转换为 NumPy 数组。
    """
    for run, use in _wrong_uses(context, "case"):
        prose, word = context.prose_of(run), run.text[use.start : use.end]
        if prose.text[use.start : use.end] != word or word in (*context.names, *context.style.spellings):
            continue
        if not context.apis and re.search(rf"[`\"']{word}[`\"':]|  {word}:", context.document.source.text):
            continue  # the guide's code has it as a key or a value
        neighbours = run.text[use.start - 1 : use.start] + run.text[use.end : use.end + 1]
        in_chinese = HAS_HAN.search(prose.before(use.start) + prose.after(use.end))
        if in_chinese and not _IN_NAME.search(neighbours) and not run.text.startswith("(", use.end):
            yield _replacement(run, use, Text("has the wrong letter case", "大小写有误"))


@rule("terms/ambiguous", "warning")
def ambiguous(context: Context) -> Iterator[Fault]:
    """A phrase that can be read in two ways, with no gloss to settle it.

    说法有歧义，且没有加注说明。

    Wrong::

        当 axis = [0, 2] 时，先在第一维度前插入。

    Right::

        当 axis = [0, 2] 时，先在 axis = 0 处插入。
    """
    for run, use in _wrong_uses(context, "ambiguous"):
        if not _is_glossed(run, use):
            yield _replacement(run, use, Text("is ambiguous", "有歧义"))._replace(changes=())


@rule("terms/filler", "warning", language="zh", fixes=True)
def filler(context: Context) -> Iterator[Fault]:
    """A sentence opens with words that say nothing.

    句子以没有信息量的词开头。

    Wrong::

        该 OP 计算输入的均值。

    Right::

        计算输入的均值。
    """
    for run, use in _wrong_uses(context, "filler"):
        is_subject = run.text[use.end :].lstrip(" ").startswith("是否")  # of a question
        if run.text[: use.start].rstrip()[-1:] in ("", "。") and not is_subject:
            found = run.text[use.start : use.end]
            end = len(run.text) - len(run.text[use.end :].lstrip(" ").removeprefix("是"))
            message = Text(f'"{found}" says nothing; leave it out', f"“{found}”是多余的，直接说明功能即可")
            yield fault(run, use.start, end, message, "", safe=False)
