"""Markdown's fences in a docstring. The Python reader needs them too, and may not import this layer."""

from twindoc.readers.python.fences import fences, may_hold_fences

__all__ = ["fences", "may_hold_fences"]
