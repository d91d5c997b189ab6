"""A request for a chat completion, and the answer in its reply."""

import re
from typing import Any, NamedTuple

from twindoc.project.messages import Text

NO_COMPLETION = Text("the reply is no chat completion", "回复不符合 chat completion 的格式")
_CLEAN_STOPS = ("stop", "eos", "eos_token", "end_turn")  # as different servers say it
# The chat template may have supplied the opening tag. An answer in JSON may quote the closing one.
_THOUGHTS = re.compile(r"\A(?!\s*(?:\{|```json)).*?</think>|\A\s*<think>.*", re.DOTALL)


class Request(NamedTuple):
    messages: list[dict[str, str]]
    wants_json: bool = False

    def bodies(self, model: str, max_tokens: int) -> list[dict[str, Any]]:
        """The ways to put it, for servers differ in the keys that they take. The commonest comes first."""
        modes = [{"response_format": {"type": "json_object"}}, {}] if self.wants_json else [{}]
        limits = [{"max_tokens": max_tokens}, {"max_completion_tokens": max_tokens}] if max_tokens else [{}]
        base = {"model": model, "messages": self.messages}
        return [{**base, **mode, **limit} for mode in modes for limit in limits]


def answer_in(completion: Any) -> str | Text:
    """Its text without the reasoning, or why that is not a whole answer."""
    try:
        choice = completion["choices"][0]
        ending, message = choice.get("finish_reason", "stop"), choice["message"]
        content = message.get("content") or ""
        if isinstance(content, list):
            content = "".join(part["text"] for part in content if part["type"] == "text")
        answer = _THOUGHTS.sub("", content).strip()
    except (AttributeError, LookupError, TypeError):
        return NO_COMPLETION
    if message.get("refusal") or ending == "content_filter":
        return Text("the model refused", "模型拒绝回答")
    if str(ending).lower() not in _CLEAN_STOPS:
        return Text(f"the reply was cut off ({ending!r:.30})", f"回复被截断（{ending!r:.30}）")
    return answer or Text("the reply was empty", "回复为空")


def failure_of(status: object, words: str) -> Text:
    shown = "".join(character if character.isprintable() else " " for character in f"{status}: {words}"[:200])
    return Text(f"the endpoint replied {shown}", f"模型服务返回 {shown}")
