"""Set phrases that every API reference has. Each means the same wherever it stands."""

import re

from twindoc.translate.memory.slots import Pattern

# They are matched against a pattern's key: lower case, with no article, comma, colon or stop.
_VALUES = r"(§\w+(?: (?:or |and )?§\w+)+)"
_VALUE = r"(§\w+)"
_DTYPES = r"(§d\d+)"
_NUMBER = r"(§n\d+)"
_TYPE = "(?:its |whose )?(?:data ?types?|dtypes?)"
_SHAPE = "(?:its |whose )?shape"
_MUST = "(?:it )?(?:must|should)"
_PHRASES = {
    f"(?:its )?default(?: value)?(?: is)? {_VALUE}": "默认值为 ‹{}›",
    f"(?:it )?defaults to {_VALUE}": "默认值为 ‹{}›",
    f"{_VALUE} by default": "默认值为 ‹{}›",
    f"{_TYPE}(?: is| are| can be)? {_DTYPES}": "数据类型为 {}",
    f"{_TYPE} (?:must|should) be(?: one of)? {_DTYPES}": "数据类型必须为 {}",
    f"(?:with|of) {_TYPE} {_DTYPES}": "数据类型为 {}",
    f"(?:supported|available) {_TYPE}(?: are| is)? {_DTYPES}": "支持的数据类型为 {}",
    f"{_MUST} be one of following types {_DTYPES}": "数据类型必须为 {}",
    f"{_TYPE} is same as(?: that of)? {_VALUE}": "数据类型与 {} 相同",
    f"(?:with|it has) same {_TYPE} as {_VALUE}": "数据类型与 {} 相同",
    f"{_SHAPE}(?: is)? {_VALUE}": "形状为 {}",
    f"{_SHAPE} (?:must|should) be {_VALUE}": "形状必须为 {}",
    f"(?:with|of) shape {_VALUE}": "形状为 {}",
    f"{_SHAPE} is same as(?: that of)? {_VALUE}": "形状与 {} 相同",
    f"(?:with|it has) same shape as {_VALUE}": "形状与 {} 相同",
    f"(?:with|it has) same shape and {_TYPE} as {_VALUE}": "形状和数据类型与 {} 相同",
    f"{_NUMBER} ?-d tensor": "{} 维 Tensor",
    "input tensor": "输入 Tensor",
    "output tensor": "输出 Tensor",
    f"(?:(?:it can|{_MUST}) be )?(?:one of|either) {_VALUES}": "可选值为 {}",
    f"it can be {_VALUES}": "可选值为 {}",
    f"(?:options|choices) are {_VALUES}": "可选值为 {}",
    f"{_MUST} be (?:greater|larger) than {_VALUE}": "必须大于 {}",
    f"{_MUST} be (?:less|smaller) than {_VALUE}": "必须小于 {}",
    f"{_MUST} be (?:greater|larger) than or equal to {_VALUE}": "必须大于等于 {}",
    f"{_MUST} be (?:less|smaller) than or equal to {_VALUE}": "必须小于等于 {}",
    f"{_MUST} be in(?: range)? {_VALUE}": "取值范围为 {}",
    f"{_MUST} be positive": "必须为正数",
    f"{_MUST} be positive integer": "必须为正整数",
    f"{_MUST} be non-negative": "不能为负数",
    f"for (?:more )?(?:details|information) (?:please )?(?:see|refer to) {_VALUE}": "详见 {}",
    f"(?:please )?(?:see|refer to) {_VALUE} for (?:more )?(?:details|information)": "详见 {}",
    f"see also {_VALUE}": "另见 {}",
    f"alias (?:of|for) {_VALUE}": "{} 的别名",
}


def set_phrase(pattern: Pattern) -> str | None:
    """Its template, if the whole text is one."""
    for english, chinese in _PHRASES.items():
        if match := re.fullmatch(english, pattern.key):
            return chinese.format(*("、".join(re.findall(r"§\w+", slots)) for slots in match.groups()))
    return None
