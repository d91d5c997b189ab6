"""The faults of the parity rules, which quote the English and say where it is."""

import re
from collections.abc import Iterable

from twindoc.alignment.meaning.reading import Difference
from twindoc.api.english import English
from twindoc.language.sentences import sentence_spans
from twindoc.lint.engine.comparisons import ComparedText
from twindoc.lint.engine.rule import Fault
from twindoc.project.messages import Text
from twindoc.text.lines import Line
from twindoc.text.source import Span

_AROUND = 40


def differs(place: Line, difference: Text, english: English, mention: Line) -> Fault:
    english = english.holder(mention)
    source, (start, end) = english.page.source, mention.span()
    line = source.line_at(start)
    first, last = max(line.start, start - _AROUND), min(line.end, min(end, start + 2 * _AROUND) + _AROUND)
    words = source.text[first:last].strip()
    words = re.sub(r"^\S* ", "… ", words) if first > line.start else words
    words = re.sub(r" \S*$", " …", words) if last < line.end else words
    where = english.where(start)
    quotation = Text(f' ({where}: "{words}")', f"（{where}：“{words}”）")
    return Fault(place.split()[0].span(), difference.then(quotation))


def about(name: str, difference: Text) -> Text:
    """Of a parameter, if one is named."""
    return Text(f"{name}: ", f"{name}：").then(difference) if name else difference


def quoting_both(compared: ComparedText, difference: Difference) -> Fault:
    ours = _excerpt(compared.chinese.text, difference.chinese, _AROUND // 2)
    message = about(compared.name, difference.message).then(Text(f': "{ours}"', f"：“{ours}”"))
    return quoting_english(compared, compared.chinese.cut(*difference.chinese), message, difference.english)


def quoting_english(compared: ComparedText, place: Line, message: Text, span: Span) -> Fault:
    """It quotes the sentence, wherever its lines are broken."""
    mention, theirs = compared.english.cut(*span), _excerpt(compared.english.text, span, 2 * _AROUND)
    where = compared.origin.holder(mention).where(mention.span().start)
    quotation = Text(f' ({where}: "{theirs}")', f"（{where}：“{theirs}”）")
    return Fault(place.split()[0].span(), message.then(quotation))


def _excerpt(text: str, span: Span, reach: int) -> str:
    """The sentence in which a span begins, or as much of it as lies near."""
    start, end = next((each for each in sentence_spans(text) if span.start < each.end), span)
    before, after = (
        " ".join(f"|{each}|".split())[1:-1] for each in (text[start : span.start], text[span.start : end])
    )
    if len(before) > reach // 2:
        before = "… " + re.sub(r"^[!-~]* ?", "", before[-(reach // 2) :])
    room = min(span.end - span.start, reach) + reach // 2
    if len(after) > room:
        after = (re.sub(r" ?[!-~]*$", "", after[:room]) or after[:room]) + " …"
    return before + after


def only_in(english: Iterable[str], chinese: Iterable[str]) -> Text:
    sides = [(", ".join(english), "the English", "英文"), (", ".join(chinese), "the Chinese", "中文")]
    return Text(
        "; ".join(f"only {en} has {names}" for names, en, _ in sides if names),
        "；".join(f"只有{zh}写了 {names}" for names, _, zh in sides if names),
    )
