"""What the claims that are made by a formula have in common."""

import math
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from twindoc.examples.claims.claim import Claim, broken
from twindoc.examples.claims.maths.equations import Equation
from twindoc.examples.claims.maths.parser import Unreadable
from twindoc.examples.claims.probing.calls import ExampleCall, Probe, Trial
from twindoc.examples.claims.verdicts import TRUE, Cause, Judgement, unverified
from twindoc.project.cache import digest

_RELATIVE_NOISE = 1e-4  # loose enough for float32, and tight enough to tell GELU from its approximation
_FLOAT32_RESIDUE = 1e-5  # what is left when numbers near 1 should cancel


class Sample(NamedTuple):
    place: Any  # a point, or an index
    said: float
    got: float


def disagreeing(samples: list[Sample], residue: float = 0) -> list[Sample]:
    """`residue` may be left of zero. By default it is float32's, and less where all the values are small."""
    largest = max((abs(each.said) for each in samples if math.isfinite(each.said)), default=0)
    residue = residue or _FLOAT32_RESIDUE * min(largest or 1, 1)
    is_close = partial(math.isclose, rel_tol=_RELATIVE_NOISE, abs_tol=residue)
    unequal = (each for each in samples if not is_close(each.said, each.got))
    return [each for each in unequal if not (math.isnan(each.said) and math.isnan(each.got))]


@dataclass(eq=False)
class FormulaClaim(Claim):
    equation: Equation

    topic, is_of_result = "formula", True

    @property
    def name(self) -> str:
        return f"formula({self.equation.name})={digest(*self.equation)[:6]}"

    @abstractmethod
    def parse(self, call: ExampleCall) -> object:
        """Raises `Unreadable`. What the symbols mean is known only once there is a call."""

    @abstractmethod
    def compare(self, trial: Trial) -> Judgement | None:
        """Of a trial that ran. None if it shows nothing."""

    def all_probes(self, call: ExampleCall) -> Iterator[Probe]:
        with suppress(Unreadable):
            yield from super().all_probes(call)

    def judge(self, trials: list[Trial]) -> Judgement:
        if any(trial.is_random for trial in trials):
            return unverified(Cause.RANDOM)
        ran = [trial for trial in trials if trial.ran and (not trial.control or trial.control.ran)]
        if not ran:
            return broken(trials)
        found = list(map(self.compare, ran))
        doubts = [each for each in found if each and each != TRUE]
        if doubts:  # a counter-example says more than a doubt about precision, and a short one most
            return min(doubts, key=lambda each: (each.cause is Cause.PRECISION, len("".join(each.code))))
        return TRUE if TRUE in found else unverified(Cause.UNCLEAR)

    def without_trials(self, calls: list[ExampleCall]) -> Judgement:
        try:
            for call in calls:
                if call.gives_tensors:
                    self.parse(call)
        except Unreadable as error:
            if str(error).lower().startswith(("sum", "mean", "prod")):
                return unverified(Cause.NOT_ELEMENTWISE)
            return unverified(Cause.FORMULA, str(error))
        return super().without_trials(calls)
