import pytest

from tests.support import write

CODE = "```python\nimport lib\n\nx = lib.ones(2)\ny = lib.ones(3)\nz = lib.add(x, y)\n{}\n```\n"


@pytest.mark.parametrize(
    ("chinese", "english", "differs"),
    [
        ('print("结果：", z)', 'print("The result:", z)', False),
        ('def f():\n    """求和，\n    再打印。"""', 'def f():\n    """Adds and prints."""', False),
        ("lib.mean(z, 'sum')  # 求和", "lib.mean(z, 'sum')", False),
        ("lib.mean(\n    z,\n)", "lib.mean(z)", False),
        ("mean = lib.mean(z)", "average = lib.mean(z)", False),
        ("ask('你好')", "ask('hello')", False),
        ("print(z)", "", False),
        ("lib.mean(z, 'sum')", "lib.mean(z, 'max')", True),
        ("plot(z, '#f00', 1)", "plot(z, '#f00', 2)", True),
    ],
)
def test_an_examples_words_may_be_translated_and_its_values_not(here, chinese, english, differs):
    write("en/add.md", "# Adding\n\n" + CODE.format(english))
    found = here.lint("# 加法\n\n" + CODE.format(chinese), name="zh/add.md").rules
    assert ("parity/example" in found) == differs


def test_the_finding_is_on_the_line_that_differs(here):
    write("en/add.md", "# Adding\n\n" + CODE.format("lib.show(z)"))
    chinese = "# 加法\n\n" + CODE.format("lib.draw(z)")
    (finding,) = here.lint(chinese, "--select", "parity/example", name="zh/add.md").json["findings"]
    assert finding["line"] == 9
    assert "lib.show(z)" in finding["message"]
