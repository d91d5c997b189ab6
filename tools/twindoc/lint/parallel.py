"""Spreads files over processes. The parent answers their questions, so the library is loaded just once."""

from __future__ import annotations

import gc
import multiprocessing
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from twindoc.lint.linter import Result
from twindoc.lint.outside import Oracle

Lint = Callable[[Path, Oracle], Result]

_child: tuple[Lint, Connection, Any]


def in_parallel(lint: Lint, paths: list[Path], ask: Oracle, jobs: int) -> list[Result]:
    here, there = multiprocessing.Pipe()
    pool = ProcessPoolExecutor(jobs, initializer=_start, initargs=(lint, there, multiprocessing.Lock()))
    try:
        results = pool.map(_lint, paths, chunksize=8)
        threading.Thread(target=_answer, args=(here, ask), daemon=True).start()
        return list(results)
    finally:
        pool.shutdown(cancel_futures=True)
        there.close()


def _answer(connection: Connection, ask: Oracle) -> None:
    with connection, suppress(EOFError):
        while True:
            question = connection.recv()
            try:
                answer = ask(*question)
            except Exception as error:
                answer = error
            connection.send(answer)


def _start(lint: Lint, connection: Connection, turn: Any) -> None:
    global _child
    _child = lint, connection, turn
    gc.freeze()  # what is loaded by now stays to the end, and need not be searched for garbage again
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Ctrl-C, the parent stops handing out files


def _lint(path: Path) -> Result:
    return _child[0](path, _ask_parent)


def _ask_parent(question: str, subject: str) -> Any:
    _, connection, turn = _child
    with turn:
        connection.send((question, subject))
        answer = connection.recv()
    if isinstance(answer, Exception):
        raise answer
    return answer
