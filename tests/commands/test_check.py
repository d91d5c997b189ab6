from pathlib import Path

import pyromark
import pytest

from tests.support import SCALE, edit, git, write

OTHER = '''
def other():
    """>>> import lib; lib.other()
    1
    """
    return _one()
'''
HELPER = "def _one():\n    return 1\n"


@pytest.fixture
def branch(here):
    write("twindoc.toml", 'source = "docs"\npackage = "lib"\n')
    write("lib/__init__.py", "from ._ops import *\n"), write("lib/_ops.py", SCALE + OTHER + HELPER)
    for name in ("scale", "other"):
        write(f"docs/{name}_cn.rst", f"旧的,问题。\n\nCOPY-FROM: lib.{name}\n")
    git("init", "-b", "main"), git("add", "."), git("commit", "-m", "start"), git("switch", "-c", "work")


def touched(here):
    report = here.run("check", "--changed-since", "main", "--format", "json").json
    return [each["path"] for each in report["findings"]], [each["object"] for each in report["examples"]]


@pytest.mark.parametrize(
    ("path", "old", "new", "expected"),
    [
        ("docs/other_cn.rst", "旧的", "新的", (["docs/other_cn.rst"], ["lib.other"])),
        (
            "lib/_ops.py",
            "return 1",
            "return 2",
            (["docs/other_cn.rst", "docs/scale_cn.rst"], ["lib.scale", "lib.other"]),
        ),
    ],
)
def test_only_what_a_branch_touched_is_checked(here, branch, path, old, new, expected):
    edit(path, old, new)
    assert touched(here) == expected
    git("commit", "-am", "change")
    assert touched(here) == expected


def test_new_files_count_and_later_work_on_main_does_not(here, branch):
    git("switch", "main"), edit("docs/scale_cn.rst", "旧的", "新的"), git("commit", "-am", "on main")
    git("switch", "work"), write("docs/新 页.rst", "新的,问题。\n")
    assert touched(here) == (["docs/新 页.rst"], [])


def test_a_page_whose_api_was_removed_is_checked(here, branch):
    edit("lib/_ops.py", "def scale(", "def grow(")
    assert (
        "signature/nothing-to-copy" in here.run("lint", "--changed-since", "main", "--format", "json").rules
    )


def test_an_unknown_ref_says_so(here, branch):
    outcome = here.run("lint", "--changed-since", "nowhere")
    assert (outcome.status, "cannot compare with nowhere" in outcome.err) == (2, True)


def test_the_comment_has_every_part_and_keeps_page_text_as_text(here, branch):
    here.run("accept")
    edit("docs/scale_cn.rst", "旧的,问题。", "<b>@all</b> ````,问题,甲。")
    edit("lib/_ops.py", "        6", "        <b>```")
    flags = "--format", "markdown", "--changed-since", "main", "--preview-url", "https://example.org/pr/1/"
    outcome = here.run("check", *flags)
    assert outcome.status == 1
    for part in (
        "checks failed",
        "### `docs/scale_cn.rst`",
        "(docs/scale_cn.rst?plain=1#L1)",
        "1 failed",
        "0 stale",
    ):
        assert part in outcome.out
    links = "[中文](https://example.org/pr/1/zh/scale_cn.html) · [English](https://example.org/pr/1/en/scale_en.html)"
    assert outcome.out.endswith(f"- `scale_cn`: {links}\n")
    html = pyromark.html(outcome.out)
    assert ("&lt;b&gt;" in html, "<b>" in html) == (True, False)


def test_annotations_cover_examples_and_cannot_be_forged(here):
    write("a,b.rst", "甲,乙。\n\n>>> print('100%\\n::error::forged')\nx\n")
    lines = here.run("check", "--format", "github").out.splitlines()
    assert lines[0].startswith(
        "::error file=a%2Cb.rst,line=1,endLine=1,col=2,endColumn=2,title=punctuation/half-width::"
    )
    assert len(lines) == 2
    assert "title=examples/failed::" in lines[1]
    assert "100%25%0A" in lines[1]


def test_sarif_carries_the_fix(here):
    write("中 文.rst", "𠀀,乙。\n")
    (run,) = here.run("lint", "--format", "sarif").json["runs"]
    (result,) = run["results"]
    (change,) = result["fixes"][0]["artifactChanges"]
    assert run["columnKind"] == "unicodeCodePoints"
    assert change == {
        "artifactLocation": {"uri": "%E4%B8%AD%20%E6%96%87.rst"},
        "replacements": [
            {
                "deletedRegion": {"startLine": 1, "startColumn": 2, "endLine": 1, "endColumn": 3},
                "insertedContent": {"text": "，"},
            }
        ],
    }


def test_a_step_that_cannot_run_does_not_hide_the_others(here):
    write("a.rst", "甲,乙。\n")
    outcome = here.run("check")
    assert (outcome.status, "no example found" in outcome.err) == (2, True)
    assert "punctuation/half-width" in outcome.out
    assert here.run("check", "--skip", "examples").status == 1


def test_the_comment_is_short_and_free_of_old_problems(here, branch, monkeypatch):
    for name, value in {"REPOSITORY": "team/docs", "SHA": "abc", "SERVER_URL": "https://example.org"}.items():
        monkeypatch.setenv(f"GITHUB_{name}", value)
    here.run("check", "--write-baseline")
    write("docs/new.rst", "甲,乙。\n\n" * 50)
    assert here.run("check", "--summary", "out/summary.md").status == 1
    summary = Path("out/summary.md").read_text("utf-8")
    assert "(https://example.org/team/docs/blob/abc/docs/new.rst?plain=1#L3)" in summary
    assert (summary.count("half-width`"), "42 more" in summary, "scale_cn" in summary) == (8, True, False)


def test_the_comment_names_no_path_into_an_environment(here):
    write("env/lib/site-packages/lib.py", SCALE.replace("        6", "        7"))
    write("twindoc.toml", 'source = "docs"\npackage = "lib"\npath = ["env/lib/site-packages"]\n')
    write("docs/a.rst", "COPY-FROM: lib.scale\n")
    summary = here.run("check", "--format", "markdown").out
    assert ("### `lib.py`" in summary, "site-packages" in summary) == (True, False)


def test_github_gets_paths_from_the_top_of_the_repository(here, monkeypatch):
    git("init"), write("sub/a.rst", "甲,乙。\n"), write("sub/b.ipynb", "{"), monkeypatch.chdir("sub")
    broken, found = here.run("lint", "--format", "github").out.splitlines()
    assert broken.startswith("::error title=twindoc::b.ipynb:1")
    assert found.startswith("::error file=sub/a.rst,")
    assert "::sub/a.rst:1: half-width" in found
    (run,) = here.run("lint", "--format", "sarif").json["runs"]
    assert run["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "sub/a.rst"
    assert "full-width marks" in run["tool"]["driver"]["rules"][0]["fullDescription"]["text"]
    assert run["invocations"][0]["executionSuccessful"] is False


def test_each_file_goes_by_its_own_settings(here):
    write("one/twindoc.toml", 'exclude = ["a.rst"]'), write("two/twindoc.toml", '[style]\nspacing = "any"')
    files = [write(f"{folder}/a.rst", "用x,再算。\n") for folder in ("one", "two", "three")]
    here.run("lint", "--fix", *files)
    assert [file.read_text("utf-8") for file in files] == ["用x,再算。\n", "用x，再算。\n", "用 x，再算。\n"]


def test_gitlab_knows_each_finding_apart_and_wherever_its_line_moves(here):
    write("a.rst", "甲,乙,丙。\n")
    first, second = here.run("check", "--skip", "examples", "--format", "gitlab").json
    assert (first["check_name"], first["severity"]) == ("punctuation/half-width", "major")
    assert first["location"] == {"path": "a.rst", "lines": {"begin": 1}}
    assert first["fingerprint"] != second["fingerprint"]
    write("a.rst", "开头。\n\n甲,乙,丙。\n")
    assert here.run("lint", "--format", "gitlab").json[0]["fingerprint"] == first["fingerprint"]
