"""Compares shown output with printed output, token by token. Nothing is ever evaluated."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from twindoc.examples.compare.floats import floats_agree

WILDCARD = "..."
_Item = TypeVar("_Item")

_DOT = r"\.(?!\.\.(?!\.))"  # but not the first of a wildcard's three
_REAL = rf"(?:(?:\d+(?:{_DOT}\d*)?|\.\d+)(?:[eE][+-]?\d+)?|(?:nan|inf|NaN|Inf)(?=j?\b))"
_TOKEN = re.compile(
    rf"""\.\.\.
    | \d+(?:\.\d+){{2,}} | 0x[\da-fA-F]+
    | (?P<bracket>\()?(?<![\w.])(?:(?P<real>-?{_REAL})\ *(?=[+-]))?
      (?P<imaginary>(?:[+-]\ ?)?{_REAL})j\b(?(bracket)\))
    | (?P<number>(?:(?<![\w.)\]])-)?(?:(?<![\w.])|(?<=\.\.\.)){_REAL})
    | \w+ | [^\s\xa0\u3000]""",
    re.VERBOSE | re.ASCII,
)
_INTEGER = re.compile(r"-?\d+")
_DEVICE = r"(?:cpu|(?:cuda|gpu|xpu|npu|mps)(?::\d+)?)"
_PLACE = r"\b(?:CPU|CUDA|CUDAPinned|XPU)?Place\((?:[a-z_]*:?\d*)\)"
_INCIDENTAL = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in [
        (r"<BLANKLINE>", ""),
        ('"', "'"),
        (r"\x1b\[[\d;]*m", ""),  # colours
        (rf",\s*device='{_DEVICE}'|,\s*place=(?:{_PLACE}|CPUPlace|CUDAPinnedPlace)", ""),
        (rf"{_PLACE}|\bdevice\(type='{_DEVICE}'(?:, index=\d+)?\)|^ *{_DEVICE}$", "<device>"),
        (r"\bat 0x(?:[\da-fA-F]+(?:\.\.\.)?|\.\.\.)", "at <address>"),
        (r"^\S+:\d+: (?=\w*Warning: )", ""),
    ]
]
_SCALAR = re.compile(
    r"\b(?:np|numpy)\.(?:(?P<truth>True|False)_"
    r"|(?P<type>(?:u?int|float|complex)\d+|str_|bytes_)\((?P<value>b?'[^'\n]*'|[^()\n]*)\))"
)
_QUOTED = re.compile(r"(?<![\w'])b?'[^'\n]*'(?!\w)")
COMMENT = re.compile(r"(?<=\S) +#[^\n'\"]*$|(?<=[\])}]) +#.*$", re.MULTILINE)


class Token(NamedTuple):
    text: str
    parts: tuple[str, ...] = ()  # of a float: itself; of a complex number: real and imaginary
    is_cut: bool = False  # a wildcard follows with no space, so it may be only the start of a token


def agrees(shown: str, printed: str) -> bool:
    if shown.split() == printed.split() and "'" not in shown and '"' not in shown:
        return True
    if "#" not in printed:  # so these are the author's comments
        shown = COMMENT.sub("", shown)
    if _differ(_scalar_types(shown), _scalar_types(printed)):
        return False
    shown, printed = _essence(shown), _essence(printed)
    if WILDCARD not in shown:
        if _differ(_QUOTED.findall(shown), _QUOTED.findall(printed)):  # in a string, every character counts
            return False
    elif _fits(" ".join(shown.split()).split(WILDCARD), " ".join(printed.split()), str.__eq__):
        return True  # as doctest reads it, where a wildcard may stand for part of a word
    tokens = _tokens(shown)
    sizes = (abs(float(part)) for token in tokens for part in token.parts)
    scale = max(filter(math.isfinite, sizes), default=0.0)
    pieces: list[list[Token]] = [[]]
    for token in tokens:
        if token.text == WILDCARD:
            pieces.append([])
        else:
            pieces[-1].append(token)
    return _fits(pieces, _tokens(printed), partial(_same, scale))


def first_difference(shown: Sequence[str], printed: str) -> int:
    """The index of the first shown line that what was printed does not bear out."""
    low, high = 0, len(shown) - 1
    while low < high:
        middle = (low + high) // 2
        if agrees("\n".join([*shown[: middle + 1], WILDCARD]), printed):
            low = middle + 1
        else:
            high = middle
    return low


def _differ(shown: list[str], printed: list[str]) -> bool:
    return len(shown) == len(printed) and shown != printed


def _scalar_types(text: str) -> list[str]:
    return [match["type"] or "bool" for match in _SCALAR.finditer(text)]


def _essence(text: str) -> str:
    for pattern, replacement in _INCIDENTAL:
        text = pattern.sub(replacement, text)
    return _SCALAR.sub(lambda match: match["truth"] or match["value"], text)


def _tokens(text: str) -> list[Token]:
    tokens = []
    for match in _TOKEN.finditer(text):
        if match["imaginary"]:
            parts: tuple[str, ...] = (match["real"] or "0", match["imaginary"].replace(" ", ""))
        else:
            parts = (match[0],) if match["number"] and not _INTEGER.fullmatch(match[0]) else ()
        tokens.append(Token(match[0], parts, text.startswith(WILDCARD, match.end())))
    return tokens


def _same(scale: float, shown: Token, printed: Token) -> bool:
    if shown.text == printed.text or (shown.is_cut and printed.text.startswith(shown.text)):
        return True
    if not shown.parts or len(shown.parts) != len(printed.parts):
        return False
    return all(floats_agree(*pair, scale) for pair in zip(shown.parts, printed.parts, strict=True))


def _fits(
    pieces: Sequence[Sequence[_Item]], whole: Sequence[_Item], same: Callable[[_Item, _Item], bool]
) -> bool:
    """Do the pieces make up the whole, with anything at all between one and the next?"""

    def stands_at(piece: Sequence[_Item], start: int) -> bool:
        return all(same(item, whole[start + n]) for n, item in enumerate(piece))

    if len(pieces) == 1:
        return len(pieces[0]) == len(whole) and stands_at(pieces[0], 0)
    start, end = len(pieces[0]), len(whole) - len(pieces[-1])
    if start > end or not (stands_at(pieces[0], 0) and stands_at(pieces[-1], end)):
        return False
    for piece in pieces[1:-1]:
        place = next((n for n in range(start, end - len(piece) + 1) if stands_at(piece, n)), None)
        if place is None:
            return False
        start = place + len(piece)
    return True
