"""Progress, on standard error."""

import sys
import time
from contextlib import AbstractContextManager

_BAR = 20  # columns
_REDRAW_SECONDS = 0.1
_LOG_SECONDS = 5
_CLEAR = "\r\x1b[K"


class ProgressLine(AbstractContextManager["ProgressLine"]):
    """One line that is redrawn on a terminal; in a log, a line every few seconds. Each task has its bar."""

    def __init__(self) -> None:
        self._tasks: dict[str, str] = {}
        self._redraws = sys.stderr.isatty()
        self._due = 0.0 if self._redraws else time.monotonic() + _LOG_SECONDS

    def show(self, done: int, total: int, note: str = "", task: str = "") -> None:
        bar = f"[{'#' * (_BAR * done // max(1, total)):<{_BAR}}]" if self._redraws else ""
        self._tasks[task] = " ".join(filter(None, (task, bar, f"{done}/{total}", note)))
        if time.monotonic() >= self._due or (self._redraws and done == total):
            self._due = time.monotonic() + (_REDRAW_SECONDS if self._redraws else _LOG_SECONDS)
            line = "   ".join(list(self._tasks.values()))
            print(_CLEAR + line if self._redraws else f"{line}\n", end="", file=sys.stderr, flush=True)

    def __exit__(self, *_: object) -> None:
        if self._redraws:
            print(_CLEAR, end="", file=sys.stderr, flush=True)
