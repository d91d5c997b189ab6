"""The files with Chinese in them that a run did not read, and why."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from twindoc.project.discovery import Reason
from twindoc.project.messages import Text, count
from twindoc.readers import PAGE_SUFFIXES

REASONS = {
    "excluded": Text("excluded by the settings", "被设置排除"),
    "ignored": Text("ignored by git", "被 git 忽略"),
    "link": Text("behind a link", "是符号链接"),
    "language": Text("in a third language", "属于第三种语言"),
}
_OWN_FILES = (".toml",)  # settings, glossaries and records
_CHINESE = re.compile(rb"(?:[\xe4-\xe9][\x80-\xbf]{2}){2}")  # two characters of UTF-8, found without decoding
_HEAD = 1 << 16  # bytes that are looked at
_MOST_IN_FOLDER = 5000  # of a folder that is passed over whole, such as a build's


def passed_over(left: list[tuple[str, Reason]]) -> dict[Text, int]:
    """How many, for each reason."""
    counts: Counter[Text] = Counter()
    for path, reason in left:
        suffix = os.path.splitext(path)[1].lower()
        unread = Text(
            f"of a type that is not read ({suffix or 'none'})", f"是不支持的类型（{suffix or '无后缀'}）"
        )
        files = _pages_in(path) if path.endswith("/") else [path]
        counts[REASONS.get(reason, unread)] += sum(map(_has_chinese, files))
    return dict((+counts).most_common())


def say_passed_over(counts: dict[Text, int]) -> Text:
    total = sum(counts.values())
    english = ", ".join(f"{number} {reason.en}" for reason, number in counts.items())
    chinese = "，".join(f"{number} 个{reason.zh}" for reason, number in counts.items())
    return Text(
        f"Passed over {count(total, 'file')} with Chinese: {english}.",
        f"跳过了 {total} 个含有中文的文件：{chinese}。",
    )


def _pages_in(folder: str) -> Iterator[str]:
    files = (os.path.join(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return (file for file in islice(files, _MOST_IN_FOLDER) if file.lower().endswith(PAGE_SUFFIXES))


def _has_chinese(path: str) -> bool:
    if path.endswith(_OWN_FILES) or not os.path.isfile(path):  # a broken link, or a pipe
        return False
    try:
        with open(path, "rb") as file:
            head = file.read(_HEAD)
    except OSError:
        return False
    return b"\0" not in head and bool(_CHINESE.search(head))
