import textwrap

import pytest

SESSION = "```python\n>>> 1 + 1\n@\n```\n"


def indented(margin, text=SESSION):
    return textwrap.indent(text, margin)


def in_docstring(text):
    return f'def f():\n    """Adds.\n\n{indented("    ", text)}    """\n'


# @ stands for the shown output.
PLACES = {
    "fence": ("a.md", SESSION),
    "tildes and a title": ("a.MD", '~~~pycon title="加法"\n>>> 1 + 1\n@\n~~~\n'),
    "no language": ("a.md", SESSION.replace("python", "")),
    "crlf": ("a.md", SESSION.replace("\n", "\r\n")),
    "list": ("a.md", f"1. 步骤\n\n{indented('   ')}"),
    "quote": ("a.md", indented("> ")),
    "indented": ("a.md", "正文。\n\n    >>> 1 + 1\n    @\n"),
    "mkdocs tab": ("a.md", f'=== "CPU"\n\n{indented("    ")}'),
    "mkdocs note": ("a.md", f"!!! note\n\n{indented('    ')}"),
    "myst tab": ("a.md", f"::::{{tab-set}}\n:::{{tab-item}} CPU\n{SESSION}:::\n::::\n"),
    "myst block": ("a.md", "```{code-block} python\n:linenos:\n\n>>> 1 + 1\n@\n```\n"),
    "myst test": ("a.md", "```{testcode}\nprint(2)\n```\n\n```{testoutput}\n@\n```\n"),
    "rst within": ("a.md", "```{eval-rst}\n.. doctest::\n\n   >>> 1 + 1\n   @\n```\n"),
    "unknown directive": ("a.md", f"````{{exercise}}\n{SESSION}````\n"),
    "rst tab": ("a.rst", ".. tabs::\n\n   .. tab:: CPU\n\n      >>> 1 + 1\n      @\n"),
    "docstring": ("a.py", in_docstring(SESSION)),
    "docstring's section": ("a.py", in_docstring(f"Examples:\n{indented('    ')}")),
}


@pytest.mark.parametrize(("name", "text"), PLACES.values(), ids=PLACES)
def test_an_example_is_run_and_updated_wherever_it_stands(project, name, text):
    file = project.write(name, text.replace("@", "3").encode())
    (entry,) = project.entries(name)
    assert (entry["verdict"], entry["line"]) == ("fail", text[: text.index("@")].count("\n") + 1)
    assert project.run(name, "--update") == 0
    assert file.read_bytes() == text.replace("@", "2").encode()


def test_output_that_would_close_its_fence_is_not_written(project):
    text = "```python\n>>> print(chr(96) * 3)\nx\n```\n"
    file = project.write("a.md", text)
    assert project.run("a.md", "--update") == 1
    assert file.read_text("utf-8") == text


def verdicts(project, name, text):
    project.write(name, text.encode())
    return [entry["verdict"] for entry in project.entries(name)]


def test_only_python_fences_run_and_they_share_their_names(project):
    project.ask_for_plain_blocks()
    text = '''\
```py
def f():
    """
    >>> f()
    """
    return 1
```
```bash
pip install x
```
```
output
```
<!-- skip: next -->
```python
1 / 0
```
<!--
```python
1 / 0
```
-->
```python
assert f() == 2
```
'''
    assert verdicts(project, "a.md", text) == ["pass", "skip", "fail"]
    assert "AssertionError" in project.out


def test_a_docstring_s_plain_fence_runs_only_as_a_python_example(project):
    text = "```python\nf(x)\n```\n\nExample:\n```\n$ run\n```\n```python\n1 / 0\n```\n"
    assert verdicts(project, "a.py", in_docstring(text)) == ["fail"]
    assert "ZeroDivisionError" in project.out


def test_code_cells(project):
    cells = [
        " ipython3\n%matplotlib inline\na = 1",
        "\n:tags: [raises-exception]\na / 0",
        "\n---\ntags: [skip-execution]\n---\na / 0",
        " python\nundefined",
    ]
    text = "".join(f"```{{code-cell}}{cell}\n```\n" for cell in cells)
    assert verdicts(project, "a.md", text) == ["pass", "pass", "skip", "fail"]


def test_code_tabs_run_and_code_in_unknown_directives_is_counted(project):
    project.ask_for_plain_blocks()
    text = """\
.. tabs::

   .. code-tab:: py On a CPU

      1 / 0

   .. code-tab:: c++

      int main();

.. panels::

   .. code-block:: python

      1 / 0
"""
    assert verdicts(project, "a.rst", text) == ["fail", "skip"]
    assert "ZeroDivisionError" in project.out and "directive panels" in project.out
    project.write("twindoc.toml", 'prose-directives = ["panels"]\nexamples.plain-blocks = "complete"')
    assert verdicts(project, "a.rst", text) == ["fail", "fail"]
