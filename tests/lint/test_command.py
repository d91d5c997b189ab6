import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import dedent, write
from twindoc.lint.batch.one_file import FileLinter


def test_the_report_underlines_the_fault_under_wide_characters(here):
    write("a.rst", "标题\n====\n\n输入 x,输出。\n")
    outcome = here.run("lint")
    assert outcome.status == 1
    assert outcome.out == dedent("""
        a.rst:4:5: error punctuation/half-width: half-width "," in a Chinese sentence; write "，"
             4 | 输入 x,输出。
               |       ^
           fix | 输入 x，输出。

        1 error and 0 warnings in 1 file. --fix mends 1.
        """)
    assert "应写作“，”" in here.run("lint", "--lang", "zh").out


def test_json(here):
    place = {"line": 1, "column": 3, "end_line": 1, "end_column": 4}
    (finding,) = here.lint("𠀀甲,乙。").json["findings"]
    del finding["message"]
    assert finding == {
        "path": "relu_cn.rst",
        **place,
        "rule": "punctuation/half-width",
        "severity": "error",
        "fix": {"safe": True, "edits": [{**place, "text": "，"}]},
        "withheld": None,
        "cell": None,
    }


def test_warnings_fail_only_when_strict(here):
    assert (here.lint("甲 ，乙。").status, here.lint("甲 ，乙。", "--strict").status) == (0, 1)


def test_rules_switch_off_by_flag_by_setting_and_by_path(here):
    text = "甲x,乙。"
    assert here.lint(text, "--select", "spacing").rules == ["spacing/missing"]
    assert here.lint(text, "--ignore", "spacing/missing").rules == ["punctuation/half-width"]
    write("twindoc.toml", '[lint]\nignore = ["spacing"]\n[lint.per-path]\n"old/*" = ["punctuation"]')
    assert here.lint(text).rules == ["punctuation/half-width"]
    assert here.lint(text, name="old/a.rst").rules == []


@pytest.mark.parametrize(
    ("comment", "lines"),
    [
        ("ignore punctuation/half-width -- a quotation", [5]),
        ("ignore", [5]),
        ("ignore-file punctuation", []),
        ("ignore spacing", [1, 3, 5]),
        ("ignore punctuation, nonsense", [1, 5]),
    ],
)
def test_a_comment_covers_the_next_block_or_the_file(here, comment, lines):
    text = f".. twindoc: {comment}\n\n甲,乙。\n\n丙,丁。\n"
    assert [finding["line"] for finding in here.lint(text).json["findings"]] == lines
    assert ("甲,乙" in here.fixed(text)) is (3 not in lines)


def test_a_comment_is_not_unused_because_its_rule_was_left_out(here):
    assert here.lint(".. twindoc: ignore spacing\n\n甲x。\n", "--ignore", "spacing").rules == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere"], "nowhere: no such file or folder"),
        (["notes.txt"], "notes.txt: only .rst, .md, .markdown, .mdx, .ipynb, .po, .py files are read"),
        (["empty"], "no .rst, .md, .markdown, .mdx, .ipynb, .po, .py file in empty"),
        (["--select", "spcing"], "there is no rule spcing; did you mean spacing?"),
        (["--package", "broken"], "cannot import broken: ZeroDivisionError"),
        (["--package", "json", "--python", "no-python"], "cannot start no-python"),
    ],
)
def test_a_run_that_cannot_be_made_says_why(here, arguments, message):
    write("notes.txt", ""), write("empty/x.txt", ""), write("broken.py", "1 / 0")
    outcome = here.run("lint", *arguments)
    assert (outcome.status, message in outcome.err) == (2, True), outcome.err


def test_one_unreadable_page_does_not_stop_the_others(here):
    write("a.rst", b"ok\n\xff\xff\xff"), write("b.rst", "甲,乙。"), write("c.rst", "")
    outcome = here.run("lint", "--format", "json")
    assert (outcome.status, outcome.rules) == (2, ["punctuation/half-width"])
    assert "a.rst:2: not UTF-8" in outcome.err


def test_only_what_changed_is_read_again(here, monkeypatch):
    write("a.rst", "甲,乙。"), write("b.rst", "丙。"), write("c.rst", ".. image:: c.png\n")
    first = here.run("lint")
    read, lint = [], FileLinter.lint
    monkeypatch.setattr(FileLinter, "lint", lambda self, path: read.append(path.name) or lint(self, path))
    assert (here.run("lint"), read) == (first, [])
    write("b.rst", "丁,戊。"), write("c.png", "")
    assert here.run("lint", "--format", "json").rules == ["punctuation/half-width"] * 2
    assert read == ["b.rst", "c.rst"]


def test_many_processes_give_the_same_report_and_import_the_library_once(here):
    write("lib.py", f"open({str(Path('imports.log').absolute())!r}, 'a').write('x')\ndef f(x): ...")
    for number in range(45):
        write(f"pages/{number}.rst", ".. py:function:: lib.f(y)\n\n甲,乙。\n")
    command = [
        sys.executable,
        "-m",
        "twindoc",
        "lint",
        "pages",
        "--package",
        "lib",
        "--no-cache",
        "--lang",
        "en",
    ]
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = subprocess.run([*command, "--jobs", "2"], capture_output=True, env=environment, check=False)
    assert Path("imports.log").read_text("utf-8") == "x"
    assert done.stdout.decode().splitlines() == here.run(*command[3:], "--jobs", "1").out.splitlines()
    assert done.stdout.count(b"signature/outdated") == 45


def test_rule_explains(here):
    assert "Wrong:\n\n    把Tensor" in here.run("rule", "spacing/missing").out
    assert "terms/typo" in here.run("rule").out
    assert here.run("rule", "spacng").status == 2
