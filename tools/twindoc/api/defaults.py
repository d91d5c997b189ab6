"""Default values as prose states them, and whether two spellings are one value."""

import ast
import re
import warnings

from twindoc.text.lines import Line
from twindoc.text.memos import memo

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_STATED = re.compile(
    r"(?=[默缺Dd])(?:(?:默认|缺省)(?:值|取值)?(?:[为是]\s*[:：]?|[:：=]|(?<=值))"
    r"|\b[Dd]efaults?(?: value)?(?: is| to| ?[:=]))\s*"
    r"(?::\w+:)?(?P<ticks>`*)(?:\w+ ?= ?)?"
    r"""(?P<value>"[^"\n]*"|'[^'\n]*'|“[^”\n]*”|‘[^’\n]*’|"""
    rf"""\[[^\]\n]*\]|\([^)\n]*\)|{_NUMBER}(?!\w)|[A-Za-z_][\w.]*\w)"""
    r"(?P=ticks)(?=\s*(?:$|[，。；、（）;()]|[,.](?:\s|$)|,[^\x00-\x7f]))",
    re.ASCII,
)
_UNKNOWN = object()


def stated_defaults(text: Line) -> list[Line]:
    """The values that follow 默认值为, "Default:" and their like, and end a clause."""
    found = [text.cut(*match.span("value")) for match in _STATED.finditer(text.text)]
    return [line.cut(0, len(line.text.removesuffix("."))) for line in found]


@memo(1000)
def _value(text: str) -> object:
    code = re.sub("[“”‘’]", '"', text).replace("，", ",").replace("\\_", "_").replace("`", "").strip()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.literal_eval(code)
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        return _UNKNOWN


def is_literal(text: str) -> bool:
    return _value(text) not in (_UNKNOWN, ...)


def same_value(first: str, second: str) -> bool:
    """1e-3 is 0.001, 0.333 stands for a third, a list is its tuple, and a word the string it spells."""
    if first == second:
        return True
    one, other = _value(first), _value(second)
    one, other = first if one is _UNKNOWN else one, second if other is _UNKNOWN else other
    if isinstance(one, bool) != isinstance(other, bool):
        return first.lower() == second.lower()
    if isinstance(one, int | float) and isinstance(other, int | float):
        short, long = sorted((repr(one), repr(other)), key=len)
        is_cut_short = re.fullmatch(r"-?\d+\.0*[1-9]\d{2,}", short) and re.fullmatch(r"[-.\d]+", long)
        decimals = len(short.partition(".")[2])
        return one == other or bool(is_cut_short and round(float(long), decimals) == float(short))
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return list(one) == list(other)
    for listed, single in ((one, other), (other, one)):
        if isinstance(listed, list | tuple) and len(listed) > 1 and type(single) is int:
            return all(each == single for each in listed)  # one stride stands for that of every axis
    return one == other or str(one) == str(other)
