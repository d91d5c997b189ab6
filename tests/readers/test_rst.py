import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import SHARED, dedent, page
from twindoc.document import CODE, MARK, Kind
from twindoc.project.files import read_source
from twindoc.project.messages import TwindocError
from twindoc.readers import read

EVERYTHING = dedent("""
    标题𠀀
    ======

    第一段 ``code``，
    第二行。

    - 甲
    - 甲

      1. 嵌套
         续行

    .. note:: 甲
    \t第二行

    .. py:function:: f(x)

        正文。

        :param x: 字段。

    术语
        定义

    | 诗行

    +------+------+
    | 甲   | 甲   |
    | 𠀀   | - 乙 |
    +------+------+
    | 跨列 跨列   |
    +-------------+

    ==== ====
    甲   甲
    丙   丁
    ==== ====

    .. csv-table:: 表名
        :header: "甲", "1"
        :widths: 1, 1

        "甲", "甲"
        "说""话"" 了", ",逗号"
        "两
        行", 甲

    .. list-table::

        * - 甲
          - 甲
    """)


def assert_exact(parsed):
    seen = set()
    for run in parsed.runs:
        assert len(run.masked) == len(run.without()) == len(run.text)
        for character, offset in zip(run.text, run.offsets, strict=False):
            if not character.isspace():
                assert parsed.source.text[offset] == character, run.text
                assert offset not in seen, run.text
                seen.add(offset)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_every_run_is_found_in_the_source(line_end):
    parsed = page(EVERYTHING.replace("\n", line_end))
    assert not parsed.problems
    assert_exact(parsed)
    same = [parsed.source.position(run.start) for run in parsed.runs if run.text == "甲"]
    assert same == [
        *[(7, 3), (8, 3)],
        *[(35, 1), (35, 5)],
        *[(40, 15), (43, 6), (43, 11), (46, 9)],
        *[(50, 9), (51, 9)],
    ]


@pytest.mark.skipif(not SHARED.exists(), reason="needs the real pages")
def test_every_run_of_real_pages_is_found():
    for path in sorted((SHARED / "paddle-pages").rglob("*.rst"))[::10]:
        assert_exact(read(read_source(path))[0])


PIECES = [
    "\n",
    "\n\n",
    "  ",
    "\t",
    "- ",
    "甲",
    "𠀀",
    "a",
    "``",
    "`",
    "**",
    ":math:",
    ".. note:: ",
    "::",
    "| ",
    "\\",
]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_spans_are_exact_in_any_text(text):
    assert_exact(page(text))


def test_machine_text_is_masked_and_captions_are_not():
    (run,) = page(r"见 ``a,b``、**粗**、`文 <u>`_、http://a.b/c,d 和\ x").runs
    masked = run.masked.replace(CODE, "#").replace(MARK, "_")
    assert masked == "见 #######、__粗__、_文______、############## 和__x"


@pytest.mark.parametrize(
    ("text", "chinese"),
    [
        ("返回 Tensor。", True),
        ("これは形状です。", False),
        ("The heading 参数 lists what the function takes, and says for each one what it is for.", False),
        ("Text.\n\n.. code-block:: text\n\n    只有代码里有中文", False),
    ],
)
def test_content_decides_the_language(text, chinese):
    assert page(text).is_chinese is chinese


def test_unknown_directives_and_roles_are_opaque():
    parsed = page(".. gallery::\n    :odd: 1\n\n    正文,\n\n见 :issue:`1,2`。")
    assert not parsed.problems
    assert [run.masked.replace(CODE, "") for run in parsed.runs] == ["见 。"]


@pytest.mark.parametrize(
    "directive",
    ["include:: {}", "csv-table::\n   :file: {}", "raw:: html\n   :file: {}", "literalinclude:: {}"],
)
def test_no_file_that_a_page_names_is_read(tmp_path, directive):
    (secret := tmp_path / "secret.txt").write_text("秘密", "utf-8")
    assert not page(f".. {directive.format(secret)}\n").runs


def test_copy_lines_count_only_outside_code():
    text = "**示例**\nCOPY-FROM: a.b_:x\n\n::\n\n    COPY-FROM: no\n\n.. copy-from:: c\n   :part: text\n"
    found = [(copy.name, copy.block, copy.part) for copy in page(text).copies]
    assert found == [("a.b_", "x", "example"), ("c", "", "text")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (("字" * 99 + "\n") * 10_001, "1,000,000 characters"),
        ("字\n\n" * 10_001, "20,000 lines"),
        (("字" * 99 + "\n") * 300, "paragraph"),
        ("甲\n\n" + "字" * 10_001, "page.rst:3"),
        ("".join(f"{' ' * depth}字\n\n" for depth in range(500)), "nesting"),
        ("- " * 2000 + "字", "nesting"),
    ],
    ids=["size", "lines", "paragraph", "line", "indent", "bullets"],
)
def test_pages_past_the_limits_are_refused(text, cause):
    with pytest.raises(TwindocError, match=cause):
        page(text)
    assert [run.text for run in page("- 之后\n- 照常\n").runs] == ["之后", "照常"]


def test_sections_nest_by_their_underlines_and_afresh_in_a_declaration():
    inner = ".. py:class:: A\n\n   丁\n   ==\n\n"
    found = page(f"甲\n==\n\n乙\n--\n\n{inner}丙\n==\n\n戊\n~~\n")
    assert [block.run.text for block in found.all(Kind.TITLE)] == ["甲", "乙", "丁", "丙"]
    assert len(found.problems) == 1  # the last skips a level
