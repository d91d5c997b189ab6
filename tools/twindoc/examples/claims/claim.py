"""What every kind of claim does: read itself from a page, vary a call, and judge what came of it."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

from twindoc.examples.claims.probing.calls import Arguments, ExampleCall, Probe, Trial
from twindoc.examples.claims.probing.snippet import snippet
from twindoc.examples.claims.reading.conditions import ALWAYS, Condition
from twindoc.examples.claims.reading.page import FLATTENS, SPEAKS_OF_RESULT, Excerpt, Page
from twindoc.examples.claims.reading.plain import pattern
from twindoc.examples.claims.verdicts import TRUE, Cause, Judgement, gist, unverified
from twindoc.examples.model import Verdict
from twindoc.library.worker.values import Tensor, tensors_in
from twindoc.project.messages import Text

_ALTERS_RESULT = pattern(rf"{SPEAKS_OF_RESULT.pattern}|{FLATTENS}")
_WORD = re.compile(r"[^\W\d]+")
_SAYS_NOTHING = pattern(r"可能不同$|\bmay differ$")


@dataclass(eq=False)
class Claim(ABC):
    page: Page
    offset: int
    condition: Condition
    parameter: str  # that it is about, as the page calls it; empty for "the input"

    topic: ClassVar[str]
    conclusive: ClassVar[Verdict] = "fail"  # the verdict that stands even if some probes were lost
    is_of_result: ClassVar[bool] = False

    @classmethod
    @abstractmethod
    def read(cls, page: Page) -> Iterable[Claim]: ...

    @property
    @abstractmethod
    def name(self) -> str:
        """Made of what is claimed, so that it outlasts edits to the rest of the page."""

    @abstractmethod
    def probes(self, call: ExampleCall) -> Iterable[Probe]:
        """The call already meets the claim's condition."""

    @abstractmethod
    def judge(self, trials: list[Trial]) -> Judgement:
        """There is at least one trial."""

    @property
    def label(self) -> str:
        return self.parameter or "input"

    def argument(self, call: ExampleCall) -> str:
        """The tensor that the claim is about; empty if the call has none."""
        return self.page.argument(self.parameter, call)

    def without_trials(self, calls: list[ExampleCall]) -> Judgement:
        return unverified(Cause.NO_CALL)

    def all_probes(self, call: ExampleCall) -> Iterator[Probe]:
        if self.is_of_result and not call.gives_tensors:
            return
        defaults = call.defaults or self.page.defaults
        for setting in self.condition.settings:
            yield from self.probes(replace(call, arguments=call.arguments | setting, defaults=defaults))


def false(reason: Text, probe: Probe, arguments: Arguments, shown: str = "") -> Judgement:
    return Judgement("fail", reason, code=snippet(probe, arguments, shown))


def refused(name: str, said: Text, trial: Trial) -> Judgement:
    """For a claim that a parameter accepts something."""
    error = gist(trial.errors[0])
    reason = Text(
        f"{name} is said to {said.en}, but the call raised {error}",
        f"文档称 {name} {said.zh}，但调用时抛出 {error}",
    )
    return false(reason, trial.probe, trial.arguments)


def refused_alike(trial: Trial, ignored: str = "") -> bool:
    """Does its control's error differ only in numbers and these words? A set may print in any order."""
    if not (trial.errors and trial.control and trial.control.errors):
        return False
    one, other = (Counter(_WORD.findall(each.errors[0].lower())) for each in (trial, trial.control))
    return {*(one - other), *(other - one)} <= {*_WORD.findall(ignored.lower())}


def broken(trials: Iterable[Trial]) -> Judgement:
    error = next((error for trial in trials for error in trial.errors), "")
    return unverified(Cause.ERROR, error) if error else unverified(Cause.NO_CALL)


@dataclass(eq=False)
class ResultClaim(Claim):
    """It must hold for every variant that runs."""

    excerpt: Excerpt

    is_of_result = True
    words: ClassVar[str]  # with which a page would make an exception to it
    shown: ClassVar[str] = "shape"  # the attribute of the result that a counter-example prints

    @abstractmethod
    def holds(self, trial: Trial, result: Tensor) -> bool | None:
        """None if this trial cannot tell."""

    @abstractmethod
    def complaint(self, trial: Trial, result: Tensor) -> Text: ...

    @property
    def subject(self) -> str:
        return self.excerpt.name if len(self.page.named_results) > 1 and self.excerpt.name else "out"

    def judge(self, trials: list[Trial]) -> Judgement:
        ran = [trial for trial in trials if trial.ran]
        if not ran:
            return broken(trials)
        # An op that gives a tuple in one mode only is described in the other.
        if len(self.page.named_results) < 2:
            ran = [trial for trial in ran if isinstance(trial.result, Tensor)] or ran
        answers, refutations = [], []
        for trial in ran:
            meant = self._meant(trial.result)
            own = {self.holds(trial, result) for result in meant.values()}
            answers.append(own)
            if own == {False} and not self._is_excepted(trial):
                code, result = next(iter(meant.items()))
                reason, shown = self.complaint(trial, result), self.printed(trial, code)
                refutations.append(false(reason, trial.probe, trial.arguments, shown))
        if refutations:
            return min(refutations, key=lambda each: len("".join(each.code)))
        if {False} in answers:
            return unverified(Cause.CONDITION)
        is_true = {True} in answers and not any(False in each for each in answers)
        return TRUE if is_true else unverified(Cause.UNCLEAR)

    def printed(self, trial: Trial, code: str) -> str:
        return f"{code}.{self.shown}"

    def _meant(self, result: object) -> dict[str, Tensor]:
        """The tensors that the excerpt may be about, by the code that gets at each."""
        named = self.page.named_results
        position = named.index(self.excerpt) if self.excerpt in named else None
        if isinstance(result, Tensor):
            return {} if position else {"out": result}
        parts = dict(enumerate(result)) if isinstance(result, list) else {}
        if position is not None and len(named) == len(parts):
            parts = {position: parts[position]}
        elif len(named) > 1:
            return {}
        if any(isinstance(part, list) and any(tensors_in(part)) for part in parts.values()):
            return {}
        return {f"out[{index}]": part for index, part in parts.items() if isinstance(part, Tensor)}

    def _is_excepted(self, trial: Trial) -> bool:
        """Is this call perhaps covered by an assertion under a condition, or by what is said of an option?"""
        if self.condition != ALWAYS:
            return False
        values = trial.call.defaults | trial.arguments
        for _, (line, condition) in self.page.on_results():
            is_relevant = pattern(self.words).search(line.text) and not _SAYS_NOTHING.search(line.text)
            if is_relevant and condition != ALWAYS and condition.may_hold(values):
                return True
        options = [each.text for each in self.page.parameters if each.name in trial.call.options()]
        return any(_ALTERS_RESULT.search(text) and pattern(self.words).search(text) for text in options)

    def sources(self, call: ExampleCall) -> list[str]:
        """The arguments that the claim may be about. "The input" may be any of them."""
        is_general = self.label == "input" and self.parameter not in call.arguments
        return call.inputs if is_general else [self.argument(call)]
