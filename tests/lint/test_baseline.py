from pathlib import Path

import pytest

from tests.support import edit, write

OLD = "第一句很长很长,后面还有很长很长的内容在继续说明这件事情,最后结束。\n\n另一段,也有问题。\n"


@pytest.fixture
def baseline(here):
    write("a.rst", OLD)
    assert here.run("lint", "--write-baseline").status == 0
    return lambda *flags: [
        (each["line"], each["column"])
        for each in here.run("lint", "--format", "json", *flags).json["findings"]
    ]


def test_accepted_findings_survive_moving_and_edits_beside_them(here, baseline):
    write("a.rst", "新的开头。\r\n\r\n" + OLD.replace("另一段", "    改过的一段").replace("\n", "\r\n"))
    assert baseline() == []
    assert len(baseline("--no-baseline")) == 3
    assert "The baseline accepts 3." in here.run("lint").out


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [
        ("第一句", "第,一句", (1, 2)),
        ("后面还", "后面,还", (1, 11)),
        ("也有问题。\n", "也有问题。\n\n另一段,也有问题。\n", (5, 4)),
    ],
)
def test_one_new_fault_gives_one_finding(baseline, old, new, place):
    edit("a.rst", old, new)
    assert baseline() == [place]


def test_mending_one_does_not_excuse_another(baseline):
    edit("a.rst", "另一段,也有问题。", "另一段，没有问题。\n\n全新的,内容。")
    assert baseline() == [(5, 4)]


def test_pruning_drops_what_is_mended_and_accepts_nothing(here, baseline):
    edit("a.rst", "另一段,", "另一段，"), write("b.rst", "新的,问题。")
    assert "--prune-baseline drops 1" in here.run("lint").out
    assert baseline("--prune-baseline") == [(1, 3)]
    edit("a.rst", "另一段，", "另一段,")
    assert baseline() == [(3, 4), (1, 3)]


def test_a_partial_run_keeps_what_it_did_not_look_at(here, baseline):
    write("b.rst", "正文。")
    before = Path("twindoc-baseline.toml").read_text("utf-8")
    baseline("--prune-baseline", "--select", "spacing"), baseline("b.rst", "--prune-baseline")
    assert Path("twindoc-baseline.toml").read_text("utf-8") == before


def test_it_holds_from_any_folder(here, baseline, monkeypatch):
    write("twindoc.toml", ""), write("deep/x.txt", "")
    monkeypatch.chdir("deep")
    assert baseline() == []


def test_a_baseline_of_version_1_opens(here):
    write(
        "twindoc-baseline.toml",
        'version = 1\n[files."a.rst"]\n"punctuation/half-width" = ["ae8289-da836e-1928c2"]\n',
    )
    assert here.lint("甲,乙。", name="a.rst").rules == []
    edit("twindoc-baseline.toml", "version = 1", "version = 3")
    assert "twindoc-baseline.toml:1: this twindoc reads version 1 and 2" in here.run("lint").err


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("这是旧的句子.\n", "完全无关的新内容.\n"),
        ("![图](old.png)\n", "![图](new.png)\n"),
        ("见下面的图 ![图](old.png) 以及它的说明。\n", "见下面的图 ![图](new.png) 以及它的说明。\n"),
        ("返回一个Tensor。\n", "需要另一个Tab。\n"),
    ],
)
def test_a_new_fault_does_not_take_the_place_of_a_mended_one(here, old, new):
    write("index.md", old)
    here.run("lint", "--write-baseline")
    write("index.md", new)
    assert len(here.run("lint", "--format", "json").rules) == 1


def test_a_file_that_is_broken_already_can_be_accepted(here):
    write("twindoc.toml", 'source = "."'), write("zh/a.ipynb", "{"), write("zh/b.md", "甲。\n")
    assert here.run("check").status == 2
    assert here.run("check", "--write-baseline").status == 0
    outcome = here.run("check")
    assert outcome.status == 0 and "accepts as unreadable" in outcome.out
    write("zh/c.ipynb", "{")
    assert here.run("check").status == 2
    Path("zh/c.ipynb").unlink(), write("zh/a.ipynb", '{"cells": []}')
    here.run("check", "--prune-baseline")
    write("zh/a.ipynb", "{")
    assert here.run("check").status == 2
