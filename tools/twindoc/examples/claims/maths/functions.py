"""The functions and constants that a formula may name without defining them."""

import math
from collections.abc import Callable

CONSTANTS = {"e": math.e, "pi": math.pi, "infty": math.inf}

_CIRCULAR = ("sin", "cos", "tan", "sinh", "cosh", "tanh")
_OF_MATH = "atan2 exp expm1 log log1p log2 log10 sqrt erf erfc lgamma floor ceil trunc pow hypot"


def _round(x: float) -> float:
    if x % 1 == 0.5:
        raise ValueError("libraries differ on halves")
    return round(x)


def _reciprocal(name: str) -> Callable[[float], float]:
    return lambda x: 1 / _FUNCTIONS[name](x)


_FUNCTIONS: dict[str, Callable[..., float]] = {
    **{name: getattr(math, name) for name in (*_CIRCULAR, *_OF_MATH.split())},
    **{prefix + name: getattr(math, f"a{name}") for name in _CIRCULAR for prefix in ("a", "arc")},
    "abs": abs,
    "max": max,
    "min": min,
    "round": _round,
    "clip": lambda x, low, high: min(max(x, low), high),
    "sign": lambda x: (x > 0) - (x < 0),
    "square": lambda x: x * x,
    "sigmoid": lambda x: 1 / (1 + math.exp(-x)),
    "relu": lambda x: max(x, 0),
    "softplus": lambda x: math.log1p(math.exp(x)),
}
for _name, _other in {"sec": "cos", "csc": "sin", "cot": "tan"}.items():
    _FUNCTIONS |= {_name + h: _reciprocal(_other + h) for h in ("", "h")}
_SYNONYMS = {"ln": "log", "lg": "log10", "clamp": "clip", "sgn": "sign", "fmax": "max", "fmin": "min"}
# Of these letters, the other case means something else.
_GREEK: dict[str, Callable[..., float]] = {
    "sigma": _FUNCTIONS["sigmoid"],
    "Gamma": math.gamma,
    "Phi": lambda x: math.erfc(-x / math.sqrt(2)) / 2,
}


def function(name: str) -> Callable[..., float] | None:
    stem, _, base = name.partition("_")
    if stem == "log" and (base == "e" or base.isdigit()):
        return lambda x: math.log(x, math.e if base == "e" else int(base))
    return _GREEK.get(name) or _FUNCTIONS.get(_SYNONYMS.get(name.lower(), name.lower()))
