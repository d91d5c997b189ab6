"""Takes out of a text what is not said of today's op: its history, and what it is contrasted with."""

from __future__ import annotations

from collections.abc import Iterator

from twindoc.examples.claims.reading.conditions import HEDGE
from twindoc.examples.claims.reading.plain import pattern, sentences, without
from twindoc.text.lines import Line

OTHER_TIMES = pattern(
    r"以前|此前|原先|曾经|过去|旧版|早期|之前的?版本|未来|将来|今后|后续版本|[\d本] ?之前"
    r"|\d(?:\.x)? ?版(?!本?(?:起|开始|及?[之以]?后))"
    r"|\b(?:formerly|previously|originally|historically)\b"
    r"|(?<!is )(?<!are )(?<!be )\bused to (?:be|have|return|take)\b"
    r"|\b(?:earlier|older|old|previous|future|later) (?:versions?|releases?)\b|\bin the (?:past|future)\b"
    r"|\b(?:before|prior to|until|up to|in) (?:\w+ )?(?:version |release |v)\d"
    r"|\b(?:before|prior to|until) (?:\w+ )?\d+\.\d"
)
_NOT_PRESENT = pattern(r"\b(?:had|was|were|would)\b")
# That the result is no view is a claim of its own.
_CONTRAST = pattern(r"而(?:不是|非)(?!视图)|\b(?:rather than|instead of|as opposed to|in contrast to)\b")
_COMMA = pattern(",")


def present_sentences(text: Line) -> Iterator[Line]:
    """A condition always stays, for it may narrow what is claimed beside it."""
    for sentence in sentences(text):
        words = sentence.text
        if OTHER_TIMES.search(words) or (_NOT_PRESENT.search(words) and not HEDGE.search(words)):
            continue
        if contrast := _CONTRAST.search(words):
            stop = (HEDGE if contrast.start() else _COMMA).search(words, contrast.end())
            sentence = without(sentence, [(contrast.start(), stop.start() if stop else len(words))])
        yield sentence.strip()
