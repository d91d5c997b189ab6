"""A small NumPy library, for trying an installed twindoc on."""

import numpy as np

__all__ = ["Scaler", "clip"]


def clip(x, limit=1.0):
    """Limits each element.

    Parameters
    ----------
    x : ndarray
        The input.
    limit : float, optional
        The largest size.

    Returns
    -------
    ndarray
        The result.

    Examples
    --------
    >>> import numpy as np, tinynum
    >>> tinynum.clip(np.array([-3.0, 0.5]))
    array([-1. ,  0.5])
    """
    return np.clip(x, -limit, limit)


class Scaler:
    """Multiplies by a factor.

    Args:
        factor (float): The factor.

    Examples:
        >>> import tinynum
        >>> tinynum.Scaler(2).apply([1, 2])
        array([2, 4])
    """

    def __init__(self, factor):
        self.factor = factor

    def apply(self, x, *, copy=True):
        """Applies the factor.

        Args:
            x (ndarray): The input.
            copy (bool, optional): Whether to keep the input.
        """
        return np.array(x, copy=copy) * self.factor
