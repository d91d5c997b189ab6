"""Spreads files over processes. The parent answers for the library, so that is loaded just once."""

import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.synchronize import Lock
from pathlib import Path
from typing import Any

from twindoc.library import Library
from twindoc.lint.batch.one_file import FileLinter
from twindoc.lint.options import Choice
from twindoc.lint.report import FileResult
from twindoc.workspace.settings import Settings
from twindoc.workspace.workspace import Workspace

# Never a fork server, whose children could not tell who their parent is.
_CONTEXT: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
_FILES_PER_TASK = 16
_linter: FileLinter  # of a child


def in_parallel(workspace: Workspace, choice: Choice, paths: list[Path], jobs: int) -> list[FileResult]:
    here, there = multiprocessing.Pipe()
    arguments = workspace.settings, workspace.use_cache, choice, there, _CONTEXT.Lock()
    pool = ProcessPoolExecutor(jobs, _CONTEXT, initializer=_start, initargs=arguments)
    try:
        results = pool.map(_lint, paths, chunksize=_FILES_PER_TASK)
        threading.Thread(target=_answer, args=(here, workspace.library), daemon=True).start()
        return list(results)
    finally:
        pool.shutdown(cancel_futures=True)
        there.close()


def _answer(connection: Connection, library: Library) -> None:
    with connection, suppress(EOFError):
        while True:
            question = connection.recv()
            try:
                answer = library.ask(*question)
            except Exception as error:
                answer = error
            connection.send(answer)


class _ParentsLibrary(Library):
    def __init__(self, settings: Settings, connection: Connection, turn: Lock) -> None:
        super().__init__(settings.python, settings.path, use_cache=False)
        self._connection, self._turn = connection, turn

    def _ask_worker(self, function: str, name: str) -> Any:
        with self._turn:
            self._connection.send((function, name))
            answer = self._connection.recv()
        if isinstance(answer, Exception):
            raise answer
        return answer


def _start(settings: Settings, use_cache: bool, choice: Choice, connection: Connection, turn: Lock) -> None:
    global _linter
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Ctrl-C, the parent stops handing out files
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _linter = FileLinter(Workspace(settings, _ParentsLibrary(settings, connection, turn), use_cache), choice)


def _end_with_parent() -> None:
    """However it dies. A fork holds its elder siblings' pipes open, so the youngest ends first."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _lint(path: Path) -> FileResult:
    return _linter.lint(path)
