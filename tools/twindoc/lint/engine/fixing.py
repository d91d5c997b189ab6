"""Applies the fixes that rules propose, and withholds any after which the page would read worse."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from twindoc.document import Document, InlineKind, Kind
from twindoc.lint.engine.checking import Checked, Violation
from twindoc.lint.engine.rule import Stage
from twindoc.project.messages import TwindocError
from twindoc.readers import reader_of
from twindoc.text.source import Source

CheckSource = Callable[[Source], Checked]

_MAX_PASSES = 20


def fix(original: Checked, check: CheckSource, unsafe: bool) -> tuple[Checked, int]:
    """Fix until nothing changes. Gives the final state, and how many fixes led to it."""
    checked, total = original, 0
    for _ in range(_MAX_PASSES):
        step = fix_once(checked, check, unsafe)
        if step is None:
            return checked, total
        checked, total = step[0], total + step[1]
    return original, 0  # fixes that never settle cannot be trusted


def fix_once(checked: Checked, check: CheckSource, unsafe: bool) -> tuple[Checked, int] | None:
    """Apply the fixes of the earliest stage that has a sound one."""
    fixable = [each for each in checked.violations if each.edits and (each.safe or unsafe)]
    for stage in Stage:
        batch = _without_overlaps([each for each in fixable if each.rule.stage is stage])
        after, applied = _apply_sound(checked, [], batch, check)
        if after:
            return after, len(applied)
    return None


def _without_overlaps(violations: list[Violation]) -> list[Violation]:
    """Fixes that overlap or touch wait for the next pass."""
    taken: set[int] = set()
    chosen = []
    for violation in violations:
        places = {place for (start, end), _ in violation.edits for place in range(start, end + 1)}
        if not places & taken:
            taken |= places
            chosen.append(violation)
    return chosen


def _apply_sound(
    before: Checked, accepted: list[Violation], batch: list[Violation], check: CheckSource
) -> tuple[Checked | None, list[Violation]]:
    """Add as much of a batch to the accepted fixes as does no harm, halving it to find what does."""
    if not batch:
        return None, accepted
    tried = accepted + batch
    edits = [edit for violation in tried for edit in violation.edits]
    realigning = [more for page in before.documents for more in reader_of(page.markup).realign(page, edits)]
    try:
        after = check(before.source.edited(edits + realigning))
    except TwindocError:
        after = None
    if after and _mends(before, after, tried) and _is_sound(before.documents, after.documents, tried):
        return after, tried
    if len(batch) == 1:
        return None, accepted
    first, accepted = _apply_sound(before, accepted, batch[: len(batch) // 2], check)
    second, accepted = _apply_sound(before, accepted, batch[len(batch) // 2 :], check)
    return second or first, accepted


def _mends(before: Checked, after: Checked, fixes: list[Violation]) -> bool:
    """A fix to markup or form must make its finding go away. One to prose may uncover the next."""
    rules = {fix.rule for fix in fixes}
    old, new = (sum(violation.rule in rules for violation in each.violations) for each in (before, after))
    return fixes[0].rule.stage is Stage.WORDS or new <= old - len(fixes)


def _is_sound(before: list[Document], after: list[Document], fixes: list[Violation]) -> bool:
    if len(after) != len(before) or _complaints(after) > _complaints(before):
        return False
    if fixes[0].rule.stage is Stage.MARKUP:
        return _tables(after) >= _tables(before)
    if fixes[0].rule.stage is Stage.FORM:
        return all(not fix.safe for fix in fixes) or _outline(after) == _outline(before)
    lost = _markup(before, fixes) - _markup(after, fixes)
    return _outline(after) == _outline(before) and not lost


def _complaints(pages: list[Document]) -> int:
    return sum(problem.severity != "hint" for page in pages for problem in page.problems)


def _tables(pages: list[Document]) -> int:
    return sum(len(page.all(Kind.TABLE)) for page in pages)


def _outline(pages: list[Document]) -> list[tuple[Kind, str, int, list[str]]]:
    """The blocks as they nest, with their code."""
    return [
        (
            block.kind,
            block.name,
            len(block.children),
            [line.text for line in block.body] if block.is_code else [],
        )
        for page in pages
        for block in page.blocks
    ]


def _markup(pages: list[Document], fixes: list[Violation]) -> Counter[tuple[InlineKind, str]]:
    """The inline markup, with the machine text in it; only an unsafe fix may change that text."""
    keep_text = all(fix.safe for fix in fixes)
    return Counter(
        (
            inline.kind,
            run.raw(inline)
            if keep_text and inline.kind not in (InlineKind.STRONG, InlineKind.EMPHASIS)
            else "",
        )
        for page in pages
        for run in page.runs
        for inline in run.inlines
        if inline.kind is not InlineKind.BROKEN
    )
