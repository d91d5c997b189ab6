"""That each element of the result is what a formula in indices says, as in `out[i, j] = x[j, i]`."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice, product
from typing import Any, NamedTuple

from twindoc.examples.claims.claim import Claim, false
from twindoc.examples.claims.formula_claim import FormulaClaim, Sample, disagreeing
from twindoc.examples.claims.inputs import Inputs
from twindoc.examples.claims.maths.parser import Scope, Term, evaluate, parse
from twindoc.examples.claims.probing.calls import Arguments, ExampleCall, Probe, Trial
from twindoc.examples.claims.probing.changes import cast
from twindoc.examples.claims.reading.formulas import definitions, formulas, names_result
from twindoc.examples.claims.reading.page import Page
from twindoc.examples.claims.verdicts import TRUE, Judgement
from twindoc.language.tex import is_name
from twindoc.library.worker.values import Tensor
from twindoc.project.messages import Text

_MOST_ELEMENTS = 600  # of an input
_MOST_PLACES = 6000  # in the result
_DISTINCT, _STRIDE, _SHIFT = 101, 37, 11  # primes: values repeat late, and differ between inputs


class Sides(NamedTuple):
    indices: list[Term]
    value: Term
    free: dict[str, int]  # each running index, with an axis of the result that it runs along
    used: set[str]


class Indexing(FormulaClaim):
    """It is tried wherever every index, on both sides, is within its tensor."""

    @classmethod
    def read(cls, page: Page) -> Iterator[Claim]:
        for equation, offset, condition, _ in formulas(page):
            if equation.bracket == "[" and names_result(equation.name, page):
                yield cls(page, offset, condition, "", equation)

    def parse(self, call: ExampleCall) -> Sides:
        known = {*Inputs(self.page, call).readings(call.arguments)[0], *call.tensors, *call.defaults}
        taken = known | {each.name for each in definitions(self.page)}
        free = {
            token: axis
            for axis, tokens in enumerate(self.equation.arguments)
            for token in tokens
            if is_name(token) and len(token) == 1 and token not in taken
        }
        scope = Scope({name: name for name in (*known, *free)}.get, definitions(self.page))
        indices = [parse(tokens, scope) for tokens in self.equation.arguments]
        return Sides(indices, parse(self.equation.right, scope), free, scope.used)

    def probes(self, call: ExampleCall) -> Iterator[Probe]:
        used = self.parse(call).used
        own = replace(call, arguments=call.without_options(but=[*used, self.condition.parameter]))
        if names := [name for name in own.tensors if name in used]:
            for probe in Inputs(self.page, own).resized():
                if small := [each for each in probe.variants if all(_is_small(each[name]) for name in names)]:
                    yield Probe(own, [_numbered(each, names) for each in small], wants_values=True)

    def compare(self, trial: Trial) -> Judgement | None:
        """Of a tuple of results, the first is meant."""
        is_tuple = isinstance(trial.result, list)
        code, result = ("out[0]", trial.result[0]) if is_tuple else ("out", trial.result)
        sides = self.parse(trial.call)
        if not isinstance(result, Tensor) or not result.values or len(result.shape) != len(sides.indices):
            return None
        values = Inputs(self.page, trial.call).readings(trial.arguments)[0]
        values |= {name: _by_index(tensor) for name, tensor in trial.tensors.items() if tensor.values}
        elements, samples = _by_index(result), []
        places = product(*(range(result.shape[axis]) for axis in sides.free.values()))
        for place in islice(places, _MOST_PLACES):
            here = values | dict(zip(sides.free, place, strict=True))
            index, said = tuple(evaluate(term, here) for term in sides.indices), evaluate(sides.value, here)
            if said is not None and index in elements:
                samples.append(Sample(index, said, elements[index]))
        if not (wrong := disagreeing(samples)):
            return TRUE if samples else None
        code, said, got = f"{code}{list(map(int, wrong[0].place))}", wrong[0].said, wrong[0].got
        reason = Text(
            f"the formula gives {said:.6g} for {code}, but the op gives {got:.6g}",
            f"按公式 {code} 应为 {said:.6g}，算子的结果却是 {got:.6g}",
        )
        return false(reason, trial.probe, trial.arguments, code)


def _is_small(value: Any) -> bool:
    return isinstance(value, Tensor) and value.is_dense and 0 < value.size <= _MOST_ELEMENTS


def _numbered(arguments: Arguments, names: list[str]) -> Arguments:
    """Neighbours get unlike values. Integers after the first tensor are indices, and stay."""
    numbered = dict(arguments)
    for position, name in enumerate(names):
        tensor = arguments[name]
        if not position or "float" in tensor.dtype:
            lowest = -(_DISTINCT // 2) if "float" in tensor.dtype else 0
            steps = islice(count(_SHIFT * position + 1, _STRIDE), tensor.size)
            values = tuple(lowest + step % _DISTINCT for step in steps)
            numbered |= cast({name: replace(tensor, values=values, kept=None)}, [name], tensor.dtype)
    return numbered


def _by_index(tensor: Tensor) -> Any:
    """With no axes, its one number."""
    elements = dict(zip(product(*map(range, tensor.shape)), tensor.values or (), strict=True))
    return elements.get((), elements)
