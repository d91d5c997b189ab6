"""A kill, a full disk, a damaged cache, a library that hangs, and two runs at once."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import write
from twindoc.lint.batch import one_file

TWINDOC = [sys.executable, "-m", "twindoc"]
WRITERS = [("lint", "--fix"), ("examples", "--update"), ("accept",), ("lint", "--write-baseline")]


@pytest.fixture
def files(here):
    write("zh/a.rst", "甲,乙。\n\n>>> 1 + 1\n3\n"), write("en/a.rst", "Words.\n")
    write("accepted/zh/a.toml", "version = 1\n[english]\n"), write("twindoc-baseline.toml", "version = 1\n")
    return lambda: {
        path: path.read_bytes() for path in Path().glob("**/[!.]*.*") if ".twindoc" not in str(path)
    }


@pytest.mark.parametrize("command", WRITERS, ids=" ".join)
def test_a_full_disk_leaves_every_file_whole(here, files, monkeypatch, command):
    def full(_):
        raise OSError(28, "No space left on device")

    before = files()
    monkeypatch.setattr(os, "fsync", full)
    outcome = here.run(*command)
    assert outcome.status
    assert "No space left" in outcome.out + outcome.err
    assert files() == before


@pytest.mark.parametrize("command", WRITERS, ids=" ".join)
def test_a_kill_while_writing_leaves_every_file_whole(files, command):
    before = files()
    script = (
        "import os, sys, twindoc.commands, twindoc.project.cache as cache;"
        "cache.store = lambda *_: None; os.fsync = lambda _: os.kill(os.getpid(), 9);"
        "twindoc.commands.main(sys.argv[1:])"
    )
    done = subprocess.run([sys.executable, "-c", script, *command], capture_output=True, check=False)
    assert done.returncode in (-9, 9)  # as POSIX and Windows report it
    assert files() == before


def test_a_page_saved_during_a_fix_is_left_alone(here, monkeypatch):
    page, fix = write("a.rst", "甲,乙。"), one_file.Fixer.fix
    monkeypatch.setattr(
        one_file.Fixer, "fix", lambda *given, **named: (write(page, "刚保存的。"), fix(*given, **named))[1]
    )
    assert "changed meanwhile" in here.run("lint", "--fix").err
    assert page.read_text("utf-8") == "刚保存的。"


def test_a_damaged_cache_is_rebuilt(here, files):
    first = here.run("lint", "--package", "json")
    for file in Path(".twindoc_cache").glob("li*"):
        file.write_bytes(file.read_bytes()[:-5])
    assert here.run("lint", "--package", "json") == first


@pytest.mark.skipif(sys.platform == "win32", reason="a file in use cannot be replaced, which is an error")
def test_two_runs_at_once_do_no_harm(here):
    pages = [write(f"{number}.rst", "甲,乙x。\n" * 20) for number in range(30)]
    runs = [subprocess.Popen([*TWINDOC, "lint", "--fix"], stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [run.wait() for run in runs] == [0, 0]
    assert {page.read_text("utf-8") for page in pages} == {"甲，乙 x。\n" * 20}
    assert {*Path().iterdir()} - {Path(".twindoc_cache")} == {*pages}


@pytest.mark.parametrize("command", ["lint", "check", "status"])
def test_a_library_that_hangs_on_import_is_given_up(files, command):
    write("hang.py", "import time\ntime.sleep(60)")
    environment = os.environ | {"TWINDOC_IMPORT_TIMEOUT": "1.5"}
    arguments = [*TWINDOC, command, "--package", "hang", "--lang", "en"]
    done = subprocess.run(arguments, env=environment, capture_output=True, text=True, check=False)
    assert (done.returncode, "hung for 1.5 s while loading hang" in done.stderr) == (2, True)


@pytest.mark.skipif(sys.platform != "linux", reason="only a fork inherits the patch")
def test_the_processes_of_a_lint_end_with_it(here):
    """They hold its output open for as long as they live."""
    for number in range(80):
        write(f"{number}.rst", "甲。\n")
    script = (
        "import os, time, twindoc.commands, twindoc.lint.batch.one_file as one_file; top = os.getpid();"
        "one_file.FileLinter.lint = lambda *_: (os.kill(top, 9), time.sleep(60));"
        "twindoc.commands.main(['lint', '--jobs', '4'])"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False, timeout=30)
    assert done.returncode == -9
