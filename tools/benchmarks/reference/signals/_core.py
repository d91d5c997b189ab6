from __future__ import annotations

import abc
import enum
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, overload

if TYPE_CHECKING:
    from pathlib import Path

#: The smallest spread that is not taken for zero.
EPSILON: float = 0.125


class ClipError(ValueError):
    """A sample lies outside its range."""


class Mode(enum.Enum):
    """What becomes of a sample outside the range."""

    CLIP = "clip"
    """It is moved to the nearer end."""
    WRAP = "wrap"  #: It comes in at the other end.
    FAIL = "fail"


@dataclass(frozen=True)
class Range:
    """A closed interval."""

    low: float
    """The lower end."""
    high: float = 1.5
    """The upper end."""


class Base(abc.ABC):
    """What every transform can do."""

    def __init__(self, *args: object, **kwargs: object) -> None:
        self._options = args, kwargs

    @abc.abstractmethod
    def apply(self, samples: Sequence[float]) -> list[float]:
        """Transform the samples."""

    def reset(self) -> None:
        """Forget what was learnt."""
        self._options = (), {}


class Scaler(Base):
    """Maps samples onto a :class:`Range`. Call :meth:`fit` first.

    Args:
        target: Where the samples should land.
        mode: How to treat outliers.

    Attributes:
        seen (int): How many samples were fitted.
    """

    def __init__(self, target: Range, mode: Mode = Mode.CLIP) -> None:
        self.target, self.mode = target, mode
        self.seen = 0
        #: The greatest sample so far.
        self.peak: float = 0.0

    @property
    def is_fitted(self) -> bool:
        """Whether any sample was seen."""
        return self.seen > 0

    def fit(self, samples: Sequence[float], /, *, warm: bool = False) -> Scaler:
        """Learn the peak, as in [1]_.

        Args:
            samples: The training signal.
            warm: Keep the earlier peak.

        Returns:
            This scaler.

        References:
            .. [1] A note on peaks.
        """
        self.seen, self.peak = len(samples), max(*samples, self.peak if warm else 0.0)
        return self

    def apply(self, samples: Sequence[float]) -> list[float]:
        """Divide by the peak, as in [1]_.

        Raises:
            ClipError: If the mode is :attr:`Mode.FAIL`.

        References:
            .. [1] A note on division.
        """
        return [each / self.peak for each in samples]

    @classmethod
    def load(cls, file: Path) -> Scaler:
        """Read a saved scaler."""
        return cls(Range(float(file.read_text())))

    @staticmethod
    def spread(samples: Sequence[float]) -> float:
        """The distance between the extremes."""
        return max(samples) - min(samples)

    def __len__(self) -> int:
        """The number of fitted samples."""
        return self.seen


class RobustScaler(Base):
    """Leaves the samples as they are.

    .. deprecated:: 2.0
        Use :class:`Scaler` instead.
    """

    def apply(self, samples: Sequence[float]) -> list[float]:
        """Copy the samples."""
        return list(samples)


@overload
def scale(x: float, factor: float = 2.0) -> float: ...
@overload
def scale(x: list[float], factor: float = 2.0) -> list[float]: ...
def scale(x: float | list[float], factor: float = 2.0) -> float | list[float]:
    """Multiply by a factor.

    .. versionadded:: 1.2

    Args:
        x: One sample, or many.
        factor: The gain. Two values are special:

            - ``0`` mutes the signal.
            - ``-1`` inverts it.

    Returns:
        The scaled signal.

    Note:
        Nothing is clipped.

    Examples:
        One sample gives one sample:

        >>> from signals import scale
        >>> scale(1.5)
        3.0

        A list gives a list:

        >>> scale([1.0, 2.0])
        [2.0, 4.0]
    """
    return [each * factor for each in x] if isinstance(x, list) else x * factor


def chunks(samples: Sequence[float], size: int) -> Iterator[list[float]]:
    """Cut a signal into pieces.

    Args:
        samples: The signal.
        size: The length of a piece.

    Yields:
        The next piece.

    Warns:
        UserWarning: If the last piece is short.
    """
    for start in range(0, len(samples), size):
        yield list(samples[start : start + size])


async def fetch(file: Path) -> bytes:
    """Read a recording.

    :param file: Where it is kept.
    :returns: Its raw content.
    :raises OSError: If it cannot be read.
    """
    return file.read_bytes()
