"""What is certainly wrong with a translation. Whether it means the same is for `review` and people to say."""

import re
from collections import Counter
from difflib import get_close_matches
from typing import NamedTuple

from twindoc.alignment.matching import Bag
from twindoc.document import PENDING, Kind, Markup
from twindoc.language.lexicon import Lexicon
from twindoc.language.numerals import NUMERALS
from twindoc.language.sentences import clauses, sentences
from twindoc.project.messages import Language, Text
from twindoc.readers import parse_text
from twindoc.text.characters import count_han
from twindoc.translate.fill.masking import UNNAMED, machine_spans
from twindoc.translate.fill.prose import parsed

NOT_WHOLE = Text("code, a formula or a link did not come back whole", "代码、公式或链接没有原样返回")
MISFIT = Text("the answer would not fit the markup round it", "译文放入后会破坏周围的标记")

_ENGLISH_SENTENCE = re.compile(r"(?:(?<!\S)[a-z]+ .*?){3}")  # a name or a short label may stay as it is
_EMPHASIS = re.compile(r"[*_]+|</?(?:b|em|i|strong)>|\\.")  # and escapes: each language has its own
_VALUE = re.compile(r"\b(?:[A-Za-z]+(?:_\w+|\d\w*)|\d+(?:\.\d+)*|True|False|None)\b", re.ASCII)
_NAME = re.compile(r"\b[A-Za-z]+[A-Z]\w*(?<!s)", re.ASCII)
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)", re.ASCII)
_SCALED = re.compile(r"\d ?[万亿]")  # English counts in thousands, so such a number has other digits there
_TELLING_WORDS = 3  # a shorter clause may be reworded with its neighbour
_CONCERNED = 0.3  # the share of a clause's words that a changed sentence must have


class Wanted(NamedTuple):
    """A translation to be made, or to be revised."""

    original: str
    markup: Markup
    into: Language
    former: str = ""  # what the original was
    translation: str = ""  # of that
    can_number: bool = False  # its placeholders, as C's printf allows


def objection(answer: str, wanted: Wanted, lexicon: Lexicon) -> Text | None:
    original, markup = wanted.original, wanted.markup
    if len(answer.splitlines()) != 1 or not "".join(answer.split()).isprintable() or PENDING in answer:
        return Text("the answer is not one plain paragraph", "译文不是一段纯文本")
    ours, theirs = parsed(answer, markup).masked, parsed(original, markup).masked
    if wanted.into == "zh" and not count_han(ours) and _ENGLISH_SENTENCE.search(ours):
        return Text("the answer is not Chinese", "译文不是中文")
    if wanted.into == "en" and 2 * count_han(ours) > count_han(theirs):
        return Text("the answer is not English", "译文不是英文")
    known = parsed(f"{original} {wanted.translation}", markup).masked
    is_stray = any(ours.count(mark) > known.count(mark) for mark in ("**", "`", "|"))
    if is_stray or _kinds(answer, markup) not in (_kinds(original, markup), [Kind.ROOT, Kind.PARAGRAPH]):
        return MISFIT
    if not _is_whole(answer, wanted):
        return NOT_WHOLE
    if lost := sorted(_lost(theirs, answer) - _lost(wanted.former, wanted.translation)):
        return Text(f"the answer lacks {', '.join(lost)}", f"译文缺少 {'、'.join(lost)}")
    if clause := lost_clause(answer, wanted, lexicon):
        return Text(f"the answer drops “{clause}”, which did not change", f"译文删去了没有改动的“{clause}”")
    return None


def _kinds(text: str, markup: Markup) -> list[Kind]:
    return [block.kind for block in parse_text(text, markup).blocks]


def _is_whole(answer: str, wanted: Wanted) -> bool:
    """Where the old translation differed from its original, the new one may too."""
    texts = answer, wanted.original, wanted.former, wanted.translation
    ours, theirs, former, own = (_machine_text(text, wanted.markup) for text in texts)
    wanting = theirs.keys() - ours.keys() - (former.keys() - own.keys())
    lacking = [each for each in wanting if each[0] != "`" or not _is_said(each, answer)]
    added = ours.keys() - theirs.keys() - (own.keys() - former.keys())
    is_miscounted = any(UNNAMED.fullmatch(each) and ours[each] != theirs[each] for each in theirs)
    return not (lacking or is_miscounted) and all(_is_said(each, wanted.original) for each in added)


def _is_said(code: str, text: str) -> bool:
    """Whether it is set as code there or not."""
    return bool(re.search(rf"(?<!\w){re.escape(code.strip('`'))}(?!\w)", text, re.ASCII))


def _machine_text(text: str, markup: Markup) -> Counter[str]:
    """A placeholder counts without its number."""
    pieces = (text[start:end] for spans in machine_spans(text, markup) for start, end in spans)
    bare = (re.sub(r"(?<=^%)\d\$|(?<=^\{)\d(?=[!:}])", "", each.strip()) for each in pieces)
    return Counter(each for each in bare if not _EMPHASIS.fullmatch(each))


def _lost(original: str, translation: str) -> set[str]:
    """Its numbers and identifiers. A name such as GPU may be translated, but not give way to another."""
    original, translation = (_THOUSANDS.sub("", each) for each in (original, translation))
    spelt = {str(value) for word, value in NUMERALS.items() if word in translation}
    said = {*spelt, *_VALUE.findall(translation), *re.findall(r"[\d.]*\d", translation)}
    lost = set(_VALUE.findall(original)) - said
    if _SCALED.search(original + translation):
        lost = {each for each in lost if not each[0].isdigit()}
    if _names_only_in(re.sub("`[^`]+`", "", translation), original):
        lost |= _names_only_in(original, translation)
    return lost


def _names_only_in(text: str, other: str) -> set[str]:
    return {name for name in _NAME.findall(text) if name.lower() not in other.lower()}


def lost_clause(answer: str, wanted: Wanted, lexicon: Lexicon) -> str | None:
    """Of the old translation: the translator's own, or one that says what the original still does."""
    changed = " ".join(each for each in sentences(wanted.former) if each not in wanted.original)
    concerned, kept = Bag.of(changed or wanted.former, lexicon), clauses(answer)
    for clause in clauses(wanted.translation):
        said = Bag.of(clause, lexicon)
        size = len(said.words)
        is_apart = size >= _TELLING_WORDS and said.found_in(concerned) < _CONCERNED * size
        if is_apart and clause[:-1] not in answer and not get_close_matches(clause, kept):
            return clause
    return None
