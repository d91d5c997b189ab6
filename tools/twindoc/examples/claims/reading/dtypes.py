"""Reads which dtypes a parameter's description says that it takes."""

from __future__ import annotations

import re
from collections.abc import Iterator

from twindoc.api.dtypes import DTYPE, NAME

SENTENCE = re.compile(r"(?:(?![。；;]|\.\s).)+", re.DOTALL)
# A comma ends a clause, unless it only parts the items of a list.
_CLAUSE = re.compile(
    rf"(?:(?![(（)）]|[，,](?![\s`'\"]*(?:or |and |或|和|以及|\w+\.)?[\s`'\"]*{NAME})).)+", re.DOTALL
)
_CONDITION = re.compile(
    r"如果|假如|若(?!干)|当(?!前|作|成|做)|时[，,\s]|情况|(?<![a-z])[GXNI]PU|CUDA|静态图|\b(?:if|when|unless|otherwise|provided|static)\b",
    re.IGNORECASE,
)
_NO_CLAIM = re.compile(
    r"不(?:支持|能|可|接受|允许|得|是|应|包)|未支持|无法|除|报错|异常|拒绝|返回|输出|结果|转|计算|累加|提升|默认"
    r"|\b(?:not|no|never|cannot|\w+n't|except|unsupported|other than"
    r"|raises?|error|rejected|returns?|outputs?|results?"
    r"|gives?|converted|cast|computed|accumulated|summed|promoted|defaults?)\b",
    re.IGNORECASE,
)


def claimed_dtypes(text: str) -> Iterator[tuple[str, int]]:
    """Each dtype, once, with its place in the text.

    Left out: those that are denied, that hold only under a condition, or that describe something else.
    """
    seen = set()
    for sentence in SENTENCE.finditer(text):
        if _CONDITION.search(sentence[0]):
            continue
        for clause in _CLAUSE.finditer(text, *sentence.span()):
            if _NO_CLAIM.search(clause[0]):
                continue
            for dtype in DTYPE.finditer(text, *clause.span()):
                if dtype[0] not in seen:
                    seen.add(dtype[0])
                    yield dtype[0], dtype.start()
