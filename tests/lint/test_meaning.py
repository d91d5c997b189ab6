import argparse
from pathlib import Path

import pytest
import tomli

from tests.support import dedent, edit, write
from twindoc.commands import learn

ENGLISH = "Returns the largest value of the list."
WRONG = "返回列表中最小的值。"


def found(here, *arguments, select="parity,terms"):
    findings = here.run("lint", *arguments, "--select", select, "--format", "json").json["findings"]
    return [(each["rule"], each["line"], each["message"]) for each in findings]


def rules(here, *arguments):
    return [rule for rule, _, _ in found(here, *arguments)]


@pytest.mark.parametrize(
    ("name", "text", "twin"),
    [
        ("zh/a.rst", f"打开文件。\n\n{WRONG}\n", ("en/a.rst", f"Opens the file.\n\n{ENGLISH}\n")),
        ("zh/a.md", f"打开文件。\n\n{WRONG}\n", ("en/a.rst", f"{ENGLISH}\n\nOpens the file.\n")),
        ("a.md", f"打开这个文件。\n\nOpens this very file.\n\n{WRONG}\n\n{ENGLISH}\n", None),
        ("a.po", f'msgid "{ENGLISH}"\nmsgstr "{WRONG}"\n', None),
        ("a.po", f'msgid "{WRONG}"\nmsgstr "{ENGLISH}"\n', None),
        (
            "a.py",
            f'def f():\n    """{WRONG}\n\n    打开文件。\n\n    {ENGLISH}\n\n'
            '    It opens the file.\n    """\n',
            None,
        ),
    ],
)
def test_every_kind_of_pairing_is_read_and_both_sides_are_quoted(here, name, text, twin):
    write(name, text)
    if twin:
        write(*twin)
    ((rule, _, message),) = found(here, name)
    assert rule == "parity/opposite"
    assert WRONG in message and ENGLISH in message
    edit(name, "最小", "最大")
    assert found(here, name) == []


def test_the_english_sentence_is_quoted_whole_however_its_lines_are_broken(here):
    write("en/a.rst", "Opens the file. If it is locked,\nit waits.\n"), write("zh/a.rst", "打开文件。\n")
    ((_, _, message),) = found(here, "zh")
    assert message.endswith('(en/a.rst:1: "If it is locked, it waits.")')


def test_the_chinese_that_is_quoted_is_not_called_the_missing_sentence(here):
    write("en/a.rst", "Opens the file. If it is locked, it waits.\n"), write("zh/a.rst", "打开文件。\n")
    ((_, _, message),) = found(here, "zh")
    assert message.startswith('a sentence of the English is missing near these words: "打开文件。"')


def test_chinese_left_on_the_english_page_is_not_missing_from_the_chinese(here):
    write("en/a.rst", "Opens the file. 如果 `mode` 是 `wait`，就等待 `timeout` 秒.\n")
    write("zh/a.rst", "打开文件。\n")
    assert "parity/dropped" not in rules(here, "zh")


@pytest.mark.parametrize(
    ("english", "chinese", "expected"),
    [
        ("Read the file in Step-4 first.", "先读取阶段-4 的文件。", []),
        ("The default value is 4.", "默认值为-4。", ["parity/number"]),
        ("The table has 3 million rows.", "表格有 3,000,000 行。", []),
        ("The table has 3 rows.", "表格有 3,000,000 行。", ["parity/number"]),
    ],
)
def test_a_hyphen_is_no_minus_and_a_piece_is_no_number(here, english, chinese, expected):
    write("en/a.md", f"{english}\n"), write("zh/a.md", f"{chinese}\n")
    assert rules(here, "zh") == expected


def test_a_fuzzy_entry_and_a_draft_are_not_yet_translations(here):
    write("a.po", f'#, fuzzy\nmsgid "{ENGLISH}"\nmsgstr "{WRONG}"\n')
    write("zh/a.rst", f"{WRONG}【待翻译】\n"), write("en/a.rst", f"{ENGLISH}\n")
    assert found(here, "a.po", "zh") == []


def test_a_difference_that_is_meant_can_be_accepted(here):
    write("en/a.rst", f"{ENGLISH}\n"), write("zh/a.rst", f".. twindoc: ignore parity/opposite\n\n{WRONG}\n")
    assert found(here, "zh") == []
    write("zh/a.rst", f"{WRONG}\n")
    assert here.run("lint", "zh", "--strict").status == 1
    here.run("lint", "zh", "--write-baseline")
    assert here.run("lint", "zh", "--strict").status == 0


def test_a_paragraph_that_only_the_english_guide_has(here):
    more = "A timeout raises an exception, closes the socket and deletes the temporary directory."
    write("en/a.md", f"Opens the file.\n\n{more}\n\n{ENGLISH}\n")
    write("zh/a.md", "打开文件。\n\n返回列表中最大的值。\n")
    ((rule, line, message),) = found(here, "zh")
    assert (rule, line) == ("parity/one-sided", 3)
    assert "en/a.md:3" in message


LIBRARY = dedent('''
    def crop(image):
        """Crops the picture to a rectangle.

        Args:
            image (Tensor): The picture, of float32 or float64.
        """
    ''')
PAGE = ".. py:function:: lib.crop(image)\n\n{}\n\n参数\n::::\n\n- **image** (Tensor) - {}\n"
CROP, IMAGE = "把图片裁剪为矩形。", "图片，数据类型为 float32 或 float64。"


def test_a_description_pasted_from_another_parameter(here):
    english = ":param path: The path of the file.\n   :param mode: The compression algorithm.\n"
    write("en/f.rst", f".. py:function:: lib.f(path, mode)\n\n   {english}")
    write(
        "zh/f.rst",
        ".. py:function:: lib.f(path, mode)\n\n   :param path: 文件的路径。\n   :param mode: 文件的路径。\n",
    )
    ((_, line, message),) = found(here, "zh", select="parity/pasted")
    assert line == 4 and "the English of path" in message
    edit("en/f.rst", "The compression algorithm.", "The same as the other.")
    assert found(here, "zh", select="parity/pasted") == []


def test_japanese_is_not_compared(here):
    write("a.po", 'msgid "Rust 2021 is the default."\nmsgstr "Rust 2018 が既定です。"\n')
    assert found(here, "a.po", select="parity") == []


def test_data_types_that_only_one_language_lists(here):
    write("lib.py", LIBRARY), write("crop_cn.rst", PAGE.format(CROP, "图片。"))
    assert rules(here, "crop_cn.rst", "--package", "lib") == ["parity/one-sided"]


def test_a_sentence_moved_from_a_parameter_to_the_description_is_not_lacking(here):
    write("lib.py", LIBRARY.replace("float64.", "float64. If the width is negative, it raises an exception."))
    write("crop_cn.rst", PAGE.format(CROP, IMAGE))
    assert rules(here, "crop_cn.rst", "--package", "lib") == ["parity/dropped"]
    edit("crop_cn.rst", CROP, f"{CROP}宽度为负数时抛出异常。")
    assert rules(here, "crop_cn.rst", "--package", "lib") == []


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("按制定的顺序读取。", "按指定的顺序读取。"),
        ("可以是列表或这 Tensor。", "可以是列表或者 Tensor。"),
        ("改参数的默认值为 0。", "该参数的默认值为 0。"),
        ("读取列表种的元素。", "读取列表中的元素。"),
        ("调用这个函函数。", "调用这个函数。"),
        ("能够快速的找到文件。", "能够快速地找到文件。"),
    ],
)
def test_wrong_characters_need_no_english_and_their_fixes_are_unsafe(here, wrong, right):
    assert here.fixed(f"{wrong}\n", "--select", "terms") == f"{wrong}\n"
    assert here.fixed(f"{wrong}\n", "--select", "terms", "--unsafe-fixes") == f"{right}\n"


@pytest.mark.parametrize(
    "text",
    [
        "先制定发布计划，再修改参数的值。",
        "这个（或这些）文件。",
        "使用用户提供的函数。",
        "这会带来更快的收敛速度。",
        "不要把“返回”写成“反悔”。",
        "它认得常见的写法。",
        "这个软件包包含第 0 维维度的定义。",
        "它会默默地删除许许多多的文件。",
        "结构、语气、格式都要一致，不要犹豫。",
        "请查看站点地图，一步步完成。",
    ],
)
def test_right_characters_are_let_be(here, text):
    assert here.lint(f"{text}\n", "--select", "terms").rules == []


def test_a_word_that_the_glossary_or_the_english_vouches_for_is_right(here):
    api = ".. py:function:: lib.read()\n\n   "
    write("zh/a.rst", f"{api}请使用更稳健的方法。\n"), write("en/a.rst", f"{api}Use a more robust method.\n")
    write("zh/b.rst", f"{api}要读取的稳健的路径。\n"), write("en/b.rst", f"{api}The path of the file.\n")
    assert [(rule, line) for rule, line, _ in found(here, "zh")] == [("terms/wrong-character", 3)]
    write("twindoc.toml", 'glossaries = ["own.toml"]'), write("own.toml", 'version = 1\nwords = ["稳健"]')
    assert found(here, "zh") == []


@pytest.mark.parametrize(("word", "count"), [("稳健", 0), ("文见", 1)])
def test_in_a_guide_a_word_with_both_characters_changed_is_an_everyday_word(here, word, count):
    write("zh/a.rst", f"要读取的{word}的路径。\n"), write("en/a.rst", "The path of the file to read.\n")
    assert len(found(here, "zh")) == count


def test_in_a_guide_a_preposition_and_its_noun_are_no_slip(here):
    (
        write("zh/a.rst", "证书的有效期（以天为单位）。\n"),
        write("en/a.rst", "The validity of the certificate, in days.\n"),
    )
    assert found(here, "zh") == []


def run_learn():
    return learn.run(argparse.Namespace(paths=[], package=None, python=None, lang="en"))


def test_what_is_learnt_is_kept_in_a_file_and_no_page_bears_on_another(here, capsys):
    verbs = {"删除": "Deletes", "创建": "Creates", "复制": "Copies", "检查": "Checks"}
    for number, (chinese, english) in enumerate(verbs.items()):
        write(f"zh/{number}.rst", f"{chinese}獾穴。\n"), write(f"en/{number}.rst", f"{english} the burrow.\n")
    (
        write("en/a.rst", "Opens the file. It logs every burrow quickly and safely.\n"),
        write("zh/a.rst", "打开文件。\n"),
    )
    alone = found(here, "zh/a.rst", "--no-cache")
    assert found(here, "zh") == alone != []

    assert run_learn() == 0
    assert "1 word" in capsys.readouterr().out
    first = Path("twindoc-words.toml").read_text("utf-8")
    assert tomli.loads(first)["words"] == {"獾穴": ["burrow"]}
    run_learn()
    assert Path("twindoc-words.toml").read_text("utf-8") == first

    edit("twindoc-words.toml", "version = 1", "version = 9")
    outcome = here.run("lint", "zh")
    assert outcome.status == 2 and "twindoc-words.toml:2" in outcome.err


def test_a_note_under_its_chinese_name_is_read_like_any_other(here):
    note = "Some cables only charge the battery, and carry no data to the board."
    write("en/a.rst", f"Opens the file.\n\n.. note::\n\n   {note}\n\n{ENGLISH}\n")
    write("zh/a.rst", f"打开文件。\n\n.. 注解::\n\n   有些线缆只能给电池充电,不能传输数据。\n\n{WRONG}\n")
    reported = found(here, "zh/a.rst", select="parity,punctuation")
    assert [rule for rule, _, _ in reported] == ["punctuation/half-width", "parity/opposite"]


def test_a_paragraph_that_the_chinese_joins_to_the_last_is_not_lacking(here):
    extra = "Furthermore, the scheduler tunes every hyperparameter of the network by random search."
    write("en/a.rst", f"Opens the file.\n\n{ENGLISH}\n\n{extra}\n\nCloses the file.\n")
    write("zh/a.rst", "打开文件。\n\n返回列表中最大的值。\n\n关闭文件。\n")
    assert rules(here, "zh/a.rst") == ["parity/one-sided"]
    edit("zh/a.rst", "的值。", "的值。也能调参。")
    assert rules(here, "zh/a.rst") == []


def test_a_member_may_be_described_by_its_result_alone(here):
    top = ".. py:class:: lib.Box()\n\n"
    member = "   .. py:method:: items()\n\n      Gives a fresh list of every stored record and index.\n"
    write("en/a.rst", f"{top}   A box.\n\n{member}")
    write("zh/a.rst", f"{top}一个盒子。\n\nitems()\n:::::::\n\n返回：全部内容。\n")
    assert rules(here, "zh/a.rst") == []
    edit("zh/a.rst", "返回：全部内容。\n", "")
    assert rules(here, "zh/a.rst") == ["parity/one-sided"]
