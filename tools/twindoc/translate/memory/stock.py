"""Sentences that every API reference has, so that a project with no page yet need not translate them."""

from __future__ import annotations

import re

from twindoc.translate.memory.slots import SLOT

# Each is matched against a pattern's key, so it has no capitals, commas or articles.
# In the English, V stands for any slot, D for dtypes, N for a number and L for a list of slots.
_STOCK = {
    r"(?:and )?(?:its |whose )?defaults?(?: value)?(?: is| to| =| is set to)? (V)": "默认值为 ‹{0}›",
    r"(V) by default": "默认值为 ‹{0}›",
    r"(?:and )?(?:its? |it's |whose |with |of )?(?:supported |available )?TYPE"
    r"(?: is| are| as| of| can be| could be| supports?)?(?: one of)? (D)": "数据类型为 {0}",
    r"(?:and )?(?:its |it's |whose )?TYPE (?:should|must) be(?: one of)? (D)": "数据类型必须为 {0}",
    r"TYPE of (V) (?:is|can be) (D)": "‹{0}› 的数据类型为 {1}",
    r"(?:and )?(?:its |it's |whose |with |of )?shape(?: is| of)? (V)": "形状为 {0}",
    r"(?:and )?(?:its |it's |whose )?shape (?:should|must) be (V)": "形状必须为 {0}",
    r"shape of (V) is (V)": "‹{0}› 的形状为 {1}",
    r"SAME shape as (V)": "形状与 ‹{0}› 相同",
    r"SAME TYPE as (V)": "数据类型与 ‹{0}› 相同",
    r"SAME (?:shape and TYPE|TYPE and shape) as (V)": "形状和数据类型与 ‹{0}› 相同",
    r"SAME shape as input": "形状与输入相同",
    r"SAME TYPE as input": "数据类型与输入相同",
    r"SAME (?:shape and TYPE|TYPE and shape) as input": "形状和数据类型与输入相同",
    r"(?:it is |it's )?(N) -?d tensor": "{0} 维 Tensor",
    r"input tensor": "输入的 Tensor",
    r"output tensor": "输出的 Tensor",
    r"(?:it )?(?:(?:can|could) be )?one of (L)|(?:candidates|options|choices) are (L)": "可选值为 {0}",
    r"(?:it )?(?:must|should) be one of (L)": "必须是 {0} 之一",
    r"(?:for MORE )?SEE (V)(?: for MORE)?": "详见 {0}",
    r"(?:it )?(?:must|should) be positive": "必须为正数",
    r"(?:it )?(?:must|should) be non-negative": "不能为负数",
    r"(?:it )?(?:must|should) be (?:greater|larger) than (V)": "必须大于 {0}",
    r"(?:it )?(?:must|should) be (?:less|smaller) than (V)": "必须小于 {0}",
    r"(?:it )?(?:must|should) be in range(?: of)? (V)": "取值范围为 {0}",
}
_SHORTHAND = {
    "TYPE": "(?:data ?types?|data-types?|dtypes?)",
    "MORE": "(?:more |further |detailed )?(?:information|details?)",
    "SEE": "(?:please )?(?:see|refer to)",
    "SAME": "(?:and )?(?:(?:it )?has |with |of )?same",
    "L": r"§\w+(?: (?:or |and |\| )?§\w+)+",
    "V": r"§\w+",
    "D": r"§d\d+",
    "N": r"§n\d+",
}
_SENTENCES = [
    (re.compile(re.sub("[A-Z]+", lambda word: _SHORTHAND[word[0]], english)), chinese)
    for english, chinese in _STOCK.items()
]


def stock_template(key: str) -> str | None:
    for english, chinese in _SENTENCES:
        if match := english.fullmatch(key):
            slots = ("、".join(each[0] for each in SLOT.finditer(group)) for group in match.groups() if group)
            return chinese.format(*slots)
    return None
