"""Hides code, formulas, roles and addresses from a model, and puts them back."""

from __future__ import annotations

import re

from twindoc.document import CODE, MARK, PENDING, Markup, Run
from twindoc.project.messages import Text
from twindoc.readers import parse_text
from twindoc.text.characters import HAN

_TAG = re.compile(r"< ?(/?) ?([xg]\d+) ?/? ?>")
# Besides markup: an escape, an address, or what a program fills in.
_MACHINE = re.compile(
    rf"{CODE}+|{MARK}(?<=\\)\S|https?://[!-~]*[\w/]|\$?\{{[^{{}}\s]*\}}"
    rf"|%(?:\([^()]+\)|\d\$)?[-+#0]?\d*(?:\.\d+)?[a-z]\b|{_TAG.pattern}",
    re.ASCII,
)
_LEAD = "x "  # so that nothing at the start is read as a list or a title
_NOT_WHOLE = Text("code, a formula or a link did not come back whole", "代码、公式或链接没有原样返回")


class Masked:
    """`<x1/>` stands for machine text, and `<g2>…</g2>` for the markup round words that are translated."""

    def __init__(self, english: str, markup: Markup) -> None:
        self._markup, run = markup, _parsed(english, markup)
        self._kept = _machine_text(run)
        spans: list[tuple[int, int, str]] = []
        for number, inline in enumerate(run.inlines, 1):
            start, end = inline.start, inline.end
            if any(first <= start < last for first, last, _ in spans):
                continue
            if inline.prose and not inline.by_name and MARK in run.masked[start : start + 1]:
                spans += [(start, inline.prose[0], f"<g{number}>"), (inline.prose[1], end, f"</g{number}>")]
            elif run.masked[start:end] != run.text[start:end]:
                spans.append((start, end, f"<x{number}/>"))
        for number, match in enumerate(_MACHINE.finditer(run.masked), len(run.inlines) + 1):
            if not any(first < match.end() and match.start() < last for first, last, _ in spans):
                spans.append((*match.span(), f"<x{number}/>"))
        self._hidden = {tag: run.text[start:end] for start, end, tag in spans}
        text = run.text
        for start, end, tag in sorted(spans, reverse=True):
            text = text[:start] + tag + text[end:]
        self.text = text.removeprefix(_LEAD)

    @property
    def has_words(self) -> bool:
        return bool(re.search("[A-Za-z]{2}", _TAG.sub("", self.text)))

    def restored(self, answer: str) -> str | Text:
        """Or why it cannot be used."""
        if len(answer.splitlines()) > 1 or not "".join(answer.split()).isprintable() or PENDING in answer:
            return Text("the answer is not one plain paragraph", "译文不是一段纯文本")
        answer = _TAG.sub(lambda tag: f"<{tag[2]}/>" if tag[2][0] == "x" else f"<{tag[1]}{tag[2]}>", answer)
        if sorted(tag[0] for tag in _TAG.finditer(answer)) != sorted(self._hidden):
            return _NOT_WHOLE
        answer = re.sub(r"(<g\d+>) +| +(</g\d+>)", r"\1\2", answer)
        if self._markup == "rst":  # whose markup may not touch a word
            answer = re.sub(rf"(?<=[{HAN}\w）])(?=<[xg]\d)|(/>|</g\d+>)(?=[{HAN}\w（])", r"\1 ", answer)
        chinese = _TAG.sub(lambda tag: self._hidden[tag[0]], answer)
        return chinese if self.is_whole_in(chinese) else _NOT_WHOLE

    def is_whole_in(self, chinese: str) -> bool:
        """The parser finds the same markup in it, and no other."""
        return _machine_text(_parsed(chinese, self._markup)) == self._kept


def _parsed(text: str, markup: Markup) -> Run:
    run = parse_text(f"{_LEAD}{text} x", markup).runs[0]
    run.text, run.masked = run.text[:-2], run.masked[:-2]
    return run


def _machine_text(run: Run) -> list[tuple[int, str]]:
    """Each inline, without the words in it that are translated."""
    found: list[tuple[int, str]] = []
    for each in run.inlines:
        start, end = each.prose or (each.end, each.end)
        found.append((each.kind, run.text[each.start : start] + run.text[end : each.end]))
    return sorted(found)
