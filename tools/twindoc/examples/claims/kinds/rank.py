"""That an input takes a number of axes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from twindoc.examples.claims.claim import Claim, broken, refused
from twindoc.examples.claims.probing.calls import Arguments, Call, Probe, Trial
from twindoc.examples.claims.probing.changes import changed, ones
from twindoc.examples.claims.probing.snippet import snippet
from twindoc.examples.claims.reading.page import Page
from twindoc.examples.claims.reading.plain import pattern
from twindoc.examples.claims.reading.shapes import is_open_ended, ranks
from twindoc.examples.claims.verdicts import TRUE, Judgement, false
from twindoc.library.worker.values import Tensor
from twindoc.project.messages import Text

_BLAMES_RANK = pattern(r"dim|rank|\d-?D\b|axes|维")
_NOT_A_TENSOR = pattern(r"int|float|bool|str|list|tuple|sequence")
_ONLY = pattern(r"(?:仅|只)(?:支持|能|接受|可)|\bonly\b")
_SPEAKS_OF_PARTS = pattern(
    r"元素|列表|元组|输出|返回|转换|\b(?:elements?|list|tuple|outputs?|returns?|result)\b"
)


@dataclass(eq=False)
class Rank(Claim):
    """An op may take more than its page promises, unless the page says "only"."""

    parameter: str
    rank: int
    listed: list[int]
    is_limit: bool

    topic = "rank"
    conclusive = "pass"

    @classmethod
    def read(cls, page: Page) -> Iterator[Claim]:
        for passage in page.inputs:
            if passage.entry and _NOT_A_TENSOR.match(passage.entry.type):
                continue
            for text, condition in passage.statements:
                found = {} if _SPEAKS_OF_PARTS.search(text.text) else ranks(text.text)
                is_only = bool(_ONLY.search(text.text[: min(found.values(), default=0)][-12:]))
                for rank, place in found.items():
                    is_limit = is_only and rank == max(found) and not is_open_ended(text.text)
                    yield cls(page, text.offsets[place], condition, passage.name, rank, list(found), is_limit)

    @property
    def name(self) -> str:
        return f"rank({self.parameter or 'input'})={self.rank}"

    def probes(self, call: Call) -> Iterator[Probe]:
        name = self.page.argument(self.parameter, call)
        if not name or not isinstance(call.arguments[name], Tensor):
            return
        tensor = call.tensors[name]
        is_shown = len(tensor.shape) == self.rank
        if is_shown or tensor.is_dense:
            probe = Probe(call, [call.arguments] if is_shown else _at_rank(call, name, self.rank))
            yield probe
            if self.is_limit and tensor.is_dense:
                yield Probe(call, _at_rank(call, name, self.rank + 1), control_of=probe)

    def judge(self, trials: list[Trial]) -> Judgement:
        name, rank = self.parameter or "input", self.rank
        for trial in trials:
            if trial.ran and trial.probe.control_of:
                reason = Text(
                    f"{name} is said to have at most {rank} axes, but it takes {rank + 1}",
                    f"文档称 {name} 最多为 {rank} 维，实际也接受 {rank + 1} 维",
                )
                return false(reason, snippet(trial.probe, trial.arguments))
        trials = [trial for trial in trials if not trial.probe.control_of]
        if any(trial.ran for trial in trials):
            return TRUE
        if not trials or not all(map(self._is_refusal, trials)):
            return broken(trials)
        return refused(Text(f"{name} is said to be {rank}-D", f"文档称 {name} 可以是 {rank} 维"), trials[0])

    def _is_refusal(self, trial: Trial) -> bool:
        """Other arguments may be tied to the rank, so there must be none, or the example must disagree."""
        call = trial.call
        name = self.page.argument(self.parameter, call)
        others = [value for key, value in (call.defaults | call.arguments).items() if key != name]
        stands_alone = not call.has_weights and all(isinstance(each, int | float | None) for each in others)
        disagrees = len(call.tensors[name].shape) not in self._every_listed
        blames_rank = bool(trial.errors) and all(map(_BLAMES_RANK.search, trial.errors))
        return blames_rank and (stands_alone or disagrees)

    @property
    def _every_listed(self) -> set[int]:
        passages = [each for each in self.page.inputs if each.name == self.parameter]
        said = [each.text.text for passage in passages for each in passage.statements]
        if any(map(is_open_ended, said)):
            return set(range(min(self.listed), 64))
        return {rank for text in said for rank in ranks(text)}


def _at_rank(call: Call, name: str, rank: int) -> list[Arguments]:
    """Alone, with the tensors of its rank, and with all; axes come and go at either end."""
    old = len(call.tensors[name].shape)
    dense = [other for other, tensor in call.tensors.items() if tensor.is_dense]
    peers = [other for other in dense if len(call.tensors[other].shape) == old]
    variants = []
    for group in dict.fromkeys(map(tuple, (peers, [name], dense))):
        for at_front in (True, False):
            variants.append(changed(call.arguments, group, partial(_with_more_axes, rank - old, at_front)))
    return [*variants, changed(call.arguments, peers, partial(ones, shape=(4,) * rank))]


def _with_more_axes(number: int, at_front: bool, tensor: Tensor) -> Tensor:
    shape = tensor.shape
    if number < 0:
        return ones(tensor, shape[-number:] if at_front else shape[:number])
    return replace(tensor, shape=(1,) * number + shape if at_front else shape + (1,) * number)
