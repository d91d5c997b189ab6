"""Pages that are spread over several processes."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only there does a build fork")

# In a process of its own, since `spread` forks, and freezes what the collector knows.
START = """
import multiprocessing, os
from twindoc.site.build.forks import spread
pages, own = list(range(407)), []
"""


def run(script):
    subprocess.run([sys.executable, "-c", START + script], check=True, timeout=60)


def test_shares_that_keep_their_order_make_up_the_pages():
    run("assert sum([*spread(pages, 3, own.append, list, keeps_order=True)], own) == pages")


def test_each_page_is_taken_once():
    run("assert sorted(sum([*spread(pages, 4, own.append, list)], own)) == pages")


def test_a_slow_page_holds_up_only_its_neighbours():
    run(
        """
last_is_done = multiprocessing.Event()

def work(page):
    own.append(page)
    if page == pages[-1]:
        last_is_done.set()
    elif page == 0:
        assert last_is_done.wait(30)

shares = [*spread(pages, 2, work, list), own]
assert max(map(len, shares)) > 400
"""
    )


@pytest.mark.parametrize(("count", "last"), [(0, []), (3, [3]), (407, [407])])
def test_progress_ends_at_the_last_page(count, last):
    run(f"list(spread(pages[:{count}], 2, str, tell=own.append))\nassert own[-1:] == {last}")
