import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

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

计算 *长方形* 的面积 :math:`\text{{side_a}} \cdot b`，见 :math:`x_i`，价格从 $$1 到 $$2。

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
COPIED = r"""
复制
====

.. code-block:: console

   $ shapes draw \
       --wide
   drawn

.. copy-from:: shapes.uneven
"""


@pytest.fixture(scope="module")
def site(browser, shared_project):
    project = shared_project
    project.write("docs/zh/index.rst", "首页\n====\n")
    project.write("docs/zh/api/面积 area.rst", AREA)
    project.write("docs/zh/broken.rst", "错误\n====\n\n:math:`x^a^b`\n")
    project.write("docs/zh/api/long.rst", f"{'z_long' * 12}\n{'=' * 72}\n")  # the page before 面积
    for language, titles in {"zh": ["指南", "安装", "使用"], "en": ["Guide", "Set-up", "Use"]}.items():
        sections = (f"{title}\n{'=-'[bool(n)] * 9}\n\n{FILLER}" for n, title in enumerate(titles))
        project.write(f"docs/{language}/guide.rst", "".join(sections))
    project.write("docs/zh/copied.rst", COPIED)
    uneven = 'def uneven():\n    """A.\n\n     >>> x = 1  # xdoc: +SKIP\n     >>> x\n    1\n    """\n'
    project.edit("lib/shapes/__init__.py", "surface = area\n", uneven)
    assert project.build().status == 0
    return (project.root / "build/html").as_uri()


def switch(tab, arrival):
    tab.click("a.twindoc-switch")
    tab.wait_for_url(lambda url: unquote(url).partition("/html/")[2] == arrival, timeout=10_000)


@pytest.mark.parametrize(("locale", "home"), [("zh-TW", "zh"), ("en-GB", "en"), ("fr-FR", "en")])
def test_the_root_picks_the_reader_s_language(site, open_tab, locale, home):
    open_tab(f"{site}/index.html", locale=locale).wait_for_url(f"{site}/{home}/index.html")


def test_the_switch_keeps_the_section_and_is_remembered(site, open_tab):
    tab = open_tab(f"{site}/zh/guide.html#使用", locale="zh-CN")
    switch(tab, "en/guide.html#use")
    tab.evaluate("document.getElementById('set-up').scrollIntoView({behavior: 'instant'})")
    switch(tab, "zh/guide.html#安装")
    tab.goto(f"{site}/zh/api/面积 area.html#参数")
    switch(tab, "en/api/面积 area.html#parameters")
    tab.goto(f"{site}/zh/api/面积 area.html#代码示例")
    switch(tab, "en/api/面积 area.html#examples")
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
