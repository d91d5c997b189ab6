"""A change that was made to the same part in both languages needs no `accept`."""

import re
from contextlib import suppress
from pathlib import Path

from twindoc import readers
from twindoc.project.files import decode
from twindoc.project.git import versions
from twindoc.project.messages import Language, TwindocError
from twindoc.readers.catalogue import read_entries
from twindoc.translate.status.parts import TOP, Parts, changes, page_parts, paragraphs
from twindoc.translate.translations import Translation


def in_step(translation: Translation, original: Language, accepted: Parts, today: Parts) -> Parts:
    """The original's accepted parts, each moved on to what it was when its translation last changed."""
    if not (waiting := set(changes(accepted, today))):
        return accepted
    chinese, english = translation.chinese, translation.twin
    own, other = (english, chinese) if original == "en" else (chinese, english)
    if not (own and other and chinese):
        return _by_catalogues(translation, accepted, today) if own and translation.catalogues else accepted
    titles = {TOP: TOP}  # of the original's parts, and of their translations
    for passage in translation.workspace.passages(chinese):
        ours, theirs = ([unit.text for unit in side if unit.kind == "heading"] for side in passage[:2])
        headings = (theirs, ours) if original == "en" else (ours, theirs)
        titles.update(zip(*headings, strict=False))
    # A docstring's parts and an included file's have no history here.
    later, translated, found = page_parts(own), page_parts(other), dict(accepted)
    waiting = {name for name in waiting if name in titles or name not in today}
    for own_then, other_then in versions(own.source.path, other.source.path):
        if not own_then:  # it was not yet there, or comes from another ref
            break
        earlier = with_todays_marks(_parts(other.source.path, other_then), translated)
        waiting &= changes(accepted, later).keys()
        followed = {name for name in waiting if _has_changed(titles.get(name, ""), earlier, translated)}
        found |= {name: later.get(name, "") for name in followed}
        if not (waiting := waiting - followed):
            break
        later = _parts(own.source.path, own_then)
    return {name: text for name, text in found.items() if text}


def _by_catalogues(translation: Translation, accepted: Parts, today: Parts) -> Parts:
    """They tell which of today's paragraphs are translated, so no history is needed."""
    entries = (each for file in translation.catalogues for each in read_entries(file))
    pairs = (pair for entry in entries if "fuzzy" not in entry.flags for pair in entry.pairs)
    known = {" ".join(original.text.split()) for original, other in pairs if other.text}
    known.update(*map(paragraphs, accepted.values()))
    followed = {name: text for name, text in today.items() if known.issuperset(paragraphs(text))}
    return {name: text for name, text in (accepted | followed).items() if name in today}


def _has_changed(title: str, earlier: Parts, today: Parts) -> bool:
    """A part that has gone has no title any more, so it is enough that some part has gone here too."""
    return earlier.get(title) != today.get(title) if title else bool(earlier.keys() - today.keys())


def _parts(file: Path, data: bytes) -> Parts:
    with suppress(TwindocError):
        return page_parts(readers.read(decode(file, data))[0])
    return {}


def with_todays_marks(accepted: Parts, today: Parts) -> Parts:
    """Mending the marks and spaces of Chinese changes nothing that it says."""
    same = {(_words(name), _words(text)): (name, text) for name, text in today.items()}
    return dict(same.get((_words(name), _words(text)), (name, text)) for name, text in accepted.items())


def _words(text: str) -> str:
    return re.sub(r"""[\s，。；：！？、（）“”‘’,;:!?()"']|\.(?!\d)""", "", text)
