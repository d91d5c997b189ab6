"""Works on pages in several processes. Sphinx's own way would make the result depend on how many."""

import gc
import multiprocessing
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from typing import Any, TypeVar

from twindoc.library.worker.lifetime import die_with_parent

Page = TypeVar("Page")
FEWEST_PAGES = 100  # for which another process pays, since each may load the library
_PAGES_PER_STEP, _PAGES_PER_COLLECTION = 5, 50
_task: tuple[list[Iterable[Any]], Callable[[Any], None], Callable[[list[Any]], Any]]  # which a fork inherits


def spread(
    pages: list[Page],
    jobs: int,
    work: Callable[[Page], None],
    hand_back: Callable[[list[Page]], Any] = len,
    tell: Callable[[int], None] = lambda _done: None,
    keeps_order: bool = False,
) -> Iterator[Any]:
    """Works on the first share of the pages. Gives what a fork hands back for each other, in order."""
    global _task
    count = max(1, min(jobs, len(pages) // FEWEST_PAGES)) if sys.platform == "linux" else 1
    shares = _stretches(pages, count) if keeps_order or count == 1 else [_unclaimed(pages)] * count
    _task = shares, work, hand_back
    with ExitStack() as stack:
        results: Iterator[Any] = iter(())
        if count > 1:
            pool = ProcessPoolExecutor(count - 1, multiprocessing.get_context("fork"), _start_fork)
            results = stack.enter_context(pool).map(_in_fork, range(1, count))
        _work_on(shares[0], work, lambda done: tell(min(done * count, len(pages))))
        if pages:
            tell(len(pages))
        yield from results


def _stretches(pages: list[Page], count: int) -> list[Iterable[Page]]:
    return [pages[len(pages) * n // count : len(pages) * (n + 1) // count] for n in range(count)]


def _unclaimed(pages: list[Page]) -> Iterable[Page]:
    """Each fork gets the stretches that no other has come to first, so that all end together."""
    claims = [(multiprocessing.get_context("fork").Lock(), each) for each in _stretches(pages, FEWEST_PAGES)]
    return (page for claim, stretch in claims if claim.acquire(block=False) for page in stretch)


def _start_fork() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C ends
    die_with_parent()


def _in_fork(number: int) -> Any:
    shares, work, hand_back = _task
    return hand_back(_work_on(shares[number], work, lambda _done: None))


def _work_on(pages: Iterable[Page], work: Callable[[Page], None], tell: Callable[[int], None]) -> list[Page]:
    done = []
    for page in pages:
        work(page)
        done.append(page)
        gc.collect(0)  # quickest while the page's trees are still in the processor's cache
        if len(done) % _PAGES_PER_STEP == 0:
            tell(len(done))
            gc.collect(1)  # Sphinx holds on to each tree until it reads the next page
        if len(done) % _PAGES_PER_COLLECTION == 0:
            gc.collect()
            gc.freeze()  # or the collector would go through all that was kept, again and again
    return done
