import pytest

from tests.support import SCALE, edit, write

CHINESE = """.. py:function:: lib.scale(x, factor=2)

乘以系数，即 :math:`y = f x`。

参数
::::

- **x** (int) - 输入，数据类型为 int32 或 int64。
- **factor** (int，可选) - 系数，默认值为 2。

代码示例
::::::::

COPY-FROM: lib.scale
"""


def messages(here, *flags):
    findings = here.run("lint", "zh", "--select", "parity", "--format", "json", *flags).json["findings"]
    return [(finding["line"], finding["message"]) for finding in findings]


def test_a_finding_quotes_the_docstring_and_follows_it_as_it_moves(here):
    write("zh/scale.rst", CHINESE), write("lib.py", SCALE.replace("The input.", "Of int64 or int32."))
    assert messages(here, "--package", "lib") == []
    edit("lib.py", "int64 or", "int8 or")
    message = (
        'x: only the English has int8; only the Chinese has int64 (lib.py:{}: "x (int): Of int8 or int32.")'
    )
    assert messages(here, "--package", "lib") == [(8, message.format(7))]
    edit("lib.py", "def scale", "\n\ndef scale")
    assert messages(here, "--package", "lib") == [(8, message.format(9))]


def test_an_english_page_with_words_of_its_own_needs_no_package(here):
    write("zh/scale.rst", CHINESE)
    english = ".. py:function:: lib.scale(x, factor=2)\n\n   Scales.\n\n   :param int x: Of int32.\n"
    write("en/scale.rst", english + "   :param int factor: Default: 3.\n")
    assert [(line, text.partition(" (")[0]) for line, text in messages(here)] == [
        (8, "x: only the Chinese has int64"),
        (9, "factor: the default is 3 in the English"),
    ]


@pytest.mark.parametrize(
    ("more", "message"),
    [
        (".. warning:: Slow.", 'only the English has this note (en/a.rst:3: "'),
        (".. math:: E = mc^2", "only the English has this formula"),
        (".. image:: a.png", "only the English has this figure"),
        (">>> 1 + 1\n2", "only the English has this example"),
    ],
)
def test_guides_are_compared_whole(here, more, message):
    write("zh/a.rst", "指南。\n"), write("en/a.rst", "A guide.\n")
    assert messages(here) == []
    write("en/a.rst", f"A guide.\n\n{more}\n")
    ((_, found),) = messages(here)
    assert found.startswith(message)


@pytest.mark.parametrize(
    ("chinese", "english"),
    [
        (".. math:: l(input, label) = label - input", "$$l(x, y) = y - x$$"),
        (".. note:: ``log_det`` 不可用。", "It has no ``log_det``."),
        (".. note:: 只支持动态图。", ".. warning:: Eager mode only."),
        (".. note:: 详见 :ref:`cn_api_x`。", "See :ref:`api_x`."),
        ("注意：只支持动态图。", ".. note:: Eager mode only."),
    ],
)
def test_the_same_thing_in_another_form_is_not_lacking(here, chinese, english):
    write("zh/a.rst", f"这是一篇指南。\n\n{chinese}\n"), write("en/a.rst", f"A guide.\n\n{english}\n")
    assert messages(here) == []


@pytest.mark.parametrize(("role", "count"), [("write", 1), ("lib.read", 0)])
def test_a_role_that_names_another_object_is_reported_on_a_twin_page(here, role, count):
    write("en/a.rst", "Call :func:`read` to open the input file.\n")
    write("zh/a.rst", f"调用 :func:`{role}` 打开输入文件。\n")
    assert ["only the English has :func:`read`" in text for _, text in messages(here)] == [True] * count


def test_a_lone_english_paragraph_may_stand_beside_a_formula_that_is_written_as_text(here):
    write(
        "en/a.rst",
        "Reads the file.\n\nThe server writes every error of the network to a log.\n\n``y = kx + b``\n",
    )
    write("zh/a.rst", "读取文件。\n\n.. math:: y = kx + b\n")
    assert [line for line, text in messages(here) if "only the English has this paragraph" in text] == [1]
