"""gettext catalogues, as containers: the Chinese side of each entry, in the markup of its source."""

import re
from collections import defaultdict
from collections.abc import Collection

from twindoc.document import Block, Document, Kind, Markup, Trouble
from twindoc.readers import reader_of
from twindoc.readers.catalogue import CatalogueEntry, read_entries
from twindoc.text.characters import HAS_HAN
from twindoc.text.lines import Line, trimmed
from twindoc.text.source import Source

_MARKDOWN_ORIGIN = re.compile(r"\.(?:md|markdown|ipynb)\b", re.IGNORECASE)
_RST_ORIGIN = re.compile(r"\.(?:rst|txt|inc)\b|\bof\b", re.IGNORECASE)  # "docstring of", cut at its spaces
_INLINE_CODE = re.compile("`+[^`]+`+")
_CODE = re.compile(
    r"""^[ ]*(?:>>>|\$|//+!?|/\*|\#!?)[ ]         # a prompt, or a comment
    |^[!-~][ -~]*(?:[ ]{2}|[);{][ ])(?:\#|//)[ ]  # a comment after code
    |^[ ]*[\w.\[\]]+(?:,[ ][\w.]+)*[ ]=[ ]\S+(?:[ ]\S+){0,3}$|^[ ]*(?:[\w.]+[ ]=[ ])?[\w.]+\(.+\)[:;]?$
    |^[ ]*(?:def|class)[ ]\w+.*:$|^[ ]*from[ ][\w.]+[ ]import[ ]""",
    re.ASCII | re.MULTILINE | re.VERBOSE,
)
_STAND_IN = re.compile(r"crwdns\d")  # what Crowdin writes in place of a translation
_NOQA = re.compile(r"(?<!\s)\s*(?<!\\)#\s*noqa\s*$")  # Sphinx's mark for references that differ on purpose
_ESCAPES = str.maketrans({"\\": r"\\", '"': r"\"", "\n": r"\n", "\t": r"\t"})


def read(source: Source, boxes: Collection[str]) -> list[Document]:
    has_chinese = HAS_HAN.search(source.text)  # the catalogues of other languages are not ours to judge
    by_markup: dict[Markup, list[Document | Block]] = defaultdict(list)
    for entry in read_entries(source):
        markup = markup_of(entry)
        if has_chinese:
            for keyword, end in entry.uneven_newlines():
                place = Block(Kind.OTHER, lines=[entry.text(keyword)], name=keyword, options={"newline": end})
                by_markup[markup].append(place)
        if holds_code(entry):
            continue
        for original, translation in entry.pairs:
            if _STAND_IN.match(translation.text):
                translation = translation.cut(0, 0)
            if not HAS_HAN.search(original.text + translation.text):
                continue
            if mark := _NOQA.search(translation.text):
                translation = translation.cut(0, mark.start())
            msgid, msgstr = _parse(source, original, markup), _parse(source, translation, markup)
            if HAS_HAN.search(translation.text):
                message, other, side = msgstr, msgid, "msgstr"
            else:
                message, other, side = msgid, msgstr, "msgid"
            flags = [*entry.flags, "noqa"] if mark else entry.flags
            message.root.options = {"side": side, "origins": entry.origins, "flags": " ".join(flags)}
            message.root.other_side = other.root
            notes = (line for line in entry.comments if line.text.startswith("# "))
            by_markup[markup] += [Block(Kind.COMMENT, lines=[line], argument=[line.cut(2)]) for line in notes]
            by_markup[markup].append(message)
    return [Document.of_fragments(source, markup, parts) for markup, parts in by_markup.items()]


def markup_of(entry: CatalogueEntry) -> Markup:
    if _MARKDOWN_ORIGIN.search(entry.origins):
        return "markdown"
    return "rst" if _RST_ORIGIN.search(entry.origins) else "plain"


def holds_code(entry: CatalogueEntry) -> bool:
    """Nothing marks a code block's entry. But Sphinx joins the lines of prose, and of code it does not."""
    original = entry.text("msgid").text.strip()
    if "\n" in original and markup_of(entry) != "plain":
        return True
    return bool(_CODE.search(_INLINE_CODE.sub("…", original)))


def _parse(source: Source, text: Line, markup: Markup) -> Document:
    """An entry is part of a page, so what it refers to or leads into lies elsewhere."""
    document = reader_of(markup).parse(source, trimmed([line.strip() for line in text.split()]))
    document.problems = [problem for problem in document.problems if problem.code is Trouble.BROKEN_INLINE]
    return document


def encode(source: Source, offset: int, text: str) -> str | None:
    return text.translate(_ESCAPES)
