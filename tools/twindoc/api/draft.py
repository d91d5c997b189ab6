"""Chinese reST drafted from the English: translated where a translation is known, and marked where not."""

import ast
import re
import textwrap
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from twindoc.api.defaults import is_literal, same_value, stated_defaults
from twindoc.api.english import English
from twindoc.api.entries import Entry
from twindoc.api.record import INDENTED
from twindoc.api.signature import spelling
from twindoc.api.style import OPTIONAL_MARK, Style
from twindoc.document import PENDING, Block, Inline, InlineKind, Kind, Run
from twindoc.glossary import Glossary
from twindoc.library import Parameter
from twindoc.readers import parse_text
from twindoc.text.lines import Line
from twindoc.text.source import Edit, Source, Span

_PROSE = (Kind.ROOT, Kind.PARAGRAPH, Kind.TERM, *INDENTED)
_VERSION_NOTE = re.compile(
    r"^( *)(\.\. (?:deprecated|version\w+):: *\S+)\s*?(?: |\n\1 +)(?=\S)(.*(?:\n\1 +\S.*)*)", re.M
)


class Piece(NamedTuple):
    english: str
    chinese: str | None  # None where nobody has translated it


@dataclass
class Drafter:
    style: Style
    glossary: Glossary
    recall: Callable[[str], list[Piece]] = lambda english: [Piece(english, None)]
    context: str = ""  # the docstring at hand, whose footnotes and named links come along

    def text(self, english: str) -> str:
        return self.joined(self.recall(english)) or self.marked("")

    def joined(self, pieces: list[Piece]) -> str:
        text = ""
        for english, chinese in pieces:
            text += " " if text[-1:].isascii() and text else ""
            text += chinese or self.marked(english)
        return text

    def marked(self, english: str) -> str:
        hints = "，".join(f"{en}={zh}" for en, zh in self.glossary.terms_in(english).items())
        return mark_before(english, hints) + english

    def entry(self, parameter: Parameter, english: English | None) -> str:
        """One item of the parameter list, on one line and without its bullet."""
        name = parameter.name.lstrip("*")
        entries = english.api.parameters if english else []
        theirs = next((each for each in entries if each.name == name), None)
        annotations = english.description.annotations if english and english.description else {}
        kind = (theirs and theirs.type) or annotations.get(name, "")
        return self.parameter(parameter, kind, entry_text(theirs) if theirs else "")

    def parameter(self, parameter: Parameter, kind: str, words: str, is_optional: bool = False) -> str:
        default = parameter.default
        kind = type_text(kind) or _type_of(parameter)
        pieces = self.recall(words) if words else [Piece("", None)]
        for index, piece in enumerate(pieces):
            # The code contradicts it, so a person must look.
            if not all(default and same_value(each, default) for each in _defaults_in(piece.chinese or "")):
                pieces[index] = Piece(piece.english, None)
        stated = [each for piece in pieces for each in _defaults_in(piece.chinese or piece.english)]
        pieces = _without_repeated_default(pieces)
        text = self.joined(pieces)
        text += "。" if pieces[-1].chinese and text[-1] not in "。：？！" else ""
        if default and not any(same_value(each, default) for each in stated):
            value = f"``{spelling(default)}``" if is_literal(default) or spelling(default) != "..." else ""
            if text[-1].isascii():
                text += " " if text[-1] in ".:?!" else ". "
            text += f"默认值为 {value}。" if value else "可以省略。"
        escaped = parameter.name.replace("*", r"\*")
        if default is not None or is_optional:
            kind += f"，{OPTIONAL_MARK}"
        return f"**{escaped}** ({kind}){self.style.separator}{text}"

    def opening(self, english: str) -> tuple[str, str]:
        """The prose that some reST begins with, on one line; and the lists, formulas and so on after it."""
        page = parse_text(english, "rst")
        other = next((block for block in page.blocks if block.kind not in _PROSE), None)
        end = page.source.line_at(other.span.start).start if other else len(english)
        words = " ".join(plain(run, context=self.context) for run in page.runs if run.start < end)
        rest = english[end:]
        if other and other.kind is Kind.LITERAL:
            rest = f"::\n\n{rest}"
        return words, textwrap.dedent(rest)

    def rewritten(self, english: str, cites: bool = False) -> str:
        """The same reST, with only its prose replaced. With `cites`, its footnotes stay in English."""
        page = parse_text(_VERSION_NOTE.sub(_with_own_paragraph, english), "rst")
        return page.source.edited(self._edits(page.source, page.root, cites)).text

    def _edits(self, source: Source, block: Block, cites: bool) -> Iterator[Edit]:
        if block.kind is Kind.TABLE or block.name.endswith("table"):  # whose borders would no longer fit
            line = source.line_at(block.span.start)
            margin = " " * Line.at(source[line], 0).indent
            yield Edit(Span(line.start, line.start), f"{margin}{self.marked('')}\n\n")
        elif block.run:
            yield from self._run_edits(source, block.run)
        elif not (cites and block.kind is Kind.FOOTNOTE):
            for child in block.children:
                yield from self._edits(source, child, cites)

    def _run_edits(self, source: Source, run: Run) -> Iterator[Edit]:
        if not re.search("[A-Za-z]", run.masked):
            return
        words, span = plain(run, context=self.context), run.span()
        opens_literal = source.text.startswith(":", span.end)
        yield Edit(span, self.marked(words) if opens_literal else self.text(words))


def mark_before(text: str, hints: str = "") -> str:
    mark = f"{PENDING}：{hints}】" if hints else f"{PENDING}】"
    opens_with_markup = text and not text[0].isalnum()  # which may not touch the bracket
    return f"{mark} " if opens_with_markup else mark


def _defaults_in(text: str) -> list[str]:
    return [each.text for each in stated_defaults(Line.at(text, 0))]


def only_repeats_default(sentence: str, rest: str) -> bool:
    """Does it say nothing but a default that the rest says too?"""
    own = _defaults_in(sentence) if re.fullmatch("默认[^，。]*。?", sentence) else []
    return any(same_value(each, other) for each in own for other in _defaults_in(rest))


def _without_repeated_default(pieces: list[Piece]) -> list[Piece]:
    kept = list(pieces)
    for index in reversed(range(len(pieces))):
        rest = " ".join(each.chinese or each.english for each in kept[:index] + kept[index + 1 :])
        if only_repeats_default(pieces[index].chinese or "", rest):
            del kept[index]
    return kept


def _with_own_paragraph(note: re.Match[str]) -> str:
    """Words right after the version are part of the directive's argument, where no mark would be seen."""
    margin, directive, words = note.groups()
    return f"{margin}{directive}\n\n{margin}   {' '.join(words.split())}"


def plain(run: Run, start: int = 0, context: str = "") -> str:
    """The run on one line. Broken markup is escaped, and so are references that `context` does not define."""
    pieces, done = [], start
    for inline in run.inlines:
        is_loose = inline.by_name and not _is_defined(run, inline, context)
        if inline.start >= start and (is_loose or inline.kind is InlineKind.BROKEN):
            pieces += [run.text[done : inline.start], re.sub(r"[*`|_]", r"\\\g<0>", run.raw(inline))]
            done = inline.end
    return " ".join("".join([*pieces, run.text[done:]]).split())


def _is_defined(run: Run, reference: Inline, context: str) -> bool:
    name = " ".join(run.raw(reference).rstrip("_").strip("`[]|").split())
    if name.startswith("#"):  # a footnote, under the name that it was given for the page
        name = name.rpartition("-")[2]
    return bool(re.search(rf"^ *\.\. (?:_`?|[\[|]){re.escape(name)}[`:\]|]", context, re.M | re.I))


def entry_text(entry: Entry) -> str:
    first, *more = entry.block.runs()
    start = entry.head.end if entry.head else len(first.text)
    return " ".join([plain(first, start), *map(plain, more)]).strip()


def type_text(written: str) -> str:
    text = re.sub(r"(?::\w+)+:|[`*~]|\b(?:typing|collections\.abc)\.", "", " ".join(written.split()))
    text = re.sub(r"\s*\|\s*", "|", re.sub(r"\bor\b", "|", text)).strip(" ,.|")
    is_sound = text.count("(") == text.count(")") and not re.search(r"\b[Oo]ptional\b(?!\[)|_\b", text)
    return text if is_sound else ""


def _type_of(parameter: Parameter) -> str:
    with suppress(ValueError, SyntaxError):
        if parameter.default not in (None, "None"):
            return type(ast.literal_eval(parameter.default or "")).__name__
    return "Any"
