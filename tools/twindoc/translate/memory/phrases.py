"""Set phrases that every API reference has. Each means the same wherever it stands."""

from __future__ import annotations

import re
from functools import cache

from twindoc.translate.memory.slots import Pattern

# They are matched against a pattern's key: lower case, with no article, comma, colon or stop.
_SLOTS = {
    "VALUES": r"(§\w+(?: (?:or |and )?§\w+)+)",
    "VALUE": r"(§\w+)",
    "DTYPES": r"(§d\d+)",
    "N": r"(§n\d+)",
}
_TYPE = "(?:its |whose )?(?:data ?types?|dtypes?)"
_SHAPE = "(?:its |whose )?shape"
_MUST = "(?:it )?(?:must|should)"
_PHRASES = {
    "(?:its )?default(?: value)?(?: is)? VALUE": "默认值为 ‹{}›",
    "(?:it )?defaults to VALUE": "默认值为 ‹{}›",
    "VALUE by default": "默认值为 ‹{}›",
    f"{_TYPE}(?: is| are| can be)? DTYPES": "数据类型为 {}",
    f"{_TYPE} (?:must|should) be(?: one of)? DTYPES": "数据类型必须为 {}",
    f"(?:with|of) {_TYPE} DTYPES": "数据类型为 {}",
    f"(?:supported|available) {_TYPE}(?: are| is)? DTYPES": "支持的数据类型为 {}",
    f"{_MUST} be one of following types DTYPES": "数据类型必须为 {}",
    f"{_TYPE} is same as(?: that of)? VALUE": "数据类型与 {} 相同",
    f"(?:with|it has) same {_TYPE} as VALUE": "数据类型与 {} 相同",
    f"{_SHAPE}(?: is)? VALUE": "形状为 {}",
    f"{_SHAPE} (?:must|should) be VALUE": "形状必须为 {}",
    "(?:with|of) shape VALUE": "形状为 {}",
    f"{_SHAPE} is same as(?: that of)? VALUE": "形状与 {} 相同",
    "(?:with|it has) same shape as VALUE": "形状与 {} 相同",
    f"(?:with|it has) same shape and {_TYPE} as VALUE": "形状和数据类型与 {} 相同",
    "N ?-d tensor": "{} 维 Tensor",
    "input tensor": "输入 Tensor",
    "output tensor": "输出 Tensor",
    f"(?:(?:it can|{_MUST}) be )?(?:one of|either) VALUES": "可选值为 {}",
    "it can be VALUES": "可选值为 {}",
    "(?:options|choices) are VALUES": "可选值为 {}",
    f"{_MUST} be (?:greater|larger) than VALUE": "必须大于 {}",
    f"{_MUST} be (?:less|smaller) than VALUE": "必须小于 {}",
    f"{_MUST} be (?:greater|larger) than or equal to VALUE": "必须大于等于 {}",
    f"{_MUST} be (?:less|smaller) than or equal to VALUE": "必须小于等于 {}",
    f"{_MUST} be in(?: range)? VALUE": "取值范围为 {}",
    f"{_MUST} be positive": "必须为正数",
    f"{_MUST} be positive integer": "必须为正整数",
    f"{_MUST} be non-negative": "不能为负数",
    "for (?:more )?(?:details|information) (?:please )?(?:see|refer to) VALUE": "详见 {}",
    "(?:please )?(?:see|refer to) VALUE for (?:more )?(?:details|information)": "详见 {}",
    "see also VALUE": "另见 {}",
    "alias (?:of|for) VALUE": "{} 的别名",
}


def set_phrase(pattern: Pattern) -> str | None:
    """Its template, if the whole text is one."""
    for english, chinese in _compiled():
        if match := english.fullmatch(pattern.key):
            return chinese.format(*("、".join(re.findall(r"§\w+", slots)) for slots in match.groups()))
    return None


@cache
def _compiled() -> list[tuple[re.Pattern[str], str]]:
    slot = re.compile("|".join(_SLOTS))
    return [
        (re.compile(slot.sub(lambda name: _SLOTS[name[0]], english)), chinese)
        for english, chinese in _PHRASES.items()
    ]
