"""Applies verified fixes until none is left, and checks the whole file after each round."""

from collections.abc import Callable
from itertools import product

from twindoc.lint.engine.rule import Stage
from twindoc.lint.engine.verifying import Structure, edits_for, sift, without_overlaps
from twindoc.lint.engine.violation import Checked, Violation
from twindoc.project.messages import Text, TwindocError
from twindoc.text.source import Source

_MAX_PASSES = 20
UNSETTLED = Text("another fix would undo it", "另一处修复会把它改回去")

# A fix's rule, line and changes, by which it is known from one pass to the next.
_Key = tuple[str, int, tuple[tuple[str, str], ...]]


class Fixer:
    def __init__(self, check: Callable[[Source], Checked], unsafe: bool) -> None:
        self._check, self._unsafe = check, unsafe
        self.refused: dict[_Key, Text] = {}
        self._given_up: set[str] = set()

    def fix(self, original: Checked) -> tuple[Checked, int]:
        """Gives the final state, and how many fixes led to it."""
        checked, total = original, 0
        for _ in range(_MAX_PASSES):
            checked, count = self._settle(checked)
            total += count
            lasting = {key: reason for key, reason in self.refused.items() if reason == UNSETTLED}
            if not count or lasting == self.refused:
                break
            # What was refused may be sound now, and a second run must find nothing left to do.
            self.refused, checked = lasting, self._check(checked.source)
        return checked, total

    def _settle(self, original: Checked) -> tuple[Checked, int]:
        checked, rounds = self._sifted(original), list[list[Violation]]()
        seen = {original.source.text: 0}
        while step := self._fix_once(checked):
            checked = self._sifted(step[0])
            rounds.append(step[1])
            if checked.source.text in seen or len(rounds) == _MAX_PASSES:
                circling = rounds[seen.get(checked.source.text, -1) :]
                self.refused |= {_key(fix): UNSETTLED for fixes in circling for fix in fixes}
                # Text that keeps growing gives new fixes for ever, so its rules are given up.
                if checked.source.text not in seen:
                    self._given_up |= {fix.rule.name for fix in rounds[-1]}
                return self._settle(original)
            seen[checked.source.text] = len(rounds)
        return checked, sum(map(len, rounds))

    def _sifted(self, checked: Checked) -> Checked:
        for fix in checked.violations:
            reason = UNSETTLED if fix.rule.name in self._given_up else self.refused.get(_key(fix))
            if fix.edits and reason:
                fix.withhold(reason)
        return checked

    def _fix_once(self, before: Checked) -> tuple[Checked, list[Violation]] | None:
        """Apply the fixes of the earliest stage that has a sound one."""
        results: list[Checked] = []

        def is_sound(fixes: list[Violation]) -> bool:
            try:
                after = self._check(before.source.edited(edits_for(fixes)))
            except TwindocError:
                return False
            if after.source.text == before.source.text or not _mends(before, after, fixes):
                return False
            if not Structure.of(before.documents).allows(Structure.of(after.documents), fixes):
                return False
            results.append(after)
            return True

        for stage, safe in product(Stage, [True, False] if self._unsafe else [True]):
            while batch := without_overlaps(_offered(before, stage, safe)):
                applied = sift(batch, is_sound)
                self.refused |= {_key(fix): fix.withheld for fix in batch if fix.withheld}
                if applied:
                    return results[-1], applied
        return None


def _offered(checked: Checked, stage: Stage, safe: bool) -> list[Violation]:
    return [fix for fix in checked.violations if fix.edits and fix.rule.stage is stage and fix.safe == safe]


def _key(fix: Violation) -> _Key:
    changes = tuple((change.old, change.text) for change in fix.changes)
    return fix.rule.name, fix.document.source.line_number(fix.span.start), changes


def _mends(before: Checked, after: Checked, fixes: list[Violation]) -> bool:
    """A fix to markup or form must make its finding go away. One to prose or spaces may uncover another."""
    changes = [change for fix in fixes for change in fix.changes]
    if fixes[0].rule.stage is Stage.WORDS or all(not f"{c.old}{c.text}".strip(" ") for c in changes):
        return True
    rules = {fix.rule for fix in fixes}
    old, new = (sum(violation.rule in rules for violation in each.violations) for each in (before, after))
    return new <= old - len(fixes)
