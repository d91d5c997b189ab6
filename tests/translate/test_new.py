from pathlib import Path

import pytest

from tests.support import SCALE, dedent, edit, translate, write

SHIFT = dedent('''
    def shift(x, *more, factor=2, stride: int = 1):
        """Shifts with a stride.

        Args:
            x (int): The input.
            factor (int, optional): The factor. Default: 2.
        """

    class Shift:
        """Shifts *args.

        Shape:
            - x: Any shape.
        """
        def __init__(self, by=None): ...
        def reset_(self, *, hard=False, **more):
            """Forgets."""
        @property
        def size(self):
            """The size."""
    ''')


@pytest.fixture
def translated(here, library):
    here.run("new", "lib.scale")
    translate()
    write("lib/__init__.py", SCALE + SHIFT)


def test_a_draft_reuses_what_is_translated_and_marks_the_rest(here, translated):
    here.run("new", "lib.shift")
    assert Path("docs/zh/lib/shift.rst").read_text() == dedent(r"""
        .. _cn_api_lib_shift:

        shift
        -----

        .. py:function:: lib.shift(x, *more, factor=2, stride=1)

        【待翻译：stride=步长】Shifts with a stride.

        参数
        ::::

        - **x** (int) - 输入。
        - **\*more** (Any) - 【待翻译】
        - **factor** (int，可选) - 系数。默认值为 ``2``。
        - **stride** (int，可选) - 【待翻译】默认值为 ``1``。
        """)


def test_nothing_is_learnt_from_a_line_with_a_finding(here, translated):
    edit("docs/zh/lib/scale.rst", "输入。", "输入,即被乘数。")
    here.run("new", "lib.shift")
    assert "- **x** (int) - 【待翻译】The input." in Path("docs/zh/lib/shift.rst").read_text()


def test_a_translation_that_says_more_than_the_english_is_not_reused(here, translated):
    edit("docs/zh/lib/scale.rst", "输入。", "输入，不超过 255。")
    here.run("new", "lib.shift")
    assert "255" not in Path("docs/zh/lib/shift.rst").read_text()


@pytest.mark.parametrize("style", ["", '[style]\nsections = "plain"\nlabel = ""\ntitle = "{name}"'])
def test_drafts_of_a_module_have_no_fault_but_the_marks_and_build(here, library, style):
    write("lib/__init__.py", SCALE + SHIFT.replace("*args", "things"))
    write("twindoc.toml", f'source = "docs"\npackage = "lib"\n{style}')
    written = [step["path"] for step in here.run("new", "lib", "--format", "json").json["files"]]
    assert {"docs/zh/lib/Shift__upper.rst", "docs/en/lib/shift.rst"} < set(written)
    assert set(here.run("lint", "--format", "json").rules) == {"untranslated/pending"}
    built = here.run("build", "--strict")
    assert built.status == 0, built.out


def test_nothing_is_overwritten(here, translated):
    before = {path: path.read_bytes() for path in Path("docs").rglob("*.rst")}
    assert here.run("new", "lib.scale").out.count("kept") == 2
    assert {path: path.read_bytes() for path in Path("docs").rglob("*.rst")} == before


@pytest.mark.parametrize(
    ("neighbour", "expected"),
    [("api/lib/scale_cn.rst", "api/lib/shift_cn.rst"), ("ops/lib.scale.rst", "ops/lib.shift.rst")],
)
def test_a_page_is_named_as_its_neighbours_are(here, neighbour, expected):
    write("lib/__init__.py", SCALE + SHIFT), write(neighbour, ".. py:function:: lib.scale(x)\n\n缩放。\n")
    here.run("new", "lib.shift")
    assert Path(expected).exists()


def test_a_wrong_name_writes_nothing(here, library):
    outcome = here.run("new", "lib.scale", "lib.scael")
    assert (outcome.status, "did you mean lib.scale?" in outcome.err) == (2, True)
    assert not Path("docs/zh/lib").exists()


def test_fixes_follow_a_changed_signature_and_keep_the_translation(here, translated):
    edit("lib/__init__.py", "scale(x, factor=2)", "scale(first, x, factor=2, *, bias=0.5)")
    edit(
        "lib/__init__.py",
        "Default: 2.\n\n    Returns",
        "Default: 2.\n        bias (float): A bias.\n\n    Returns",
    )
    here.run("lint", "docs", "--fix", "--unsafe-fixes")
    page = Path("docs/zh/lib/scale.rst").read_text()
    for language in ("zh", "en"):
        assert (
            "lib.scale(first, x, factor=2, *, bias=0.5)" in Path(f"docs/{language}/lib/scale.rst").read_text()
        )
    assert (
        dedent("""
        - **first** (Any) - 【待翻译】
        - **x** (int) - 输入。
        - **factor** (int，可选) - 系数。默认值为 ``2``。
        - **bias** (float，可选) - 【待翻译：bias=偏置】A bias. 默认值为 ``0.5``。
        """)
        in page
    )
