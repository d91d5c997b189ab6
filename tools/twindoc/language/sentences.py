"""Cuts text of either language into sentences and clauses. Code, formulas and short asides stay whole."""

import re
from itertools import pairwise

from twindoc.text.source import Span

BREAK = "\u2029"  # between the paragraphs of a passage

_WHOLE = (
    r"``[^`\u2029]+``|`[^`\u2029]+`|\$[^$\n]+\$|https?://[!-~]*[\w/]"
    r"|[(（\[](?:[^()（）\[\]。\u2029]|[(（\[][^()（）\[\]\u2029]{0,60}[)）\]]){0,120}[)）\]]"
)
_ABBREVIATION = r"\b(?:[eE]\.g|[iI]\.e|w\.r\.t|a\.k\.a|cf|vs|resp|et al|[EF]i?[gq]|No|Mrs?|Dr)\."
_STOP = r"[。！？]+[”’）]*|[.!?]+[\"')*]*(?=\s+[^\sa-z.]|\s+[a-z]\w*[ =]|\s*$)|\n\s*\n|\u2029"
_SENTENCE_END = re.compile(rf"{_WHOLE}|{_ABBREVIATION}|\.\.\.|(?P<end>{_STOP})", re.DOTALL)
_CLAUSE_END = re.compile(rf"{_WHOLE}|(?P<end>[，；：]|[,;:](?=\s|[^\0-\x7f]))", re.DOTALL)
_FILLED = re.compile(r"\S(?:.*\S)?", re.DOTALL)


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def clauses(text: str) -> list[str]:
    return [each[start:end] for each in sentences(text) for start, end in clause_spans(each)]


def sentence_spans(text: str) -> list[Span]:
    """Each with its stop, and without the space round it. A blank line ends a sentence too."""
    return _pieces(text, _SENTENCE_END)


def clause_spans(sentence: str) -> list[Span]:
    return _pieces(sentence, _CLAUSE_END)


def spans_between(marks: str, text: str) -> list[Span]:
    """What these marks part, without them. Nothing else is trimmed, so a span may be empty."""
    found = re.finditer(rf"{_WHOLE}|(?P<end>[{marks}])", text)
    cuts = [match.start() for match in found if match.lastgroup]
    return [Span(last + 1, cut) for last, cut in pairwise([-1, *cuts, len(text)])]


def _pieces(text: str, ending: re.Pattern[str]) -> list[Span]:
    ends = [match.end() for match in ending.finditer(text) if match.lastgroup]
    pieces = (_FILLED.search(text, start, end) for start, end in pairwise([0, *ends, len(text)]))
    return [Span(*piece.span()) for piece in pieces if piece]
