"""Carries a change that is not language from an original over to its translation."""

import re
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from twindoc.document import CODE, MARK, Run
from twindoc.text.characters import HAS_HAN
from twindoc.text.lines import Change, Line

PROSE = "\0"  # fills its place among a block's syntax

_IN_CODE = re.compile(rf"\w+|\n[ \t]*|(?P<filling>[ \t]+|{PROSE}+|-{{3,}}|={{3,}}|~{{3,}}|\^{{3,}})|\S")
_IN_PROSE = re.compile(
    rf"""(?P<machine>{CODE}+|{MARK}+)
    |(?P<name>(?=[\w.]*(?:[\d_]|\w[A-Z]|\.\w))\w+(?:\.\w+)*|(?<=[a-z,][ ])[A-Z]\w+)  # or a number
    |\w+|[^\s,.:;"“”，。：；、]  # each language has its own stops""",
    re.ASCII | re.VERBOSE,
)


class _Token(NamedTuple):
    key: str
    start: int
    end: int
    kind: str | None = None


def carried(old: Line, new: Line, translation: Line) -> list[Change] | None:
    """None if words have changed, or if the translation lacks what did. Only a run is taken for prose."""
    if translation.text == old.text and PROSE not in old.text and not isinstance(translation, Run):
        return [Change(translation, 0, len(old.text), new.text)]
    if _distance(translation, new) < _distance(translation, old):  # someone has been here already
        return None if _changes(new, old, translation) is None else []
    return _changes(old, new, translation)


def _distance(one: Line, other: Line) -> int:
    ours, theirs = (Counter(token.key for token in _tokens(each)) for each in (one, other))
    return (ours - theirs).total() + (theirs - ours).total()


def _tokens(line: Line) -> list[_Token]:
    """An empty one stands at each end."""
    tokens = [_Token("", 0, 0)]
    for match in _IN_PROSE.finditer(line.masked) if isinstance(line, Run) else _IN_CODE.finditer(line.text):
        text = line.text[match.start() : match.end()]
        key = text[0] if match.lastgroup == "filling" else " ".join(text.split()) or text
        tokens.append(_Token(key, *match.span(), match.lastgroup))
    return [*tokens, _Token("", len(line.text), len(line.text))]


def _changes(before: Line, after: Line, translation: Line) -> list[Change] | None:
    old, new, own = _tokens(before), _tokens(after), _tokens(translation)
    is_prose = isinstance(translation, Run)
    keys = {each.key for each in old}
    own = [each if each.key in keys else _without_ticks(each) for each in own]
    places, changes = (_by_value if is_prose else _by_order)(old, own), []
    for kind, start, stop, first, last in _matcher(old, new).get_opcodes():
        if kind == "equal":
            continue
        gone, come = old[start:stop], new[first:last]
        found = [places.get(index, -1) for index in range(start, stop)]
        is_in_a_row = not found or (found[0] >= 0 and found == list(range(found[0], found[-1] + 1)))
        has_words = _is_language(gone, come) if is_prose else any(each.key == PROSE for each in gone + come)
        # An item that joins a list or leaves it takes a stop along, and that is language.
        stops = _stops(before, old[start - 1 : stop + 1]), _stops(after, new[first - 1 : last + 1])
        if has_words or not is_in_a_row or (len(gone) != len(come) and stops[0] != stops[1]):
            return None
        # What only comes does so with the space on one side.
        leans_on_next = new[first - 1].end < new[first].start and new[last - 1].end == new[last].start
        if gone:
            span = own[found[0]].start, own[found[-1]].end
            text = after.text[new[first].start : new[last - 1].end]
        elif start - 1 in places and not (leans_on_next and start in places):
            span, text = (own[places[start - 1]].end,) * 2, after.text[new[first - 1].end : come[-1].end]
        elif start in places:
            span, text = (own[places[start]].start,) * 2, after.text[come[0].start : new[last].start]
        else:
            return None
        changes.append(Change(translation, *span, text.replace("\n", " ") if is_prose else text))
    return changes


def _stops(line: Line, tokens: list[_Token]) -> str:
    return "".join(line.text[one.end : other.start].strip() for one, other in pairwise(tokens))


def _without_ticks(token: _Token) -> _Token:
    """A translator may have set a name or a number as code."""
    ticks = len(token.key) - len(token.key.lstrip("`")) if token.kind and token.key.endswith("`") else 0
    bare = token.key[ticks : len(token.key) - ticks]
    return _Token(bare, token.start + ticks, token.end - ticks, token.kind)


def _is_language(gone: list[_Token], come: list[_Token]) -> bool:
    """Machine text may come and go. A name may take the place of another, or be set as code."""
    old, new = ([each for each in side if each.kind != "machine"] for side in (gone, come))
    if len(old) != len(new):
        return bool(new) or not all(any(each.key in code.key for code in come) for each in old)
    return any(each.kind != "name" and each.key != other.key for other, each in zip(old, new, strict=True))


def _matcher(one: list[_Token], other: list[_Token]) -> SequenceMatcher[str]:
    return SequenceMatcher(None, [each.key for each in one], [each.key for each in other], autojunk=False)


def _by_order(old: list[_Token], own: list[_Token]) -> dict[int, int]:
    """Where the translation has each token of the original."""
    blocks = _matcher(old, own).get_matching_blocks()
    return {start + step: place + step for start, place, size in blocks for step in range(size)}


def _by_value(old: list[_Token], own: list[_Token]) -> dict[int, int]:
    """Prose is reordered. So what comes twice is told apart only if names and markup keep their order."""
    indexes: dict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, tokens in enumerate((old, own)):
        for index, token in enumerate(tokens):
            indexes[token.key][side].append(index)
    shared = {key for key, (theirs, ours) in indexes.items() if len(theirs) == len(ours)}
    telling = {each.key for each in old if each.kind} & shared
    theirs, ours = ([each.key for each in side if each.key in telling] for side in (old, own))
    latin = (key for key in shared if not HAS_HAN.match(key))
    sure = (indexes[key] for key in latin if theirs == ours or len(indexes[key][0]) == 1 or not key)
    return {index: place for both in sure for index, place in zip(*both, strict=True)}
