"""Stale sentences of pages, and the entries of catalogues."""

from itertools import permutations
from pathlib import Path
from random import Random

import pytest

from tests.support import SCALE, dedent, edit, translate, write
from twindoc.language.sentences import sentences
from twindoc.translate.fill.revisions import stale_scopes

ENGLISH = """The program reads the file. It checks every line. Errors stop the build.

The server listens on a port.
"""
CHINESE = """程序读取文件。它会
检查每一行。遇到错误就停止构建。

服务器监听一个端口。
"""
SCRIPT = {
    "It checks every word.": "它会检查每个单词。",
    "Warnings are printed.": "警告会打印出来。",
    "Usage": "用法",
}


@pytest.fixture(params=["rst", "md"])
def pages(request, here, server):
    title = "{}\n=======\n\n" if request.param == "rst" else "# {}\n\n"
    server.script = dict(SCRIPT)
    english = write(f"docs/en/a.{request.param}", title.format("Install") + ENGLISH)
    chinese = write(f"docs/zh/a.{request.param}", title.format("安装") + CHINESE)
    here.run("accept")
    return english, chinese


def row(here):
    return here.run("status", "--format", "json").json["pages"][-1]


@pytest.mark.parametrize(
    ("old", "new", "chinese_old", "chinese_new"),
    [
        ("every line", "every word", "它会\n检查每一行。", "它会检查每个单词。"),
        ("Install", "Usage", "安装", "用法"),
        ("build.", "build. Warnings are printed.", "构建。", "构建。警告会打印出来。"),
        ("The server", "Warnings are printed. The server", "服务器", "警告会打印出来。服务器"),
        ("build.\n", "build.\n\nWarnings are printed.\n", "构建。\n", "构建。\n\n警告会打印出来。\n"),
        ("The program", "Warnings are printed.\n\nThe program", "程序", "警告会打印出来。\n\n程序"),
    ],
)
def test_only_the_stale_sentence_is_redone(here, server, pages, old, new, chinese_old, chinese_new):
    english, chinese = pages
    wanted = chinese.read_text("utf-8").replace(chinese_old, chinese_new)
    edit(english, old, new)
    outcome = here.run("translate")
    assert (outcome.status, chinese.read_text("utf-8")) == (0, wanted), outcome.out
    assert set(server.asked) <= set(SCRIPT) and row(here)["state"] == "unreviewed"
    here.run("translate")
    assert chinese.read_text("utf-8") == wanted
    here.run("accept")
    assert row(here)["state"] == "current"


def test_what_cannot_be_redone_keeps_its_chinese_and_stays_stale(here, server, pages):
    english, chinese = pages
    edit(english, "every line", "every word"), edit(english, "a port", "two sockets")
    assert here.run("translate").status == 1
    assert "每个单词" in chinese.read_text("utf-8") and "服务器监听一个端口。" in chinese.read_text("utf-8")
    assert [line[0] for line in row(here)["changes"]["Install"]] == ["-", "+"]
    edit(chinese, "每个单词", "各个单词")
    server.script["The server listens on two sockets."] = "服务器监听两个套接字。"
    assert here.run("translate").status == 0
    assert "各个单词" in chinese.read_text("utf-8") and "两个套接字" in chinese.read_text("utf-8")


@pytest.mark.parametrize(
    ("old", "new", "chinese_old", "chinese_new"),
    [
        ("every line", "every word", "检查每一行", "检查每一个单词"),
        ("build.", "build. Warnings are printed.", "构建。", "构建。还会打印警告。"),
    ],
)
def test_what_a_person_has_already_redone_is_kept(here, server, pages, old, new, chinese_old, chinese_new):
    english, chinese = pages
    edit(english, old, new), edit(chinese, chinese_old, chinese_new)
    wanted = chinese.read_text("utf-8")
    assert "someone seems to have updated" in here.run("translate").out
    assert (chinese.read_text("utf-8"), server.asked) == (wanted, [])


def test_a_sentence_that_says_two_is_redone_whole(here, server, pages):
    english, chinese = pages
    edit(chinese, "文件。它会\n", "文件，并")
    edit(english, "every line", "every word")
    server.script = {"The program reads the file. It checks every word.": "程序读取文件，并检查每个单词。"}
    here.run("translate")
    assert "\n程序读取文件，并检查每个单词。遇到" in chinese.read_text("utf-8")


def test_a_sentence_that_says_more_than_its_english_is_kept(here, server, pages):
    english, chinese = pages
    edit(chinese, "检查每一行。", "检查每一行，国内用户请先配置镜像地址和代理。")
    edit(english, "every line", "every word")
    assert here.run("translate").status == 1
    assert "国内用户" in chinese.read_text("utf-8")


def test_a_new_item_is_left_to_a_person(here, server, pages):
    english, chinese = pages
    edit(english, "port.\n", "port.\n\n- Warnings are printed.\n")
    assert "add it by hand" in here.run("translate").out
    assert chinese.read_text("utf-8").endswith(CHINESE) and row(here)["state"] == "stale"


def test_a_record_of_version_1_is_carried_over(here, server):
    server.script = SCRIPT
    write("docs/en/a.rst", ENGLISH.replace("line", "word").replace("a port", "sockets"))
    page = write("docs/zh/a.rst", CHINESE)
    write("accepted/docs/zh/a.toml", f'version = 1\n\n[english]\n"top" = "{" ".join(ENGLISH.split())}"\n')
    here.run("translate")
    assert "每个单词" in page.read_text("utf-8")
    assert row(here)["changes"] == {
        "top": ["- The server listens on a port.", "+ The server listens on sockets."]
    }


def test_a_docstring_s_parts_are_redone_where_they_stand(here, server):
    write("lib/__init__.py", SCALE), edit("twindoc.toml", "[", 'package = "lib"\n[')
    write("docs/zh/index.rst", "首页\n====\n"), write("docs/en/index.rst", "Home\n====\n")
    here.run("new", "lib.scale"), translate(), here.run("accept")
    page = Path("docs/zh/lib/scale.rst")
    wanted = (
        page.read_text("utf-8")
        .replace("输入。", "要相乘的数字。")
        .replace("``2``", "``3``")
        .replace("=2", "=3")
    )
    for old, new in ("The input.", "The number to multiply."), ("Default: 2", "Default: 3"), ("=2", "=3"):
        edit("lib/__init__.py", old, new)
    edit("lib/__init__.py", "y = f x", "y = x f"), edit(page, "=2", "=3")
    server.script = {"The number to multiply.": "要相乘的数字。"}
    outcome = here.run("translate")
    assert (page.read_text("utf-8"), server.asked) == (wanted, ["The number to multiply."]), outcome.out
    assert set(row(here)["changes"]) == {"lib.scale: signature", "lib.scale: description"}


CATALOGUE = dedent(r"""
    #, fuzzy
    msgid ""
    msgstr "Language: zh_CN\n"

    #: ../a.rst:1
    msgid "The server listens on a port."
    msgstr ""
    "服务器监听"
    "一个端口。"

    # A note.
    #: ../a.rst:3
    #, fuzzy, python-format
    #| msgid "The program reads %(name)s. It checks every line."
    msgid ""
    "The program reads %(name)s. "
    "It checks every word."
    msgstr "程序会读取 %(name)s。它会检查每一行。"

    msgid "Delete \"{name}\"?\n"
    msgstr ""

    msgid "%d file"
    msgid_plural "%d files"
    msgstr[0] ""

    #~ msgid "Gone."
    #~ msgstr ""
    """)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_catalogue(here, server, line_end):
    write("docs/a.rst", "The server listens on a port.\n")
    file = write("locale/zh_CN/LC_MESSAGES/a.po", CATALOGUE.replace("\n", line_end))
    here.run("accept")
    server.script = SCRIPT | {'Delete "<x1/>"?': "删除“<x1/>”？", "<x1/> files": "<x1/> 个文件"}
    outcome = here.run("translate")
    wanted = (
        CATALOGUE.replace("fuzzy, python", "python")
        .replace('#| msgid "The program reads %(name)s. It checks every line."\n', "")
        .replace("检查每一行", "检查每个单词")
        .replace('?\\n"\nmsgstr ""', '?\\n"\nmsgstr "删除“{name}”？\\n"')
        .replace('[0] ""', '[0] "%d 个文件"')
    )
    assert file.read_bytes().decode() == wanted.replace("\n", line_end), outcome.out
    assert row(here)["state"] == "unreviewed"
    here.run("accept")
    assert row(here)["state"] == "current"


def test_after_msgmerge_the_record_tells_what_an_entry_was(here, server):
    old, new = (
        "The program reads the file. It checks every line.",
        "The program reads the file. It checks every word.",
    )
    write("docs/a.rst", f"{old}\n")
    file = write(
        "locale/zh_CN/LC_MESSAGES/a.po", f'msgid "{old}"\nmsgstr "程序会读取文件。它会检查每一行。"\n'
    )
    here.run("accept")
    edit("docs/a.rst", old, new), edit(file, f'msgid "{old}', f'#, fuzzy\nmsgid "{new}')
    assert (here.run("translate").status, "fuzzy" in file.read_text("utf-8")) == (1, True)
    server.script = SCRIPT
    here.run("translate")
    assert file.read_text("utf-8") == f'msgid "{new}"\nmsgstr "程序会读取文件。它会检查每个单词。"\n'
    assert row(here)["state"] == "unreviewed"


def test_a_catalogue_into_english_is_left_alone(here, server):
    write("docs/a.rst", "程序读取文件。\n")
    for language in ("en", "zh_CN"):
        write(f"locale/{language}/LC_MESSAGES/a.po", 'msgid "用 twindoc 读取文件。"\nmsgstr ""\n')
    assert (here.run("translate").status, server.asked) == (0, [])


@pytest.mark.parametrize("gives_up", [0, 0.3])
@pytest.mark.parametrize("seed", range(40))
def test_each_new_sentence_is_written_once_and_only_what_is_given_up_stays_stale(seed, gives_up):
    random = Random(seed)

    def page():
        texts = [f"{word * 5} said {number}." for number, word in enumerate("ABCDEFGH")]
        lines = "".join(text + random.choice(" \n") for text in texts if random.random() < 0.8)
        return {random.choice("xy"): lines.strip(), "z": "The end."}

    def left():
        return [(scope, each) for scope in stale_scopes(accepted, english) for each in scope.revisions()]

    def texts(parts):
        return [each for text in parts.values() for each in sentences(text.replace("\n", " "))]

    accepted, english, given_up, written = page(), page(), 0, []
    new = set(texts(english)) - set(texts(accepted))
    while todo := left()[given_up:]:
        scope, revision = todo[0]
        if random.random() < gives_up:
            given_up += 1
        else:
            written += scope.new[revision.new.start : revision.new.stop]
            accepted = scope.settled(accepted, revision)
    pending = [scope.new[index] for scope, revision in left() for index in revision.new]
    assert sorted(each.text for each in written + pending) == sorted(new)
    assert bool(left()) == bool(given_up)
    assert (texts(accepted) == texts(english)) == (not given_up)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (" Errors stop the build.", ""),
        ("\nThe server listens on a port.\n", ""),
        ("every line. Errors stop the build.", "every word."),
    ],
)
def test_chinese_whose_english_has_gone_is_reported_and_left(here, pages, old, new):
    english, chinese = pages
    before = chinese.read_bytes()
    edit(english, old, new)
    outcome = here.run("translate")
    assert (outcome.status, chinese.read_bytes(), row(here)["state"]) == (1, before, "stale")
    assert "its English has gone" in outcome.out


@pytest.mark.parametrize("names", [("zh/a.md", "en/a.md"), ("a_cn.md", "a_en.md")])
def test_a_page_whose_english_was_renamed_is_left_whole(here, names):
    write("twindoc.toml", "")
    chinese, english = write(names[0], CHINESE), write(names[1], ENGLISH)
    here.run("accept")
    english.rename(english.with_stem(f"other-{english.stem}"))
    outcome = here.run("translate")
    assert (outcome.status, chinese.read_text("utf-8")) == (1, CHINESE)
    assert "orphan" in here.run("status").out.split()[0]


STEPS = {
    "First create a virtual environment.": "首先创建一个\n虚拟环境。",
    "Then install the `lib` package.": "然后安装 `lib` 包。",
    "You need Python 3.10 or a later version.": "需要 Python 3.10 或更高版本。",
    "Finally check the version number.": "最后检查版本号。",
}


@pytest.mark.parametrize("order", list(permutations(STEPS))[1:])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_paragraphs_follow_their_english(here, order, line_end):
    def text(paragraphs):
        return ("\n\n".join(paragraphs) + "\n").replace("\n", line_end)

    write("twindoc.toml", ""), write("en/a.md", text(STEPS))
    page = write("zh/a.md", text(STEPS.values()))
    here.run("accept")
    write("en/a.md", text(order))
    outcome = here.run("translate")
    assert (outcome.status, page.read_bytes().decode()) == (0, text(map(STEPS.get, order))), outcome.out


def test_paragraphs_do_not_move_without_their_heading(here):
    def text(*sections):
        return "".join(f"## {title}\n\n" + "\n\n".join(body) + "\n\n" for title, body in sections)

    en, zh = list(STEPS), list(STEPS.values())
    write("twindoc.toml", ""), write("en/a.md", text(("Install", en[:2]), ("Version", en[2:])))
    page = write("zh/a.md", before := text(("安装", zh[:2]), ("版本", zh[2:])))
    here.run("accept")
    write("en/a.md", text(("Version", en[2:]), ("Install", en[:2])) + "Warnings are printed.\n")
    assert (here.run("translate").status, page.read_text("utf-8")) == (1, before)


def test_a_translator_s_sentence_stays_in_a_fuzzy_entry(here):
    write("twindoc.toml", ""), write("a.rst", "Text.\n")
    entry = (
        'msgid "It reads the file. Default: 3."\nmsgstr "它读取文件。默认值为 {}。国内用户请先配置镜像。"\n'
    )
    former = '#: a.rst:1\n#, fuzzy\n#| msgid "It reads the file. Default: 2."\n'
    file = write("locale/zh_CN/LC_MESSAGES/a.po", former + entry.format(2))
    here.run("translate")
    assert file.read_text("utf-8") == "#: a.rst:1\n" + entry.format("``3``")


def test_what_translate_wrote_fails_a_strict_check_until_it_is_accepted(here, pages):
    edit(pages[0], "every line", "every word"), here.run("translate")
    assert [here.run("check", *flags).status for flags in ((), ("--strict",))] == [0, 1]
    here.run("accept")
    assert here.run("check", "--strict").status == 0


def test_a_stale_page_is_reported_at_the_chinese_whose_english_changed(here, pages):
    english, chinese = pages
    edit(english, "a port", "a free port")
    (finding,) = here.run("check", "--format", "sarif").json["runs"][0]["results"]
    line = finding["locations"][0]["physicalLocation"]["region"]["startLine"]
    assert chinese.read_text("utf-8").splitlines()[line - 1] == "服务器监听一个端口。"
