"""A thread that does one job at a time, and looks round when it has none."""

from __future__ import annotations

import logging
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

Result = TypeVar("Result")

_LEAST_REST = 1.0  # seconds
_REST_PER_WORK = 30  # so an idle editor costs about 3% of a core at most, however large the project


class Lane:
    """Unlike an executor's thread, it does not keep the process alive when a job hangs."""

    def __init__(self, look_round: Callable[[], None]) -> None:
        self._jobs: queue.SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = queue.SimpleQueue()
        self._look_round = look_round
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    @property
    def is_this_thread(self) -> bool:
        return threading.current_thread() is self._thread

    def submit(self, job: Callable[[], Result]) -> Future[Result]:
        future: Future[Result] = Future()
        self._jobs.put((future, job))
        return future

    def close(self, last_job: Callable[[], None], patience: float) -> None:
        self.submit(last_job)
        self._jobs.put(None)
        self._thread.join(patience)

    def _run(self) -> None:
        rest = _LEAST_REST
        while True:
            try:
                entry = self._jobs.get(timeout=rest)
            except queue.Empty:
                start = time.monotonic()
                _do(Future(), self._look_round)
                rest = max(_LEAST_REST, _REST_PER_WORK * (time.monotonic() - start))
                continue
            if entry is None:
                return
            _do(*entry)


def _do(future: Future[Result], job: Callable[[], Result]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(job())
        except Exception as error:
            logging.exception("a job failed")
            future.set_exception(error)
