"""What the site holds besides its pages, and what it keeps from readers."""

import json
from xml.etree import ElementTree

import pytest

from twindoc.commands import main

SETTINGS = """
source = "docs"
path = ["lib"]

[site]
title = "Array<T> & co"
url = "https://example.invalid/a&b"
repository = "https://example.invalid/blob/main/"
trusted-links = ["../../blog/*"]
"""
LINKS = """
链接 [x]
========

形状为 *N 的输入。

- `页面 <a.html#参数>`__
- `英文 <../en/a.html>`__
- `目录 <./>`__
- `博客 <../../blog/1.html>`__
- `根 </elsewhere.html>`__
- `没有页面 <gone.html>`__
- `没有锚点 <a.html#返回>`__
"""


@pytest.fixture(scope="module")
def built(shared_project):
    project = shared_project
    project.write("twindoc.toml", SETTINGS)
    project.write("docs/zh/index.rst", "首页\n====\n\n欢迎。再见。\n")
    project.write("docs/zh/a.rst", "甲\n==\n\n参数\n----\n")
    project.write("docs/zh/链 接.rst", LINKS)
    project.write("docs/en/a.rst", "A\n=\n\nThe first, e.g. this. More.\n")
    project.problems = json.loads(project.build("--format", "json").out)["problems"]
    return project


def test_a_dead_link_is_reported_and_shown_as_text(built):
    assert [(each["line"], each["message"]) for each in built.problems if each["kind"] == "twindoc.link"] == [
        (11, "the site has no gone.html"),
        (12, "the site has no a.html#返回"),
    ]
    article = built.html("zh/链 接").article
    assert [link["href"] for link in article.select("a:not(.headerlink)")] == [
        *("a.html#参数", "../en/a.html", "./", "../../blog/1.html", "/elsewhere.html"),
        "a.html",
    ]
    assert "没有页面" in article.get_text() and "形状为 *N 的输入。" in article.get_text()


def test_the_title_stays_text(built):
    page = built.html("zh/a")
    assert page.select_one(".sy-head-brand").get_text().strip() == "Array<T> & co"
    assert page.title.get_text() == "甲 - Array<T> & co"


def test_a_written_page_links_to_its_source(built):
    link = built.html("zh/链 接").select_one(".edit-this-page a")
    assert link["href"] == "https://example.invalid/blob/main/docs/zh/%E9%93%BE%20%E6%8E%A5.rst"
    assert not built.html("en/链 接").select(".edit-this-page")


def test_search_engines_are_told_of_both_languages(built):
    both = {tag: f"https://example.invalid/a&b/{tag[:2]}/a.html" for tag in ("zh-CN", "en")}
    sitemap = ElementTree.parse(built.root / "build/html/sitemap.xml").getroot()
    entries = {
        where.text: {link.get("hreflang"): link.get("href") for link in rest} for where, *rest in sitemap
    }
    assert len(entries) == 6 and entries[both["en"]] == entries[both["zh-CN"]] == both
    assert {link["hreflang"]: link["href"] for link in built.html("en/a").select("link[hreflang]")} == both


def test_llms_txt(built):
    lines = (built.root / "build/html/zh/llms.txt").read_text("utf-8").splitlines()
    assert lines[:5] == [r"# Array\<T> & co", "", "> 欢迎。", "", "## 页面"]
    address = "https://example.invalid/a&b/zh/%E9%93%BE%20%E6%8E%A5.html"
    assert rf"- [链接 \[x\]]({address}): 形状为 \*N 的输入。" in lines
    assert "/en/a.html): The first, e.g. this.\n" in (built.root / "build/html/en/llms.txt").read_text(
        "utf-8"
    )


def test_a_stale_translation_says_so_until_it_is_accepted(project):
    project.write("docs/zh/index.rst", "首页\n====\n\n欢迎。\n")
    project.write("docs/en/index.rst", "Home\n====\n\nWelcome.\n")
    main(["accept"])
    project.edit("docs/en/index.rst", "Welcome.", "Keep out.")
    project.build()
    assert project.html("zh/index").select_one(".twindoc-stale a")["href"] == "../en/index.html"
    assert not project.html("en/index").select(".twindoc-stale")
    main(["accept"])
    project.build()
    assert not project.html("zh/index").select(".twindoc-stale")


def test_a_front_page_with_no_english_leads_to_the_modules(project):
    project.write("docs/index_cn.rst", "首页\n====\n")
    project.write("docs/shapes/flat/area_cn.rst", "area\n====\n\n.. py:function:: shapes.area(width)\n")
    project.build()
    article = project.html("en/index_en").article
    assert [item.get_text() for item in article.select("li")] == ["shapesflat", "flatarea"]
    assert article.select("ul, .note")[0].name == "ul"
