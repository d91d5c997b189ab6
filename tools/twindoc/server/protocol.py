"""The requests that the server answers."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.uris import to_fs_path

from twindoc import __version__
from twindoc.project.messages import Language
from twindoc.server.actions import KINDS, actions
from twindoc.server.documents import Documents
from twindoc.server.hover import hover
from twindoc.server.live_linter import LiveLinter
from twindoc.server.pygls_internals import AnsweringProtocol, Server
from twindoc.server.references import completions, definition
from twindoc.workspace.settings import Settings

_WAIT_FOR_LIBRARY = (types.TEXT_DOCUMENT_COMPLETION, types.TEXT_DOCUMENT_DEFINITION)
_NOTEBOOKS = types.NotebookDocumentSyncOptions(
    [types.NotebookDocumentFilterWithNotebook(types.NotebookDocumentFilterPattern("**/*.ipynb"))]
)


def serve(settings_for: Callable[[Path], Settings], language: Language) -> int:
    """Until the editor leaves. The status is 1 if it did so without asking for a shutdown."""
    server = Server("twindoc", __version__, protocol_cls=AnsweringProtocol, notebook_document_sync=_NOTEBOOKS)
    linter = LiveLinter(settings_for, language, server.text_document_publish_diagnostics)
    documents = Documents(linter.put)
    server.replace_handlers(documents.handlers())

    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        documents.encoding = types.PositionEncodingKind(server.workspace.position_encoding).value
        if not params.workspace_folders and (root := server.workspace.root_uri):
            server.workspace.add_folder(types.WorkspaceFolder(root, ""))
        follow_folders(None)

    @server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def follow_folders(_: types.DidChangeWorkspaceFoldersParams | None) -> None:
        uris = [folder.uri for folder in server.workspace.folders.values()]
        paths = [to_fs_path(uri) for uri in uris if uri.startswith("file:")]
        linter.trust([Path(path) for path in paths if path])

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def save(_: types.DidSaveTextDocumentParams) -> None:
        linter.notice_save()

    def answer(method: str, work: Callable[..., object], options: object = None) -> None:
        @server.feature(method, options)
        async def handle(params: Any) -> object:
            job = partial(work, params=params, client=server.client_capabilities)
            return await linter.answer(params.text_document.uri, job, method in _WAIT_FOR_LIBRARY)

    answer(types.TEXT_DOCUMENT_CODE_ACTION, actions, types.CodeActionOptions(KINDS))
    answer(types.TEXT_DOCUMENT_HOVER, hover)
    answer(types.TEXT_DOCUMENT_COMPLETION, completions, types.CompletionOptions([*".:`<"]))
    answer(types.TEXT_DOCUMENT_DEFINITION, definition)
    try:
        server.start_io()
    finally:
        linter.close()
        sys.stdout = sys.stderr  # pygls has closed it
    return 0 if server.is_shut_down else 1
