"""That an input takes a dtype."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from twindoc.examples.claims.claim import Claim, refused
from twindoc.examples.claims.probing.calls import Arguments, Call, Probe, Trial
from twindoc.examples.claims.probing.changes import cast, of_same_dtype
from twindoc.examples.claims.reading.asides import without_asides
from twindoc.examples.claims.reading.conditions import ALWAYS
from twindoc.examples.claims.reading.dtypes import claimed_dtypes
from twindoc.examples.claims.reading.page import Page
from twindoc.examples.claims.verdicts import TRUE, Cause, Judgement, gist, unverified
from twindoc.library.worker.values import Dtype
from twindoc.project.messages import Text

_HALF = ("float16", "bfloat16")
# Errors name types as C++ does, so this is wider than what pages write.
_BLAMES_DTYPE = re.compile(
    r"type|kernel|implemented|supported|\b(?:u?int|b?float|complex|bool|double|half|long)|类型", re.IGNORECASE
)
_BLAMES_VALUES = re.compile(r"out of (?:range|bound)|overflow|broadcast|\b(?:shapes?|dims?)\b", re.IGNORECASE)


@dataclass(eq=False)
class InputDtype(Claim):
    parameter: str
    dtype: str

    topic = "input-dtype"
    conclusive = "pass"

    @classmethod
    def read(cls, page: Page) -> Iterator[Claim]:
        for entry in page.api.parameters:
            text = without_asides(entry.text)
            for dtype, place in claimed_dtypes(text.text):
                yield cls(page, text.offsets[place], ALWAYS, entry.name, dtype)

    @property
    def name(self) -> str:
        return f"{self.parameter}={self.dtype}"

    def probes(self, call: Call) -> Iterator[Probe]:
        if call.fed is not None:
            return
        if self.parameter in call.tensors:
            yield Probe(call, self._casts(call, self.parameter))
        elif self.parameter == "dtype":
            yield Probe(call, list(self._dtype_arguments(call)))

    def _casts(self, call: Call, name: str) -> list[Arguments]:
        """The argument together with those that may have to match it, alone, in pairs, and with all."""
        groups = [of_same_dtype(call, name), [name], *([name, other] for other in call.tensors), call.tensors]
        return [cast(call.arguments, group, self.dtype) for group in dict.fromkeys(map(frozenset, groups))]

    def _dtype_arguments(self, call: Call) -> Iterator[Arguments]:
        # A call with no tensor, such as `zeros`, does not show whose dtype it wants.
        for library in [tensor.library for tensor in call.tensors.values()][:1] or call.libraries:
            own = Dtype(library, self.dtype)
            for spelling in (self.dtype, own) if library == "paddle" else (own,):
                yield call.arguments | {"dtype": spelling}
                yield cast(call.arguments, call.tensors, self.dtype) | {"dtype": spelling}

    def judge(self, trials: list[Trial]) -> Judgement:
        """False only if every repeat raised, and each time over the dtype rather than the values."""
        if any(trial.ran for trial in trials):
            return TRUE
        raising = [trial for trial in trials if trial.errors]
        if not raising:
            return unverified(Cause.NO_CALL)
        if self.dtype in _HALF and not raising[0].call.is_on_gpu:
            return unverified(Cause.GPU)
        for error in (gist(error) for trial in raising for error in trial.errors):
            if not _BLAMES_DTYPE.search(error) or _BLAMES_VALUES.search(error):
                return unverified(Cause.ERROR, error)
        parameter, dtype = self.parameter, self.dtype
        return refused(
            Text(f"{parameter} is said to take {dtype}", f"文档称 {parameter} 支持 {dtype}"), raising[0]
        )


class LayerDtype(InputDtype):
    """Of what a layer is called with."""

    topic = "layer-dtype"

    @classmethod
    def read(cls, page: Page) -> Iterator[Claim]:
        for passage in page.inputs:
            if passage.role == "input" and page.api.kind == "class":
                for dtype, place in claimed_dtypes(passage.text.text):
                    yield cls(page, passage.text.offsets[place], ALWAYS, passage.name or "input", dtype)

    @property
    def name(self) -> str:
        return f"dtype({self.parameter})={self.dtype}"

    def probes(self, call: Call) -> Iterator[Probe]:
        if call.fed and (name := self.page.argument(self.parameter, call)):
            yield Probe(call, self._casts(call, name))
