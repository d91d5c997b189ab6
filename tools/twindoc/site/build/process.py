"""A language's Sphinx, in a process of its own: Sphinx keeps its language in global state."""

from __future__ import annotations

import gc
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from twindoc.project.files import file_error, shown
from twindoc.project.messages import Language, Text, TwindocError
from twindoc.site.build.job import BuildJob, Found, Outcome, Progress
from twindoc.site.build.twins.parts import WrittenSection
from twindoc.workspace.pairing import Pair


class SiteProcess:
    def __init__(self, job: BuildJob, language: Language) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_answer, args=(job, language, theirs))
        self._process.start()
        theirs.close()

    def find(self) -> Found:
        found: Found = self._ask(lambda _: None, "find")
        return found

    def update(self, job: BuildJob, pairs: list[Pair], tell: Callable[[Progress], None]) -> Outcome:
        outcome: Outcome = self._ask(tell, "update", job, pairs)
        return outcome

    def preview(self, files: set[Path]) -> dict[Path, tuple[str, list[WrittenSection]]]:
        return dict(self._ask(lambda _: None, "preview", files))

    def _ask(self, tell: Callable[[Progress], None], *request: object) -> Any:
        try:
            with suppress(BrokenPipeError):  # it may have left an explanation
                self._pipe.send(request)
            while isinstance(reply := self._pipe.recv(), Progress):
                tell(reply)
        except (EOFError, OSError):
            self._process.join()
            status = self._process.exitcode
            reply = Text(f"Sphinx ended with status {status}", f"Sphinx 意外退出，状态码为 {status}")
        if isinstance(reply, Text):
            raise TwindocError(reply)
        return reply

    def close(self) -> None:
        self._process.terminate()
        self._process.join()


def _answer(job: BuildJob, language: Language, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C ends
    threading.Thread(target=_end_with_parent, daemon=True).start()
    os.dup2(2, 1)  # what conf.py prints is no part of the report
    sys.dont_write_bytecode = True  # of a project's own extensions, into its sources
    gc.set_threshold(50_000)

    from sphinx.util.docutils import docutils_namespace, patch_docutils

    from twindoc.site.build.sphinx.application import LanguageSite

    with suppress(EOFError, ConnectionError), patch_docutils(job.conf_folder(language)), docutils_namespace():
        site = None
        while request := pipe.recv():
            try:
                site = site or LanguageSite(job, language, pipe.send)
                reply = getattr(site, request[0])(*request[1:])
            except BaseException as error:  # autosummary's is not an Exception
                site, reply = None, _explained(error, job.stage)
            pipe.send(reply)
            if site is None:
                return


def _end_with_parent() -> None:
    """However it dies. The library's worker follows, when its pipe closes."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _cause_of(error: BaseException) -> BaseException | None:
    first_of_group = next(iter(getattr(error, "exceptions", ())), None)
    return first_of_group or error.__cause__ or getattr(error, "orig_exc", None)


def _explained(error: BaseException, out: Path) -> Text:
    """Sphinx wraps what went wrong; the first cause is the one to tell."""
    from twindoc.site.build.advice import advice_on

    advice, extension = advice_on(error), getattr(error, "modname", None)
    while not isinstance(error, TwindocError) and (cause := _cause_of(error)):
        error = cause
        advice = advice or advice_on(error)
    if isinstance(error, TwindocError):
        return error.text
    frames = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        frames.append((error.filename or "", error.lineno))
    where = "".join([f"{shown(file)}:{line}: " for file, line in frames if file.endswith("conf.py")][-1:])
    if isinstance(error, OSError) and error.strerror and not where:
        # A copy that fails names its source first, and a failed write names nothing.
        return file_error(Path(error.filename2 or error.filename or out), error).text
    where = where or (f"{extension}: " if extension else "")
    said = f"{where}{type(error).__name__}: {error}"
    stopped = Text(f"Sphinx stopped: {said}", f"Sphinx 无法继续：{said}")
    return stopped.then(Text("\n", "\n")).then(advice) if advice else stopped
