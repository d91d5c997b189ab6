"""Hover, completion and definitions."""

import pytest

from tests.support import SCALE, dedent, write

PAGE = dedent("""
    .. py:function:: lib.scale(x, factor=2)

    乘以系数。符号不变。

    参数
    ::::

    - **x** (int) - 输入。
    - **factor** (int，可选) - 系数。默认值为 2。
    """)


@pytest.fixture
def library(editor):
    write("twindoc.toml", 'package = "lib"')
    write("lib/__init__.py", f"from lib import extra\n_hidden = 1\n{SCALE}")
    write("lib/extra.py", '\nclass Box:\n    """A box.\n\n    It is empty.\n    """\n')


def test_hover_explains_the_rule(editor):
    tab = editor.open("a.rst", "开头，甲x。\n")
    assert all(words in tab.hover("甲") for words in ("spacing/missing", "Wrong:", "把Tensor", "Right:"))
    assert tab.hover("开") is None


def test_hover_shows_the_docstring_s_english(editor, library):
    tab = editor.open("a.rst", PAGE)
    editor.wait(lambda: tab.hover("乘以"))
    assert "Multiplies by a factor. It keeps the sign." in tab.hover("乘以")
    assert tab.hover("- 系") == "**English**\n\n```text\nThe factor. Default: 2.\n```"


def test_hover_finds_a_paragraph_that_has_moved_in_the_twin(editor):
    write("en/a.md", "# Guide\n\nSave the model to a file.\n\nUse ```` <b>[x](y) to install the package.\n")
    tab = editor.open("zh/a.md", "# 指南\n\n安装软件包。\n\n把模型保存到文件。\n")
    assert tab.hover("把模") == "**English**\n\n```text\nSave the model to a file.\n```"
    assert "`````text\nUse ```` <b>" in tab.hover("安装")
    assert editor.open("en/a.md").hover("Save") is None


def test_hover_shows_a_catalogue_s_original(editor):
    assert "Open it" in editor.open("a.po", 'msgid "Open it"\nmsgstr "打开它"\n').hover("打开")


@pytest.mark.parametrize(
    ("name", "opening"), [("a.rst", ".. copy-from:: "), ("a.rst", "COPY-FROM: "), ("a.md", "```{copy-from} ")]
)
def test_names_after_copy_from(editor, library, name, opening):
    tab = editor.open(name, f"{opening}l\n")
    assert tab.completions(f"{opening}l") == {"lib": "l"}
    assert tab.replace("l\n", "lib.sc\n").completions("lib.sc") == {"extra": "sc", "scale": "sc"}
    assert tab.replace("lib.sc", "lib.scale:").completions("scale:") == {"1": ""}
    assert tab.definition("lib.sc") == ("lib/__init__.py", 3)
    assert tab.replace("scale:", "scale:1").definition("lib.sc") == ("lib/__init__.py", 16)
    assert tab.replace("scale:1", "extra.Box").definition("lib.ex") == ("lib/extra.py", 3)
    assert tab.replace("extra", "absent").definition("lib.ab") is None
    assert tab.completions("absent.") == {}


def test_labels(editor):
    write("conf.py", "")
    for language in ("en", "zh"):
        write(f"{language}/b.rst", "Text.\n\n.. _api_Tensor:\n\nTitle\n=====\n")
    tab = editor.open(
        "zh/a.rst", ".. _own:\n\n标题\n====\n\n见𠮷 :ref:`api 和\n\n:ref:`张量 <api_tensor>`、:ref:`own`。\n"
    )
    assert tab.completions(":ref:`api") == {"api_Tensor": "api", "own": "api"}
    assert tab.definition("<api") == ("zh/b.rst", 3)
    assert tab.definition(":ref:`ow") == ("zh/a.rst", 1)
    assert tab.completions("标题") == {}
    assert editor.open("zh/c.md", "见 {ref}`api_Tensor`。").definition("`api") == ("zh/b.rst", 3)
