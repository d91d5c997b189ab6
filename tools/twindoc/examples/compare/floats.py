"""When a float that is shown agrees with one that was printed."""

import cmath
import math
import re
from decimal import Decimal, DecimalException

_FLOAT32_NOISE = 2e-6  # some sixteen units in the last place of a float32
_MOST_NOISE = 1e-4  # of a number's own size, however large its neighbours
_RESIDUE = 2.4e-7  # what is left when float32 numbers near 1 should cancel
_TRUSTED_DIGITS = 4  # from this many significant digits up, the last may be off by one
_WHOLE_DECIMALS = 4  # `2.` and `2.0` say that the number is whole, so they are read as `2.0000`
_EXACT_WHOLE = 2**24  # float32 holds every whole number up to here
_MOST_NOISE_AT_ZERO = 5e-5  # what `0.0000` hides
_RESIDUE_DIGITS = 3  # a tiny number with fewer, such as an epsilon of 1e-8, is meant as it is
_VALUE_SHARE, _VALUE_GAP = 1e-2, 1e-8  # the tolerances of scipy-doctest
_ZERO = re.compile(r"[+-]?0*(?:\.0?|(?:\.0*)?[eE].*)?")  # as only zero itself is printed


def values_agree(shown: complex, printed: complex) -> bool:
    return cmath.isclose(shown, printed, rel_tol=_VALUE_SHARE, abs_tol=_VALUE_GAP)


def floats_agree(shown: str, printed: str, scale: float) -> bool:
    """`scale` is the size of the largest float in the output: noise grows with the numbers computed."""
    want, got = float(shown), float(printed)
    if not (math.isfinite(want) and math.isfinite(got)):
        return want == got or (math.isnan(want) and math.isnan(got))
    if _ZERO.fullmatch(shown):
        return abs(got) <= min(_FLOAT32_NOISE * max(scale, 1), _MOST_NOISE_AT_ZERO)
    try:
        return (
            _rounds_to(shown, printed) or _is_noise(want, got, scale) or _are_residues(shown, printed, scale)
        )
    except DecimalException:  # an exponent that no float has
        return shown == printed


def _rounds_to(shown: str, printed: str) -> bool:
    mantissa, _, exponent = shown.lower().partition("e")
    whole, _, decimals = mantissa.partition(".")
    if not decimals or (decimals == "0" and not exponent):
        mantissa = f"{whole}.{'0' * _WHOLE_DECIMALS}"
    exact = Decimal(f"{mantissa}e{exponent or 0}")
    _, digits, place = exact.as_tuple()
    slack = Decimal("1.5" if len(digits) >= _TRUSTED_DIGITS else "0.5")
    return abs(exact - Decimal(printed)) <= slack.scaleb(int(place))


def _is_noise(want: float, got: float, scale: float) -> bool:
    if want.is_integer() and got.is_integer() and abs(want) < _EXACT_WHOLE:
        return False
    return abs(want - got) <= min(_FLOAT32_NOISE * scale, _MOST_NOISE * abs(want))


def _are_residues(shown: str, printed: str, scale: float) -> bool:
    """Are both what cancellation left of a zero, beside larger numbers?"""
    numbers = [Decimal(text).normalize() for text in (shown, printed)]
    is_tiny = all(abs(number) <= _RESIDUE * min(scale, 1) for number in numbers)
    digits = [len(number.as_tuple().digits) for number in numbers if number]
    return is_tiny and all(count >= _RESIDUE_DIGITS for count in digits)
