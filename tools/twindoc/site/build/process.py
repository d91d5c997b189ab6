"""Each language's Sphinx, in a process of its own: Sphinx keeps its language in global state."""

import gc
import multiprocessing
import os
import signal
import sys
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any

from twindoc.library.worker.lifetime import bind_to_this_process, die_with_parent
from twindoc.project.messages import Language, Text, TwindocError
from twindoc.project.progress import ProgressLine
from twindoc.site.build import footprint
from twindoc.site.build.job import BuildJob, Progress

_STAGES = {"reading": Text("reading", "读取"), "writing": Text("writing", "生成")}
_OBJECTS_PER_COLLECTION = 50_000  # Python's own threshold suits programs that keep far less


class SiteProcess:
    def __init__(self, job: BuildJob, language: Language) -> None:
        self.language = language
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=_answer, args=(job, language, theirs))
        self._process.start()
        bind_to_this_process(self._process.pid or 0)
        theirs.close()

    def receive(self) -> Any:
        """Progress, an answer, or the text of why there is none."""
        try:
            return self.pipe.recv()
        except (EOFError, OSError):
            self._process.join()
            status = self._process.exitcode
            return Text(f"Sphinx ended with status {status}", f"Sphinx 意外退出，状态码为 {status}")

    def close(self) -> None:
        self._process.terminate()
        self._process.join()


def ask_all(processes: list[SiteProcess], messages: Language, *request: object) -> dict[Language, Any]:
    """The request is the name of a method of `LanguageSite`, and its arguments."""
    for process in processes:
        with suppress(OSError):  # it may have left an explanation
            process.pipe.send(request)
    replies = dict.fromkeys(process.language for process in processes)
    busy: dict[Any, SiteProcess] = {process.pipe: process for process in processes}
    with ProgressLine() as line:
        while busy:  # even if one fails, or the other would write on after the lock is gone
            process = busy[wait(busy)[0]]
            reply = process.receive()
            if isinstance(reply, Progress):
                line.show(reply.done, reply.total, _STAGES[reply.stage].say(messages), process.language)
            else:
                replies[process.language] = reply
                del busy[process.pipe]
    for reply in replies.values():
        if isinstance(reply, Text):
            raise TwindocError(reply)
    return replies


def _answer(job: BuildJob, language: Language, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C ends
    die_with_parent()
    multiprocessing.set_start_method(None, force=True)  # spawning chose one, and conf.py may want to
    os.dup2(2, 1)  # what conf.py prints is no part of the report
    sys.dont_write_bytecode = True  # of a project's own extensions, into its sources
    gc.set_threshold(_OBJECTS_PER_COLLECTION)

    # Not at the top: the parent does without Sphinx.
    from sphinx.util.docutils import docutils_namespace, patch_docutils

    from twindoc.site.build.advice import explained
    from twindoc.site.build.sphinx.application import LanguageSite
    from twindoc.site.extension.workspaces import usual_path

    usual_path()  # first, for it runs a command
    with suppress(ConnectionError), patch_docutils(job.conf_folder(language)), docutils_namespace():
        try:
            method, *arguments = pipe.recv()  # Sphinx must not start before the lock is held
            footprint.listen()
            site = LanguageSite(job, language, pipe.send)
            while True:
                pipe.send(getattr(site, method)(*arguments))
                method, *arguments = pipe.recv()
        except BaseException as error:  # autosummary's is not an Exception
            pipe.send(explained(error, job.stage))
