"""What conf.py sets is read, and neither guessed nor replaced."""

import json

import pytest

CONF = """
from sphinx.parsers import RSTParser

extensions = ["sphinx.ext.githubpages"]
html_baseurl = "https://example.invalid/docs"
html_extra_path = ["extra"]
html_file_suffix = ".htm"
locale_dirs = ["../first", "../second"]
gettext_compact = "all"

class OtherMarkdown(RSTParser):
    supported = ("markdown",)

def setup(app):
    app.add_source_suffix(".md", "markdown")
    app.add_source_parser(OtherMarkdown)
"""


def catalogue(**entries):
    return "\n".join(f'msgid "{text}"\nmsgstr "{said}"\n' for text, said in entries.items())


@pytest.fixture(scope="module")
def out(shared_project):
    project = shared_project
    project.write("docs/conf.py", CONF)
    project.write("docs/index.rst", "Home\n====\n\nOne\n\nTwo\n\n`Other <other.htm#other>`__\n")
    project.write("docs/other.md", "Other\n=====\n\n.. note:: Read as reST.\n")
    cells = [{"cell_type": "markdown", "source": "# Notes\n\n$x$"}]
    project.write("docs/notes.ipynb", json.dumps({"cells": cells}))
    project.write("docs/extra/llms.txt", "Ours")
    project.write("docs/extra/robots.txt", "Allow: /")
    project.write("first/zh_CN/LC_MESSAGES/all.po", catalogue(Home="首页", One="一", Two=""))
    project.write("first/zh_CN/LC_MESSAGES/index.po", catalogue(Home="另一个域"))
    project.write("second/zh_CN/LC_MESSAGES/all.po", catalogue(One="壹", Two="贰"))
    project.write("second/zh_CN/LC_MESSAGES/sphinx.po", catalogue(Note="请留意"))
    assert project.build("--strict").status == 0
    return project.root / "build/html"


def text(out, name):
    return (out / name).read_text("utf-8")


def test_catalogues_come_from_locale_dirs_in_their_order(out, shared_project):
    home = text(out, "zh/index.htm")
    assert all(f">{word}<" in home for word in ("首页", "一", "贰"))
    assert "请留意" in text(out, "zh/other.htm")
    assert not [*shared_project.root.glob("first/**/*.mo"), *shared_project.root.glob("second/**/*.mo")]


def test_a_parser_from_setup_reads_markdown_and_notebooks_are_still_built(out):
    assert 'class="admonition note"' in text(out, "en/other.htm")
    assert 'class="math' in text(out, "en/notes.htm")


def test_a_shared_html_baseurl_is_the_whole_site_s(out):
    address = "https://example.invalid/docs/zh/other.htm"
    assert f'rel="canonical" href="{address}"' in text(out, "zh/other.htm")
    assert f"<loc>{address}</loc>" in text(out, "sitemap.xml")


def test_every_link_has_the_suffix(out):
    assert 'class="twindoc-switch" href="../en/other.htm"' in text(out, "zh/other.htm")
    assert 'href="other.htm#other"' in text(out, "en/index.htm")
    assert '["other.htm","other.htm"]' in text(out, "searchtwins.js")
    assert '"zh/index.htm"' in text(out, "index.html") and '"index.htm"' in text(out, "zh/index.html")


def test_files_for_hosts_and_crawlers_are_at_the_top_while_conf_py_has_them(out, shared_project):
    names = ".nojekyll", "CNAME", "robots.txt", "llms.txt"
    assert [text(out, name) for name in names] == ["", "example.invalid", "Allow: /", "Ours"]
    assert text(out, "zh/llms.txt") == "Ours"
    shared_project.write("docs/conf.py", "")
    shared_project.build()
    assert not [name for name in (*names, "sitemap.xml", "zh/CNAME", "zh/index.htm") if (out / name).exists()]


@pytest.mark.parametrize(
    ("conf", "words"),
    [("", "一 贰"), ("gettext_compact = True", "一 Two"), ("gettext_compact = False", "壹 贰")],
)
def test_a_catalogue_for_a_page_does_not_hide_its_folder_s(project, conf, words):
    project.write("docs/conf.py", conf)
    project.write("docs/news/first.rst", "Title\n=====\n\nOne\n\nTwo\n")
    project.write("docs/locales/zh_CN/LC_MESSAGES/news.po", catalogue(One="一"))
    project.write("docs/locales/zh_CN/LC_MESSAGES/news/first.po", catalogue(One="壹", Two="贰"))
    project.build()
    page = text(project.root / "build/html", "zh/news/first.html")
    assert all(f">{word}<" in page for word in words.split())


def test_conf_py_may_choose_how_processes_start(project):
    project.write("docs/conf.py", "import multiprocessing\nmultiprocessing.set_start_method('spawn')\n")
    project.write("docs/index.rst", "Home\n====\n")
    assert project.build("--strict").status == 0


def test_where_gettext_translates_a_page_is_an_original_however_its_name_ends(project):
    project.write("docs/conf.py", "gettext_compact = False")
    for name in ("bert-en", "bert-zh"):
        project.write(f"docs/{name}.rst", f"{name}\n=======\n\nModel\n")
        project.write(f"docs/locales/zh_CN/LC_MESSAGES/{name}.po", catalogue(Model="模型"))
    project.write("docs/new-zh.rst", "New\n===\n\nModel\n")
    project.build()
    out = project.root / "build/html"
    assert ">Model<" in text(out, "en/new-zh.html")
    for name in ("bert-en", "bert-zh"):
        assert ">模型<" in text(out, f"zh/{name}.html") and ">Model<" in text(out, f"en/{name}.html")
