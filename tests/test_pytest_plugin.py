import subprocess
import sys

import pytest

from twindoc.commands import main

FILES = {
    "pyproject.toml": '[tool.twindoc]\nsource = "docs"\npackage = "lib"\n'
    '[tool.pytest.ini_options]\ntestpaths = ["tests"]\n',
    "lib.py": 'def good():\n    """\n    >>> import lib\n    >>> lib.good()\n    """\n'
    'def bad():\n    """\n    >>> 1\n    2\n    """\n',
    "docs/good.rst": "COPY-FROM: lib.good\n",
    "docs/guide.rst": ">>> a = 1\n\n>>> a\n1\n\n>>> 1 / 0  # doctest: +SKIP('why')\n",
    "tests/test_own.py": "def test_own(): assert True\n",
}


@pytest.fixture
def run(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")

    def run(*arguments):
        command = [sys.executable, "-m", "pytest", "-q", "-p", "no:hypothesispytest", *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        return done.stdout + done.stderr

    return run


def test_nothing_changes_without_the_option(run):
    assert "1 passed in" in run()


def test_each_example_is_one_test_and_failures_can_be_rerun(run):
    said = run("--twindoc")
    assert "1 failed, 4 passed, 1 skipped" in said
    assert "lib.py:9" in said
    again = run("--twindoc", "--lf")
    assert "1 failed" in again and "passed" not in again


def test_a_selected_block_has_its_page_s_state(run):
    assert "1 passed, 2 deselected" in run("--twindoc", "docs/guide.rst", "-k", "example:2")


def test_workers_agree_on_the_tests(run):
    pytest.importorskip("xdist")
    assert "1 failed, 4 passed, 1 skipped" in run("--twindoc", "-n", "2")


def test_a_worker_with_its_own_copy_of_the_project(run, tmp_path, tmp_path_factory):
    """As on another machine: the same tests, under other absolute paths."""
    pytest.importorskip("xdist")
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    remote = "--dist=load", "--tx", f"popen//chdir={elsewhere}", "--rsyncdir", str(tmp_path)
    targets = str(tmp_path / "docs"), str(tmp_path / "lib.py")
    assert "1 failed, 3 passed, 1 skipped" in run("--twindoc", *remote, *targets)


def test_a_package_that_only_another_python_imports_has_its_public_names(run, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / ".other"], check=True)
    python = tmp_path / ".other" / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib.py").rename(tmp_path / "lib/core.py")
    (tmp_path / "lib/__init__.py").write_text(
        "import sys\nassert 'pytest' not in sys.modules\nfrom lib.core import bad, good"
    )
    with (tmp_path / "pyproject.toml").open("a") as settings:
        settings.write('[tool.twindoc.examples.skip]\n"lib.bad" = "known"')
    options = "--twindoc", "--twindoc-python", str(python)
    assert "4 passed, 2 skipped in" in run(*options)
    assert "1 skipped in" in run(*options, "lib/core.py::lib.bad:1")


def test_markdown_and_notebooks_are_tests_too(run, tmp_path):
    (tmp_path / "docs/a.md").write_text("```python\n>>> a = 1\n```\n```python\n>>> a\n2\n```\n")
    (tmp_path / "docs/b.ipynb").write_text('{"cells": [{"cell_type": "code", "source": "1 / 0"}]}')
    said = run("--twindoc", "docs/a.md", "docs/b.ipynb")
    assert "2 failed, 1 passed" in said and "docs/a.md:6" in said


def test_bad_settings_are_a_usage_error(run, tmp_path):
    (tmp_path / "twindoc.toml").write_text("pakage = 'lib'")
    assert "ERROR: twindoc: twindoc.toml:1: unknown setting pakage" in run("--twindoc")


def test_a_failure_that_the_baseline_accepts_is_skipped(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["check", "--write-baseline"]) == 0
    assert "4 passed, 2 skipped" in run("--twindoc")


@pytest.mark.parametrize("flags", [(), ("-n", "2")])
def test_the_summary_counts_the_blocks_that_were_left(run, tmp_path, flags):
    (tmp_path / "docs/a.md").write_text("```python\n1 / 0\n```\n" * 2)
    said = run("--twindoc", "docs/a.md", *flags)
    assert "2 skipped" in said
    assert "twindoc: 2 blocks with no prompts left unrun; to run them, set plain-blocks" in said
