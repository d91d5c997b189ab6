"""What the claims that are made by a formula have in common."""

from __future__ import annotations

import math
from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass

from twindoc.examples.claims.claim import Claim
from twindoc.examples.claims.maths.parser import Unreadable
from twindoc.examples.claims.probing.calls import Call
from twindoc.examples.claims.reading.formulas import Formula
from twindoc.examples.claims.verdicts import Cause, Judgement, unverified

_RELATIVE_NOISE = 1e-4  # loose enough for float32, and tight enough to tell GELU from its approximation
_FLOAT32_RESIDUE = 1e-5  # what is left when numbers near 1 should cancel
FLOAT64_RESIDUE = 1e-12


def residue_among(values: Iterable[float]) -> float:
    """What may be left of zero in float32. It is less where all the values are small."""
    largest = max((abs(value) for value in values if math.isfinite(value)), default=0)
    return _FLOAT32_RESIDUE * min(largest or 1, 1)


def agree(said: float, got: float, residue: float) -> bool:
    if math.isnan(said):
        return math.isnan(got)
    return math.isclose(said, got, rel_tol=_RELATIVE_NOISE, abs_tol=residue)


@dataclass(eq=False)
class FormulaClaim(Claim):
    formula: Formula

    topic = "formula"

    @property
    def name(self) -> str:
        return f"formula({self.formula.equation.name})={self.formula.mark}"

    @abstractmethod
    def parse(self, call: Call) -> object:
        """Raises `Unreadable`. What the symbols mean is known only once there is a call."""

    def without_trials(self, calls: list[Call]) -> Judgement:
        try:
            for call in calls:
                if call.gives_tensors:
                    self.parse(call)
        except Unreadable as error:
            if str(error).lower().startswith(("sum", "mean", "prod")):
                return unverified(Cause.NOT_ELEMENTWISE)
            return unverified(Cause.FORMULA, str(error))
        return super().without_trials(calls)
