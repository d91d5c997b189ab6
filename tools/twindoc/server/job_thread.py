"""A thread that does one job at a time, and calls `when_idle` now and then while it has none."""

import logging
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

Result = TypeVar("Result")

_LEAST_WAIT = 1.0  # seconds
_WAIT_PER_WORK = 30  # so an idle editor costs about 3% of a core at most, however large the project


class JobThread:
    """Unlike an executor's thread, it does not keep the process alive when a job hangs."""

    def __init__(self, when_idle: Callable[[], None]) -> None:
        self._queue: queue.SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = queue.SimpleQueue()
        self._when_idle = when_idle
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    @property
    def is_this_thread(self) -> bool:
        return threading.current_thread() is self._thread

    def submit(self, job: Callable[[], Result]) -> Future[Result]:
        future: Future[Result] = Future()
        self._queue.put((future, job))
        return future

    def close(self, last_job: Callable[[], None], timeout: float) -> None:
        self.submit(last_job)
        self._queue.put(None)
        self._thread.join(timeout)

    def _run(self) -> None:
        wait = _LEAST_WAIT
        while True:
            try:
                entry = self._queue.get(timeout=wait)
            except queue.Empty:
                start = time.monotonic()
                _do(Future(), self._when_idle)
                wait = max(_LEAST_WAIT, _WAIT_PER_WORK * (time.monotonic() - start))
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
