"""What the terminal shows, and standard input."""

import io
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import SCALE, dedent, edit, write


def test_fixes_in_one_phrase_are_shown_once(here):
    write("a.rst", "即NCHW格式的4-D，其中N。\n")
    assert here.run("lint").out == dedent("""
        a.rst:1:1: error spacing/missing: put a space between Chinese and Latin text or digits (3 places)
             1 | 即NCHW格式的4-D，其中N。
               | ^^^  ^^^  ^^^
           fix | 即 NCHW 格式的 4-D，其中N。

        a.rst:1:14: error spacing/missing: put a space between Chinese and Latin text or digits
             1 | 即NCHW格式的4-D，其中N。
               |                    ^^^
           fix | 即NCHW格式的4-D，其中 N。

        4 errors and 0 warnings in 1 file. --fix mends 4.
        """)
    assert len(here.run("lint", "--format", "json").rules) == 4


def test_each_rule_in_a_phrase_keeps_its_headline(here):
    write("a.rst", "输入x,输出。\n")
    *headlines, _, _, fixed = here.run("lint").out.split("\n\n")[0].split("\n")
    assert [line.split()[2] for line in headlines] == ["spacing/missing:", "punctuation/half-width:"]
    assert fixed == "   fix | 输入 x，输出。"


def test_statistics(here):
    write("a.rst", "甲x乙 ，丙。\n\n.. image:: no.png\n")
    outcome = here.run("lint", "--statistics")
    assert outcome.status == 1
    assert outcome.out == dedent("""
        findings  --fix  unsafe  level    rule
               2      2       0  error    spacing/missing
               1      0       0  error    markup/missing-image
               1      1       0  warning  spacing/stray

        3 errors and 1 warning in 1 file. --fix mends 3.
        """)
    assert here.run("lint", "--statistics", "--format", "json").status == 2


def test_colour_is_for_a_terminal_that_wants_it(here, monkeypatch):
    write("a.rst", "甲,乙。\n")
    plain, data = here.run("lint").out, here.run("lint", "--format", "json").out
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm"), monkeypatch.setenv("NO_COLOR", "")
    bright = here.run("lint").out
    assert "\x1b[31merror\x1b[0m" in bright and "\x1b[32mfix | 甲，乙。\x1b[0m" in bright
    assert re.sub(r"\x1b\[\d+m", "", bright) == plain != bright
    assert "\x1b[31m错误\x1b[0m" in here.run("lint", "--lang", "zh").out
    assert here.run("lint", "--format", "json").out == data
    monkeypatch.setenv("NO_COLOR", "1")
    assert here.run("lint").out == plain


def test_a_failed_example_gets_colour_too(here, monkeypatch):
    edit(write("lib.py", SCALE), "    6\n", "    7\n")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm"), monkeypatch.setenv("NO_COLOR", "")
    out = here.run("examples", "lib.py", "--package", "lib").out
    assert "\x1b[31mfailed\x1b[0m" in out and "\x1b[32m      + 6\x1b[0m" in out


@pytest.fixture
def piped(here, monkeypatch):
    def run(text, *flags, name="docs/a.rst"):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        return here.run("lint", "-", "--stdin-filename", name, *flags)

    return run


def test_input_is_linted_as_its_file_would_be(here, piped):
    write("docs/twindoc.toml", '[lint]\nignore = ["spacing"]')
    write("docs/a.rst", "甲,乙x。\n")
    here.run("lint", "docs", "--write-baseline")
    text = "甲,乙x。\n\n丙;丁。\n"
    given = piped(text)
    assert Path("docs/a.rst").read_text("utf-8") == "甲,乙x。\n"
    assert given == here.run("lint", write("docs/a.rst", text))
    assert "1 error " in given.out and "accepts 1" in given.out


def test_a_label_counts_as_the_input_has_it(piped):
    write("conf.py", ""), write("docs/a.rst", ".. _old:\n\n标题\n====\n")
    outcome = piped(".. _new:\n\n标题\n====\n\n见 :ref:`new` 和 :ref:`old`。\n", "--format", "json")
    assert [each["message"] for each in outcome.json["findings"]] == ["no page has the label old"]


def test_fixed_input_is_printed_and_the_report_goes_aside(piped):
    outcome = piped("甲,乙。\n\n.. image:: no.png\n", "--fix")
    assert (outcome.status, outcome.out) == (1, "甲，乙。\n\n.. image:: no.png\n")
    assert "markup/missing-image" in outcome.err and not Path("docs").exists()
    assert "+甲，乙。" in piped("甲,乙。\n", "--diff").out


@pytest.mark.parametrize(
    ("settings", "name", "status", "said"),
    [
        ("", "a.py", 2, "a.py:1:"),
        ("", "a.txt", 2, "files are read"),
        ("nonsense = 1", "a.rst", 2, "nonsense"),
        ('package = "absent"', "a.rst", 2, "no module named absent"),
        ('exclude = ["a.rst"]', "a.rst", 0, "excluded by the settings"),
    ],
)
def test_input_that_is_not_fixed_comes_back_whole(piped, settings, name, status, said):
    write("twindoc.toml", settings)
    outcome = piped("甲,乙。(\n", "--fix", name=name)
    assert (outcome.status, outcome.out, said in outcome.err) == (status, "甲,乙。(\n", True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_input_keeps_its_encoding_and_line_ends(here, encoding):
    command = [sys.executable, "-m", "twindoc", "lint", "-", "--stdin-filename", "a.md", "--fix"]
    done = subprocess.run(command, input="输入,输出。\r\n".encode(encoding), capture_output=True, check=False)
    assert done.stdout == "输入，输出。\r\n".encode(encoding)


@pytest.mark.parametrize(
    "arguments",
    [["-"], ["-", "b.rst", "--stdin-filename", "a.rst"], ["--stdin-filename", "a.rst", "--write-baseline"]],
)
def test_a_muddled_request_for_input_is_refused(here, arguments):
    outcome = here.run("lint", *arguments)
    assert (outcome.status, "standard input" in outcome.err) == (2, True)
