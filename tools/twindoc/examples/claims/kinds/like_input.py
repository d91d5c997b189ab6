"""That the result has the shape or the dtype of an input."""

from __future__ import annotations

from collections.abc import Iterator
from typing import ClassVar

from twindoc.api import dtypes
from twindoc.examples.claims.claim import Claim, ResultClaim
from twindoc.examples.claims.inputs import Inputs, in_every_dtype
from twindoc.examples.claims.probing.calls import ExampleCall, Probe, Trial
from twindoc.examples.claims.reading.likeness import DTYPE, SHAPE, likenesses
from twindoc.examples.claims.reading.page import FLATTENS, Page
from twindoc.library.worker.values import Tensor, tensors_in
from twindoc.project.messages import Text


class _LikeInput(ResultClaim):
    called: ClassVar[str]  # the words for what is the same

    @classmethod
    def read(cls, page: Page) -> Iterator[Claim]:
        for excerpt, (line, condition) in page.on_results():
            for source, place in likenesses(line.text, cls.called):
                if page.is_of_result(line.text, place) and page.may_be_input(source):
                    yield cls(page, line.offsets[place], condition, source, excerpt)

    @property
    def name(self) -> str:
        return f"{self.shown}({self.subject})={self.shown}({self.label})"

    def holds(self, trial: Trial, result: Tensor) -> bool:
        sources = tensors_in([trial.arguments[name] for name in self.sources(trial.call)])
        return any(getattr(each, self.shown) == getattr(result, self.shown) for each in sources)


class SameShape(_LikeInput):
    topic, called = "shape", SHAPE
    words = rf"{SHAPE}|维|广播|broadcast|标量|scalar|空|empty|{FLATTENS}"

    def probes(self, call: ExampleCall) -> Iterator[Probe]:
        if self.argument(call):
            yield from Inputs(self.page, call).resized()

    def complaint(self, trial: Trial, result: Tensor) -> Text:
        name = self.argument(trial.call)
        given, got = list(trial.tensors[name].shape), list(result.shape)
        return Text(
            f"the result is said to have the shape of {name}, but it is {got} where {name} is {given}",
            f"文档称结果的形状与 {name} 相同，但 {name} 的形状为 {given} 时，结果的形状为 {got}",
        )


class SameDtype(_LikeInput):
    topic, called, shown = "result-dtype", DTYPE, "dtype"
    words = rf"{DTYPE}|{dtypes.NAME}|{dtypes.LOOSE_NAME}"

    def probes(self, call: ExampleCall) -> Iterator[Probe]:
        if name := self.argument(call):
            is_real = call.tensors[name].dtype.startswith("float")
            yield from in_every_dtype(self.page, call, name, ["float32", "float64"] if is_real else [])

    def complaint(self, trial: Trial, result: Tensor) -> Text:
        name = self.argument(trial.call)
        given = trial.tensors[name].dtype
        return Text(
            f"the result is said to have the dtype of {name}, but {given} gives {result.dtype}",
            f"文档称结果的数据类型与 {name} 相同，但输入 {given} 得到的是 {result.dtype}",
        )
