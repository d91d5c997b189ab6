import os
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support import write
from twindoc.project import cache
from twindoc.project.discovery import discover
from twindoc.project.files import read_source, write_atomically
from twindoc.project.messages import TwindocError
from twindoc.workspace.saving import save
from twindoc.workspace.settings import Settings


def test_discovery_skips_environments_links_and_what_is_excluded(here, tmp_path_factory):
    for name in (
        "a.rst",
        "中 文/b.rst",
        ".hidden/c.rst",
        "env/pyvenv.cfg",
        "env/d.rst",
        "old/e.rst",
        "f.txt",
    ):
        write(name, "")
    Path("link.rst").symlink_to(write(tmp_path_factory.mktemp("outside") / "g.rst", ""))
    write("twindoc.toml", 'exclude = ["old"]')
    found = discover([Path(), Path("a.rst")], [".rst"], Settings.find().exclude)
    assert found == [Path("a.rst"), Path("中 文/b.rst")]


def test_a_failed_write_leaves_the_old_file_and_no_draft(here, monkeypatch):
    path = write("a.rst", "old")

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(TwindocError, match=r"a\.rst: No space"):
        write_atomically(path, b"new")
    assert [(file.name, file.read_text("utf-8")) for file in Path().iterdir()] == [("a.rst", "old")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_source_is_written_back_byte_for_byte(here, encoding):
    data = "中文\r\n\tx\n𠀀".encode(encoding)
    source = read_source(write("a.rst", data))
    assert source.text == "中文\r\n\tx\n𠀀"
    save(source, source)
    assert Path("a.rst").read_bytes() == data


@pytest.mark.parametrize("damage", [b"", b"\xff\xfe", b"0\n{}", None])
def test_a_damaged_cache_is_empty(here, damage):
    cache.store("x", {"a": "one"})
    assert cache.load("x") == {"a": "one"}
    file = cache.FOLDER / "x"
    file.write_bytes(file.read_bytes().replace(b"one", b"two") if damage is None else damage)
    assert cache.load("x") == {}


@pytest.mark.parametrize(
    "data",
    [
        "输入,输出。\n".encode("gb18030"),
        "這個函數會傳回輸入,並且檢查形狀。\n".encode("big5"),
        "It’s the user’s own.\n".encode("cp1252"),
        "输入,输出。\n".encode() + b"na\xefve\n",
    ],
)
def test_a_guessed_encoding_is_never_written(here, data):
    path = write("a.md", data)
    outcome = here.run("lint", "--fix", "--unsafe-fixes")
    assert path.read_bytes() == data and "as UTF-8" in outcome.out + outcome.err


@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_gb18030_is_read_however_the_page_begins(here, mark):
    text = "# 标题\n\n输入,输出。\n"
    source = read_source(write("a.md", (mark + text).encode("gb18030")))
    assert source.text == text and source.is_guessed


@pytest.mark.parametrize("data", ["中文".encode("utf-32"), "中文".encode("utf-8-sig") + b"\xd6\xd0"])
def test_a_byte_order_mark_leaves_no_room_for_a_guess(here, data):
    with pytest.raises(TwindocError, match="not UTF-8"):
        read_source(write("a.md", data))


def test_a_catalogue_keeps_the_charset_that_it_declares(here):
    text = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=GBK\\n"\n\nmsgid "A, b."\nmsgstr "甲,乙。"\n'
    path = write("a.po", text.encode("gbk"))
    assert here.run("lint", "--fix", "--strict").status == 0
    assert path.read_bytes() == text.replace("甲,", "甲，").encode("gbk")


def test_hard_links_survive(here):
    os.link(write("a.md", "甲, 乙。\n"), "b.txt")
    here.run("lint", "--fix", "a.md")
    assert Path("b.txt").read_text("utf-8") == "甲，乙。\n" and os.path.samefile("a.md", "b.txt")


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid() != 0, reason="needs root")
def test_the_owner_survives(here):
    os.chown(path := write("a.md", "甲,乙。\n"), 4321, 4322)
    here.run("lint", "--fix")
    assert (path.read_text("utf-8"), path.stat().st_uid, path.stat().st_gid) == ("甲，乙。\n", 4321, 4322)


def test_an_edit_that_breaks_the_file_is_not_written(here):
    source = read_source(write("a.ipynb", '{"cells": []}'))
    with pytest.raises(TwindocError, match="would break"):
        save(replace(source, text="{"), source)
    assert read_source(source.path) == source


@pytest.mark.parametrize("text", ["**参数**", "参数", "示例：", "\x08甲", "", "甲——乙·丙"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-be"])
def test_a_few_characters_are_read_right(here, text, encoding):
    data = (f"\ufeff{text}" if "16" in encoding else text).encode(encoding)
    source = read_source(write("a.rst", data))
    assert (source.text, source.encoded()) == (text, data)


@pytest.mark.parametrize("text", ["```python\nx = 1\n```\n", "Title\n", ""])
def test_a_byte_order_mark_before_plain_english_is_no_chinese(here, text):
    source = read_source(write("a.md", f"\ufeff{text}"))
    assert (source.text, source.is_guessed) == (text, False)


def test_what_git_ignores_is_passed_over_unless_it_is_named(here):
    for name in ("docs/a.rst", "docs/out/b.rst", "docs/c.tmp.rst", "docs/sub/keep.tmp.rst"):
        write(name, "")
    write(".git/HEAD", ""), write(".gitignore", "out/\n*.tmp.rst\n"), write("docs/sub/.gitignore", "!keep*")

    def found(path):
        return [file.name for file in discover([Path(path)], [".rst"])]

    assert found(".") == found("docs") == ["a.rst", "keep.tmp.rst"]
    assert (found("docs/out"), found("docs/c.tmp.rst")) == (["b.rst"], ["c.tmp.rst"])
