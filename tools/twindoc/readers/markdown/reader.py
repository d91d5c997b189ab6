"""Markdown, as a markup."""

from twindoc.readers.markdown.blocks import parse
from twindoc.readers.markdown.tables import realign

__all__ = ["parse", "realign"]
