"""That the result has the shape or the dtype of an input."""

from collections.abc import Iterator
from typing import ClassVar

from twindoc.api import dtypes
from twindoc.examples.claims.claim import Claim, ResultClaim
from twindoc.examples.claims.inputs import Inputs, in_every_dtype
from twindoc.examples.claims.probing.calls import ExampleCall, Probe, Trial
from twindoc.examples.claims.reading.page import FLATTENS, Page
from twindoc.examples.claims.reading.plain import pattern
from twindoc.library.worker.values import Tensor, tensors_in
from twindoc.project.messages import Text

SHAPE = r"形状|同形|维度(?:大小)?|尺寸|大小|\b(?:shapes?|sizes?|dimensions)\b"
DTYPE = r"(?:数据|数值|元素)类型|(?<!tensor)(?<!张量)(?<!稀疏)类型|\b(?:dtypes?|data[ -]?types?|types?)\b"

_OTHER = r"[\u4e00-\u9fff]{2}格式|Tensor类型|所在设备|设备|数据|数值|值|\b(?:device|data|layout|values)\b"
_TOPIC = rf"(?:{SHAPE}|{DTYPE}|{_OTHER})(?:大小)?"
_TOPICS = rf"(?P<topics>{_TOPIC}(?:(?:、|和|与|以?及|,? and |, ?)(?:the )?(?:same )?{_TOPIC}){{0,5}})"
_NOUN = r"(?:张量|tensor|数组|矩阵|数据(?!类型)|变量)"
_SOURCE = (
    rf"(?=输入|原|参数|[a-z])(?:原始?)?(?:输入的?)?(?:参数|{_NOUN} ?)?\(?(?P<name>[a-z_]\w*)?\)?"
    rf"(?:(?:[和与、]|, ?)[a-z_]\w*)*? ?{_NOUN}?"
)
_ENGLISH_SOURCE = (
    r"(?:(?:that|those) of )?(?:the |its )?(?:input (?=tensor |array |[a-z]\b))?"
    r"(?:(?:tensor|array) (?=[a-z]\b))?"
    r"(?P<name>[a-z_]\w*)(?![\w(]|\.\w|\[| ?[*/+@-])"
)
_EQUAL = r"(?:都|均|是|完全|保持|一模)*(?:相同|一致|一样|相等)"
_WITH = "[与和同跟于]"
_FORMS = [
    pattern(form)
    for form in (
        rf"{_TOPICS}(?:都|均|也|将|会|应该?|保持|需要?)*{_WITH}{_SOURCE}的?(?:{_TOPIC})?{_EQUAL}",
        rf"{_TOPICS}(?:都|均)?(?:等同于|同|等于|即){_SOURCE}(?:的{_TOPIC})?(?=$|[,、)]|的tensor)",
        rf"{_WITH}{_SOURCE}(?:的|具有)?{_TOPICS}{_EQUAL}(?:、(?P<more>{_TOPIC}){_EQUAL})?",
        rf"{_WITH}{_SOURCE}(?:具有|有着?)?(?:{_EQUAL}|同)的?{_TOPICS}",
        rf"{_TOPICS}(?:都|均|保持)*不变(?P<name>)",
        rf"{_WITH}{_SOURCE}(?P<topics>同形)",
        rf"(?:保持|保留|沿用){_SOURCE}的{_TOPICS}",
        rf"(?P<name>)输入{_NOUN}?[和与]输出{_NOUN}?(?:的|具有)?{_TOPICS}{_EQUAL}",
        rf"{_TOPIC}(?:[为是]| is)?:? ?(?P<name>[a-z_]\w*)\.(?P<topics>shape|dtype)(?=$|,|的tensor)",
        rf"(?P<name>)\binput and (?:the )?output have the same {_TOPICS}",
        rf"(?P<name>)\b(?:the|its) {_TOPICS} (?:is|are) (?:unchanged|preserved)",
        rf"\b(?:same|identical) {_TOPICS} (?:as|with|to|of) {_ENGLISH_SOURCE}",
        rf"{_TOPICS}(?: of (?:the )?(?:output|result)(?: tensor)?)?(?: is| are| will be)? "
        rf"(?:(?:the )?same (?:as|with)|(?:identical|equal) to|match(?:es|ing)?|follows?|equals?"
        rf"|(?=that of)) ?(?:the {_TOPIC} of )?{_ENGLISH_SOURCE}",
        rf"(?:^|\b(?:with|has|have|having|of|keeps?|keeping|preserves?|and) )"
        rf"the {_TOPICS} of {_ENGLISH_SOURCE}",
        rf"\b(?:with|has|keeps?) (?:the )?(?P<name>[a-z_]\w*)'s {_TOPICS}",
        rf"\b(?P<topics>shape|size)d like {_ENGLISH_SOURCE}",
    )
]
_MEANS_INPUT = pattern("输入|原|不变|input|unchanged|preserved")
_GENERAL = pattern(r"tensors?|arrays?|inputs")


class _LikeInput(ResultClaim):
    called: ClassVar[str]  # the words for what is the same

    @classmethod
    def read(cls, page: Page) -> Iterator[Claim]:
        for excerpt, (line, condition) in page.on_results():
            for source, place in _likenesses(line.text, cls.called):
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


def _likenesses(text: str, topic: str) -> Iterator[tuple[str, int]]:
    """What the topic is said to be like, with its place: a name, or nothing for "the input"."""
    for found in (found for form in _FORMS for found in form.finditer(text)):
        name, topics = found["name"] or "", f"{found['topics']} {found.groupdict().get('more')}"
        # With neither, a parameter is named like a topic, as in 与 dtype 相同.
        if pattern(topic).search(topics) and (name or _MEANS_INPUT.search(found[0])):
            yield "" if _GENERAL.fullmatch(name) else name, found.start()
