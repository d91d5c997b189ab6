"""Puts each stored fault on its words. A verdict is a model's text, so nothing in it is trusted."""

import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path

from twindoc.alignment.review_texts import ReviewText
from twindoc.lint.engine.context import Context
from twindoc.lint.engine.rule import Fault, rule
from twindoc.project.messages import Text, TwindocError
from twindoc.readers import is_catalogue, is_page
from twindoc.text.lines import Change, Line
from twindoc.text.quotes import places_of
from twindoc.workspace.counterpart import Counterpart
from twindoc.workspace.verdicts import FoundFault
from twindoc.workspace.workspace import chinese_twin_files, has_faults_in, stored_faults

DOUBT = "review/doubt"
_WITHIN_LINE = re.compile(".+")
_QUOTED = 60  # characters of a quote or a fix that a message shows


@rule("review/fault", "warning", fixes=True)
def sure_fault(context: Context) -> Iterator[Fault]:
    """A model that read the passage in `twindoc review` is sure of a fault in it.

    模型在 `twindoc review` 中审阅了这段文字，并且确信其中有错。

    Wrong::

        请传入文件的相当路径。

    Right::

        请传入文件的相对路径。
    """
    return _faults(context, sure=True)


@rule(DOUBT, "warning", fixes=True)
def doubt(context: Context) -> Iterator[Fault]:
    """A model suspects a fault, but is not sure. Only the report of `twindoc review` shows it.

    模型怀疑此处有错，但没有把握。只有 `twindoc review` 的报告才会列出。

    Wrong::

        每个线程都有自己的堆。

    Right::

        每个线程都有自己的栈。
    """
    return _faults(context, sure=False)


def _faults(context: Context, sure: bool) -> Iterator[Fault]:
    workspace = context.workspace
    has_chinese, has_english = (workspace.ask(has_faults_in, language) for language in ("zh", "en"))
    own = context.review_texts if has_chinese or has_english else []
    theirs = _texts_of_chinese_twin(context) if has_english and not own else []
    keyed = [(text.key, text) for text in own or theirs]
    by_key: dict[str, list[FoundFault]] = {key: [] for key, _ in keyed}
    for found in workspace.ask(stored_faults, " ".join(by_key)) if keyed else ():
        if found.sure == sure and (own or found.side == "en"):
            by_key[found.passage].append(found)
    for key, text in keyed:
        yield from filter(None, (_placed(found, text, context) for found in by_key[key]))


def _texts_of_chinese_twin(context: Context) -> list[ReviewText]:
    """Paired with this English page as it is now, which may be halfway through its fixes."""
    workspace, path = context.workspace, context.document.source.path
    for file in workspace.ask(chinese_twin_files, str(path)) if is_page(path) else ():
        with suppress(TwindocError):  # it is reported when it is checked itself
            counterpart = Counterpart(workspace.page(Path(file)), workspace)
            if counterpart.twin and counterpart.twin.source.path == path.resolve():
                counterpart.twin = context.document
                if counterpart.passages:
                    return counterpart.review_texts
    return []


def _placed(found: FoundFault, text: ReviewText, context: Context) -> Fault | None:
    """None if it belongs on the twin page."""
    line = text.chinese if found.side == "zh" else text.english
    if not (places := places_of(found.quote, line.text)):
        return None
    quoted, message = line.cut(*places[0]), _message(found)
    if found.side == "en" and text.origin:
        english = text.origin.holder(quoted)
        if english.description and context.document.is_chinese:  # the library's own file is not to be fixed
            where = english.where(quoted.start)
            return Fault(text.chinese.split()[0].span(), message.then(Text(f" ({where})", f"（{where}）")))
        if english.page is not context.document:
            return None
    is_msgid = is_catalogue(context.document.source.path) and found.side == text.original
    if found.fix is None or len(places) > 1 or is_msgid:
        return Fault(quoted.span(), message)
    return Fault(quoted.span(), message, _changes(line, *places[0], found.fix), safe=False)


def _changes(line: Line, start: int, end: int, fix: str) -> tuple[Change, ...]:
    """Only the characters that differ, so that the lines break where they did."""
    old, changes = line.text[start:end], []
    matcher = SequenceMatcher(None, old.replace("\n", " "), fix, autojunk=False)
    for step, first, last, new_first, new_last in matcher.get_opcodes():
        if step == "equal" or (old[first:last].isspace() and fix[new_first:new_last].isspace()):
            continue
        pieces = [match.span() for match in _WITHIN_LINE.finditer(old, first, last)] or [(first, first)]
        for number, (begin, stop) in enumerate(pieces):
            new = "" if number else fix[new_first:new_last]
            if new or begin < stop:
                changes.append(Change(line, start + begin, start + stop, new))
    return tuple(changes)


def _message(found: FoundFault) -> Text:
    why = Text(found.why, found.why_zh or found.why)
    if found.fix is None:
        return Text(f'"{_short(found.quote)}": ', f"“{_short(found.quote)}”：").then(why)
    quote, fix = _short(found.quote), _short(found.fix)
    return Text(f'"{quote}" → "{fix}": ', f"“{quote}”→“{fix}”：").then(why)


def _short(text: str) -> str:
    return text if len(text) <= _QUOTED else f"{text[: _QUOTED // 2]}…{text[-_QUOTED // 2 :]}"
