"""Whether an answer says what its English says."""

from __future__ import annotations

import re

from twindoc.alignment.matching import align
from twindoc.alignment.meaning.differences import differences
from twindoc.language.cues import NEGATIVE, NEGATOR
from twindoc.language.lexicon import Lexicon
from twindoc.project.messages import Text
from twindoc.text.characters import HAN, count_han
from twindoc.translate.memory.fidelity import share_dropped
from twindoc.translate.memory.slots import lost_values

_ALIKE = 0.4  # a true pair is mostly above 0.6
_HAN_PER_WORD = 3.5
_SPARE_HAN = 4  # for a very short text
_MOST_DROPPED = 0.5  # of the English words
_STUTTER = re.compile(rf"([{HAN}]{{2,8}})\1")


def objection(chinese: str, english: str, lexicon: Lexicon) -> Text | None:
    if not count_han(chinese):
        return Text("the answer is not Chinese", "译文不是中文")
    if count_han(chinese) > _HAN_PER_WORD * len(english.split()) + _SPARE_HAN:
        return Text("the answer is much longer than the English", "译文比英文长得多")
    if stutter := _STUTTER.search(chinese):
        return Text(f"the answer repeats {stutter[1]}", f"译文重复了“{stutter[1]}”")
    if lost := sorted(lost_values(english, chinese)):
        return Text(f"the answer lacks {', '.join(lost)}", f"译文缺少 {'、'.join(lost)}")
    # Lint spares people false alarms. Here one costs little, so what is only likely counts too.
    if found := differences(chinese, english, lexicon):
        return found[0].message
    both_ways = (chinese, english), (english, chinese)
    if any(NEGATOR.search(one) and not NEGATIVE.search(other) for one, other in both_ways):
        return Text("only one language has a negation", "只有一种语言含有否定词")
    is_alike = align([chinese], [english], lexicon)[0].likeness >= _ALIKE
    if not is_alike or share_dropped(chinese, english, lexicon) > _MOST_DROPPED:
        return Text("the answer has too little in common with the English", "译文与英文的意思相差太远")
    return None
