"""Text from pages, kept as text in Markdown."""

import re


def code(text: str) -> str:
    """A code span, within which nothing is markup, a mention or HTML."""
    text = " ".join(text.split())
    ticks = _fence(text, 1)
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"


def block(text: str, language: str = "text") -> str:
    ticks = _fence(text, 3)
    return f"{ticks}{language}\n{text}\n{ticks}"


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", text))])
