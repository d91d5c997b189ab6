import pytest

from twindoc.site.theme.formulas import forgiving

PAGE = """
标题
====

第一行
第二行，with
English 与 ``a ， b`` 。见 `链接 <x.html>`_ 了解， :ref:`part` 是
``code`` 。

空格 是作者写的。

参数
::::

    - **x** - 输入。

.. csv-table::

    " 单元格 "

他说：

    这才是引文。

.. _part:

参数
::::

.. code-block:: python

   >>> # doctest: +SKIP
   >>> f()

.. image:: https://example.invalid/a.png
   :alt: <b>图</b>
"""


@pytest.fixture(scope="module")
def page(shared_project):
    shared_project.write("docs/index.rst", PAGE)
    assert shared_project.sphinx(html_theme="twindoc", language="zh_CN").log == ""
    return shared_project.html("index").select_one("article")


def test_spaces_that_only_rest_needs_are_gone(page):
    first, second = (paragraph.get_text() for paragraph in page.select("p")[:2])
    assert first == "第一行第二行，with\nEnglish 与 a ， b。见链接了解，参数是\ncode。"
    assert second == "空格 是作者写的。"


def test_an_indented_list_is_not_a_quotation(page):
    assert [quote.get_text().strip() for quote in page.select("blockquote")] == ["这才是引文。"]


def test_anchors_are_readable_and_the_old_ones_remain(page):
    assert [link["href"] for link in page.select(".headerlink")] == ["#标题", "#参数", "#参数-1"]
    assert page.select("#id1") and page.select("#part")


def test_runner_directives_are_hidden_in_a_page_s_own_code(page):
    assert page.select_one("pre").get_text().strip() == ">>> f()"


def test_a_remote_image_becomes_a_link(page):
    assert not page.select("img")
    assert page.select_one('a[href$="a.png"]').get_text() == "图片：<b>图</b>"


def test_remote_images_may_be_kept(project):
    project.write("docs/index.rst", PAGE)
    project.write("twindoc.toml", '[site]\nremote-images = "embed"\n')
    project.sphinx(html_theme="twindoc")
    assert project.html("index").select_one("article img")["src"] == "https://example.invalid/a.png"


@pytest.mark.parametrize(
    ("written", "display", "meant"),
    [
        (r"\text{in_size} + x_i", False, r"\text{in\_size} + x_i"),
        (r"\text{in\_size $x_i$}", False, r"\text{in\_size $x_i$}"),
        ("a &= b", True, r"\begin{aligned}a &= b\end{aligned}"),
        (r"a &= b \\ &= c", True, r"a &= b \\ &= c"),
        (r"\begin{align*}a \\ b\end{align*}", True, r"\begin{aligned}a \\ b\end{aligned}"),
        (r"\begin{align}[x; y]\end{align}", True, r"\begin{aligned}{}[x; y]\end{aligned}"),
        (r"\begin{aligned}[t] a\end{aligned}", True, r"\begin{aligned}[t] a\end{aligned}"),
        (r"a \\ b \tag{2}", True, r"a \\ b \qquad\text{(2)}"),
        (r"a \tag{2}", True, r"a \tag{2}"),
    ],
)
def test_formulas_are_read_as_meant(written, display, meant):
    assert forgiving(written, display) == meant


def test_a_legend_that_latex_cannot_show_is_reported(project):
    project.write(
        "docs/index.rst", "T\n=\n\n.. legend::\n\n   import numpy as np\n   np.flip(np.arange(3))\n"
    )
    assert "index.rst:4: WARNING: this format cannot show a legend's SVG" in project.sphinx("latex").log
    assert ".svg" not in next(project.root.glob("build/latex/*.tex")).read_text("utf-8")


def test_a_private_base_class_is_not_shown(project):
    classes = (
        "class _Shape: pass\nclass Sized: pass\nclass Box(_Shape, Sized): pass\nclass Bag(_Shape): pass\n"
    )
    project.write("lib/shapes/__init__.py", classes)
    project.write("twindoc.toml", 'package = "shapes"\npath = ["lib"]\n')
    project.write("docs/index.rst", "T\n=\n\n.. py:class:: shapes.Box\n\n.. py:class:: shapes.Bag\n")
    project.sphinx()
    assert [line.get_text().strip() for line in project.html("index").select(".twindoc-bases")] == [
        "Bases: Sized"
    ]
