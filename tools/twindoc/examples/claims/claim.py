"""What every kind of claim does: read itself from a page, vary a call, and judge what came of it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

from twindoc.examples.claims.probing.calls import Call, Probe, Trial
from twindoc.examples.claims.probing.snippet import snippet
from twindoc.examples.claims.reading.conditions import ALWAYS, Condition
from twindoc.examples.claims.reading.page import FLATTENS, SPEAKS_OF_RESULT, Page, Passage
from twindoc.examples.claims.reading.plain import pattern
from twindoc.examples.claims.verdicts import TRUE, Cause, Judgement, false, gist, unverified
from twindoc.examples.model import Verdict
from twindoc.library.worker.values import Tensor, tensors_in
from twindoc.project.messages import Text

_ALTERS_RESULT = pattern(rf"{SPEAKS_OF_RESULT.pattern}|{FLATTENS}")
_SAYS_NOTHING = pattern(r"可能不同$|\bmay differ$")


@dataclass(eq=False)
class Claim(ABC):
    page: Page
    offset: int
    condition: Condition

    topic: ClassVar[str]
    conclusive: ClassVar[Verdict] = "fail"  # the verdict that stands even if some probes were lost

    @classmethod
    @abstractmethod
    def read(cls, page: Page) -> Iterable[Claim]: ...

    @property
    @abstractmethod
    def name(self) -> str:
        """Made of what is claimed, so that it outlasts edits to the rest of the page."""

    @abstractmethod
    def probes(self, call: Call) -> Iterable[Probe]:
        """The call already meets the claim's condition."""

    @abstractmethod
    def judge(self, trials: list[Trial]) -> Judgement:
        """There is at least one trial."""

    def without_trials(self, calls: list[Call]) -> Judgement:
        return unverified(Cause.NO_CALL)

    def all_probes(self, call: Call) -> Iterator[Probe]:
        defaults = call.defaults or self.page.defaults
        for setting in self.condition.settings:
            yield from self.probes(replace(call, arguments=call.arguments | setting, defaults=defaults))


def refused(said: Text, trial: Trial) -> Judgement:
    """For a claim that something is accepted."""
    error = gist(trial.errors[0])
    reason = said.then(Text(f", but the call raised {error}", f"，但调用时抛出 {error}"))
    return false(reason, snippet(trial.probe, trial.arguments))


def with_controls(trials: list[Trial]) -> list[tuple[Trial, Trial | None]]:
    """The trials that are not controls, each with its own."""
    controls = {trial.probe.control_of: trial for trial in trials}
    return [(trial, controls.get(trial.probe)) for trial in trials if not trial.probe.control_of]


def broken(trials: Iterable[Trial]) -> Judgement:
    error = next((error for trial in trials for error in trial.errors), "")
    return unverified(Cause.ERROR, error) if error else unverified(Cause.NO_CALL)


@dataclass(eq=False)
class ResultClaim(Claim):
    """It must hold for every variant that runs."""

    passage: Passage

    words: ClassVar[str]  # with which a page would make an exception to it
    shown: ClassVar[str]  # the attribute of the result that a counter-example prints

    @abstractmethod
    def holds(self, trial: Trial, result: Tensor) -> bool | None:
        """None if this trial cannot tell."""

    @abstractmethod
    def complaint(self, trial: Trial, result: Tensor) -> Text: ...

    @property
    def subject(self) -> str:
        return self.passage.name if len(self._named_results) > 1 and self.passage.name else "out"

    @property
    def _named_results(self) -> list[Passage]:
        return [each for each in self.page.passages if each.role == "result" and each.name]

    def all_probes(self, call: Call) -> Iterator[Probe]:
        if call.gives_tensors:
            yield from super().all_probes(call)

    def judge(self, trials: list[Trial]) -> Judgement:
        ran = [trial for trial in trials if trial.ran]
        if not ran:
            return broken(trials)
        # An op that gives a tuple in one mode only is described in the other.
        if len(self._named_results) < 2:
            ran = [trial for trial in ran if isinstance(trial.result, Tensor)] or ran
        answers, against = [], []
        for trial in ran:
            meant = self._meant(trial.result)
            each = {self.holds(trial, result) for result in meant.values()}
            answers.append(each)
            if each == {False}:
                against.append((trial, *next(iter(meant.items()))))
        certain = [each for each in against if not self._is_excepted(each[0])]
        if certain:
            return min((self._refuted(*each) for each in certain), key=lambda each: len("".join(each.code)))
        if against:
            return unverified(Cause.CONDITION)
        is_true = {True} in answers and not any(False in each for each in answers)
        return TRUE if is_true else unverified(Cause.UNCLEAR)

    def _refuted(self, trial: Trial, code: str, result: Tensor) -> Judgement:
        lines = snippet(trial.probe, trial.arguments, self.printed(trial, code))
        return false(self.complaint(trial, result), lines)

    def printed(self, trial: Trial, code: str) -> str:
        return f"{code}.{self.shown}"

    def _meant(self, result: object) -> dict[str, Tensor]:
        """The tensors that the passage may be about, by the code that gets at each."""
        named = self._named_results
        position = named.index(self.passage) if self.passage in named else None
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
        """Is this call perhaps covered by a statement under a condition, or by what is said of an option?"""
        if self.condition != ALWAYS:
            return False
        values = trial.call.defaults | trial.arguments
        for _, (text, condition) in self.page.on_results():
            is_relevant = pattern(self.words).search(text.text) and not _SAYS_NOTHING.search(text.text)
            if is_relevant and condition != ALWAYS and condition.may_hold(values):
                return True
        options = [each.text.text for each in self.page.parameters if each.name in trial.call.options()]
        return any(_ALTERS_RESULT.search(text) and pattern(self.words).search(text) for text in options)

    def source_tensors(self, name: str, trial: Trial) -> list[Tensor]:
        return list(tensors_in([trial.arguments[each] for each in self.sources(name, trial)]))

    def sources(self, name: str, trial: Trial) -> list[str]:
        """The arguments that a name may mean. "The input" may be any of them."""
        call = trial.call
        if name and (name != "input" or name in call.arguments):
            names = [self.page.argument(name, call)]
        else:
            names = [each for each in call.tensors if call.fed is None or each in call.fed]
        return [each for each in names if each]
