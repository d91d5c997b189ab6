import json

import pytest

from twindoc.readers import reader_of


@pytest.fixture
def package(project):
    project.write("twindoc.toml", 'source = "docs"\npackage = "pkg"')
    project.write("pkg/__init__.py", "from pkg._core import Box, bare, double\ntwice = double")
    project.write(
        "pkg/_core.py",
        f'''
        def double(n):
            """Examples:
                .. code-block:: python

                    >>> import pkg
                    >>> print(pkg.double(2), file=open("{project.root.as_posix()}/runs", "a"), flush=True)

                .. code-block:: python
                    :name: wrong

                    >>> from pkg import double
                    >>> double(2)
                    5
            """
            return 2 * n

        def bare(): pass

        def _private():
            """>>> 1
            1"""

        class Box:
            @property
            def size(self):
                """
                >>> import pkg
                >>> pkg.Box().size
                """
        ''',
    )
    for language, name in (("zh", "double"), ("en", "twice")):
        project.write(f"docs/{language}/double.rst", f".. copy-from:: pkg.{name}\n\nCOPY-FROM: pkg.double")
    return project


def listed(entries):
    return [(entry["object"], entry["block"], entry["verdict"]) for entry in entries]


def test_a_package_gives_public_names_and_private_docstrings_too(package):
    entries = package.entries("--package", "pkg", "pkg._core", "--jobs", "1")
    assert len(entries) == 4
    (package.root / "docs/en/double.rst").unlink()
    assert listed(package.entries()) == [
        ("pkg.double", "1", "pass"),
        ("pkg.double", "wrong", "fail"),
        ("pkg._core._private", "1", "pass"),
        ("pkg.Box.size", "1", "pass"),
    ]
    assert json.loads(package.out)["without_example"] == [
        {"object": "pkg.bare", "path": "pkg/_core.py", "line": 17}
    ]


def test_a_package_s_folder_by_name_and_by_path(package):
    assert package.entries("pkg")[0]["object"] == "pkg.double"
    assert package.entries("./pkg")[0]["object"] == "pkg._core.double"
    assert [bare["object"] for bare in json.loads(package.out)["without_example"]] == ["pkg._core.bare"]


def test_modules_of_the_same_name_are_not_confused(project):
    for folder in "ab":
        example = f">>> import util\n>>> util.home\n{folder!r}"
        project.module(f"{folder}/util.py", head=f"home = {folder!r}", **{f"pass_{folder}": example})
    assert len(project.check_verdicts(".")) == 2


def test_a_failure_is_at_the_line_of_the_wrong_output(package):
    assert package.run("pkg.double:wrong") == 1
    assert package.out == (
        "pkg/_core.py:13: failed: pkg.double:wrong: the output differs from what is shown\n"
        "   12 | >>> double(2)\n"
        "   13 - 5\n"
        "      + 4\n\n"
        "1 example: 0 passed (0 of them check no output), 1 failed, 0 skipped\n"
    )


def test_an_example_that_several_pages_copy_runs_once(package):
    assert len(package.entries("docs")) == 1
    assert (package.root / "runs").read_text("utf-8") == "4\n"


def test_each_name_asked_for_gets_a_result(package):
    entries = package.entries("pkg.double:1", "pkg.twice:1")
    assert listed(entries) == [("pkg.double", "1", "pass"), ("pkg.twice", "1", "pass")]


def test_a_wrong_copy_fails_at_its_line_and_the_rest_runs(package):
    package.write("docs/typo.rst", "Text.\n\n.. copy-from:: pkg.doubel\n\n.. copy-from:: pkg.double:9")
    name, block, good = package.entries("docs")
    assert (name["path"], name["line"], name["verdict"]) == ("docs/typo.rst", 3, "fail")
    assert "did you mean pkg.double?" in name["reason"]
    assert (block["line"], block["verdict"], good["verdict"]) == (5, "fail", "pass")


def test_settings_skip_by_pattern(package):
    package.write("twindoc.toml", '[examples.skip]\n"pkg.*:wrong" = "known"')
    first, second = package.entries("pkg.double")
    assert (first["verdict"], second["verdict"], second["reason"]) == ("pass", "skip", "known")


@pytest.mark.parametrize(
    ("setting", "verdict"),
    [("", "fail"), ("module-globals = true", "pass"), ('setup = "from lib import f"', "pass")],
)
def test_an_example_starts_with_no_names_unless_the_settings_say_so(project, setting, verdict):
    project.module(f=">>> f()")
    project.write("twindoc.toml", f"[examples]\n{setting}")
    assert project.results("lib.py")["f"]["verdict"] == verdict
    assert ("set module-globals" in project.out) == (verdict == "fail")


BLOCKS = """
.. code-block:: python

    a = 1

.. code-block:: bash

    not python

.. note::

    .. code-block:: pycon
        :name: second

        >>> a + 1
        2

::

    not python either
"""


def test_a_tutorial_shares_state_and_an_api_page_does_not(project):
    project.ask_for_plain_blocks()
    project.write("api.rst", ".. py:function:: f()\n" + BLOCKS)
    project.write("guide.rst", BLOCKS)
    project.write("other.rst", ">>> a\n1")
    assert listed(project.entries(".")) == [
        ("api.rst", "1", "pass"),
        ("api.rst", "second", "fail"),
        ("guide.rst", "1", "pass"),
        ("guide.rst", "second", "pass"),
        ("other.rst", "1", "fail"),
    ]


def test_one_fault_in_a_tutorial_is_reported_once(project):
    blocks = ["a = 1 / 0", "a", "1\n2", "import os; os._exit(0)", "1"]
    project.write("guide.rst", "\n\n".join(f">>> {block}" for block in blocks))
    assert [entry["verdict"] for entry in project.entries(".")] == ["fail", "skip", "fail", "fail", "skip"]


def test_sphinx_doctest_directives(project):
    project.write(
        "guide.rst",
        """
        .. testsetup:: *

           a = 1

        .. doctest::
           :hide:

           >>> a
           1
        """,
    )
    assert [entry["verdict"] for entry in project.entries(".")] == ["pass", "pass"]


@pytest.mark.parametrize(
    ("files", "target", "said"),
    [
        ({"a.rst": "Text."}, ".", "no example found"),
        ({}, "absent.py", "no such file"),
        ({"a.txt": ">>> 1"}, "a.txt", "only .rst"),
        ({}, "json.lods", "did you mean json.loads?"),
        ({}, "json.loads", "has no example"),
        ({"a.py": '">>> 1"\ndef'}, "a.py", "a.py:2"),
        ({"a.py": '">>> import a"\n1 / 0'}, "a.py", "cannot import a: ZeroDivisionError"),
        ({"a.py": '">>> import a"\nimport os; os._exit(3)'}, "a.py", "status 3 while loading a"),
        ({"a.rst": "COPY-FROM: absent.f"}, "a.rst", "a.rst:1"),
        ({"twindoc.toml": "[examples]\ntimeot = 1"}, ".", "twindoc.toml:2: unknown setting timeot"),
        ({"twindoc.toml": "[examples]\ntimeout = 0"}, ".", "twindoc.toml:2"),
        ({"twindoc.toml": "[examples.skip]\nx = ''"}, ".", "say why"),
    ],
)
def test_bad_input_cannot_run(project, files, target, said):
    for name, text in files.items():
        project.write(name, text)
    assert project.run(target) == 2
    assert said in project.err


def test_an_unreadable_page_does_not_stop_the_others(project):
    project.write("bad.rst", b"\xff\xff\x80")
    project.write("好 的.rst", "\ufeff>>> '中'\r\n'中'".encode())
    assert project.run(".") == 2
    assert "1 passed" in project.out and "bad.rst:1" in project.err


@pytest.mark.parametrize("flags", [(), ("--claims",), ("--update",)])
@pytest.mark.parametrize("broken", ["docs/bad.md", "docs/bad.rst", "lib/bad.py"])
def test_a_reader_that_raises_costs_one_error(project, monkeypatch, broken, flags):
    for reader in map(reader_of, ("rst", "markdown")):

        def parse(source, *arguments, parse=reader.parse):
            if "POISON" in source.text:
                raise IndexError("out of range")
            return parse(source, *arguments)

        monkeypatch.setattr(reader, "parse", parse)
    project.write("twindoc.toml", 'source = "docs"\npackage = "lib"')
    project.write("docs/good.rst", ">>> 1\n1\n"), project.module("lib/__init__.py", good=">>> 'good'\n'good'")
    project.write(broken, f'def f():\n    """POISON {flags}\n\n    .. code:: python\n\n       >>> 1\n    """')
    assert project.run(*flags) == 2
    assert project.err.startswith(f"twindoc: {broken}: ")
    assert project.err.count("\n") == project.err.count("IndexError: out of range") == 1
    assert "2 passed" in project.out


@pytest.mark.parametrize("command", [r"\rho", r"\frac", r"\vec"])
@pytest.mark.parametrize("target", ["maths", "maths.py"])
def test_a_formula_in_a_docstring_that_is_not_raw_moves_no_line(project, command, target):
    project.write("maths.py", f'def f():\n    """{command * 9}\n\n    >>> 1\n    2\n    """')
    assert project.run(target) == 1
    assert project.out.startswith("maths.py:5: failed: maths.f:1: the output differs")
