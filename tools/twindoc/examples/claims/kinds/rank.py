"""That an input takes a number of axes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from twindoc.examples.claims.claim import Claim, broken, refused
from twindoc.examples.claims.probing.calls import Arguments, Call, Probe, Trial
from twindoc.examples.claims.probing.changes import changed, ones
from twindoc.examples.claims.probing.snippet import snippet
from twindoc.examples.claims.reading.conditions import ALWAYS
from twindoc.examples.claims.reading.page import Page
from twindoc.examples.claims.reading.plain import clause_before, pattern
from twindoc.examples.claims.reading.shapes import is_open_ended, ranks, shapes
from twindoc.examples.claims.verdicts import TRUE, Judgement, false
from twindoc.library.worker.values import Tensor
from twindoc.project.messages import Text

_BLAMES_RANK = pattern(r"dim|rank|\d-?D\b|axes|format|维")
_NOT_A_TENSOR = pattern(r"int|float|bool|str|list|tuple|sequence")
_ANY_RANK = pattern(r"任意|不限|多维|更高维|\b(?:any|arbitrary|N-?D|N-dimensional)\b")
_GOES_ON = pattern(
    r"(?:tensor|张量|数组|array|input)s?(?:[会将则被视]| (?:is|are|will|counts?|gives?|becomes?)\b)"
)
_OPENS_WITH_SHAPE = pattern(r"(?:输入|张量|其|的|一个|\b(?:an?|the|its|input|tensor|array|of|with)\b| )*")
_SCALAR = pattern(r"标量|scalar")
_ONLY = pattern(r"(?:仅|只)(?:支持|能|接受|可)|\bonly\b")
_SPEAKS_OF_PARTS = pattern(
    r"列表|元组|输出|返回|转换|\b(?:list|tuple|outputs?|returns?|result)\b"
    r"|(?:元素|\belements?\b).*(?:\d[ -]?D|维|dimension)"
)


@dataclass(eq=False)
class Rank(Claim):
    """An op may take more than one rank that is named. A list of ranks, or one after "only", is a limit."""

    parameter: str
    rank: int
    listed: list[int]
    is_limit: bool
    is_remark: bool  # as in "a 0-D Tensor counts as 1-D", which leaves other ranks open

    topic = "rank"

    @classmethod
    def read(cls, page: Page) -> Iterator[Claim]:
        for passage in page.inputs:
            if passage.entry and _NOT_A_TENSOR.match(passage.entry.type):
                continue
            for text, condition in passage.statements:
                found = {} if _SPEAKS_OF_PARTS.search(text.text) else ranks(text.text)
                is_only = bool(_ONLY.search(text.text[: min(found.values(), default=0)][-12:]))
                is_closed = (is_only or len(found) > 1) and not is_open_ended(text.text)
                is_remark = bool(_GOES_ON.search(text.text))
                if not found and not _SPEAKS_OF_PARTS.search(text.text):
                    found = _ranks_of_shapes(text.text)
                for rank, place in found.items():
                    is_limit = is_closed and not is_remark and rank == max(found)
                    offset = text.offsets[place]
                    yield cls(page, offset, condition, passage.name, rank, list(found), is_limit, is_remark)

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
        for trial in trials:
            if trial.ran and trial.probe.control_of and self.rank + 1 not in self._every_listed:
                return self._also_takes(trial.probe, trial.arguments)
        own = [trial for trial in trials if not trial.probe.control_of]
        refusals = [trial for trial in own if self._is_refusal(trial)]
        if refusals and not any(trial.ran for trial in own):
            name, rank = self.parameter or "input", self.rank
            return refused(
                Text(f"{name} is said to be {rank}-D", f"文档称 {name} 可以是 {rank} 维"), refusals[0]
            )
        is_last = self.condition == ALWAYS and self.rank == max(self.listed)  # to say it only once
        if is_last and not self.is_remark and all(self._disagrees(trial.call) for trial in own):
            return self._also_takes(own[0].probe, own[0].call.arguments)
        return TRUE if any(trial.ran for trial in own) else broken(own)

    def _disagrees(self, call: Call) -> bool:
        """Does the example itself pass a rank that the page does not name?"""
        return self._rank_in(call, call.arguments) not in self._every_listed

    def _rank_in(self, call: Call, arguments: Arguments) -> int:
        return len(arguments[self.page.argument(self.parameter, call)].shape)

    def _also_takes(self, probe: Probe, arguments: Arguments) -> Judgement:
        name, other = self.parameter or "input", self._rank_in(probe.call, arguments)
        listed = [str(each) for each in self.listed]
        reason = Text(
            f"{name} is said to have {' or '.join(listed)} axes, but a call with {other} runs",
            f"文档称 {name} 为 {' 或 '.join(listed)} 维，但传入 {other} 维也能运行",
        )
        return false(reason, snippet(probe, arguments))

    def _is_refusal(self, trial: Trial) -> bool:
        """Other arguments may be tied to the rank, so there must be none, or the example must disagree."""
        call = trial.call
        name = self.page.argument(self.parameter, call)
        others = [value for key, value in (call.defaults | call.arguments).items() if key != name]
        stands_alone = not call.has_weights and all(isinstance(each, int | float | None) for each in others)
        blames_rank = bool(trial.errors) and all(map(_BLAMES_RANK.search, trial.errors))
        disagrees = self._rank_in(call, call.arguments) not in self._said and not self.is_remark
        return not trial.ran and blames_rank and (stands_alone or disagrees)

    @property
    def _texts(self) -> list[str]:
        passages = [each for each in self.page.inputs if each.name == self.parameter]
        return [each.text.text for passage in passages for each in passage.statements]

    @property
    def _said(self) -> set[int]:
        """The ranks that the page allows in so many words."""
        if any(map(_ANY_RANK.search, self._texts)):
            return set(range(64))
        if any(map(is_open_ended, self._texts)):
            return set(range(min(self.listed), 64))
        named = {rank for text in self._texts for rank in ranks(text)} or {*self.listed, *self._shown}
        return named | {0} if any(map(_SCALAR.search, self._texts)) else named

    @property
    def _shown(self) -> set[int]:
        """Those of the shapes that it gives."""
        stated = [axes for text in self._texts for axes, _ in shapes(text)]
        return {rank for axes in stated for rank in range(9) if axes.laid_over([1] * rank) is not None}

    @property
    def _every_listed(self) -> set[int]:
        return self._said | self._shown


def _ranks_of_shapes(text: str) -> dict[int, int]:
    """`[N, C, H, W]` says 4-D, if the sentence says nothing before it that might narrow it."""
    found = list(shapes(text))
    if not found or not _OPENS_WITH_SHAPE.fullmatch(clause_before(text, found[0][1])):
        return {}
    is_fixed = all(axes.laid_over([1] * 64) is None for axes, _ in found)
    has_several = any(len(axes.names) > 1 for axes, _ in found)  # [1] and [N] are often loosely meant
    return {len(axes.names): place for axes, place in found} if is_fixed and has_several else {}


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
