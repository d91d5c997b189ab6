import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from sphinx.project import Project

from twindoc.project.evidence import EvidenceMemo
from twindoc.site.build.pages.outline import outline_of
from twindoc.workspace.settings import Settings
from twindoc.workspace.workspace import Workspace

REPOSITORY = Path(__file__).parents[2]


def api_page(name, more=""):
    short = name.rpartition(".")[2]
    label = f".. _cn_api_{name.replace('.', '_')}:"
    return f"{label}\n\n{short}\n----------\n\n.. py:function:: {name}(x)\n\n计算面积。\n\n{more}\n"


def sidebar(page):
    return [link.get_text() for link in page.select(".globaltoc a")]


@pytest.fixture(scope="module")
def paddle_style(shared_project):
    """Chinese pages alone, with no toctree, no conf.py and some faults."""
    project = shared_project
    project.write("docs/index_cn.rst", "首页\n====\n\n欢迎。\n")
    project.write("docs/api/area_cn.rst", api_page("shapes.area", "COPY-FROM: shapes.area\n\n:ref:`nowhere`"))
    project.write("docs/api/gone_cn.rst", api_page("shapes.gone", ".. image:: absent.png"))
    box = api_page("shapes.Box", "open(gently)\n''''''''''''\n\n打开。\n\nusage\n'''''\n")
    project.write("docs/api/more/Box_cn.rst", box.replace("py:function", "py:class"))
    project.write("docs/api/deep_cn.rst", "嵌套\n====\n\n" + "".join(f"{' ' * n}深\n\n" for n in range(400)))
    (project.root / "docs/api/old_cn.rst").write_bytes("旧编码\n======\n\n正文。\n".encode("gb18030"))
    (project.root / "docs/api/bad_cn.rst").write_bytes(b"T\n=\n\xff\xff\xff")
    project.edit("lib/shapes/_impl.py", "The second side.", "The *second side.")
    project.sources = sorted((project.root / "docs").rglob("*"))
    project.first = project.build("--format", "json")
    return project


def test_faults_are_reported_where_they_can_be_mended(paddle_style):
    problems = json.loads(paddle_style.first.out)["problems"]
    assert {(each["path"], each["line"], each["severity"], each["kind"]) for each in problems} == {
        ("docs/api/area_cn.rst", 12, "warning", "ref.ref"),
        ("docs/api/bad_cn.rst", None, "error", "twindoc.page"),
        ("docs/api/deep_cn.rst", None, "error", "twindoc.page"),
        ("docs/api/gone_cn.rst", 6, "warning", "twindoc.twin"),
        ("docs/api/gone_cn.rst", 10, "warning", "image.not_readable"),
        ("docs/api/old_cn.rst", None, "warning", "twindoc.page"),
        ("lib/shapes/_impl.py", 6, "warning", "docutils.inline_emphasis_start_string"),
    }
    assert paddle_style.first.status == 1
    assert "本页构建失败" in paddle_style.html("zh/api/bad_cn").get_text()
    assert "正文。" in paddle_style.html("zh/api/old_cn").get_text()
    assert sorted((paddle_style.root / "docs").rglob("*")) == paddle_style.sources


def test_a_second_build_reads_nothing_and_says_the_same(paddle_style):
    second = paddle_style.build("--format", "json")
    assert (second.status, second.out) == (1, paddle_style.first.out)
    assert second.err.count(" 0 read, 0 written") == 2


def test_english_pages_come_from_docstrings(paddle_style):
    area = paddle_style.html("en/api/area_en")
    assert area.select_one(".sig").get_text().strip("\n#") == "shapes.area(width, height=1)"
    assert "The first side." in area.get_text() and len(paddle_style.code("en/api/area_en")) == 2
    box = paddle_style.html("en/api/more/Box_en")
    assert [each["id"] for each in box.select(".sig")] == ["shapes.Box", "shapes.Box.open"]
    assert paddle_style.html("en/api/gone_en").select_one(".note a")["href"] == "../../zh/api/gone_cn.html"


def test_every_page_links_to_a_twin_that_links_back(paddle_style):
    html = paddle_style.root / "build/html"

    def twin(file):
        link = paddle_style.html(file.relative_to(html).with_suffix("")).select_one("a.twindoc-switch")
        return (file.parent / link["href"]).resolve()

    pages = [*html.glob("zh/**/*_cn.html"), html / "zh/search.html"]
    assert len(pages) == 10
    for page in pages:
        assert twin(page).is_relative_to(html / "en") and twin(twin(page)) == page


def test_navigation_follows_the_folders(paddle_style):
    page = paddle_style.html("zh/api/more/Box_cn")
    assert sidebar(page) == ["api", "more", "Box", "area", "bad_cn", "deep_cn", "gone", "旧编码"]
    assert page.select_one(".navigation-next a")["href"] == "../area_cn.html"
    assert "Box" not in sidebar(paddle_style.html("zh/api/area_cn"))
    listing = paddle_style.html("zh/api/index_cn").select(".twindoc-folder li")
    assert [item.get_text() for item in listing[:2]] == ["moreBox", "area计算面积。"]


def test_edits_reach_every_page_that_they_affect(project):
    project.write("docs/zh/index.rst", "首页\n====\n\n.. toctree::\n   :caption: 指南\n\n   b\n   别名 <a>\n")
    project.write("docs/zh/a.rst", ".. _label:\n\n甲\n==\n")
    project.write("docs/zh/b.rst", "乙\n==\n\n见 :ref:`label`。\n")
    project.write("docs/zh/c.rst", "丙\n==\n")
    project.write("docs/en/only.rst", "Only\n====\n")
    assert project.build("--strict").status == 0
    assert sidebar(project.html("zh/c")) == ["乙", "别名", "Only", "丙"]
    assert project.html("zh/c").select_one(".globaltoc .caption").get_text() == "指南"
    assert "本页暂无中文版" in project.html("zh/only").get_text()

    project.edit("docs/zh/a.rst", ".. _label:", "")
    (project.root / "docs/zh/c.rst").unlink()
    for doctree in project.root.glob(".twindoc_cache/**/b.doctree"):
        doctree.write_bytes(b"damaged")
    strict = project.build("--strict")
    assert strict.status == 1
    assert strict.out.splitlines() == [
        "docs/zh/b.rst:4: warning: undefined label: 'label' [ref.ref]",
        "",
        "     1  ref.ref",
        "0 errors, 1 warning",
    ]
    assert sidebar(project.html("zh/b")) == ["乙", "别名", "Only"]
    assert not list(project.root.glob("build/html/*/c.html"))

    shutil.rmtree(project.root / "build")
    lenient = project.build()
    assert (lenient.status, lenient.out) == (0, strict.out)
    assert "见 label。" in project.html("zh/b").get_text()


def test_a_project_s_own_conf_py_and_theme(project):
    project.write(
        "docs/conf.py",
        """
        project = "Mine"
        html_theme = "alabaster"
        root_doc = "start"
        source_suffix = ".rst"
        exclude_patterns = ["drafts"]
        """,
    )
    project.write("docs/start.rst", "开始\n====\n\n欢迎使用。\n")
    project.write("docs/shapes.area.rst", api_page("shapes.area", "根据两条边的长度，得到长方形的面积。"))
    project.write("docs/drafts/x.rst", "草稿 *\n=\n")
    assert project.build("--strict").status == 0
    page = project.html("zh/shapes.area")
    assert "Mine" in page.title.get_text() and page.select(".sphinxsidebar li.current")
    assert page.select_one("a.twindoc-switch")["href"] == "../en/shapes.area.html"
    assert "Multiply the sides" in project.html("en/shapes.area").get_text()
    assert project.html("zh/search").select("#search-results")
    assert not list(project.root.glob("build/html/*/drafts"))


@pytest.mark.parametrize(
    ("files", "arguments", "message"),
    [
        ({}, ["absent"], "absent: no such folder"),
        ({}, ["lib"], "lib: no pages found"),
        ({}, ["--out", "docs"], "cannot be built among its sources"),
        ({}, ["--python", "no-python"], "cannot start no-python"),
        ({}, ["--package", "shaeps"], "no module named shaeps; did you mean shapes?"),
        ({"docs/conf.py": "x = 1\ny = z\n"}, [], "docs/conf.py:2: NameError"),
        ({"twindoc.toml": '[site]\ntitel = "x"\n'}, ["docs"], "twindoc.toml:2: unknown setting titel"),
    ],
)
def test_what_cannot_run(project, files, arguments, message):
    for name, text in {"docs/index_cn.rst": "首页\n====\n", **files}.items():
        project.write(name, text)
    result = project.build(*arguments)
    assert result.status == 2 and message in result.err


def test_this_project_s_conf_py_serves_plain_sphinx(project):
    project.write("zh/index.rst", "首页\n====\n\n:math:`x`\n")
    command = [
        sys.executable,
        "-m",
        "sphinx",
        "-qW",
        "-c",
        REPOSITORY,
        "-D",
        "language=zh_CN",
        "zh",
        "build/html",
    ]
    subprocess.run(command, check=True)
    assert project.html("index").select_one("section")["id"] == "首页"
    assert "首页" in (project.root / "build/html/searchindex.js").read_text("utf-8")


def test_the_outline_of_either_house_style(tmp_path):
    page = tmp_path / "page.rst"
    lines = [
        ".. _cn_api_Box:",
        "",
        "Box\\_",
        "=====",
        "",
        ".. currentmodule:: shapes",
        ".. py:class:: Box(x)",
    ]
    lines += [
        "",
        "   .. py:method:: open()",
        "",
        "size",
        "''''",
        "",
        "参数",
        "::::",
        ".. function:: shapes.area",
    ]
    page.write_bytes("\r\n".join(lines).encode())
    assert outline_of(Workspace(Settings.find(tmp_path)), EvidenceMemo("outlines"), page) == (
        "cn_api_Box",
        "Box_",
        [("shapes.Box", 7, ["open", "size"]), ("shapes.area", 16, [])],
    )


def test_a_page_that_only_includes_is_in_the_language_of_what_it_includes(project):
    project.write("docs/index.rst", ".. _start:\n\n入门\n====\n\n从这里开始。\n")
    project.write("docs/history.rst", "History\n=======\n\n.. include:: ../NEWS.rst\n")
    project.write("NEWS.rst", "重写了 :ref:`start` 一节。\n")
    assert project.build("--strict").status == 0
    assert 'href="index.html#start"' in (project.root / "build/html/zh/history.html").read_text("utf-8")
    project.write("NEWS.rst", "Rewritten.\n")
    project.build()
    assert "Rewritten." in (project.root / "build/html/en/history.html").read_text("utf-8")


def test_sphinx_takes_nothing_that_a_build_leaves_for_a_page(project):
    project.write("docs/index.rst", "Home\n====\n")
    project.build()
    assert Project(project.root, [".rst"]).discover() == {"docs/index"}
