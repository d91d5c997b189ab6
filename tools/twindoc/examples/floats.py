"""When a float that is shown agrees with one that was printed."""

from __future__ import annotations

import math
from decimal import Decimal, DecimalException

FLOAT32_NOISE = 1e-6  # relative: about eight units in the last place of a float32
_TRUSTED_DIGITS = 4  # from this many significant digits up, the last may be off by one
_WHOLE_DECIMALS = 4  # `2.` says that the number is whole, so it is read as `2.0000`
_EXACT_WHOLE = 2**24  # float32 holds every whole number up to here


def floats_agree(shown: str, printed: str, scale: float = 0.0) -> bool:
    """`scale` is the size of the number that this one is a part of, if it is."""
    want, got = float(shown), float(printed)
    if not (math.isfinite(want) and math.isfinite(got)):
        return want == got or (math.isnan(want) and math.isnan(got))
    both_whole = want.is_integer() and got.is_integer() and abs(want) < _EXACT_WHOLE
    if not both_whole and abs(want - got) <= FLOAT32_NOISE * max(abs(want), scale):
        return True
    mantissa, _, exponent = shown.lower().partition("e")
    if not mantissa.partition(".")[2]:
        mantissa = f"{mantissa.rstrip('.')}.{'0' * _WHOLE_DECIMALS}"
    try:
        exact = Decimal(f"{mantissa}e{exponent or 0}")
        unit = Decimal(1).scaleb(int(exact.as_tuple().exponent))
        slack = Decimal("1.5" if len(exact.as_tuple().digits) >= _TRUSTED_DIGITS else "0.5")
        return abs(exact - Decimal(printed)) <= slack * unit
    except DecimalException:  # an exponent that no float has
        return shown == printed
