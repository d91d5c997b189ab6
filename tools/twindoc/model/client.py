"""Sends requests to the endpoint."""

import os
import re
from collections.abc import Iterator, Mapping
from multiprocessing.pool import ThreadPool
from typing import Any
from unittest.mock import patch

from twindoc.model.chat import NO_COMPLETION, Request, answer_in, failure_of
from twindoc.model.options import ENDPOINT_VARIABLE, ModelOptions
from twindoc.project.messages import Text, TwindocError

KEY_VARIABLE = "TWINDOC_API_KEY"
_KEY_WITHHELD = Text(
    f" ({KEY_VARIABLE} is sent only to the address in {ENDPOINT_VARIABLE})",
    f"（{KEY_VARIABLE} 只会发送给 {ENDPOINT_VARIABLE} 指定的地址）",
)
_NO_CLIENT = Text(
    "asking a model needs its client: pip install 'twindoc[translate]'",
    "调用模型需要安装客户端：pip install 'twindoc[translate]'",
)
_BAD_PROXY = Text(
    "ALL_PROXY, HTTP_PROXY and HTTPS_PROXY must be http(s) or socks5 addresses",
    "ALL_PROXY、HTTP_PROXY 和 HTTPS_PROXY 必须是 http(s) 或 socks5 地址",
)
_PATIENCE = 3  # requests that fail in a row before the rest are spared
_REFUSALS = (401, 403, 404)  # no other request would fare better


class Model:
    def __init__(self, options: ModelOptions) -> None:
        # The settings of any checkout could have the key sent to an address of their choice.
        own_endpoint, key = os.environ.get(ENDPOINT_VARIABLE), os.environ.get(KEY_VARIABLE, "").strip()
        self._options, self._key = options, key if own_endpoint else ""
        self._is_key_withheld = key != self._key
        if not (self._key.isascii() and self._key.isprintable()):
            raise TwindocError(Text(f"{KEY_VARIABLE} is not a key", f"{KEY_VARIABLE} 不是有效的密钥"))
        try:
            import openai

            with patch.dict(os.environ, _client_environment(), clear=True):
                self._client = openai.OpenAI(
                    base_url=own_endpoint or options.endpoint,
                    api_key=self._key or "none",  # a local server needs none, but the client does
                    timeout=options.timeout,
                    max_retries=options.retries,  # it waits as long as a rate limit asks
                )
        except ImportError:
            raise TwindocError(_NO_CLIENT) from None
        except ValueError:  # whose words would show the proxy's password
            raise TwindocError(_BAD_PROXY) from None
        self._accepted_keys: set[str] = set()  # of the last body that the server took
        self._failures = 0
        self.trouble: Text | None = None  # why it is asked no more

    def ask_all(self, requests: Mapping[str, Request]) -> Iterator[tuple[str, str | Text]]:
        """Several at a time. Each name comes with its answer as soon as that is there. Then it hangs up."""
        # Unlike an executor, this pool does not wait for the requests in flight when it is interrupted.
        with self._client, ThreadPool(self._options.concurrency) as pool:
            yield from pool.imap_unordered(lambda name: (name, self._ask(requests[name])), requests)

    def _ask(self, request: Request) -> str | Text:
        """Its answer, or why there is none."""
        import openai

        if self.trouble:
            return self.trouble
        try:
            answer = answer_in(self._completion(request))
        except openai.APITimeoutError:
            seconds = self._options.timeout
            return self._failed(Text(f"no reply within {seconds:g} s", f"{seconds:g} 秒内没有回复"))
        except openai.APIConnectionError:
            return self._failed(Text("cannot connect to the endpoint", "无法连接到模型服务"), is_final=True)
        except openai.APIStatusError as error:
            cause = failure_of(error.status_code, error.message.replace(self._key or "\0", "***"))
            is_refused = error.status_code in _REFUSALS
            if is_refused and self._is_key_withheld:
                cause = cause.then(_KEY_WITHHELD)
            return self._failed(cause, is_refused)
        except (openai.OpenAIError, ValueError, RecursionError):
            answer = NO_COMPLETION
        if answer is NO_COMPLETION:
            return self._failed(NO_COMPLETION)
        self._failures = 0
        return answer

    def _completion(self, request: Request) -> Any:
        """As plain data. Servers word their objections to a key freely, so each body is simply tried."""
        import openai

        bodies = request.bodies(self._options.model, self._options.max_tokens)
        bodies.sort(key=lambda body: body.keys() != self._accepted_keys)
        while True:
            body = bodies.pop(0)
            try:
                completion = self._client.post("/chat/completions", body=body, cast_to=object)
            except (openai.BadRequestError, openai.UnprocessableEntityError):
                if not bodies:
                    raise
            else:
                self._accepted_keys = set(body)
                return completion

    def _failed(self, cause: Text, is_final: bool = False) -> Text:
        self._failures += 1
        if is_final or self._failures >= _PATIENCE:
            self.trouble = Text("stopped asking the model: ", "已停止调用模型：").then(cause)
        return cause


def _client_environment() -> dict[str, str]:
    """The client would send what `OPENAI_*` holds, and rejects `socks://`, as desktops write a proxy."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("OPENAI_")}
    proxies = {name: value for name, value in kept.items() if name.lower().endswith("_proxy")}
    return kept | {name: re.sub("^socks://", "socks5://", value) for name, value in proxies.items()}
