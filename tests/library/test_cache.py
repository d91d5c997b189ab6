"""Cached equals uncached, after any sequence of edits."""

import json
import os
import random
import shutil
import sys
import time
from pathlib import Path

import pytest

from tests.support import dedent, write
from twindoc.library import Library, NotFound

PACKAGE = dedent("""
    import glob, os
    from lib.core import f
    try:
        from optional import VALUE
    except ImportError:
        VALUE = None
    def read(name):
        path = os.path.join(os.path.dirname(__file__), name)
        return open(path).read() if os.path.exists(path) else None
    PLUGINS = len(glob.glob(os.path.join(os.path.dirname(__file__), "../../plugins/*")))
    STATE = read("data/deep/a.txt"), read("../../outside.txt"), VALUE, PLUGINS
    def g(state=STATE): pass
    g.__doc__ = f">>> import lib; lib.g.__defaults__{chr(10)}{(STATE,)}"
    """)
NAMES = "lib.f", "lib.g", "lib.extra.f"


def function(number):
    return f'def f(x={number}):\n    """\n    >>> {number} % 2\n    0\n    """\n'


def save(path, text):
    """With the old time, as a checkout or an archive may leave it. Windows keeps no time but that."""
    then = time.time() - 1e6 if sys.platform == "win32" else 0
    os.utime(write(path, text), (then, then))


def toggle(path, text):
    if Path(path).exists():
        Path(path).unlink()
    else:
        save(path, text)


EDITS = {
    "module": lambda n: save("second/lib/core.py", function(n)),
    "submodule": lambda n: toggle("second/lib/extra.py", function(n)),
    "data": lambda n: save("second/lib/data/deep/a.txt", str(n)),
    "optional data": lambda n: toggle("second/lib/data/deep/a.txt", str(n)),
    "data outside": lambda n: save("outside.txt", str(n)),
    "listed folder": lambda n: save(f"plugins/{n}", ""),
    "optional import": lambda n: toggle("optional.py", f"VALUE = {n}"),
    "shadowing module": lambda n: toggle("first/lib.py", f"{function(n)}g = f"),
    "shadowing package": lambda n: toggle("first/lib/__init__.py", f"{function(n)}g = f"),
}


@pytest.fixture
def project(here):
    write("twindoc.toml", 'source = "docs"\npackage = "lib"\npath = ["first", "second"]')
    write("docs/page.rst", "COPY-FROM: lib.f\n\nCOPY-FROM: lib.g")
    write("second/lib/__init__.py", PACKAGE), write("second/lib/core.py", function(10))
    write("outside.txt", "10"), write("first/lib/notes.txt", "")
    return here


def descriptions(use_cache):
    found = []
    with Library(path=["first", "second"], use_cache=use_cache) as library:
        for name in NAMES:
            try:
                found.append(library.describe(name))
            except NotFound as error:
                found.append(str(error))
    return found


def verdicts(project):
    examples = project.run("examples", "--format", "json").json["examples"]
    return json.dumps([example | {"seconds": 0} for example in examples])


@pytest.mark.parametrize("edit", EDITS)
def test_each_kind_of_edit_is_noticed(project, edit):
    before = descriptions(use_cache=True)
    EDITS[edit](11)
    assert before != descriptions(use_cache=True) == descriptions(use_cache=False)


@pytest.mark.parametrize("seed", range(2))
def test_cached_descriptions_equal_uncached_ones(project, seed):
    for number, edit in enumerate(random.Random(seed).choices(list(EDITS), k=12), 11):
        EDITS[edit](number)
        assert descriptions(use_cache=True) == descriptions(use_cache=False), edit


@pytest.mark.parametrize("seed", range(2, 4))
def test_cached_verdicts_equal_uncached_ones(project, seed):
    for number, edit in enumerate(random.Random(seed).choices(list(EDITS), k=6), 11):
        EDITS[edit](number)
        cached = verdicts(project)
        shutil.rmtree(".twindoc_cache")
        assert cached == verdicts(project), edit


READS = ["os.environ.get('LIB_MODE')", "dict(os.environ).get('LIB_MODE')", "os.path.expandvars('$LIB_MODE')"]
if sys.platform == "linux":
    READS.append(
        "ctypes.CFUNCTYPE(ctypes.c_char_p, ctypes.c_char_p)(('getenv', ctypes.CDLL(None)))(b'LIB_MODE')"
    )


@pytest.mark.parametrize("read", READS)
def test_a_variable_is_noticed_and_its_value_is_not_stored(here, monkeypatch, read):
    write("lib.py", f"import ctypes, os\ndef f(is_set='secret' in str({read})): pass")
    for value in ("", "secret", ""):
        monkeypatch.setenv("LIB_MODE", value)
        with Library() as library:
            assert library.describe("lib.f").parameters[0].default == str(bool(value))
        assert not any(b"secret" in file.read_bytes() for file in Path(".twindoc_cache").iterdir())
