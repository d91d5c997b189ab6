"""All that leans on pygls' internals."""

from collections.abc import Callable
from json import JSONDecodeError
from typing import Any

from lsprotocol import types
from pygls import exceptions
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol


class AnsweringProtocol(LanguageServerProtocol):
    """pygls drops a request that it cannot read, or that follows a shutdown, and the client waits on."""

    def structure_message(self, data: dict[str, Any]) -> Any:
        return data  # for `handle_message`, which can answer if it is malformed

    def handle_message(self, message: Any) -> None:
        data = message if isinstance(message, dict) else {}
        is_notification = isinstance(data.get("method"), str) and "id" not in data
        if is_notification or "result" in data or "error" in data:
            super().handle_message(super().structure_message(data))
            return
        try:
            super().handle_message(self._request(data))
        except exceptions.JsonRpcException as error:
            self.refuse(data.get("id"), error)

    def _request(self, data: dict[str, Any]) -> Any:
        method = data.get("method")
        if self._shutdown or data.get("jsonrpc") != self.VERSION or not isinstance(method, str):
            raise exceptions.JsonRpcInvalidRequest
        if self._workspace is None and method != types.INITIALIZE:
            raise exceptions.JsonRpcServerNotInitialized
        if self.get_result_type(method) is None:  # unknown, or that of a notification
            raise exceptions.JsonRpcMethodNotFound.of(method)
        return super().structure_message(data)

    def refuse(self, number: object, error: exceptions.JsonRpcException) -> None:
        """pygls would leave out an id of null, which JSON-RPC requires."""
        self._send_data({"jsonrpc": self.VERSION, "id": number, "error": error.to_response_error()})


class Server(LanguageServer):
    """For `protocol_cls=AnsweringProtocol`."""

    protocol: AnsweringProtocol

    @property
    def is_shut_down(self) -> bool:
        return self.protocol._shutdown

    def replace_handlers(self, handlers: dict[str, Callable[[Any], None]]) -> None:
        """`feature` only adds to pygls' own handlers, which keep a future for every keystroke, for good."""
        self.protocol.fm.builtin_features.update(handlers)

    def report_server_error(self, error: Exception, source: Any) -> None:
        if isinstance(error, JSONDecodeError | UnicodeDecodeError):
            self.protocol.refuse(None, exceptions.JsonRpcParseError())
        else:
            super().report_server_error(error, source)
