"""A progress bar, drawn only on a terminal."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator

from twindoc.examples.model import Result
from twindoc.project.language import Language, Text

_WIDTH = 30
_CLEAR = "\r\x1b[K"


def with_progress(results: Iterable[Result], total: int, language: Language) -> Iterator[Result]:
    if not sys.stderr.isatty() or not total:
        yield from results
        return
    failed = 0
    try:
        _draw(0, total, "")
        for done, result in enumerate(results, 1):
            failed += result.verdict == "fail"
            _draw(done, total, Text(f"{failed} failed", f"{failed} 个失败").say(language) if failed else "")
            yield result
    finally:
        print(_CLEAR, end="", file=sys.stderr, flush=True)


def _draw(done: int, total: int, note: str) -> None:
    bar = "#" * (_WIDTH * done // total)
    print(f"{_CLEAR}[{bar:<{_WIDTH}}] {done}/{total} {note}", end="", file=sys.stderr, flush=True)
