"""Shows the site on loopback, and reloads a page in the browser when it has been rebuilt."""

import os
import sys
import threading
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

from twindoc.project.cache import digest
from twindoc.project.messages import Text, TwindocError

_WAIT = "/.twindoc/wait"
_PATIENCE = 20  # seconds, after which the browser asks again
_RELOADER = Path(__file__).with_name("reloader.js").read_text("utf-8")


class Server(ThreadingHTTPServer):
    def __init__(self, folder: Path, port: int) -> None:
        self.rebuilt = threading.Condition()
        self._assets = 0
        self.stage = folder  # where a page is before it is published
        try:
            super().__init__(("127.0.0.1", port), partial(_Handler, directory=str(folder)))
        except (OSError, OverflowError) as error:
            cause = getattr(error, "strerror", error)
            raise TwindocError(
                Text(
                    f"cannot listen on port {port}: {cause}; choose another with --port",
                    f"无法监听端口 {port}：{cause}，请用 --port 另选一个",
                )
            ) from None
        self.address = f"http://127.0.0.1:{self.server_port}/"

    def announce(self, assets: bool = False) -> None:
        """Reloads the pages that have changed, or, after an image or a style sheet has, all."""
        with self.rebuilt:
            self._assets += assets
            self.rebuilt.notify_all()

    def version(self, page: bytes) -> str:
        return digest(page, self._assets)

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exc_info()[1], ConnectionError):  # a tab was closed
            super().handle_error(request, client_address)


class _Handler(SimpleHTTPRequestHandler):
    server: Server

    def handle_one_request(self) -> None:
        try:
            super().handle_one_request()
        except ValueError:  # an address that cannot be parsed, or that no file could have
            self.send_error(HTTPStatus.BAD_REQUEST)

    def translate_path(self, path: str) -> str:
        file = super().translate_path(path)
        staged = self.server.stage / os.path.relpath(file, self.directory)
        return str(staged) if os.path.isfile(staged) else file

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        if address.path == _WAIT:
            query = parse_qs(address.query)
            self._wait(*("".join(query.get(key, [])) for key in ("page", "seen")))
        elif (page := self._page(self.path)) is not None:
            reloader = f'<script data-version="{self.server.version(page)}">{_RELOADER}</script>'
            self._reply(HTTPStatus.OK, page + reloader.encode())
        else:
            super().do_GET()

    def _page(self, path: str) -> bytes | None:
        file = self.translate_path(path)
        file += "index.html" if file.endswith("/") else ""
        with suppress(OSError, ValueError):
            return Path(file).read_bytes() if file.endswith((".html", ".htm")) else None
        return None

    def _wait(self, path: str, seen: str) -> None:
        """Answers with the page, once it is not the one that was seen."""

        def new_page() -> bytes:
            page = self._page(path)
            return page if page and self.server.version(page) != seen else b""

        with self.server.rebuilt:
            page = self.server.rebuilt.wait_for(new_page, _PATIENCE)
        self._reply(HTTPStatus.OK if page else HTTPStatus.NO_CONTENT, page)

    def _reply(self, status: HTTPStatus, body: bytes) -> None:
        self.send_response(status)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def end_headers(self) -> None:
        has_checksum = "?v=" in getattr(self, "path", "")  # asking again for each would slow a reload
        self.send_header("Cache-Control", "max-age=3600" if has_checksum else "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """Requests would bury the build's report."""
