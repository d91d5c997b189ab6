"""Which characters are Chinese."""

import re

HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
HAS_HAN = re.compile(f"[{HAN}]+")
_TRADITIONAL = re.compile("[這個為們與數據參輸會來時說對過將從開關學體實現點問題經後麼應該變類標網頁設認]")
_SIMPLIFIED = re.compile("[这个为们与数据参输会来时说对过将从开关学体实现点问题经么应该变类标网页设认]")
KANA = re.compile("[ぁ-ゖァ-ヺ]")


def is_han(character: str) -> bool:
    return bool(HAS_HAN.match(character))


def count_han(text: str) -> int:
    return len("".join(HAS_HAN.findall(text)))


def is_traditional(text: str) -> bool:
    """Judged by some of the commonest characters that the two scripts write differently."""
    return len(_TRADITIONAL.findall(text)) > len(_SIMPLIFIED.findall(text))
