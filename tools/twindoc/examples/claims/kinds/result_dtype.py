"""That the result has a fixed dtype, or that of an input."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from twindoc.api import dtypes
from twindoc.examples.claims.claim import Claim, ResultClaim
from twindoc.examples.claims.probing.calls import Call, Probe, Trial
from twindoc.examples.claims.reading.likeness import DTYPE, likenesses
from twindoc.examples.claims.reading.page import Page
from twindoc.examples.claims.reading.plain import pattern
from twindoc.examples.claims.recasting import allowed_dtypes, recast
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
_OPEN = pattern(r"(?:,?或|等| or )")


class _DtypeClaim(ResultClaim):
    topic = "result-dtype"
    words = rf"{DTYPE}|{dtypes.NAME}|{dtypes.LOOSE_NAME}"
    shown = "dtype"

    def _probes(self, call: Call, argument: str, otherwise: list[str]) -> Iterator[Probe]:
        if call.arguments.get("dtype") not in (None, call.defaults.get("dtype")) or "out" in call.tensors:
            return  # the caller has chosen
        listed = allowed_dtypes(self.page, call, argument) if argument else []
        if not listed or call.tensors[argument].dtype in listed:
            yield Probe(call, [call.arguments])
        if argument:
            yield from recast(call, argument, listed or otherwise)


@dataclass(eq=False)
class SameDtype(_DtypeClaim):
    source: str

    @classmethod
    def read(cls, page: Page) -> Iterator[Claim]:
        for passage, condition, offset, source in likenesses(page, DTYPE):
            yield cls(page, offset, condition, passage, source)

    @property
    def name(self) -> str:
        return f"dtype({self.subject})=dtype({self.source or 'input'})"

    def probes(self, call: Call) -> Iterator[Probe]:
        if argument := self.page.argument(self.source, call):
            is_real = call.tensors[argument].dtype.startswith("float")
            yield from self._probes(call, argument, ["float32", "float64"] if is_real else [])

    def holds(self, trial: Trial, result: Tensor) -> bool:
        return any(each.dtype == result.dtype for each in self.source_tensors(self.source, trial))

    def complaint(self, trial: Trial, result: Tensor) -> Text:
        name = self.page.argument(self.source, trial.call)
        given = trial.tensors[name].dtype
        return Text(
            f"the result is said to have the dtype of {name}, but {given} gives {result.dtype}",
            f"文档称结果的数据类型与 {name} 相同，但输入 {given} 得到的是 {result.dtype}",
        )


@dataclass(eq=False)
class FixedDtype(_DtypeClaim):
    allowed: list[str]

    @classmethod
    def read(cls, page: Page) -> Iterator[Claim]:
        for passage, (text, condition) in page.on_results():
            found = next(filter(None, (form.search(text.text) for form in _FIXED)), None)
            if (
                found
                and page.is_of_result(text.text, found.start())
                and not _OPEN.match(text.text, found.end())
            ):
                allowed = dtypes.DTYPE.findall(re.sub(_BOOLEAN, "bool", found["list"].lower()))
                yield cls(page, text.offsets[found.start("list")], condition, passage, allowed)

    @property
    def name(self) -> str:
        return f"dtype({self.subject})={'|'.join(self.allowed)}"

    def probes(self, call: Call) -> Iterator[Probe]:
        return self._probes(call, call.main_input, [])

    def holds(self, trial: Trial, result: Tensor) -> bool:
        return result.dtype in self.allowed

    def complaint(self, trial: Trial, result: Tensor) -> Text:
        return Text(
            f"the result is said to be {' or '.join(self.allowed)}, but it is {result.dtype}",
            f"文档称结果的数据类型为 {' 或 '.join(self.allowed)}，实际为 {result.dtype}",
        )
