"""Stale sentences of pages, and the entries of catalogues."""

from itertools import permutations
from pathlib import Path

import pytest

from tests.support import SCALE, dedent, edit, translate, write

ENGLISH = """The program reads the file. It checks every line. Errors stop the build.

The server listens on a port.
"""
CHINESE = """程序读取文件。它会
检查每一行。遇到错误就停止构建。

服务器监听一个端口。
"""
FIRST = "The program reads the file. It checks every {}. Errors stop the build."
ZH_FIRST = "程序读取文件。它会检查每{}。遇到错误就停止构建。"
SCRIPT = {
    FIRST.format("word"): ZH_FIRST.format("个单词"),
    FIRST.format("line") + " Warnings are printed.": ZH_FIRST.format("一行") + "警告会打印出来。",
    "The program reads the file. It checks every line.": "程序读取文件。它会检查每一行。",
    "Warnings are printed. The server listens on a port.": "警告会打印出来。服务器监听一个端口。",
    "Warnings are printed.": "警告会打印出来。",
    "Usage": "用法",
    "<deleted/>": "<deleted/>",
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
        (" Errors stop the build.", "", "遇到错误就停止构建。", ""),
        ("\nThe server listens on a port.\n", "", "\n服务器监听一个端口。\n", ""),
        ("port.\n", "port.\n\n- Warnings are printed.\n", "端口。\n", "端口。\n\n- 警告会打印出来。\n"),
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


def test_the_model_is_shown_the_old_original_and_its_translation(here, server, pages):
    edit(pages[0], "every line", "every word"), here.run("translate")
    turns = [each["content"] for each in server.requests[0]["messages"][1:]]
    assert turns == [FIRST.format("line"), ZH_FIRST.format("一行"), FIRST.format("word")]


def test_a_paragraph_that_a_person_has_added_is_not_added_again(here, server, pages):
    english, chinese = pages
    (
        edit(english, "build.\n", "build.\n\nWarnings are printed.\n"),
        edit(chinese, "构建。\n", "构建。\n\n还会打印警告。\n"),
    )
    wanted = chinese.read_text("utf-8")
    assert "someone seems to have updated" in here.run("translate").out
    assert (chinese.read_text("utf-8"), server.asked) == (wanted, [])


@pytest.mark.parametrize(
    ("added", "reply"), [("", "国内用户请先配置镜像。"), ("国内用户请先配置镜像地址和代理。", "<deleted/>")]
)
def test_a_paragraph_that_says_more_than_what_has_gone_is_kept(here, server, pages, added, reply):
    english, chinese = pages
    edit(chinese, "端口。", f"端口。{added}")
    edit(english, "\nThe server listens on a port.\n", "")
    server.script = {"<deleted/>": reply}
    assert "says more" in here.run("translate").out
    assert chinese.read_text("utf-8").endswith(f"端口。{added}\n") and row(here)["state"] == "stale"


def test_a_sentence_that_says_more_than_its_english_is_kept(here, server, pages):
    english, chinese = pages
    edit(chinese, "检查每一行。", "检查每一行，国内用户请先配置镜像地址和代理。")
    edit(english, "every line", "every word")
    assert "the answer drops “国内用户" in here.run("translate").out
    assert "国内用户" in chinese.read_text("utf-8")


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
        .replace("y = f x", "y = x f")
    )
    for old, new in ("The input.", "The number to multiply."), ("Default: 2", "Default: 3"), ("=2", "=3"):
        edit("lib/__init__.py", old, new)
    edit("lib/__init__.py", "y = f x", "y = x f")
    server.script = {"The number to multiply.": "要相乘的数字。"}
    outcome = here.run("translate")
    assert (page.read_text("utf-8"), server.asked) == (wanted, ["The number to multiply."]), outcome.out
    assert row(here)["state"] == "unreviewed"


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
    server.script = {"The program reads <x1/>. It checks every word.": "程序会读取 <x1/>。它会检查每个单词。"}
    server.script |= {'Delete "<x1/>"?': "删除“<x1/>”？", "<x1/> files": "<x1/> 个文件"}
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
    server.script = {new: "程序会读取文件。它会检查每个单词。"}
    here.run("translate")
    assert file.read_text("utf-8") == f'msgid "{new}"\nmsgstr "程序会读取文件。它会检查每个单词。"\n'
    assert row(here)["state"] == "unreviewed"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (" Errors stop the build.", ""),
        ("\nThe server listens on a port.\n", ""),
        ("every line. Errors stop the build.", "every word."),
    ],
)
def test_with_no_model_chinese_whose_english_has_gone_is_left(here, pages, old, new):
    write("twindoc.toml", 'source = "docs"\n')
    english, chinese = pages
    before = chinese.read_bytes()
    edit(english, old, new)
    outcome = here.run("translate")
    assert (outcome.status, chinese.read_bytes(), row(here)["state"]) == (1, before, "stale")
    assert "it needs a translator" in outcome.out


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


def test_a_section_moves_with_its_heading(here):
    def text(*sections):
        return "".join(f"## {title}\n\n" + "\n\n".join(body) + "\n\n" for title, body in sections)

    en, zh = list(STEPS), list(STEPS.values())
    write("twindoc.toml", ""), write("en/a.md", text(("Install", en[:2]), ("Version", en[2:])))
    page = write("zh/a.md", text(("安装", zh[:2]), ("版本", zh[2:])))
    here.run("accept")
    write("en/a.md", text(("Version", en[2:]), ("Install", en[:2])))
    assert here.run("translate").status == 0
    assert page.read_text("utf-8") == text(("版本", zh[2:]), ("安装", zh[:2]))


@pytest.mark.parametrize("order", [(0, 2, 1, 3, 4, 1), (0, 2, 3, 1, 4), (1, 0, 2, 3, 4), (0, 1, 2, 1, 3, 4)])
def test_a_repeated_paragraph_moves_with_its_own_translation(here, order):
    en = ["Use `a`.", "Restart the server.", "Use `b`.", "Use `c`.", "Use `d`."]
    zh = [
        "使用 `a`。",
        "重启服务器。",
        "使用 `b`。",
        "使用 `c`。",
        "重启服务器，国内用户还要配置镜像。",
        "使用 `d`。",
    ]
    write("twindoc.toml", ""), write("en/a.md", "\n\n".join(en[n] for n in (0, 1, 2, 3, 1, 4)) + "\n")
    page = write("zh/a.md", "\n\n".join(zh) + "\n")
    here.run("accept")
    write("en/a.md", "\n\n".join(en[n] for n in order) + "\n")
    here.run("translate")
    assert sorted(page.read_text("utf-8").strip().split("\n\n")) == sorted(zh)


def test_a_translator_s_sentence_stays_in_a_fuzzy_entry(here):
    write("twindoc.toml", ""), write("a.rst", "Text.\n")
    entry = (
        'msgid "It reads the file. Default: 3."\nmsgstr "它读取文件。默认值为 {}。国内用户请先配置镜像。"\n'
    )
    former = '#: a.rst:1\n#, fuzzy\n#| msgid "It reads the file. Default: 2."\n'
    file = write("locale/zh_CN/LC_MESSAGES/a.po", former + entry.format(2))
    here.run("translate")
    assert file.read_text("utf-8") == "#: a.rst:1\n" + entry.format(3)


def test_a_fuzzy_entry_that_holds_only_a_space_is_filled(here, server):
    write("docs/a.rst", "It reads the file.\n")
    file = write("locale/zh_CN/LC_MESSAGES/a.po", '#, fuzzy\nmsgid "It reads the file."\nmsgstr " "\n')
    server.script = {"It reads the file.": "它读取文件。"}
    here.run("translate")
    assert file.read_text("utf-8") == 'msgid "It reads the file."\nmsgstr "它读取文件。"\n'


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


SPHINX = "Guide\n=====\n\nThe server listens on port 80.\n"
ENTRIES = """msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

#: ../../index.rst:2
msgid "Guide"
msgstr ""
"指"
"南"

# A note.
#: ../../index.rst:4
msgid "The server listens on port {0}."
msgstr "服务器监听 {0} 端口。"
"""


def test_a_catalogue_follows_its_sources(here, server):
    write("docs/conf.py", ""), write("docs/index.rst", SPHINX)
    file = write("locale/zh_CN/LC_MESSAGES/index.po", ENTRIES.format(80))
    here.run("accept")
    write("docs/index.rst", SPHINX.replace("80", "8080") + "\nWarnings are printed.\n")
    server.script = SCRIPT
    outcome = here.run("translate")
    added = '\n#: ../../index.rst:6\nmsgid "Warnings are printed."\nmsgstr "警告会打印出来。"\n'
    assert (outcome.status, file.read_text("utf-8")) == (0, ENTRIES.format(8080) + added), outcome.out
    assert row(here)["state"] == "unreviewed" and sorted(Path("docs").iterdir()) == [
        Path("docs/conf.py"),
        Path("docs/index.rst"),
    ]


def test_a_new_message_does_not_take_the_entry_of_a_docstring(here):
    write("twindoc.toml", 'source = "docs"\n'), write("docs/conf.py", ""), write("docs/index.rst", SPHINX)
    entry = '\n#: lib.f:1 of\nmsgid "It keeps 3 files."\nmsgstr "它保留 3 个文件。"\n'
    file = write("locale/zh_CN/LC_MESSAGES/index.po", ENTRIES.format(80) + entry)
    here.run("accept")
    write("docs/index.rst", SPHINX + "\nIt keeps 5 files.\n")
    here.run("translate")
    assert entry in file.read_text("utf-8") and 'msgid "It keeps 5 files."' in file.read_text("utf-8")


def test_a_parameter_may_be_named_like_a_section(here):
    code = 'def f(examples):\n    """Runs.\n\n    Args:\n        examples (int): At most 3.\n    """\n'
    write("twindoc.toml", 'source = "docs"\npackage = "lib"\n'), write("lib/__init__.py", code)
    text = ".. py:function:: lib.f(examples)\n\n运行。\n\n参数\n::::\n\n- **examples** (int) - 最多 {} 个。\n"
    page = write("docs/f.rst", text.format(3))
    here.run("accept"), edit("lib/__init__.py", "most 3", "most 50")
    assert (here.run("translate").status, page.read_text("utf-8")) == (0, text.format(50))


@pytest.mark.parametrize(
    ("conf", "status", "cause"), [(None, 1, "no conf.py"), ("1 / 0", 2, "ZeroDivisionError")]
)
def test_a_catalogue_that_cannot_follow_says_so(here, conf, status, cause):
    (
        write("twindoc.toml", 'source = "docs"\n'),
        write("docs/index.rst", SPHINX),
        conf and write("docs/conf.py", conf),
    )
    write("locale/zh_CN/LC_MESSAGES/index.po", ENTRIES.format(80))
    here.run("accept")
    write("docs/index.rst", SPHINX + "\nWarnings are printed.\n")
    outcome = here.run("translate")
    assert (outcome.status, cause in outcome.out + outcome.err, row(here)["state"]) == (status, True, "stale")
    assert " 0 left" not in outcome.out


@pytest.mark.parametrize(
    ("flag", "english", "chinese"),
    [
        ("c-format", "Found %d errors in %s.", "在 %2$s 中发现 %1$d 个错误。"),
        ("c-format", "Found %s errors in %s.", "在 %2$s 中发现 %1$s 个错误。"),
        ("python-brace-format", "Found {} errors in {!r}.", "在 {1!r} 中发现 {0} 个错误。"),
        ("python-format", "Found %(n)d errors in %(file)s.", "在 %(file)s 中发现 %(n)d 个错误。"),
        ("python-format", "Found %s errors in %s.", ""),
    ],
)
def test_reordered_placeholders_are_numbered_where_the_format_allows(here, server, flag, english, chinese):
    entry = f'#: app.c:1\n#, {flag}\nmsgid "{english}"\nmsgstr "@"\n'
    write("docs/a.rst", "Text.\n")
    file = write("locale/zh_CN/LC_MESSAGES/a.po", entry.replace("@", ""))
    server.script = {"*": "在 <x2/> 中发现 <x1/> 个错误。"}
    outcome = here.run("translate")
    assert file.read_text("utf-8") == entry.replace("@", chinese), outcome.out


def test_a_catalogue_into_english_is_filled_where_chinese_is_the_original(here, server):
    edit("twindoc.toml", "retries", 'original = "zh"\nretries'), write("docs/a.rst", "程序读取文件。\n")
    file = write("locale/en/LC_MESSAGES/a.po", '#: a.rst:1\nmsgid "程序读取文件。"\nmsgstr ""\n')
    server.script = {"程序读取文件。": "The program reads the file."}
    assert here.run("translate").status == 0
    assert file.read_text("utf-8").endswith('msgstr "The program reads the file."\n')
