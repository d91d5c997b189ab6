"""Messages in two languages, and the error that carries one."""

from __future__ import annotations

import locale
import os
from pathlib import Path
from typing import Literal, NamedTuple

Language = Literal["zh", "en"]
LANGUAGES: tuple[Language, ...] = ("zh", "en")
OTHER: dict[Language, Language] = {"zh": "en", "en": "zh"}


class Text(NamedTuple):
    """One message, in English and in Chinese."""

    en: str
    zh: str

    def say(self, language: Language) -> str:
        return self.zh if language == "zh" else self.en

    def then(self, more: Text) -> Text:
        return Text(self.en + more.en, self.zh + more.zh)


class TwindocError(Exception):
    """The command cannot go on. The message names the place and the cause; no traceback is shown."""

    def __init__(self, text: Text, file: Path | None = None) -> None:
        super().__init__(text, file)
        self.text = text
        self.file = file  # that is at fault

    def __str__(self) -> str:
        return self.text.en


def locale_language() -> Language:
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return "zh" if value.startswith("zh") else "en"
    # Windows sets none of those, and may call the locale "Chinese (Simplified)_China".
    return "zh" if locale.setlocale(locale.LC_CTYPE).startswith(("zh", "Chinese")) else "en"


def did_you_mean(name: str | None) -> Text:
    return Text(f"; did you mean {name}?", f"，是否想写 {name}？") if name else Text("", "")


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def own_failure(error: Exception, part: Text) -> Text:
    """For an exception that nobody foresaw."""
    cause = f"{type(error).__name__}: {str(error)[:200]}"
    return Text(f"twindoc itself failed in {part.en} ({cause})", f"twindoc 的{part.zh}出错了（{cause}）")
