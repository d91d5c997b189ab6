"""Messages as they go over the wire, for what a well-behaved client would not send."""

import json
import queue
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from lsprotocol.types import ErrorCodes

from tests.support import write


class Wire:
    def __init__(self, process):
        self.process, self._replies = process, queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        stream = self.process.stdout
        while length := stream.readline():
            while stream.readline().strip():
                pass
            message = json.loads(stream.read(int(length.split()[1])))
            if "method" not in message:
                self._replies.put(message)

    def send(self, body):
        self.process.stdin.write(f"Content-Length: {len(body)}\r\n\r\n".encode() + body)
        self.process.stdin.flush()

    def tell(self, method, **fields):
        self.send(json.dumps({"jsonrpc": "2.0", "method": method} | fields).encode())

    def reply(self):
        return self._replies.get(timeout=60)

    def ask(self, method, **fields):
        """The result, or the code of the error."""
        self.tell(method, id=7, **fields)
        reply = self.reply()
        assert reply["id"] == 7
        return reply["error"]["code"] if "error" in reply else reply["result"]


@pytest.fixture
def wire(here):
    write("twindoc.toml", "")
    command = [sys.executable, "-m", "twindoc", "lsp", "--lang", "en"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        yield Wire(process)
        process.kill()


def place(character=1):
    name = {"uri": Path("zh/a.md").absolute().as_uri()}
    return {"textDocument": name, "position": {"line": 0, "character": character}}


def test_every_request_is_answered(wire):
    hover = "textDocument/hover"
    assert wire.ask(hover, params=place()) == ErrorCodes.ServerNotInitialized
    assert wire.ask("initialize", params={}) == ErrorCodes.InvalidParams
    assert wire.ask("initialize", params={"capabilities": {}})["capabilities"]
    for fields in ({}, {"params": None}, {"params": [1]}, {"params": {}}, {"params": place(-1)}):
        assert wire.ask(hover, **fields) == ErrorCodes.InvalidParams
    for method in ("no/such", "$/unknown", "textDocument/didClose", "textDocument/references"):
        params = place() | {"context": {"includeDeclaration": True}}
        assert wire.ask(method, params=params) == ErrorCodes.MethodNotFound
    assert wire.ask("no/such") == ErrorCodes.MethodNotFound
    assert wire.ask(3) == wire.ask(hover, params=place(), jsonrpc="1.0") == ErrorCodes.InvalidRequest
    unreadable = dict.fromkeys([b"{", b'"\xff"'], ErrorCodes.ParseError)
    for body, code in (unreadable | dict.fromkeys([b"[]", b"{}"], ErrorCodes.InvalidRequest)).items():
        wire.send(body)
        reply = wire.reply()
        assert (reply["id"], reply["error"]["code"]) == (None, code)

    wire.tell("textDocument/didClose", params={})  # a notification gets no answer, however bad
    assert wire.ask(hover, params=place()) is None
    assert wire.ask("shutdown") is None
    assert wire.ask(hover, params=place()) == wire.ask("shutdown") == ErrorCodes.InvalidRequest
    wire.tell("exit")
    assert wire.process.wait(60) == 0


def test_leaving_without_a_shutdown_is_a_failure(wire):
    wire.tell("exit")
    assert wire.process.wait(60) == 1


@pytest.mark.parametrize(
    ("formats", "kind"),
    [(None, "plaintext"), (["plaintext", "markdown"], "plaintext"), (["markdown", "plaintext"], "markdown")],
)
def test_hover_comes_in_the_format_that_the_client_prefers(wire, formats, kind):
    write("en/a.md", "Save the model, then the file.\n")
    capabilities = {"textDocument": {"hover": {"contentFormat": formats}}} if formats else {}
    wire.ask("initialize", params={"capabilities": capabilities})
    item = place()["textDocument"] | {
        "languageId": "markdown",
        "version": 1,
        "text": "保存模型,然后保存文件。\n",
    }
    wire.tell("textDocument/didOpen", params={"textDocument": item})
    contents = wire.ask("textDocument/hover", params=place(4))["contents"]
    assert contents["kind"] == kind
    assert "punctuation/half-width" in contents["value"] and "Save the model" in contents["value"]
    assert [mark in contents["value"] for mark in ("**", "```")] == [kind == "markdown"] * 2
