"""Tries each fix before anyone is offered it, on the smallest piece of the page that parses by itself."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from twindoc import readers
from twindoc.document import CODE, Block, Document, InlineKind, Kind, Markup, Run
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.prose import PLACEHOLDER
from twindoc.lint.engine.rule import Stage
from twindoc.lint.engine.violation import Violation
from twindoc.project.files import SAVE_AS_UTF8
from twindoc.project.messages import Text, TwindocError
from twindoc.readers.machine_text import ADDRESS, TEMPLATE_TAG
from twindoc.text.lines import Change, changed, dedented
from twindoc.text.memos import memo
from twindoc.text.source import Edit
from twindoc.workspace.catalogues import translation_test
from twindoc.workspace.targets import is_link_target

UNSOUND = Text("the markup would then be read differently", "修改之后，标记会被解析成别的样子")
_UNWRITABLE = Text("it cannot be written into the file at this place", "这处修改无法原样写入文件")
_ORIGINAL = Text("a msgid must stay as its source has it", "msgid 必须与源文件保持一致")
_LINKED = Text("a link may lead to this title by its words", "可能有链接通过标题的文字指向这里")
_UNTRIED = Text("too many fixes near it failed", "附近无法修改的地方太多")
_TRANSLATED = Text(
    "a catalogue translates this very text, and would no longer match",
    "翻译文件中有这段原文的译文，修改后就对应不上了",
)
_MACHINE_TEXT_CHANGED = Text("it would change an address or a placeholder", "这会改动网址或占位符")
_MACHINE_TEXT = re.compile(rf"{ADDRESS}|{TEMPLATE_TAG}|{PLACEHOLDER.pattern}|\{{[\w.:!]*\}}", re.ASCII)
_AUTOLINK = re.compile(r"(?:https?://|www\.)[^\s<]+")
_INERT = (InlineKind.EMPHASIS, InlineKind.STRONG, InlineKind.LITERAL, InlineKind.MATH)
_TRAILING = "?!.,:;*_~)"
_CELLS = 20  # in a row, at most
_TRIALS = 24  # for one piece: enough to single out a few bad fixes, and no quadratic time when all are bad


class Structure(NamedTuple):
    """What a fix must not disturb."""

    complaints: int
    tables: int
    outline: list[tuple[Kind, str, int, list[str]]]  # the blocks as they nest, with their code
    markup: Counter[tuple[InlineKind, str]]  # inline, with the machine text in it
    addresses: Counter[str]  # bare ones, as far as GitHub would link them

    @classmethod
    def of(cls, documents: Sequence[Document], piece: Block | None = None) -> Structure:
        """A piece of a document is taken to draw no complaint."""
        blocks = piece.walk() if piece else [block for document in documents for block in document.blocks[1:]]
        problems = [] if piece else [problem for document in documents for problem in document.problems]
        runs = [block.run for block in blocks if block.run]
        return cls(
            sum(problem.severity != "hint" for problem in problems),
            sum(block.kind is Kind.TABLE for block in blocks),
            [
                (b.kind, b.name, len(b.children), [line.text for line in b.body] if b.is_code else [])
                for b in blocks
            ],
            _markup(runs),
            _addresses(runs if any(document.markup == "markdown" for document in documents) else []),
        )

    def allows(self, after: Structure, fixes: Sequence[Violation]) -> bool:
        stage, are_safe = fixes[0].rule.stage, all(fix.safe for fix in fixes)
        if after.complaints > self.complaints or (are_safe and self.addresses - after.addresses):
            return False
        if stage is Stage.VERDICTS and _active(after.markup) != _active(self.markup):
            return False
        if stage is Stage.MARKUP:
            return after.tables >= self.tables
        if stage is Stage.FORM:
            return after.outline == self.outline or not are_safe
        if are_safe:
            return after.outline == self.outline and after.markup == self.markup
        return after.outline == self.outline and not _kinds(self.markup) - _kinds(after.markup)


def _markup(runs: Iterable[Run]) -> Counter[tuple[InlineKind, str]]:
    return Counter(
        (inline.kind, "" if inline.prose == inline.content else run.text[slice(*inline.content)])
        for run in runs
        for inline in run.inlines
        if inline.kind is not InlineKind.BROKEN
    )


def _addresses(runs: Iterable[Run]) -> Counter[str]:
    """One runs on to the next space, and takes in any full-width mark on the way."""
    texts = (run.without().replace(CODE, " ") for run in runs if "://" in run.text or "www." in run.text)
    found = (address.rstrip(_TRAILING) for text in texts for address in _AUTOLINK.findall(text))
    return Counter(filter(str.isascii, found))


def _active(markup: Counter[tuple[InlineKind, str]]) -> Counter[tuple[InlineKind, str]]:
    """What leads somewhere or does something. A model may mend a name in a role, and nothing else of it."""
    inlines = ((kind, "" if kind is InlineKind.ROLE else text) for kind, text in markup.elements())
    return Counter(inline for inline in inlines if inline[0] not in _INERT)


def _kinds(markup: Counter[tuple[InlineKind, str]]) -> Counter[InlineKind]:
    return Counter(kind for kind, _ in markup.elements())


def verify(fixes: list[Violation], context: Context) -> None:
    """Gives each its edits, or the reason why it has none."""
    if not fixes:
        return
    document, holders = context.document, _Holders(context.document)
    batches: dict[tuple[Block, Stage, bool], list[Violation]] = defaultdict(list)
    has_translation = translation_test(context.workspace, document)
    for fix in fixes:
        fix.holder = holders.of(fix.changes)
        edits = edits_for([fix])
        if reason := _objection(fix, fix.holder, context) or (None if edits else _UNWRITABLE):
            fix.withhold(reason)
        elif any(map(has_translation, holders.runs(fix.changes))):
            fix.withhold(_TRANSLATED)
        else:
            fix.edits = tuple(edits)
            piece = fix.holder if _stands_alone(fix.holder, fix.rule.stage) else holders.whole(fix.changes)
            if not holders.is_underline(fix.changes):
                batches[piece, fix.rule.stage, fix.safe].append(fix)
    for (piece, _, _), pending in batches.items():
        while pending:
            batch = without_overlaps(pending)
            sift(batch, partial(_is_sound, document, piece, context.workspace.settings.boxes))
            tried = set(batch)
            pending = [fix for fix in pending if fix not in tried]


def _stands_alone(block: Block, stage: Stage) -> bool:
    """A reference that a fix brings to life needs its target, which lies elsewhere on the page."""
    may_refer = stage is Stage.MARKUP and block.run and ("]_" in block.run.text or "`_" in block.run.text)
    return block.kind in (Kind.PARAGRAPH, Kind.TABLE) and not may_refer


def sift(batch: list[Violation], is_sound: Callable[[list[Violation]], bool]) -> list[Violation]:
    """As much of a batch as does no harm, found by halving it. The rest is withheld."""
    accepted: list[Violation] = []
    pending = [batch]
    for _ in range(_TRIALS):
        if not pending:
            break
        fixes = pending.pop()
        if is_sound(accepted + fixes):
            accepted += fixes
        elif len(fixes) == 1:
            fixes[0].withhold(UNSOUND)
        else:
            pending += [fixes[len(fixes) // 2 :], fixes[: len(fixes) // 2]]
    for fix in (fix for fixes in pending for fix in fixes):
        fix.withhold(_UNTRIED)
    return accepted


def without_overlaps(fixes: list[Violation]) -> list[Violation]:
    """Fixes that overlap or touch must wait their turn."""
    taken: set[int] = set()
    chosen = []
    for fix in fixes:
        spans = [change.span for change in fix.changes]
        places = {place for start, end in spans for place in range(start, end + 1)}
        if taken.isdisjoint(places):
            taken |= places
            chosen.append(fix)
    return chosen


def edits_for(fixes: Sequence[Violation]) -> list[Edit]:
    """To the file, realignment included; none if any part cannot be written."""
    edits = [readers.edits_for(fixes[0].document.source, change) for change in _realigned(fixes)]
    return [] if None in edits else [edit for group in edits for edit in group or ()]


def _realigned(fixes: Sequence[Violation]) -> list[Change]:
    by_holder: dict[tuple[Document, Block | None], list[Change]] = defaultdict(list)
    for fix in fixes:
        by_holder[fix.document, fix.holder] += fix.changes
    changes = []
    for (document, holder), own in by_holder.items():
        changes += own
        if holder and holder.kind in (Kind.TITLE, Kind.TABLE):
            changes += readers.reader_of(document.markup).realign(document, holder, own)
    return changes


def _objection(fix: Violation, holder: Block, context: Context) -> Text | None:
    if fix.document.source.is_guessed:
        return SAVE_AS_UTF8
    entry = fix.document.fragment_at(fix.span.start)
    if entry and entry.options.get("side") == "msgid" and entry.other_side not in list(holder.ancestors()):
        return _ORIGINAL
    if fix.rule.stage is Stage.VERDICTS and _changes_machine_text(fix.changes):
        return _MACHINE_TEXT_CHANGED
    if holder.kind is Kind.TERM and any(block.name == "glossary" for block in holder.ancestors()):
        return _LINKED
    if holder.kind is not Kind.TITLE or not holder.run or fix.document.owner:
        return None
    (new,) = changed([holder.run], fix.changes)
    return _LINKED if is_link_target(context.workspace, fix.document, holder.run.text, new) else None


def _changes_machine_text(changes: Sequence[Change]) -> bool:
    line = changes[0].line
    return _MACHINE_TEXT.findall(line.text) != _MACHINE_TEXT.findall(changed([line], changes)[0])


def _is_sound(document: Document, piece: Block, boxes: tuple[str, ...], fixes: list[Violation]) -> bool:
    lines = piece.run.split() if piece.run else dedented(piece.lines or document.lines)
    after = _reading("\n".join(changed(lines, _realigned(fixes))), document.markup, boxes)
    if after is None:
        return False
    if Structure.of([document], None if piece is document.root else piece).allows(after, fixes):
        return True  # as most are, which spares reading the piece by itself as it was
    before = _reading("\n".join(line.text for line in lines), document.markup, boxes)
    return before is not None and before.allows(after, fixes)


@memo(12)  # a piece is tried with one batch after another
def _reading(text: str, markup: Markup, boxes: tuple[str, ...]) -> Structure | None:
    try:
        document = readers.parse_text(text, markup, boxes)
    except TwindocError:
        return None
    reading = Structure.of([document])
    document.discard()
    return reading


class _Holders:
    """Finds the block that a fix lies in: a table, or else the block of its run, or else the whole."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._tables = [table for table in document.all(Kind.TABLE) if table.lines]
        sides = [entry.other_side for entry in document.all(Kind.FRAGMENT) if entry.other_side]
        runs = [*document.runs, *(run for side in sides for run in side.runs())]
        self._runs = sorted(runs, key=lambda run: run.offsets[0])
        self._starts = [run.offsets[0] for run in self._runs]

    def of(self, changes: Sequence[Change]) -> Block:
        first, last = min(change.span.start for change in changes), max(change.span.end for change in changes)
        for table in self._tables:
            if table.lines[0].start <= first and last <= table.lines[-1].offsets[-1]:
                return table
        index = bisect_right(self._starts, first)
        is_within_text = not any("\n" in change.text for change in changes)
        if index and is_within_text and last <= self._runs[index - 1].offsets[-1]:
            return self._runs[index - 1].block
        return self.whole(changes)

    def runs(self, changes: Sequence[Change]) -> Iterator[Run]:
        """Those whose text would change."""
        for change in changes:
            start = change.span.start
            index = bisect_right(self._starts, start)
            # The cells of a drawn table lie between each other's lines.
            for run in self._runs[max(0, index - _CELLS) : index]:
                if run.offsets[bisect_right(run.offsets, start) - 1] == start:
                    yield run

    def is_underline(self, changes: Sequence[Change]) -> bool:
        """Do they only lengthen that of a title that has no overline? This disturbs nothing."""
        document, (change, *others) = self._document, changes
        index = bisect_right(self._starts, change.span.start)
        if not index or others or self._runs[index - 1].block.kind is not Kind.TITLE:
            return False
        title = document.line_index(self._starts[index - 1])
        is_below = document.markup == "rst" and document.line_index(change.span.start) == title + 1
        is_longer = change.text.startswith(change.old) and {*change.text} == {*change.line.text}
        return is_below and is_longer and document.lines[title - 1].text.strip() != change.line.text

    def whole(self, changes: Sequence[Change]) -> Block:
        return self._document.fragment_at(changes[0].span.start) or self._document.root
