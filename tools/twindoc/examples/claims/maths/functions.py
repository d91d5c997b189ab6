"""The functions and constants that a formula may name without defining them."""

from __future__ import annotations

import math
from collections.abc import Callable

CONSTANTS = {"e": math.e, "pi": math.pi, "infty": math.inf}

_OF_MATH = "sin cos tan sinh cosh tanh asin acos atan asinh acosh atanh atan2 exp expm1 log1p log2 log10 sqrt"
_MORE_OF_MATH = "erf erfc lgamma floor ceil trunc pow hypot"


def _sigmoid(x: float) -> float:
    return 1 / (1 + math.exp(-x))


def _sign(x: float) -> float:
    return (x > 0) - (x < 0)


def _round(x: float) -> float:
    if x % 1 == 0.5:
        raise ValueError("libraries differ on halves")
    return round(x)


def _clip(x: float, low: float, high: float) -> float:
    return min(max(x, low), high)


def _reciprocal(of: Callable[[float], float]) -> Callable[[float], float]:
    return lambda x: 1 / of(x)


FUNCTIONS: dict[str, Callable[..., float]] = {
    **{name: getattr(math, name) for name in f"{_OF_MATH} {_MORE_OF_MATH}".split()},
    "log": math.log,
    "ln": math.log,
    "lg": math.log10,
    "abs": abs,
    "round": _round,
    "clip": _clip,
    "clamp": _clip,
    "max": max,
    "min": min,
    "fmax": max,
    "fmin": min,
    "sign": _sign,
    "sgn": _sign,
    "square": lambda x: x * x,
    "sigmoid": _sigmoid,
    "relu": lambda x: max(x, 0),
    "softplus": lambda x: math.log1p(math.exp(x)),
}
FUNCTIONS |= {f"arc{name[1:]}": FUNCTIONS[name] for name in _OF_MATH.split() if name.startswith("a")}
for _name, _other in {"sec": "cos", "csc": "sin", "cot": "tan"}.items():
    FUNCTIONS |= {_name + h: _reciprocal(FUNCTIONS[_other + h]) for h in ("", "h")}

# Of these letters, the other case means something else.
_GREEK: dict[str, Callable[..., float]] = {
    "sigma": _sigmoid,
    "Gamma": math.gamma,
    "Phi": lambda x: math.erfc(-x / math.sqrt(2)) / 2,
}


def function(name: str) -> Callable[..., float] | None:
    stem, _, base = name.partition("_")
    if stem == "log" and (base == "e" or base.isdigit()):
        return lambda x: math.log(x, math.e if base == "e" else int(base))
    return _GREEK.get(name) or FUNCTIONS.get(name.lower())
