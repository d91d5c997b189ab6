"""That an input takes a dtype."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from twindoc.examples.claims.claim import Claim, refused
from twindoc.examples.claims.probing.calls import Arguments, ExampleCall, Probe, Trial
from twindoc.examples.claims.probing.changes import cast
from twindoc.examples.claims.reading.choices import claimed_dtypes
from twindoc.examples.claims.reading.conditions import ALWAYS
from twindoc.examples.claims.reading.page import Page
from twindoc.examples.claims.verdicts import TRUE, Cause, Judgement, gist, unverified
from twindoc.library.worker.adapters import ADAPTERS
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
    dtype: str

    topic = "input-dtype"
    conclusive = "pass"
    role = "parameter"

    @classmethod
    def read(cls, page: Page) -> Iterator[Claim]:
        for excerpt in page.inputs:
            if excerpt.role == cls.role:
                for dtype, offset in claimed_dtypes(excerpt.sentences).items():
                    yield cls(page, offset, ALWAYS, excerpt.name or "input", dtype)

    @property
    def name(self) -> str:
        return f"{self.parameter}={self.dtype}"

    def probes(self, call: ExampleCall) -> Iterator[Probe]:
        if call.fed is not None:
            return
        if self.parameter in call.tensors:
            yield Probe(call, self._casts(call, self.parameter))
        elif self.parameter == "dtype":
            yield Probe(call, list(self._dtype_arguments(call)))

    def _casts(self, call: ExampleCall, name: str) -> list[Arguments]:
        """The argument together with those that may have to match it, alone, in pairs, and with all."""
        groups = [
            call.of_same("dtype", name),
            [name],
            *([name, other] for other in call.tensors),
            call.tensors,
        ]
        return [cast(call.arguments, group, self.dtype) for group in dict.fromkeys(map(frozenset, groups))]

    def _dtype_arguments(self, call: ExampleCall) -> Iterator[Arguments]:
        # A call with no tensor, such as `zeros`, does not show whose dtype it wants.
        for library in [tensor.library for tensor in call.tensors.values()][:1] or call.libraries:
            own = Dtype(library, self.dtype)
            for spelling in (self.dtype, own) if ADAPTERS[library].takes_dtype_names else (own,):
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
        return refused(self.parameter, Text(f"take {self.dtype}", f"支持 {self.dtype}"), raising[0])


class LayerDtype(InputDtype):
    """Of what a layer is called with."""

    topic, role = "layer-dtype", "input"

    @classmethod
    def read(cls, page: Page) -> Iterator[Claim]:
        if page.api.kind == "class":
            yield from super().read(page)

    @property
    def name(self) -> str:
        return f"dtype({self.parameter})={self.dtype}"

    def probes(self, call: ExampleCall) -> Iterator[Probe]:
        if call.fed and (name := self.argument(call)):
            yield Probe(call, self._casts(call, name))
