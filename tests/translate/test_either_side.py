"""Pairs from anywhere, either language first, and changes to both."""

import json
import os
from pathlib import Path

import pytest

from tests.support import edit, git, write

ENGLISH = "# Ports\n\nThe server opens two ports.\n\n## Logs\n\nThe log is a file.\n"
CHINESE = "# 端口\n\n服务器会打开两个端口。\n\n## 日志\n\n日志是一个文件。\n"
MORE = {
    "en": ("two ports.", "two ports. Both are closed at night."),
    "zh": ("两个端口。", "两个端口。夜间都会关闭。"),
}


def commit():
    git("add", "-A"), git("commit", "-qm", "change")


def start(here, original="en"):
    write("twindoc.toml", f'[translations]\noriginal = "{original}"\n')
    write("en/a.md", ENGLISH), write("zh/a.md", CHINESE)
    git("init", "-qb", "main"), here.run("accept"), commit()


def change(*languages):
    for language in languages:
        edit(f"{language}/a.md", *MORE[language])


def row(here):
    (page,) = here.run("status", "--format", "json").json["pages"]
    return page


@pytest.mark.parametrize(
    ("original", "changed", "state"),
    [
        ("en", "en", "stale"),
        ("en", "zh", "current"),
        ("zh", "zh", "stale"),
        ("zh", "en", "current"),
        ("both", "en", "stale"),
        ("both", "zh", "stale"),
    ],
)
def test_only_a_change_to_an_original_makes_the_pair_stale(here, original, changed, state):
    start(here, original), change(changed)
    assert row(here)["state"] == state
    here.run("accept")
    assert row(here)["state"] == "current"


@pytest.mark.parametrize("original", ["en", "zh", "both"])
def test_a_change_to_both_passes_before_the_commit_and_after_the_merge(here, original):
    start(here, original), git("checkout", "-qb", "topic"), change("en", "zh")
    assert row(here)["state"] == "current"
    git("add", "en"), git("commit", "-qm", "first"), commit()
    git("checkout", "-q", "main"), git("merge", "-q", "--no-ff", "topic", "-m", "merge")
    assert row(here)["state"] == "current"


def test_a_later_change_to_one_side_is_seen_and_shown_alone(here):
    start(here), change("en", "zh"), commit()
    edit("en/a.md", "night.", "night. They open at dawn."), commit()
    assert row(here)["changes"] == {"Ports": ["+ They open at dawn."]}


@pytest.mark.parametrize(
    ("old", "new"), [("一个文件。", "一个文本文件。"), ("两个端口。", "两个端口！"), ("# 端口", "# 端口 ")]
)
def test_a_change_to_another_part_or_to_marks_alone_translates_nothing(here, old, new):
    start(here), change("en"), edit("zh/a.md", old, new), commit()
    assert row(here)["state"] == "stale"


def test_a_section_may_come_and_go_in_both(here):
    start(here)
    edit("en/a.md", "## Logs\n\nThe log is a file.", "## Errors\n\nAn error stops the server.")
    assert [*row(here)["changes"]] == ["Logs", "Errors"]
    edit("zh/a.md", "## 日志\n\n日志是一个文件。", "## 错误\n\n错误会让服务器停止。"), commit()
    assert row(here)["state"] == "current"


def test_a_shallow_clone_cannot_tell_and_gives_the_command(here):
    start(here), change("en", "zh"), commit()
    git("clone", "-q", "--depth=1", Path.cwd().as_uri(), "shallow")
    os.chdir("shallow")
    outcome = here.run("check", "--skip", "examples")
    assert outcome.status == 1 and "twindoc accept zh/a.md" in outcome.out


def test_translate_leaves_a_change_that_is_in_both(here):
    start(here), change("en", "zh"), commit()
    assert here.run("translate").status == 0
    assert git("status", "--short") == ""


def test_fixing_the_marks_of_a_chinese_original_makes_nothing_stale(here):
    start(here, "zh"), edit("zh/a.md", "## 日志\n\n日志是一个文件。", "## 日志log\n\n日志是,一个文件。")
    here.run("accept")
    assert "Fixed 2" in here.run("lint", "--fix").out
    assert row(here)["state"] == "current"


def test_a_chinese_original_lacks_its_english_and_is_no_orphan(here):
    start(here, "zh"), Path("en/a.md").unlink()
    assert (row(here)["state"], row(here)["path"]) == ("missing", "zh/a.md")


@pytest.mark.parametrize(("original", "reported"), [("en", []), ("zh", ["parity/untranslated"])])
def test_chinese_that_is_left_on_an_english_page_is_reported(here, original, reported):
    (
        start(here, original),
        edit("en/a.md", "The log is a file.", "The log is a file, named 日志.\n\n它不会删除。"),
    )
    assert here.run("lint", "en", "--select", "parity/untranslated", "--format", "json").rules == reported


def test_the_english_may_lie_on_another_ref(here):
    git("init", "-qb", "upstream"), write("src/a.md", ENGLISH), commit(), git("checkout", "-qb", "main")
    (
        write("src/a.md", CHINESE),
        write("twindoc.toml", '[[pairing.roots]]\nzh = "src"\nen = "src"\nen-ref = "upstream"\n'),
    )
    here.run("accept"), commit()
    assert (row(here)["state"], here.run("lint", "--format", "json").rules) == ("current", [])
    (
        git("checkout", "-q", "upstream"),
        edit("src/a.md", "two", "three"),
        commit(),
        git("checkout", "-q", "main"),
    )
    assert (row(here)["state"], here.run("lint", "--format", "json").rules) == ("stale", ["parity/number"])


@pytest.mark.parametrize(
    ("original", "language", "old", "new"),
    [
        ("en", "zh_CN", ("It opens. It waits.", "打开并等待。"), ("It opens.", "打开。")),
        ("zh", "en", ("打开并等待。", "It opens. It waits."), ("打开。", "It opens.")),
    ],
)
def test_a_catalogue_that_follows_its_page_needs_no_accept(here, original, language, old, new):
    def catalogue(entry, flags=""):
        write(f"locale/{language}/LC_MESSAGES/a.po", flags + 'msgid "{}"\nmsgstr "{}"\n'.format(*entry))

    write("twindoc.toml", f'[translations]\noriginal = "{original}"\n')
    write("a.rst", f".. note::\n\n   {old[0]}\n"), catalogue(old), here.run("accept")
    edit("a.rst", old[0], new[0])
    assert row(here)["state"] == "stale"
    catalogue((new[0], ""))
    assert row(here)["state"] == "stale"
    catalogue((new[0], old[1]), "#, fuzzy\n")
    assert row(here)["changes"]
    catalogue(new)
    assert row(here)["state"] == "current"


def test_a_sign_in_a_chinese_original_is_no_mere_mark(here):
    start(here, "zh"), edit("zh/a.md", "两个端口", "1.5 个端口"), here.run("accept")
    for number in ("15", "-1.5"):
        write("zh/a.md", CHINESE.replace("两个", f"{number} 个"))
        assert row(here)["state"] == "stale"


def test_init_takes_no_third_language_for_chinese_without_english(here):
    write("docs/en/a.md", ENGLISH), write("docs/zh/a.md", CHINESE), write("docs/zh-hant/a.md", CHINESE)
    here.run("init")
    assert 'original = "en"' in Path("twindoc.toml").read_text("utf-8")


def test_init_takes_both_for_originals_where_chinese_pages_often_come_first(here):
    write("docs/en/a.md", ENGLISH), write("docs/zh/a.md", CHINESE), write("docs/zh/b.md", CHINESE)
    here.run("init")
    assert 'original = "both"' in Path("twindoc.toml").read_text("utf-8")


def test_the_readmes_are_watched_beside_the_source(here):
    write("twindoc.toml", 'source = "docs"'), write("docs/en/a.md", ENGLISH), write("docs/zh/a.md", CHINESE)
    write("README.md", ENGLISH), write("README_ZH.md", CHINESE), write("README.ja.md", "# ポート\n")
    here.run("accept"), edit("README.md", "two", "three")
    assert "stale       README_ZH.md" in here.run("status").out
    here.run("accept", "README_ZH.md")
    assert here.run("status").out.startswith("2 current, 0 unreviewed, 0 stale, 0 missing")


def test_a_record_of_version_3_is_read_and_watches_no_chinese_until_it_is_accepted_again(here):
    start(here, "both")
    english = 'Ports = "Ports\\nThe server opens two ports."\nLogs = "Logs\\nThe log is a file."\n'
    (
        write("accepted/zh/a.md.toml", f'version = 3\nchinese = "0"\n\n[english]\n{english}'),
        change("zh"),
        commit(),
    )
    assert row(here)["state"] == "current"
    edit("en/a.md", "a file", "a folder")
    assert [*row(here)["changes"]] == ["Logs"]


def test_a_changed_readme_has_no_preview(here):
    write("twindoc.toml", 'source = "docs"'), write("docs/en/a.md", ENGLISH), write("docs/zh/a.md", CHINESE)
    git("init", "-qb", "main"), commit(), edit("docs/zh/a.md", *MORE["zh"])
    write("README.md", ENGLISH), write("README_ZH.md", CHINESE)
    flags = "--changed-since", "main", "--format", "markdown", "--preview-url", "https://example.org"
    said = here.run("check", "--skip", "examples", *flags).out
    assert "https://example.org/zh/a.html" in said and "README_ZH.html" not in said


def test_chinese_that_is_left_in_an_english_notebook_is_reported(here):
    cell = {"cell_type": "markdown", "metadata": {}, "source": "The log is a file.\n\n它不会删除。"}
    write("twindoc.toml", '[translations]\noriginal = "zh"\n')
    write("en/a.ipynb", json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}))
    assert here.run("lint", "en", "--format", "json").rules == ["parity/untranslated"]
