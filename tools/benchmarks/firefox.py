"""A tab of an ordinary Firefox, driven through WebDriver BiDi. Playwright needs its own build of Firefox."""

from __future__ import annotations

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from subprocess import DEVNULL, PIPE, Popen
from typing import Any

from websockets.sync.client import ClientConnection, connect

FIREFOX = shutil.which("firefox") or shutil.which("firefox-esr")
_PATIENCE = 60  # seconds


class FirefoxTab:
    """As much of Playwright's `Page` as it takes to try the language switch."""

    def __init__(self, socket: ClientConnection, viewport: dict[str, int]) -> None:
        self.viewport_size = viewport
        self._socket = socket
        self._has_loaded = False
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["browsingContext.load"])
        self._tab = self._send("browsingContext.getTree")["contexts"][0]["context"]
        self._send("browsingContext.setViewport", context=self._tab, viewport=viewport)

    @property
    def url(self) -> str:
        return self.evaluate("location.href")

    def goto(self, address: str) -> None:
        self._send("browsingContext.navigate", context=self._tab, url=address, wait="complete")

    def evaluate(self, script: str, argument: object = None) -> Any:
        """The script is an expression, or a function of the argument."""
        expression = f"""(async (it) => JSON.stringify(
          (await (it instanceof Function ? it({json.dumps(argument)}) : it)) ?? null))({script})"""
        target = {"context": self._tab}
        reply = self._send("script.evaluate", expression=expression, target=target, awaitPromise=True)
        if reply["type"] == "exception":
            raise RuntimeError(reply["exceptionDetails"]["text"])
        return json.loads(reply["result"]["value"])

    def click(self, selector: str) -> None:
        box = self.evaluate("selector => document.querySelector(selector).getBoundingClientRect()", selector)
        middle = {"x": round(box["x"] + box["width"] / 2), "y": round(box["y"] + box["height"] / 2)}
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": [{"type": "pointerMove", **middle}, *presses]}
        self._send("input.performActions", context=self._tab, actions=[mouse])

    @contextmanager
    def expect_navigation(self) -> Iterator[None]:
        self._has_loaded = False
        yield
        while not self._has_loaded:
            self._receive()

    def _send(self, method: str, **params: object) -> Any:
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (reply := self._receive())["type"] == "event":
            pass
        if reply["type"] == "error":
            raise RuntimeError(f"{method}: {reply['message']}")
        return reply["result"]

    def _receive(self) -> Any:
        message = json.loads(self._socket.recv(_PATIENCE))
        self._has_loaded |= message.get("method") == "browsingContext.load"
        return message


@contextmanager
def firefox_tab(viewport: dict[str, int]) -> Iterator[FirefoxTab]:
    assert FIREFOX, "there is no firefox on PATH"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [FIREFOX, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
        with Popen(command, stdout=DEVNULL, stderr=PIPE, encoding="utf-8") as firefox:
            try:
                address = next(line for line in firefox.stderr if "BiDi listening on" in line).split()[-1]
                firefox.stderr.close()  # or its log would fill the pipe
                with connect(f"{address}/session", max_size=None, proxy=None) as socket:
                    yield FirefoxTab(socket, viewport)
            finally:
                firefox.terminate()
