"""Set phrases that every API reference has. Each means the same wherever it stands."""

import re
from pathlib import Path

from twindoc.language.lexicon import read_words

# They are matched against a pattern's key: lower case, with no article, comma, colon or stop.
_PIECES = {
    "values": r"(§\w+(?: (?:or |and )?§\w+)+)",
    "value": r"(§\w+)",
    "dtypes": r"(§d\d+)",
    "number": r"(§n\d+)",
    "type": "(?:its |whose )?(?:data ?types?|dtypes?)",
    "shape": "(?:its |whose )?shape",
    "must": "(?:it )?(?:must|should)",
}
_PHRASES = read_words(Path(__file__).with_suffix(".txt"), "\t")


def set_phrase(key: str) -> str | None:
    """Its template, if the whole text is one."""
    for english, chinese in _PHRASES.items():
        if match := re.fullmatch(english.format(**_PIECES), key):
            return chinese.format(*("、".join(re.findall(r"§\w+", slots)) for slots in match.groups()))
    return None
