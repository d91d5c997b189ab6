"""Reads or writes pages in several processes. Sphinx's own way would make the result depend on how many."""

import gc
import multiprocessing
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from typing import Any

from sphinx.environment import BuildEnvironment

from twindoc.library.worker.lifetime import die_with_parent

FEWEST_PAGES = 100  # for which another process pays, since each may load the library
_PAGES_PER_COLLECTION = 50
_steps: tuple[Callable[[str], None], Callable[[list[str]], Any]]  # which a fork inherits


def spread(
    pages: list[str],
    jobs: int,
    work: Callable[[str], None],
    hand_back: Callable[[list[str]], Any],
    tell: Callable[[int], None],
) -> Iterator[tuple[list[str], Any]]:
    """Works on the first share of the pages. Gives each other, in order, with what its fork hands back."""
    global _steps
    _steps = work, hand_back
    count = max(1, min(jobs, len(pages) // FEWEST_PAGES)) if sys.platform == "linux" else 1
    own, *others = (pages[len(pages) * n // count : len(pages) * (n + 1) // count] for n in range(count))
    with ExitStack() as stack:
        results: Iterator[Any] = iter(())
        if others:
            pool = ProcessPoolExecutor(len(others), multiprocessing.get_context("fork"), die_with_parent)
            results = stack.enter_context(pool).map(_in_fork, others)
        _work_on(own, work, lambda done: tell(done * len(pages) // len(own)))
        yield from zip(others, results, strict=True)


def _in_fork(share: list[str]) -> Any:
    work, hand_back = _steps
    _work_on(share, work, lambda _done: None)
    return hand_back(share)


def _work_on(pages: list[str], work: Callable[[str], None], tell: Callable[[int], None]) -> None:
    for done, page in enumerate(pages, 1):
        work(page)
        tell(done)
        gc.collect(0)  # quickest while the page's trees are still in the processor's cache
        if done % _PAGES_PER_COLLECTION == 0:
            gc.collect()
            gc.freeze()  # or the collector would go through all that was kept, again and again


def clashes_between(env: BuildEnvironment, other: BuildEnvironment) -> Iterator[str]:
    """Gives the pages that declare one name in both. Merging would let one win without a word."""
    for domain, tables in other.domaindata.items():
        for name, theirs in tables.items():
            ours = env.domaindata[domain].get(name, {})
            for key in ours.keys() & theirs.keys() if isinstance(ours, dict) else ():
                if isinstance(ours[key], tuple) and ours[key] != theirs[key]:
                    yield from (each for each in (*ours[key], *theirs[key]) if isinstance(each, str))
