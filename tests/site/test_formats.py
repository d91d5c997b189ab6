"""Markdown, notebooks and gettext catalogues, built into the two-language site."""

import json

import pytest

PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNoAAAAggCBd81ytgAAAABJRU5ErkJggg=="
GUIDE = """
## 指南

[安装](setup.md#第二步)，[旧址](setup.html)，[English](../en/guide.md)，[缺页](gone.md)，[缺节](setup.md#无)，[缺锚](#none)。

<p align="center"><img src="图 1.svg" width="50%" alt="流程"><!-- <img src="old.svg"> --></p>

$$x^2$$

<span id="7"></span>[这里](#7)

```{copy-from} shapes.area:thin
```

```{legend}
:axes: H W

import numpy as np
x = np.arange(6).reshape(2, 3)
np.transpose(x)
```
"""


def cell(kind, text, **more):
    return {"cell_type": kind, "metadata": {}, "source": text.splitlines(True), **more}


NOTEBOOK = [
    cell(
        "markdown",
        "# 笔记\n\n![图](attachment:a.png)\n\n```\nopen",
        attachments={"a.png": {"image/png": PNG}},
    ),
    cell(
        "code",
        "!pip install x\nprint('```')",
        outputs=[
            {"output_type": "stream", "name": "stdout", "text": ["  10%\r100%\n"]},
            {"output_type": "stream", "name": "stdout", "text": "\x1b[31m<b>done</b>\x1b[0m\n"},
            {"output_type": "display_data", "data": {"image/png": f"{PNG}\n", "text/plain": ["<Figure>"]}},
            {"output_type": "display_data", "data": {"text/html": "<table><tr><td>7</td></tr></table>"}},
            {
                "output_type": "display_data",
                "data": {"text/html": "<script>x</script>", "text/plain": "Chart"},
            },
            {"output_type": "error", "traceback": ["\x1b[0;31mKeyError\x1b[0m: 1"]},
        ],
    ),
    cell("code", "hidden", metadata={"tags": ["remove-cell"]}),
    cell("markdown", "结尾。\n\n见[别处](nowhere.md)。"),
]


def problems(result):
    rows = json.loads(result.out)["problems"]
    return {(each["path"], each["line"], each["severity"], each["kind"]) for each in rows}


def words(page):
    return page.select_one("article").get_text()


@pytest.fixture(scope="module")
def mixed(shared_project):
    project = shared_project
    project.write("docs/zh_cn/guide.md", GUIDE)
    project.write("docs/zh_cn/图 1.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>')
    project.write("docs/zh_cn/setup.md", "# 安装\n\n## 第二步\n")
    project.write("docs/zh_cn/setup.rst", "同名\n====\n")
    project.write("docs/zh_cn/notes.ipynb", json.dumps({"cells": NOTEBOOK}, indent=1))
    project.write("docs/zh_cn/broken.ipynb", '{"cells": [\n')
    project.write("docs/zh_cn/_templates/class.rst", "{{ name }}\n=\n")
    project.write("docs/en/guide.md", "# Guide\n\nInstall it.\n")
    project.write("docs/en/notes.rst", "Notes\n=====\n")
    (project.root / "docs/en/Saved.MD").write_bytes("\ufeffNo heading,\r\nand Windows.\r\n".encode())
    project.result = project.build("--format", "json")
    return project


def test_what_is_wrong_is_reported_at_its_line(mixed):
    lines = (mixed.root / "docs/zh_cn/notes.ipynb").read_text("utf-8").splitlines()
    link = next(number for number, line in enumerate(lines, 1) if "nowhere.md" in line)
    assert problems(mixed.result) == {
        ("docs/zh_cn/broken.ipynb", None, "error", "twindoc.page"),
        ("docs/zh_cn/setup.rst", None, "error", "twindoc.page"),
        ("docs/zh_cn/guide.md", 3, "warning", "myst.xref_missing"),
        ("docs/zh_cn/notes.ipynb", link, "warning", "myst.xref_missing"),
    }
    assert mixed.result.status == 1 and mixed.result.out.count("myst.xref_missing") == 5  # and in the counts
    assert "broken.ipynb:2: not a notebook" in mixed.result.out


def test_markdown_needs_no_conf_py(mixed):
    page = mixed.html("zh/guide")
    links = {link.get_text(): link["href"] for link in page.select("article p a.reference")}
    assert links.pop("安装").startswith("setup.html#")
    assert links == {"旧址": "setup.html", "English": "../en/guide.html", "缺节": "setup.html", "这里": "#7"}
    assert "缺页" in words(page) and page.select("div.math") and page.select("figure.twindoc-legend")
    image = page.select_one("p[align] img[alt=流程]")
    assert image["src"].startswith("_images/") and "50%" in str(image)
    assert mixed.code("zh/guide") == [">>> shapes.area(7)\n7"]
    assert mixed.html("en/Saved").h1.get_text() == "Saved#" and "No heading" in words(mixed.html("en/Saved"))
    assert '"rows":[]' in (mixed.root / "build/html/zh/_twins/setup.js").read_text(
        "utf-8"
    )  # it has no English
    assert "Install it." in (mixed.root / "build/html/en/searchindex.js").read_text("utf-8")


def test_a_notebook_shows_what_it_stored(mixed):
    page = mixed.html("zh/notes")
    shown = ["open", "!pip install x\nprint('```')", "100%\n<b>done</b>", "Chart", "KeyError: 1"]
    assert mixed.code("zh/notes") == shown
    assert [image["src"] for image in page.select("article img")] == [f"data:image/png;base64,{PNG}"] * 2
    assert page.select_one(".twindoc-output td").get_text() == "7" and "结尾。" in words(page)
    assert page.select_one("a.twindoc-switch")["href"] == "../en/notes.html"


def catalogue(*entries):
    return "\n".join(f'{flag}msgid "{text}"\nmsgstr "{said}"\n' for flag, text, said in entries)


@pytest.mark.parametrize(
    ("source", "target", "locale", "domain"),
    [("zh", "en", "en_US", "guide/a"), ("en", "zh", "zh_Hans", "guide")],
)
def test_gettext_with_either_language_as_the_source(project, source, target, locale, domain):
    texts = {
        "zh": ["标题", "先安装，再运行。", "旧的句子。"],
        "en": ["Title", "Install, then run.", "An old one."],
    }
    own, other = texts[source], texts[target]
    project.write("docs/index.rst", f"{own[0]}\n=====\n\n{own[1]}\n\n.. toctree::\n\n   guide/a\n")
    project.write("docs/guide/a.md", f"# {own[0]}\n\n{own[1]}\n\n{own[2]}\n")
    file = f"locale/{locale}/LC_MESSAGES/{domain}.po"
    project.write(file, catalogue(*zip(["", "", "#, fuzzy\n"], own, other, strict=True)))
    project.write(f"locale/{locale}/LC_MESSAGES/other.po", "")
    project.write("docs/api.rst", "API\n===\n\nWritten in English from the start.\n")
    project.write(f"locale/{locale}/LC_MESSAGES/api.po", "")
    assert project.build("--strict").status == 0
    assert "from the start" in words(project.html("zh/api"))
    assert words(project.html(f"{source}/guide/a")).split() == f"{own[0]}# {own[1]} {own[2]}".split()
    assert words(project.html(f"{target}/guide/a")).split() == f"{other[0]}# {other[1]} {own[2]}".split()
    assert project.html(f"{target}/index").select_one("article li a").get_text() == other[0]
    assert other[1] in (project.root / f"build/html/{target}/searchindex.js").read_text("utf-8")
    assert other[1] in (project.root / f"build/html/{source}/_twins/guide/a.js").read_text("utf-8")
    assert not list(project.root.glob("locale/**/*.mo"))

    project.edit(file, "#, fuzzy\n", "")
    project.write(f"locale/{locale}/LC_MESSAGES/index.po", 'msgid "open\n')
    again = project.build()
    assert other[2] in words(project.html(f"{target}/guide/a"))
    assert again.status == 1 and "index.po:1: " in again.out


def test_a_conf_py_for_each_language(project):
    hook = (
        "def setup(app):\n    app.connect('builder-inited', lambda _: open('made.md', 'w').write('# Made'))\n"
    )
    project.write("docs/zh/conf.py", "project = '甲'\nexclude_patterns = ['b.md']\n")
    project.edit(
        "docs/zh/conf.py", "\nexclude", "\nhtml_additional_pages = {'index': 'layout.html'}\nexclude"
    )
    project.write("docs/en/conf.py", f"project = 'A'\nextensions = ['myst_parser']\n{hook}")
    project.write("docs/.gitignore", "made.md\n")
    for name in ("zh/index", "zh/b", "en/index", "en/b"):
        project.write(f"docs/{name}.md", "# T\n\nCosts $1 or $2.\n")
    assert project.build("--strict").status == 0
    assert "甲" in project.html("zh/index").title.get_text() and "$1 or $2" in words(project.html("en/b"))
    assert "本页暂无中文版" in words(project.html("zh/b")) and "本页暂无中文版" in words(
        project.html("zh/made")
    )


@pytest.mark.parametrize(
    ("conf", "cause", "advice"),
    [
        ("html_theme = 'absent'", "absent", "Install the theme"),
        ("import absent_theme", "conf.py:1: ModuleNotFoundError", "Install what is missing"),
        ("extensions = ['absent']", "No module named 'absent'", "--no-conf"),
        ("extensions = ['sphinx.ext.autosummary']", "shapes", "whatever --python names"),
    ],
)
def test_what_conf_py_needs_and_lacks_gets_advice(project, capfd, conf, cause, advice):
    project.write("docs/conf.py", conf)
    project.write("docs/index.rst", "首页\n====\n\n.. autosummary::\n   :toctree: made\n\n   shapes.area\n")
    result = project.build()
    said = result.out + result.err + capfd.readouterr().err
    assert cause in said and advice in said and "Traceback" not in said


def test_link_captions_written_for_an_older_sphinx(project):
    links = {"bug": ("https://example.com/%s", "Bug #"), "new": ("https://example.com/%s", "%s!")}
    project.write("docs/conf.py", f"extensions = ['sphinx.ext.extlinks']\nextlinks = {links}")
    project.write("docs/index.rst", "首页\n====\n\n:bug:`7` :new:`8`\n")
    assert project.build().status == 0
    assert "Bug #7 8!" in words(project.html("zh/index"))


def test_conf_py_can_be_left_out(project):
    project.write("docs/conf.py", "import absent")
    project.write("docs/index.md", "# 首页\n")
    assert project.build("--no-conf", "--strict").status == 0
    assert project.html("zh/index").h1.get_text() == "首页#"
