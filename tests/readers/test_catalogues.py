"""Catalogues are read as msgfmt and Sphinx read them."""

import gettext
import io
import shutil
import subprocess
from itertools import product
from pathlib import Path

import pytest
from sphinx.transforms.i18n import parse_noqa

from tests.support import write
from twindoc.readers.catalogue import read_entries
from twindoc.text.source import Source

HEADER = """msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\nPlural-Forms: nplurals=2; plural=n != 1;\\n"

"""
ENDS = ["{}", "\\n{}", "{}\\n", "\\n{}\\n"]


def msgfmt(text):
    if not shutil.which("msgfmt"):
        pytest.skip("gettext is not installed")
    return subprocess.run(["msgfmt", "-c", "-o", "-", "-"], input=text.encode(), capture_output=True)


def assert_agrees_with_msgfmt(here, entry):
    rules = here.lint(HEADER + entry, "--select", "parity", name="a.po").rules
    assert set(rules) == ({"parity/placeholder"} if msgfmt(HEADER + entry).returncode else set()), entry


@pytest.mark.parametrize(
    "strings", ['"甲" ",乙。"', '"甲,""乙。"', '"" "甲"\n  "," "" "乙。" ', '"甲,"\t"乙\\" \\"丙。\\\\" ""']
)
def test_the_strings_of_a_line_are_joined_and_mended_in_place(here, strings):
    text = f'{HEADER}msgid "A, " "b."\nmsgstr {strings}\n'
    (entry,) = read_entries(Source(Path("a.po"), text))
    compiled = gettext.GNUTranslations(io.BytesIO(msgfmt(text).stdout))
    assert compiled.gettext(entry.text("msgid").text) == entry.text("msgstr").text
    mended = f'{HEADER}msgid "A, " "b."\nmsgstr {strings.replace(",", "，")}\n'
    write("a.po", text)
    here.run("lint", "--fix", "--select", "punctuation/half-width", "a.po")
    assert Path("a.po").read_text("utf-8") == mended


@pytest.mark.parametrize("strings", ['"甲" "乙', '"甲" 乙 "丙"', '"甲"乙"'])
def test_what_stands_between_strings_is_refused(here, strings):
    text = write("a.po", f'{HEADER}msgid "A."\nmsgstr {strings}\n').read_text("utf-8")
    assert msgfmt(text).returncode and "a.po:5" in here.run("lint", "a.po").err


@pytest.mark.parametrize(
    "flags",
    [
        "python-format, no-wrap",
        "no-wrap python-format",
        "possible-python-format",
        "no-python-format",
        "no-c-format, python-format",
        "python-format, no-python-brace-format",
        "no-python-format, python-format",
        "python-format, no-python-format",
        "fuzzy python-format",
        "python-format,fuzzy",
    ],
)
def test_flags_mean_what_they_mean_to_gettext(here, flags):
    assert_agrees_with_msgfmt(here, f'#, {flags}\nmsgid "Open %(name)s."\nmsgstr "打开 %(file)s。"\n')


@pytest.mark.parametrize("comment", ["#: a.py:1", "#: a.rst:1", "#: a.md:1", "#, no-c-format", "#, fuzzy"])
def test_the_sides_agree_on_a_leading_and_a_final_newline(here, comment):
    for ours, theirs in product(ENDS, repeat=2):
        entry = f'{comment}\nmsgid "{ours.format("Open it.")}"\nmsgstr "{theirs.format("打开它。")}"\n'
        assert_agrees_with_msgfmt(here, entry)


@pytest.mark.parametrize(
    "entry",
    [
        'msgid "打开它。\\n"\nmsgstr "Open it."',
        'msgid "打开它。\\n"\nmsgstr ""',
        '#: a.rst:1\nmsgid "x = 1\\ny = 2\\n"\nmsgstr "x = 1  # 甲\\ny = 2"',
        'msgctxt "Menu\\n"\nmsgid "Open"\nmsgstr "打开"',
        'msgid "File\\n"\nmsgid_plural "Files"\nmsgstr[0] "文件\\n"\nmsgstr[1] "文件\\n"',
        'msgid "File\\n"\nmsgid_plural "Files\\n"\nmsgstr[0] "文件\\n"\nmsgstr[1] ""',
        'msgid "File\\n"\nmsgid_plural "Files\\n"\nmsgstr[0] ""\nmsgstr[1] "文件"',
        '#~ msgid "Open\\n"\n#~ msgstr "打开"',
    ],
)
def test_newlines_count_in_every_entry_that_msgfmt_compiles(here, entry):
    assert_agrees_with_msgfmt(here, entry + "\n")


@pytest.mark.parametrize("mark", ["", "#noqa", " # noqa", "#  noqa ", " #NOQA", " #noqa too", r" \\#noqa"])
@pytest.mark.parametrize("sides", [("See :ref:`setup`.", "见下文。"), ("参见 :ref:`setup`。", "See below.")])
def test_noqa_lets_references_differ(here, sides, mark):
    text = f'#: a.rst:1\nmsgid "{sides[0]}"\nmsgstr "{sides[1]}{mark}"\n'
    _, is_marked = parse_noqa(sides[1] + mark)
    assert bool(here.lint(text, "--select", "parity/reference", name="a.po").rules) != is_marked


@pytest.mark.parametrize("translation", ["参见 :ref:`setup`#noqa", "参见下文# noqa"])
def test_noqa_is_neither_markup_nor_prose(here, translation):
    text = f'#: a.rst:1\nmsgid "See :ref:`setup`"\nmsgstr "{translation}"\n'
    assert here.lint(text, name="a.po").rules == []
