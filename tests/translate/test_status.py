from pathlib import Path

import pytest

from tests.support import SCALE, edit, git, translate, write


@pytest.fixture
def accepted(here, library):
    here.run("new", "lib")
    translate()
    here.run("accept")


def rows(here):
    return {row["object"] or row["path"]: row for row in here.run("status", "--format", "json").json["pages"]}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("a factor. It keeps", "a factor.\n    It   keeps"),
        ("The factor. Default", "The\n            factor. Default"),
        ("scale(3)\n        6", "scale(4)\n        8"),
        ("def scale", "import os\n\n\ndef scale"),
        ("x * factor", "factor * x"),
    ],
)
def test_rewrapping_and_examples_make_nothing_stale(here, accepted, old, new):
    edit("lib/__init__.py", old, new)
    assert rows(here)["lib.scale"]["state"] == "current"


@pytest.mark.parametrize(
    ("old", "new", "part"),
    [
        ("The input.", "The number.", "parameter x"),
        ("x (int)", "x (float)", "parameter x"),
        ("The product.", "The result.", "returns"),
        ("y = f x", "y = f x + 1", "description"),
        ("factor=2", "factor=3", "signature"),
    ],
)
def test_a_stale_page_names_the_part_that_changed(here, accepted, old, new, part):
    edit("lib/__init__.py", old, new)
    row = rows(here)["lib.scale"]
    assert (row["state"], list(row["changes"])) == ("stale", [f"lib.scale: {part}"])
    here.run("accept", "docs/zh/lib/scale.rst")
    assert rows(here)["lib.scale"]["state"] == "current"


def test_a_record_whose_signature_lacks_the_slash_is_current(here, accepted):
    edit("lib/__init__.py", "def scale(x, ", "def scale(x, /, ")
    assert rows(here)["lib.scale"]["state"] == "current"


def test_a_docstring_serves_where_there_is_no_english_file(here, accepted):
    Path("docs/en/lib/scale.rst").unlink()
    here.run("accept")
    edit("lib/__init__.py", "The input.", "The number.")
    assert rows(here)["lib.scale"]["state"] == "stale"


def test_guides_orphans_and_aliases(here, accepted):
    write("docs/zh/old.rst", "旧的指南。\n"), write("docs/en/new.rst", "A new guide.\n")
    write("docs/zh/gone.rst", ".. py:function:: lib.gone()\n\n已移除。\n")
    write("lib/__init__.py", SCALE + "\nmul = scale\ndef fresh(): ...\ndef _private(): ...\n")
    edit("docs/en/index.rst", "====\n", "====\n\nWelcome.\n")
    assert {name: row["state"] for name, row in rows(here).items()} == {
        "docs/zh/index.rst": "stale",
        "docs/zh/new.rst": "missing",
        "docs/zh/old.rst": "orphan",
        "lib.fresh": "missing",
        "lib.gone": "orphan",
        "lib.scale": "current",
    }


def test_missing_pages_fail_only_by_setting(here, library):
    assert here.run("status").status == 1
    edit("twindoc.toml", "true", "false")
    assert here.run("status").status == 0
    edit("twindoc.toml", "false", 'true\nignore = ["lib.sc*"]')
    assert here.run("status").status == 0


def test_markdown_is_a_task_list(here, accepted):
    write("lib/__init__.py", SCALE + "\ndef add_(): ...\n")
    tasks = here.run("status", "--format", "markdown").out
    assert "- [ ] `lib.add_` `docs/zh/lib/add_.rst`: missing\n- [x] `lib.scale`" in tasks


def test_two_people_accepting_different_pages_merge_cleanly(here, library):
    for name in "ab":
        write(f"docs/zh/{name}.rst", "指南。\n"), write(f"docs/en/{name}.rst", "A guide.\n")
    git("init", "-b", "main"), git("add", "."), git("commit", "-m", "start")
    for name in "ab":
        git("switch", "-c", name, "main")
        here.run("accept", f"docs/zh/{name}.rst")
        git("add", "."), git("commit", "-m", name)
    git("merge", "a", "-m", "merge")
    assert [rows(here)[f"docs/zh/{name}.rst"]["state"] for name in "ab"] == ["current", "current"]


def test_a_record_of_version_1_opens(here, library):
    write("docs/zh/a.rst", "指南。\n"), write("docs/en/a.rst", "Guide\n=====\n\nSay “hi”.\n")
    write("accepted/docs/zh/a.toml", 'version = 1\n\n[english]\n"Guide" = "Guide Say “hi”."\n')
    assert rows(here)["docs/zh/a.rst"]["state"] == "current"
    edit("accepted/docs/zh/a.toml", "version = 1", "version = 9")
    outcome = here.run("status")
    assert (outcome.status, "a.toml:1: this twindoc reads version 1" in outcome.err) == (2, True)


def test_accept_mends_a_damaged_record(here, accepted):
    write("accepted/docs/zh/lib/scale.toml", "<<<<<<< ours\n")
    assert here.run("status").status == 2
    here.run("accept", "docs/zh/lib/scale.rst")
    assert rows(here)["lib.scale"]["state"] == "current"


def test_with_no_package_a_page_whose_english_is_a_docstring_is_passed_over(here, accepted):
    record = Path("accepted/docs/zh/lib/scale.toml").read_bytes()
    edit("twindoc.toml", 'package = "lib"\n', "")
    edit("docs/en/index.rst", "====\n", "====\n\nWelcome.\n")
    outcome = here.run("accept")
    assert (outcome.status, "passed over docs/zh/lib/scale.rst: the English of" in outcome.out) == (0, True)
    assert "1 record written" in outcome.out
    assert Path("accepted/docs/zh/lib/scale.toml").read_bytes() == record
    assert rows(here)["lib.scale"]["state"] == "unreviewed"
    for command in (["status"], ["check", "--skip", "examples", "--skip", "lint"]):
        outcome = here.run(*command)
        assert (outcome.status, "Passed over 1 whose English is a docstring" in outcome.out) == (0, True)


def test_a_page_with_no_english_is_unpaired(here):
    write("twindoc.toml", ""), write("guide.md", "# 指南\n\n先安装。\n")
    assert "0 records written" in here.run("accept").out
    outcome = here.run("status")
    assert outcome.status == 0 and outcome.out.startswith("0 current") and "1 unpaired" in outcome.out


def test_a_page_with_a_jinja_loop_is_tracked(here):
    loop = "{% for each in all %}\n{{ each }}\n{% endfor %}\n"
    (
        write("twindoc.toml", ""),
        write("zh/a.md", f"它很小。\n\n{loop}"),
        write("en/a.md", f"It is small.\n\n{loop}"),
    )
    here.run("accept"), edit("en/a.md", "small", "large")
    assert here.run("status").status == 1


@pytest.mark.parametrize("version", [2, 3])
def test_prose_between_examples_goes_stale(here, library, version):
    edit(
        "lib/__init__.py",
        "        6\n",
        "        6\n\n        Never pass text:\n\n        >>> scale(1)\n        2\n",
    )
    write("docs/zh/scale.rst", ".. py:function:: lib.scale(x, factor=2)\n\n相乘。\n")
    here.run("accept")
    if version == 2:  # which did not hold it, and is not stale for that
        edit("accepted/docs/zh/scale.toml", "version = 5", "version = 2")
        edit("accepted/docs/zh/scale.toml", '"lib.scale: examples" = "Never pass text:"', "")
        assert here.run("status").status == 0
        assert "warning" not in here.run("accept").out
    edit("lib/__init__.py", "Never", "Always")
    assert "+ Always pass text:" in here.run("status").out


@pytest.mark.parametrize("name", ["zh", "docs-cn", "en"])
def test_the_name_of_the_checkout_does_not_matter(here, monkeypatch, name):
    write(f"{name}/twindoc.toml", ""), write("docs/en/a.md", "Return the minimum value of the input.\n")
    (
        write(f"{name}/zh/a.md", "返回输入的最小值。\n"),
        write(f"{name}/en/a.md", "Return the maximum value of the input.\n"),
    )
    monkeypatch.chdir(name)
    assert here.run("lint", "--format", "json").rules == ["parity/opposite"]
