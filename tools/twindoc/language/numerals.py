"""Numbers that are written as words."""

_ENGLISH = "zero one two three four five six seven eight nine ten".split()  # noqa: SIM905

NUMERALS = {word: value for words in ("零一二三四五六七八九十", _ENGLISH) for value, word in enumerate(words)}
NUMERALS["两"] = 2
NUMERAL = "|".join(NUMERALS)  # the source of a pattern

# Each is as often an article or a manner of speaking as an amount.
_VAGUE = {0: "zeros", 0.5: "半 half", 1: "一 单 首 one ones first single once unit"}
_VAGUE |= {2: "双 both double pair second twice", 3: "third", 4: "fourth"}
VAGUE_NUMERALS = {word: value for value, words in _VAGUE.items() for word in words.split()}


def whole_number(word: str) -> int:
    """Of digits, or of a numeral."""
    return int(NUMERALS.get(word.lower(), word))
