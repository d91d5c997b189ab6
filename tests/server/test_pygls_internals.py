"""Fails when what `server/pygls_internals.py` leans on has moved."""

from lsprotocol import types

from twindoc.server.pygls_internals import AnsweringProtocol, Server


def test_a_replaced_handler_runs_and_leaves_no_future():
    server, received = Server("test", "1", protocol_cls=AnsweringProtocol), []
    server.replace_handlers({types.TEXT_DOCUMENT_DID_CLOSE: received.append})
    params = {"textDocument": {"uri": "file:///a.rst"}}
    server.protocol.handle_message({"jsonrpc": "2.0", "method": "textDocument/didClose", "params": params})
    assert received == [types.DidCloseTextDocumentParams(types.TextDocumentIdentifier("file:///a.rst"))]
    assert not server.protocol._request_futures
