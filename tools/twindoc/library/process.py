"""Starts the worker and talks to it, one line of JSON each way."""

import json
import os
import queue
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from twindoc.library.worker.lifetime import bind_to_this_process, end_group
from twindoc.project.messages import Text, TwindocError

_GIVEN = os.environ.get("TWINDOC_IMPORT_TIMEOUT", "")
IMPORT_TIMEOUT = float(_GIVEN) if _GIVEN.replace(".", "", 1).isdecimal() else 60.0
_EXIT_SECONDS = 1  # for a worker that has stopped answering to give its status
_TIDY_SECONDS = 5  # for its guard to end what it started
_LOG_LINES = 3  # the last that it wrote before it died


class WorkerError(TwindocError):
    """The worker could not start, died or hung."""


class Worker:
    def __init__(self, python: str | None = None, path: Sequence[str] = ()) -> None:
        self.python = python or sys.executable
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 - lives as long as the process
        self._folder = tempfile.mkdtemp(prefix="twindoc-")
        script = Path(__file__).with_name("worker") / "__main__.py"
        try:
            # -B: nothing is written into the library's folders.
            self._process = subprocess.Popen(
                [self.python, "-B", str(script), self._folder, *path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log,
                start_new_session=True,
            )
        except OSError as error:
            self._tidy()
            python, cause = self.python, error.strerror
            raise WorkerError(
                Text(f"cannot start {python}: {cause}", f"无法启动 {python}：{cause}")
            ) from None
        bind_to_this_process(self._process.pid)
        self._replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as replies:
            for line in replies:
                self._replies.put(line)
        self._replies.put(b"")

    def call(self, function: str, *arguments: Any, timeout: float = IMPORT_TIMEOUT) -> Any:
        """Call a function of the worker, named as in "run.pool:start", and return its result."""
        assert self._process.stdin
        with suppress(OSError):  # a dead worker is reported below, with its last words
            self._process.stdin.write(json.dumps([function, *arguments]).encode() + b"\n")
            self._process.stdin.flush()
        subject = arguments[0] if arguments and isinstance(arguments[0], str) else function
        try:
            return json.loads(self._replies.get(timeout=timeout))
        except queue.Empty:
            cause = Text(
                f"{self.python} hung for {timeout:g} s while loading {subject}",
                f"{self.python} 加载 {subject} 时超过 {timeout:g} 秒没有响应",
            )
        except ValueError:
            cause = self._last_words(subject)
        self.close()
        raise WorkerError(cause)

    def _last_words(self, subject: str) -> Text:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(timeout=_EXIT_SECONDS)
        self._log.seek(0)
        lines = self._log.read().decode(errors="replace").splitlines()
        said = "".join(f"\n  {line}" for line in lines[-_LOG_LINES:])
        status = self._process.returncode
        return Text(
            f"{self.python} ended with status {status} while loading {subject}{said}",
            f"{self.python} 加载 {subject} 时退出，状态码为 {status}{said}",
        )

    def close(self, grace: float = 0) -> None:
        """End the worker and whatever the library started, after up to `grace` seconds for it to tidy up."""
        assert self._process.stdin
        if self._log.closed:
            return
        with suppress(OSError, subprocess.TimeoutExpired):
            self._process.stdin.close()
            self._process.wait(timeout=grace)
        if sys.platform == "win32":
            self._process.kill()
        else:
            with suppress(OSError, subprocess.TimeoutExpired):
                os.killpg(self._process.pid, signal.SIGTERM)  # its guard ends what has left the group
                self._process.wait(timeout=_TIDY_SECONDS)
            end_group(self._process.pid)
        self._process.wait()
        self._tidy()

    def _tidy(self) -> None:
        self._log.close()
        shutil.rmtree(self._folder, ignore_errors=True)
