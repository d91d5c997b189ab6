"""A project adopts twindoc as it is, and then a change fails for its own faults only."""

from pathlib import Path

import pytest

from tests.support import edit, git, write

CHINESE = {
    "rst": "指南\n====\n\n先安装,再运行。\n",
    "md": "# 指南\n\n先安装,再运行。\n",
}
ENGLISH = {
    "rst": "Guide\n=====\n\nInstall it.\n\nThen run it.\n",
    "md": "# Guide\n\nInstall it.\n\nThen run it.\n",
}


def catalogue(*entries):
    return "\n".join(
        f'#: ../guide.rst:1\nmsgid "{original}"\nmsgstr "{translation}"\n'
        for original, translation in entries
    )


def pages(zh, en):
    return {zh: CHINESE[zh.rpartition(".")[2]], en: ENGLISH[en.rpartition(".")[2]]}, zh, en


TO_CHINESE = catalogue(("Install it.", "先安装,"), ("Then run it.", "再运行。"))
TO_ENGLISH = catalogue(("先安装,再运行。", "Install it. Then run it."))
ZH_PO, EN_PO = (f"locales/{name}/LC_MESSAGES/guide.po" for name in ("zh_CN", "en"))
LAYOUTS = [
    pages("docs/zh_cn/a/guide.md", "docs/en/a/guide.md"),
    pages("docs/source/zh-CN/guide.rst", "docs/source/en/guide.md"),
    pages("docs/user/cn/guide.rst", "docs/user/en/guide.rst"),
    pages("docs/guide.md", "docs_en/guide.md"),
    pages("docs_zh/a/guide.md", "docs/a/guide.md"),
    pages("docs/source_zh_cn/guide.md", "docs/source_en/guide.md"),
    pages("docs/zh/guide.md", "docs/guide.md"),
    pages("docs/guide.md", "docs/en/guide.md"),
    pages("docs/guide_CN.rst", "docs/guide.rst"),
    pages("docs/guide_zh.md", "docs/guide_en.rst"),
    pages("docs/guide.zh.md", "docs/guide.md"),
    pages("docs/guide.md", "docs/guide.en.md"),
    ({"docs/guide.rst": ENGLISH["rst"], ZH_PO: TO_CHINESE}, ZH_PO, "docs/guide.rst"),
    ({"docs/guide.rst": CHINESE["rst"], EN_PO: TO_ENGLISH}, "docs/guide.rst", EN_PO),
]


def adopt(here, files):
    for name, text in files.items():
        write(name, text)
    for command in ("init", "accept", "check --write-baseline --skip examples"):
        assert here.run(*command.split()).status == 0
    git("init", "-b", "main"), git("add", "."), git("commit", "-m", "adopt")


def check(here, *flags):
    return here.run("check", "--skip", "examples", *flags).status


@pytest.mark.parametrize(("files", "zh", "en"), LAYOUTS, ids=[f"{zh} {en}" for _, zh, en in LAYOUTS])
def test_every_layout(here, files, zh, en):
    adopt(here, files)
    assert [(row["path"], row["state"]) for row in here.run("status", "--format", "json").json["pages"]] == [
        (zh, "current")
    ]
    assert check(here, "--strict") == 0
    is_chinese_first = zh.startswith("docs/guide.") and zh.count(".") == 1  # an original bears no mark
    file, old, new = (
        (zh, "# 指南\n" if zh.endswith("md") else "====\n", "不要运行。")
        if is_chinese_first
        else (en, "Install it.\n", "Never run it.")
    )
    edit(file, old, f"{old}\n{new}\n")
    assert (check(here), check(here, "--changed-since", "main")) == (1, 1)
    assert f"+ {new}" in here.run("status").out
    assert "Install it" not in here.run("status").out
    assert ("the Chinese has not" in here.run("accept").out) != is_chinese_first
    assert check(here, "--write-baseline") == check(here) == 0
    edit(zh, "再运行", "再,运行")
    assert check(here) == 1


def test_words_for_the_languages_are_a_setting(here):
    write("twindoc.toml", '[pairing]\nzh = ["chinese"]\nen = ["english"]\n')
    write("chinese/a.md", CHINESE["md"]), write("english/a.md", ENGLISH["md"]), write("english/b.md", "B.")
    rows = here.run("status", "--format", "json").json["pages"]
    assert [(row["path"], row["state"]) for row in rows] == [
        ("chinese/a.md", "unreviewed"),
        ("chinese/b.md", "missing"),
    ]


def test_old_orphans_and_fuzzy_entries_are_accepted_and_new_ones_are_not(here):
    fuzzy = TO_CHINESE.replace('msgid "Install', '#, fuzzy\nmsgid "Install')
    adopt(here, {**LAYOUTS[0][0], f"docs/{ZH_PO}": fuzzy})
    write("docs/zh_cn/alone.md", CHINESE["md"]), check(here, "--write-baseline")
    assert (
        here.run("status").out
        == "1 current, 0 unreviewed, 1 stale, 0 missing, 1 orphan. The baseline accepts 2.\n"
    )
    assert "docs/zh_cn/alone.md" in here.run("status", "--all").out
    edit(f"docs/{ZH_PO}", 'msgid "Then', '#, fuzzy\nmsgid "Then')
    assert check(here) == 1
    write(f"docs/{ZH_PO}", TO_CHINESE), Path("docs/zh_cn/alone.md").unlink()
    assert "--prune-baseline drops 2" in here.run("check", "--skip", "examples").out
    assert check(here, "--prune-baseline") == 0
    assert "[subjects]" not in Path("twindoc-baseline.toml").read_text("utf-8")
    write("docs/zh_cn/new.md", "新的页面。\n")
    assert check(here) == 1


def test_one_catalogue_may_translate_a_folder(here):
    files = {f"docs/guide/{name}.rst": ENGLISH["rst"] for name in "ab"}
    adopt(
        here, {**files, "docs/index.rst": "Home.\n", ZH_PO: TO_CHINESE, ZH_PO.replace("guide", "index"): ""}
    )
    edit("docs/guide/b.rst", "Install", "Build")
    rows = here.run("status", "--format", "json").json["pages"]
    assert [row["state"] for row in rows] == ["stale", "current"]


def test_included_english_counts_and_templates_do_not(here):
    files = {
        "docs/zh/a.rst": CHINESE["rst"],
        "docs/en/a.rst": ".. include:: part.inc\n   :end-before: END\n",
        "docs/en/part.inc": "Install it.\n\n.. include:: part.inc\n\n.. END\n\nNot taken.\n",
        "docs/zh/_templates/class.rst": "{{ name }}\n",
    }
    adopt(here, files)
    edit("docs/en/part.inc", "Not taken", "Left out")
    assert here.run("status").out == "1 current, 0 unreviewed, 0 stale, 0 missing, 0 orphan.\n"
    edit("docs/en/part.inc", "Install", "Build")
    assert check(here, "--changed-since", "main") == 1


PAGE = """\
scale
-----

.. py:function:: lib.scale(x, factor=2)

返回新的 Tensor 对象，见 :ref:`setup` 和 :doc:`other`。

.. image:: a.png
"""


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        (lambda: edit("lib/sizes.py", "2", "3"), "signature/outdated"),
        (lambda: edit("docs/other.rst", "_setup", "_install"), "markup/dead-reference"),
        (lambda: Path("docs/other.rst").rename("docs/moved.rst"), "markup/dead-reference"),
        (lambda: Path("docs/a.png").unlink(), "markup/missing-image"),
        (lambda: edit("twindoc.toml", '"always"', '"never"'), "spacing/unwanted"),
        (lambda: edit("docs/other.rst", "安装", "设置"), None),
    ],
)
def test_changed_since_follows_all_that_a_result_rests_on(here, change, rule):
    library = 'from .sizes import USUAL as _USUAL\nFACTOR = _USUAL\ndef scale(x, factor=FACTOR): "Scale."\n'
    files = {"docs/index.rst": PAGE, "docs/other.rst": ".. _setup:\n\n安装\n====\n", "docs/a.png": ""}
    adopt(here, {**files, "lib/__init__.py": library, "lib/sizes.py": "USUAL = 2\n"})
    change()
    outcome = here.run("lint", "--changed-since", "main", "--no-baseline", "--format", "json")
    assert rule in outcome.rules if rule else outcome.rules == []


LIBRARY = '''\
import pathlib
HERE = pathlib.Path(__file__).parent
__all__ = ["size"]
INTRO = (HERE.parent / "intro.md").read_text()
def size():
    """
    >>> import lib
    >>> lib.size()
    4
    """
    import helper
    return helper.ONE + len(INTRO) + len((HERE / "a.md").read_text() + (HERE.parent / "b.json").read_text())
'''
GREEN = {
    "twindoc.toml": 'source = "docs"\npackage = "lib"\npath = ["."]\ntranslations.fail-on-missing = true\n'
    'lint.baseline = "known"\nglossaries = ["terms"]\n',
    "terms": "version = 1\n",
    ".gitignore": "ignored.md\n",
    "lib/__init__.py": LIBRARY,
    "helper.py": "ONE = 1\n",
    **dict.fromkeys(("lib/a.md", "intro.md", "b.json"), "1"),
    "docs/conf.py": "extensions = ['sphinx.ext.intersphinx']\n",
    "docs/odd/name_cn.rst": ".. py:function:: lib.size()\n\n大小。\n",
    "docs/old.md": "甲,乙。\n",
    "docs/ignored.md": "甲,乙。\n",
    "docs/guide_cn.rst": "见 :ref:`elsewhere`。\n",
    "docs/guide_en.rst": "See :ref:`elsewhere`.\n",
}
BREAKS = {
    "a helper in another file": lambda: write("helper.py", "ONE = 20\n"),
    "a deleted helper": lambda: Path("helper.py").unlink(),
    "data in the package": lambda: write("lib/a.md", "22"),
    "data elsewhere": lambda: write("b.json", "22"),
    "a page that the package reads": lambda: write("intro.md", "22"),
    "the baseline": lambda: edit("known", '"docs/old.md"', '"docs/other.md"'),
    "a deleted baseline": lambda: Path("known").unlink(),
    "what git ignores": lambda: write(".gitignore", ""),
    "conf.py": lambda: write("docs/conf.py", ""),
    "a record": lambda: edit("accepted/docs/guide_cn.toml", "See", "Read"),
    "a deleted page": lambda: Path("docs/odd/name_cn.rst").unlink(),
    "a deleted declaration": lambda: write("docs/odd/name_cn.rst", "大小。\n"),
    "the learnt words": lambda: write("twindoc-words.toml", "version = 99"),
    "a glossary": lambda: write("terms", "["),
}


@pytest.fixture
def green(here):
    for name, text in GREEN.items():
        write(name, text)
    git("init", "-b", "main"), here.run("accept"), here.run("check", "--write-baseline")
    git("add", "."), git("add", "-f", "docs/ignored.md"), git("commit", "-m", "start")
    assert here.run("check").status == 0


@pytest.mark.parametrize("change", BREAKS.values(), ids=BREAKS)
def test_what_would_fail_on_main_fails_on_the_branch(here, green, change):
    change()
    assert here.run("check", "--changed-since", "main").status == here.run("check").status != 0


def test_a_translation_is_not_blamed_for_other_pages_nor_code_for_guides(here, green):
    write("docs/stale_cn.md", "甲,乙。\n"), git("add", "."), git("commit", "-m", "red")
    edit("docs/guide_en.rst", "See", "Read"), here.run("accept", "docs/guide_cn.rst")
    outcome = here.run("check", "--changed-since", "main")
    assert (outcome.status, "0 examples" in outcome.out) == (0, True)
    write("helper.py", "ONE = 2 - 1\n")
    outcome = here.run("check", "--changed-since", "main")
    assert (outcome.status, "1 passed" in outcome.out) == (0, True)


@pytest.mark.parametrize("name", ["mkdocs.yaml", "docusaurus.config.ts", ".vitepress/config.mts"])
def test_the_configuration_of_any_generator_bears_on_every_page(here, green, name):
    write("docs/stale.md", "甲,乙。\n"), git("add", "."), git("commit", "-m", "red")
    write(name, "")
    assert "docs/stale.md" in here.run("check", "--changed-since", "main").out


def test_a_shallow_clone_is_told_what_to_fetch(here, monkeypatch):
    adopt(here, LAYOUTS[0][0])
    git("commit", "--allow-empty", "-m", "more"), git("clone", "--depth=1", Path.cwd().as_uri(), "clone")
    monkeypatch.chdir("clone")
    assert "git fetch --unshallow" in here.run("lint", "--changed-since", "HEAD~1").err
