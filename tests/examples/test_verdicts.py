import csv
import sys
from pathlib import Path

import pytest

C_LIBRARY = "ucrtbase" if sys.platform == "win32" else None
SHARED = Path(__file__).parents[3] / "shared" / "verdicts"
TRACEBACK = "Traceback (most recent call last):\n  ...\n"


def test_output(project):
    project.module(
        pass_unshown_value=">>> object()\n>>> print('chatter')",
        pass_broken_repr_unshown=">>> type('A', (), {'__repr__': lambda _: 1 / 0})()",
        pass_printed_and_echoed=">>> print(1) or 2\n1\n2",
        fail_printed_and_echoed=">>> print(1) or 2\n2\n1",
        pass_piled_up=">>> print(1)\n>>> print(2)\n1\n2",
        fail_piled_up=">>> print(1)\n1\n>>> print(2)\n1\n2",
        fail_nothing_printed=">>> a = 1\n1",
        fail_line_left_out=">>> print('a\\nb')\na",
        pass_c=f">>> import ctypes\n>>> _ = ctypes.CDLL({C_LIBRARY!r}).puts(b'from C')\nfrom C",
        pass_stderr_between=">>> import sys\n>>> print(1); print('e', file=sys.stderr); print(2)\n1\ne\n2",
        pass_stderr_unshown=">>> import sys\n>>> print('e', file=sys.stderr); print(2)\n2",
        fail_stderr_wrong=">>> import sys\n>>> print('e', file=sys.stderr); print(2)\nf\n2",
        pass_warning=">>> import warnings\n>>> warnings.warn('old')\nUserWarning: old",
        pass_planes=">>> print('[[1],\\n\\n [2]]')\n[[1],\n\n [2]]",
        fail_planes=">>> print('[[1],\\n\\n [2]]')\n[[1],\n\n [3]]",
        pass_prose=".. code-block:: python\n\n    >>> 1\n    1\n\n    And now for more.\n\n    >>> 2\n    2",
        fail_after_gap=".. code-block:: python\n\n    >>> 1\n    1\n\n    2",
        pass_underscore=">>> 2\n2\n>>> _ + 1\n3",
        pass_real_annotations=">>> def f(a: int): pass\n>>> f.__annotations__\n{'a': <class 'int'>}",
        pass_source=">>> import inspect\n>>> def f(): pass\n>>> print(inspect.getsource(f))\ndef f(): pass",
        pass_await=">>> import asyncio\n>>> await asyncio.sleep(0, 1)\n1",
        fail_await=">>> import asyncio\n>>> await asyncio.sleep(0, 1)\n2",
        pass_only_a_comment=">>> 1\n# one",
        fail_printed_hash=">>> print('# Title')\n# Other",
        pass_varies=">>> 1\n2  # may vary",
        pass_random=">>> 1\n2  # Random",
        pass_code_varies=">>> 1  # may vary with the platform\n2",
        fail_random_seed=">>> 1\n2  # random seed is fixed",
        fail_random_state=">>> 1  # random_state=0\n2",
        fail_no_ellipsis=">>> 'abc'  # doctest: -ELLIPSIS\n'a...'",
        pass_no_ellipsis=">>> 'a...'  # doctest: -ELLIPSIS\n'a...'",
        pass_any_spacing=">>> 'a  b'  # doctest: +NORMALIZE_WHITESPACE\n'a b'",
        fail_commented=">>> 1\n2  # two",
        pass_ignored=">>> 1  # xdoctest: +IGNORE_WANT\n2",
    )
    project.check_verdicts("lib.py")


def test_exceptions(project):
    project.module(
        pass_shown=f">>> int('x')\n{TRACEBACK}ValueError: invalid literal ...\n>>> 1\n1",
        fail_later=f">>> int('x')\n{TRACEBACK}ValueError: invalid literal ...\n>>> 1\n2",
        fail_type=f">>> int('x')\n{TRACEBACK}TypeError: invalid literal ...",
        fail_message=f">>> int('x')\n{TRACEBACK}ValueError: other",
        pass_any_message=f">>> int('x')  # doctest: +IGNORE_EXCEPTION_DETAIL\n{TRACEBACK}ValueError: other",
        pass_qualified=f">>> import json\n>>> json.loads('')\n{TRACEBACK}json.JSONDecodeError: Expecting ...",
        pass_no_heading=">>> {}['k']\nKeyError: 'k'",
        fail_not_raised=f">>> 1\n{TRACEBACK}ValueError: x",
        fail_under_wildcard=">>> 1 / 0\n...",
        fail_syntax=">>> a = = 1",
    )
    results = project.check_verdicts("lib.py")
    assert results["fail_not_raised"]["reason"] == "the exception shown was not raised"
    assert "SyntaxError" in results["fail_syntax"]["reason"]


def test_directives(project):
    project.module(
        skip_whole=">>> import os\n>>> # doctest: +SKIP('slow')\n>>> not python",
        pass_part=">>> 1\n1\n>>> # doctest: +SKIP\n>>> 1\n2",
        fail_after_skip=">>> # doctest: +SKIP\n>>> 1\n1\n>>> # doctest: -SKIP\n>>> 1\n2",
        pass_next_line=">>> 1\n# doctest: +SKIP\n2\n>>> 3\n3",
        fail_next_line=">>> 1\n# doctest: +SKIP\n2\n>>> 3\n4",
        skip_gpu=">>> # doctest: +REQUIRES(env:GPU)\n>>> 1 / 0",
        fail_before_gpu=">>> 1 / 0\n>>> # doctest: +REQUIRES(env:GPU)\n>>> 1",
        skip_module=">>> # xdoctest: +REQUIRES(module:no_such_module)\n>>> 1 / 0",
        fail_module=">>> # xdoctest: +REQUIRES(module:json, env:PATH, env:CPU)\n>>> 1 / 0",
    )
    results = project.check_verdicts("lib.py")
    assert [results[name]["reason"] for name in ("skip_whole", "skip_gpu")] == ["slow", "requires env:GPU"]


def test_comparing_by_value_is_a_setting(project):
    project.module(f=f">>> (1.0, 2.0)\n[1, 2]\n>>> int('x')\n{TRACEBACK}ValueError: other")
    assert project.run("lib.py") == 1
    project.write("twindoc.toml", '[examples]\ncompare = "values"')
    assert project.run("lib.py") == 0


def test_gpu_examples_run_where_the_library_has_a_gpu(project):
    """A stand-in for torch, since the tests need no GPU."""
    project.write(
        "torch.py",
        """
        from types import SimpleNamespace as Bag
        cuda, default_generator, device = Bag(is_available=lambda: True), Bag(seed=int), "cpu"
        def ones(*_, **__): return Bag(sum=int)
        def set_default_device(name): globals()["device"] = name
        """,
    )
    project.write("twindoc.toml", 'path = ["."]')
    project.module(
        needs_gpu=">>> # doctest: +REQUIRES(env:GPU)\n>>> import torch\n>>> 1\n1",
        ordinary=">>> import torch\n>>> assert torch.device == 'cuda'",
    )
    assert [entry["verdict"] for entry in project.entries("lib.py")] == ["pass", "fail"]
    assert [entry["verdict"] for entry in project.entries("lib.py", "--device", "cuda")] == ["pass", "pass"]


def test_cuda_without_a_gpu_cannot_run(project):
    project.module(f=">>> 1\n1")
    assert project.run("lib.py", "--device", "cuda") == 2
    assert "cannot use a GPU" in project.err


def test_an_example_that_never_uses_its_api_is_warned_of(project):
    project.write(
        "lib.py",
        '''
        def pasted():
            """
            >>> from lib import pasted, renamed
            >>> renamed()  # pasted
            """
        def renamed():
            """
            >>> from lib import renamed as other
            >>> other()
            """
        class Base:
            """
            >>> from lib import Child
            >>> child = Child()
            """
            def add(self, other):
                """
                >>> from lib import Child
                >>> _ = Child() + 1
                """
            __add__ = add
        class Child(Base): pass
        ''',
    )
    warned = {
        name: entry["warnings"] for name, entry in project.results("lib.py").items() if entry["warnings"]
    }
    assert warned == {"pasted": ["the example never uses lib.pasted"]}
    assert (project.status, project.run("lib.py", "--strict")) == (0, 1)


@pytest.mark.skipif(not SHARED.exists(), reason="needs ../shared")
def test_the_shared_verdicts(project):
    pytest.importorskip("torch")
    project.write("verdicts.py", (SHARED / "verdicts.py").read_bytes())
    with (SHARED / "wanted.tsv").open() as file:
        wanted = {row["function"]: row["verdict"] for row in csv.DictReader(file, delimiter="\t")}
    results = project.results("verdicts.py", "--timeout", "4")
    assert {name: entry["verdict"] for name, entry in results.items()} == wanted
