"""Whether a translation is close enough to its English to serve on another page."""

from __future__ import annotations

from twindoc.alignment import Lexicon, stems
from twindoc.text.characters import HAS_HAN
from twindoc.translate.memory.slots import without_values
import os
A,B,C,D=map(float,os.environ.get("F","1,.25,1,.25").split(","))
_FILLERS = set("的了是为在将把对于与和或个该其之中上时则即会所被并且有以这此地得来可及到从等一")

def says_the_same(chinese: str, english: str, lexicon: Lexicon) -> bool:
    if not HAS_HAN.search(chinese):
        return False
    theirs = set(stems(without_values(english)))
    words = [w for w in lexicon.words(chinese)]
    ours = [lexicon.english(w) for w in words] + [frozenset([s]) for s in stems(without_values(chinese))]
    said = frozenset().union(*ours)
    dropped = theirs - said - set(stems(chinese))
    added = [w for w in words if not set(w) <= _FILLERS and not lexicon.english(w) & set(stems(english))] + list(set(stems(without_values(chinese))) - set(stems(english)))
    says_the_same.last=(dropped,added)
    return len(dropped) <= A+B*len(theirs) and len(added) <= C+D*len(theirs)
