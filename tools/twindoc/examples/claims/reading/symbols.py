"""Tells which argument of a call a symbol in a formula stands for."""

from __future__ import annotations

import re

from twindoc.examples.claims.maths.functions import CONSTANTS, function
from twindoc.examples.claims.probing.calls import ExampleCall
from twindoc.examples.claims.reading.formulas import definitions
from twindoc.examples.claims.reading.page import OUTPUT, Page

_INDEX = re.compile(r"_(?:[ijkn]|ij)$")


def argument_of(symbol: str, page: Page, call: ExampleCall) -> str | None:
    """By its own name, else by the one parameter that is named much like it or whose description names it."""
    names = list(call.defaults | call.numbers(call.arguments) | call.arguments)
    bare = _INDEX.sub("", symbol).lower()
    for spelling in (symbol, bare, bare.removesuffix("s")):
        if same := [name for name in names if spelling in (name, name.lower())]:
            return same[0]
    is_defined = any(each.name == symbol for each in definitions(page))
    if symbol in CONSTANTS or function(symbol) or is_defined:
        return None
    is_said_to_be = re.compile(
        rf"\b{re.escape(symbol)}(?:[为是即]|表示|对应| is )(?:参数)?(\w+)(?=$|,)", re.ASCII
    )
    for name in (name for text in page.described for name in is_said_to_be.findall(text)):
        if name in names:
            return str(name)
    if tensor := page.argument(bare, call):
        return tensor
    alike = [name for name in names if name.endswith(f"_{bare}") or _is_short_for(name, bare)]
    word = re.compile(rf"\\(?:var)?{re.escape(bare)}\b|(?:公式中的?|参数|系数){re.escape(bare)}\b", re.ASCII)
    described = [each.name for each in page.parameters if word.search(each.text) and each.name in names]
    return next((found[0] for found in (described, alike) if len(found) == 1), None)


def _is_short_for(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    return len(short) > 2 and long.isalpha() and long.startswith(short)


def names_result(name: str, page: Page) -> bool:
    """As the left side of an equation."""
    bare = _INDEX.sub("", name).lower()
    own = page.api.name.rpartition(".")[2].lower()
    if bare in map(str.lower, page.names) and not OUTPUT.fullmatch(bare):
        return False
    is_usual = bool(OUTPUT.fullmatch(bare)) or bare in ("y", "f", "loss", "res")
    return is_usual or bare.replace("_", "") == own.replace("_", "")
