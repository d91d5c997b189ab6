"""The baseline accepts today's failing examples and claims, and no others."""

from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support import edit, git, write

GUIDE = ">>> a = 1\n>>> a\n2\n>>> a + 1\n2\n"
LIBRARY = '''
def flip(x):
    """
    >>> import lib, numpy
    >>> out = lib.flip(numpy.ones((2, 2)))
    """
    return x.T
'''
PAGE = """\
.. py:function:: lib.flip(x)

Parameters
----------

- **x** (ndarray) - The input.

Returns
-------

It has the same shape as ``x``.
"""


@pytest.fixture
def adopted(here):
    write("twindoc.toml", 'source = "docs"\npackage = "lib"\n'), write("docs/guide.rst", GUIDE)
    write("lib.py", 'def f():\n    """\n    >>> 1 / 0\n    """\ndef bare(): pass\n')
    assert here.run("check").status == 1
    assert here.run("check", "--write-baseline").status == 0
    return here


def test_accepted_failures_are_counted_and_not_shown(adopted):
    for command in ("check", "examples"):
        outcome = adopted.run(command, "--strict")
        assert (outcome.status, "failed:" in outcome.out, "warning:" in outcome.out) == (0, False, False)
        assert "2 failed" in outcome.out and "The baseline accepts 3." in outcome.out
    suite = ElementTree.fromstring(adopted.run("examples", "--format", "junit").out.encode())[0]
    assert (suite.get("failures"), suite.get("skipped")) == ("0", "2")
    entries = adopted.run("examples", "--format", "json").json["examples"]
    assert [(each["verdict"], each["accepted"]) for each in entries] == [("fail", True)] * 2
    assert adopted.run("check", "--format", "github").out == ""
    assert adopted.run("examples", "--no-baseline").status == 1


@pytest.mark.parametrize(
    ("text", "new"),
    [
        (f"Words.\n\n>>> 5\n5\n\n{GUIDE}", []),
        (GUIDE.replace("a = 1", "a = 3 - 2"), []),
        (GUIDE.replace("a + 1", "a + 2"), [5]),
        (GUIDE.replace("a\n2", "a\n3"), [3]),
        (f"{GUIDE}\n{GUIDE}", [9]),
        (f">>> 5\n6\n\n{GUIDE}", [2]),
    ],
)
def test_only_a_new_failure_fails(adopted, text, new):
    write("docs/guide.rst", text)
    outcome = adopted.run("examples")
    assert outcome.status == bool(new)
    assert [int(line.split(":")[1]) for line in outcome.out.splitlines() if ": failed:" in line] == new


def test_mended_failures_are_pruned_only_by_a_run_that_saw_them(adopted):
    edit("docs/guide.rst", "a\n2", "a\n1")
    before = Path("twindoc-baseline.toml").read_bytes()
    adopted.run("examples", "docs", "--prune-baseline")
    adopted.run("check", "--prune-baseline", "--skip", "examples")
    assert Path("twindoc-baseline.toml").read_bytes() == before
    assert "--prune-baseline drops 1" in adopted.run("check").out
    assert adopted.run("check", "--prune-baseline").status == 0
    write("docs/guide.rst", GUIDE)
    assert adopted.run("check").status == 1


def test_false_claims_are_accepted_too(here):
    pytest.importorskip("numpy")
    write("twindoc.toml", 'source = "docs"\npackage = "lib"\n')
    write("lib.py", LIBRARY), write("docs/flip.rst", PAGE)
    assert here.run("examples", "--claims").status == 1
    assert here.run("check", "--write-baseline").status == 0
    write("docs/flip.rst", f"Moved.\n\n{PAGE}")
    assert here.run("check", "--prune-baseline").status == 0
    assert here.run("check", "--claims").status == 0
    edit("docs/flip.rst", "``x``.", "``x``. Its dtype is int8.")
    assert here.run("check", "--claims").status == 1


def test_a_project_with_no_example_is_green(here):
    write("docs/zh/a.md", "# 指南\n"), write("docs/en/a.md", "# Guide\n")
    for command in ("init", "accept", "check --write-baseline", "check"):
        outcome = here.run(*command.split())
        assert outcome.status == 0
    assert "0 examples" in outcome.out


@pytest.mark.parametrize(
    "change",
    [
        lambda: write("docs/inner.txt", "Words.\n"),
        lambda: Path("docs/inner.txt").unlink(),
        lambda: write("docs/listed.py", ""),
        lambda: write("docs/conf.py", "doctest_global_setup = 'c = 0'"),
        lambda: write("lib.py", "D = 0"),
    ],
)
def test_changed_since_follows_what_a_page_s_examples_rest_on(here, change):
    write("twindoc.toml", 'source = "docs"\npackage = "lib"\npath = ["."]\n'), write("lib.py", "D = 4")
    page = ".. include:: outer.txt\n\n.. literalinclude:: listed.py\n\n"
    page += ">>> import lib\n>>> a + b + c + lib.D\n10\n"
    write("docs/a.rst", page), write("docs/conf.py", "doctest_global_setup = 'c = 3'")
    write("docs/outer.txt", ".. include:: inner.txt\n"), write("docs/inner.txt", ">>> a = 1\n")
    write("docs/listed.py", ">>> b = 2\n")
    git("init", "-b", "main"), git("add", "."), git("commit", "-m", "start"), write("README.md", "Other.")
    assert here.run("examples", "--changed-since", "main", "--format", "json").json["examples"] == []
    change()
    assert here.run("examples", "--changed-since", "main").status == 1


def test_no_command_leaves_the_library_s_files_in_the_project(here):
    write("twindoc.toml", 'source = "docs"\npackage = "lib"\npath = ["."]\n'), write("docs/flip.rst", PAGE)
    write("lib.py", "open('imported.log', 'w')" + LIBRARY.replace("return", "open('ran.log', 'w'); return"))
    for command in ("lint", "status", "examples --isolation process", "check --claims"):
        assert here.run(*command.split()).status < 2
    assert {path.name for path in Path().iterdir()} == {".twindoc_cache", "docs", "lib.py", "twindoc.toml"}
