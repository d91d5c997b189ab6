import json
from pathlib import Path

import pytest

from tests.support import dedent, write

COMMA = "punctuation/half-width"
CORPUS = Path(__file__).parents[1] / "lint/corpus"


def test_a_fix_takes_the_underline_and_the_table_along(editor):
    tab = editor.open("a.rst", "甲x\n===\n\n+-------+\n| 丙,丁 |\n+-------+\n")
    tab.act("甲", "Fix").act("丙", "Fix")
    assert tab.text == "甲 x\n====\n\n+--------+\n| 丙，丁 |\n+--------+\n"
    assert tab.rules == []


def test_a_fix_that_could_change_the_meaning_says_so(editor):
    tab = editor.open("a.rst", "在 gpu 上,运行。\n")
    unsafe, safe = (next(iter(tab.actions(words, ["quickfix"]).values())) for words in ("gp", "上"))
    assert ("meaning" in unsafe.title, unsafe.is_preferred, safe.is_preferred) == (True, None, True)
    (action,) = tab.actions("在", ["source.fixAll"]).values()
    assert tab.apply(action).text == "在 gpu 上，运行。\n"
    assert tab.actions("在", ["source.fixAll"]) == {}


@pytest.mark.parametrize("name", ["pool2d_cn.rst", "guide_cn.rst"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_fixing_all_gives_what_lint_writes(editor, here, name, end):
    text = (CORPUS / name).read_text("utf-8").replace("\n", end)
    tab = editor.open(write(name, text))
    assert tab.act("", "Apply all").text == here.fixed(text, name=name) != text


RST, MD, PO = (form.format(f"twindoc: ignore {COMMA}") for form in (".. {}", "<!-- {} -->", "# {}"))
SILENCED = {
    "paragraph.rst": "丙;丁。\n\n«{RST}\n\n»甲,乙。\n",
    "note.rst": ".. note::\n\n   丙;丁。\n\n   «{RST}\n\n   »甲,乙。\n",
    "list.rst": "丙;丁。\n\n«{RST}\n\n»- 一。\n- 甲,乙。\n",
    "table.rst": "丙;丁。\n\n«{RST}\n\n»+-------+\n| 甲,乙 |\n+-------+\n",
    "title.rst": "丙;丁。\n\n«{RST}\n\n»甲,乙\n=====\n",
    "paragraph.md": "丙;丁。\n\n«{MD}\n\n»甲,乙。\n",
    "list.md": "丙;丁。\n\n«{MD}\n\n»- 一。\n  - 甲,乙。\n- 二。\n",
    "a.po": 'msgid "c"\nmsgstr "丙;丁"\n\n«{PO}\n»#: a.rst:1\nmsgid "a"\nmsgstr ""\n"甲,乙"\n',
    "body.py": 'def f():\n    """丙;丁。\n\n    «{RST}\n\n    »甲,乙。\n    """\n',
}


@pytest.mark.parametrize("name", SILENCED)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_silencing_covers_that_place_alone(editor, name, end):
    marked = SILENCED[name].format(RST=RST, MD=MD, PO=PO).replace("\n", end)
    tab = editor.open(name, marked.partition("«")[0] + marked.partition("»")[2])
    assert tab.act("甲", f"Ignore {COMMA} here").text == marked.replace("«", "").replace("»", "")
    assert [tab.covered(each.range) for each in tab.diagnostics] == [";"]


def test_silencing_in_a_notebook(editor):
    cell = {"cell_type": "markdown", "source": ["甲,乙。"]}
    tab = editor.open("a.ipynb", json.dumps({"cells": [cell]}, ensure_ascii=False))
    assert json.loads(tab.act("甲", "Ignore").text)["cells"][0]["source"] == [f"{MD}\n\n甲,乙。"]
    (tab,) = editor.open_notebook("b.ipynb", [("markdown", "甲,乙。")])
    assert tab.act("甲", "Ignore").text == f"{MD}\n\n甲,乙。"


def test_on_saving_a_notebook_each_cell_is_fixed_by_itself(editor):
    cells = [("markdown", "甲,乙。"), ("python", "# 甲,乙"), ("markdown", "丙。"), ("markdown", "丁;戊。")]
    tabs = editor.open_notebook("a.ipynb", cells)
    offers = [list(tab.actions("", ["source.fixAll"]).values()) for tab in tabs]  # all before any edit
    assert list(map(len, offers)) == [1, 0, 0, 1]
    for tab, own in zip(tabs, offers, strict=True):
        for action in own:
            assert len(action.edit.document_changes) == 1
            tab.apply(action)
    assert [tab.text for tab in tabs] == ["甲，乙。", "# 甲,乙", "丙。", "丁；戊。"]


def test_any_cell_offers_to_fix_the_whole_notebook(editor):
    kind = "notebook.source.fixAll.twindoc"
    assert kind in editor.capabilities.code_action_provider.code_action_kinds
    first, *others = editor.open_notebook(
        "a.ipynb", [("markdown", text) for text in ("甲。", "乙,丙。", "丁;戊。")]
    )
    (action,) = first.actions("", ["notebook.source.fixAll"]).values()
    assert action.kind == kind
    assert [tab.apply(action).text for tab in others] == ["乙，丙。", "丁；戊。"]
    assert editor.open("a.md", "乙,丙。").actions("", [kind]) == {}


def test_no_comment_parts_a_label_from_its_title(editor):
    tab = editor.open("a.rst", ".. _a:\n\n甲,乙\n=====\n\n正文。\n")
    assert tab.act("甲", f"Ignore {COMMA} in this file").text.endswith(
        f"正文。\n\n.. twindoc: ignore-file {COMMA}\n"
    )


def test_no_comment_becomes_a_docstring_s_summary(editor):
    tab = editor.open("a.py", 'def f():\n    """甲,乙。"""\n')
    assert tab.act("甲", f"Ignore {COMMA} in this docstring").text == dedent(f'''
        def f():
            """甲,乙。

            .. twindoc: ignore-file {COMMA}"""
        ''')
