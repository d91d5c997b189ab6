"""Output that a guide shows in the block after its code."""

import pytest


@pytest.fixture(autouse=True)
def plain_blocks(project):
    project.ask_for_plain_blocks()


def page(code="print(1 + 1)", label="Output:", shown="3", language="text"):
    return f"# Sums\n\n```python\n{code}\n```\n\n{label}\n\n```{language}\n{shown}\n```\n\nMore text.\n"


def outcome(project, text):
    project.write("a.md", text.encode())
    entry = project.entries("a.md")[0]
    return entry["verdict"], entry["checks_output"]


@pytest.mark.parametrize(
    "label",
    [
        "**Output**",
        "The output of the above code is as follows:",
        "This will print:",
        "which prints",
        "You should see the following result:",
        "输出：",
        "运行结果如下所示：",
        "运行上述代码后，会输出以下内容：",
    ],
)
def test_what_is_plainly_called_the_output_is_compared(project, label):
    assert outcome(project, page(label=label)) == ("fail", True)


@pytest.mark.parametrize(
    "text",
    [
        page(label="The output is something like:"),
        page(label="Example output:"),
        page(label="Print the result:"),
        page(label="This is the script:"),
        page(label="输出类似于："),
        page(label="部分输出如下："),
        page(label="Done.\n\nOutput:"),
        page(label="## Output"),
        page(label=""),
        page(label="打印结果：", shown="print(x)", language=""),
        page(label="输出结果：", shown="x = 1", language="python"),
        page(shown="$ python a.py\n3", language="console"),
    ],
)
def test_any_other_block_is_neither_compared_nor_rewritten(project, text):
    assert outcome(project, text) == ("pass", False)
    assert project.run("a.md", "--update") == 0
    assert (project.root / "a.md").read_text("utf-8") == text


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("print(1)\nprint(2)", "1\n2"),
        ("x = 1\nx + 1", "2"),
        ("print(list(range(9)))", "[0, ..., 8]  # nine numbers"),
        ("print(1)\n[].pop", "1"),
        ("1 / 0", "ZeroDivisionError: division by zero"),
    ],
)
def test_output_may_be_shown_as_under_a_prompt(project, code, shown):
    assert outcome(project, page(code, shown=shown)) == ("pass", True)


def test_output_that_varies_can_be_marked(project):
    assert outcome(project, page("print(2)  # may vary")) == ("pass", False)


def test_nothing_is_compared_unless_plain_blocks_run(project):
    project.write("twindoc.toml", "")
    assert outcome(project, page()) == ("skip", False)


def test_a_fragment_with_output_is_still_a_fragment(project):
    assert outcome(project, page("print(yours)")) == ("skip", False)


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.md", page(), page(shown="2")),
        ("a.md", page("print('a\\n\\nb')"), page("print('a\\n\\nb')", shown="a\n\nb")),
        ("a.md", page(shown="3\n4"), page(shown="2")),
        ("a.md", page(shown="3  # the sum\n# 注意顺序"), page(shown="2  # the sum\n# 注意顺序")),
        (
            "a.md",
            "- Add:\n\n  ```py\n  2\n  ```\n  输出：\n  ```\n  3\n  ```\n",
            "- Add:\n\n  ```py\n  2\n  ```\n  输出：\n  ```\n  2\n  ```\n",
        ),
        (
            "a.rst",
            ".. code:: python\n\n   print(1, 2, sep='\\n')\n\nThis prints::\n\n    3\n\nText.\n",
            ".. code:: python\n\n   print(1, 2, sep='\\n')\n\nThis prints::\n\n    1\n    2\n\nText.\n",
        ),
    ],
)
@pytest.mark.parametrize(("mark", "line_end"), [("", "\n"), ("\ufeff", "\r\n")])
def test_update_rewrites_the_output_and_no_other_byte(project, name, before, after, mark, line_end):
    file = project.write(name, (mark + before.replace("\n", line_end)).encode())
    assert project.run(name, "--update") == 0
    assert file.read_bytes() == (mark + after.replace("\n", line_end)).encode()


@pytest.mark.parametrize(
    "text",
    [page("x = 1"), page("print('```')"), page("1 / 0"), page(shown="3\n其中第一行是两数之和")],
)
def test_update_leaves_what_it_might_damage(project, text):
    file = project.write("a.md", text.encode())
    assert project.run("a.md", "--update") == 1
    assert "not updated" in project.out
    assert file.read_bytes() == text.encode()
