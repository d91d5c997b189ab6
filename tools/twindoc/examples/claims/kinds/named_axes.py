"""That the result has a shape in named axes, such as `[N, C]`, or a rank."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from twindoc.examples.claims.claim import Claim, ResultClaim
from twindoc.examples.claims.inputs import Inputs
from twindoc.examples.claims.kinds.like_input import SameShape
from twindoc.examples.claims.maths.parser import whole_value
from twindoc.examples.claims.probing.calls import ExampleCall, Probe, Trial
from twindoc.examples.claims.reading.formulas import definitions
from twindoc.examples.claims.reading.page import Page
from twindoc.examples.claims.reading.plain import clause_before, pattern
from twindoc.examples.claims.reading.shapes import AT_LEAST, Axes, ranks, shapes, shapes_of
from twindoc.library.worker.values import Tensor
from twindoc.project.messages import Text

_OPENS_WITH_RESULT = pattern(
    r"(?:则|并|其)?(?:返回|输出|结果)(?!.*输入)|(?:the |it )?(?:returns?|output|result)\b(?!.*input)"
)


@dataclass(eq=False)
class NamedAxes(ResultClaim):
    """A name that neither an input nor a parameter gives a length stands for any."""

    alternatives: list[Axes]

    topic, words = SameShape.topic, SameShape.words

    @classmethod
    def read(cls, page: Page) -> Iterator[Claim]:
        for excerpt, (text, condition) in page.on_results():
            found = dict(shapes(text.text))
            if excerpt.role != "result":
                leads = {axes: clause_before(text.text, place) for axes, place in found.items()}
                found = {axes: found[axes] for axes, lead in leads.items() if _OPENS_WITH_RESULT.match(lead)}
                found |= dict(shapes_of(text.text, r"输出|\boutput"))
            elif not excerpt.name and text.text.startswith("("):
                continue  # a tuple of results, more likely than a shape
            elif not found and not AT_LEAST.search(text.text):
                found = {Axes(("?",) * rank): place for rank, place in ranks(text.text).items()}
            if found and page.is_of_result(text.text, min(found.values())):
                yield cls(page, text.offsets[min(found.values())], condition, "", excerpt, list(found))

    @property
    def name(self) -> str:
        return f"shape({self.subject})={'|'.join(map(str, self.alternatives)).replace(' ', '')}"

    def probes(self, call: ExampleCall) -> Iterator[Probe]:
        # Axes are named for the usual layout, which an option such as data_format may change.
        chosen = set(call.options()) - {self.condition.parameter}
        if len(self.alternatives) > 1 or not any(isinstance(call.defaults[name], str) for name in chosen):
            yield from Inputs(self.page, call).resized()

    def holds(self, trial: Trial, result: Tensor) -> bool | None:
        answers, readings = set(), Inputs(self.page, trial.call).readings(trial.arguments)
        for axes in self.alternatives:  # a reading in other names than these would let anything pass
            told = [len(known.keys() & set(axes)) for known in readings]
            fullest = (known for known, number in zip(readings, told, strict=True) if number == max(told))
            answers |= {self._fits(axes, known, result) for known in fullest}
        if True in answers:
            return True
        return None if None in answers else False

    def _fits(self, axes: Axes, known: dict[str, Any], result: Tensor) -> bool | None:
        laid = axes.laid_over(result.shape)
        if laid is None:
            return False
        said = {name: self._length(name, known) for name in axes}
        wrong = [name for name, length in laid if said[name] not in (None, length)]
        if wrong:  # 通道数 on both sides may just describe each axis, where C would equate them
            return False if any(name.isascii() or "批" in name for name in wrong) else None
        says_nothing = set(said.values()) == {None} and any(name[0] == "*" for name in axes)
        return None if says_nothing else True

    def _length(self, name: str, known: dict[str, Any]) -> Any:
        if name[0] == "*" or isinstance(known.get(name), int):
            return known.get(name)
        length = whole_value(name, known, definitions(self.page))
        return None if length and length < 0 else length

    def complaint(self, trial: Trial, result: Tensor) -> Text:
        known, got = Inputs(self.page, trial.call).readings(trial.arguments)[0], list(result.shape)
        en, zh = [], []
        for axes in self.alternatives:
            written = f"{len(axes)}-D" if set(axes) == {"?"} else str(axes)
            lengths = [self._length(name, known) for name in axes]
            here = [n for each in lengths for n in (each if isinstance(each, tuple) else [each])]
            adds_nothing = None in here or str(here) == written
            en.append(written if adds_nothing else f"{written}, here {here}")
            zh.append(written if adds_nothing else f"{written}，此处即 {here}")
        return Text(
            f"the result is said to be {' or '.join(en)}, but its shape is {got}",
            f"文档称结果的形状为 {' 或 '.join(zh)}，实际为 {got}",
        )
