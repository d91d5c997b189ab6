"""No code runs for a file outside the editor's workspace."""

import sys
from pathlib import Path

import pytest
from lsprotocol import types

from tests.server.editor import Editor
from tests.support import write

PAGE = "甲,乙。\n\nCOPY-FROM: lib.absent\n"
COMMA, ABSENT = "punctuation/half-width", "signature/nothing-to-copy"
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links and scripts")


def folder(name):
    return types.WorkspaceFolder(Path(name).absolute().as_uri(), name)


@pytest.fixture
def start(here):
    """`mine` is a project whose package imports what it can, and `theirs` one whose code leaves a mark."""
    mark = f"open({str(Path('ran').absolute())!r}, 'w')\n"
    write("mine/lib.py", "try:\n    import optional\nexcept ImportError:\n    pass\n")
    write("theirs/lib.py", mark), write("theirs/optional.py", mark)
    for name in ("mine", "theirs"):
        write(f"{name}/twindoc.toml", 'package = "lib"\n')
        write(f"{name}/a.rst", PAGE), write(f"{name}/docs/a.rst", PAGE)
    editors = []

    def start(within, *folders):
        editors.append(Editor(Path(within).absolute(), workspace_folders=list(map(folder, folders))))
        return editors[-1]

    yield start
    assert [editor.quit() for editor in editors] == [0]


def is_checked_without_code(tab):
    assert tab.comes_to(COMMA, None)
    assert "outside the editor's workspace" in tab.diagnostics[-1].message
    assert tab.completions("lib.") == {}
    return not Path("ran").exists()


@pytest.mark.parametrize(
    ("within", "folders", "page"),
    [
        ("mine", ["mine"], "theirs/a.rst"),
        ("theirs", ["mine"], "theirs/a.rst"),
        ("theirs", [], "theirs/a.rst"),
        ("theirs/docs", ["theirs/docs"], "theirs/docs/a.rst"),  # the settings are above the workspace
        ("theirs", ["theirs"], "loose.rst"),  # it takes the settings of the working directory
    ],
)
def test_a_file_or_settings_outside(start, within, folders, page):
    assert is_checked_without_code(start(within, *folders).open(page, PAGE))


@posix
def test_links_and_another_python(start):
    write("theirs/python", f"#!/bin/sh\ntouch {Path('ran').absolute()}\n").chmod(0o755)
    write("theirs/twindoc.toml", 'package = "lib"\npython = "./python"\n')
    Path("mine/linked").symlink_to("../theirs"), Path("mine/b.rst").symlink_to("../theirs/a.rst")
    Path("theirs/c.rst").symlink_to("../mine/a.rst"), Path("alias").symlink_to("mine")
    editor = start("mine", "alias")
    for page in ("mine/linked/a.rst", "mine/b.rst", "theirs/c.rst"):
        assert is_checked_without_code(editor.open(page))
    assert editor.open("alias/a.rst").comes_to(COMMA, ABSENT)


def test_nothing_is_imported_from_where_the_editor_was_started(start):
    assert start("theirs", "mine").open("mine/a.rst").comes_to(COMMA, ABSENT)
    assert not Path("ran").exists()


def test_folders_come_and_go(start):
    editor = start("mine", "mine")
    tab = editor.open("theirs/a.rst")
    assert is_checked_without_code(tab)
    for added, removed, last in ([folder("theirs")], [], ABSENT), ([], [folder("theirs")], None):
        change = types.DidChangeWorkspaceFoldersParams(types.WorkspaceFoldersChangeEvent(added, removed))
        editor.call(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, change)
        assert tab.comes_to(COMMA, last)
