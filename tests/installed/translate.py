"""Does the translator's part for the drafts of tinynum's pages."""

import sys
from pathlib import Path

CHINESE = {
    "A small NumPy library, for trying an installed twindoc on.": "试用已安装 twindoc 的 NumPy 小库。",
    "ndarray, The result.": "ndarray，计算结果。",
    "Multiplies by a factor.": "乘以一个系数。",
}

for page in Path(sys.argv[1]).rglob("*.rst"):
    text = page.read_text("utf-8")
    for english, chinese in CHINESE.items():
        text = text.replace(f"【待翻译】{english}", chinese)
    page.write_text(text, "utf-8")
