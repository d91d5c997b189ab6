import sys
from xml.etree import ElementTree

import pytest


@pytest.fixture
def mixed(project):
    project.module(
        good=">>> import lib\n>>> lib.good()",
        bad=">>> print('<b>&\\x00\\x1b')\n</failure>",
        idle=">>> # doctest: +SKIP('\"<why>')\n>>> 1",
    )
    return project


def test_junit_keeps_text_as_text(mixed):
    assert mixed.run("lib.py", "--format", "junit") == 1
    suite = ElementTree.fromstring(mixed.out.encode())[0]
    assert [suite.get(key) for key in ("tests", "failures", "skipped")] == ["3", "1", "1"]
    assert "+ <b>&\\x00" in suite[1].find("failure").text
    assert suite[2].find("skipped").get("message") == '"<why>'


def test_the_summary_in_both_languages(mixed):
    mixed.run("lib.py")
    assert mixed.out.splitlines()[-2:] == [
        "3 examples: 1 passed (1 of them check no output), 1 failed, 1 skipped",
        "2 ran, 0 can only be read by lint, 1 neither",
    ]
    assert not mixed.err
    mixed.run("lib.py", "--lang", "zh")
    assert mixed.out.splitlines()[-2:] == [
        "共 3 个示例：1 个通过（其中 1 个未检查输出），1 个失败，1 个跳过",
        "2 个已运行，0 个只能靠 lint 检查，1 个无法检查",
    ]


def test_the_summary_says_what_is_left_to_lint(project):
    project.write("twindoc.toml", 'source = "docs"\npackage = "lib"\npath = ["."]')
    project.write("lib.py", "")
    project.write("docs/a.rst", ">>> 1\n1\n\n.. code:: python\n\n   1\n\n.. literalinclude:: absent.py\n")
    project.write("docs/changelog.md", "```python\n1\n```\n")
    project.run()
    assert "\n1 ran, 1 can only be read by lint, 2 neither\n" in project.out


def test_a_terminal_gets_a_progress_bar(mixed, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    mixed.run("lib.py")
    assert "#] 3/3 1 failed" in mixed.err
