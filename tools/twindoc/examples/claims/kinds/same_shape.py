"""That the result has the shape of an input."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from twindoc.examples.claims.claim import Claim, ResultClaim
from twindoc.examples.claims.probing.calls import Call, Probe, Trial
from twindoc.examples.claims.reading.likeness import SHAPE, likenesses
from twindoc.examples.claims.reading.page import FLATTENS, Page
from twindoc.examples.claims.resizing import Inputs
from twindoc.library.worker.values import Tensor
from twindoc.project.messages import Text


@dataclass(eq=False)
class SameShape(ResultClaim):
    source: str

    topic = "shape"
    words = rf"{SHAPE}|维|广播|broadcast|标量|scalar|空|empty|{FLATTENS}"
    shown = "shape"

    @classmethod
    def read(cls, page: Page) -> Iterator[Claim]:
        for passage, condition, offset, source in likenesses(page, SHAPE):
            yield cls(page, offset, condition, passage, source)

    @property
    def name(self) -> str:
        return f"shape({self.subject})=shape({self.source or 'input'})"

    def probes(self, call: Call) -> Iterator[Probe]:
        if self.page.argument(self.source, call):
            yield from Inputs(self.page, call).resized()

    def holds(self, trial: Trial, result: Tensor) -> bool:
        return any(each.shape == result.shape for each in self.source_tensors(self.source, trial))

    def complaint(self, trial: Trial, result: Tensor) -> Text:
        name = self.page.argument(self.source, trial.call)
        given, got = list(trial.tensors[name].shape), list(result.shape)
        return Text(
            f"the result is said to have the shape of {name}, but it is {got} where {name} is {given}",
            f"文档称结果的形状与 {name} 相同，但 {name} 的形状为 {given} 时，结果的形状为 {got}",
        )
