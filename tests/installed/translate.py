"""Does the translator's part for the drafts of tinynum's pages."""

import sys
from pathlib import Path

CHINESE = {
    "A small NumPy library, for trying an installed twindoc on.": "试用已安装 twindoc 的 NumPy 小库。",
    "ndarray, The result.": "ndarray，计算结果。",
    "Multiplies by a factor.": "乘以一个系数。",
    "Applies the factor.": "应用系数。",
    "Limits each element.": "限制每个元素的大小。",
    "The factor.": "系数。",
    "The input.": "输入。",
    "Whether to keep the input. ": "是否保留输入。",
    "The largest size. ": "最大的绝对值。",
}

for page in Path(sys.argv[1]).rglob("*.rst"):
    text = page.read_text("utf-8")
    for english, chinese in CHINESE.items():
        text = text.replace(f"【待翻译】{english}", chinese)
    page.write_text(text, "utf-8")
