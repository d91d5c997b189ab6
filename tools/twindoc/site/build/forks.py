"""Works on pages in several processes. Sphinx's own way would make the result depend on how many."""

import gc
import multiprocessing
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from typing import Any, TypeVar

from twindoc.library.worker.lifetime import die_with_parent

Page = TypeVar("Page")
FEWEST_PAGES = 100  # for which another process pays, since each may load the library
_PAGES_PER_STEP, _PAGES_PER_COLLECTION = 5, 50
_steps: tuple[Callable[[Any], None], Callable[[list[Any]], Any]]  # which a fork inherits


def spread(
    pages: list[Page],
    jobs: int,
    work: Callable[[Page], None],
    hand_back: Callable[[list[Page]], Any] = len,
    tell: Callable[[int], None] = lambda _done: None,
    keeps_order: bool = False,  # else the pages are dealt out in turn, for neighbours are alike in size
) -> Iterator[tuple[list[Page], Any]]:
    """Works on the first share of the pages. Gives each other, in order, with what its fork hands back."""
    global _steps
    _steps = work, hand_back
    count = max(1, min(jobs, len(pages) // FEWEST_PAGES)) if sys.platform == "linux" else 1
    stretches = (pages[len(pages) * n // count : len(pages) * (n + 1) // count] for n in range(count))
    own, *others = stretches if keeps_order else (pages[n::count] for n in range(count))
    with ExitStack() as stack:
        results: Iterator[Any] = iter(())
        if others:
            pool = ProcessPoolExecutor(len(others), multiprocessing.get_context("fork"), _start_fork)
            results = stack.enter_context(pool).map(_in_fork, others)
        _work_on(own, work, lambda done: tell(done * len(pages) // len(own)))
        yield from zip(others, results, strict=True)


def _start_fork() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C ends
    die_with_parent()


def _in_fork(share: list[Any]) -> Any:
    work, hand_back = _steps
    _work_on(share, work, lambda _done: None)
    return hand_back(share)


def _work_on(pages: list[Page], work: Callable[[Page], None], tell: Callable[[int], None]) -> None:
    for done, page in enumerate(pages, 1):
        work(page)
        gc.collect(0)  # quickest while the page's trees are still in the processor's cache
        if done % _PAGES_PER_STEP == 0 or done == len(pages):
            tell(done)
            gc.collect(1)  # Sphinx holds on to each tree until it reads the next page
        if done % _PAGES_PER_COLLECTION == 0:
            gc.collect()
            gc.freeze()  # or the collector would go through all that was kept, again and again
