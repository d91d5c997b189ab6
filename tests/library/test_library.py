import sys
import tempfile
from pathlib import Path

import pytest

from tests.support import dedent, write
from twindoc.library import Library, NotFound
from twindoc.library.process import Worker, WorkerError
from twindoc.project.files import write_atomically

CORE = dedent('''
    import enum, functools, os
    print("noise on stdout")
    with open(os.path.join(os.path.dirname(__file__), ".imports"), "a") as log:
        log.write("x")

    def logged(f):
        return functools.wraps(f)(lambda *a, **k: f(*a, **k))

    @logged
    def scale(x, factor=2.0, *rest, **options):
        """Scales."""

    class Base:
        """The base."""
        def step(self, n=1):
            """Steps."""

    class Layer(Base):
        def __init__(self, size): ...
        def step(self, n=1): ...
        @property
        def width(self):
            """The width."""
        @staticmethod
        def make(size): ...
        @classmethod
        def load(cls, path): ...

    class Mode(enum.Enum):
        A = 1
    ''')


@pytest.fixture
def package(here):
    write("lib/__init__.py", "from ._core import *\nresize = scale\n")
    write("lib/_core.py", CORE)
    write("lib/lazy.py", "def f(): ...")
    write("lib/broken.py", "import not_installed")


def describe(name):
    with Library() as library:
        return library.describe(name)


def test_objects_are_described_through_aliases_and_decorators(package):
    found = describe("lib.resize")
    assert (found.kind, found.docstring, found.qualname) == ("function", "Scales.", "scale")
    assert found.parameters == (("x", None), ("factor", "2.0"), ("*rest", None), ("**options", None))
    assert (Path(found.file).name, found.line) == ("_core.py", 9)
    assert "lib" not in sys.modules
    assert not list(Path().rglob("__pycache__"))


def test_classes_and_their_members(package):
    with Library() as library:
        found = {name: library.describe(f"lib.{name}") for name in ("Layer", "Mode", "lazy.f")}
        found |= {name: library.describe(f"lib.Layer.{name}") for name in ("step", "width", "make", "load")}
    summary = {
        name: (each.kind, each.parameters and [p.name for p in each.parameters], each.docstring)
        for name, each in found.items()
        if name != "Mode"
    }
    assert summary == {
        "Layer": ("class", ["size"], ""),
        "lazy.f": ("function", (), ""),
        "step": ("method", ["n"], "Steps."),
        "width": ("property", None, "The width."),
        "make": ("method", ["size"], ""),
        "load": ("method", ["path"], ""),
    }
    assert found["Mode"].parameters is None


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("lib.scael", "lib has no scael; did you mean lib.scale?"),
        ("lib.Layre.step", "did you mean lib.Layer.step?"),
        ("lib.broken.f", "cannot import lib.broken: ModuleNotFoundError: No module named 'not_installed'"),
        ("nowhere.f", "has no module named nowhere"),
    ],
)
def test_a_wrong_name_has_a_cause(package, name, cause):
    with pytest.raises(NotFound) as error:
        describe(name)
    assert cause in str(error.value)


def test_answers_are_cached_until_a_file_changes(package):
    describe("lib.scale")
    assert describe("lib.scale").docstring == "Scales."
    assert Path("lib/.imports").read_text("utf-8") == "x"
    write("lib/_core.py", CORE.replace("Scales.", "Shrinks."))
    assert describe("lib.scale").docstring == "Shrinks."


def test_a_page_that_is_saved_beside_the_package_keeps_the_cache(package):
    write("page.rst", "Old.")
    describe("lib.scale")
    write_atomically(Path("page.rst"), b"New.")
    describe("lib.scale")
    assert Path("lib/.imports").read_text("utf-8") == "x"


def test_what_a_library_writes_as_it_loads_is_left_nowhere(here, tmp_path_factory, monkeypatch):
    temporary = tmp_path_factory.mktemp("temporary")
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    write("noisy.py", "import os, tempfile\nos.mkdir('logs')\nopen('run.log', 'w')\ntempfile.mkdtemp()")
    write("page.rst", ">>> import noisy")
    assert here.run("examples", "page.rst", "--package", "noisy").status == 0
    assert describe("noisy").kind == "module"
    assert sorted(path.name for path in Path().glob("[!.]*")) == ["noisy.py", "page.rst"]
    assert not list(temporary.iterdir())


def test_a_new_module_is_seen(package):
    with pytest.raises(NotFound):
        describe("lib.fresh")
    write("lib/fresh.py", "")
    assert describe("lib.fresh").kind == "module"


def test_a_library_that_crashes_does_not_take_the_tool_down(here):
    write("crash.py", "import os, sys\nprint('last words', file=sys.stderr, flush=True)\nos._exit(3)")
    with Library() as library:
        with pytest.raises(WorkerError, match=r"status 3 while loading crash\s+last words"):
            library.describe("crash")
        assert library.describe("json.loads").kind == "function"


def test_a_library_that_hangs_is_given_up(here):
    write("hang.py", "import time\ntime.sleep(60)")
    with pytest.raises(WorkerError, match="hung"):
        Worker().call("describe.description:describe", "hang", timeout=0.5)


def test_a_missing_python_is_named(here):
    with pytest.raises(WorkerError, match="cannot start no/python"):
        Library("no/python").describe("json")
