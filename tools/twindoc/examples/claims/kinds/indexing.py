"""That each element of the result is what a formula in indices says, as in `out[i, j] = x[j, i]`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, product
from typing import Any

from twindoc.examples.claims.claim import Claim, broken
from twindoc.examples.claims.kinds.formula import agree
from twindoc.examples.claims.maths.parser import Scope, Term, Unreadable, parse
from twindoc.examples.claims.maths.points import evaluate
from twindoc.examples.claims.maths.tokens import is_name
from twindoc.examples.claims.probing.calls import Call, Probe, Trial
from twindoc.examples.claims.probing.changes import changed, without_options
from twindoc.examples.claims.probing.snippet import snippet
from twindoc.examples.claims.reading.formulas import Formula, formulas
from twindoc.examples.claims.reading.page import Page
from twindoc.examples.claims.resizing import Inputs
from twindoc.examples.claims.symbols import names_result
from twindoc.examples.claims.verdicts import TRUE, Cause, Judgement, false, unverified
from twindoc.library.worker.values import Tensor
from twindoc.project.messages import Text

_MOST_ELEMENTS = 600


@dataclass(eq=False)
class Indexing(Claim):
    """It is tried wherever every index, on both sides, is within its tensor."""

    formula: Formula

    topic = "formula"

    @classmethod
    def read(cls, page: Page) -> Iterator[Claim]:
        for formula in formulas(page):
            if formula.equation.bracket == "[" and names_result(formula.equation.name, page):
                yield cls(page, formula.offset, formula.condition, formula)

    @property
    def name(self) -> str:
        return f"formula({self.formula.equation.name})={self.formula.mark}"

    def _parse(self, call: Call) -> tuple[dict[str, int], Scope, Term]:
        """The free indices, each with an axis that it runs along; and the two sides' difference in parts."""
        equation = self.formula.equation
        helpers = [each.equation for each in formulas(self.page) if each is not self.formula]
        axes = Inputs(self.page, call).lengths(call.arguments)[0]
        known = {*call.tensors, *call.defaults, *call.numbers(call.arguments), *axes}
        taken = known | {each.name for each in helpers}
        free = {
            token: axis
            for axis, tokens in enumerate(equation.arguments)
            for token in tokens
            if is_name(token) and len(token) == 1 and token not in taken
        }
        scope = Scope(lambda name: name if name in known or name in free else None, helpers)
        indices = [parse(tokens, scope) for tokens in equation.arguments]
        right = parse(equation.right, scope)
        return (
            free,
            scope,
            lambda values: ([evaluate(each, values) for each in indices], evaluate(right, values)),
        )

    def probes(self, call: Call) -> Iterator[Probe]:
        try:
            used = self._parse(call)[1].used
        except Unreadable:
            return
        if not call.gives_tensors or not all(
            name in call.arguments or call.value(name) is not None for name in used & {*call.defaults}
        ):
            return
        own = replace(call, arguments=without_options(call, but=[*used, self.condition.parameter]))
        names = [name for name in own.tensors if name in used]
        for probe in Inputs(self.page, own).resized() if names else ():
            small = [each for each in probe.variants if all(_is_small(each[name]) for name in names)]
            if small:
                yield Probe(own, [changed(each, names, _Numbering()) for each in small], wants_values=True)

    def without_trials(self, calls: list[Call]) -> Judgement:
        try:
            for call in calls:
                if call.gives_tensors:
                    self._parse(call)
        except Unreadable as error:
            return unverified(Cause.FORMULA, str(error))
        return super().without_trials(calls)

    def judge(self, trials: list[Trial]) -> Judgement:
        ran = sorted((trial for trial in trials if trial.ran), key=lambda trial: len(repr(trial.arguments)))
        if any(trial.is_random for trial in ran):
            return unverified(Cause.RANDOM)
        compared = 0
        for trial in ran:
            for code, said, got in self._elements(trial):
                compared += 1
                if not agree(said, got):
                    reason = Text(
                        f"the formula gives {said:.6g} for {code}, but the op gives {got:.6g}",
                        f"按公式 {code} 应为 {said:.6g}，算子的结果却是 {got:.6g}",
                    )
                    return false(reason, snippet(trial.probe, trial.arguments, code))
        return TRUE if compared else unverified(Cause.UNCLEAR) if ran else broken(trials)

    def _elements(self, trial: Trial) -> Iterator[tuple[str, float, float]]:
        """The code that gets at each, what the formula says of it, and what it is. Of a tuple, the first."""
        call, is_tuple = trial.call, isinstance(trial.result, list)
        result = trial.result[0] if is_tuple and trial.result else trial.result
        if not isinstance(result, Tensor) or len(result.shape) != len(self.formula.equation.arguments):
            return
        if not result.values or result.size > 10 * _MOST_ELEMENTS:
            return
        free, _, sides = self._parse(call)
        values = (
            call.defaults
            | call.numbers(trial.arguments)
            | Inputs(self.page, call).lengths(trial.arguments)[0]
        )
        values |= {
            name: _nested(each.values, each.shape) for name, each in trial.tensors.items() if each.values
        }
        elements = dict(zip(product(*map(range, result.shape)), result.values, strict=True))
        for at in product(*(range(result.shape[axis]) for axis in free.values())):
            index, said = sides(values | dict(zip(free, at, strict=True)))
            if said is not None and tuple(index) in elements:
                yield (
                    f"out{'[0]' if is_tuple else ''}{[int(each) for each in index]}",
                    said,
                    elements[tuple(index)],
                )


class _Numbering:
    """Gives every element a value of its own. Whole numbers are left as they are in all but the first tensor."""

    def __init__(self) -> None:
        self._numbers = count(1)
        self._is_first = True

    def __call__(self, tensor: Tensor) -> Tensor:
        is_data, self._is_first = self._is_first or "float" in tensor.dtype, False
        if not is_data:
            return tensor
        values = tuple(next(self._numbers) * 37 % 601 for _ in range(tensor.size))
        return replace(tensor, values=values, kept=None)


def _is_small(value: Any) -> bool:
    return isinstance(value, Tensor) and value.is_dense and value.size <= _MOST_ELEMENTS


def _nested(values: Sequence[float], shape: Sequence[int]) -> Any:
    if not shape:
        return values[0]
    step = len(values) // shape[0]
    return [_nested(values[start : start + step], shape[1:]) for start in range(0, len(values), step)]
