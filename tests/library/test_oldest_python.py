"""The worker, under the oldest Python that the manual promises for a documented library."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support import dedent, write
from twindoc.library import Library, worker
from twindoc.library.details import look_up_details

OLDEST = "3.9"
LIBRARY = dedent(f'''
    from typing import overload

    LIMIT = 3  #: The most.

    @overload
    def scale(x: int, /, *, by: int = 2) -> int: ...
    @overload
    def scale(x: str) -> str: ...
    def scale(x, by=2):
        """Scales.

        Args:
            by (int, optional): The factor. Default: 2.

        Examples:
            >>> import lib, platform
            >>> lib.scale(2), platform.python_version()
            (4, '{OLDEST}...')
        """
        return x * by
    ''')


@pytest.fixture
def python(here):
    """CI names one in OLDEST_PYTHON, so that these tests cannot be skipped there."""
    named = os.environ.get("OLDEST_PYTHON")
    found = named or shutil.which(f"python{OLDEST}")
    if not named and (not found or subprocess.run([found, "-V"], check=False).returncode):  # pyenv's shim
        pytest.skip(f"needs python{OLDEST} on PATH, or OLDEST_PYTHON")
    write("lib.py", LIBRARY)
    return found


def test_the_manual_promises_this_version():
    page = Path(__file__).parents[2] / "source/en/manual/examples.rst"
    assert f"must be {OLDEST} or later" in page.read_text("utf-8")


def test_a_package_is_described(python):
    with Library(python, use_cache=False) as library:
        assert [each.name for each in library.public_apis("lib")] == ["lib", "lib.scale"]
        assert look_up_details(library, "lib.LIMIT").docstring == "The most."
        assert look_up_details(library, "lib.scale").overloads == [
            ["x: int, /, *, by: int = 2", "int"],
            ["x: str", "str"],
        ]


@pytest.mark.parametrize("isolation", ["fork", "process"])
def test_an_example_runs_and_its_calls_are_recorded(here, python, isolation):
    outcome = here.run("examples", "lib", "--python", python, "--isolation", isolation, "--claims")
    assert (outcome.status, outcome.err) == (0, "")
    assert "1 passed" in outcome.out


def test_a_legend_runs(python):
    with Library(python, use_cache=False) as library:
        assert library.ask("legend.figure:draw", "import lib\nlib.scale(1)") == {
            "error": ["no-input"],
            "line": 2,
        }


def test_every_module_of_the_worker_compiles(python):
    check = "import sys\nfor name in sys.argv[1:]: compile(open(name, 'rb').read(), name, 'exec')"
    subprocess.run([python, "-c", check, *Path(worker.__file__).parent.rglob("*.py")], check=True)
