"""Tells which files have been saved."""

import os
import queue
import threading
from collections.abc import Set
from contextlib import suppress
from pathlib import Path

from watchfiles import DefaultFilter, watch

from twindoc.project import cache

_QUIET_MS = 5  # with no change, which ends a save
_READY_MS = 200  # after which `watch` yields even with no change, and so shows that it has begun


class Watcher:
    def __init__(self, out: Path) -> None:
        self._filter = DefaultFilter(ignore_paths=[f"{out}/", cache.FOLDER.resolve()])
        self._saved: queue.SimpleQueue[set[Path]] = queue.SimpleQueue()
        self._watched: set[tuple[Path, bool]] = set()
        self._threads: list[threading.Thread] = []
        self._stop = threading.Event()

    def add(self, folders: Set[Path], recursive: bool = False) -> None:
        """They are being watched when this returns."""
        if new := [each for each in folders if (each, recursive) not in self._watched and each.is_dir()]:
            self._watched |= {(each, recursive) for each in new}
            ready = threading.Event()
            thread = threading.Thread(target=self._watch, args=(new, recursive, ready), daemon=True)
            self._threads.append(thread)
            thread.start()
            ready.wait()

    def _watch(self, folders: list[Path], recursive: bool, ready: threading.Event) -> None:
        try:
            for changes in watch(
                *folders,
                recursive=recursive,
                watch_filter=self._filter,
                stop_event=self._stop,
                step=_QUIET_MS,
                rust_timeout=_READY_MS,
                yield_on_timeout=True,
                ignore_permission_denied=True,
            ):
                ready.set()
                if files := {Path(file) for _, file in changes if not _is_own_log(Path(file))}:
                    self._saved.put(files)
        finally:
            ready.set()

    def saved(self, timeout: float | None) -> set[Path]:
        """Empty when the time runs out."""
        files: set[Path] = set()
        with suppress(queue.Empty):
            files |= self._saved.get(timeout=timeout)
            while True:
                files |= self._saved.get_nowait()
        return files

    def close(self) -> None:
        self._stop.set()
        for thread in self._threads:
            thread.join()


def _is_own_log(file: Path) -> bool:
    """Is the output redirected to this file? Each message would then set off another build."""
    with suppress(OSError):
        return any(os.path.samestat(file.stat(), os.fstat(stream)) for stream in (1, 2))
    return False
