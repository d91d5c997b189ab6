"""The checks of meaning on any project's gettext catalogues: alarms on the entries, and planted faults found.

    python tools/benchmarks/meaning.py LOCALE_FOLDER

It also shows how the cost of aligning one page grows with its length.
"""

from __future__ import annotations

import argparse
import random
import re
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from twindoc.alignment.matching import align
from twindoc.alignment.meaning.differences import differences
from twindoc.glossary import load_glossary
from twindoc.language.lexicon import Lexicon
from twindoc.language.sentences import sentences
from twindoc.project.files import read_source
from twindoc.readers.catalogue import read_entries
from twindoc.text.characters import HAS_HAN

PAIRS = "最大/最小 之前/之后 启用/禁用 添加/删除 开始/结束 成功/失败 大于/小于 请求/响应 同步/异步 读取/写入"
OPPOSITES = {a: b for pair in PAIRS.split() for a, b in (pair.split("/"), pair.split("/")[::-1])}


def cut(text: str) -> str:
    parts = sentences(text)
    return text.replace(random.choice(parts), "") if len(parts) > 1 else text


def replacing(pattern: str, replacement: Callable[[str], str]) -> Callable[[str], str]:
    return lambda text: re.sub(pattern, lambda match: replacement(match[0]), text, count=1)


PLANTS = {
    "sentence cut": cut,
    "opposite": replacing("|".join(OPPOSITES), OPPOSITES.__getitem__),
    "number": replacing(r"(?<= )\d+(?= )", lambda digits: str(int(digits) + 1)),
    "negation lost": replacing("不(?=会|能|应该|需要|支持|允许)", lambda _: ""),
    "True for False": replacing(r"(?<=为 ``)False", lambda _: "True"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=200, help="plants of each kind")
    args = parser.parse_args()
    entries = (entry for file in args.folder.rglob("*.po") for entry in read_entries(read_source(file)))
    sides = (pair for entry in entries if "fuzzy" not in entry.flags for pair in entry.pairs)
    pairs = sorted({(zh.text, en.text) for en, zh in sides if HAS_HAN.search(zh.text)})
    lexicon = Lexicon(load_glossary([]).word_pairs())
    random.seed(0)
    random.shuffle(pairs)

    def kinds(chinese: str, english: str) -> Counter[str]:
        return Counter(each.kind for each in differences(chinese, english, lexicon) if each.is_sure)

    untouched = pairs[:5000]
    print(f"alarms on {len(untouched)} entries: {sum((kinds(*pair) for pair in untouched), Counter())}")
    for name, plant in PLANTS.items():
        changed = [(zh, new, en) for zh, en in pairs if (new := plant(zh)) != zh][: args.count]
        found = sum(bool(kinds(new, en) - kinds(zh, en)) for zh, new, en in changed)
        print(f"{name:16} {found:4} of {len(changed)}")
    for size in (300, 3000):
        start = time.process_time()
        align(*zip(*pairs[:size], strict=True), lexicon)
        print(f"aligning {size} paragraphs: {time.process_time() - start:.2f} s")


if __name__ == "__main__":
    main()
