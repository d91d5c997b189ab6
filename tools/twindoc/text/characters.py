"""Which characters are Chinese."""

from __future__ import annotations

import re

HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
HAS_HAN = re.compile(f"[{HAN}]+")
KANA = re.compile("[ぁ-ゖァ-ヺ]")


def is_han(character: str) -> bool:
    return bool(HAS_HAN.match(character))


def count_han(text: str) -> int:
    return len("".join(HAS_HAN.findall(text)))
