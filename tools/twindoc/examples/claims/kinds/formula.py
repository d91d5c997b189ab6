"""That an elementwise op computes the formula on its page."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from twindoc.examples.claims.claim import Claim, false
from twindoc.examples.claims.formula_claim import FormulaClaim, Sample, disagreeing
from twindoc.examples.claims.maths.equations import Equation
from twindoc.examples.claims.maths.parser import Scope, Term, evaluate, parse
from twindoc.examples.claims.maths.points import Point, points
from twindoc.examples.claims.probing.calls import Arguments, ExampleCall, Probe, Trial
from twindoc.examples.claims.reading.formulas import argument_of, definitions, formulas, names_result
from twindoc.examples.claims.reading.page import Page
from twindoc.examples.claims.reading.plain import pattern
from twindoc.examples.claims.verdicts import TRUE, Cause, Judgement, unverified
from twindoc.library.worker.values import Tensor
from twindoc.project.messages import Text

_DOMAINS = ((-math.inf, math.inf), (0, math.inf), (0, 1))  # for ops that refuse what is outside theirs
_LARGEST_FLOAT32 = 3.4e38
_FLOAT64_RESIDUE = 1e-12
# The page may have said where the op gives no number.
_LIMITS_INPUT = pattern(
    r"[正负][数值]|非[负零]|[大小]于|范围|区间|定义域|[<>≤≥]"
    r"|\b(?:nan|inf|positive|(?:non-?)?negative|non-?zero|greater|less|between|range|domain|interval)\b"
)


@dataclass(eq=False)
class Elementwise(FormulaClaim):
    has_alternative: bool  # another formula is given for the result under the same condition

    @classmethod
    def read(cls, page: Page) -> Iterator[Claim]:
        every = [each for each in formulas(page) if _takes_names(each.equation)]
        found = [each for each in every if names_result(each.equation.name, page)]
        if not found and every and every[-1].is_displayed:
            name, _, arguments, _ = every[-1].equation
            is_lone_z = len(every) == 1 and name == "z" and name not in page.names
            if arguments == [["x"]] or is_lone_z:  # `SoftShrinkage(x) = …` for softshrink
                found = every[-1:]
        for equation, offset, condition, is_displayed in found:
            others = [each.condition for each in found if each.offset != offset and each.is_displayed]
            if is_displayed or any(token[0].isalpha() for token in equation.right):
                yield cls(page, offset, condition, "", equation, condition in others)

    def parse(self, call: ExampleCall) -> tuple[Term, Scope]:
        helpers = [each for each in definitions(self.page) if each.name != self.equation.name]
        scope = Scope(lambda symbol: argument_of(symbol, self.page, call), helpers, has_indices=False)
        return parse(self.equation.right, scope), scope

    def probes(self, call: ExampleCall) -> Iterator[Probe]:
        """For the example's numbers and for others: all the points, and then some of them backwards."""
        term, scope = self.parse(call)
        variables = [name for name in call.tensors if name in scope.used]
        if not isinstance(call.result, Tensor) or not call.result.is_dense or not variables:
            return
        own = call.without_options(but=[*scope.used, self.condition.parameter])
        if "none" in self.page.choices.get("reduction", ()) and self.condition.parameter != "reduction":
            own["reduction"] = "none"
        names = sorted(scope.used - {*variables, self.condition.parameter})
        for arguments in (own, own | _varied_numbers({name: call.value(name) for name in names})):
            constants = call.defaults | call.numbers(arguments)
            every = points(variables, scope.branches, constants)
            every = [point for point in every if evaluate(term, constants | point) is not None]
            control = Probe(call, list(_variants(call, arguments, every[::-2])), wants_values=True)
            yield Probe(call, list(_variants(call, arguments, every)), wants_values=True, control=control)

    def compare(self, trial: Trial) -> Judgement | None:
        if not trial.control:
            return None
        term, scope = self.parse(trial.call)
        results, again = _results(trial, scope), _results(trial.control, scope)
        repeats = [Sample(point, got, again.get(point, got)) for point, got in results.items()]
        if not results or not again or disagreeing(repeats):
            return unverified(Cause.NOT_ELEMENTWISE)
        constants = trial.call.defaults | trial.call.numbers(trial.arguments)
        samples = []
        for point, got in results.items():
            said = evaluate(term, constants | dict(point))
            if said is not None and not (math.isinf(got) and abs(said) > _LARGEST_FLOAT32):
                samples.append(Sample(dict(point), said, got))
        if wrong := disagreeing(samples):
            return self._refuted(trial, *min(wrong, key=lambda each: not math.isfinite(each.got)))
        # So small a difference is an error in float64, unless the op works in float32 within.
        if trial.result.dtype == "float64" and disagreeing(samples, _FLOAT64_RESIDUE):
            return unverified(Cause.PRECISION)
        return TRUE if samples else None

    def _refuted(self, trial: Trial, point: Point, said: float, got: float) -> Judgement:
        has_domain = any(_LIMITS_INPUT.search(excerpt.text) for excerpt in self.page.excerpts)
        if self.has_alternative or (has_domain and not math.isfinite(got)):
            return unverified(Cause.CONDITION)
        like = trial.tensors[next(iter(point))]
        arguments = trial.arguments | _columns([point], like, len(like.shape))
        at = ", ".join(f"{name} = {value:g}" for name, value in point.items())
        reason = Text(
            f"at {at} the formula gives {said:.6g}, but the op gives {got:.6g}",
            f"{at} 时，按公式应得 {said:.6g}，算子的结果却是 {got:.6g}",
        )
        return false(reason, trial.probe, arguments, "out")


def _variants(call: ExampleCall, arguments: Arguments, chosen: list[Point]) -> Iterator[Arguments]:
    example = call.tensors[call.main_input]
    ranks = sorted({1, max(1, len(example.shape))})
    for (low, high), dtype, rank in product(_DOMAINS, ("float64", "float32"), ranks):
        if within := [point for point in chosen if all(low < value < high for value in point.values())]:
            yield arguments | _columns(within, replace(example, dtype=dtype), rank)


def _varied_numbers(numbers: Arguments) -> Arguments:
    """Other numbers in the same order, none of them 0 or 1 and no two alike: those would hide a term."""
    plain = {name: value for name, value in numbers.items() if type(value) in (int, float)}
    varied = {}
    for index, name in enumerate(sorted(plain, key=plain.__getitem__)):
        value = plain[name]
        varied[name] = value + 2 + index if isinstance(value, int) else value * 1.25 + 0.125 * (index + 1)
    return varied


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
    """By point. Empty unless there is one number for each."""
    columns = {name: tensor for name, tensor in trial.tensors.items() if name in scope.used}
    shapes = {tensor.shape for tensor in columns.values()}
    if not isinstance(trial.result, Tensor) or not trial.result.values or shapes != {trial.result.shape}:
        return {}
    rows = zip(*(tensor.values or () for tensor in columns.values()), strict=True)
    found = zip(rows, trial.result.values, strict=True)
    return {tuple(zip(columns, row, strict=True)): got for row, got in found}
