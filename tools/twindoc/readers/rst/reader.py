"""reST, as a markup."""

from twindoc.readers.rst.internals.parser import parse
from twindoc.readers.rst.realign import realign

__all__ = ["parse", "realign"]
