"""Fails when what `server/pygls_internals.py` leans on has moved."""

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from twindoc.server.pygls_internals import replace_handlers


def test_a_replaced_handler_runs_and_leaves_no_future():
    server, received = LanguageServer("test", "1"), []
    replace_handlers(server, {types.TEXT_DOCUMENT_DID_CLOSE: received.append})
    params = types.DidCloseTextDocumentParams(types.TextDocumentIdentifier("file:///a.rst"))
    server.protocol.handle_message(types.DidCloseTextDocumentNotification(params))
    assert received == [params] and not server.protocol._request_futures
