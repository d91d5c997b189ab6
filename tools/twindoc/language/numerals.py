"""Numbers that are written as words."""

_ENGLISH = "zero one two three four five six seven eight nine ten".split()  # noqa: SIM905

NUMERALS = {word: value for words in ("零一二三四五六七八九十", _ENGLISH) for value, word in enumerate(words)}
NUMERALS["两"] = 2
NUMERAL = "|".join(NUMERALS)  # the source of a pattern


def whole_number(word: str) -> int:
    """Of digits, or of a numeral."""
    return int(NUMERALS.get(word.lower(), word))
