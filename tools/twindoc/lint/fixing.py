"""Applies the fixes that rules propose, and withholds any after which the page would read worse."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from twindoc.lint.engine import Examined, Report
from twindoc.lint.realign import realigned
from twindoc.pages.model import Page
from twindoc.project.language import TwindocError
from twindoc.project.source import Source

Examine = Callable[[Source], Examined]

_MAX_PASSES = 20
_PROSE = ("punctuation", "spacing", "terms", "untranslated")


def fix(examined: Examined, examine: Examine, unsafe: bool) -> tuple[Examined, int]:
    """Fix until nothing changes. Gives the final state, and how many fixes led to it."""
    original, seen, total = examined, {examined.source.text}, 0
    for _ in range(_MAX_PASSES):
        fixable = [report for report in examined.reports if report.edits and (report.safe or unsafe)]
        # Markup decides what is prose, so it is mended first; then the form, then the words in it.
        for stage in (0, 1, 2):
            batch = _without_overlaps([report for report in fixable if _stage(report) == stage])
            after, applied = _apply_sound(examined, [], batch, examine)
            if after:
                break
        else:
            return examined, total
        if after.source.text in seen:
            break
        examined, total = after, total + len(applied)
        seen.add(examined.source.text)
    return original, 0  # fixes that never settle cannot be trusted


def _stage(report: Report) -> int:
    return 0 if report.rule.family == "markup" else 2 if report.rule.family in _PROSE else 1


def _without_overlaps(reports: list[Report]) -> list[Report]:
    """Fixes that overlap or touch wait for the next pass."""
    taken: set[int] = set()
    chosen = []
    for report in reports:
        places = {place for (start, end), _ in report.edits for place in range(start, end + 1)}
        if not places & taken:
            taken |= places
            chosen.append(report)
    return chosen


def _apply_sound(
    before: Examined, accepted: list[Report], batch: list[Report], examine: Examine
) -> tuple[Examined | None, list[Report]]:
    """Add as much of a batch to the accepted fixes as does no harm, halving it to find what does."""
    if not batch:
        return None, accepted
    tried = accepted + batch
    edits = [edit for report in tried for edit in report.edits]
    try:
        after = examine(before.source.edited(realigned(before.pages, edits)))
    except TwindocError:
        after = None
    if after and _mends(before, after, tried) and _is_sound(before.pages, after.pages, tried):
        return after, tried
    if len(batch) == 1:
        return None, accepted
    first, accepted = _apply_sound(before, accepted, batch[: len(batch) // 2], examine)
    second, accepted = _apply_sound(before, accepted, batch[len(batch) // 2 :], examine)
    return second or first, accepted


def _mends(before: Examined, after: Examined, fixes: list[Report]) -> bool:
    """A fix to markup or form must make its finding go away. One to prose may uncover the next."""
    rules = {fix.rule for fix in fixes}
    old, new = (sum(report.rule in rules for report in each.reports) for each in (before, after))
    return _stage(fixes[0]) == 2 or new <= old - len(fixes)


def _is_sound(before: list[Page], after: list[Page], fixes: list[Report]) -> bool:
    if len(after) != len(before) or _complaints(after) > _complaints(before):
        return False
    if _stage(fixes[0]) == 0:
        return _tables(after) >= _tables(before)
    if _stage(fixes[0]) == 1:
        return all(not fix.safe for fix in fixes) or _outline(after) == _outline(before)
    lost = _markup(before, fixes) - _markup(after, fixes)
    return _outline(after) == _outline(before) and not lost


def _complaints(pages: list[Page]) -> int:
    return sum(problem.level > 1 for page in pages for problem in page.problems)


def _tables(pages: list[Page]) -> int:
    return sum(block.kind == "table" for page in pages for block in page.blocks)


def _outline(pages: list[Page]) -> list[tuple[str, int, list[str]]]:
    """The blocks as they nest, with their code."""
    return [
        (block.kind, len(block.children), [line.text for line in block.code] if block.is_code else [])
        for page in pages
        for block in page.blocks
    ]


def _markup(pages: list[Page], fixes: list[Report]) -> Counter[tuple[str, str]]:
    """The inline markup, with the machine text in it; only an unsafe fix may change that text."""
    keep_text = all(fix.safe for fix in fixes)
    return Counter(
        (inline.kind, run.raw(inline) if keep_text and inline.kind not in ("strong", "emphasis") else "")
        for page in pages
        for run in page.runs
        for inline in run.inlines
        if inline.kind != "problematic"
    )
