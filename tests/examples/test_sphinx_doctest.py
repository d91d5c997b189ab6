"""Each page gets the verdict that Sphinx's own builder gives it."""

import re
import subprocess
import sys
import textwrap

import pytest

TRACEBACK = "Traceback (most recent call last):\n  ...\n"
VERSION = "{}.{}".format(*sys.version_info)


def block(head, body, **options):
    lines = [f":{name}: {value}" for name, value in options.items()]
    return f".. {head}\n" + textwrap.indent("\n".join([*lines, "", body]), "   ") + "\n\n"


def code(body, group="", **options):
    return block(f"testcode:: {group}", body, **options)


def output(body, group="", **options):
    return block(f"testoutput:: {group}", body, **options)


def session(body, group="", **options):
    return block(f"doctest:: {group}", body, **options)


def setup(body, group=""):
    return block(f"testsetup:: {group}", body)


PAGES = {
    "pass_output": code("1\nprint('a\\n')\nprint(2)") + "Text.\n\n" + output("a\n\n2"),
    "fail_output": code("print(1)") + output("2"),
    "fail_more_shown": code("print(1)") + output("1\n\nAnd then some more"),
    "fail_no_output": code("print(1)"),
    "fail_silent_session": session(">>> 1"),
    "pass_exception": code("a = 1\n1 / 0")
    + output(f"{TRACEBACK}ZeroDivisionError: any")
    + session(">>> a\n1"),
    "fail_exception": code("1 / 0") + output(f"{TRACEBACK}ValueError: x"),
    "fail_not_raised": code("a = 1") + output(f"{TRACEBACK}ValueError: x"),
    "fail_detail": session(f">>> int('x')\n{TRACEBACK}ValueError: x", options="-IGNORE_EXCEPTION_DETAIL"),
    "pass_ellipsis": code("print('abc')") + output("a..."),
    "fail_ellipsis": code("print('abc')") + output("a...", options="-ELLIPSIS"),
    "pass_skip_output": code("1 / 0") + output("1", options="+SKIP"),
    "fail_unskipped": session(">>> 1  # doctest: -SKIP\n2", options="+SKIP"),
    "pass_skipif": code("1 / 0", skipif="ready") + output("1", skipif="ready"),
    "fail_skipif": session(">>> 1\n2", skipif="not ready"),
    "pass_first_output": code("print(1)") + output("1", skipif="False") + output("2", skipif="True"),
    "fail_last_output": code("print(1)") + output("1", skipif="True") + output("2", skipif="False"),
    "fail_skipped_output": code("print(1)") + output("1", skipif="True"),
    "pass_pyversion": session(">>> 1\n2", pyversion=f"> 2.7, != {VERSION}.*"),
    "fail_pyversion": session(">>> 1\n2", pyversion=f"~= {VERSION}, < 4"),
    "pass_groups": setup("a = 1", "x")
    + setup("a = 2", "y")
    + session(">>> a\n1", "x")
    + session(">>> a\n2", "y"),
    "fail_other_group": code("a = 1", "x") + session(">>> a\n1", "y"),
    "fail_in_one_group": setup("a = 1", "x") + setup("a = 2", "y") + session(">>> a\n1", "x, y"),
    "pass_output_by_group": code("print(1)", "x")
    + code("print(2)", "y")
    + output("1", "x")
    + output("2", "y"),
    "pass_setup_first": session(">>> a\n1", "x") + setup("a = 1", "*"),
    "pass_bare": setup("a = 1") + ">>> a, ready\n(1, True)\n",
    "pass_cleanup_last": block("testcleanup::", "del a") + code("a = 1") + session(">>> a\n1"),
    "fail_cleanup": block("testcleanup::", "1 / 0") + code("a = 1"),
    "fail_setup": setup("1 / 0") + code("a = 1"),
}


@pytest.fixture
def pages(project):
    project.write("conf.py", 'extensions = ["sphinx.ext.doctest"]\ndoctest_global_setup = "ready = True"')
    project.write("index.rst", "Index.")
    for name, text in PAGES.items():
        project.write(f"{name}.rst", text.encode())
    return {name for name in PAGES if name.startswith("fail")}


def test_the_builder_fails_these_pages(project, pages):
    subprocess.run([sys.executable, "-m", "sphinx", "-qb", "doctest", ".", "_build"], capture_output=True)
    said = (project.root / "_build/output.txt").read_text("utf-8")
    said = said.replace("<global_setup>", "fail_setup.rst")  # it names the first of all the set-up code
    assert set(re.findall(r'^File "(\w+)\.rst"', said, re.MULTILINE)) == pages


def test_twindoc_fails_the_same_pages(project, pages):
    entries = project.entries(".")
    assert {entry["path"].removesuffix(".rst") for entry in entries if entry["verdict"] == "fail"} == pages
    assert [entry["verdict"] for entry in entries if entry["path"] == "pass_first_output.rst"] == ["pass"]
    assert [entry["verdict"] for entry in entries if entry["path"] == "fail_setup.rst"] == ["fail", "skip"]
    assert [entry["line"] for entry in entries if entry["path"] == "fail_output.rst"] == [7]


def test_code_that_is_skipped_is_never_run(project):
    trace = f"open({str(project.root / 'ran')!r}, 'w')"
    marked = [session(f">>> {trace}", **each) for each in ({"options": "+SKIP"}, {"pyversion": "< 3"})]
    project.write("a.rst", "".join([*marked, code(trace, skipif="True")]).encode())
    assert [entry["verdict"] for entry in project.entries("a.rst")] == ["skip"] * 3
    assert not (project.root / "ran").exists()


def test_a_condition_that_raises_fails_its_block(project):
    project.write("a.rst", (code("a = 1", skipif="unknown") + session(">>> 1\n1", pyversion="3")).encode())
    first, second = (entry["reason"] for entry in project.entries("a.rst"))
    assert "'unknown' is not defined" in first and "not a version specifier" in second


def test_the_flags_of_conf_py_replace_the_defaults(project):
    project.write("conf.py", "import doctest\ndoctest_default_flags = doctest.NORMALIZE_WHITESPACE")
    project.write("a.rst", (session(">>> 'a  b'\n'a b'") + session(">>> 12\n1...")).encode())
    assert [entry["verdict"] for entry in project.entries("a.rst")] == ["pass", "fail"]


@pytest.mark.parametrize(
    ("conf", "repository", "verdict"),
    [
        ("conf.py", None, "fail"),
        ("conf.py", "other", "fail"),
        ("other/conf.py", "other", "pass"),
        ("other/docs/conf.py", None, "pass"),
    ],
)
def test_a_page_outside_the_project_takes_no_strangers_conf_py(
    project, monkeypatch, conf, repository, verdict
):
    project.write(conf, 'doctest_global_setup = "ready = True"')
    project.write("other/docs/a.rst", session(">>> ready\nTrue").encode())
    if repository:
        project.write(f"{repository}/.git/HEAD", "")
    monkeypatch.chdir(project.write("own/twindoc.toml", "").parent)
    assert [entry["verdict"] for entry in project.entries("../other/docs/a.rst")] == [verdict]


def test_the_blocks_of_a_docstring_are_treated_alike(project):
    project.module(f=setup("a = 1") + code("print(a)") + output("2") + code("1 / 0", skipif="a"))
    assert [entry["verdict"] for entry in project.entries("lib.f:2")] == ["pass", "fail", "skip"]
    assert project.run("lib.py", "--update") == 0


@pytest.mark.parametrize(("shown", "status"), [(output("1\n2\n3"), 0), ("", 1)])
def test_an_output_block_is_updated_but_never_added(project, shown, status):
    text = code("print(' a\\n\\nb')") + shown + "Text.\n"
    file = project.write("a.rst", text.encode())
    assert project.run("a.rst", "--update") == status
    assert file.read_text("utf-8") == text.replace("   1\n   2\n   3", "    a\n\n   b")
