"""That each element of the result is what a formula in indices says, as in `out[i, j] = x[j, i]`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import Any, NamedTuple

from twindoc.examples.claims.claim import Claim, broken
from twindoc.examples.claims.formula_claim import FormulaClaim, agree, residue_among
from twindoc.examples.claims.maths.parser import Scope, Term, Unreadable, parse
from twindoc.examples.claims.maths.points import evaluate
from twindoc.examples.claims.probing.calls import Arguments, Call, Probe, Trial
from twindoc.examples.claims.probing.changes import cast, without_options
from twindoc.examples.claims.probing.snippet import snippet
from twindoc.examples.claims.reading.formulas import formulas
from twindoc.examples.claims.reading.page import Page
from twindoc.examples.claims.resizing import Inputs
from twindoc.examples.claims.symbols import names_result
from twindoc.examples.claims.verdicts import TRUE, Cause, Judgement, false, unverified
from twindoc.language.tex import is_name
from twindoc.library.worker.values import Tensor
from twindoc.project.messages import Text

_MOST_ELEMENTS = 600  # of an input


class Sides(NamedTuple):
    indices: list[Term]
    value: Term
    free: dict[str, int]  # each running index, with an axis of the result that it runs along
    used: set[str]


class Indexing(FormulaClaim):
    """It is tried wherever every index, on both sides, is within its tensor."""

    @classmethod
    def read(cls, page: Page) -> Iterator[Claim]:
        for formula in formulas(page):
            if formula.equation.bracket == "[" and names_result(formula.equation.name, page):
                yield cls(page, formula.offset, formula.condition, formula)

    def _values(self, call: Call, arguments: Arguments) -> dict[str, Any]:
        return call.numbers(arguments) | Inputs(self.page, call).lengths(arguments)[0]

    def parse(self, call: Call) -> Sides:
        equation = self.formula.equation
        helpers = [each.equation for each in formulas(self.page)]
        known = {*self._values(call, call.arguments), *call.tensors, *call.defaults}
        taken = known | {each.name for each in helpers}
        free = {
            token: axis
            for axis, tokens in enumerate(equation.arguments)
            for token in tokens
            if is_name(token) and len(token) == 1 and token not in taken
        }
        scope = Scope({name: name for name in (*known, *free)}.get, helpers)
        indices = [parse(tokens, scope) for tokens in equation.arguments]
        return Sides(indices, parse(equation.right, scope), free, scope.used)

    def probes(self, call: Call) -> Iterator[Probe]:
        try:
            used = self.parse(call).used
        except Unreadable:
            return
        own = replace(call, arguments=without_options(call, but=[*used, self.condition.parameter]))
        names = [name for name in own.tensors if name in used]
        if not (call.gives_tensors and names):
            return
        for probe in Inputs(self.page, own).resized():
            small = [each for each in probe.variants if all(_is_small(each[name]) for name in names)]
            if small:
                yield Probe(own, [_numbered(each, names) for each in small], wants_values=True)

    def judge(self, trials: list[Trial]) -> Judgement:
        ran = sorted((trial for trial in trials if trial.ran), key=lambda trial: len(repr(trial.arguments)))
        if not ran:
            return broken(trials)
        if any(trial.is_random for trial in ran):
            return unverified(Cause.RANDOM)
        judgement = unverified(Cause.UNCLEAR)
        for trial in ran:
            elements = list(self._elements(trial))
            residue = residue_among(said for _, said, _ in elements)
            for code, said, got in elements:
                if not agree(said, got, residue):
                    reason = Text(
                        f"the formula gives {said:.6g} for {code}, but the op gives {got:.6g}",
                        f"按公式 {code} 应为 {said:.6g}，算子的结果却是 {got:.6g}",
                    )
                    return false(reason, snippet(trial.probe, trial.arguments, code))
                judgement = TRUE
        return judgement

    def _elements(self, trial: Trial) -> Iterator[tuple[str, float, float]]:
        """The code that gets at each, what the formula says of it, and what it is. Of a tuple, the first."""
        code, result = "out", trial.result
        if isinstance(result, list) and result:
            code, result = "out[0]", result[0]
        sides = self.parse(trial.call)
        if not isinstance(result, Tensor) or not result.values or len(result.shape) != len(sides.indices):
            return
        values = self._values(trial.call, trial.arguments)
        for name, tensor in trial.tensors.items():
            if tensor.values:
                values[name] = _nested(tensor.values, tensor.shape)
        elements = dict(zip(product(*map(range, result.shape)), result.values, strict=True))
        places = product(*(range(result.shape[axis]) for axis in sides.free.values()))
        for place in islice(places, 10 * _MOST_ELEMENTS):
            here = values | dict(zip(sides.free, place, strict=True))
            found = [evaluate(term, here) for term in sides.indices]
            index = tuple(int(each) for each in found if each is not None and each.is_integer())
            said = evaluate(sides.value, here)
            if said is not None and index in elements:
                yield f"{code}{list(index)}", said, elements[index]


def _is_small(value: Any) -> bool:
    return isinstance(value, Tensor) and value.is_dense and 0 < value.size <= _MOST_ELEMENTS


def _numbered(arguments: Arguments, names: list[str]) -> Arguments:
    """Neighbours get unlike values. Integers after the first tensor are indices, and stay."""
    numbered = dict(arguments)
    for position, name in enumerate(names):
        tensor = arguments[name]
        if not position or "float" in tensor.dtype:
            lowest = -50 if "float" in tensor.dtype else 0
            values = tuple(lowest + (37 * index + 11 * position + 1) % 101 for index in range(tensor.size))
            numbered |= cast({name: replace(tensor, values=values, kept=None)}, [name], tensor.dtype)
    return numbered


def _nested(values: Sequence[float], shape: Sequence[int]) -> Any:
    if not shape:
        return values[0]
    step = len(values) // shape[0]
    return [_nested(values[start : start + step], shape[1:]) for start in range(0, len(values), step)]
