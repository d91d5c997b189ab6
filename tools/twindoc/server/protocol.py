"""The requests that the server answers."""

from __future__ import annotations

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from twindoc import __version__
from twindoc.project.messages import Language
from twindoc.server.actions import FIX_ALL, actions
from twindoc.server.documents import Documents
from twindoc.server.hover import hover
from twindoc.server.linted import Linted
from twindoc.server.references import completions, definition
from twindoc.server.session import Session
from twindoc.workspace.settings import Settings

_NOTEBOOKS = types.NotebookDocumentSyncOptions(
    [types.NotebookDocumentFilterWithNotebook(types.NotebookDocumentFilterPattern("**/*.ipynb"))]
)


def serve(settings_for: Callable[[Path], Settings], language: Language) -> int:
    """Until the editor leaves. The status is 1 if it did so without asking for a shutdown."""
    server = LanguageServer("twindoc", __version__, notebook_document_sync=_NOTEBOOKS)
    session = Session(settings_for, language, server.text_document_publish_diagnostics)
    documents = Documents(session.put)
    status = 1

    # These replace pygls' own, which also keep a future for every keystroke, for good.
    server.protocol.fm.builtin_features.update(
        {
            types.TEXT_DOCUMENT_DID_OPEN: documents.open,
            types.TEXT_DOCUMENT_DID_CHANGE: documents.change,
            types.TEXT_DOCUMENT_DID_CLOSE: documents.close,
            types.NOTEBOOK_DOCUMENT_DID_OPEN: documents.open_notebook,
            types.NOTEBOOK_DOCUMENT_DID_CHANGE: documents.change_notebook,
            types.NOTEBOOK_DOCUMENT_DID_CLOSE: documents.close_notebook,
        }
    )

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
        session.trust([Path(path) for path in paths if path])

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def save(_: types.DidSaveTextDocumentParams) -> None:
        session.notice_save()

    @server.feature(types.SHUTDOWN)
    def shutdown(_: None) -> None:
        nonlocal status
        status = 0

    def answer(
        method: str, work: Callable[[Linted, Any], object], options: object = None, is_patient: bool = False
    ) -> None:
        @server.feature(method, options)
        async def handle(params: Any) -> object:
            return await session.answer(params.text_document.uri, lambda each: work(each, params), is_patient)

    def offer(linted: Linted, params: types.CodeActionParams) -> object:
        client = server.client_capabilities.workspace
        return actions(
            linted, params, bool(client and client.workspace_edit and client.workspace_edit.document_changes)
        )

    kinds = types.CodeActionOptions([types.CodeActionKind.QuickFix, FIX_ALL])
    answer(types.TEXT_DOCUMENT_CODE_ACTION, offer, kinds)
    answer(types.TEXT_DOCUMENT_HOVER, hover)
    answer(types.TEXT_DOCUMENT_COMPLETION, completions, types.CompletionOptions([*".:`<"]), is_patient=True)
    answer(types.TEXT_DOCUMENT_DEFINITION, definition, is_patient=True)

    try:
        server.start_io()
    finally:
        session.close()
        sys.stdout = sys.stderr  # pygls has closed it
    return status
