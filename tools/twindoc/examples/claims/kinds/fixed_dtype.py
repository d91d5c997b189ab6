"""That the result has a fixed dtype."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from twindoc.api import dtypes
from twindoc.examples.claims.claim import Claim, ResultClaim
from twindoc.examples.claims.inputs import in_every_dtype
from twindoc.examples.claims.kinds.like_input import DTYPE, SameDtype
from twindoc.examples.claims.probing.calls import ExampleCall, Probe, Trial
from twindoc.examples.claims.reading.page import Page
from twindoc.examples.claims.reading.plain import pattern
from twindoc.library.worker.values import Tensor
from twindoc.project.messages import Text

_BOOLEAN = r"布尔|\bboolean\b"
_ONE = rf"(?:'?(?:\w+\.)?{dtypes.NAME}\b'?|{_BOOLEAN})"
_LIST = rf"(?P<list>{_ONE}(?:(?:,? or |[,、/] ?|,?或者?是?){_ONE})*)"
_FIXED = [
    pattern(
        rf"(?:{DTYPE})(?:都|均|总是|始终|固定|统一|恒|可以|将)*"
        rf"(?:[为是]| is(?: always)?| will be| of)?:? ?{_LIST}"
    ),
    pattern(rf"(?:^|\ban? |返回(?:一个)?|,){_LIST}(?:类型的|型的?|的| )(?:tensor|张量|array|数组)"),
    pattern(
        rf"(?:^(?:an? )?(?:tensor|(?:nd)?array) (?:of |\()|^the \w+ as |元素[为是]){_LIST}(?=$|[,)]|类型)"
    ),
    pattern(rf"(?:^tensor,|(?:结果|输出|返回值)(?:总|都|始终)?[为是]){_LIST}(?:类型)?$"),
    pattern(rf"(?:^always |\b(?:result|output) is (?:always )?){_LIST}(?=$|,)"),
]
_GOES_ON = pattern(r"(?:,?或|等| or )")


@dataclass(eq=False)
class FixedDtype(ResultClaim):
    allowed: list[str]

    topic, words, shown = SameDtype.topic, SameDtype.words, SameDtype.shown

    @classmethod
    def read(cls, page: Page) -> Iterator[Claim]:
        for excerpt, (line, condition) in page.on_results():
            text = line.text
            found = next(filter(None, (form.search(text) for form in _FIXED)), None)
            if found and page.is_of_result(text, found.start()) and not _GOES_ON.match(text, found.end()):
                allowed = dtypes.DTYPE.findall(re.sub(_BOOLEAN, "bool", found["list"].lower()))
                yield cls(page, line.offsets[found.start("list")], condition, "", excerpt, allowed)

    @property
    def name(self) -> str:
        return f"dtype({self.subject})={'|'.join(self.allowed)}"

    def probes(self, call: ExampleCall) -> Iterator[Probe]:
        return in_every_dtype(self.page, call, call.main_input, [])

    def holds(self, trial: Trial, result: Tensor) -> bool:
        return result.dtype in self.allowed

    def complaint(self, trial: Trial, result: Tensor) -> Text:
        return Text(
            f"the result is said to be {' or '.join(self.allowed)}, but it is {result.dtype}",
            f"文档称结果的数据类型为 {' 或 '.join(self.allowed)}，实际为 {result.dtype}",
        )
