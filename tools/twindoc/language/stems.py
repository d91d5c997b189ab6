"""The words of Latin text, cut down to what their forms share."""

import re

from twindoc.text.memos import memo

# Names are taken apart, so that `kernel_size` and `MaxPool` meet their translations.
WORD = re.compile(r"[A-Z]{2,}s?(?![a-z])|[A-Za-z][a-z]*|\d+(?:\.\d+)?")
_MARKUP = re.compile(r":[\w:]+:(?=`)|https?://[!-~]+|\\[A-Za-z]+|n?['’](?:s|t|ll|re|ve)\b")
_EMPTY = frozenset(
    """a an the of to in on at by for from with as into onto is are was were be been being am it its this that
    these those there here which who whom whose what and or but so than then will would shall should can could
    may might do does did done has have had having we you they our your their them us he she his her i also
    such please just very via about how where etc""".split()  # noqa: SIM905
)
_DOUBLED = r"(?<=..([^aeiou]))\1$"
# Taken off in turn. Projects store these stems in twindoc-words.toml, so they must not change.
_ENDINGS = tuple(
    re.compile(ending)
    for ending in (
        r"(?<=..[^sui])s$",
        r"(?<=..)(?:ing|(?<!e)ed|(?<=...[^pb])ly)$",
        _DOUBLED,
        r"(?<=....)(?:i[sz]ation|i[sz]e?r?|ation(?:al)?|at(?:or|e|)|ion(?:al)?|ment|ness|ity|[ai]ble|[eo]r)$",
        r"(?<=...)(?:ie|[eyi])$|(?<=^us)e$",
        _DOUBLED,
    )
)


@memo(None)
def stem(word: str) -> str:
    """Empty for a word such as "the", which says nothing by itself."""
    word = word.lower()
    if word in _EMPTY:
        return ""
    for ending in _ENDINGS if word.isalpha() else ():
        word = ending.sub("", word)
    return word


def stems(text: str) -> list[str]:
    """Of the words, names and numbers, in order."""
    return list(filter(None, map(stem, WORD.findall(_MARKUP.sub(" ", text)))))


def without_markup(text: str) -> str:
    """Roles, addresses and TeX commands become spaces, so that all else keeps its place."""
    return _MARKUP.sub(lambda match: " " * len(match[0]), text)
