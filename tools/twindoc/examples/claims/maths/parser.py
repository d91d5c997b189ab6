"""Parses tokens into a function of named values.

Parsers of TeX at large read `threshold` as a product of nine letters and know no `cases`. This one is told
which names there are.
"""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, pairwise
from typing import Any

from twindoc.examples.claims.maths.equations import Equation
from twindoc.examples.claims.maths.functions import CONSTANTS, function
from twindoc.language.tex import Tokens, closing, is_name, split, tokenize, trimmed

Values = Mapping[str, Any]
Term = Callable[[Values], Any]

_MOST_TERMS = 300  # definitions that use each other could otherwise expand without end
_SUMS = {"+": operator.add, "-": operator.sub}
_PRODUCTS = {"*": operator.mul, "/": operator.truediv, "//": operator.floordiv, "%": operator.mod}
_RELATIONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "!=": operator.ne,
}
_BRACKETS: dict[str, Callable[[Any], Any]] = {"⌊": math.floor, "⌈": math.ceil}
_BRACKETS |= dict.fromkeys("([{", operator.pos)


class Unreadable(Exception):
    """With the token at which reading stopped."""


@dataclass
class Scope:
    key_of: Callable[[str], str | None]  # for a name in the formula, its key among the values
    definitions: Sequence[Equation] = ()
    has_indices: bool = True  # else a square bracket after a name multiplies
    bound: Mapping[str, Term] = field(default_factory=dict)  # the arguments of the definition being read
    used: set[str] = field(default_factory=set)  # the keys that were asked for
    branches: list[Term] = field(default_factory=list)  # each changes sign where the formula changes branch
    terms: list[str] = field(default_factory=list)

    def definition(self, name: str, bracket: str = "") -> Equation | None:
        found = [each for each in self.definitions if (each.name, each.bracket) == (name, bracket)]
        return found[0] if len(found) == 1 else None  # of two, nobody can tell which is meant

    def is_variable(self, name: str) -> bool:
        return bool(name in self.bound or self.key_of(name) or self.definition(name) or name in CONSTANTS)


def parse(tokens: Tokens, scope: Scope) -> Term:
    try:
        if len(halves := split(trimmed(tokens), ["over"])) == 2:
            return _apply(operator.truediv, *(parse(half, scope) for half in halves))
        return _Parser(trimmed(tokens), scope).whole()
    except RecursionError:
        raise Unreadable("…") from None


def evaluate(term: Term, values: Values) -> float | None:
    """None where it is not defined."""
    try:
        value = float(term(values))
    except (ArithmeticError, ValueError, TypeError, LookupError):
        return None
    return value if math.isfinite(value) else None


def whole_value(tex: str, values: Values, definitions: Sequence[Equation] = ()) -> int | None:
    """None unless it can be read, and comes to a whole number."""
    scope = Scope({name: name for name in values}.get, definitions)
    try:
        value = evaluate(parse(tokenize(tex), scope), values)
    except Unreadable:
        return None
    return int(value) if value is not None and value.is_integer() else None


def _apply(operation: Callable[..., Any], *terms: Term) -> Term:
    return lambda values: operation(*[term(values) for term in terms])


def _element(of: Any, *indices: float) -> Any:
    """Of a tensor, which comes as a dict by index, or of a list. No index counts from the end."""
    by_index: dict[Any, Any] = of if isinstance(of, dict) else {(at,): each for at, each in enumerate(of)}
    return by_index[indices]


class _Parser:
    def __init__(self, tokens: Tokens, scope: Scope) -> None:
        self._tokens, self._scope = list(tokens), scope
        self._open_bars = 0

    @property
    def _next(self) -> str:
        return self._tokens[0] if self._tokens else ""

    def _take(self) -> str:
        return self._tokens.pop(0) if self._tokens else ""

    def _enclosed(self) -> Tokens:
        """Takes a pair of brackets, and gives what is within."""
        end = closing(self._tokens, 0)
        if not end:
            raise Unreadable(self._next)
        inner = self._tokens[1:end]
        del self._tokens[: end + 1]
        return inner

    def _skip(self, *tokens: str) -> bool:
        """Takes these if they come next."""
        if are_next := tuple(self._tokens[: len(tokens)]) == tokens:
            del self._tokens[: len(tokens)]
        return are_next

    def _list(self) -> list[Term]:
        return [parse(part, self._scope) for part in split(self._enclosed(), [","])]

    def whole(self) -> Term:
        term = self._sum()
        if self._tokens:
            raise Unreadable(self._next)
        return term

    def _sum(self) -> Term:
        term = self._product()
        while self._next in _SUMS:
            term = _apply(_SUMS[self._take()], term, self._product())
        return term

    def _product(self) -> Term:
        term = self._signed(self._factors)
        while self._next in _PRODUCTS:
            sign = self._take()
            # Readers disagree on what 1/2x means, so after a division it is left unread.
            term = _apply(_PRODUCTS[sign], term, self._signed(self._factors if sign == "*" else self._power))
        return term

    def _signed(self, unsigned: Callable[[], Term]) -> Term:
        if self._next not in _SUMS:
            return unsigned()
        return _apply(_SUMS[self._take()], lambda _: 0.0, self._signed(unsigned))

    def _factors(self, up_to_function: bool = False) -> Term:
        """Side by side, with no sign between them."""
        term = self._power()
        while (
            self._next[:1].isalnum() or self._next in _BRACKETS or (self._next == "|" and not self._open_bars)
        ):
            if up_to_function and self._is_function():
                break
            term = _apply(operator.mul, term, self._power())
        return term

    def _power(self) -> Term:
        term = self._atom()
        if self._skip(*"^{+}") or self._skip(*"^+"):  # the positive part
            return _apply(max, term, lambda _: 0.0)
        if self._skip("^"):
            return _apply(math.pow, term, self._signed(self._power))
        return term

    def _atom(self) -> Term:
        token = self._next
        self._scope.terms.append(token)
        if len(self._scope.terms) > _MOST_TERMS:
            raise Unreadable("…")
        if token in _BRACKETS:
            return _apply(_BRACKETS[token], parse(self._enclosed(), self._scope))
        if token == "cases":
            return _cases(self._enclosed(), self._scope)
        if self._is_function():
            return self._call()
        self._take()
        if token == "|":
            return self._absolute()
        if token == "indicator":
            return _condition(self._enclosed(), self._scope)
        if token == "frac":
            return _apply(operator.truediv, self._atom(), self._atom())
        if token.isascii() and token.lstrip(".")[:1].isdigit():
            return lambda _: float(token)
        if is_name(token):
            return self._variable(token)
        raise Unreadable(token)

    def _absolute(self) -> Term:
        self._open_bars += 1
        inner = self._sum()
        self._open_bars -= 1
        if not self._skip("|"):
            raise Unreadable("|")
        self._scope.branches.append(inner)
        return _apply(abs, inner)

    def _is_function(self) -> bool:
        """`max` may be a parameter as well."""
        name, is_called = self._next, self._tokens[1:2] == ["("]
        if is_called and self._scope.definition(name, "("):
            return True
        if self._scope.is_variable(name):
            return is_called and name.lower() in ("max", "min")
        return bool(function(name))

    def _call(self) -> Term:
        name, exponent = self._take(), None
        if self._next == "(" and (definition := self._scope.definition(name, "(")):
            return self._expanded(definition, self._list())
        if self._skip(*"^{-1}"):
            name = f"arc{name}"
        elif self._skip("^"):
            exponent = self._atom()
        elif name == "sqrt" and self._next == "[":
            degree = _apply(operator.truediv, lambda _: 1.0, self._atom())
            return _apply(math.pow, self._atom(), degree)
        if not (operation := function(name)):
            raise Unreadable(name)
        if self._next in ("(", "{", "["):
            arguments = self._list()
        else:
            arguments = [self._atom() if name == "sqrt" else self._factors(up_to_function=True)]
        if operation in (max, min):
            if len(arguments) < 2:  # over a whole tensor
                raise Unreadable(name)
            self._scope.branches += [_apply(operator.sub, *pair) for pair in combinations(arguments, 2)]
        elif name.lower() in ("clip", "clamp"):
            self._scope.branches += [_apply(operator.sub, arguments[0], end) for end in arguments[1:]]
        term = _apply(operation, *arguments)
        return _apply(math.pow, term, exponent) if exponent else term

    def _variable(self, name: str) -> Term:
        scope = self._scope
        if name in scope.bound:
            return scope.bound[name]
        if key := scope.key_of(name):
            scope.used.add(key)
            term: Term = operator.itemgetter(key)
            if scope.has_indices and self._next == "[":
                return _apply(_element, term, *self._list())
            return term
        if definition := scope.definition(name):
            return self._expanded(definition, [])
        if name in CONSTANTS:
            return lambda _: CONSTANTS[name]
        if len(name) > 1 and all(map(scope.is_variable, name)):  # `ax`
            self._tokens[:0] = name
            return self._atom()
        raise Unreadable(name)

    def _expanded(self, definition: Equation, arguments: list[Term]) -> Term:
        if len(arguments) != len(definition.arguments):
            raise Unreadable(definition.name)
        bound = {"".join(name): term for name, term in zip(definition.arguments, arguments, strict=True)}
        others = [each for each in self._scope.definitions if each is not definition]
        return parse(definition.right, replace(self._scope, definitions=others, bound=bound))


def _cases(tokens: Tokens, scope: Scope) -> Term:
    """It is not defined where no row applies, nor where two that apply disagree."""
    rows: list[tuple[Term, Term]] = []
    otherwise: list[Term] = []
    for row in filter(trimmed, split(tokens, ["⏎"])):
        value = next(filter(None, split(row, ["&", ",", "if", "otherwise"])), [])
        rest = row[row.index(value[0]) + len(value) :] if value else []
        condition = trimmed([token for token in rest if token != "if"])
        if condition == ["otherwise"]:
            otherwise.append(parse(value, scope))
        else:
            rows.append((parse(value, scope), _condition(condition, scope)))

    def chosen(values: Values) -> Any:
        applying = [value for value, holds in rows if holds(values)] or otherwise
        [result] = {value(values) for value in applying}
        return result

    return chosen


def _condition(tokens: Tokens, scope: Scope) -> Term:
    for word, joined in (("or", any), ("and", all)):
        if len(parts := split(tokens, [word])) > 1:
            terms = [_condition(part, scope) for part in parts]
            return lambda values: joined(term(values) for term in terms)
    match split(tokens, ["in"]):
        case [["(" | "{", *inner, _]] if closing(tokens, 0) == len(tokens) - 1:
            return _condition(inner, scope)
        case [value, ["(" | "[" as opening, *inner, end]] if len(ends := split(inner, [","])) == 2:
            above, below = ("<" if bracket in "()" else "<=" for bracket in (opening, end))
            tokens = [*ends[0], above, *value, below, *ends[1]]
    sides = [parse(side, scope) for side in split(tokens, _RELATIONS)]
    signs = [token for token in tokens if token in _RELATIONS]
    if not signs or len(signs) != len(sides) - 1:
        raise Unreadable(" ".join(tokens))
    pairs = list(pairwise(sides))
    scope.branches += [_apply(operator.sub, *pair) for pair in pairs]
    tests = [_apply(_RELATIONS[sign], *pair) for sign, pair in zip(signs, pairs, strict=True)]
    return lambda values: all(test(values) for test in tests)
