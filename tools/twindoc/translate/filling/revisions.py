"""How the English of a stale page has changed, in pieces that can be translated one by one."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from twindoc.alignment import sentences
from twindoc.translate.parts import Parts, unbroken

_OWNER = re.compile(r"[\w-]+\.[\w.-]+: ")  # of a part that is a docstring's, or another file's
_DIRECTIVE = re.compile(r"^(?:\[[\w:-]+\] )+")
_SIMILAR = 0.5


class Sentence(NamedTuple):
    part: str
    paragraph: int
    text: str

    @property
    def words(self) -> str:
        return _DIRECTIVE.sub("", self.text)

    def is_beside(self, other: Sentence) -> bool:
        return self[:2] == other[:2]


class Scope(NamedTuple):
    """One part of a docstring, or all the sections of the twin page, whose names change with their titles."""

    name: str  # empty for the twin page
    old: list[Sentence]
    new: list[Sentence]

    def revisions(self) -> Iterator[tuple[range, range]]:
        """Indexes of old sentences, and of those that replace them. Each lies within one paragraph."""
        old, new = ([each.text for each in side] for side in (self.old, self.new))
        matcher = SequenceMatcher(None, old, new, autojunk=False)
        for kind, old_start, old_end, new_start, new_end in matcher.get_opcodes():
            if kind != "equal":
                yield from self._paired(range(old_start, old_end), range(new_start, new_end))

    def _paired(self, old: range, new: range) -> Iterator[tuple[range, range]]:
        gone, come = _by_paragraph(self.old, old), _by_paragraph(self.new, new)
        if len(gone) == len(come):
            yield from zip(gone, come, strict=True)
            return
        for each in gone:
            text = words_of(self.old, each)
            ratios = (SequenceMatcher(None, text, words_of(self.new, other)).ratio() for other in come)
            index = next((index for index, ratio in enumerate(ratios) if ratio >= _SIMILAR), None)
            if index is None:
                place = come[0].start if come else new.stop
                yield each, range(place, place)
            else:
                yield from ((range(each.start, each.start), other) for other in come[:index])
                yield each, come[index]
                come = come[index + 1 :]
        yield from ((range(old.stop, old.stop), other) for other in come)

    def settled(self, accepted: Parts, old: range, new: range) -> Parts:
        """The accepted English, once one revision is translated."""
        revised = self._replace(
            old=[*self.old[: old.start], *self.new[new.start : new.stop], *self.old[old.stop :]]
        )
        # All goes by today's names of the parts, what is still to be redone too.
        kept = list(self.new)
        for gone, come in reversed(list(revised.revisions())):
            near = self.new[come.start if come else max(0, come.start - 1)] if self.new else None
            part, paragraph = near[:2] if near else revised.old[gone.start][:2]
            kept[come.start : come.stop] = [
                Sentence(part, paragraph if come else -1 - each.paragraph, each.text)
                for each in revised.old[gone.start : gone.stop]
            ]
        parts = {name: text for name, text in accepted.items() if _scope_of(name) != self.name}
        for last, each in zip([None, *kept], kept, strict=False):
            is_joined = last and last.is_beside(each) and len(sentences(f"{last.text} {each.text}")) == 2
            parts[each.part] = (parts.get(each.part, "") + (" " if is_joined else "\n") + each.text).strip()
        return parts


def stale_scopes(accepted: Parts, english: Parts) -> list[Scope]:
    old, new = unbroken(accepted), unbroken(english)
    names = dict.fromkeys(_scope_of(name) for name in new | old if old.get(name) != new.get(name))
    before, after = _sentences(accepted), _sentences(english)
    return [Scope(name, before[name], after[name]) for name in names]


def words_of(side: Sequence[Sentence], indexes: range) -> str:
    return " ".join(side[index].words for index in indexes)


def _scope_of(part: str) -> str:
    return part if _OWNER.match(part) else ""


def _sentences(parts: Parts) -> dict[str, list[Sentence]]:
    found: dict[str, list[Sentence]] = defaultdict(list)
    for name, text in parts.items():
        for number, paragraph in enumerate(text.split("\n")):
            found[_scope_of(name)] += [Sentence(name, number, each) for each in sentences(paragraph)]
    return found


def _by_paragraph(side: Sequence[Sentence], indexes: range) -> list[range]:
    groups = (list(group) for _, group in groupby(indexes, lambda index: side[index][:2]))
    return [range(group[0], group[-1] + 1) for group in groups]
