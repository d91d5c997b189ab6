"""That a parameter takes each of the values that are listed for it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from twindoc.examples.claims.claim import Claim, broken, refused, refused_alike
from twindoc.examples.claims.probing.calls import Arguments, ExampleCall, Probe, Trial
from twindoc.examples.claims.probing.changes import changed, ones
from twindoc.examples.claims.reading.conditions import ALWAYS
from twindoc.examples.claims.reading.page import Page
from twindoc.examples.claims.reading.plain import pattern
from twindoc.examples.claims.verdicts import TRUE, Cause, Judgement, unverified
from twindoc.project.messages import Text

_BLAMES_OTHER = pattern(r"^(?:Type|Attribute)Error|\d-?D\b|\b(?:dims?|dimensions?|rank|shape)\b")
_DEVICE = pattern(r"(?:[gxnim][pl]u|cuda|mps)\b")
_NONSENSE, _NONSENSE_NUMBER = "nonsense", 97
# A sentence that takes part of the list back.
_NARROWS = pattern(r"(?:目前|当前|暂时?)[仅只]|\b(?:currently|for now)\b")


@dataclass(eq=False)
class ListedValue(Claim):
    """False only if the op refuses the value just as it refuses nonsense."""

    value: str | int

    topic = "value"
    conclusive = "pass"

    @classmethod
    def read(cls, page: Page) -> Iterator[Claim]:
        for name, values in page.choices.items():
            yield from (cls(page, offset, ALWAYS, name, value) for value, offset in values.items())

    @property
    def name(self) -> str:
        return f"value({self.parameter})={self.value}"

    def probes(self, call: ExampleCall) -> Iterator[Probe]:
        # Only ops are tried: another value might make a data set download, or a logger write.
        is_op = bool(call.tensors) or call.gives_tensors
        if is_op and self.parameter in (*call.arguments, *call.defaults):
            nonsense = _NONSENSE if isinstance(self.value, str) else _NONSENSE_NUMBER
            control = Probe(call, [call.arguments | {self.parameter: nonsense}])
            variants = [each | {self.parameter: self.value} for each in self._inputs(call)]
            yield Probe(call, variants, control=control)

    def _inputs(self, call: ExampleCall) -> Iterator[Arguments]:
        """For a layout such as "NHWC", the input in that order too."""
        yield call.arguments
        old, new = str(call.value(self.parameter)), str(self.value)
        tensor = call.tensors.get(call.main_input)
        if tensor and tensor.is_dense and len(old) == len(tensor.shape) and set(new) <= set(old):
            shape = [tensor.shape[old.index(letter)] for letter in new]
            yield changed(call.arguments, call.of_same("shape", call.main_input), partial(ones, shape=shape))

    def judge(self, trials: list[Trial]) -> Judgement:
        if any(trial.ran for trial in trials):
            return TRUE
        if _DEVICE.match(str(self.value)):
            return unverified(Cause.GPU)
        for trial in trials:
            if not refused_alike(trial, f"{self.value} {_NONSENSE}") or _BLAMES_OTHER.search(trial.errors[0]):
                return broken(trials)
        if any(_NARROWS.search(each.text) for each in self.page.parameters if each.name == self.parameter):
            return unverified(Cause.CONDITION)
        return refused(self.parameter, Text(f"take {self.value!r}", f"可以取 {self.value!r}"), trials[0])
