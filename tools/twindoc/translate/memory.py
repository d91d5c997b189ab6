"""What the project has already translated, by its English."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping

from twindoc.api.draft import entry_text, plain
from twindoc.api.english import english_of
from twindoc.api.entries import Entry
from twindoc.api.record import read_apis
from twindoc.document import PENDING, Block, Document, Kind
from twindoc.project.files import shown
from twindoc.project.messages import TwindocError
from twindoc.text.characters import HAS_HAN
from twindoc.translate.parts import sentences
from twindoc.translate.translations import Translation, Translations

_TOKEN = re.compile(r"[a-z_][\w.]*\w|[a-z]|-?\d+(?:\.\d+)?(?:e-?\d+)?", re.ASCII)
_MARKUP = re.compile(r":\w+:(?=`)")


class Memory:
    def __init__(self, translations: Translations, faulty_lines: Mapping[str, Collection[int]]) -> None:
        """`faulty_lines` holds, by path, the lines that have a finding: nothing is learnt from them."""
        self._seen: dict[str, Counter[str]] = defaultdict(Counter)
        for translation in translations.all:
            try:
                for english, chinese in _aligned(translations, translation, faulty_lines):
                    self._learn(english, chinese)
            except TwindocError:  # lint reports a page that cannot be read
                continue

    def _learn(self, english: str, chinese: str) -> None:
        ours, theirs = re.findall(r"[^。]+。", chinese), sentences(english)
        pairs = [(english, chinese)]
        if len(ours) == len(theirs) > 1 and all(map(_says_the_same, theirs, ours)):
            pairs += zip(theirs, map(str.strip, ours), strict=True)
        for each, translated in pairs:
            if _says_the_same(each, translated):
                self._seen[_key(each)][translated] += 1

    def recall(self, english: str) -> str | None:
        """The commonest translation of the whole text, or else of each of its sentences."""
        for pieces in ([english], sentences(english)):
            known = [self._seen.get(_key(piece)) for piece in pieces]
            if pieces and all(known):
                return "".join(each.most_common(1)[0][0] for each in known if each)
        return None


def _key(english: str) -> str:
    return " ".join(re.sub(r"[`,:]|\.(?!\w)", " ", _MARKUP.sub("", english)).lower().split())


def _says_the_same(english: str, chinese: str) -> bool:
    """A translation that adds or drops names and numbers speaks of its own API, and fits no other."""
    theirs, ours = (set(_TOKEN.findall(_MARKUP.sub("", text).lower())) for text in (english, chinese))
    exact = {token for token in theirs if re.search(r"[\d_]", token) or token in ("none", "true", "false")}
    is_sized = sum(map(len, HAS_HAN.findall(chinese))) <= 2.5 * len(english.split()) + 2
    is_chinese = bool(HAS_HAN.search(chinese)) and PENDING not in chinese and chinese.endswith("。")
    return is_chinese and is_sized and exact <= ours <= theirs


def _aligned(
    translations: Translations, translation: Translation, faulty_lines: Mapping[str, Collection[int]]
) -> Iterator[tuple[str, str]]:
    page, twin = translation.chinese, translation.twin
    if page is None:
        return
    faulty = faulty_lines.get(shown(page.source.path), ())
    twin_apis = read_apis(twin, translations.workspace.style) if twin else []
    for api in translation.apis:
        if english := english_of(api, twin, twin_apis, translations.workspace.describe):
            theirs: dict[str, Entry] = {entry.name: entry for entry in english.api.parameters}
            for entry in api.parameters:
                if (
                    entry.name in theirs
                    and len(entry.block.runs()) == 1
                    and _is_clean(page, entry.block, faulty)
                ):
                    yield entry_text(theirs[entry.name]), _unwrapped(entry_text(entry))
            zh, en = (
                [block for block in each.description if block.kind is Kind.PARAGRAPH]
                for each in (api, english.api)
            )
            for ours, other in zip(zh, en, strict=True) if len(zh) == len(en) else ():
                if ours.run and other.run and _is_clean(page, ours, faulty):
                    yield plain(other.run), _unwrapped(plain(ours.run))


def _is_clean(page: Document, block: Block, faulty: Collection[int]) -> bool:
    first, last = map(page.source.line_number, block.span)
    return not any(line in faulty for line in range(first, last + 1))


def _unwrapped(chinese: str) -> str:
    """A line break between Chinese characters is no space."""
    return re.sub(r"(?<=[^\x00-\x7f]) (?=[^\x00-\x7f])|(?<=[，。；：、]) (?=\w)", "", chinese)
