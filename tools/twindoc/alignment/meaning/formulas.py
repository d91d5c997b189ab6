"""Formulas that are the same, however their TeX is written, but for one number, sign or function."""

import re
from collections.abc import Iterator, Sequence

from twindoc.alignment.meaning.reading import Difference
from twindoc.language import tex
from twindoc.language.tex import Tokens
from twindoc.project.messages import Text
from twindoc.text.memos import memo
from twindoc.text.source import Span

_INLINE = re.compile(r"(?:(:math:|\{math\})`|(?<!\$)\$)(?P<tex>(?(1)[^`]+|[^$\n]+))(?(1)`|\$)")
_NO_MATHS = re.compile(r"^\s*:\w+:.*|//.*|\\prime", re.MULTILINE)  # an option, a comment; a prime is also '
_SPELLINGS = {"<=": "≤", ">=": "≥", "!=": "≠", "ln": "log", "⌊": "floor", "⌈": "ceil", "frac": "/"}
# Brackets and signs of multiplication are written too freely to count.
_TELLING = re.compile(r"[a-z]+|\d[\d.]*|[-+/<>=≤≥≠]")
_FUNCTIONS = frozenset("max min sum prod sqrt log sin cos tan sinh cosh tanh floor ceil".split())  # noqa: SIM905
_SHORTEST = 4  # tokens; a shorter formula is like too many others


def inline_formulas(chinese: str, english: str) -> Iterator[Difference]:
    ours, theirs = list(_INLINE.finditer(chinese)), list(_INLINE.finditer(english))
    for first, second, message in unlike([each["tex"] for each in ours], [each["tex"] for each in theirs]):
        yield Difference("formula", message, Span(*ours[first].span()), Span(*theirs[second].span()))


def unlike(chinese: Sequence[str], english: Sequence[str]) -> Iterator[tuple[int, int, Text]]:
    """The indexes of each two that should be the same formula, and how they differ."""
    ours, theirs = list(map(_tokens, chinese)), list(map(_tokens, english))
    left = {index: each for index, each in enumerate(theirs) if each not in ours and len(each) >= _SHORTEST}
    for first, own in enumerate(ours):
        if own in theirs:
            continue
        for second, other in left.items():
            if (place := _slip(own, other)) is not None:
                here, there = (" ".join(tokens[max(0, place - 1) : place + 2]) for tokens in (own, other))
                message = Text(
                    f'the formula has "{here}" in the Chinese and "{there}" in the English',
                    f"公式在中文里是“{here}”，在英文里是“{there}”",
                )
                yield first, second, message
                break


@memo(1024)
def _tokens(formula: str) -> Tokens:
    words = (_SPELLINGS.get(word, word) for word in tex.words(_NO_MATHS.sub(" ", formula)))
    return [f"{float(word):g}" if word[0].isdigit() else word for word in words if _TELLING.fullmatch(word)]


def _slip(ours: Tokens, theirs: Tokens) -> int | None:
    """The one place where they differ, if that alters the value. A name may be another for the same thing."""
    if len(ours) != len(theirs):
        return None
    match [index for index, token in enumerate(ours) if token != theirs[index]]:
        case [place] if _sort_of(ours[place]) == _sort_of(theirs[place]) != "name":
            return place
    return None


def _sort_of(token: str) -> str:
    if token.isalpha():
        return "function" if token in _FUNCTIONS else "name"
    return "number" if token[0].isdigit() else "sign"
