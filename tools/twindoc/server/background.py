"""The library, asked in the background: importing it may take seconds, and a keystroke cannot wait."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import Any, NoReturn

from twindoc.library import Description, Library
from twindoc.library.catalogue import Known
from twindoc.library.process import WorkerError
from twindoc.project.messages import Text, TwindocError
from twindoc.server.job_thread import JobThread

_Question = tuple[str | None, str]  # a function of the worker, or None for a look-up; and a name

_SECONDS_TO_STOP = 1


class BackgroundLibrary(Library):
    """Until an answer has come it gives None, which rules take for "nobody can tell"."""

    def __init__(self, python: str | None, path: Sequence[str], on_change: Callable[[], None]) -> None:
        super().__init__(python, path)
        self._on_change = on_change
        self._answers: dict[_Question, Future[Any]] = {}
        self._former: dict[_Question, Future[Any]] = {}  # these stand in after a change, so nothing flickers
        self._jobs = JobThread(self._notice_changes)
        self.is_awaited = False  # has a question since `start_noting` gone unanswered?
        self.failure: Text | None = None  # why one has failed

    def start_noting(self) -> None:
        self.is_awaited, self.failure = False, None

    def look_up(self, name: str) -> Description | Text | None:
        found: Description | Text | None = self._answer_if_ready((None, name))
        return found

    def ask(self, function: str, name: str) -> Any:
        """Other threads ask only for lists of names, and get an empty one until the answer has come."""
        if self._jobs.is_this_thread:
            return super().ask(function, name)
        return self._answer_if_ready((function, name)) or []

    def caught_up(self) -> Future[None]:
        """Done when all that has been asked is answered."""
        return self._jobs.submit(lambda: None)

    def notice_changes_soon(self) -> None:
        self._jobs.submit(self._notice_changes)

    def stop(self) -> None:
        """A worker that hangs ends with this process."""
        self._jobs.close(self.close, timeout=_SECONDS_TO_STOP)

    def _answer_if_ready(self, question: _Question) -> Any:
        answers = self._answers
        if question not in answers:
            answers[question] = self._jobs.submit(partial(self._answer, question))
            answers[question].add_done_callback(lambda _: self._on_change())
        future = answers[question]
        if not future.done():
            self.is_awaited = True
            future = self._former.get(question, future)
        answer = future.result() if future.done() else None
        if isinstance(answer, TwindocError):
            self.failure = answer.text
            return None
        return answer

    def _answer(self, question: _Question) -> Any:
        function, name = question
        try:
            self.describe(name.partition(".")[0])  # so an absent package gives the same failure for all
            return super().ask(function, name) if function else super().look_up(name)
        except TwindocError as error:
            return error.with_traceback(None)

    def _notice_changes(self) -> None:
        if not self.is_current() or self._has_recovered():
            self.forget()
            self._former, self._answers = self._answers, {}
            self._on_change()

    def _has_recovered(self) -> bool:
        """A worker that died has not told which files it read, so only another try can tell."""
        for question, future in self._answers.copy().items():
            if future.done() and isinstance(future.result(), WorkerError):
                self._fatal.clear()
                return not isinstance(self._answer(question), WorkerError)
        return False


class ForbiddenLibrary(BackgroundLibrary):
    """It starts no process, and says why to whoever asks it anything."""

    def _stored(self) -> Known:
        return Known()  # the cache has another project's answers

    def _start(self, path: Sequence[str]) -> NoReturn:
        raise TwindocError(
            Text(
                "this file or its settings lie outside the editor's workspace, so no code is run for it",
                "该文件或它的设置不在编辑器的工作区内，因此不会为它运行任何代码",
            )
        )
