import importlib.util
import json
import subprocess
import sys
from pathlib import Path

import pytest
from lsprotocol import types

from tests.review.reviewer import MENDED, TYPO, reviewed, twins
from tests.server.editor import Editor, Tab
from tests.support import SCALE, edit, write

COMMA = "punctuation/half-width"
CORPUS = Path(__file__).parents[1] / "lint/corpus"
NOTEBOOK = json.dumps({"cells": [{"cell_type": "markdown", "source": ["甲,乙。"]}]}, indent=1)
OTHERS = {"a.md": "# 标题\n\n甲,乙。\n", "a.po": 'msgid "a, b"\nmsgstr "甲,乙"\n', "a.ipynb": NOTEBOOK}
FILES = {file.name.removesuffix(".txt"): file.read_text("utf-8") for file in CORPUS.iterdir()} | OTHERS
PAGE = ".. py:function:: lib.scale(x, factor=3)\n\n甲,乙。\n"


def of_page(tab):
    return [each for each in tab.diagnostics if each.code in (COMMA, "signature/outdated", None)]


def page_comes_to(tab, *rules):
    tab.editor.wait(lambda: [each.code for each in of_page(tab)] == [*rules])
    return True


@pytest.mark.parametrize("name", sorted(FILES))
def test_it_finds_what_lint_finds(editor, here, name):
    for other, text in FILES.items():
        write(other, text)
    expected = here.run("lint", name, "--format", "json").json["findings"]
    write(name, "")
    found = [
        (each.range.start.line + 1, each.range.start.character + 1, each.code, each.severity.name.lower())
        for each in editor.open(name, FILES[name]).diagnostics
    ]
    assert found == [(each["line"], each["column"], each["rule"], each["severity"]) for each in expected]
    assert found or name == "guide_en.rst"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_positions_follow_the_encoding(here, encoding):
    editor = Editor(Path.cwd(), encoding)
    assert editor.capabilities.position_encoding == encoding
    tab = editor.open("a.md", "\ufeff𠮷😀甲;乙。\r\n\r\n丙\u2028丁\f戊。\r\n\r\n😀𠮷野家。\r\n")
    tab.replace("𠮷野", "𠮷,野")
    assert [tab.covered(each.range) for each in tab.diagnostics if each.code == COMMA] == [";", ","]
    assert tab.act("𠮷,", "Fix").act("甲;", "Fix").text.count("\r\n") == 5
    assert tab.text.startswith("\ufeff𠮷😀甲；乙。") and tab.text.endswith("😀𠮷，野家。\r\n")
    assert editor.quit() == 0


def test_closing_takes_the_findings_away(editor):
    tab = editor.open("a.rst", "甲,乙。")
    assert tab.rules == [COMMA]
    tab.close()
    assert tab.comes_to()


def test_the_last_keystroke_wins_and_outdated_ones_are_dropped(editor):
    tab = editor.open("a.rst", "开头。\n\n" + "".join(f"第 {n} 段。\n\n" for n in range(1500)))
    for number in range(50):
        tab.replace("开", f"开 {number} 次")
    assert tab.replace("开", "开,").rules == [COMMA]
    versions = [each.version for each in editor.published if each.uri == tab.uri]
    assert versions == sorted(versions) and len(versions) < 40


def test_each_file_goes_by_its_own_project(editor, here):
    write("inner/twindoc.toml", 'exclude = ["old"]\n[lint]\nignore = ["spacing"]')
    write("inner/a.rst", "甲,乙x。\n")
    here.run("lint", "inner", "--write-baseline")
    assert editor.open("a.rst", "甲,乙x。\n").rules == [COMMA, "spacing/missing"]
    assert editor.open("inner/old/a.rst", "甲,乙x。\n").rules == []
    tab = editor.open("inner/a.rst")
    assert tab.rules == []
    assert [tab.covered(each.range) for each in tab.replace("甲", "丙;丁。\n\n甲").diagnostics] == [";"]


def test_the_encoding_on_disk_is_reported(editor):
    write("a.rst", "输入和输出。".encode("gb18030"))
    assert editor.open("a.rst", "输入和输出。").rules == ["markup/encoding"]


def test_broken_python_keeps_its_findings(editor):
    tab = editor.open("a.py", 'def f():\n    """甲,乙。"""\n')
    assert tab.rules == [COMMA]
    for typed in ("x = (\n", "\n\n"):
        assert [tab.covered(each.range) for each in tab.replace("def", f"{typed}def").diagnostics] == [","]
    assert tab.actions("甲") == {}
    assert tab.replace("(", "1").replace(",", "，").rules == []


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("a.py", "\ndef (", "invalid syntax"),
        ("a.po", '\nmsgid "', "check its quotes"),
        ("a.ipynb", "{\n,", "JSON"),
    ],
)
def test_what_cannot_be_read_says_why(editor, name, text, said):
    (diagnostic,) = editor.open(name, text).diagnostics
    assert (diagnostic.range.start.line, said in diagnostic.message) == (1, True)


def test_it_notices_the_settings_the_glossary_and_the_baseline(editor, here):
    write("terms.toml", "version = 1")
    tab = editor.open(write("a.rst", "甲,内存。\n"))
    assert tab.rules == [COMMA]
    write("twindoc.toml", "nonsense = 1")
    assert tab.comes_to(None) and "nonsense" in tab.diagnostics[0].message
    write("twindoc.toml", 'glossaries = ["terms.toml"]')
    assert tab.comes_to(COMMA)
    here.run("lint", "--write-baseline")
    assert tab.comes_to()
    write("terms.toml", 'version = 1\n[wording]\n"存储" = ["内存"]')
    assert tab.comes_to("terms/wording")


def test_it_notices_a_twin_saved_or_not(editor):
    tab = editor.open(write("zh/a.rst", "标题\n====\n\n正文。\n"))
    assert tab.rules == []
    write("en/a.rst", "Title\n=====\n\nText.\n\n.. math:: y = x\n")
    assert tab.comes_to("parity/formula")
    twin = editor.open("en/a.rst").replace(".. math:: y = x\n", "")
    assert tab.comes_to()
    twin.close()
    assert tab.comes_to("parity/formula")


def test_it_notices_labels_saved_or_not(editor):
    write("conf.py", "")
    tab = editor.open("a.rst", "见 :ref:`here` 和 :ref:`there`。\n")
    assert tab.rules == ["markup/dead-reference"] * 2
    assert tab.replace("见", ".. _here:\n\n标题\n====\n\n见").rules == ["markup/dead-reference"]
    write("b.rst", ".. _there:\n\n标题\n====\n")
    assert tab.comes_to()


def test_the_page_does_not_wait_for_the_library(editor):
    gate = Path("gate").absolute()
    write("twindoc.toml", 'package = "lib"')
    write("lib.py", f"import os, time\nwhile not os.path.exists({str(gate)!r}): time.sleep(0.01)\n{SCALE}")
    tab = editor.open("a.rst", PAGE)
    silenced = editor.open("b.rst", f".. twindoc: ignore-file signature/outdated\n\n{PAGE}")
    assert page_comes_to(tab, COMMA) and page_comes_to(tab.replace(",乙", "，乙"))
    assert "markup/unused-suppression" not in silenced.rules
    write(gate, "")
    assert page_comes_to(tab, "signature/outdated")
    edit("lib.py", "factor=2", "factor=3")
    assert page_comes_to(tab)


@pytest.mark.parametrize(
    ("code", "said"),
    [("import os; os._exit(7)", "status 7"), ("1 / 0", "ZeroDivisionError"), (None, "no module")],
)
def test_a_broken_library_is_reported_and_may_recover(editor, code, said):
    if code is None and importlib.util.find_spec("lib"):
        pytest.skip("Python's own folder has a lib, as on Windows")
    write("twindoc.toml", 'package = "lib"')
    write("lib.py" if code else "other.py", code or "")
    tab = editor.open("a.rst", PAGE)
    assert page_comes_to(tab, COMMA, None) and said in of_page(tab)[-1].message
    write("lib.py", SCALE)
    editor.call(types.TEXT_DOCUMENT_DID_SAVE, types.DidSaveTextDocumentParams(tab.name))
    assert page_comes_to(tab, "signature/outdated", COMMA)


def test_a_crash_stops_neither_the_server_nor_other_files(here):
    write(
        "faulty.py",
        "import sys\n"
        "from twindoc.commands import main\n"
        "from twindoc.lint.engine.rule import rule\n"
        "from twindoc.server import protocol\n"
        "rule('markup/faulty')(lambda context: [1 / 0] if '坏' in context.document.prose else [])\n"
        "protocol.hover = lambda *_, **__: 1 / 0\n"
        "sys.exit(main())\n",
    )
    editor = Editor(Path.cwd(), command=(sys.executable, "faulty.py", "lsp"))
    tab = editor.open("a.rst", "甲,坏。")
    assert COMMA in tab.rules and any("ZeroDivisionError" in each.message for each in tab.diagnostics)
    assert tab.replace("坏", "乙").rules == [COMMA]
    with pytest.raises(Exception, match="ZeroDivisionError"):
        tab.hover("甲")
    assert tab.act("甲", "Fix").rules == []
    assert editor.quit() == 0


def test_a_notebook_is_linted_cell_by_cell(editor, here):
    cells = [
        ("markdown", '# 标题\n\n"𠮷"甲,乙。\n'),
        ("python", "# 甲,乙"),
        ("markdown", ""),
        ("markdown", "丙。"),
    ]
    first, code, empty, last = editor.open_notebook("a.ipynb", cells)
    assert [first.covered(each.range) for each in first.diagnostics if each.code == COMMA] == [","]
    assert code.rules == empty.rules == last.rules == []
    assert last.replace("丙", "丙\r\n丁;戊").act("丁", "Fix").text == "丙\r\n丁；戊。"
    added = Tab(editor, "cell:new", "己,庚。", "markdown", first.notebook)
    splice = types.NotebookCellArrayChange(0, 1, [added.cell])
    structure = types.NotebookDocumentCellChangeStructure(splice, [added.item], [first.name])
    editor.change_cells(first.notebook, structure=structure)
    first.version = None
    assert added.rules == [COMMA] and first.comes_to()


def test_a_cell_s_escapes_shift_no_finding(editor):
    (tab,) = editor.open_notebook("a.ipynb", [("markdown", '`"\\u4e00\t\x1b`\r\n\r\n𠮷甲,乙。\n')])
    assert [tab.covered(each.range) for each in tab.diagnostics if each.code == COMMA] == [","]
    assert tab.act("甲", "Fix").text.endswith("`\r\n\r\n𠮷甲，乙。\n")


def test_a_notebook_goes_by_the_baseline_of_its_file(editor, here):
    cell = {"cell_type": "markdown", "metadata": {}, "source": ["甲,乙。\n", "\n", "丙。"]}
    write("a.ipynb", json.dumps({"cells": [cell]}, ensure_ascii=False, indent=1))
    here.run("lint", "--write-baseline")
    (tab,) = editor.open_notebook("a.ipynb", [("markdown", "甲,乙。\n\n丙;丁。")])
    assert [tab.covered(each.range) for each in tab.diagnostics] == [";"]


def test_lint_does_without_pygls(here):
    write("a.rst", "甲。")
    code = "import sys; from twindoc.commands import main; main(['lint']); sys.exit('pygls' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_verdict_comes_and_goes_with_its_passage(editor, here):
    tab = editor.open(str(twins()))
    reviewed(here, TYPO)
    assert tab.comes_to("review/fault")
    assert tab.act("相当", "Fix").text == f"{MENDED}\n" and tab.rules == []
