"""Keeps the findings of the open files current. One thread does it all, for the parser keeps state."""

import asyncio
import gc
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from itertools import count
from pathlib import Path
from typing import TypeVar

from lsprotocol import types

from twindoc.project.messages import Language
from twindoc.server.buffers import Buffer, EditorText
from twindoc.server.job_thread import JobThread
from twindoc.server.linted import Linted
from twindoc.server.projects import Projects
from twindoc.text.memos import drop_memos
from twindoc.workspace.settings import Settings

Answer = TypeVar("Answer")
Publish = Callable[[types.PublishDiagnosticsParams], None]

_RUNS_PER_CLEAN_UP = 200
_SECONDS_TO_STOP = 2


class LiveLinter:
    """Its public methods are for the thread that talks to the editor."""

    def __init__(
        self, settings_for: Callable[[Path], Settings], language: Language, publish: Publish
    ) -> None:
        self._language, self._publish = language, publish
        self._projects = Projects(settings_for, self._on_library_change)
        self._typed: dict[str, Buffer | None] = {}  # by address, the latest state only; None once closed
        self._linted: dict[str, Linted] = {}
        self._runs = count(1)
        self._doubted: set[str] = set()  # the files whose findings may no longer hold
        self._doubts_all = False  # a flag, since the library's thread sets it
        self._jobs = JobThread(self._notice_changes)

    def put(self, uri: str, buffer: Buffer | None) -> None:
        self._typed[uri] = buffer
        self._jobs.submit(self._catch_up)

    def trust(self, folders: list[Path]) -> None:
        self._jobs.submit(partial(self._projects.trust, folders))
        self._jobs.submit(self._notice_changes)

    def notice_save(self) -> None:
        self._jobs.submit(self._notice_changes)
        self._jobs.submit(self._projects.notice_library_changes)

    async def answer(
        self, uri: str, work: Callable[[Linted], Answer], waits_for_library: bool = False
    ) -> Answer | None:
        """For a file or a cell. If it waits for the library, it is worked out again afterwards."""

        def attempt() -> tuple[Answer | None, Future[None] | None]:
            for linted in self._linted.values():
                if linted.project and any(part.uri == uri for part in linted.buffer.parts):
                    library = linted.project.library
                    library.start_noting()
                    answer = work(linted)
                    return answer, library.caught_up() if library.is_awaited else None
            return None, None

        while True:
            answer, caught_up = await asyncio.wrap_future(self._jobs.submit(attempt))
            if not (caught_up and waits_for_library):
                return answer
            await asyncio.wrap_future(caught_up)

    def close(self) -> None:
        self._jobs.close(self._projects.close, timeout=_SECONDS_TO_STOP)

    def _catch_up(self) -> None:
        """Keystrokes that came during the last run are dealt with as one."""
        for uri in list(self._typed):
            buffer = self._typed.pop(uri)
            if buffer:
                self._projects.buffers[buffer.path] = buffer.source.text
                self._lint(uri, buffer)
            elif last := self._linted.pop(uri, None):
                self._projects.buffers.pop(last.buffer.path, None)
                self._retire(last, ())
            self._doubted |= self._linted.keys() - {uri}  # one of them may be its twin
        self._revise()

    def _lint(self, uri: str, buffer: Buffer) -> None:
        last = self._linted.get(uri)
        self._linted[uri] = linted = Linted(buffer, self._projects, self._language, last)
        has_changed = not last or last.buffer is not buffer or last.remarks != linted.remarks
        if has_changed and uri not in self._typed:
            for part, diagnostics in linted.diagnostics().items():
                self._publish(types.PublishDiagnosticsParams(part.uri, diagnostics, part.version))
        if last:
            self._retire(last, buffer.parts)
        if next(self._runs) % _RUNS_PER_CLEAN_UP == 0:
            drop_memos()
            gc.collect()

    def _retire(self, last: Linted, parts: Sequence[EditorText]) -> None:
        for uri in {part.uri for part in last.buffer.parts} - {part.uri for part in parts}:
            self._publish(types.PublishDiagnosticsParams(uri, []))
        for document in last.documents:
            document.discard()

    def _notice_changes(self) -> None:
        """By asking again, not by watching folders: a twin, a glossary or an image may lie anywhere."""
        self._projects.forget_files()
        self._doubts_all = True
        self._revise()

    def _on_library_change(self) -> None:
        self._doubts_all = True
        self._jobs.submit(self._revise)

    def _revise(self) -> None:
        """Lints again what no longer holds. It gives way to a keystroke, and goes on after that."""
        if self._doubts_all:
            self._doubts_all = False
            self._doubted |= self._linted.keys()
        while self._doubted and not self._typed:
            uri = self._doubted.pop()
            if uri in self._linted and not self._linted[uri].still_holds(self._projects):
                self._lint(uri, self._linted[uri].buffer)
