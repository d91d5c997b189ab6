"""The faults of the parity rules, which quote the English and say where it is."""

from __future__ import annotations

import re
from collections.abc import Iterable

from twindoc.alignment.passages import Passage
from twindoc.alignment.reading import Difference
from twindoc.api.english import English
from twindoc.lint.engine.rule import Fault
from twindoc.project.messages import Text
from twindoc.text.lines import Line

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


def quoting_both(passage: Passage, difference: Difference) -> Fault:
    chinese, (start, end) = passage.chinese, difference.chinese
    first, last = max(0, start - _AROUND // 4), min(end, start + _AROUND // 2) + _AROUND // 4
    words = " ".join(
        ["…" * bool(first), *chinese.text[first:last].split(), "…" * (last < len(chinese.text))]
    ).strip()
    message = about(passage.name, difference.message).then(Text(f': "{words}"', f"：“{words}”"))
    return differs(chinese.cut(start, end), message, passage.origin, passage.english.cut(*difference.english))


def only_in(english: Iterable[str], chinese: Iterable[str]) -> Text:
    sides = [(", ".join(english), "the English", "英文"), (", ".join(chinese), "the Chinese", "中文")]
    return Text(
        "; ".join(f"only {en} has {names}" for names, en, _ in sides if names),
        "；".join(f"只有{zh}写了 {names}" for names, _, zh in sides if names),
    )
