"""Fills the entries of a gettext catalogue that are empty, marked or fuzzy. No other line is rewritten."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches

from twindoc.document import PENDING
from twindoc.project.messages import Language, Text
from twindoc.readers.catalogue import CatalogueEntry, read_entries
from twindoc.readers.gettext import encode, holds_code, markup_of
from twindoc.text.lines import changed
from twindoc.text.source import Edit, Source, Span
from twindoc.translate.fill.guard import Wanted
from twindoc.translate.fill.prose import WORDS, is_to_translate, parsed
from twindoc.translate.fill.translator import Outcome, Translator, Way, least_sure

_ONLY_MARKED = re.compile(rf"(?:{PENDING}[^】]*】[^\u3400-\u9fff]*)?")
_NOT_KNOWN = Text("cannot tell what of its translation is out of date", "无法确定其中哪些译文已经过时")


def fill_entries(
    source: Source, into: Language, former_texts: Collection[str], translator: Translator
) -> tuple[Source, list[Outcome]]:
    """`former_texts` are those that the sources have lost, of which a fuzzy entry may translate one."""
    edits, outcomes = list[Edit](), []
    for entry in read_entries(source):
        original = entry.text("msgid").text
        is_empty = any(_ONLY_MARKED.fullmatch(own.text) for _, own in entry.pairs)
        near = source[max(entry.pieces["msgid"], key=lambda each: len(each.text)).span()]
        if holds_code(entry) or not is_to_translate(original, into):
            outcomes += [Outcome(_NOT_KNOWN, original, near)] if "fuzzy" in entry.flags else []
        elif is_empty or "fuzzy" in entry.flags:
            former = entry.former or next(iter(get_close_matches(original, former_texts, 1)), "")
            forms = [list(_lines(entry, form, into, former, translator)) for form in range(len(entry.pairs))]
            outcomes.append(Outcome(least_sure(way for lines in forms for _, way in lines), original, near))
            if not outcomes[-1].is_left:
                edits += _edits(source, entry, ["".join(text for text, _ in lines) for lines in forms])
    return source.edited(edits), outcomes


def _lines(
    entry: CatalogueEntry, form: int, into: Language, former: str, translator: Translator
) -> Iterator[tuple[str, Way | Text]]:
    """One translation of an entry as it is to be, line by line."""
    markup, (original, own) = markup_of(entry), (side.text for side in entry.pairs[form])
    if _ONLY_MARKED.fullmatch(own):
        can_number = "c-format" in entry.flags and "\n" not in original.strip()
        for line in re.split(r"(\s*\n\s*|^\s+|\s+$)", original):
            wanted = Wanted(line, markup, into, can_number=can_number)
            yield translator.fresh(wanted) if WORDS.search(line) else (line, "carried")
    elif "fuzzy" not in entry.flags:
        yield own, "carried"
    elif "\n" in original + own or original != original.strip() or len(entry.pairs) > 1:
        yield own, _NOT_KNOWN
    else:
        old, new, run = (parsed(text, markup) for text in (former or original, original, own))
        result = translator.revised(old, new, run, markup, into, is_sure=former not in ("", original))
        yield (own, result) if isinstance(result, Text) else (changed([run], result[0])[0], result[1])


def _edits(source: Source, entry: CatalogueEntry, texts: list[str]) -> Iterator[Edit]:
    translations = [strings for keyword, strings in entry.pieces.items() if keyword.startswith("msgstr")]
    for strings, text, (_, before) in zip(translations, texts, entry.pairs, strict=True):
        end = source.text.rindex('"', *source.line_at(strings[-1].start))
        if text != before.text:
            yield Edit(Span(strings[0].start, end), encode(source, end, text) or "")
    for comment in entry.comments:
        number = source.line_number(comment.start)
        flags = [flag.strip() for flag in comment.text[2:].split(",") if flag.strip() != "fuzzy"]
        if comment.text.startswith("#,") and flags:
            yield Edit(comment.span(), f"#, {', '.join(flags)}")
        elif comment.text.startswith(("#,", "#|")):
            yield Edit(Span(*source.line_starts[number - 1 : number + 1]), "")
