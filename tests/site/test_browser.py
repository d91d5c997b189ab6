import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from random import Random

import pytest

FILLER = "很长的一段。\n\n" * 40
CODE = """\
   >>> for n in range(2):
   ...     print("...", n)
   ... # 注释
   >>> print(1 / 1)
   1.0
   ... more output
   >>> int("x")
   Traceback (most recent call last):
     File "<stdin>", line 1, in <module>
   ValueError: invalid literal
"""
AREA = rf"""
面积
----

.. py:function:: shapes.area(width, height=1)

计算 *长方形* 的面积 :math:`\text{{side_a}} \cdot b`，见 :math:`x_i`，价格从 $$1 到 $$2，可用 ``--skip``。

.. math::

   a &= {" + ".join("abcdefghijklmnopqrstuvwxyz")}

.. legend::

   import numpy as np
   x = np.arange(24).reshape(2, 12)
   np.pad(x, 1)

{FILLER}
参数
::::

{FILLER}
代码示例
::::::::

.. code-block:: pycon

{CODE}
{FILLER}
"""
# The number of each passage and heading, with its distance from the middle of the screen.
PASSAGES = """async () => {
  await MathJax.startup.promise;
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done))));
  return [...document.querySelectorAll("article :is(p, h2)")].map((block) => {
    const { top, bottom } = block.getBoundingClientRect();
    const distance = Math.max(top - innerHeight / 2, innerHeight / 2 - bottom, 0);
    return [block.tagName + block.textContent.match(/\\d+/), distance];
  });
}"""
COPIED = r"""
复制
====

.. code-block:: console

   $ shapes draw \
       --wide
   drawn

.. copy-from:: shapes.uneven
"""
# One of these paragraphs fills its line to the end of the formula.
BREAKS = """
换行
====

.. list-table::

   * - `shapes.rectangle.PerimeterCalculator <guide.html>`_
     - 很长的一段，很长的一段，很长的一段，很长的一段，很长的一段，很长的一段。
""" + "".join(f"\n{'字' * length} :math:`x_i`。\n" for length in range(17, 24))


def guide(title, opening, filler, draw):
    """Passages that begin with their numbers, and have other heights in each language."""

    def passage(number):
        return opening.format(number) + filler * draw.randint(8, 16)

    blocks = [f"{title.format(0)}\n{'=' * 20}"]
    for section in (100, 200, 300):
        blocks += [passage(section + n) for n in range(10)]  # the first have no section above them
        rows = "".join(f"\n   * - {passage(section + n)}" for n in range(50, 62))
        blocks += [
            f"{title.format(section)}\n{'-' * 20}",
            r".. math:: \frac{a}{b}",
            f".. list-table::\n{rows}",
        ]
    return "\n\n".join(blocks)


@pytest.fixture(scope="module")
def site(browser, shared_project):
    project = shared_project
    project.write("docs/zh/index.rst", "首页\n====\n")
    project.write("docs/zh/api/面积 area.rst", AREA)
    project.write("docs/zh/broken.rst", "错误\n====\n\n:math:`x^a^b`\n")
    project.write("docs/zh/api/long.rst", f"{'z_long' * 12}\n{'=' * 72}\n")  # the page before 面积
    project.write("docs/zh/guide.rst", guide("第 {} 节", "共有 {} 项。", "很长的一段。", Random(1)))
    project.write("docs/en/guide.rst", guide("Part {}", "There are {} items. ", "A long one. ", Random(2)))
    project.write("docs/zh/copied.rst", COPIED)
    project.write("docs/zh/breaks.rst", BREAKS)
    uneven = 'def uneven():\n    """A.\n\n     >>> x = 1  # xdoc: +SKIP\n     >>> x\n    1\n    """\n'
    project.edit("lib/shapes/__init__.py", "surface = area\n", uneven)
    assert project.build().status == 0
    return (project.root / "build/html").as_uri()


def switch(tab):
    with tab.expect_navigation():
        tab.click("a.twindoc-switch")


@pytest.mark.parametrize(("locale", "home"), [("zh-TW", "zh"), ("en-GB", "en"), ("fr-FR", "en")])
def test_the_root_picks_the_reader_s_language(site, open_tab, locale, home):
    open_tab(f"{site}/index.html", locale=locale).wait_for_url(f"{site}/{home}/index.html")


@pytest.fixture(params=[(1400, 900), (390, 800)], ids=["desktop", "phone"])
def screen(request):
    return dict(zip(("width", "height"), request.param, strict=True))


@pytest.fixture(params=["chromium", "firefox"])
def tab_of_each_browser(request, open_tab, screen):
    if request.param == "chromium":
        yield open_tab("about:blank", viewport=screen, is_mobile=screen["width"] < 768)
        return
    pytest.importorskip("websockets", reason="Firefox is driven through websockets")
    from tools.benchmarks.firefox import FIREFOX, firefox_tab

    if not FIREFOX:
        pytest.skip("this test needs firefox on PATH")
    with firefox_tab(screen) as tab:
        yield tab


def test_the_switch_keeps_the_passage_in_the_middle_of_the_screen(site, tab_of_each_browser, screen):
    tab = tab_of_each_browser
    tab.goto(f"{site}/zh/guide.html")
    assert tab.evaluate("innerWidth") == screen["width"]
    draw = Random(screen["width"])
    for share in (*(draw.random() for _ in range(6)), 0.02, 1, 1):
        tab.evaluate(PASSAGES)
        tab.evaluate("share => scrollTo(0, share * (document.body.scrollHeight - innerHeight))", share)
        passage, distance = min(tab.evaluate(PASSAGES), key=lambda each: each[1])
        before = tab.url
        switch(tab)
        assert abs(dict(tab.evaluate(PASSAGES))[passage] - distance) < 20, share
        assert tab.url.endswith("/guide.html") and tab.url != before


def test_the_switch_keeps_the_top_and_is_remembered(site, open_tab):
    tab = open_tab(f"{site}/zh/guide.html", locale="zh-CN")
    switch(tab)
    assert tab.url == f"{site}/en/guide.html" and tab.evaluate("scrollY") == 0
    tab.goto(f"{site}/index.html")
    tab.wait_for_url(f"{site}/en/index.html")


def test_the_copy_button_gives_code_alone(site, open_tab):
    tab = open_tab(f"{site}/zh/api/面积 area.html", permissions=["clipboard-read"])
    tab.hover(".highlight pre")
    tab.click(".copybtn")
    copied = tab.evaluate("navigator.clipboard.readText()")
    assert copied == 'for n in range(2):\n    print("...", n)\n# 注释\nprint(1 / 1)\nint("x")'
    tab.goto(f"{site}/zh/copied.html")
    for number, code in enumerate(["shapes draw \\\n    --wide", "x = 1\nx"]):
        tab.locator(".copybtn").nth(number).click()
        assert tab.evaluate("navigator.clipboard.readText()") == code


def test_lines_break_within_neither_a_word_of_a_name_nor_a_formula_and_its_mark(site, open_tab):
    tab = open_tab(f"{site}/zh/breaks.html", viewport={"width": 390, "height": 800})
    tab.evaluate("MathJax.startup.promise")
    lines_of = """(element, word) => {
      const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      while (texts.nextNode() && !texts.currentNode.data.includes(word));
      const [range, at] = [new Range(), texts.currentNode.data.indexOf(word)];
      range.setStart(texts.currentNode, at);
      range.setEnd(texts.currentNode, at + word.length);
      return [...range.getClientRects()].map((box) => box.top);
    }"""
    for word in ("shapes", "rectangle", "Perimeter", "Calculator"):
        assert len(tab.locator("td a").evaluate(lines_of, word)) == 1
    for paragraph in tab.locator("article p:has(.math)").all():
        assert abs(paragraph.evaluate(lines_of, "。")[0] - paragraph.locator("svg").bounding_box()["y"]) < 15


def test_a_faulty_formula_shows_as_one(site, open_tab):
    open_tab(f"{site}/zh/broken.html").wait_for_selector("[data-mjx-error]")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_page_on_a_windows_phone_under_a_prefix(site, shared_project, open_tab, scheme):
    handler = partial(SimpleHTTPRequestHandler, directory=shared_project.root)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/build/html/zh/api/面积 area.html"
        size = {"width": 390, "height": 800}
        tab = open_tab(address, viewport=size, color_scheme=scheme, user_agent="Windows")
        tab.evaluate("MathJax.startup.promise")
        server.shutdown()
    assert tab.locator("mjx-container > svg").count() == 3
    assert tab.locator("[data-mjx-error], mjx-container [fill=red]").count() == 0
    first, second = (each.bounding_box()["y"] for each in tab.locator("span.math svg").all())
    assert abs(first - second) < 40  # within the paragraph's lines, not each on its own
    assert tab.eval_on_selector(
        "figure img", "image => image.naturalWidth > 0 && image.alt.includes('示意图')"
    )
    assert tab.eval_on_selector("p em", "em => getComputedStyle(em).fontStyle") == "normal"
    assert tab.evaluate("getComputedStyle(document.documentElement).colorScheme") == scheme
    assert tab.evaluate("document.documentElement.scrollWidth") == 390
    assert tab.locator("a.twindoc-switch").is_visible()
    assert tab.eval_on_selector("figure img", "image => image.width === image.naturalWidth")
    tab.wait_for_selector(".twindoc-frame.twindoc-more-right:not(.twindoc-more-left)")
    tab.eval_on_selector(".twindoc-frame", "frame => frame.scrollTo(frame.scrollWidth, 0)")
    tab.wait_for_selector(".twindoc-frame.twindoc-more-left:not(.twindoc-more-right)")
    assert tab.get_by_text("--skip").evaluate("word => getComputedStyle(word).whiteSpace") == "nowrap"
    icon, code = (tab.locator(each).first.bounding_box() for each in (".copybtn > svg", "pre .gp"))
    assert icon["y"] + icon["height"] <= code["y"]
    failed = "performance.getEntriesByType('resource').filter(each => each.responseStatus > 399)"
    assert [name for name in tab.evaluate(f"{failed}.map(each => each.name)") if "favicon" not in name] == []


def test_serve_follows_pages_docstrings_and_conf_py(project, open_tab):
    project.write("docs/area_cn.rst", "面积\n====\n\n旧的文字。\n\nCOPY-FROM: shapes.area:thin\n")
    project.write("docs/conf.py", 'project = "First"\n')
    command = [sys.executable, "-m", "twindoc", "serve", "--port", "0", "--lang", "en"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as server:

        def hear(words):
            return next(line for line in server.stdout if words in line)

        watchdog = threading.Timer(120, server.kill)  # or hear() would wait for ever on a silent server
        watchdog.start()
        try:
            address = hear("Serving").split()[1]
            assert address.startswith("http://127.0.0.1:")
            tab = open_tab(f"{address}zh/area_cn.html")
            project.edit("docs/area_cn.rst", "旧的文字。", "新的文字 :ref:`none`")
            tab.wait_for_selector("text=新的文字")
            assert hear("warning:").startswith("docs/area_cn.rst:4: warning: undefined label")
            project.edit("lib/shapes/_impl.py", "area(7)", "area(7654)")
            tab.wait_for_selector("text=7654")
            project.write("docs/conf.py", "project = Second\n")
            assert "docs/conf.py:1: NameError" in hear("twindoc:")
            project.write("docs/conf.py", 'project = "Second"\n')
            tab.wait_for_selector(".sy-head-brand:has-text('Second')")
        finally:
            watchdog.cancel()
            server.terminate()
    assert server.returncode == 0
    assert ".twindoc/wait" not in str(project.html("zh/area_cn"))
