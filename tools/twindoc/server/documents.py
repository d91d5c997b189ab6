"""Follows what the editor says of its open texts and notebooks."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.uris import to_fs_path

from twindoc.readers import SUFFIXES
from twindoc.server.buffers import Buffer, EditorText
from twindoc.text.source import Source


class Documents:
    def __init__(self, put: Callable[[str, Buffer | None], None]) -> None:
        self.encoding = "utf-16"
        self._put = put
        self._parts: dict[str, EditorText] = {}
        self._cells: dict[str, list[str]] = {}  # of each notebook

    def handlers(self) -> dict[str, Callable[[Any], None]]:
        return {
            types.TEXT_DOCUMENT_DID_OPEN: self.open,
            types.TEXT_DOCUMENT_DID_CHANGE: self.change,
            types.TEXT_DOCUMENT_DID_CLOSE: self.close,
            types.NOTEBOOK_DOCUMENT_DID_OPEN: self.open_notebook,
            types.NOTEBOOK_DOCUMENT_DID_CHANGE: self.change_notebook,
            types.NOTEBOOK_DOCUMENT_DID_CLOSE: self.close_notebook,
        }

    def open(self, params: types.DidOpenTextDocumentParams) -> None:
        self._add([params.text_document])
        self._tell(params.text_document.uri)

    def change(self, params: types.DidChangeTextDocumentParams) -> None:
        uri = params.text_document.uri
        self._parts[uri] = self._parts[uri].changed(params.text_document.version, params.content_changes)
        self._tell(uri)

    def close(self, params: types.DidCloseTextDocumentParams) -> None:
        self._parts.pop(params.text_document.uri, None)
        self._put(params.text_document.uri, None)

    def open_notebook(self, params: types.DidOpenNotebookDocumentParams) -> None:
        notebook = params.notebook_document
        self._add(params.cell_text_documents)
        self._cells[notebook.uri] = [cell.document for cell in notebook.cells]
        self._tell(notebook.uri)

    def change_notebook(self, params: types.DidChangeNotebookDocumentParams) -> None:
        uri, cells = params.notebook_document.uri, params.change.cells
        if cells and cells.structure:
            splice = cells.structure.array
            added = [cell.document for cell in splice.cells or ()]
            self._cells[uri][splice.start : splice.start + splice.delete_count] = added
            for closed in cells.structure.did_close or ():
                self._parts.pop(closed.uri, None)
            self._add(cells.structure.did_open or ())
        for each in (cells and cells.text_content) or ():
            cell = each.document
            self._parts[cell.uri] = self._parts[cell.uri].changed(cell.version, each.changes)
        self._tell(uri)

    def close_notebook(self, params: types.DidCloseNotebookDocumentParams) -> None:
        for cell in self._cells.pop(params.notebook_document.uri, ()):
            self._parts.pop(cell, None)
        self._put(params.notebook_document.uri, None)

    def _add(self, items: Iterable[types.TextDocumentItem]) -> None:
        for item in items:
            source = Source(Path(), item.text)
            self._parts[item.uri] = EditorText(
                item.uri, item.version, item.language_id, source, self.encoding
            )

    def _tell(self, uri: str) -> None:
        """Passes the new state on, if it is that of a file of a type that lint reads."""
        path = Path(to_fs_path(uri) or "") if uri.startswith("file:") else Path()
        if path.suffix.lower() in SUFFIXES:
            parts = tuple(self._parts[each] for each in self._cells.get(uri, [uri]))
            self._put(uri, Buffer(path.parent.resolve() / path.name, parts, uri in self._cells))
