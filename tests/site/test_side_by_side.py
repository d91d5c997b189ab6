"""The two languages of a page, in a real browser: the switch, the view of both, and phones."""

from urllib.parse import unquote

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
    """Has :math:`n` layers."""

    def parameters(self):
        """Its weights."""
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
pop()
'''''

{FILLER}
"""
NET = "Net\n---\n\n.. py:class:: shapes.Net()\n\n有若干层。\n\nparameters()\n::::::::::::\n\n它的权重。\n"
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
    """Scroll to the words, switch, and give the opening words of the place that the twin opens at."""
    tab.get_by_text(words).first.evaluate("element => element.scrollIntoView()")
    with tab.expect_navigation():
        tab.click("a.twindoc-switch")
    return tab.evaluate("""() => {
        const from = document.createRange();
        from.selectNode(document.querySelector("article"));
        from.setStartBefore(document.querySelector(":target"));
        return from.toString().replace(/[#:\\s]+/g, " ").trim().slice(0, 60);
    }""")


def test_the_switch_keeps_the_member_and_the_section_both_ways(site, open_tab):
    tab = open_tab(site["zh"])
    assert switch_from(tab, "要放入的物品").startswith("Parameters thing")
    assert switch_from(tab, "The new height").startswith("返回 很长")
    assert unquote(tab.url).endswith("#push-返回")
    tab.goto(f"{site['zh']}#历史")
    assert switch_from(tab, "历史#").startswith("Returns")  # the nearest before a section that has no twin
    tab.goto(site["en"])
    assert switch_from(tab, "Takes one").startswith("pop()")
    tab.goto(f"{site['zh']}#形状")
    assert switch_from(tab, "形状#").startswith("Shape A long")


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
    tab = open_tab(f"{site['root']}/zh/a/Net_cn.html#parameters")
    assert switch_from(tab, "它的权重").startswith("parameters()")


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

    tab.get_by_role("button", name="显示本页目录").tap()
    tab.locator(".localtoc").get_by_text("形状").tap()
    tab.wait_for_selector(".localtoc", state="hidden")

    tab.tap(".twindoc-both")
    above, below = box_of(tab, "它的名字"), box_of(tab, "What it is called")
    assert above["y"] + above["height"] <= below["y"] < above["y"] + 80
    assert tab.evaluate("document.documentElement.scrollWidth") == 390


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
    addresses = tab.eval_on_selector_all(".twindoc-versions a", "links => links.map(link => link.href)")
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
