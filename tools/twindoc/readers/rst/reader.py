"""reST, as a markup."""

from twindoc.readers.rst.parser import parse
from twindoc.readers.rst.realign import realign

__all__ = ["parse", "realign"]
