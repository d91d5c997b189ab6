"""A build that uses its cache gives what one without it gives."""

import os
import random
import re
import shutil
import subprocess
import sys

import pytest

PAGES = ["zh/a", "zh/b", "zh/index", "zh/part/c", "en/a", "en/part/c", "en/d"]
LONG_AGO = (1_000_000_000, 1_000_000_000)
SMALL_SHARES = "import twindoc.site.build.forks as forks; forks.FEWEST_PAGES = 2\n"
CONF = """
templates_path = ["templates"]
html_static_path = ["static"]
html_css_files = ["own.css"]
"""
PIECES = [
    "正文 {n}。",
    ".. _shared:\n\n小节 {n}\n----------",
    "见 :ref:`shared` 和 :doc:`/a`。",
    "`链接 <b.html#参数>`__",
    "参数\n----\n\n- **x** - 第 {n} 个。",
    ".. include:: /../piece.txt",
    ".. image:: /../figure.svg",
    ".. py:function:: shapes.area(width)\n\nCOPY-FROM: shapes.area:thin",
    ".. toctree::\n   :glob:\n\n   part/*",
    ".. image:: /../other/figure.svg",
    "见 :func:`area`。",
]
MARKDOWN = [
    "正文 {n}。",
    "## 节 {m}",
    "[甲](a.rst)",
    "[乙](m.md#节-1)",
    "[英](../en/n.md)",
    '<img src="../figure.svg">',
]


def files_of(folder):
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def put(project, name, text):
    """As `mv` or `unzip` would: with a time before the last build's."""
    project.write(name, text)
    os.utime(project.root / name, LONG_AGO)


def edit(project, draw):
    n = draw.randrange(1000)
    page = f"docs/{draw.choice(PAGES)}.rst"
    others = {
        "docs/piece.txt": f"片段 {n}。\n",
        "docs/figure.svg": f'<svg xmlns="http://www.w3.org/2000/svg" id="n{n}"/>',
        "docs/other/figure.svg": f'<svg xmlns="http://www.w3.org/2000/svg" id="m{n}"/>',
        "docs/static/own.css": f"/* {n} */",
        "docs/templates/partials/page-bottom.html": f"<p>{n}</p>",
        "lib/shapes/__init__.py": f'def area(w):\n    """Area {n}.\n\n    >>> {n}\n    """\n',
    }
    markdown = f"docs/{draw.choice(['zh/m', 'zh/n', 'en/n', 'zh/b'])}.md"
    others["docs/locale/zh/LC_MESSAGES/a.po"] = f'msgid "标题 0"\nmsgstr "译名 {n}"\n'
    kind = draw.choices(["page", "markdown", "deletion", "other"], [5, 3, 2, 3])[0]
    if kind == "page":
        body = "\n\n".join(draw.sample(PIECES, 3)).format(n=n)
        put(project, page, f"标题 {draw.randrange(2)}\n======\n\n{body}\n")
    elif kind == "markdown":
        put(project, markdown, "\n\n".join(["# 题", *draw.sample(MARKDOWN, 4)]).format(n=n, m=n % 2))
    elif kind == "deletion":
        (project.root / draw.choice([page, page, markdown, *list(others)[:5]])).unlink(missing_ok=True)
    else:
        put(project, *draw.choice(list(others.items())))


def assert_as_uncached(project, cached, *arguments):
    published = files_of(project.root / "build")
    for name in ("build", ".twindoc_cache"):
        (project.root / name).rename(project.root / f"{name}.aside")
    uncached = project.build(*arguments)
    assert uncached.status < 2
    assert (cached.status, cached.out) == (uncached.status, uncached.out)
    afresh = files_of(project.root / "build")
    assert [name for name in {*published, *afresh} if published.get(name) != afresh.get(name)] == []
    for name in ("build", ".twindoc_cache"):
        shutil.rmtree(project.root / name)
        (project.root / f"{name}.aside").rename(project.root / name)


def counts(result):
    """Read and written, in Chinese and then in English."""
    return [int(number) for number in re.findall(r"(\d+) (?:read|written)", result.err)]


def relocate(project, folder, monkeypatch, how):
    """A clone has the cache, but new times and no output; the first checkout stays, to mislead it."""
    if how == "move":
        project.root.rename(folder)
    else:
        no_output = shutil.ignore_patterns("build")
        shutil.copytree(project.root, folder, ignore=no_output, copy_function=shutil.copyfile)
    project.root = folder
    monkeypatch.chdir(folder)


@pytest.mark.parametrize("seed", os.environ.get("BUILD_SEEDS", "0").split())
def test_cached_equals_uncached(project, seed, tmp_path_factory, monkeypatch):
    draw = random.Random(int(seed))
    project.write("docs/conf.py", SMALL_SHARES + CONF)
    project.write("docs/static/kept.txt", "")
    project.write("docs/zh/kept.rst", "保留\n====\n")
    for _ in range(12):
        edit(project, draw)
    project.build()
    for step in draw.sample(["stay", "stay", "clone", "move"], 4):
        if step != "stay":
            relocate(project, tmp_path_factory.mktemp(step) / "checkout", monkeypatch, step)
        for _ in range(3):
            edit(project, draw)
        assert_as_uncached(project, project.build("--jobs", draw.choice([1, 4])), "--jobs", 1)


@pytest.mark.parametrize("seed", os.environ.get("BUILD_SEEDS", "0").split())
def test_jobs_change_nothing(project, seed):
    """With enough pages for several processes, and names that clash across them."""
    draw = random.Random(int(seed))
    member = (
        ".. py:class:: shapes.Box\n   :no-index:\n\nopen(gently)\n~~~~~~~~~~~~\n\n:meth:`shapes.Box.open`"
    )
    project.write("docs/conf.py", SMALL_SHARES)
    for name in ("figure.svg", "other/figure.svg", "piece.txt"):
        project.write(f"docs/{name}", f"<svg id='{name}'/>")
    for n in range(50):
        piece = draw.choice([*PIECES, member]) if n % 3 == 0 else PIECES[0]
        project.write(f"docs/zh/p{n}.rst", f"标题 {n}\n=======\n\n{piece.format(n=n)}\n")
    for n in (10, 49):
        project.write(f"docs/zh/p{n}.rst", f".. _twice:\n\n页 {n}\n=====\n\n:ref:`twice`\n\n{member}\n")
    parallel = project.build("--jobs", 4)
    assert "duplicate label twice" in parallel.out
    assert_as_uncached(project, parallel, "--jobs", 1)


NO_SHORTCUTS = """
import os
from twindoc.site.build.sphinx import application
if "STOCK" in os.environ:
    application.take_shortcuts = lambda _: print("as stock Sphinx", file=open(os.environ["STOCK"], "w"))
"""


@pytest.mark.parametrize("theme", ["twindoc", "alabaster"])
def test_the_shortcuts_change_nothing(project, theme, monkeypatch):
    project.write("docs/conf.py", f"{NO_SHORTCUTS}{CONF}html_theme = {theme!r}\n")
    for name in ("figure.svg", "other/figure.svg", "piece.txt", "static/own.css"):
        project.write(f"docs/{name}", f"<svg id='{name}'/>")
    code = ".. code-block:: python\n   :emphasize-lines: {n}\n   :linenos:\n\n   a = 1\n   b = 2"
    languages = (
        "::\n\n   x = 1\n\n.. note::\n\n   .. highlight:: c\n      :linenothreshold: 1\n\n::\n\n   int x;"
    )
    for n, piece in enumerate([code, code, languages, *PIECES], 1):
        project.write(f"docs/zh/p{n}.rst", f"标题 {n}\n=======\n\n{piece.format(n=n)}\n")
    project.write("docs/zh/m.md", "\n\n".join(["# 题", *MARKDOWN]).format(n=1, m=1))
    quick = project.build()
    monkeypatch.setenv("STOCK", str(witness := project.root / "witness"))
    assert_as_uncached(project, quick)
    assert witness.exists()


def test_a_page_does_not_rest_on_what_the_one_before_it_included(project):
    project.write("docs/piece.txt", "片段。\n")
    project.write("docs/zh/a.rst", "甲\n==\n\n.. include:: /../piece.txt\n")
    project.write("docs/zh/b.rst", "乙\n==\n")
    project.build()
    project.write("docs/piece.txt", "新的片段。\n")
    assert counts(project.build())[0] == 1


def test_a_clone_reads_only_what_was_edited(project, tmp_path_factory, monkeypatch):
    project.write("docs/zh/a.rst", "甲\n==\n\n.. py:function:: shapes.area(width)\n\n:ref:`later`\n")
    project.write("docs/zh/b.rst", "乙\n==\n\n正文。\n\n其余。\n")
    project.write("docs/conf.py", "project = 'Shapes'")  # or else it is the folder's name
    project.build()
    relocate(project, tmp_path_factory.mktemp("clone") / "checkout", monkeypatch, "clone")
    project.edit("docs/zh/b.rst", "其余。", "别的。")
    cloned = project.build("--out", "build/preview")
    assert counts(cloned) == [1, 1, 0, 0]
    # So the other page is written from the first checkout's tree.
    project.edit("docs/zh/b.rst", "乙\n", "丙\n")
    assert project.build().out == cloned.out and cloned.out.startswith("docs/zh/a.rst:6: warning")


def test_a_page_is_written_only_if_something_that_it_shows_has_changed(project):
    for name in ("one/a", "one/b", "one/c", "two/d", "two/e", "two/f"):
        project.write(f"docs/zh/{name}.rst", f"{name[-1]} 题\n====\n\n正文。\n")
    project.write("docs/zh/two/g.rst", "g 题\n====\n\n:ref:`new`\n")
    project.build()
    project.edit("docs/zh/one/a.rst", "a 题", ".. _new:\n\na 题")
    assert counts(project.build()) == [1, 5, 1, 4]  # with the page that links to it, and three lists
    project.edit("docs/zh/one/a.rst", "a 题", "a 名")
    retitled = project.build()
    assert counts(retitled)[:2] == [1, 6]  # and the next page; the third has only a new sidebar
    assert_as_uncached(project, retitled)


HOOKED = """
import os, pathlib, sys
sys.path.insert(0, os.path.dirname(__file__))
import helper
DATA = pathlib.Path(__file__).with_name("data.txt").read_text()
MARK = os.path.exists(os.path.join(os.path.dirname(__file__), "../../deep/mark"))
def fill(app, page, text):
    text[0] += f"\\n{helper.WORD} {DATA} {MARK} {late.WORD}\\n"
    text[0] += pathlib.Path(__file__).with_name("footer.txt").read_text()
def setup(app):
    global late
    import late
    app.connect("source-read", fill)
"""


def test_what_conf_py_uses_and_what_was_built_are_looked_at(project):
    project.write("docs/zh/conf.py", HOOKED)
    project.write("docs/zh/index.rst", "首页\n====\n")
    project.write("deep/other", "")
    for name in ("helper.py", "late.py", "data.txt", "footer.txt"):
        project.write(f"docs/zh/{name}", "WORD = 'old'")
    project.build()

    def shows(words):
        assert project.build().status == 0
        return words in project.html("zh/index").article.get_text()

    put(project, "docs/zh/unused.txt", "")  # so the next build loads Sphinx, but reads no page
    assert shows("old")
    for name in ("helper.py", "late.py", "data.txt", "footer.txt"):
        put(project, f"docs/zh/{name}", f"WORD = '{name}'")
        assert shows(name)
    project.write("deep/mark", "")
    assert shows("True")
    (project.root / "build/html/zh/index.html").unlink()
    assert shows("True")
    next(project.root.glob(".twindoc_cache/**/zh/index.html")).unlink()
    (project.root / "build/html/zh/index.html").unlink()
    assert shows("True")


def test_with_nothing_to_do_neither_sphinx_nor_the_library_is_loaded(project):
    def build():
        command = [sys.executable, "-X", "importtime", "-m", "twindoc", "build", "--strict", "--lang", "en"]
        done = subprocess.run(command, capture_output=True, encoding="utf-8")
        return done.returncode, done.stdout, "sphinx.application" in done.stderr

    project.write("docs/zh/a.rst", "甲\n==\n\nCOPY-FROM: shapes.area:thin\n\n:ref:`nowhere`\n")
    status, report, is_loaded = build()
    assert (status, is_loaded) == (1, True)
    assert build() == (1, report, False)
    project.edit("lib/shapes/_impl.py", "area(7)", "area(8)")
    assert build()[2] and "area(8)" in project.code("zh/a")[0]
    project.write("docs/conf.py", "import subprocess, sys\nsubprocess.run([sys.executable, '-V'])\n")
    build()
    assert build()[2]  # nobody can tell what a command would say today


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.rst", "甲\n==\n\n.. include:: b.txt\n"), ("a.md", "# 甲\n\n```{include} b.txt\n```\n")],
)
def test_an_included_file_that_was_missing_is_found_later(project, name, text):
    project.write(f"docs/zh/{name}", text)
    assert project.build().status == 1
    put(project, "docs/zh/b.txt", "后来的文字。\n")
    assert project.build().status == 0 and "后来的文字" in project.html("zh/a").get_text()


def test_a_change_to_a_module_that_conf_py_imports_reaches_the_pages(project, tmp_path_factory, monkeypatch):
    relocate(project, tmp_path_factory.mktemp("my-packages") / "checkout", monkeypatch, "move")
    hook = "def setup(app):\n  app.connect('source-read', lambda _, __, t: t.append(t.pop() + {!r}))\n"
    project.write("docs/conf.py", "import sys\nsys.path.insert(0, '.')\nfrom own_hook import setup\n")
    project.write("docs/zh/a.rst", "甲\n==\n\n")
    for words in ("起初的文字", "后来的文字"):
        project.write("docs/own_hook.py", hook.format(words))
        assert project.build().status == 0 and words in project.html("zh/a").get_text()


def test_a_duplicate_is_still_reported_when_a_docstring_has_changed(project):
    project.write("docs/zh/a.rst", ".. _same:\n\n甲\n==\n")
    project.write("docs/zh/b.rst", ".. _same:\n\n乙\n==\n\nCOPY-FROM: shapes.area:thin\n")
    first = project.build()
    project.edit("lib/shapes/_impl.py", "area(7)", "area(8)")
    assert "duplicate label" in first.out and project.build().out == first.out


def test_what_is_deleted_leaves_the_site_even_without_the_cache(project):
    put(project, "docs/zh/a.rst", ".. _same:\n\n甲\n==\n\n:ref:`same`\n")
    put(project, "docs/zh/old/b.rst", ".. _same:\n\n乙\n==\n\n.. image:: b.svg\n")
    put(project, "docs/zh/old/b.svg", "<svg/>")
    assert "duplicate label" in project.build().out
    project.write("build/html/zh/mine.html", "not the build's")

    project.edit("docs/zh/old/b.rst", ".. _same:", "")
    assert project.build("--strict").status == 0  # the label is the other page's again

    shutil.rmtree(project.root / "docs/zh/old")
    shutil.rmtree(project.root / ".twindoc_cache")
    project.build()
    assert not list(project.root.glob("build/html/**/old")) + list(project.root.glob("build/html/**/b.*"))
    assert (project.root / "build/html/zh/mine.html").exists()


def test_a_page_that_shows_the_old_checkout_s_path_keeps_it(project, tmp_path_factory, monkeypatch):
    project.write("docs/conf.py", "project = 'Shapes'")
    project.write("docs/zh/a.rst", f"甲\n==\n\n见 ``{project.root}/data``。\n")
    project.build()
    relocate(project, tmp_path_factory.mktemp("clone") / "checkout", monkeypatch, "clone")
    project.write("docs/zh/b.rst", "乙\n==\n")
    assert_as_uncached(project, project.build())


def test_a_build_that_ends_before_the_twins_are_paired_is_made_up_for(project, monkeypatch):
    project.write("docs/zh/a.rst", "甲\n==\n\n正文。\n")
    project.write("docs/en/a.rst", "A\n=\n\nText.\n")
    project.build()
    project.edit("docs/en/a.rst", "Text", "Other text")
    with monkeypatch.context() as patch:
        patch.setattr("twindoc.site.build.bilingual_site.write_twin_scripts", lambda *_: sys.exit())
        with pytest.raises(SystemExit):
            project.build()
    assert_as_uncached(project, project.build())


def test_numbered_equations_and_a_toctree_s_deleted_page_come_out_as_in_a_first_build(project):
    equation = "\\begin{equation}\nx = 1\n\\end{equation}\n\n"
    project.write("docs/zh/a.md", f"# 甲\n\n{equation * 2}")
    project.write("docs/zh/b.rst", "乙\n==\n")
    project.write("docs/zh/index.rst", "首页\n====\n\n.. toctree::\n\n   a\n   b\n")
    project.build()
    assert len({each["id"] for each in project.html("zh/a").select(".amsmath[id]")}) == 2
    (project.root / "docs/zh/b.rst").unlink()
    assert_as_uncached(project, project.build())
