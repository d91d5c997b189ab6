from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support import dedent, page, write
from twindoc.lint.batch.one_file import finding
from twindoc.lint.engine.checking import Checker
from twindoc.lint.engine.fixing import UNSETTLED, Fixer
from twindoc.lint.options import Choice
from twindoc.text.source import Source
from twindoc.workspace.settings import Settings
from twindoc.workspace.workspace import Workspace

REALIGNED = {
    "overline": (
        """
        ========
        用GPU算x
        ========
        """,
        """
        ===========
        用 GPU 算 x
        ===========
        """,
    ),
    "grid with a span": (
        """
        +-------+----+
        | 用GPU | 甲 |
        +=======+====+
        | 跨两列的字 |
        +-------+----+
        | 丙    | x乙|
        +-------+----+
        """,
        """
        +--------+-----+
        | 用 GPU | 甲  |
        +========+=====+
        | 跨两列的字   |
        +--------+-----+
        | 丙     | x 乙|
        +--------+-----+
        """,
    ),
    "grid that shrinks": (
        """
        - +------------+----+
          | 甲 ， 乙。 | 丙 |
          +------------+----+
        """,
        """
        - +------------+----+
          | 甲，乙。   | 丙 |
          +------------+----+
        """,
    ),
    "simple": (
        """
        =====  ====
        名称   说明
        =====  ====
        用GPU  用CPU计算
               续行
        =====  ====
        """,
        """
        ======  ====
        名称    说明
        ======  ====
        用 GPU  用 CPU 计算
                续行
        ======  ====
        """,
    ),
    "csv": (
        """
        .. csv-table::
            :header: 名称,"用GPU,快"

            甲x,"乙,丙"
        """,
        """
        .. csv-table::
            :header: 名称,"用 GPU，快"

            甲 x,"乙，丙"
        """,
    ),
}


@pytest.mark.parametrize(("wrong", "right"), REALIGNED.values(), ids=REALIGNED)
def test_titles_and_tables_stay_aligned(here, wrong, right):
    assert here.fixed(dedent(wrong)) == dedent(right)


@pytest.mark.parametrize(
    "text", ["标题很长\n{0}\n正文。\n", "{0}\n标题很长\n{0}\n", "甲\n====\n标题很长\n{0}\n"]
)
def test_a_short_underline_grows_with_its_own_overline_alone(here, text):
    assert here.fixed(text.format("=" * 4)) == text.format("=" * 8)


@pytest.mark.parametrize(
    "text",
    [
        "用GPU\n=====\n\n见 `用GPU`_。\n",  # the title is a link's target
        ".. csv-table::\n\n    形状 [N，C] 不变,乙\n",  # a half-width comma would split the cell
        "见 :ref:`用GPU <x>`。\n",
    ],
)
def test_a_fix_that_would_do_harm_is_withheld(here, text):
    assert here.lint(text).rules
    assert here.fixed(text) == text


@pytest.mark.parametrize("text", ["形状为 :math: `N`。", "参见 :ref:`x 一节, 等等。", "形状为 :math`N`。"])
def test_prose_fixes_leave_broken_markup_alone(here, text):
    assert here.fixed(text, "--select", "punctuation,spacing") == text


def test_an_empty_note_takes_only_a_paragraph_that_follows_it(here):
    text = ".. note::\n\n1. 列表。\n"
    assert here.fixed(text, "--unsafe-fixes") == text


def test_one_withheld_fix_does_not_hold_back_the_others(here):
    assert here.fixed("用GPU\n=====\n\n见 `用GPU`_,和x。\n") == "用GPU\n=====\n\n见 `用GPU`_，和 x。\n"


def test_words_change_only_with_unsafe_fixes(here):
    assert here.fixed("阀值,如下。") == "阀值，如下。"
    assert here.fixed("阀值,如下。", "--unsafe-fixes") == "阈值，如下。"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_no_other_byte_changes_and_neither_does_the_mode(here, encoding):
    text = "甲{}乙。  \r\n\r\n.. note::\r\n\r\n\t丙{}丁。\r\n{}戊。\n\n己。"
    path = write("中 文/a.rst", text.format(",", ",", "").encode(encoding))
    path.chmod(0o640)
    mode = path.stat().st_mode
    here.run("lint", ".", "--fix")
    assert path.read_bytes() == text.format("，", "，", "\r\n").encode(encoding)
    assert path.stat().st_mode == mode


def test_diff_shows_and_writes_nothing(here):
    path = write("a.rst", "甲,乙。\n")
    outcome = here.run("lint", "--diff")
    assert (outcome.status, outcome.out) == (1, "--- a.rst\n+++ a.rst\n@@ -1 +1 @@\n-甲,乙。\n+甲，乙。\n")
    assert path.read_text("utf-8") == "甲,乙。\n"


def test_a_docstring_is_fixed_in_place(here):
    code = 'def f():\n    """\\x41 is ``x``(really)."""\n    return "``x``(code)"\n'
    assert here.fixed(code, name="m.py") == code.replace("``(really", "`` (really")


WORDS = """
    甲 输入 阀值 可选 默认值为 𠀀 x Tensor float32 1 0.5 , . : ; ! ( ) （ ） [ ] ， 。 、 “ ” " '
    ` `` ** * _ | \\ - – :math: :ref: ``a,b`` :math:`a,(b` **x** `文<u>`_ http://a.b/c { } < > ... :: \0
""".split()  # noqa: SIM905
LINES = (
    """
¶¶;\r¶;¶    ;¶\t;¶- ;¶- **x** (;¶====¶;¶¶参数¶::::¶¶; ; ; ;\u3000;\x0c;¶¶.. note::;¶¶.. math::;¶¶.. ;
¶¶.. py:function:: a.f2d(x=1)¶;¶¶.. py:class:: a.B(;¶¶.. csv-table::¶¶    ;¶¶+----+¶| 甲x|¶+----+¶;
¶¶=== ===¶甲x 乙¶=== ===¶;¶¶::¶¶  ;¶¶.. image:: ;¶¶COPY-FROM: ;¶¶.. twindoc: ignore ;¶¶:param x: ;¶¶返回：
""".replace("\n", "")
    .replace("¶", "\n")
    .split(";")
)
TEXTS = st.lists(st.sampled_from(WORDS + LINES), max_size=40).map("".join)
PROPERTY = settings(
    derandomize=True, database=None, deadline=None, max_examples=400, suppress_health_check=list(HealthCheck)
)


@pytest.fixture
def check(here):
    return Checker(Workspace(Settings.find()), Choice()).check


@PROPERTY
@given(text=TEXTS | st.text(max_size=60))
def test_any_text_gives_findings_within_it(check, text):
    source = Source(Path("a.rst"), text)
    for violation in check(source).violations:
        assert 0 <= violation.span.start <= violation.span.end <= len(text)
        assert finding("a.rst", source, violation, "zh").message
        assert violation.rule.fixes or not violation.edits


@PROPERTY
@given(text=TEXTS, unsafe=st.booleans())
def test_fixing_settles_and_never_parses_worse(check, text, unsafe):
    once, _ = Fixer(check, unsafe).fix(check(Source(Path("a.rst"), text)))
    assert UNSETTLED not in [each.withheld for each in once.violations]  # no fixes went round in a circle
    twice, count = Fixer(check, unsafe).fix(check(once.source))
    assert (twice.source.text, count) == (once.source.text, 0)
    before, after = (
        sum(p.severity != "hint" for p in page(each).problems) for each in (text, once.source.text)
    )
    assert after <= before


@pytest.mark.parametrize(
    "text",
    [
        "One of `sum, `mean`, `max, `min` or `none`.\n",
        "The `grads`` go with ``tensors``, as the `outputs`` do with ``inputs``.\n",
        "可选 `sum, `mean`, `max, `min` 或 `none`。\n",
    ],
)
def test_missing_backquotes_give_one_finding_and_are_never_paired_anew(here, text):
    assert here.lint(text, "--select", "markup/touching-text").rules == ["markup/touching-text"]
    assert here.fixed(text, "--unsafe-fixes", "--select", "markup/touching-text") == text


def test_a_gap_that_is_read_as_markup_does_not_stop_the_fix(here):
    assert here.fixed("可选 ``'a'``|``'b'``|``'c'`` 之一。\n", "--select", "markup") == (
        "可选 ``'a'`` | ``'b'`` | ``'c'`` 之一。\n"
    )


def test_one_run_mends_all_that_a_second_would(here):
    clauses = (
        f"若:math:`x_{n}`是``{n}``，:math:`z`是正数，并且:math:`y`大于``0``，结果是``+0``。\n\n"
        for n in range(30)
    )
    once = here.fixed("".join(clauses))
    assert here.fixed(once) == once
    assert here.lint(once).rules == []
