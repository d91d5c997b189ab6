"""Does the translator's part for the drafts of tinynum's pages."""

import sys
from pathlib import Path

CHINESE = {
    "Limits each element.": "逐元素限制大小。",
    "The input.": "输入。",
    "The largest size. ": "绝对值的上限。",
    "ndarray, The result.": "ndarray，计算结果。",
    "Multiplies by a factor.": "乘以一个系数。",
    "The factor.": "系数。",
    "Applies the factor.": "应用这个系数。",
    "Whether to keep the input. ": "是否保留输入。",
}

for page in Path(sys.argv[1]).rglob("*.rst"):
    text = page.read_text("utf-8")
    for english, chinese in CHINESE.items():
        text = text.replace(f"【待翻译】{english}", chinese)
    page.write_text(text, "utf-8")
