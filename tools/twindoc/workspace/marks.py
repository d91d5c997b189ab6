"""How a path tells its language: by a folder `zh_cn`, or the end of a name, as in `docs_en` and `x.zh.md`."""

import os
import re
from dataclasses import dataclass
from functools import cached_property

from twindoc.project.messages import Language


@dataclass(frozen=True)
class Root:
    """Two folders whose pages pair by their paths within."""

    zh: str
    en: str
    en_ref: str = ""  # of git, from which the English is read


@dataclass(frozen=True)
class Marks:
    """The `pairing` table of the settings. Letter case does not matter, and `-` is the same as `_`."""

    zh: tuple[str, ...] = ("zh", "cn", "zh_cn", "zh_hans")
    en: tuple[str, ...] = ("en", "en_us")
    catalogues: tuple[str, ...] = ()  # gettext's folders, if they are not `locale` or `locales`
    roots: tuple[Root, ...] = ()

    @cached_property
    def _languages(self) -> dict[str, Language]:
        chinese: dict[str, Language] = dict.fromkeys(map(_plain, self.zh), "zh")
        return chinese | dict.fromkeys(map(_plain, self.en), "en")

    @cached_property
    def _ending(self) -> re.Pattern[str]:
        words = "|".join(re.escape(word).replace("_", "[-_]") for word in self._languages)
        return re.compile(rf"(?:^|[-_.])({words})$", re.IGNORECASE)

    def word_in(self, name: str) -> str:
        """The mark of a folder's name or of a file's stem, as it is written; empty if there is none."""
        match = self._ending.search(name)
        return match[1] if match else ""

    def language_of(self, name: str) -> Language | None:
        return self._languages.get(_plain(self.word_in(name)))

    def bare(self, name: str) -> str:
        """Without its mark. Nothing is left of a folder that is named for a language."""
        return self._ending.sub("", name)

    def key(self, path: str) -> tuple[str, ...]:
        """What twins have in common."""
        return tuple(filter(None, map(self.bare, names_along(path))))

    def language_along(self, path: str) -> Language | None:
        """The mark nearest to the file decides."""
        return next(filter(None, map(self.language_of, reversed(names_along(path)))), None)

    def for_language(self, name: str, language: Language) -> str:
        """The name with its mark, if it has one, turned into that of a language."""
        stem = name.removesuffix(self.word_in(name))
        if stem == name:
            return name
        words = self.zh if language == "zh" else self.en
        return stem + ("cn" if stem.endswith("_") and "cn" in words else words[0])


def names_along(path: str) -> list[str]:
    """Of a file: its folders, then its stem. These are strings, for pathlib takes ten times as long."""
    return os.path.splitext(path)[0].replace(os.sep, "/").split("/")


def _plain(word: str) -> str:
    return word.lower().replace("-", "_")


USUAL = Marks()
