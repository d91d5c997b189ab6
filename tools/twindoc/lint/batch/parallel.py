"""Spreads files over processes. The parent answers for the library, so that is loaded just once."""

from __future__ import annotations

import multiprocessing
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.synchronize import Lock
from pathlib import Path
from typing import Any

from twindoc.library import Library
from twindoc.lint.batch.one_file import FileLinter
from twindoc.lint.batch.result import FileResult
from twindoc.lint.options import Choice
from twindoc.workspace.settings import Settings
from twindoc.workspace.workspace import Workspace

_linter: FileLinter  # of a child


def in_parallel(workspace: Workspace, choice: Choice, paths: list[Path], jobs: int) -> list[FileResult]:
    here, there = multiprocessing.Pipe()
    arguments = workspace.settings, choice, there, multiprocessing.Lock()
    pool = ProcessPoolExecutor(jobs, initializer=_start, initargs=arguments)
    try:
        results = pool.map(_lint, paths, chunksize=16)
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


def _start(settings: Settings, choice: Choice, connection: Connection, turn: Lock) -> None:
    global _linter
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Ctrl-C, the parent stops handing out files
    _linter = FileLinter(Workspace(settings, _ParentsLibrary(settings, connection, turn)), choice)


def _lint(path: Path) -> FileResult:
    return _linter.lint(path)
