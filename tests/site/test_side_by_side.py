"""The two languages of a page, in a real browser: the switch, the view of both, and phones."""

import pytest

FILLER = "很长的一段。\n\n" * 30
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
WIDE = " + ".join("abcdefghijklmnopqrstuvwxyz")
LIBRARY = '''
class Stack:
    """Holds things, the last on top.

    Args:
        limit (int): How many it holds.
        label (str): What it is called.

    Shape:
        {filler}

    >>> Stack(1)
    """

    def __init__(self, limit, label="a rather long default", overflow_policy="refuse", on_change=None):
        pass

    def push(self, thing):
        """Adds one. {filler}

        Args:
            thing (object): What to add, :math:`t`. {filler}

        Returns:
            int: The new height. {filler}
        """

    def pop(self):
        """Takes one. {filler}"""


class Net:
    """Has :math:`n` layers.

    - It first scales the input.

      .. math:: y = 2 x

      Then it adds the bias to the result.
    """

    def parameters(self):
        """Its weights.

        Returns:
            list: All of them.

        >>> Net().parameters()
        """
'''.format(filler="A long paragraph. " * 150)
PAGE = f"""
Stack
-----

.. py:class:: shapes.Stack(limit, label='a rather long default', overflow_policy='refuse', on_change=None)

存放物品，后放的在上面。

参数
::::

- **label** (str) - 它的名字。
- **limit** (int) - 容量，不超过 :math:`{WIDE}`。

形状
::::

.. math:: {WIDE}

{FILLER}
代码示例
::::::::

COPY-FROM: shapes.Stack

方法
::::

push(thing)
'''''''''''

{FILLER}
**参数**

- **thing** (object) - 要放入的物品。

{FILLER}
**返回**

{FILLER}
历史
++++

{FILLER}
peek()
''''''

已经移除。

pop()
'''''

{FILLER}
"""
NET = """
Net
---

.. py:class:: shapes.Net()

有若干层。

首先对输入进行缩放。

然后把偏置加到结果上。

parameters()
::::::::::::

它的权重。

返回：list，全部。
"""
SETTINGS = """
source = "docs"
path = ["lib"]

[site]
version = "2.0"
versions = { "2.0" = "./", "1.0" = "../old/" }
"""


@pytest.fixture(scope="module")
def site(browser, shared_project):
    shared_project.write("twindoc.toml", SETTINGS)
    shared_project.write("lib/shapes/__init__.py", LIBRARY)
    shared_project.write("docs/containers/last_in_first_out/Stack_cn.rst", PAGE)
    shared_project.write("docs/a/Net_cn.rst", NET)
    assert shared_project.build("--strict").status == 0
    root = (shared_project.root / "build/html").as_uri()
    return {
        "root": root,
        "zh": f"{root}/zh/containers/last_in_first_out/Stack_cn.html",
        "en": f"{root}/en/containers/last_in_first_out/Stack_en.html",
    }


def switch_from(tab, words):
    """With the words in the middle of the screen."""
    tab.evaluate("window.MathJax?.startup?.promise")
    box = box_of(tab, words)
    tab.evaluate("middle => scrollBy(0, middle - innerHeight / 2)", box["y"] + box["height"] / 2)
    with tab.expect_navigation():
        tab.click("a.twindoc-switch")
    tab.evaluate("window.MathJax?.startup?.promise")


def is_in_the_middle(tab, words):
    box = box_of(tab, words)
    return box["y"] - 20 <= tab.viewport_size["height"] / 2 <= box["y"] + box["height"] + 20


def test_the_switch_keeps_the_member_and_the_section_both_ways(site, open_tab):
    tab = open_tab(site["zh"])
    switch_from(tab, "要放入的物品")
    assert is_in_the_middle(tab, "What to add")
    switch_from(tab, "How many it holds")
    assert is_in_the_middle(tab, "容量")


def test_the_switch_keeps_the_place_in_a_generated_list(site, open_tab):
    tab = open_tab(f"{site['root']}/zh/index_cn.html", viewport={"width": 390, "height": 300})
    switch_from(tab, "containers")
    assert tab.evaluate("scrollY") and is_in_the_middle(tab, "containers")


def test_the_switch_says_when_the_twin_lacks_the_member(site, open_tab):
    tab = open_tab(site["zh"])
    switch_from(tab, "已经移除")
    assert tab.inner_text(".twindoc-note") == "This page has no English text for peek."
    assert tab.evaluate("scrollY") == 0


def box_of(tab, words):
    return tab.locator("article").get_by_text(words).first.bounding_box()


@pytest.mark.parametrize("language", ["zh", "en"])
def test_side_by_side_pairs_parameters_by_name_and_is_remembered(site, open_tab, language):
    tab = open_tab(site[language])
    tab.evaluate("MathJax.startup.promise")
    alone = tab.inner_text("article")
    tab.click(".twindoc-both")
    for chinese, english in [("它的名字", "What it is called"), ("后放的在上面", "the last on top")]:
        left, right = box_of(tab, chinese), box_of(tab, english)
        assert abs(left["y"] - right["y"]) < 10 and left["x"] + left["width"] <= right["x"]
    assert tab.locator("article .highlight").count() == 1  # the example is the same in both
    assert tab.locator(".localtoc").is_visible()
    tab.wait_for_selector(".twindoc-other mjx-container")

    tab.click("a.twindoc-switch")
    tab.wait_for_selector(".twindoc-both[aria-pressed=true]")
    tab.goto(site[language])
    tab.evaluate("MathJax.startup.promise")
    tab.click(".twindoc-both[aria-pressed=true]")
    assert tab.inner_text("article") == alone


def test_a_formula_that_only_the_twin_has_is_drawn(site, open_tab):
    tab = open_tab(f"{site['root']}/zh/a/Net_cn.html")
    assert tab.evaluate("window.MathJax") is None
    tab.click(".twindoc-both")
    tab.wait_for_selector(".twindoc-other mjx-container")


def test_a_member_may_have_the_name_of_a_section(site, open_tab):
    tab = open_tab(f"{site['root']}/zh/a/Net_cn.html")
    tab.click(".twindoc-both")
    assert abs(box_of(tab, "它的权重")["y"] - box_of(tab, "Its weights")["y"]) < 10


def test_an_item_that_holds_a_formula_pairs_block_by_block(site, open_tab):
    tab = open_tab(f"{site['root']}/zh/a/Net_cn.html")
    tab.click(".twindoc-both")
    tab.wait_for_selector(".twindoc-other mjx-container")
    for chinese, english in [("进行缩放", "scales the input"), ("把偏置", "adds the bias")]:
        assert abs(box_of(tab, chinese)["y"] - box_of(tab, english)["y"]) < 10


def test_the_twin_s_heading_stays_above_its_text_and_its_code_can_be_copied(site, open_tab):
    tab = open_tab(f"{site['root']}/zh/a/Net_cn.html", permissions=["clipboard-read"])
    tab.click(".twindoc-both")
    assert box_of(tab, "Returns")["y"] < box_of(tab, "All of them")["y"]
    tab.click(".twindoc-other .copybtn")
    assert tab.evaluate("navigator.clipboard.readText()") == "Net().parameters()"


def test_side_by_side_says_when_there_is_nothing_to_show(site, open_tab):
    tab = open_tab(f"{site['root']}/zh/a/index_cn.html")
    tab.click(".twindoc-both")
    assert tab.inner_text(".twindoc-note") == "本页没有可供对照的英文内容。"


def test_on_a_phone(site, open_tab):
    tab = open_tab(site["zh"], **PHONE)
    tab.wait_for_selector("div.math.twindoc-scrolls")
    inline = tab.wait_for_selector("span.math.twindoc-scrolls svg")
    assert inline.bounding_box()["width"] > 390  # at its full size
    assert tab.eval_on_selector_all(".sig-param", "all => all.every(each => each.offsetHeight < 40)")
    name = tab.locator(".sy-breadcrumbs strong")
    assert name.evaluate("each => each.scrollWidth === each.clientWidth")
    assert name.bounding_box()["x"] + name.bounding_box()["width"] < 390
    assert tab.eval_on_selector(".copybtn", "button => getComputedStyle(button).opacity") == "1"
    assert tab.get_by_role("link", name="搜索").is_visible()
    assert tab.get_by_role("button", name="菜单").count() == 1

    tab.get_by_role("button", name="显示本页目录").tap()
    tab.locator(".localtoc").get_by_text("形状").tap()
    tab.wait_for_selector(".localtoc", state="hidden")

    tab.tap(".twindoc-both")
    above, below = box_of(tab, "它的名字"), box_of(tab, "What it is called")
    assert above["y"] + above["height"] <= below["y"] < above["y"] + 80
    assert tab.evaluate("document.documentElement.scrollWidth") == 390
    tab.get_by_role("button", name="菜单").tap()
    tab.wait_for_selector("#lside summary:text('2.0')")


def test_the_first_tab_stop_skips_to_the_article(site, open_tab):
    tab = open_tab(site["zh"])
    tab.keyboard.press("Tab")
    assert tab.inner_text(":focus") == "跳到正文"
    tab.keyboard.press("Enter")
    tab.keyboard.press("Tab")
    assert tab.locator("article :focus").count() == 1


def test_the_version_is_shown_and_others_are_offered(site, open_tab):
    tab = open_tab(site["en"])
    tab.click("summary:text('2.0')")
    addresses = tab.eval_on_selector_all(
        "#head-nav .twindoc-versions a", "links => links.map(link => link.href)"
    )
    assert addresses == [f"{site['root']}/", f"{site['root'].removesuffix('html')}old/"]


@pytest.mark.parametrize(
    ("language", "options"), [("zh", PHONE), ("en", {"color_scheme": "dark"}), ("en", {})]
)
def test_axe_finds_nothing_serious(axe, site, open_tab, language, options):
    def faults():
        found = axe.run(tab).response["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        return [(each["id"], node["html"][:150]) for each in serious for node in each["nodes"]]

    tab = open_tab(site[language], **options)
    tab.evaluate("MathJax.startup.promise")
    tab.click(".twindoc-both")
    tab.wait_for_selector(".twindoc-other mjx-container")
    tab.wait_for_selector(".math.twindoc-scrolls")
    assert faults() == []
    tab.goto(f"{site['root']}/{language}/search.html?q=stack")
    tab.wait_for_selector("#search-results a")
    tab.keyboard.press("ArrowDown")
    assert faults() == []
