"""The words of a page that a translator works on, and how others are put in their place."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from twindoc import readers
from twindoc.document import Block, Document, Kind, Markup, Run
from twindoc.project.messages import Language
from twindoc.text.characters import HAN, HAS_HAN
from twindoc.text.lines import Change
from twindoc.text.source import Edit, Source

WORDS = re.compile(f"[A-Za-z]{{2}}|[{HAN}]")
LEAD = "x "  # so that no start is read as a list or a title; the inlines of `parsed` count it

_SYNTAX = re.compile(
    r"""^[ ]*(?:///|:::|!!!|<<<|--8<--|\{[%*!]|\[!\w+\]|</?[A-Za-z][^>]*>[ ]*$).*  # another generator's line
    |\{[ :]*[\#./][^{}]*\}\s*\Z|\A\[[ xX]\]  # a heading's id, or a task's box""",
    re.MULTILINE | re.VERBOSE,
)
_TITLE = re.compile(
    r"""(?:(?:title|description|sidebar_label):[ ]+["']?  # in the front matter
    |[ ]*(?::::+[ ]*(?:tip|note|info|warning|danger|caution|details)[ \[]+|///[ ][\w-]+[ ]\|[ ]|:caption:[ ]+
        |(?:!!!|\?\?\?\+?|===)[\w ]*"|(?:[`:]{3,}\{admonition\})[ ]+))
    (?P<words>[^\s>|"'].*?)["'\]]?[ ]*(?:\{.*\})?""",
    re.VERBOSE,
)


def prose_of(page: Document) -> list[Run]:
    """In reading order: its runs without the syntax in them, and the titles that stand outside any run."""
    found = [stretch for run in page.runs if _is_prose(run) for stretch in _stretches(run)]
    taken = {page.line_index(line.start) for run in found for line in run.split()}
    for line in page.lines_outside_code(Kind.COMMENT):
        if (title := _TITLE.fullmatch(line.text)) and page.line_index(line.start) not in taken:
            words, masked = line.cut(*title.span("words")), parsed(title["words"], page.markup).masked
            found.append(Run(words.text, words.offsets, (), masked, Block(Kind.OTHER)))
    return sorted(found, key=lambda run: run.start)


def _is_prose(run: Run) -> bool:
    """A field's name is read by tools."""
    field = run.block.parent
    if field and field.parent and field.parent.kind is Kind.FIELD_LIST and field.children[0] is run.block:
        return False
    return not run.has_copy


def _stretches(run: Run) -> Iterator[Run]:
    syntax = [(0, 0), *(match.span() for match in _SYNTAX.finditer(run.text)), (len(run.text), 0)]
    for (_, start), (end, _) in pairwise(syntax):
        if (stretch := run.cut(start, end)).text.strip():
            yield part_of(run, start + stretch.indent, start + len(stretch.text.rstrip()))


def part_of(run: Run, start: int, end: int) -> Run:
    return Run(run.text[start:end], run.offsets[start : end + 1], (), run.masked[start:end], run.block)


def parsed(text: str, markup: Markup) -> Run:
    """One line that stands in no page, so its links are given the definitions that they need."""
    labels = re.findall(r"\]\[([^\]]+)\]", text) if markup == "markdown" else []
    definitions = "".join(f"\n\n[{label}]: x" for label in labels)
    run = readers.parse_text(f"{LEAD}{text} x{definitions}", markup).runs[0]
    return replace(part_of(run, len(LEAD), len(run.text) - len(" x")), inlines=run.inlines)


def is_to_translate(text: str, into: Language) -> bool:
    return bool(WORDS.search(text)) and bool(HAS_HAN.search(text)) == (into == "en")


def markup_at(page: Document, run: Run) -> Markup:
    return "rst" if any(block.name == "eval-rst" for block in run.block.ancestors()) else page.markup


def is_writable(change: Change) -> bool:
    """Text that wraps within a drawn table is not."""
    return "\n" not in change.old or not _holder(change)


def edits_of(page: Document, changes: Iterable[Change]) -> list[Edit]:
    """With underlines and borders realigned. The lines that a change replaces become one."""
    by_holder = defaultdict(list)
    for change in changes:
        by_holder[_holder(change)].append(_before_colons(page, change))
    for holder, own in by_holder.items():
        if holder and isinstance(run := own[0].line, Run):
            own += readers.reader_of(markup_at(page, run)).realign(page, holder, own)
    source, encode = page.source, readers.container_of(page.source.path).encode
    every = (change for own in by_holder.values() for change in own)
    return [Edit(each.span, encode(source, each.span.start, each.text) or "") for each in every]


def _holder(change: Change) -> Block | None:
    """The title or the drawn table whose lines depend on its width."""
    blocks = [change.line.block, *change.line.block.ancestors()] if isinstance(change.line, Run) else []
    return next((each for each in blocks if each.kind is Kind.TITLE or is_drawn(each)), None)


def is_drawn(block: Block) -> bool:
    """A table with borders, not one that a directive makes of a list or of CSV."""
    return block.kind is Kind.TABLE and bool(block.lines) and not block.name


def reread(page: Document, source: Source) -> Document:
    """Another text of a page, in which the project's own boxes are known too."""
    return readers.read(source, {each.name for each in page.all(Kind.BOX)})[0]


def _before_colons(page: Document, change: Change) -> Change:
    """Before a literal block, reST reads "::" as one colon. After a Chinese colon it must read as none."""
    if change.old.endswith(":") and page.source.text.startswith(":", change.span.end):
        colon = ":" if change.text[-1:].isascii() else "： :"
        return change._replace(text=change.text.rstrip("：:。.") + colon)
    return change
