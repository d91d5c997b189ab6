"""Requests and results as JSON Lines, in the forms of OpenAI's Batch API."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from twindoc.model.chat import Request, answer_in, failure_of
from twindoc.model.options import ModelOptions
from twindoc.project.files import error_at, read_source, write_atomically
from twindoc.project.messages import Text, TwindocError

_NO_RESULT = Text(
    "not a result: a JSON object with custom_id, and response or error",
    "这一行不是结果：应为含有 custom_id 以及 response 或 error 的 JSON 对象",
)


def write_requests(file: Path, requests: Mapping[str, Request], options: ModelOptions) -> None:
    lines = []
    for name, request in requests.items():
        body = request.bodies(options.model, options.max_tokens)[0]
        line = {"custom_id": name, "method": "POST", "url": "/v1/chat/completions", "body": body}
        lines.append(json.dumps(line, ensure_ascii=False) + "\n")
    write_atomically(file, "".join(lines).encode(errors="replace"))


def read_answers(file: Path, problems: list[TwindocError]) -> Iterator[tuple[str, str | Text]]:
    """Each request's name with its answer, or with why there is none. A bad line costs only itself."""
    for number, line in enumerate(read_source(file).lines, 1):
        if not line.strip():
            continue
        try:
            result = json.loads(line)
            yield str(result["custom_id"]), _answer(result)
        except (AttributeError, LookupError, RecursionError, TypeError, ValueError):
            problems.append(error_at(file, number, _NO_RESULT))


def _answer(result: dict[str, Any]) -> str | Text:
    if error := result.get("error"):
        return failure_of("error", json.dumps(error, ensure_ascii=False))
    response = result["response"]
    if (status := response.get("status_code", 200)) != 200:
        return failure_of(status, json.dumps(response.get("body"), ensure_ascii=False))
    return answer_in(response["body"])
