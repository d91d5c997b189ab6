import shutil
from pathlib import Path

import pytest
import tomli

from tests.support import SCALE, SHARED, dedent, write

NESTED = dedent("""
    lib.scale
    =========

    .. py:function:: lib.scale(x, factor=2)

        将Tensor乘以系数，即 :math:`y = f x` 。

        参数：
            - **x** (int) - 输入的Tensor，必须大于0。
            - **factor** (int) - 系数。默认值： ``2`` 。

        返回：
            int，与 `x` 的shape相同。
    """)


def settings():
    return tomli.loads(Path("twindoc.toml").read_text("utf-8"))


def test_the_other_house_style_gives_real_faults_and_no_flood(here):
    write("docs/api/lib.scale.rst", NESTED), write("src/lib/__init__.py", SCALE)
    assert "twindoc lint --fix" in here.run("init").out
    assert settings() == {
        "source": "docs/api",
        "package": "lib",
        "path": ["src"],
        "translations": {"original": "en"},
        "style": {
            "spacing": "never",
            "after-latin": "full",
            "between-latin": "full",
            "brackets": "full",
            "after-stop": "nothing",
            "after-name": "full",
            "spellings": [],
            "separator": " - ",
            "label": "",
            "title": "{name}",
            "sections": "plain",
            "mark-optional": False,
        },
        "lint": {"ignore": ["parity/example"]},
    }
    assert here.run("lint", "--format", "json").rules == []
    write("src/lib/__init__.py", SCALE.replace("2", "3"))
    assert here.run("lint", "--format", "json").rules == ["signature/outdated", "parity/default"]


@pytest.mark.skipif(not SHARED.exists(), reason="needs the real pages")
def test_real_pages_in_that_style_are_clean(here):
    shutil.copytree(SHARED / "mindspore-pages", "pages", copy_function=shutil.copyfile)
    assert "has no module named mindspore" in here.run("init").out
    assert "package" not in settings()
    assert here.run("lint", "--format", "json").rules == []


def test_a_folder_of_pages_is_not_taken_for_the_package(here):
    write("lib/scale_cn.rst", NESTED)
    assert "lib is not installed here" in here.run("init").out
    assert "package" not in settings()


def test_an_empty_project_gets_a_site_that_checks_and_builds(here):
    assert here.run("init").status == 0
    assert here.run("check", "--strict").status == 0
    assert here.run("build", "--strict").status == 0
    assert "中文首页" in Path("build/html/zh/index.html").read_text("utf-8")


def test_settings_are_never_overwritten(here):
    write("twindoc.toml", "# mine\n")
    assert here.run("init").status == 2
    assert Path("twindoc.toml").read_text("utf-8") == "# mine\n"


def test_english_pages_get_no_second_tree_beside_them(here):
    (
        write("doc/source/index.md", "# Home\n"),
        write("README_cn.md", "说明。\n"),
        write("notes.txt", "一些笔记"),
    )
    said = here.run("init").out
    assert (settings()["source"], settings()["lint"]["paths"]) == (
        "doc/source",
        ["doc/source", "README_cn.md"],
    )
    assert "1 of a type that is not read (.txt)" in said
    assert not Path("docs").exists()


def test_the_installed_package_stands_in_for_a_checkout_that_does_not_import(here):
    write("colorsys/__init__.py", "from ._native import *\n")
    assert "The installed colorsys is used" in here.run("init").out
    assert (settings()["package"], settings().get("path")) == ("colorsys", None)


def test_what_examples_assume_is_set_up(here):
    example = 'def {0}(x):\n    """>>> {0}(m.floor(1.5))\n    1\n    """\n    return x\n\n\n'
    write("lib.py", "import math as m\n\n\n" + example.format("f") + example.format("g"))
    here.run("init")
    assert settings()["examples"] == {"setup": "import math as m", "module-globals": True}
    assert here.run("examples").status == 0


def test_a_habit_of_half_width_marks_after_english_is_kept(here):
    write("docs/a.md", "先创建 Tensor, 再调用 Module. 然后运行。\n\n" * 10)
    here.run("init")
    assert here.lint("先创建 Tensor, 再运行,就好了。\n", name="docs/b.md").rules == ["punctuation/half-width"]


def test_a_project_whose_package_does_not_import_can_go_green(here):
    write("docs/f_cn.rst", "f\n-\n\n.. py:function:: absent.f()\n\n做一件事。\n\nCOPY-FROM: absent.f\n")
    here.run("init"), here.run("accept"), here.run("check", "--write-baseline")
    outcome = here.run("check")
    assert outcome.status == 0 and "name the package in the settings" in outcome.out


def test_so_can_one_whose_code_lies_among_its_pages(here):
    write("index.md", "# 首页\n\n做一件事。\n")
    write("lib/__init__.py", 'import absent\n\n\ndef f():\n    """\n    >>> import lib\n    """\n')
    here.run("init")
    assert here.run("check").status == 1
    assert [here.run("check", *flags).status for flags in (("--write-baseline",), ())] == [0, 0]
