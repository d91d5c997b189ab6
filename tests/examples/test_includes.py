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
    ("text", "found"),
    [
        ('```python\n--8<-- "code/x.py"\n```', ["code/x.py:5 fail"]),
        ('=== "Tab"\n\n    ```py title="x"\n    --8<-- "code/x.py"\n    ```', ["code/x.py:5 fail"]),
        ('```python\n--8<-- "code/x.py:part"\n```', ["code/x.py:3 pass"]),
        ('```python\n--8<-- "code/x.py:1:3"\n```', ["code/x.py:1 pass"]),
        ('```python\n--8<-- "code/x.py:5"\n```', ["code/x.py:5 fail"]),
        (
            '```python\n--8<-- "code/x.py::1"\n--8<-- "code/x.py:5"\n```',
            ["code/x.py:1 pass", "code/x.py:5 fail"],
        ),
        ("```Python\n{!../code/x.py!}\n```", ["code/x.py:5 fail"]),
        ("```Python\n{!> ../code/x.py !}\n```", ["code/x.py:5 fail"]),
        ("{* ../code/x.py hl[1:2] *}", ["code/x.py:5 fail"]),
        ('--8<-- "code/part.md"', ["code/part.md:2 pass"]),
        ('```python\n--8<-- "code/x.py:absent"\n```', ["docs/a.md:2 skip"]),
        ('```python\n--8<-- "code"\n```', ["docs/a.md:2 skip"]),
        ('```python\n--8<-- "absent.py"\n```', ["docs/a.md:2 skip"]),
        ('```python\na = 1\n--8<-- "code/x.py"\n```', ["docs/a.md:2 skip"]),
        ("```python\n--8<--\ncode/x.py\n--8<--\n```", ["docs/a.md:2 skip"]),
        ("```python\n{*[1]}\n```", ["docs/a.md:2 pass"]),
        ('```text\n--8<-- "code/x.py"\n```\n\n--8<-- "a.svg"\n\nWrite `{* code/x.py *}`.', []),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_what_mkdocs_includes_runs_in_its_place(project, text, found, line_end):
    project.ask_for_plain_blocks()
    project.write("code/x.py", "a = 1\n# --8<-- [start:part]\nb = 2\n# --8<-- [end:part]\n1 / 0\n")
    project.write("code/part.md", "```python\n>>> 1\n1\n```\n")
    project.write("docs/a.md", f"{text}\n\n```pycon\n>>> 1\n1\n```\n".replace("\n", line_end).encode())
    assert places(project, "docs")[:-1] == found
