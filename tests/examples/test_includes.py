import pytest

from tests.support import git


def places(project, *arguments):
    entries = sorted(project.entries(*arguments), key=lambda entry: (entry["object"], entry["block"]))
    return [f"{entry['path']}:{entry['line']} {entry['verdict']}" for entry in entries]


def test_an_included_file_runs_in_its_place_in_each_page_and_is_updated_once(project):
    part = project.write("part.inc", ">>> a += 1\n>>> a\n30\n\n.. include:: part.inc\n")
    for name in ("zh", "en"):
        project.write(f"{name}/a.rst", ">>> a = 1\n\n.. include:: ../part.inc\n\n>>> a\n2\n")
    assert places(project, "zh") == ["zh/a.rst:1 pass", "part.inc:3 fail", "zh/a.rst:5 pass"]
    assert project.run("zh", "en", "--update") == 0
    assert "6 passed" in project.out
    assert part.read_text("utf-8") == ">>> a += 1\n>>> a\n2\n\n.. include:: part.inc\n"


def test_myst_includes_part_of_a_file(project):
    project.ask_for_plain_blocks()
    project.write("README.md", "```python\n1 / 0\n```\n<!-- start -->\n```python\nassert 0\n```\n")
    project.write("docs/a.md", "```{include} ../README.md\n:start-after: <!-- start -->\n```\n")
    assert places(project, "docs") == ["README.md:6 fail"]


def test_a_file_that_cannot_be_included_is_counted(project):
    project.write("bad.inc", b"\xff\xff\x80")
    project.write("a.rst", ".. include:: absent.inc\n\n.. include:: bad.inc\n\n.. include:: <isonum.txt>\n")
    assert places(project, "a.rst") == ["a.rst:1 skip", "a.rst:3 skip"]


@pytest.mark.parametrize(
    ("options", "found"),
    [
        ("", ["x.py:3 fail"]),
        (":lines: 1, 5-", ["x.py:6 fail"]),
        (":end-before: middle", ["x.py:1 pass"]),
        (":start-at: b =\n   :end-at: b =", ["x.py:5 skip"]),
        (":start-at: 1 / 0\n   :end-before: =", ["x.py:3 fail"]),
        (":language: text", []),
        (":pyobject: f", []),
    ],
)
def test_a_listing_of_python_runs_as_far_as_it_is_shown(project, options, found):
    project.ask_for_plain_blocks()
    project.write("x.py", "a = 1\n# middle\n1 / 0\n\nb = a\nassert not b\n")
    project.write("a.rst", f">>> 1\n1\n\n.. literalinclude:: x.py\n   {options}\n".encode())
    assert places(project, "a.rst")[1:] == found


def test_a_change_to_an_included_file_runs_the_whole_page(project):
    project.write("part.inc", ">>> a\n1\n")
    project.write("a.rst", ">>> a = 1\n\n.. include:: part.inc\n")
    git("init", "-q"), git("add", "."), git("commit", "-qm", "Start")
    project.write("part.inc", ">>> a + 1\n2\n")
    assert places(project, "--changed-since", "HEAD") == ["a.rst:1 pass", "part.inc:1 pass"]


@pytest.mark.parametrize(
    ("code", "found"),
    [
        ('--8<-- "code/x.py"', "code/x.py:2 fail"),
        ('--8<-- "code/x.py:part"', "docs/a.md:2 skip"),
        ('--8<-- "code"', "docs/a.md:2 skip"),
        ('a = 1\n--8<-- "code/x.py"', "docs/a.md:2 skip"),
    ],
)
def test_a_snippet_of_mkdocs_runs_if_it_is_a_whole_file(project, code, found):
    project.ask_for_plain_blocks()
    project.write("code/x.py", "a = 1\n1 / 0\n")
    project.write("docs/a.md", f"```python\n{code}\n```\n")
    assert places(project, "docs") == [found]
