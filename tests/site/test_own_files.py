"""A build replaces and deletes only what a build wrote."""

import shutil
import sys
from pathlib import Path

import pytest

from tests.support import write
from twindoc.project.messages import TwindocError
from twindoc.site.build.publishing import publish

STAGE, OUT = Path("stage"), Path("out")
HOOK = """
import pathlib
def setup(app):
    app.connect("build-finished", lambda app, _: pathlib.Path(app.outdir, "CNAME").write_text("built"))
"""


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_any_file_in_the_way_stops_the_build(project):
    project.write("docs/zh/index.rst", "首页\n====\n"), project.write("docs/conf.py", HOOK)
    names = "index.html", "zh/index.html", "zh/_static/twindoc.css", "en/llms.txt", "en/CNAME"
    mine = {write(OUT / name, "mine"): b"mine" for name in names}
    outcome = project.build("--out", OUT)
    assert outcome.status == 2
    assert all(f"out/{name}" in outcome.err for name in names)
    assert mine.items() <= contents(OUT).items() and not (OUT / "en/index.html").exists()
    shutil.rmtree(OUT)
    assert project.build("--out", OUT).status == 0


@pytest.fixture
def published(here):
    write(STAGE / "zh/a.html", "a"), write(STAGE / "zh/b.html", "b")
    publish(STAGE, OUT)


def test_an_edited_file_is_a_person_s(published):
    edited = write(OUT / "zh/a.html", "mine")
    publish(STAGE, OUT)  # it has nothing new for that file
    write(STAGE / "zh/a.html", "new")
    with pytest.raises(TwindocError, match=r"out/zh/a\.html"):
        publish(STAGE, OUT)
    shutil.rmtree(STAGE / "zh")
    publish(STAGE, OUT)
    assert list((OUT / "zh").iterdir()) == [edited] and edited.read_text() == "mine"


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
@pytest.mark.parametrize("target", ["a.html", "../../absent.html"])
def test_nothing_is_written_through_a_link(published, target):
    (OUT / "zh/c.html").symlink_to(target), write(STAGE / "zh/c.html", "c")
    with pytest.raises(TwindocError, match=r"c\.html"):
        publish(STAGE, OUT)


def test_a_build_that_was_cut_short_knows_its_files_again(published):
    write(STAGE / "zh/a.html", "second"), write(STAGE / "zh/z/c.html", "c")
    blocker = write(OUT / "zh/z", "a file, where a folder is wanted")
    with pytest.raises(TwindocError):
        publish(STAGE, OUT)
    blocker.unlink(), write(STAGE / "zh/a.html", "third")
    publish(STAGE, OUT)
    assert (OUT / "zh/a.html").read_text() == "third"
