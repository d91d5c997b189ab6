"""Formulas that are nearly the same, however their TeX is written, but not quite."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from twindoc.alignment.meaning.reading import Difference
from twindoc.project.messages import Text
from twindoc.text.memos import memo
from twindoc.text.source import Span

_INLINE = re.compile(r":math:`([^`]+)`|\{math\}`([^`]+)`|(?<!\$)\$([^$\n]+)\$")
_LAYOUT = re.compile(
    r"\\(?:begin|end|label|tag)\{[^{}]*\}(?:\{[lcr]+\})?|\\\\|\^\{?\\prime\}?|^\s*:\w+:.*|//.*"
    r"|(?<=[a-z]{3})-(?=[a-z]{3}[a-z ]*\})"
    r"|\\(?:left|right|[Bb]igg?[lr]?|text[a-z]*|math[a-z]+|operatorname|q?quad|rm|bf|boldsymbol|displaystyle"
    r"|limits|times|cdot|ast)(?![a-z])",
    re.MULTILINE,
)
_SPELLINGS = {
    **{"leq": "≤", "le": "≤", "<=": "≤", "leqslant": "≤", "geq": "≥", "ge": "≥", ">=": "≥", "geqslant": "≥"},
    **{"lt": "<", "gt": ">", "neq": "≠", "ne": "≠", "!=": "≠", "ln": "log", "−": "-", "lfloor": "floor"},
    **{
        "lceil": "ceil",
        "rfloor": "",
        "rceil": "",
        "varepsilon": "epsilon",
        "frac": "/",
        "dfrac": "/",
        "div": "/",
    },
}
_TOKEN = re.compile(r"[A-Za-z]+|\d+(?:\.\d+)?|[<>!]=|[-−+/<>=≤≥≠]")
_FUNCTIONS = frozenset("max min sum prod sqrt log sin cos tan sinh cosh tanh floor ceil".split())  # noqa: SIM905
# What may stand for what: a number, a sign, a comparison or a function for another; or a term for nothing.
_TELLING = [
    *([sort, sort] for sort in "1+<f"),
    ["+", "/"],
    ["", "f"],
    ["", "+1"],
    ["", "1+"],
    ["", "/1"],
    ["", "+"],
]
_NEAR = 0.75
_LONGEST = 400  # tokens; comparing takes the square of this


Tokens = tuple[str, ...]


def inline_formulas(chinese: str, english: str) -> Iterator[Difference]:
    ours, theirs = (list(_INLINE.finditer(text)) for text in (chinese, english))
    for first, second, message in unlike(
        *([each[each.lastindex or 0] for each in side] for side in (ours, theirs))
    ):
        yield Difference("formula", message, Span(*ours[first].span()), Span(*theirs[second].span()))


def unlike(chinese: Sequence[str], english: Sequence[str]) -> Iterator[tuple[int, int, Text]]:
    """The indexes of each two that should be the same formula, and how they differ."""
    ours, theirs = ([_tokens(formula) for formula in side] for side in (chinese, english))
    left = {index: each for index, each in enumerate(theirs) if each not in ours and 3 < len(each) < _LONGEST}
    for first, own in enumerate(ours):
        if own in theirs or not left or not 3 < len(own) < _LONGEST:
            continue
        ratio, second = max(
            (SequenceMatcher(None, own, other, False).ratio(), -index) for index, other in left.items()
        )
        if ratio >= _NEAR and (change := _change(own, left.pop(-second))):
            here, there = (" ".join(tokens) or "∅" for tokens in change)
            message = Text(
                f'the formula has "{here}" in the Chinese and "{there}" in the English',
                f"公式在中文里是“{here}”，在英文里是“{there}”",
            )
            yield first, -second, message


@memo(1024)
def _tokens(formula: str) -> Tokens:
    """Names, numbers and signs. Brackets and signs of multiplication are written too freely to count."""
    if re.search(r"\.\.\.|dots|…", formula):  # a series may be spelt out to any length
        return ()
    words = _TOKEN.findall(_LAYOUT.sub(" ", formula).lower())
    spelt = (f"{float(word):g}" if word[0].isdigit() else _SPELLINGS.get(word, word) for word in words)
    return tuple(filter(None, spelt))


def _change(ours: Tokens, theirs: Tokens) -> tuple[Tokens, Tokens] | None:
    """The first that alters the value, with a token on either side. Terms may come in another order."""
    surplus = Counter(ours) - Counter(theirs), Counter(theirs) - Counter(ours)
    for _, start, end, other_start, other_end in SequenceMatcher(None, ours, theirs, False).get_opcodes():
        here, there = ours[start:end], theirs[other_start:other_end]
        is_real = any(token in surplus[0] for token in here) or any(token in surplus[1] for token in there)
        sorts = sorted("".join(map(_sort_of, side)) for side in (here, there))
        # A name may be another for the same thing, unless the other formula has it too.
        is_misnamed = sorts == ["x", "x"] and here[0] in theirs and there[0] in ours
        if here != there and is_real and (is_misnamed or sorts in _TELLING):
            return ours[max(0, start - 1) : end + 1], theirs[max(0, other_start - 1) : other_end + 1]
    return None


def _sort_of(token: str) -> str:
    if token.isalpha():
        return "f" if token in _FUNCTIONS else "x"
    return "1" if token[0].isdigit() else "+" if token in "+-" else "<" if token in "<>≤≥≠" else token
