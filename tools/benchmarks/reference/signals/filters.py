"""Filters that work on whole signals."""

from collections.abc import Sequence
from fractions import Fraction

from signals._core import Range

__all__ = ["smooth"]


def smooth(samples: Sequence[float], weight: Fraction = Fraction(1, 2)) -> tuple[list[float], Range]:
    """Smooth a signal exponentially.

    Parameters
    ----------
    samples
        The noisy signal.
    weight : Fraction, optional
        The share of each new sample.

    Returns
    -------
    smoothed : list of float
        The result.
    bounds : Range
        Its extremes.

    See Also
    --------
    scale : Changes the level instead.

    Notes
    -----
    The recurrence is that of [Brown56]_:

    .. math:: s_t = w x_t + (1 - w) s_{t-1}

    References
    ----------
    .. [Brown56] Brown, Exponential Smoothing for Predicting Demand, 1956.
    """
    smoothed = list(samples[:1])
    for sample in samples[1:]:
        smoothed.append(weight * sample + (1 - weight) * smoothed[-1])
    return smoothed, Range(min(smoothed), max(smoothed))
