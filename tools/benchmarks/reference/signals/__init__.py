"""Scales and smooths sampled signals.

Start with :class:`Scaler`. This package exists to be documented: it has one of each thing that a
reference must show.
"""

from signals import filters
from signals._core import EPSILON, Base, ClipError, Mode, Range, RobustScaler, Scaler, chunks, fetch, scale

__all__ = [
    "EPSILON",
    "Base",
    "ClipError",
    "Mode",
    "Range",
    "RobustScaler",
    "Scaler",
    "chunks",
    "fetch",
    "filters",
    "scale",
]
