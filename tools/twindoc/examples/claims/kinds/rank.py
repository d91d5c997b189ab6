"""That an input takes a number of axes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from twindoc.examples.claims.claim import Claim, broken, false, refused
from twindoc.examples.claims.probing.calls import Arguments, ExampleCall, Probe, Trial
from twindoc.examples.claims.probing.changes import changed, ones
from twindoc.examples.claims.reading.conditions import ALWAYS
from twindoc.examples.claims.reading.page import Page
from twindoc.examples.claims.reading.plain import clause_before, pattern
from twindoc.examples.claims.reading.shapes import AT_LEAST, ranks, shapes
from twindoc.examples.claims.verdicts import TRUE, Judgement
from twindoc.library.worker.values import Tensor
from twindoc.project.messages import Text

_BLAMES_RANK = pattern(r"dim|rank|\d-?D\b|axes|format|维")
_NOT_A_TENSOR = pattern(r"int|float|bool|str|list|tuple|sequence")
_ANY_RANK = pattern(r"任意|不限|多维|更高维|\b(?:any|arbitrary|N-?D|N-dimensional)\b")
# As in "a 0-D Tensor counts as 1-D", which leaves other ranks open.
_REMARK = pattern(
    r"(?:tensor|张量|数组|array|input)s?(?:[会将则被视]| (?:is|are|will|counts?|gives?|becomes?)\b)"
)
_OPENS_WITH_SHAPE = pattern(r"(?:输入|张量|其|的|一个|\b(?:an?|the|its|input|tensor|array|of|with)\b| )*")
_ONLY_REACH = 12  # characters before the rank
_EVERY_RANK = range(64)
_SCALAR = pattern(r"标量|scalar")
_ONLY = pattern(r"(?:仅|只)(?:支持|能|接受|可)|\bonly\b")
_SPEAKS_OF_PARTS = pattern(
    r"列表|元组|输出|返回|转换|\b(?:list|tuple|outputs?|returns?|result)\b"
    r"|(?:元素|\belements?\b).*(?:\d[ -]?D|维|dimension)"
)


@dataclass(eq=False)
class Rank(Claim):
    """An op may take more than one rank that is named. A list of ranks, or one after "only", is a limit."""

    rank: int
    listed: list[int]
    sentence: str

    topic = "rank"

    @classmethod
    def read(cls, page: Page) -> Iterator[Claim]:
        for excerpt in (each for each in page.inputs if not _NOT_A_TENSOR.match(each.type)):
            for line, condition in excerpt.assertions:
                found = {} if _SPEAKS_OF_PARTS.search(line.text) else _stated_ranks(line.text)
                for rank, place in found.items():
                    yield cls(page, line.offsets[place], condition, excerpt.name, rank, [*found], line.text)

    @property
    def name(self) -> str:
        return f"rank({self.label})={self.rank}"

    def probes(self, call: ExampleCall) -> Iterator[Probe]:
        name = self.argument(call)
        if not isinstance(tensor := call.arguments.get(name), Tensor):
            return
        is_shown = len(tensor.shape) == self.rank
        if is_shown or tensor.is_dense:
            more = _at_rank(call, name, self.rank + 1) if tensor.is_dense and self._is_limit() else []
            own = [call.arguments] if is_shown else _at_rank(call, name, self.rank)
            yield Probe(call, own, control=Probe(call, more) if more else None)

    def _is_limit(self) -> bool:
        named = ranks(self.sentence)
        is_only = _ONLY.search(self.sentence[: min(named.values(), default=0)][-_ONLY_REACH:])
        is_closed = (is_only or len(named) > 1) and not _REMARK.search(self.sentence)
        return bool(is_closed) and self.rank == max(self.listed) and self.rank + 1 not in self._allowed()

    def judge(self, trials: list[Trial]) -> Judgement:
        for trial in trials:
            if trial.control and trial.control.ran:
                return self._also_takes(trial.probe, trial.control.arguments)
        has_run, refusal = any(trial.ran for trial in trials), next(filter(self._is_refusal, trials), None)
        if refusal and not has_run:
            return refused(self.label, Text(f"be {self.rank}-D", f"可以是 {self.rank} 维"), refusal)
        is_last = self.condition == ALWAYS and self.rank == max(self.listed)  # to say it only once
        if is_last and all(self._disagrees(trial.call, self._allowed()) for trial in trials):
            return self._also_takes(trials[0].probe, trials[0].call.arguments)
        return TRUE if has_run else broken(trials)

    def _disagrees(self, call: ExampleCall, allowed: set[int]) -> bool:
        """Does the example itself pass a rank that the page does not allow?"""
        own = len(call.tensors[self.argument(call)].shape)
        return own not in allowed and not _REMARK.search(self.sentence)

    def _also_takes(self, probe: Probe, arguments: Arguments) -> Judgement:
        other, listed = len(arguments[self.argument(probe.call)].shape), list(map(str, self.listed))
        reason = Text(
            f"{self.label} is said to have {' or '.join(listed)} axes, but a call with {other} runs",
            f"文档称 {self.label} 为 {' 或 '.join(listed)} 维，但传入 {other} 维也能运行",
        )
        return false(reason, probe, arguments)

    def _is_refusal(self, trial: Trial) -> bool:
        """Other arguments may be tied to the rank, so there must be none, or the example must disagree."""
        call, name = trial.call, self.argument(trial.call)
        others = [value for key, value in (call.defaults | call.arguments).items() if key != name]
        stands_alone = not call.has_weights and all(isinstance(each, int | float | None) for each in others)
        blames_rank = bool(trial.errors) and all(map(_BLAMES_RANK.search, trial.errors))
        return blames_rank and (stands_alone or self._disagrees(call, self._allowed(with_shapes=False)))

    def _allowed(self, with_shapes: bool = True) -> set[int]:
        """By all that the page says of the input."""
        allowed = set(self.listed)
        own = (excerpt for excerpt in self.page.inputs if excerpt.name == self.parameter)
        for text in (line.text for excerpt in own for line, _ in excerpt.assertions):
            allowed.update(ranks(text), [0] if _SCALAR.search(text) else [])
            if _ANY_RANK.search(text):
                allowed.update(_EVERY_RANK)
            if AT_LEAST.search(text):
                allowed.update(_EVERY_RANK[min(self.listed) :])
            if with_shapes:
                allowed.update(*(filter(axes.has_rank, _EVERY_RANK) for axes, _ in shapes(text)))
        return allowed


def _stated_ranks(text: str) -> dict[int, int]:
    """Each with its place. `[N, C, H, W]` says 4-D too, if nothing before it might narrow it."""
    if named := ranks(text):
        return named
    found = list(shapes(text))
    if not found or not _OPENS_WITH_SHAPE.fullmatch(clause_before(text, found[0][1])):
        return {}
    is_fixed = not any(axes.has_rank(_EVERY_RANK[-1]) for axes, _ in found)
    has_several = any(len(axes) > 1 for axes, _ in found)  # [1] and [N] are often loosely meant
    return {len(axes): place for axes, place in found} if is_fixed and has_several else {}


def _at_rank(call: ExampleCall, name: str, rank: int) -> list[Arguments]:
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
