"""What the releases offered still works.

Commit d29202d wrote the reports and the stored files of `first`, and f99e98f those of `second`.
"""

import json
import shutil
from pathlib import Path

import pytest
import tomli

from tests.support import edit
from twindoc.commands import main
from twindoc.language.stems import stems
from twindoc.lint.rules import RULES
from twindoc.workspace.settings import Settings
from twindoc.workspace.workspace import Workspace

HERE = Path(__file__).parent


@pytest.fixture
def released(here):
    shutil.copytree(HERE / "first", ".", dirs_exist_ok=True)
    return here


def is_within(old, new):
    """Later releases may add keys and entries, and word their messages better."""
    if isinstance(old, dict):
        return all(
            key in new and (key in ("seconds", "message") or is_within(old[key], new[key])) for key in old
        )
    if isinstance(old, list):
        return all(any(is_within(entry, other) for other in new) for entry in old)
    return old == new


@pytest.mark.parametrize("line", (HERE / "flags.txt").read_text("utf-8").splitlines())
def test_every_flag_is_still_taken(line, capsys):
    command, *flags = line.split()
    with pytest.raises(SystemExit):
        main([command, "--help"])
    assert set(flags) <= set(capsys.readouterr().out.split())


def test_every_rule_keeps_its_name():
    assert set((HERE / "rules.txt").read_text("utf-8").split()) <= set(RULES)


@pytest.mark.parametrize("command", ["lint --no-baseline", "examples", "status", "check", "build"])
def test_json_keeps_its_fields(released, command):
    name, *flags = command.split()
    old = json.loads((HERE / "reports" / f"{name}.json").read_text("utf-8"))
    if "findings" in old:  # those on the docstring with **options were false
        old["findings"] = [each for each in old["findings"] if each["path"] != "lib/__init__.py"]
    assert is_within(old, released.run(name, *flags, "--format", "json").json)


def test_a_baseline_of_version_1_accepts_what_it_lists(released):
    marks = tomli.loads(Path("twindoc-baseline.toml").read_text("utf-8"))["files"]
    for page in (name for name in marks if name.endswith(".rst")):
        listed = sum(map(len, marks[page].values()))
        assert f"The baseline accepts {listed}." in released.run("lint", page).out


def test_what_the_second_release_stored_keeps_its_project_green(here):
    shutil.copytree(HERE / "second", ".", dirs_exist_ok=True)
    outcome = here.run("check")
    assert outcome.status == 0 and "The baseline accepts 3." in outcome.out
    assert "3 current, 1 unreviewed, 0 stale, 0 missing, 1 orphan." in outcome.out
    assert Workspace(Settings.find()).lexicon.english("蜂巢") == set(stems("honeycombs"))
    edit("docs/en/guide.md", "read logs", "write logs")
    assert "+ The honeycombs write logs." in here.run("status").out


@pytest.mark.parametrize(
    ("file", "old", "new", "page"),
    [
        ("lib/__init__.py", "The product.", "The result.", "scale"),
        ("lib/__init__.py", "The terms.", "The numbers.", "total"),
        ("docs/en/guide.rst", "two numbers", "three numbers", "guide"),
    ],
)
def test_old_records_still_notice_a_change(released, file, old, new, page):
    edit(file, old, new)
    pages = released.run("status", "--format", "json").json["pages"]
    assert [each["path"] for each in pages if each["state"] == "stale"] == [f"docs/zh/{page}.rst"]
