"""Puts marks before the prose of an original, and translations in the place of marked prose."""

import re
from collections.abc import Iterator

from twindoc.api.draft import mark_before
from twindoc.document import MARK, PENDING, Document, Run
from twindoc.project.messages import Language, Text
from twindoc.text.characters import HAN
from twindoc.text.lines import Change, unwrapped
from twindoc.text.source import Source
from twindoc.translate.fill.guard import MISFIT, Wanted
from twindoc.translate.fill.prose import edits_of, is_to_translate, is_writable, markup_at, prose_of, reread
from twindoc.translate.fill.translator import UNWRITABLE, Outcome, Translator

_MARK = re.compile(rf"{PENDING}[^】]*】\s*")
_CHINESE = re.compile(f"[{HAN}]|【")
# Up to its last stop, or else up to the default that a draft has put after it.
_ENGLISH = re.compile(rf".*[.:?!][\"')\]{MARK}]*(?=\s|$)|.*\S(?= $)", re.DOTALL)
_ADDED = ("默认值为", "可以省略")
_NO_ORIGINAL = Text("the mark has no sentence to translate after it", "标记后面没有待翻译的句子")


def mark_for(run: Run, into: Language) -> str:
    """Empty if it has nothing to translate."""
    return mark_before(run.text) if is_to_translate(run.masked, into) else ""


def with_marks(page: Document, into: Language) -> Source:
    marks = [Change(run, 0, 0, mark) for run in prose_of(page) if (mark := mark_for(run, into))]
    return page.source.edited(edits_of(page, _fitting(page, marks)))


def fill_marks(page: Document, into: Language, translator: Translator) -> tuple[Source, list[Outcome]]:
    has_marks = PENDING in page.source.text or PENDING in page.prose  # a notebook may escape them
    marked = [(run, each) for run in (prose_of(page) if has_marks else ()) for each in _marked_in(run, into)]
    filled = [_filled(run, each, page, into, translator) for run, each in marked]
    changes, outcomes = set(_fitting(page, [change for change, _ in filled if change])), []
    for change, outcome in filled:
        is_misfit = change and change not in changes
        outcomes.append(Outcome(MISFIT, outcome.original, outcome.original) if is_misfit else outcome)
    return page.source.edited(edits_of(page, changes)), outcomes


def _filled(
    run: Run, marked: Change, page: Document, into: Language, translator: Translator
) -> tuple[Change | None, Outcome]:
    near, beside = marked.old.partition("\n")[0], run.text[: marked.start] + run.text[marked.end :]
    if not (marked.text and is_writable(marked)):
        return None, Outcome(UNWRITABLE if marked.text else _NO_ORIGINAL, marked.old, near)
    text, way = translator.fresh(Wanted(marked.text, markup_at(page, run), into), beside)
    space = " " if text and text[-1].isascii() and marked.end < len(run.text) else ""
    change = marked._replace(text=text + space) if text or way == "recalled" else None
    return change, Outcome(way, marked.text, text or near)


def _fitting(page: Document, changes: list[Change]) -> list[Change]:
    """Without those by which a block would come, go or change its kind. They are found by halving."""
    edited = reread(page, page.source.edited(edits_of(page, changes))) if changes else page
    if [each.kind for each in edited.blocks] == [each.kind for each in page.blocks]:
        return changes
    half = len(changes) // 2
    return _fitting(page, changes[:half]) + _fitting(page, changes[half:]) if half else []


def _marked_in(run: Run, into: Language) -> Iterator[Change]:
    """Each holds its original as its text. English reaches to the sentence in which Chinese begins."""
    for mark in _MARK.finditer(run.masked):
        chinese = (_CHINESE if into == "zh" else _MARK).search(run.masked, mark.end())
        end = chinese.start() if chinese else len(run.text)
        if chinese and chinese[0][0] != "【":
            english = _ENGLISH.match(run.masked[mark.end() : end])
            is_sure = english and (re.search(r"[.:?!]\W*$", english[0]) or run.text.startswith(_ADDED, end))
            end = mark.end() + (english.end() if english and is_sure else 0)
        spaces = len(run.text[end:]) - len(run.text[end:].lstrip())
        yield Change(run, mark.start(), end + spaces, unwrapped(run.text[mark.end() : end]))
