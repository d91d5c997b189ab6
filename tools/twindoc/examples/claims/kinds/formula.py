"""That an elementwise op computes the formula on its page."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from twindoc.examples.claims.claim import Claim, broken, with_controls
from twindoc.examples.claims.formula_claim import FLOAT64_RESIDUE, FormulaClaim, agree, residue_among
from twindoc.examples.claims.maths.equations import Equation
from twindoc.examples.claims.maths.parser import Scope, Term, Unreadable, parse
from twindoc.examples.claims.maths.points import Point, evaluate, points
from twindoc.examples.claims.probing.calls import Arguments, Call, Probe, Trial
from twindoc.examples.claims.probing.changes import varied_numbers, without_options
from twindoc.examples.claims.probing.snippet import snippet
from twindoc.examples.claims.reading.formulas import formulas
from twindoc.examples.claims.reading.page import Page
from twindoc.examples.claims.reading.plain import pattern
from twindoc.examples.claims.recasting import allowed_dtypes
from twindoc.examples.claims.symbols import argument_of, names_result
from twindoc.examples.claims.verdicts import TRUE, Cause, Judgement, false, unverified
from twindoc.library.worker.values import Tensor
from twindoc.project.messages import Text

_DOMAINS = ((-math.inf, math.inf), (0, math.inf), (0, 1))  # for ops that refuse what is outside theirs
_LARGEST_FLOAT32 = 3.4e38
# The page may have said where the op gives no number.
_LIMITS_INPUT = pattern(
    r"[正负][数值]|非[负零]|[大小]于|范围|区间|定义域|[<>≤≥]"
    r"|\b(?:nan|inf|positive|(?:non-?)?negative|non-?zero|greater|less|between|range|domain|interval)\b"
)


@dataclass(eq=False)
class Elementwise(FormulaClaim):
    has_rival: bool  # another formula is given for the result under the same condition

    @classmethod
    def read(cls, page: Page) -> Iterator[Claim]:
        every = [each for each in formulas(page) if _takes_names(each.equation)]
        found = [each for each in every if names_result(each.equation.name, page)]
        if not found and every and every[-1].is_displayed:
            name, _, arguments, _ = every[-1].equation
            is_lone_letter = len(every) == 1 and name in ("z", "y_hat") and name not in page.names
            if arguments == [["x"]] or is_lone_letter:  # `SoftShrinkage(x) = …` for softshrink
                found = every[-1:]
        for formula in found:
            rivals = [each for each in found if each.offset != formula.offset and each.is_displayed]
            has_rival = any(each.condition == formula.condition for each in rivals)
            if formula.is_displayed or any(token[0].isalpha() for token in formula.equation.right):
                yield cls(page, formula.offset, formula.condition, formula, has_rival)

    def parse(self, call: Call) -> tuple[Term, Scope]:
        helpers = [
            each.equation for each in formulas(self.page) if each.equation.name != self.formula.equation.name
        ]
        scope = Scope(lambda symbol: argument_of(symbol, self.page, call), helpers, has_indices=False)
        return parse(self.formula.equation.right, scope), scope

    def probes(self, call: Call) -> Iterator[Probe]:
        """For the example's numbers and for others: all the points, and then some of them backwards."""
        try:
            term, scope = self.parse(call)
        except Unreadable:
            return
        variables = [name for name in call.tensors if name in scope.used]
        if not isinstance(call.result, Tensor) or not call.result.is_dense or not variables:
            return
        own = without_options(call, but=[*scope.used, self.condition.parameter])
        if "none" in self.page.choices.get("reduction", ()) and self.condition.parameter != "reduction":
            own["reduction"] = "none"
        numbers = {
            name: call.value(name) for name in sorted(scope.used - {*variables, self.condition.parameter})
        }
        for arguments in (own, own | varied_numbers(numbers)):
            constants = call.defaults | call.numbers(arguments)
            every = points(variables, scope.branches, constants)
            every = [point for point in every if evaluate(term, constants | point) is not None]
            probe = Probe(call, list(self._variants(call, arguments, every)), wants_values=True)
            yield probe
            some = list(self._variants(call, arguments, every[::-2]))
            yield Probe(call, some, wants_values=True, control_of=probe)

    def _variants(self, call: Call, arguments: Arguments, chosen: list[Point]) -> Iterator[Arguments]:
        example = call.tensors[call.main_input]
        listed = allowed_dtypes(self.page, call, call.main_input)
        takes_floats = "float" in example.dtype or not listed or any("float" in each for each in listed)
        if not takes_floats:
            chosen = [{name: int(value) for name, value in point.items()} for point in chosen]
        dtypes = ["float64", "float32"] if takes_floats else [example.dtype]
        ranks = sorted({1, max(1, len(example.shape))})
        for low, high in _DOMAINS:
            within = [point for point in chosen if all(low < value < high for value in point.values())]
            if within:
                for dtype, rank in product(dtypes, ranks):
                    yield arguments | _columns(within, replace(example, dtype=dtype), rank)

    def judge(self, trials: list[Trial]) -> Judgement:
        pairs = [(whole, part) for whole, part in with_controls(trials) if whole.ran and part and part.ran]
        if not pairs:
            return broken(trials)
        if any(trial.is_random for trial in trials):
            return unverified(Cause.RANDOM)
        judgements = [self._compared(whole, part) for whole, part in pairs]
        doubts = [each for each in judgements if each and each != TRUE]
        if doubts:
            return min(doubts, key=lambda each: each.cause is Cause.PRECISION)  # a counter-example says more
        return TRUE if TRUE in judgements else broken(trials)

    def _compared(self, whole: Trial, part: Trial) -> Judgement | None:
        """None if the formula is defined at none of the points."""
        term, scope = self.parse(whole.call)
        results, again = _results(whole, scope), _results(part, scope)
        residue = residue_among(results.values())
        is_repeated = all(agree(results.get(point, got), got, residue) for point, got in again.items())
        if not (results and again and is_repeated):
            return unverified(Cause.NOT_ELEMENTWISE)
        constants = whole.call.defaults | whole.call.numbers(whole.arguments)
        rows = []
        for point, got in results.items():
            said = evaluate(term, constants | dict(point))
            if said is not None and not (math.isinf(got) and abs(said) > _LARGEST_FLOAT32):
                rows.append((dict(point), said, got))
        residue = residue_among(said for _, said, _ in rows)
        wrong = [row for row in rows if not agree(*row[1:], residue)]
        if wrong:
            return self._refuted(whole, *min(wrong, key=lambda row: not math.isfinite(row[2])))
        # So small a difference is an error in float64, unless the op works in float32 within.
        is_precise = isinstance(whole.result, Tensor) and whole.result.dtype == "float64"
        if is_precise and not all(agree(said, got, FLOAT64_RESIDUE) for _, said, got in rows):
            return unverified(Cause.PRECISION)
        return TRUE if rows else None

    def _refuted(self, trial: Trial, point: Point, said: float, got: float) -> Judgement:
        has_domain = any(_LIMITS_INPUT.search(passage.text.text) for passage in self.page.passages)
        if self.has_rival or (has_domain and not math.isfinite(got)):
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
    """By point. Empty unless there is one number for each."""
    columns = {name: tensor for name, tensor in trial.tensors.items() if name in scope.used}
    result = trial.result
    if not isinstance(result, Tensor) or not result.values:
        return {}
    if any(result.shape != tensor.shape for tensor in columns.values()):
        return {}
    rows = zip(*(tensor.values or () for tensor in columns.values()), strict=True)
    found = zip(rows, result.values, strict=True)
    return {tuple(zip(columns, row, strict=True)): got for row, got in found}
