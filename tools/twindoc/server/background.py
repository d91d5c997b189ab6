"""The library, asked in the background: importing it may take seconds, and a keystroke cannot wait."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import cache, partial
from typing import Any, NoReturn, TypeVar

from twindoc.library import Description, Library
from twindoc.library.catalogue import Known
from twindoc.library.process import WorkerError
from twindoc.project.messages import Text, TwindocError
from twindoc.server.lane import Lane

Answer = TypeVar("Answer")
_Question = tuple[Callable[[Library, str], Any], str]


class BackgroundLibrary(Library):
    """Until an answer has come it gives None, which rules take for "nobody can tell"."""

    def __init__(self, python: str | None, path: Sequence[str], on_news: Callable[[], None]) -> None:
        super().__init__(python, path)
        self._on_news = on_news
        self._answers: dict[_Question, Future[Any]] = {}
        self._former: dict[_Question, Future[Any]] = {}  # these stand in after a change, so nothing flickers
        self._lane = Lane(self._look_round)
        self.is_awaited = False  # both since `start_noting`
        self.failure: Text | None = None

    def start_noting(self) -> None:
        self.is_awaited, self.failure = False, None

    def look_up(self, name: str) -> Description | Text | None:
        return self._so_far(Library.look_up, name)

    def ask(self, function: str, name: str) -> Any:
        """From other threads, only for lists of names."""
        if self._lane.is_this_thread:
            return super().ask(function, name)
        return self._so_far(_asking(function), name) or []

    def caught_up(self) -> Future[None]:
        """Done when all that has been asked is answered."""
        return self._lane.submit(lambda: None)

    def look_round_soon(self) -> None:
        self._lane.submit(self._look_round)

    def stop(self) -> None:
        """A worker that hangs ends with this process."""
        self._lane.close(self.close, patience=1)

    def _so_far(self, function: Callable[[Library, str], Answer], name: str) -> Answer | None:
        question, answers = (function, name), self._answers
        if question not in answers:
            answers[question] = self._lane.submit(partial(self._answer, question))
            answers[question].add_done_callback(lambda _: self._on_news())
        future = answers[question]
        if not future.done():
            self.is_awaited = True
            future = self._former.get(question, future)
        answer: Answer | TwindocError | None = future.result() if future.done() else None
        if isinstance(answer, TwindocError):
            self.failure = answer.text
            return None
        return answer

    def _answer(self, question: _Question) -> Any:
        function, name = question
        try:
            self.describe(name.partition(".")[0])  # one failure for a package that is absent
            return function(self, name)
        except TwindocError as error:
            return error.with_traceback(None)

    def _look_round(self) -> None:
        if not self.is_current() or self._has_recovered():
            self.forget()
            self._former, self._answers = self._answers, {}
            self._on_news()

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


@cache
def _asking(function: str) -> Callable[[Library, str], Any]:
    return lambda library, name: library.ask(function, name)
