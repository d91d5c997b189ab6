"""Formulas that are nearly the same, however their TeX is written, but not quite."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from twindoc.alignment.meaning.reading import Difference
from twindoc.language import tex
from twindoc.language.tex import Tokens
from twindoc.project.messages import Text
from twindoc.text.memos import memo
from twindoc.text.source import Span

_INLINE = re.compile(r"(?:(:math:|\{math\})`|(?<!\$)\$)(?P<tex>(?(1)[^`]+|[^$\n]+))(?(1)`|\$)")
_NO_MATHS = re.compile(r"^\s*:\w+:.*|//.*|\\prime", re.MULTILINE)  # an option, a comment; a prime is also '
_SERIES = re.compile(r"\.\.\.|dots|…")  # which may be spelt out to any length
_SPELLINGS = {"<=": "≤", ">=": "≥", "!=": "≠", "ln": "log", "⌊": "floor", "⌈": "ceil", "frac": "/"}
# Brackets and signs of multiplication are written too freely to count.
_TELLING = re.compile(r"[a-z]+|\d[\d.]*|[-+/<>=≤≥≠]")
_FUNCTIONS = frozenset("max min sum prod sqrt log sin cos tan sinh cosh tanh floor ceil".split())  # noqa: SIM905
# The changes that alter a value, each side in the letters of `_sort_of`: a number, a sign, a comparison or a
# function for another of its sort, a sum for a quotient, or a term for nothing.
_REPLACED = [["1", "1"], ["+", "+"], ["<", "<"], ["f", "f"], ["+", "/"]]
_ADDED = [["", term] for term in ("f", "+", "+1", "1+", "/1")]
_NEARLY_SAME = 0.75  # the share of the tokens that match
_LENGTHS = range(4, 400)  # in tokens. A shorter formula is like too many, and a longer one is slow to compare


def inline_formulas(chinese: str, english: str) -> Iterator[Difference]:
    ours, theirs = list(_INLINE.finditer(chinese)), list(_INLINE.finditer(english))
    for first, second, message in unlike([each["tex"] for each in ours], [each["tex"] for each in theirs]):
        yield Difference("formula", message, Span(*ours[first].span()), Span(*theirs[second].span()))


def unlike(chinese: Sequence[str], english: Sequence[str]) -> Iterator[tuple[int, int, Text]]:
    """The indexes of each two that should be the same formula, and how they differ."""
    ours, theirs = list(map(_tokens, chinese)), list(map(_tokens, english))
    left = {index: each for index, each in enumerate(theirs) if each not in ours and len(each) in _LENGTHS}
    for first, own in enumerate(ours):
        if own in theirs or not left or len(own) not in _LENGTHS:
            continue
        ratios = {index: SequenceMatcher(None, own, other, False).ratio() for index, other in left.items()}
        second = max(ratios, key=ratios.__getitem__)
        if ratios[second] >= _NEARLY_SAME and (change := _change(own, left.pop(second))):
            here, there = (" ".join(tokens) or "∅" for tokens in change)
            message = Text(
                f'the formula has "{here}" in the Chinese and "{there}" in the English',
                f"公式在中文里是“{here}”，在英文里是“{there}”",
            )
            yield first, second, message


@memo(1024)
def _tokens(formula: str) -> Tokens:
    if _SERIES.search(formula):
        return []
    words = (_SPELLINGS.get(word, word) for word in tex.words(_NO_MATHS.sub(" ", formula)))
    return [f"{float(word):g}" if word[0].isdigit() else word for word in words if _TELLING.fullmatch(word)]


def _change(ours: Tokens, theirs: Tokens) -> tuple[Tokens, Tokens] | None:
    """The first that alters the value, with a token on either side. Terms may come in another order."""
    only_ours, only_theirs = Counter(ours) - Counter(theirs), Counter(theirs) - Counter(ours)
    for _, start, end, other_start, other_end in SequenceMatcher(None, ours, theirs, False).get_opcodes():
        here, there = ours[start:end], theirs[other_start:other_end]
        is_moved = only_ours.keys().isdisjoint(here) and only_theirs.keys().isdisjoint(there)
        sorts = sorted("".join(map(_sort_of, side)) for side in (here, there))
        # A name may be another for the same thing, unless the other formula has it too.
        is_misnamed = sorts == ["x", "x"] and here[0] in theirs and there[0] in ours
        if here != there and not is_moved and (is_misnamed or sorts in _REPLACED + _ADDED):
            return ours[max(0, start - 1) : end + 1], theirs[max(0, other_start - 1) : other_end + 1]
    return None


def _sort_of(token: str) -> str:
    if token.isalpha():
        return "f" if token in _FUNCTIONS else "x"
    if token[0].isdigit():
        return "1"
    return "<" if token in "<>≤≥≠" else token.replace("-", "+")
