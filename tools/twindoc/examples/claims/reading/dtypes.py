"""Reads which dtypes a parameter's description says that it takes."""

from __future__ import annotations

from collections.abc import Iterable

from twindoc.api.dtypes import DTYPE, NAME
from twindoc.examples.claims.reading.plain import pattern
from twindoc.language.cues import DENIAL, IF
from twindoc.text.lines import Line

# A comma ends a clause, unless it only parts the items of a list.
_CLAUSE = pattern(rf"(?:(?![()]|,(?![ ']*(?:or |and |或|和|以及|\w+\.)?[ ']*{NAME})).)+")
_CONDITION = pattern(rf"{IF}|时[,a-z]|情况|\b[GXNI]PU|CUDA|静态图|\b(?:otherwise|provided|static)\b")
_NO_CLAIM = pattern(
    rf"{DENIAL}|除|报错|异常|拒绝|返回|输出|结果|转|计算|累加|提升|默认"
    r"|\b(?:except|unsupported|other than|raises?|error|rejected|returns?|outputs?|results?"
    r"|gives?|converted|cast|computed|accumulated|summed|promoted|defaults?)\b"
)


def claimed_dtypes(sentences: Iterable[Line]) -> dict[str, int]:
    """Each with its place. Not those that are denied, hold under a condition, or describe something else."""
    found: dict[str, int] = {}
    for sentence in sentences:
        for clause in _CLAUSE.finditer(sentence.text):
            if not _NO_CLAIM.search(clause[0]) and not _CONDITION.search(sentence.text):
                for dtype in DTYPE.finditer(sentence.text, *clause.span()):
                    found.setdefault(dtype[0], sentence.offsets[dtype.start()])
    return found
