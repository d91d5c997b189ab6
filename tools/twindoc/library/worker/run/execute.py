"""Runs the statements of one job in this process, and writes down what each did. It judges nothing."""

from __future__ import annotations
import __future__

import ast
import builtins
import faulthandler
import functools
import importlib
import json
import os
import sys
import tempfile
import threading
import time
import traceback
import types
from contextlib import suppress
from pathlib import Path
from typing import Any

from .. import adapters
from ..lifetime import adopt_orphans, bind_to_this_process, die_with_parent
from ..probe.recorder import CallRecorder
from . import notebook
from .api_use import ApiUse
from .capture import Capture
from .requirements import gpu_adapters, is_met

_THREAD_GRACE = 1.0  # seconds for an example's threads to end; one that serves for ever must not hang it
_FRAMES_SHOWN = 3  # the last of a traceback


def execute(folder: str) -> None:
    adopt_orphans()
    die_with_parent()
    bind_to_this_process(os.getpid())
    job = json.loads(Path(folder, "job.json").read_text())
    runner = ScriptRunner(job, Path(folder))
    if not job["fresh"]:
        for adapter in adapters.loaded():
            adapter.reseed()
    if job.get("exercise"):
        _exercise(job, runner)
    if job["gpu"]:
        for adapter in gpu_adapters(job["imports"]):
            adapter.use_gpu()
    for example in job["examples"]:
        runner.run_example(example)
    os._exit(0)  # without waiting for the example's threads


def _exercise(job: dict[str, Any], runner: ScriptRunner) -> None:
    """Have the libraries do a little work. Only if they can is anything noted."""
    runner.set_clock(job["exercise"])
    for adapter in adapters.loaded():
        adapter.exercise()
    runner.set_clock(job["start_timeout"])  # a GPU's driver is slow to start
    capable = gpu_adapters(job["imports"])
    for adapter in capable:
        adapter.use_gpu()
        adapter.exercise()
    runner.note(gpu=bool(capable))


class ScriptRunner:
    """The state of a script that is run from an empty folder."""

    def __init__(self, job: dict[str, Any], folder: Path) -> None:
        self._job, self._folder, self._pid = job, folder, os.getpid()
        self._journal = (folder / "journal").open("a")
        self._capture = Capture(folder)
        self._flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        self._loop: Any = None
        self._recorder: CallRecorder | None = None
        self._thread_errors: list[tuple[BaseException, str]] = []  # with the names of their threads
        threading.excepthook = self._hear_thread
        faulthandler.disable()  # the report names the line, and a dump would show only the worker's own

        for name in ("work", "tmp"):
            (folder / name).mkdir()
        os.chdir(folder / "work")
        tempfile.tempdir = str(folder / "tmp")
        os.environ.update(dict.fromkeys(("TMPDIR", "TEMP", "TMP"), tempfile.tempdir))
        os.environ["PYTHONIOENCODING"] = "utf-8"  # for a Python that the example starts
        os.environ.setdefault("MPLBACKEND", "agg")  # a window would wait for someone to close it
        sys.path[:0] = [str(folder / "work"), *job["path"]]

        # A real file and a real __main__, since inspect, pickle and JIT compilers look for them.
        self._script = folder / "example.py"
        self._lines = 0
        self._main = sys.modules["__main__"] = types.ModuleType("__main__")
        self._main.__file__ = sys.argv[0] = str(self._script)

    def note(self, **event: Any) -> None:
        if os.getpid() != self._pid:  # the example forked, and its child has run on to here
            os._exit(0)
        print(json.dumps(event), file=self._journal, flush=True)

    def run_example(self, example: dict[str, Any]) -> None:
        if module := example.get("globals"):
            names = vars(importlib.import_module(module))
            vars(self._main).update({name: names[name] for name in names if not name.startswith("__")})
        claims = example.get("claims")
        self._recorder = CallRecorder(claims, vars(self._main)) if claims else None
        usage = ApiUse(example.get("watch"))
        start = time.monotonic()
        self.set_clock(example["timeout"])
        holds = functools.cache(lambda need: is_met(need, self._job["imports"]))
        older_threads = set(threading.enumerate())
        for step in example["steps"]:
            try:
                unmet = [need for need in step["requires"] if not holds(need)]
            except Exception as error:  # a condition may be the author's own code
                self.note(pieces=[], stderr="", error=self._describe(error, self._lines))
                break
            if unmet:
                self.note(unmet=unmet)
                continue
            # A fork has the library loaded already, so the clock stops while a fresh process imports it.
            is_free = self._job["fresh"] and step["imports"]
            began = time.monotonic()
            if is_free:
                self.set_clock(self._job["start_timeout"])
            first = self._lines
            with usage:
                event = self._run_step(step["source"], step["shows"], step["mode"])
            if is_free:
                self.set_clock(example["timeout"] - (began - start))
                start += time.monotonic() - began
            if step is example["steps"][-1]:
                self._await_threads(set(threading.enumerate()) - older_threads)
            if self._thread_errors:
                raised, name = self._thread_errors[0]
                event["error"] = self._describe(raised, first) | {"cause": f"Exception in thread {name}"}
                self._thread_errors.clear()
            if self._capture.flooded:  # the worker sees why, from the size of the output
                os._exit(0)
            self.note(**event)
            if event["error"] and not step["shows"]:
                break
        if self._recorder:
            for trial in self._recorder.trials():
                self.note(trial=trial)
                self.set_clock(example["timeout"])
        self.note(seconds=time.monotonic() - start, used=usage.seen)

    def _hear_thread(self, failure: threading.ExceptHookArgs) -> None:
        if failure.exc_value and not isinstance(failure.exc_value, SystemExit):
            self._thread_errors.append((failure.exc_value, failure.thread.name if failure.thread else ""))

    def _await_threads(self, threads: set[threading.Thread]) -> None:
        """Give the example's threads a moment, for one that nobody joins may be just about to raise."""
        if not threads:
            return
        self.set_clock(self._job["start_timeout"])
        deadline = time.monotonic() + _THREAD_GRACE
        for thread in threads:
            with suppress(RuntimeError, AssertionError):  # a thread that C code started cannot be joined
                thread.join(deadline - time.monotonic())

    def set_clock(self, seconds: float) -> None:
        with (self._folder / "clock").open("a") as clock:
            print(seconds, file=clock)

    def _run_step(self, source: str, shows: bool, mode: str) -> dict[str, Any]:
        pieces: list[str] = []  # printed text and echoed values, by turns

        def echo(value: object) -> None:
            if value is not None:
                builtins._ = value  # type: ignore[attr-defined]
                try:
                    text = (notebook.as_text(value) if mode == "cell" else repr(value)) + "\n"
                except Exception:
                    if shows:
                        raise
                    return
                pieces.extend([self._capture.take("stdout"), text])

        first, error = self._lines, None
        self._lines += source.count("\n") + 1
        with self._script.open("a", encoding="utf-8", errors="backslashreplace") as script:
            print(source, file=script)
        sys.displayhook = echo
        try:
            code = self._compile("\n" * first + source + "\n", mode)
            if coroutine := eval(code, vars(self._main)):  # the statement has an `await` of its own
                self._loop = self._loop or importlib.import_module("asyncio").new_event_loop()
                self._loop.run_until_complete(coroutine)
        except BaseException as raised:
            error = self._describe(raised, first)
        pieces.append(self._capture.take("stdout"))
        return {"pieces": pieces, "stderr": self._capture.take("stderr"), "error": error}

    def _compile(self, source: str, mode: str) -> types.CodeType:
        tree = ast.parse(source, str(self._script))
        if self._recorder:
            tree = self._recorder.rewrite(tree)
        if mode == "cell":
            notebook.prepare(tree, source)
        whole, kind = (ast.Interactive(tree.body), "single") if mode == "prompt" else (tree, "exec")
        code: types.CodeType = compile(whole, str(self._script), kind, self._flags, dont_inherit=True)
        self._flags |= code.co_flags & __future__.annotations.compiler_flag
        return code

    def _describe(self, error: BaseException, first: int) -> dict[str, Any]:
        frames = traceback.extract_tb(error.__traceback__)[1:]
        own = [frame.lineno or 0 for frame in frames if frame.filename == str(self._script)]
        if isinstance(error, SyntaxError) and error.filename == str(self._script):
            own, frames = [error.lineno or 0], []
        try:
            message = str(error.msg if isinstance(error, SyntaxError) else error)
        except Exception:
            message = ""
        cause = error.__cause__
        worker = str(Path(__file__).parents[1])
        return {
            "type": type(error).__name__,
            "message": message,
            "notes": [str(note) for note in getattr(error, "__notes__", [])],
            "cause": "".join(traceback.format_exception_only(type(cause), cause)).strip() if cause else "",
            "line": next((line - first - 1 for line in own if first < line <= self._lines), 0),
            "frames": [
                [frame.filename, frame.lineno, frame.name]
                for frame in frames
                if not frame.filename.startswith((str(self._script), worker, "<"))
            ][-_FRAMES_SHOWN:],
        }
