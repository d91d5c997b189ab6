"""That a parameter takes each of the values that are listed for it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from twindoc.examples.claims.claim import Claim, broken, refused, with_controls
from twindoc.examples.claims.probing.calls import Arguments, Call, Probe, Trial
from twindoc.examples.claims.probing.changes import changed, of_same_shape, ones
from twindoc.examples.claims.reading.conditions import ALWAYS
from twindoc.examples.claims.reading.page import Page
from twindoc.examples.claims.reading.plain import pattern
from twindoc.examples.claims.verdicts import TRUE, Cause, Judgement, unverified
from twindoc.project.messages import Text

_BLAMES_OTHER = pattern(r"^(?:Type|Attribute)Error|\d-?D\b|\b(?:dims?|dimensions?|rank|shape)\b")
_DEVICE = pattern(r"(?:[gxnim][pl]u|cuda|mps)\b")
_NARROWS = pattern(r"(?:目前|当前|暂时?)[仅只]|\b(?:currently|for now)\b")


@dataclass(eq=False)
class ListedValue(Claim):
    """False only if the op refuses the value just as it refuses nonsense."""

    parameter: str
    value: str | int
    is_narrowed: bool  # another sentence takes part of the list back

    topic = "value"
    conclusive = "pass"

    @classmethod
    def read(cls, page: Page) -> Iterator[Claim]:
        for passage, found in page.listed.items():
            for value, offset in found:
                yield cls(page, offset, ALWAYS, passage.name, value, bool(_NARROWS.search(passage.text.text)))

    @property
    def name(self) -> str:
        return f"value({self.parameter})={self.value}"

    @property
    def _nonsense(self) -> str | int:
        return "nonsense" if isinstance(self.value, str) else 97

    def probes(self, call: Call) -> Iterator[Probe]:
        # Only ops are tried: another value might make a data set download, or a logger write.
        is_op = bool(call.tensors) or call.gives_tensors
        if is_op and self.parameter in (*call.arguments, *call.defaults):
            probe = Probe(call, [each | {self.parameter: self.value} for each in self._inputs(call)])
            yield probe
            yield Probe(call, [call.arguments | {self.parameter: self._nonsense}], control_of=probe)

    def _inputs(self, call: Call) -> Iterator[Arguments]:
        """For a layout such as "NHWC", the input in that order too."""
        yield call.arguments
        old, new = str(call.value(self.parameter)), str(self.value)
        tensor = call.tensors.get(call.main_input)
        if tensor and tensor.is_dense and len(old) == len(tensor.shape) and set(new) <= set(old):
            shape = [tensor.shape[old.index(letter)] for letter in new]
            yield changed(call.arguments, of_same_shape(call, call.main_input), partial(ones, shape=shape))

    def judge(self, trials: list[Trial]) -> Judgement:
        pairs = with_controls(trials)
        own = [trial for trial, _ in pairs]
        if any(trial.ran for trial in own):
            return TRUE
        if _DEVICE.match(str(self.value)):
            return unverified(Cause.GPU)
        if not all(control and self._is_refused_alike(trial, control) for trial, control in pairs):
            return broken(own)
        if self.is_narrowed:
            return unverified(Cause.CONDITION)
        name, value = self.parameter, repr(self.value)
        return refused(Text(f"{name} is said to take {value}", f"文档称 {name} 可以取 {value}"), own[0])

    def _is_refused_alike(self, trial: Trial, control: Trial) -> bool:
        if not trial.errors or not control.errors or _BLAMES_OTHER.search(trial.errors[0]):
            return False
        either = rf"(?i)\b(?:{re.escape(str(self.value))}|{self._nonsense})\b"
        one, other = (re.findall(r"\w+", re.sub(either, "", each.errors[0])) for each in (trial, control))
        return sorted(one) == sorted(other)  # a message may print a set, in any order
