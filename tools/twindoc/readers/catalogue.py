"""The entries of a gettext catalogue, with the place of each character.

polib and Babel give only an entry's line, and wrap everything anew when they write.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from twindoc.project.files import error_at
from twindoc.project.messages import Language, Text
from twindoc.readers.limits import check_page
from twindoc.text.characters import HAS_HAN
from twindoc.text.lines import Line, source_lines, unescaped
from twindoc.text.source import Source

_STRING = re.compile(r'"([^"\\]*(?:\\.[^"\\]*)*)"')
_STRINGS = re.compile(
    rf"\s*(?P<keyword>msgctxt|msgid|msgid_plural|msgstr(?:\[\d+\])?)?(?:\s*{_STRING.pattern})+\s*"
)
_ESCAPE = re.compile(r"""\\(?:[\\"'abfnrtv]|[0-7]{1,3}|x[0-9a-fA-F]{2})""")
_PAGES = 10  # one catalogue often holds a whole site, and its entries are parsed one by one


@dataclass
class CatalogueEntry:
    comments: list[Line] = field(default_factory=list)
    pieces: dict[str, list[Line]] = field(default_factory=dict)  # by keyword

    def text(self, keyword: str) -> Line:
        return Line.join(self.pieces.get(keyword, []), "")

    @property
    def pairs(self) -> list[tuple[Line, Line]]:
        """Each translation after its original. The only form of a plural stands for the plural."""
        forms = [keyword for keyword in self.pieces if keyword.startswith("msgstr")]
        singular = forms[0] if len(forms) > 1 or "msgid_plural" not in self.pieces else None
        return [
            (self.text("msgid" if form == singular else "msgid_plural"), self.text(form)) for form in forms
        ]

    @property
    def flags(self) -> list[str]:
        """Those in force. `no-c-format` denies one format only, and of two about a format the last holds."""
        listed = " ".join(line.text[2:] for line in self.comments if line.text.startswith("#,"))
        flags = {re.sub("^(?:no|possible)-", "", flag): flag for flag in listed.replace(",", " ").split()}
        affirmed = [flag for flag in flags.values() if not flag.startswith("no-")]
        return affirmed if any(flag.endswith("-format") for flag in affirmed) else list(flags.values())

    @property
    def origins(self) -> str:
        return " ".join(line.text[2:].strip() for line in self.comments if line.text.startswith("#:"))

    @property
    def former(self) -> str:
        """What its original was, if `msgmerge --previous` has noted that."""
        noted = " ".join(line.text[2:] for line in self.comments if line.text.startswith("#|"))
        strings = re.search(rf"\bmsgid(?:\s*{_STRING.pattern})+", noted)
        return unescaped(Line.at("".join(_STRING.findall(strings[0] if strings else "")), 0), _ESCAPE).text

    @property
    def is_whole(self) -> bool:
        return any(keyword.startswith("msgstr") for keyword in self.pieces)

    def uneven_newlines(self) -> Iterator[tuple[str, str]]:
        """Where msgfmt refuses a newline that only one has: the keyword beside msgid, and which end."""
        texts = {keyword: self.text(keyword).text for keyword in self.pieces}
        is_translated = texts.get("msgstr") or texts.get("msgstr[0]")
        for keyword, text in texts.items():
            for end, has in (("begin", str.startswith), ("end", str.endswith)):
                is_uneven = keyword != "msgctxt" and has(text, "\n") != has(texts["msgid"], "\n")
                if is_uneven and is_translated and "fuzzy" not in self.flags:
                    yield keyword, end


def read_entries(source: Source) -> list[CatalogueEntry]:
    """Without the header and the obsolete ones."""
    check_page(source, source.text, _PAGES)
    entries, keyword = [CatalogueEntry()], ""
    for line in source_lines(source):
        if not line.text.strip():
            continue
        is_comment, match = line.text.lstrip().startswith("#"), _STRINGS.fullmatch(line.text)
        if entries[-1].is_whole and (is_comment or (match and match["keyword"] in ("msgctxt", "msgid"))):
            entries.append(CatalogueEntry())
            keyword = ""
        if line.text.startswith("#~"):
            entries[-1].comments.clear()
        elif is_comment:
            entries[-1].comments.append(line.strip())
        elif match and _may_come(match["keyword"], keyword, entries[-1]):
            keyword = match["keyword"] or keyword
            pieces = (line.cut(*string.span(1)) for string in _STRING.finditer(line.text))
            entries[-1].pieces.setdefault(keyword, []).extend(unescaped(piece, _ESCAPE) for piece in pieces)
        else:
            cause = Text(
                "not a line of a catalogue here; check its quotes and keyword",
                "这一行不符合 PO 文件的格式，请检查引号和关键字",
            )
            raise error_at(source.path, source.line_number(line.start), cause)
    if entries[-1].pieces and not entries[-1].is_whole:
        number = source.line_number(next(iter(entries[-1].pieces.values()))[0].start)
        raise error_at(source.path, number, Text("this entry has no msgstr", "这个条目没有 msgstr"))
    return [entry for entry in entries if entry.text("msgid").text]


def _may_come(keyword: str | None, previous: str, entry: CatalogueEntry) -> bool:
    if keyword is None:
        return bool(previous)
    return keyword not in entry.pieces and (keyword in ("msgctxt", "msgid") or "msgid" in entry.pieces)


def sides_of(catalogue: Source, language: Language) -> Iterator[str]:
    """Its texts in one language, whichever is the source."""
    for entry in read_entries(catalogue):
        for original, translation in entry.pairs:
            is_original = bool(HAS_HAN.search(original.text)) == (language == "zh")
            if text := original.text if is_original else translation.text:
                yield " ".join(text.split())


def fuzzy_entries(catalogue: Source) -> list[CatalogueEntry]:
    """gettext marks an entry so when its original has changed."""
    if "fuzzy" not in catalogue.text:
        return []
    return [entry for entry in read_entries(catalogue) if "fuzzy" in entry.flags]
