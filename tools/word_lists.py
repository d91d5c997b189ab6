"""Makes the word lists that twindoc ships, from the pages of projects that are on this machine.

    python tools/word_lists.py words [PROJECT...]       add their word pairs to language/words.txt
    python tools/word_lists.py followers PROJECT...     count lint/rules/terms/followers.txt anew
    python tools/word_lists.py sounds                   list how characters are read, in sounds.txt beside it
    python tools/word_lists.py homophones               list the common words by sound, from those two

A PROJECT is a folder with twindoc's settings, or any folder of pages or gettext catalogues. `words` keeps the
entries that the list has, since some were written in, and drops the phrases that counting took for words.
"""

from __future__ import annotations

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from itertools import pairwise, product
from pathlib import Path

from pypinyin.contrib.tone_convert import to_normal
from pypinyin.pinyin_dict import pinyin_dict

from twindoc import readers
from twindoc.alignment.learning import learn
from twindoc.commands.learn import paired_texts
from twindoc.language.lexicon import WORDS_FILE, Lexicon, read_words
from twindoc.language.stems import WORD, stem
from twindoc.lint.rules.terms import homophones
from twindoc.project.discovery import discover
from twindoc.project.files import read_source
from twindoc.text.characters import HAS_HAN
from twindoc.workspace.settings import Settings
from twindoc.workspace.workspace import Workspace

TABLES = Path(homophones.__file__).parent

_COMMON = 40  # only a word that is seen this often is proposed
_SECOND_READINGS = {"长": "chang", "行": "hang", "重": "chong", "调": "tiao", "率": "lv", "还": "huan"}
_COUNTED = re.compile("(?:[一这那每某]个|[一某各多]种).+")  # 一个三维
_PARTICLE_FIRST = re.compile("[的了和与或将对此](..+)")
_PARTICLE_LAST = re.compile("(..+)[的了和与或将]")


def is_phrase(entry: str, words: Container[str]) -> bool:
    """A measure word with what it counts, or a word with a particle stuck to it, such as 对模型."""
    stuck = _PARTICLE_FIRST.fullmatch(entry) or _PARTICLE_LAST.fullmatch(entry)
    return bool(_COUNTED.fullmatch(entry) or (stuck and stuck[1] in words))


def word_lines(listed: dict[str, str], texts: set[tuple[str, str]]) -> Iterator[str]:
    """Counting gives stems, and each is written as its commonest word."""
    uses = Counter(word.lower() for _, english in texts for word in WORD.findall(english))
    spelling = {stem(word): word for word in sorted(uses, key=lambda word: (uses[word], word))}
    entries = {chinese: english.split() for chinese, english in listed.items()}
    for chinese, stems in learn(texts, Lexicon()).items():
        entries.setdefault(chinese, []).extend(spelling[each] for each in stems if each in spelling)
    for chinese, english in sorted(entries.items()):
        if not is_phrase(chinese, entries):
            yield " ".join([chinese, *dict.fromkeys(english)])


def follower_lines(paragraphs: Iterable[str]) -> Iterator[str]:
    """Each comma doubles the count, which begins at two."""
    counts = Counter(pair for text in paragraphs for pair in pairwise(homophones.skeleton(text)[0]))
    levels: dict[str, dict[int, str]] = defaultdict(lambda: defaultdict(str))
    for (first, second), count in sorted(counts.items()):
        if count > 1:
            levels[first][count.bit_length() - 2] += second
    for first, followers in levels.items():
        yield f"{first} " + ",".join(followers[level] for level in range(max(followers) + 1))


def sound_lines() -> Iterator[str]:
    for character in map(chr, range(0x4E00, 0x9FA6)):
        if ord(character) in pinyin_dict and character.encode("gb2312", "ignore"):  # the everyday ones
            usual = to_normal(pinyin_dict[ord(character)].partition(",")[0])
            yield f"{character} {usual} {_SECOND_READINGS.get(character, '')}".rstrip()


def homophone_lines() -> Iterator[str]:
    sounds = homophones.table("sounds.txt")
    alike: dict[str, list[str]] = defaultdict(list)
    for first in filter(sounds.__contains__, homophones.table("followers.txt")):
        if first in homophones.PROPOSED_ALONE:
            alike[sounds[first].split()[0]].append(first)
        common = "".join(followers for count, followers in homophones.followers_of(first) if count >= _COMMON)
        for second in filter(sounds.__contains__, common):
            for reading in product(sounds[first].split(), sounds[second].split()):
                alike["-".join(reading)].append(first + second)
    for reading, words in sorted(alike.items()):
        yield " ".join([reading, *words])


def _pages(project: Path) -> tuple[Settings, list[Path]]:
    settings = Settings.find(project)
    is_root = settings.table.path.exists() and settings.root == project.resolve()
    return settings, [settings.source, *settings.catalogue_folders] if is_root else [project]


def _pairs(project: Path) -> set[tuple[str, str]]:
    settings, paths = _pages(project)
    with Workspace(settings, use_cache=False) as workspace:
        texts, unreadable = paired_texts(workspace, paths)
    print(f"{project}: {len(texts)} paired texts, {len(unreadable)} files unreadable")
    return texts


def _chinese(project: Path) -> Iterator[str]:
    settings, paths = _pages(project)
    for file in discover(paths, readers.SUFFIXES, settings.exclude):
        for document in readers.read(read_source(file), settings.boxes):
            yield from (run.masked for run in document.runs if HAS_HAN.search(run.masked))


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("list", choices=["words", "followers", "sounds", "homophones"])
    parser.add_argument("projects", nargs="*", type=Path, metavar="PROJECT")
    parser.add_argument("--out", type=Path, help="default: the shipped file")
    args = parser.parse_args(arguments)
    if args.list == "words":
        texts = {pair for project in args.projects for pair in _pairs(project)}
        shipped, lines = WORDS_FILE, list(word_lines(read_words(WORDS_FILE), texts))
    elif args.list == "followers":
        paragraphs = {text for project in args.projects for text in _chinese(project)}
        shipped, lines = TABLES / "followers.txt", list(follower_lines(paragraphs))
    else:
        shipped = TABLES / f"{args.list}.txt"
        lines = list(sound_lines() if args.list == "sounds" else homophone_lines())
    if not lines:
        parser.error("found no Chinese to count")
    comments = [line for line in shipped.read_text("utf-8").splitlines() if line.startswith("#")]
    out = args.out or shipped
    out.write_text("\n".join([*comments, *lines, ""]), "utf-8")
    print(f"Wrote {len(lines)} lines to {out}.")


if __name__ == "__main__":
    main()
