"""An editor: pytest-lsp's client with texts of its own, behind calls that wait."""

import asyncio
import re
import sys
import time
from pathlib import Path

from lsprotocol import types
from pytest_lsp import client_capabilities, make_test_lsp_client

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_PATIENCE = 60  # seconds; only a failing test waits so long


class Editor:
    def __init__(
        self, folder, encoding="utf-16", command=(sys.executable, "-m", "twindoc", "lsp"), **workspace
    ):
        """The workspace is the folder that it starts in, unless the keywords of `initialize` name another."""
        workspace = workspace or {"root_uri": folder.as_uri()}
        self._loop = asyncio.new_event_loop()
        self.client = client = make_test_lsp_client()
        self.published = []
        client.protocol.fm.features[types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS] = self.published.append
        capabilities = client_capabilities("visual-studio-code")
        capabilities.general.position_encodings = [encoding]

        async def start():
            await client.start_io(*command, "--lang", "en", cwd=folder)
            return await client.initialize_session(types.InitializeParams(capabilities, **workspace))

        self.capabilities = self._loop.run_until_complete(start()).capabilities
        self.codec = _CODECS[encoding]

    def quit(self):
        """The server's exit status."""
        self._loop.run_until_complete(self.client.shutdown_session())
        self._loop.run_until_complete(self.client.stop())
        self._loop.close()
        return self.client._server.returncode

    def call(self, method, params):
        """A notification, or a request with its answer."""

        async def send():
            if types.METHOD_TO_TYPES[method][1] is None:
                return self.client.protocol.notify(method, params)
            return await asyncio.wait_for(self.client.protocol.send_request_async(method, params), _PATIENCE)

        return self._loop.run_until_complete(send())

    def wait(self, is_done):
        end = time.monotonic() + _PATIENCE
        while not is_done():
            assert time.monotonic() < end, self.published[-3:]
            self._loop.run_until_complete(asyncio.sleep(0.005))

    def open(self, path, text=None):
        path = Path(path).absolute()
        tab = Tab(self, path.as_uri(), path.read_bytes().decode() if text is None else text)
        self.call(types.TEXT_DOCUMENT_DID_OPEN, types.DidOpenTextDocumentParams(tab.item))
        return tab

    def open_notebook(self, path, cells):
        uri = Path(path).absolute().as_uri()
        tabs = [Tab(self, f"cell:{uri}#{n}", text, language, uri) for n, (language, text) in enumerate(cells)]
        notebook = types.NotebookDocument(uri, "jupyter-notebook", 0, [tab.cell for tab in tabs])
        params = types.DidOpenNotebookDocumentParams(notebook, [tab.item for tab in tabs])
        self.call(types.NOTEBOOK_DOCUMENT_DID_OPEN, params)
        return tabs

    def change_cells(self, uri, **changes):
        event = types.NotebookDocumentChangeEvent(cells=types.NotebookDocumentCellChanges(**changes))
        params = types.DidChangeNotebookDocumentParams(
            types.VersionedNotebookDocumentIdentifier(1, uri), event
        )
        self.call(types.NOTEBOOK_DOCUMENT_DID_CHANGE, params)

    def close_all(self):
        for uri in {each.uri for each in self.published if each.uri.startswith("file:")}:
            Tab(self, uri, "").close()
        self.published.clear()


class Tab:
    def __init__(self, editor, uri, text, language="text", notebook=None):
        self.editor, self.uri, self.text, self.version, self.notebook = editor, uri, text, 1, notebook
        self.name = types.TextDocumentIdentifier(uri)
        self.item = types.TextDocumentItem(uri, language, 1, text)
        self.cell = types.NotebookCell(types.NotebookCellKind(1 if language == "markdown" else 2), uri)

    def position(self, offset):
        *above, line = re.split("\r\n|\r|\n", self.text[:offset])
        codec, size = self.editor.codec
        return types.Position(len(above), len(line.encode(codec)) // size)

    def offset(self, position):
        start = [0, *(end.end() for end in re.finditer("\r\n|\r|\n", self.text))][position.line]
        codec, size = self.editor.codec
        return start + len(self.text[start:].encode(codec)[: position.character * size].decode(codec))

    def covered(self, where):
        return self.text[self.offset(where.start) : self.offset(where.end)]

    def after(self, words):
        return self.position(self.text.index(words) + len(words))

    def replace(self, old, new):
        start = self.text.index(old)
        self._change([types.TextEdit(types.Range(self.position(start), self.after(old)), new)])
        return self

    def apply(self, action):
        (own,) = (each for each in action.edit.document_changes if each.text_document.uri == self.uri)
        assert own.text_document.version == self.version
        self._change(own.edits[::-1])
        return self

    def _change(self, edits):
        for edit in edits:
            start, end = self.offset(edit.range.start), self.offset(edit.range.end)
            self.text = self.text[:start] + edit.new_text + self.text[end:]
        self.version += 1
        name = types.VersionedTextDocumentIdentifier(self.version, self.uri)
        changes = [types.TextDocumentContentChangePartial(edit.range, edit.new_text) for edit in edits]
        if self.notebook:
            change = types.NotebookDocumentCellContentChanges(name, changes)
            self.editor.change_cells(self.notebook, text_content=[change])
        else:
            self.editor.call(types.TEXT_DOCUMENT_DID_CHANGE, types.DidChangeTextDocumentParams(name, changes))

    def close(self):
        self.editor.call(types.TEXT_DOCUMENT_DID_CLOSE, types.DidCloseTextDocumentParams(self.name))
        self.version = None

    @property
    def history(self):
        """What has been published for the text as it is now."""
        return [
            each.diagnostics
            for each in self.editor.published
            if (each.uri, each.version) == (self.uri, self.version)
        ]

    @property
    def diagnostics(self):
        self.editor.wait(lambda: self.history)
        return self.history[-1]

    @property
    def rules(self):
        return [each.code for each in self.diagnostics]

    def comes_to(self, *rules):
        """For what takes the library, or a look at the disk."""
        self.editor.wait(lambda: self.history and [each.code for each in self.history[-1]] == [*rules])
        return True

    def actions(self, words, only=None):
        """By title, with the cursor after these words."""
        where = types.Range(self.after(words), self.after(words))
        params = types.CodeActionParams(self.name, where, types.CodeActionContext([], only))
        return {each.title: each for each in self.editor.call(types.TEXT_DOCUMENT_CODE_ACTION, params)}

    def act(self, words, title):
        (action,) = (each for name, each in self.actions(words).items() if name.startswith(title))
        return self.apply(action)

    def hover(self, words):
        found = self.editor.call(types.TEXT_DOCUMENT_HOVER, types.HoverParams(self.name, self.after(words)))
        return found and found.contents.value

    def completions(self, words):
        """For each, the text that it replaces."""
        params = types.CompletionParams(self.name, self.after(words))
        items = self.editor.call(types.TEXT_DOCUMENT_COMPLETION, params) or []
        return {each.text_edit.new_text: self.covered(each.text_edit.range) for each in items}

    def definition(self, words):
        found = self.editor.call(
            types.TEXT_DOCUMENT_DEFINITION, types.DefinitionParams(self.name, self.after(words))
        )
        return found and (found.uri.removeprefix(f"{Path.cwd().as_uri()}/"), found.range.start.line + 1)
