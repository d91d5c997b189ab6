"""Whether an answer says what its English says."""

from __future__ import annotations

from twindoc.alignment import Lexicon, align
from twindoc.project.messages import Text
from twindoc.text.characters import count_han
from twindoc.translate.memory.slots import values_in

_ALIKE = 0.4  # a true pair is mostly above 0.6
_HAN_PER_WORD = 3.5


def objection(chinese: str, english: str, lexicon: Lexicon) -> Text | None:
    if not count_han(chinese):
        return Text("the answer is not Chinese", "译文不是中文")
    if count_han(chinese) > _HAN_PER_WORD * len(english.split()) + 4:
        return Text("the answer is much longer than the English", "译文比英文长得多")
    if lost := sorted(values_in(english, chinese)):
        return Text(f"the answer lacks {', '.join(lost)}", f"译文缺少 {'、'.join(lost)}")
    if align([chinese], [english], lexicon)[0].likeness < _ALIKE:
        return Text("the answer has too little in common with the English", "译文与英文的意思相差太远")
    return None
