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
    assert Path("docs/zh/lib/shift.rst").read_text("utf-8") == dedent(r"""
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


@pytest.mark.parametrize(
    ("written", "drafted"), [("系数（。", "【待翻译】The factor. "), ("系数,", "系数。")]
)
def test_nothing_is_learnt_from_text_with_a_finding_that_has_no_safe_fix(here, translated, written, drafted):
    edit("docs/zh/lib/scale.rst", "- 系数。", f"- {written}")
    here.run("new", "lib.shift")
    assert f"(int，可选) - {drafted}默认值为 ``2``。" in Path("docs/zh/lib/shift.rst").read_text("utf-8")


def test_a_translation_that_says_more_than_the_english_is_not_reused(here, translated):
    edit("docs/zh/lib/scale.rst", "输入。", "输入，不超过 255。")
    here.run("new", "lib.shift")
    assert "255" not in Path("docs/zh/lib/shift.rst").read_text("utf-8")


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
    page = Path("docs/zh/lib/scale.rst").read_text("utf-8")
    for language in ("zh", "en"):
        assert "lib.scale(first, x, factor=2, *, bias=0.5)" in Path(
            f"docs/{language}/lib/scale.rst"
        ).read_text("utf-8")
    assert (
        dedent("""
        - **first** (Any) - 【待翻译】
        - **x** (int) - 输入。
        - **factor** (int，可选) - 系数。默认值为 ``2``。
        - **bias** (float，可选) - 【待翻译：bias=偏置】A bias. 默认值为 ``0.5``。
        """)
        in page
    )


def snapshot():
    return {path: path.read_bytes() for path in Path("docs").rglob("*.rst")}


def test_a_draft_follows_neighbours_that_copy_by_a_line_and_have_no_english(here):
    write("twindoc.toml", 'source = "docs"\npackage = "lib"\n'), write("lib/__init__.py", SCALE + SHIFT)
    write("docs/index_cn.rst", "首页\n====\n\n.. toctree::\n\n    guide_cn\n")
    write("docs/index_en.rst", "Home\n====\n\n.. toctree::\n\n    guide_en\n")
    write("docs/guide_cn.rst", "指南\n====\n")
    toctree = ".. toctree::\n\n    ../faq/shift_cn.md\n"
    write(
        "docs/shift_cn.rst", f".. py:function:: lib.shift(x)\n\n平移。\n\n{toctree}\nCOPY-FROM: lib.shift\n"
    )
    before = snapshot()
    assert here.run("new", "lib.scale", "--format", "json").json["files"] == [
        {"action": "wrote", "path": "docs/scale_cn.rst"}
    ]
    assert Path("docs/scale_cn.rst").read_text("utf-8").endswith("\n\nCOPY-FROM: lib.scale\n")
    assert before.items() < snapshot().items()


@pytest.mark.parametrize(
    ("entries", "wanted"),
    [
        ("缩放 <lib/scale>\n   faq", "缩放 <lib/scale>\n   lib/shift\n   faq"),
        ("/lib/scale.rst", "/lib/scale.rst\n   lib/shift"),
        (":glob:\n\n   lib/*", ":glob:\n\n   lib/*"),
        ("faq", "faq"),
    ],
)
def test_a_page_is_listed_after_its_siblings(here, translated, entries, wanted):
    def index(listed):
        gap = "" if listed.startswith(":") else "\n"
        return f"首页\n====\n\n.. toctree::\n{gap}   {listed}\n\n.. toctree::\n\n   other\n".replace(
            "\n", "\r\n"
        )

    write("docs/zh/index.rst", index(entries))
    here.run("new", "lib.shift")
    assert Path("docs/zh/index.rst").read_bytes().decode() == index(wanted)


EVERYTHING = dedent('''
    """It helps."""

    LIMIT = 3  #: The most.

    def f(x, mode="a"):
        """Does it, as `the paper`_ says, unlike abs_ does.

        .. _the paper: https://example.org
        .. versionchanged:: 2.1 It is
           quicker.

        ===== =====
        Mode  Speed
        ===== =====

        Args:
            x (int): A value that
                    goes on.
            mode (str): As in::

                f(1, "b")

        Raises:
            ValueError: If it is
                negative.
        """
    ''')


def test_nothing_is_dropped_from_a_draft(here, library):
    write("lib/__init__.py", EVERYTHING)
    here.run("new", "lib")
    assert Path("docs/zh/lib/f.rst").read_text("utf-8").partition("mode='a')\n\n")[2] == dedent(r"""
        【待翻译】Does it, as `the paper`_ says, unlike abs\_ does.

        .. _the paper: https://example.org
        .. versionchanged:: 2.1

           【待翻译】It is quicker.

        【待翻译】

        ===== =====
        Mode  Speed
        ===== =====

        参数
        ::::

        - **x** (int) - 【待翻译】A value that goes on.
        - **mode** (str，可选) - 【待翻译】As in: 默认值为 ``'a'``。

          ::

              f(1, "b")

        异常
        ::::

        - :exc:`ValueError` - 【待翻译】If it is negative.
        """)
    module = Path("docs/zh/lib/index.rst").read_text("utf-8")
    assert "【待翻译】It helps." in module and ".. py:data:: LIMIT\n\n    【待翻译】The most." in module
    assert module.endswith(":hidden:\n\n    f\n") and "lib/index" in Path("docs/zh/index.rst").read_text(
        "utf-8"
    )
    assert here.run("new", "lib").out == "No page is missing.\n"


@pytest.mark.parametrize("is_generated", [False, True])
def test_a_module_s_page_goes_stale_with_its_docstring(here, library, is_generated):
    write("lib/__init__.py", '"""It helps."""\n' + SCALE)
    write("docs/zh/lib/scale.rst", ".. py:function:: lib.scale(x)\n\n缩放。\n")
    if not is_generated:
        write("docs/en/lib/scale.rst", ".. py:function:: lib.scale(x)\n")
    here.run("new", "lib")
    assert Path("docs/en/lib/index.rst").exists() != is_generated
    edit("docs/zh/lib/index.rst", "【待翻译】It helps.", "这个模块。")
    here.run("accept")
    assert here.run("status").status == 0
    edit("lib/__init__.py", "It helps.", "Another.")
    assert "+ Another." in here.run("status").out


@pytest.mark.parametrize("entries", ["", "\nlib/scale\n"])
def test_a_toctree_in_markdown(here, translated, entries):
    Path("docs/zh/index.rst").unlink()
    write("docs/zh/index.md", f"# 首页\n\n```{{toctree}}\n:maxdepth: 1\n{entries}```\n")
    here.run("new", "lib.shift")
    listed = entries or "\n"
    assert Path("docs/zh/index.md").read_text("utf-8").endswith(f":maxdepth: 1\n{listed}lib/shift\n```\n")


def test_what_stands_in_notes_and_between_examples_draws_no_finding(here, library):
    notes = "    Notes:\n        Unlike lib.shift.\n\n"
    notes += "    Examples:\n        It is\n\n        .. math:: z^3 - 1\n\n"
    write("lib/__init__.py", SCALE.replace("    Examples:\n", notes) + SHIFT)
    here.run("new", "lib.scale")
    assert ".. math:: z^3 - 1" in Path("docs/zh/lib/scale.rst").read_text("utf-8")
    assert set(here.run("lint", "docs", "--format", "json").rules) == {"untranslated/pending"}


@pytest.mark.parametrize(
    "names", [("{}.zh.rst", "{}.en.rst"), ("{}_CN.rst", "{}.rst"), ("{}.rst", "{}_en.rst")]
)
def test_both_files_end_as_their_neighbours_do(here, names):
    write("lib/__init__.py", SCALE + SHIFT)
    for name, text in zip(names, ("把输入乘以系数。", "Scales."), strict=True):
        write(name.format("scale"), f".. py:function:: lib.scale(x)\n\n{text}\n")
    written = [step["path"] for step in here.run("new", "lib.shift", "--format", "json").json["files"]]
    assert written == [name.format("shift") for name in names]


def test_a_page_in_another_format_is_not_duplicated(here, library):
    write("docs/zh/lib/Scale.md", "# 我写的\n")
    assert "kept, as it exists: docs/zh/lib/Scale.md" in here.run("new", "lib.scale").out
    assert not list(Path("docs/zh/lib").glob("*.rst"))
