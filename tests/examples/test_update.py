import os

import pytest

from tests.support import git

TRACEBACK = "Traceback (most recent call last):"

# A file before and after: @ stands for the shown output.
REWRITTEN = {
    "crlf, tabs and a mark": ("a.py", '\ufeffdef f():\r\n\t"""中\r\n\r\n\t>>> 1\r\n\t@\r\n\t"""', "2", "1"),
    "closing quotes": ("a.py", '"""\n>>> print(chr(34))\n@"""\n', "x", '\\"'),
    "triple quotes": ("a.py", '"""\n>>> print(chr(34) * 3)\n@\n"""\n', "x", '\\"\\"\\"'),
    "backslash": ("a.py", '"""\n>>> chr(10)\n@\n"""\n', "x", "'\\\\n'"),
    "backslash, raw": ("a.py", 'r"""\n>>> chr(10)\n@\n"""\n', "x", "'\\n'"),
    "after the quotes": ("a.py", 'def f():\n    """>>> 1\n    @"""\n', "2", "1"),
    "blank line": ("a.rst", ">>> print('a\\n\\nb')\n@\n\nText.", "x", "a\n<BLANKLINE>\nb"),
    "fewer lines": ("a.rst", "- Item:\n\n  >>> 1\n  @\n  >>> 2.001\n  2.00\n", "7\n  8", "1"),
    "no output": ("a.rst", ">>> a = 1@\n>>> a\n1\n", "\n1", ""),
    "prose stays": ("a.rst", ".. code:: python\n\n   >>> 1\n   @\n\n   And so it goes.\n", "2", "1"),
    "right lines stay": ("a.rst", ">>> print('1.14\\n2\\n3')\n1.1 \n@  # two\n3\n", "7", "2"),
    "chinese prose stays": ("a.rst", ".. code:: python\n\n   >>> 1\n   @\n\n   Tensor 的用法\n", "2", "1"),
    "comments stay": ("a.rst", ">>> print('1\\n2')\n@# it's one\n", "7  ", "1\n2\n"),
    "planes": ("a.rst", ">>> print('[[1],\\n\\n [2]]')\n[[1],\n\n [@]]\n\nText.\n", "3", "2"),
    "paragraphs": (
        "a.rst",
        ".. code::\n\n   >>> print('a\\n\\nIt is now 2')\n   a\n\n   It is now @\n",
        "3",
        "2",
    ),
    "piled up": ("a.rst", ">>> print('a b')\n>>> print(2)\na b\n@\n", "3", "2"),
}
REFUSED = {
    "exception": ("a.rst", b">>> 1 / 0\n1\n"),
    "crash after a difference": ("a.rst", b">>> 1\n2\n>>> import os; os._exit(0)\n"),
    "exception not raised": ("a.rst", f">>> 1\n{TRACEBACK}\nValueError: x\n".encode()),
    "printed traceback": ("a.rst", f">>> print({TRACEBACK!r})\nx\n".encode()),
    "output like a prompt": ("a.rst", b">>> print('>>> 1')\nx\n"),
    "perhaps prose": ("a.rst", b".. code:: python\n\n   >>> 1\n   2\n\n   see below\n"),
    "prose with no gap": ("a.rst", b">>> 1\n2\nThat is the answer.\n"),
    "nothing but prose": ("a.rst", b">>> a = 1\nNow we use it.\n"),
    "control character": ("a.rst", b">>> print(chr(12), 1)\nx\n"),
    "table": ("a.rst", b"+--------+\n| >>> 10 |\n| 2      |\n+--------+\n"),
    "quotes in a raw string": ("a.py", b'r"""\n>>> print(chr(34) * 3)\nx\n"""\n'),
    "escaped line ends": ("a.py", b'">>> 1\\n2"\n'),
    "declared encoding": ("a.py", b'# coding: latin-1\n"""\n>>> chr(20013)\nx\n"""\n'),
    "installed": ("site-packages/a.py", b'"""\n>>> 1\n2\n"""\n'),
}


@pytest.mark.parametrize(("name", "text", "old", "new"), REWRITTEN.values(), ids=REWRITTEN)
def test_only_the_output_changes(project, name, text, old, new):
    file = project.write(name, text.replace("@", old).encode())
    file.chmod(0o640)
    mode = file.stat().st_mode
    assert project.run(name, "--update") == 0, project.out
    assert file.read_bytes() == text.replace("@", new).encode()
    assert file.stat().st_mode == mode
    assert f"--- {name}" in project.out


@pytest.mark.parametrize("data", [b"\xef\xbb\xbf>>> 1\n2\n", b">>> 1\n2", b">>> 1\r\n2\r\n", b">>> 1\n2\n"])
def test_the_diff_applies(project, data):
    file = project.write("a.rst", data)
    project.run("a.rst", "--update", "--format", "json")
    git("apply", "-p0", "--reverse", project.write("a.diff", project.err.encode()))
    assert file.read_bytes() == data


@pytest.mark.parametrize(("name", "data"), REFUSED.values(), ids=REFUSED)
def test_what_is_not_safe_is_left_alone(project, name, data):
    file = project.write(name, data)
    assert project.run(name, "--update") == 1
    assert file.read_bytes() == data
    assert "not updated" in project.out


def test_a_copied_example_is_updated_in_its_docstring(project):
    file = project.module(f=">>> 1\n2\n>>> 3\n4", g=">>> 5\n6")
    before = file.read_text("utf-8")
    project.write("page.rst", "COPY-FROM: lib.f")
    assert [entry["verdict"] for entry in project.entries("page.rst", "--update")] == ["pass"]
    assert file.read_text("utf-8") == before.replace("2", "1").replace("4", "3")
    assert "+    3" in project.err


def test_a_file_that_changed_during_the_run_is_kept(project):
    file = project.root / "a.rst"
    project.write("a.rst", f">>> open({str(file)!r}, 'w', 1).write('mine\\n')\n0\n")
    assert project.run("a.rst", "--update") == 1
    assert file.read_text("utf-8") == "mine\n"


def test_a_full_disk_is_no_verdict(project, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    file = project.write("a.rst", ">>> 1\n2\n")
    monkeypatch.setattr(os, "fsync", full)
    assert project.run("a.rst", "--update") == 2
    assert "a.rst: No space left" in project.err
    assert file.read_text("utf-8") == ">>> 1\n2\n"


def test_output_that_varies_still_fails(project):
    project.write("a.rst", ">>> import os\n>>> os.getpid()\n0\n")
    assert project.run("a.rst", "--update") == 1
