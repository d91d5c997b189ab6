"""Compares shown output with printed output, token by token. Nothing is ever evaluated."""

import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from twindoc.examples.compare.floats import floats_agree, values_agree
from twindoc.examples.compare.normalising import STRING, in_order, normalised, scalar_types, without_comments
from twindoc.examples.compare.wildcards import END, WILDCARD, Finder, FixedPart, Spans, fits, text_parts
from twindoc.text.memos import memo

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
_MOST_LINES_SOUGHT = 200  # each try reads all the lines before it


class Comparison(NamedTuple):
    wildcards: bool = True
    any_spacing: bool = False  # even inside strings
    by_value: bool = False  # whatever holds the numbers, and to within one per cent
    remarks: bool = True  # the author may have put comments and prose among the output


USUAL = Comparison()


class Token(NamedTuple):
    text: str
    start: int
    parts: tuple[str, ...] = ()  # of a float: itself; of a complex number: real and imaginary
    is_cut: bool = False  # a wildcard follows with no space, so it may be only the start of a token


def agrees(shown: str, printed: str, how: Comparison = USUAL) -> bool:
    if shown.split() == printed.split() and "'" not in shown and '"' not in shown:
        return True
    if how.remarks and without_comments(printed) == printed:  # so these are the author's
        shown = without_comments(shown)
    if not how.by_value and _differ(scalar_types(shown), scalar_types(printed)):
        return False
    shown, printed = normalised(shown), normalised(printed)
    if _matches(shown, printed, how):
        return True
    if how.by_value or "{" in shown:
        return _matches(in_order(shown, how.by_value), in_order(printed, how.by_value), how)
    return False


def first_difference(shown: Sequence[str], printed: str, how: Comparison = USUAL) -> int:
    """The index of the first shown line that what was printed does not bear out."""
    lines = printed.split("\n")
    start, end = 0, min(len(shown), len(lines)) - 1
    while start < end and agrees(shown[start], lines[start], how._replace(wildcards=False)):
        start += 1
    rest = "\n".join(lines[start:])

    def differs_up_to(line: int) -> bool:
        return not agrees("\n".join([*shown[start : line + 1], WILDCARD]), rest, how._replace(wildcards=True))

    last = min(len(shown) - 1, start + _MOST_LINES_SOUGHT)
    return bisect_left(range(last), True, start, key=differs_up_to)


def _matches(shown: str, printed: str, how: Comparison) -> bool:
    has_wildcard = how.wildcards and WILDCARD in shown
    if not (how.any_spacing or how.by_value) and _strings_differ(shown, printed, has_wildcard):
        return False
    shown, printed = " ".join(shown.split()) + END, " ".join(printed.split()) + END
    plain_shown, plain_printed = shown.replace('"', "'"), printed.replace('"', "'")
    if has_wildcard and fits(text_parts(plain_shown, plain_printed), shown, printed):
        return True
    wanted, got = _tokens(plain_shown, has_wildcard), _tokens(plain_printed, False)
    sizes = (abs(float(part)) for token in wanted for part in token.parts)
    same = partial(_same, max(filter(math.isfinite, sizes), default=0.0), how.by_value)
    if not has_wildcard:
        return len(wanted) == len(got) and all(map(same, wanted, got))
    runs: dict[int, list[Token]] = {0: []}  # by where each starts
    run = runs[0]
    for token in wanted:
        if token.text == WILDCARD:
            run = runs[token.start + len(WILDCARD)] = []
        else:
            run.append(token)
    return fits([FixedPart(start, _finder(run, got, same)) for start, run in runs.items()], shown, printed)


def _differ(shown: list[str], printed: list[str]) -> bool:
    return len(shown) == len(printed) and shown != printed


def _strings_differ(shown: str, printed: str, has_wildcard: bool) -> bool:
    """In a string, every character counts. A wildcard may hide some strings, so the others are sought."""
    if not has_wildcard:
        return _differ(_strings(shown), _strings(printed))
    pieces = (piece for string in _strings(shown) for piece in string.split(WILDCARD))
    printed = printed.replace('"', "'")
    return any(piece.strip() not in printed for piece in pieces)


def _strings(text: str) -> list[str]:
    return [string.replace('"', "'") for string in STRING.findall(text)]


@memo(2)  # one text is often set against several others
def _tokens(text: str, has_wildcard: bool) -> list[Token]:
    tokens, strings = [], Spans(STRING, text)
    for match in _TOKEN.finditer(text):
        if strings.end_around(match.start() + 1):  # digits in a string are text
            parts: tuple[str, ...] = ()
        elif match["imaginary"]:
            parts = (match["real"] or "0", match["imaginary"].replace(" ", ""))
        else:
            parts = (match[0],) if match["number"] and not _INTEGER.fullmatch(match[0]) else ()
        is_cut = has_wildcard and text.startswith(WILDCARD, match.end())
        tokens.append(Token(match[0], match.start(), parts, is_cut))
    return tokens


def _same(scale: float, by_value: bool, shown: Token, printed: Token) -> bool:
    if shown.text == printed.text:
        return True
    if shown.is_cut and printed.text.startswith(shown.text):
        return not printed.parts or "e" not in printed.text[len(shown.text) :].lower()
    if by_value and (shown.parts or printed.parts):
        wanted, got = _value(shown), _value(printed)
        if wanted is not None and got is not None and values_agree(wanted, got):
            return True
    if not shown.parts or len(shown.parts) != len(printed.parts):
        return False
    return all(floats_agree(*pair, scale) for pair in zip(shown.parts, printed.parts, strict=True))


def _value(token: Token) -> complex | None:
    if token.parts:
        return complex(*map(float, token.parts))
    return float(token.text) if _INTEGER.fullmatch(token.text) else None


def _finder(run: list[Token], whole: list[Token], same: Callable[[Token, Token], bool]) -> Finder:
    def find(first: int, last: int) -> tuple[int, int] | None:
        if not run:
            return first, first
        low = bisect_left(whole, first, key=attrgetter("start"))
        high = min(bisect_right(whole, last, key=attrgetter("start")), len(whole) - len(run) + 1)
        hard = len(run) - 1  # the token that failed last is tried first, or repetitive output would be slow
        for index in range(low, high):
            if not same(run[hard], whole[index + hard]):
                continue
            wrong = next((n for n, token in enumerate(run) if not same(token, whole[index + n])), None)
            if wrong is None:
                final = whole[index + len(run) - 1]
                return whole[index].start, final.start + len(final.text)
            hard = wrong
        return None

    return find
