"""The equations of a description, the conditions that lead up to them, and what their symbols stand for."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from twindoc.document import Block, InlineKind, Kind
from twindoc.examples.claims.maths.equations import Equation, equations
from twindoc.examples.claims.maths.functions import CONSTANTS, function
from twindoc.examples.claims.probing.calls import ExampleCall
from twindoc.examples.claims.reading.conditions import ALWAYS, UNREADABLE, Condition, assertions
from twindoc.examples.claims.reading.page import OTHER_TIMES, OUTPUT, Page
from twindoc.examples.claims.reading.plain import clause_before, pattern, plain, sentences
from twindoc.language.tex import tokenize, trimmed
from twindoc.text.lines import Line
from twindoc.text.memos import memo

_LONGEST = 3000  # characters
_INTRODUCES = pattern(r"(?:计算|返回|值为|公式(?:如下|为)?|\b(?:computes|returns|formula(?: is)?))[: 。]*$")
_ENDS_THERE = pattern(r"$|[。.,]|的值| element-?wise")
_OF_ANOTHER = pattern(r"导数|梯度|\b(?:derivative|gradient)|\binverse (?:\w+ )?of$")
_PHASE = pattern(r"阶段|\b(?:during|training)\b")
_INVERTED = pattern(r"的(?:反函数|逆)")
_INDEX = re.compile(r"_(?:[ijkn]|ij)$")


class Formula(NamedTuple):
    equation: Equation
    offset: int
    condition: Condition
    is_displayed: bool


@memo(16)
def formulas(page: Page) -> list[Formula]:
    """An expression with no left side counts as the result's if it is the only one, and is introduced so."""
    found, bare = [], []
    prose = Line.at("", 0)
    for block in (block for outer in page.with_formulas for block in outer.walk()):
        if block.run:
            prose = plain([block.run])
        for tex, is_code in _maths(block):
            lead = prose.cut(0, sum(offset < tex.start for offset in prose.offsets[:-1]))
            rest = prose.cut(sum(offset < tex.offsets[-1] for offset in prose.offsets[:-1]))
            is_introduced = bool(_INTRODUCES.search(lead.text) and _ENDS_THERE.match(rest.text))
            if (is_code and not is_introduced) or len(tex.text) >= _LONGEST:
                continue
            condition = UNREADABLE if _INVERTED.match(rest.text) else _condition(lead, page)
            said = tex.start, condition, block.kind is Kind.MATH
            found += [Formula(equation, *said) for equation in equations(tex.text)]
            tokens = trimmed(tokenize(tex.text))
            if is_introduced and "=" not in tokens and "x" in tokens and len(tokens) > 1:
                bare.append(Formula(Equation("out", "", [], tokens), *said))
    return bare if len(bare) == 1 and not found else found


def definitions(page: Page) -> list[Equation]:
    return [each.equation for each in formulas(page)]


def _maths(block: Block) -> Iterator[tuple[Line, bool]]:
    """Each with whether it is set as code, which may be anything."""
    if block.kind is Kind.MATH:
        yield Line.join([*block.argument, *block.body]).strip(), False
    elif block.run:
        for inline in block.run.inlines:
            if inline.kind in (InlineKind.MATH, InlineKind.LITERAL):
                yield block.run.content(inline).strip(), inline.kind is InlineKind.LITERAL


def _condition(lead: Line, page: Page) -> Condition:
    """That of the sentence which runs into the formula."""
    said = assertions(sentences(lead), page.choices)
    if not said:
        return ALWAYS
    line, condition = said[-1]
    is_of_another = _OF_ANOTHER.search(clause_before(line.text, len(line.text)))
    is_of_a_phase = condition == ALWAYS and _PHASE.search(line.text)
    return UNREADABLE if is_of_another or is_of_a_phase or OTHER_TIMES.search(line.text) else condition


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
