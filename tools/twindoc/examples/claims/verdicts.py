"""What a claim can come to, and how claims are reported."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Literal, NamedTuple

from twindoc.examples.model import NO_REASON, Result, Verdict
from twindoc.project.messages import Text, count

_LONGEST_ERROR = 300  # characters


class Cause(Enum):
    """Why a claim is unverified."""

    NO_CALL = Text("no example gives a call to repeat", "示例中没有可供重放的调用")
    CONDITION = Text("a condition cannot be read", "无法读懂所附的条件")
    UNCLEAR = Text("it is unclear what the text refers to", "无法确定文字所指的对象")
    FORMULA = Text("the formula cannot be read", "无法读懂公式")
    NOT_ELEMENTWISE = Text("the op is not elementwise", "算子不是逐元素的")
    PRECISION = Text("it holds only to float32's precision", "仅在 float32 的精度内成立")
    RANDOM = Text("the op is random", "算子的结果是随机的")
    GPU = Text("it may need a GPU", "可能需要 GPU")
    ERROR = Text("the call breaks for another reason", "调用因其他原因出错")
    CRASH = Text("the call crashed or ran out of time", "调用崩溃或超时")


class Judgement(NamedTuple):
    verdict: Verdict
    reason: Text = NO_REASON
    cause: Cause | None = None
    code: Sequence[str] = ()  # the counter-example


TRUE = Judgement("pass")


def unverified(cause: Cause, detail: str = "") -> Judgement:
    reason = Text("unverified: ", "未能验证：").then(cause.value)
    if detail:
        reason = reason.then(Text(f": {gist(detail)}", f"：{gist(detail)}"))
    return Judgement("skip", reason, cause)


def gist(error: str) -> str:
    return error[:_LONGEST_ERROR]


@dataclass(frozen=True)
class ClaimResult(Result):
    kind: Literal["example", "claim"] = "claim"
    topic: str = ""  # the kind of claim
    cause: Cause | None = None


def claim_fields(result: Result) -> dict[str, str]:
    """What JSON says of a claim, beyond what it says of an example."""
    if not isinstance(result, ClaimResult):
        return {}
    return {
        "claim": result.topic,
        "cause": result.cause.name.lower().replace("_", "-") if result.cause else "",
        "counter_example": "\n".join(line for failure in result.failures for line in failure.trace),
    }


def claims_summary(results: Iterable[Result]) -> Text:
    """Lines to follow those on the examples."""
    claims = [result for result in results if isinstance(result, ClaimResult)]
    n = Counter(claim.verdict for claim in claims)
    text = Text(
        f"\n{count(len(claims), 'claim')}: {n['pass']} true, {n['fail']} false, {n['skip']} unverified",
        f"\n共 {len(claims)} 条论断：{n['pass']} 条属实，{n['fail']} 条不实，{n['skip']} 条未能验证",
    )
    for cause, number in Counter(claim.cause for claim in claims if claim.cause).most_common():
        text = text.then(Text(f"\n  {number}: {cause.value.en}", f"\n  {number} 条：{cause.value.zh}"))
    return text
