import os
from pathlib import Path

import pytest

from tests.support import write
from twindoc.project import cache
from twindoc.project.files import discover, write_atomically
from twindoc.project.language import TwindocError
from twindoc.project.settings import Settings
from twindoc.project.source import Source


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
    assert [(file.name, file.read_text()) for file in Path().iterdir()] == [("a.rst", "old")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_a_source_is_written_back_byte_for_byte(here, encoding):
    data = "中文\r\n\tx\n𠀀".encode(encoding)
    source = Source.read(write("a.rst", data))
    assert source.text == "中文\r\n\tx\n𠀀"
    source.write()
    assert Path("a.rst").read_bytes() == data


@pytest.mark.parametrize("damage", [b"", b"\xff\xfe", b"0\n{}", None])
def test_a_damaged_cache_is_empty(here, damage):
    cache.store("x", {"a": "one"})
    assert cache.load("x") == {"a": "one"}
    file = cache.FOLDER / "x"
    file.write_bytes(file.read_bytes().replace(b"one", b"two") if damage is None else damage)
    assert cache.load("x") == {}
