"""The passages of a page as a reviewer reads them: prose only, and each known by its words."""

import base64
import hashlib
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from twindoc.alignment.passages import Passage, is_chinese, joined, units_of
from twindoc.api.english import English
from twindoc.document import PENDING, Document
from twindoc.project.messages import Language
from twindoc.text.characters import KANA, count_han
from twindoc.text.lines import Line
from twindoc.text.quotes import bare_words

_KEY_BYTES = 12
_LONGEST_JOINED = 1500  # characters of English; more than this without Chinese is a part not yet translated


class ReviewText(NamedTuple):
    chinese: Line
    english: Line  # empty where the Chinese has none
    origin: English | None
    about: str = ""  # the API, and the parameter or section of it
    original: Language | None = None  # where the format tells which came first

    @property
    def key(self) -> str:
        """Of its verdict. Projects store these, so they must not change."""
        words = f"{bare_words(self.english.text)}\n{bare_words(self.chinese.text)}"
        digest = hashlib.sha256(words.encode(errors="replace")).digest()
        return base64.urlsafe_b64encode(digest[:_KEY_BYTES]).decode()


def review_texts(page: Document, passages: Sequence[Passage]) -> list[ReviewText]:
    """All of its Chinese that claims to be finished, beside the English where it has any."""
    if not passages and not page.is_chinese:
        return []
    texts = []
    for _, section in groupby(filter(_is_prose, passages), _section_of):
        texts += [_text(page, passage) for passage in _closed_up(list(section)) if _is_finished(passage)]
    paired = {run for passage in passages for unit in passage.chinese for run in unit.runs}
    for unit in units_of([page.root]):
        if is_chinese(unit) and unit.runs[0] not in paired:
            texts.append(ReviewText(unit.runs[0], joined([]), None))
    texts = [text for text in texts if _is_readable(text.chinese.text)]
    return sorted(texts, key=lambda text: text.chinese.start)


def _is_prose(passage: Passage) -> bool:
    return any(unit.runs for unit in passage.chinese + passage.english)


def _is_finished(passage: Passage) -> bool:
    return any(is_chinese(unit) and unit.section != "fuzzy" for unit in passage.chinese)


def _is_readable(chinese: str) -> bool:
    return count_han(chinese) > 0 and PENDING not in chinese and not KANA.search(chinese)


def _section_of(passage: Passage) -> object:
    """Within a section, what one language has alone may belong to its neighbour."""
    unit = (passage.chinese or passage.english)[0]
    stands_alone = unit.section in ("entry", "fuzzy", "parameter") or unit.kind == "heading"
    return id(passage) if stands_alone else (id(passage.api), unit.section)


def _closed_up(passages: list[Passage]) -> Iterator[Passage]:
    """Lone English joins the Chinese before it, which either says it in other words or has dropped it."""
    groups: list[list[Passage]] = []
    for passage in passages:
        if passage.chinese or not groups:
            groups.append([])
        groups[-1].append(passage)
    for first, *lone in groups:
        english = [unit for passage in lone for unit in passage.english]
        is_short = sum(len(unit.text) for unit in english) <= _LONGEST_JOINED
        yield first._replace(english=first.english + english) if is_short else first


def _text(page: Document, passage: Passage) -> ReviewText:
    first = passage.chinese[0]
    english = passage.english
    if 2 * sum(map(is_chinese, english)) > len(english):  # the twin is not translated here
        english = []
    about = f"{passage.api.name}: {first.name or first.section}" if passage.api else ""
    original: Language | None = "en" if passage.origin.description else None
    if first.section == "entry" and (entry := page.fragment_at(first.runs[0].start)):
        original = "zh" if entry.options["side"] == "msgid" else "en"
    return ReviewText(joined(passage.chinese, "\n"), joined(english, "\n"), passage.origin, about, original)
