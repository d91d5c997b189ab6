"""That an elementwise op computes the formula on its page."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from twindoc.examples.claims.claim import Claim, broken
from twindoc.examples.claims.maths.equations import Equation
from twindoc.examples.claims.maths.parser import Scope, Term, Unreadable, parse
from twindoc.examples.claims.maths.points import Point, evaluate, points
from twindoc.examples.claims.probing.calls import Arguments, Call, Probe, Trial
from twindoc.examples.claims.probing.changes import varied_numbers, without_options
from twindoc.examples.claims.probing.snippet import snippet
from twindoc.examples.claims.reading.formulas import Formula, formulas
from twindoc.examples.claims.reading.page import Page
from twindoc.examples.claims.recasting import allowed_dtypes
from twindoc.examples.claims.symbols import argument_of, names_result
from twindoc.examples.claims.verdicts import TRUE, Cause, Judgement, false, unverified
from twindoc.library.worker.values import Tensor
from twindoc.project.messages import Text

_DOMAINS = ((-math.inf, math.inf), (0, math.inf), (0, 1))  # for ops that refuse what is outside theirs


def agree(said: float, got: float) -> bool:
    """Loose enough for float32, and tight enough to tell GELU from its approximation."""
    return math.isclose(said, got, rel_tol=1e-4, abs_tol=1e-5)


def unreadable(error: Unreadable) -> Judgement:
    if str(error).lower().startswith(("sum", "mean", "prod")):
        return unverified(Cause.NOT_ELEMENTWISE)
    return unverified(Cause.FORMULA, str(error))


@dataclass(eq=False)
class Elementwise(Claim):
    formula: Formula
    has_rival: bool  # another formula is given for the result under the same condition

    topic = "formula"

    @classmethod
    def read(cls, page: Page) -> Iterator[Claim]:
        every = [each for each in formulas(page) if _takes_names(each.equation)]
        found = [each for each in every if names_result(each.equation.name, page)]
        if not found:  # `SoftShrinkage(x) = …` for softshrink
            found = [each for each in every[-1:] if each.is_displayed and each.equation.arguments == [["x"]]]
        for formula in found:
            rivals = [each for each in found if each.offset != formula.offset and each.is_displayed]
            has_rival = any(each.condition == formula.condition for each in rivals)
            if formula.is_displayed or any(token[0].isalpha() for token in formula.equation.right):
                yield cls(page, formula.offset, formula.condition, formula, has_rival)

    @property
    def name(self) -> str:
        return f"formula({self.formula.equation.name})={self.formula.mark}"

    def _parse(self, call: Call) -> tuple[Term, Scope]:
        helpers = [
            each.equation for each in formulas(self.page) if each.equation.name != self.formula.equation.name
        ]
        scope = Scope(lambda symbol: argument_of(symbol, self.page, call), helpers, has_indices=False)
        return parse(self.formula.equation.right, scope), scope

    def probes(self, call: Call) -> Iterator[Probe]:
        """For the example's numbers and for others: all the points, and then some of them backwards."""
        try:
            term, scope = self._parse(call)
        except Unreadable:
            return
        variables = [name for name in call.tensors if name in scope.used]
        if not isinstance(call.result, Tensor) or not variables:
            return
        own = without_options(call, but=[*scope.used, self.condition.parameter])
        if "none" in self.page.choices.get("reduction", ()) and self.condition.parameter != "reduction":
            own["reduction"] = "none"
        numbers = {
            name: call.value(name) for name in sorted(scope.used - {*variables, self.condition.parameter})
        }
        for arguments in (own, own | varied_numbers(numbers)) if numbers else (own,):
            constants = call.defaults | call.numbers(arguments)
            every = points(variables, scope.branches, constants)
            every = [point for point in every if evaluate(term, constants | point) is not None]
            for chosen in (every, every[::-2]):
                yield Probe(call, list(self._variants(call, arguments, chosen)), wants_values=True)

    def _variants(self, call: Call, arguments: Arguments, chosen: list[Point]) -> Iterator[Arguments]:
        example = call.tensors[call.main_input]
        listed = allowed_dtypes(self.page, call, call.main_input)
        takes_floats = "float" in example.dtype or not listed or any("float" in each for each in listed)
        if not takes_floats:
            chosen = [{name: int(value) for name, value in point.items()} for point in chosen]
        for low, high in _DOMAINS:
            within = [point for point in chosen if all(low < value < high for value in point.values())]
            for dtype in ("float64", "float32") if takes_floats else (example.dtype,):
                for rank in dict.fromkeys((1, max(1, len(example.shape)))) if within else ():
                    yield arguments | _columns(within, replace(example, dtype=dtype), rank)

    def without_trials(self, calls: list[Call]) -> Judgement:
        for call in calls:
            try:
                if call.gives_tensors:
                    self._parse(call)
            except Unreadable as error:
                return unreadable(error)
        return super().without_trials(calls)

    def judge(self, trials: list[Trial]) -> Judgement:
        pairs = [pair for pair in zip(trials[::2], trials[1::2], strict=False) if pair[0].ran and pair[1].ran]
        if not pairs:
            return broken(trials)
        if any(trial.is_random for trial in trials):
            return unverified(Cause.RANDOM)
        compared = 0
        for whole, part in pairs:
            term, scope = self._parse(whole.call)
            results, again = _results(whole, scope), _results(part, scope)
            if not results or not again or not all(agree(results.get(k, v), v) for k, v in again.items()):
                return unverified(Cause.NOT_ELEMENTWISE)
            constants = whole.call.defaults | whole.call.numbers(whole.arguments)
            for point, got in results.items():
                said = evaluate(term, constants | dict(point))
                compared += said is not None
                if said is not None and not agree(said, got):
                    return self._refuted(whole, dict(point), said, got)
        return TRUE if compared else broken(trials)

    def _refuted(self, trial: Trial, point: Point, said: float, got: float) -> Judgement:
        if self.has_rival:
            return unverified(Cause.CONDITION)
        like = trial.tensors[next(iter(point))]
        code = snippet(trial.probe, trial.arguments | _columns([point], like, len(like.shape)), "out")
        at = ", ".join(f"{name} = {value:g}" for name, value in point.items())
        reason = Text(
            f"at {at} the formula gives {said:.6g}, but the op gives {got:.6g}",
            f"{at} 时，按公式应得 {said:.6g}，算子的结果却是 {got:.6g}",
        )
        return false(reason, code)


def _takes_names(equation: Equation) -> bool:
    """Unlike `erfinv(erf(x)) = x`."""
    return equation.bracket != "[" and all(len(tokens) == 1 for tokens in equation.arguments)


def _columns(chosen: list[Point], like: Tensor, rank: int) -> Arguments:
    shape = (*[1] * (rank - 1), len(chosen))
    return {
        name: Tensor(like.library, shape, like.dtype, tuple(each[name] for each in chosen))
        for name in chosen[0]
    }


def _results(trial: Trial, scope: Scope) -> dict[tuple[tuple[str, float], ...], float]:
    """By point. Empty unless there is one number for each. An op gives no number outside its domain."""
    columns = {name: tensor for name, tensor in trial.tensors.items() if name in scope.used}
    result = trial.result
    if not isinstance(result, Tensor) or not result.values:
        return {}
    if any(result.shape != tensor.shape for tensor in columns.values()):
        return {}
    rows = zip(*(tensor.values or () for tensor in columns.values()), strict=True)
    found = zip(rows, result.values, strict=True)
    return {tuple(zip(columns, row, strict=True)): got for row, got in found if math.isfinite(got)}
