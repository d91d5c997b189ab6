"""An OpenAI-compatible server on loopback that answers from a script."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Reply(NamedTuple):
    content: str | list | None = ""
    finish_reason: str | None = "stop"
    status: int = 200
    body: bytes | None = None  # in place of a completion
    hangs: bool = False


class Scripted(ThreadingHTTPServer):
    """`script` gives a reply by the English; a list gives several in turn; a function gets the request."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.requests, self.headers = {}, [], []
        self.closing = threading.Event()
        self.endpoint = f"http://127.0.0.1:{self.server_port}/v1"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def asked(self):
        return [request["messages"][-1]["content"] for request in self.requests]

    def stop(self):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append(request)
        server.headers.append(self.headers)
        reply = server.script.get(request["messages"][-1]["content"], server.script.get("*", ""))
        reply = reply.pop(0) if isinstance(reply, list) else reply(request) if callable(reply) else reply
        reply = Reply(reply) if isinstance(reply, str) else reply
        if reply.hangs:
            server.closing.wait(30)
        choice = {"finish_reason": reply.finish_reason, "message": {"content": reply.content}}
        body = json.dumps({"choices": [choice]}).encode() if reply.body is None else reply.body
        with suppress(OSError):  # the client has given up
            self.send_response(reply.status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Retry-After", "0.01")
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass
