"""Search, in a real browser."""

from urllib.parse import unquote

import pytest

SUMMARIES = {
    "nn.Conv2D": "二维卷积层，四周可以填充。",
    "nn.Conv2DTranspose": "转置的 Conv2D，也有填充。",
    "nn.Pad": "填充 Tensor，常用在 Conv2D 之前。",
    "sparse.conv2d": "稀疏的二维卷积。",
    "sparse.subm_conv2d": "子流形稀疏卷积，与 ``<img src=x onerror=boom()>`` 无关。",
    "nn.Norm": r"批归一化层，系数为 :math:`\alpha`，即 :math:`\frac{1}{n}`，见 :ref:`cache`。",
    "nn.mod": "取模。",
    "nn.net": "一个模型。",
    "area": "两条边相乘。",
    "nn.first": "保存一份副本。",
    "nn.second": "保存一份副本。",
    "nn.anneal": "退火。\n\n- **temperature** (float) - 初始的温度。",
    "nn.one_hot": "每个编号变为一个向量。",
    "nn.encode": "一种编码。",
    "nn.cross": "求两个向量的叉积。",
    "nn.CrossEntropy": "分类常用的损失。",
    "nn.sample": "按 temperature 采样，见 :py:func:`shapes.nn.second`。",
}
GUIDE = f"""
指南
====

{"很长的一段。" * 9}

.. _cache:

缓存
----

.. code-block:: console

   $ shapes prune --older-than 3
   error: the drawer is locked

cache/size
----------

限制大小。

cache/size-limit
----------------

与 cache/size 相同，cache/size 是它的简写。
"""
BOX = """
Box
===

.. py:class:: shapes.Box()

一个盒子。

open(gently)
------------

掀开盖子。

size
----

盒子的容积。
"""
TRAY = """
ToolTray
========

.. py:class:: shapes.ToolTray()

放工具的托盘。

ToolTray 清空以后可以再用。

reset()
-------

清空托盘。
"""


@pytest.fixture(scope="module")
def site(browser, shared_project):
    shared_project.write("docs/guide_cn.rst", GUIDE)
    shared_project.write("docs/shapes/Box_cn.rst", BOX)
    shared_project.write("docs/shapes/ToolTray_cn.rst", TRAY)
    for name, summary in SUMMARIES.items():
        page = f"{name.rpartition('.')[2]}\n{'=' * 20}\n\n.. py:function:: shapes.{name}()\n\n{summary}\n"
        shared_project.write(f"docs/shapes/{name.replace('.', '/')}_cn.rst", page)
    shared_project.edit("docs/shapes/nn/anneal_cn.rst", "()", "():")  # Sphinx cannot parse it
    assert shared_project.build().status == 0
    return (shared_project.root / "build/html").as_uri()


def found(tab, query):
    tab.fill(".twindoc-search input", query)
    tab.wait_for_function(
        "query => (new URLSearchParams(location.search).get('q') ?? '') === query", arg=query
    )
    return [text.removeprefix("shapes.") for text in tab.locator("#search-results a").all_inner_texts()]


def test_names_phrases_and_partial_matches(site, open_tab):
    tab = open_tab(f"{site}/zh/search.html")
    assert found(tab, "稀疏卷积") == ["sparse.subm_conv2d", "sparse.conv2d", "nn.Conv2D"]
    assert "<img src=x" in tab.inner_text("#search-results")
    assert found(tab, "subm_conv2d") == ["sparse.subm_conv2d"]
    assert found(tab, "conv2d")[:2] == ["sparse.conv2d", "nn.Conv2D"]
    assert found(tab, "Conv2D 填充")[0] == found(tab, "Ｃｏｎｖ２Ｄ填充")[0] == "nn.Conv2D"
    assert found(tab, "批标准化") == ["nn.Norm"]
    assert found(tab, "shapes.nn")[0] == "nn"  # the module's page, which nobody wrote
    assert found(tab, "怎么保存") == found(tab, "保存") == ["nn.second", "nn.first"]  # one is linked to
    assert found(tab, "shapes.nn.anneal")[0] == "nn.anneal"
    assert found(tab, "模型") == ["nn.net"]
    assert found(tab, "没有这个词") == found(tab, "(*[") == found(tab, "") == []


def test_across_languages(site, open_tab):
    tab = open_tab(f"{site}/zh/search.html")
    assert found(tab, "multiplying sides") == ["area"]  # through the twin
    assert found(tab, "padding")[0] == "nn.Pad"
    assert found(tab, "采样 温度")[0] == "nn.sample"  # through the parameter that the word describes
    assert found(tab, "温度") == ["nn.anneal", "nn.sample"]
    tab.goto(f"{site}/en/search.html")
    assert found(tab, "两条边") == ["area"]
    assert "Multiply the sides" in tab.inner_text("#search-results")


def test_a_term_of_the_field_is_found_under_another_name_and_not_by_its_parts(site, open_tab):
    tab = open_tab(f"{site}/zh/search.html")
    assert found(tab, "独热编码")[0] == "nn.one_hot"
    assert found(tab, "交叉熵") == ["nn.CrossEntropy"]
    assert found(tab, "叉乘")[0] == "nn.cross"


def test_a_class_with_words_of_a_member_opens_at_the_member(site, open_tab):
    tab = open_tab(f"{site}/zh/search.html")
    assert found(tab, "ToolTray 清空")[0] == "ToolTray.reset"
    assert found(tab, "ToolTray 托盘")[0] == "ToolTray"


def test_a_member_is_found_under_its_full_name_and_opens_at_its_place(site, open_tab):
    for language, anchor in (("zh", "#open-gently"), ("en", "#shapes.Box.open")):
        tab = open_tab(f"{site}/{language}/search.html")
        for query in ("open", "Box open", "掀开盖子", "Box 掀开"):
            assert found(tab, query)[0] == "Box.open"
            assert tab.get_attribute("#search-results a", "href").endswith(anchor)
        assert found(tab, "Box")[0] == "Box"


def test_a_heading_that_is_the_whole_query_is_where_it_leads(site, open_tab):
    tab = open_tab(f"{site}/zh/search.html")
    assert found(tab, "cache/size")[0] == "指南 › cache/size"


def test_a_result_leads_to_its_section_and_shows_no_markup(site, open_tab):
    tab = open_tab(f"{site}/zh/search.html")
    found(tab, "系数")
    assert tab.inner_text("#search-results p") == "批归一化层，系数为 α，即 …，见 缓存。"
    assert found(tab, "--older-than") == found(tab, "the drawer is locked") == ["指南 › 缓存"]
    tab.keyboard.press("Enter")
    tab.wait_for_url(lambda url: unquote(url).endswith("guide_cn.html#缓存"))


def test_the_header_waits_for_the_input_method_and_takes_the_keys(site, open_tab):
    tab = open_tab(f"{site}/zh/guide_cn.html")
    keyboard, hits = tab.context.new_cdp_session(tab), tab.locator(".twindoc-suggestions li strong")
    tab.keyboard.press("/")
    tab.wait_for_function("window.twindocRanking && window.twindocIndex?.en && window.twindocIndex.zh")
    keyboard.send("Input.imeSetComposition", {"text": "pad", "selectionStart": 3, "selectionEnd": 3})
    tab.evaluate("new Promise(done => setTimeout(done, 100))")
    assert tab.input_value(".searchbox input") == "pad" and hits.count() == 0
    keyboard.send("Input.insertText", {"text": "稀疏"})
    hits.first.wait_for()
    second = hits.nth(1).inner_text().rpartition(".")[2]

    for key in ("ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp", "ArrowDown"):
        tab.keyboard.press(key)
    tab.dispatch_event(".searchbox input", "keydown", {"key": "ArrowUp", "isComposing": True})
    with tab.expect_navigation():
        tab.keyboard.press("Enter")
    assert tab.url.endswith(f"/sparse/{second}_cn.html")
