"""Which blocks of a page stand beside which of its English."""

from itertools import combinations
from pathlib import Path
from random import Random
from textwrap import indent

import pytest

from tests.support import write
from twindoc.alignment.blocks import Unit, pair_units
from twindoc.alignment.chains import heaviest_chain
from twindoc.language.lexicon import Lexicon
from twindoc.workspace.settings import Settings
from twindoc.workspace.workspace import Workspace

INSTALL = (
    "## 安装\n\n用 `pip` 安装这个包。\n\n```sh\npip install lib\n```\n\n",
    "## Installation\n\nInstall the package with `pip`.\n\n```sh\npip install lib\n```\n\n",
)
LOGGING = ("## `Logger`\n\n把日志写入文件。\n\n", "## `Logger`\n\nWrites the log to a file.\n\n")


@pytest.fixture
def passages(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("twindoc.toml", "")

    def read(chinese, english=None, suffix=".md"):
        page = write(f"zh/a{suffix}", chinese)
        if english is not None:
            write(f"en/a{suffix}", english)
        workspace = Workspace(Settings.find())
        found = workspace.passages(workspace.page(Path(page)))
        return [tuple(" + ".join(unit.text for unit in side) for side in each[:2]) for each in found]

    return read


def test_what_only_one_language_has_stands_alone(passages):
    chinese = INSTALL[0].replace("```sh", "国内用户请先配置镜像，否则下载可能会很慢。\n\n```sh")
    assert passages(chinese, INSTALL[1] + "Report bugs on our tracker.\n") == [
        ("安装", "Installation"),
        ("用 `pip` 安装这个包。", "Install the package with `pip`."),
        ("国内用户请先配置镜像，否则下载可能会很慢。", ""),
        ("pip install lib", "pip install lib"),
        ("", "Report bugs on our tracker."),
    ]


def test_a_section_that_has_moved_is_found(passages):
    found = passages(INSTALL[0] + LOGGING[0], LOGGING[1] + INSTALL[1])
    assert all(map(all, found)) and found[-1] == ("把日志写入文件。", "Writes the log to a file.")


def test_one_paragraph_may_say_two(passages):
    english = "The program reads the input file.\n\nThe server writes the log to the output directory.\n"
    assert passages("程序读取输入文件，服务器把日志写入输出目录。\n", english) == [
        ("程序读取输入文件，服务器把日志写入输出目录。", english.strip().replace("\n\n", " + "))
    ]


def test_words_that_no_list_knows_pair_between_two_anchors(passages):
    page = "# `lib`\n\n{}\n\n```sh\nmake\n```\n"
    found = passages(page.format("千里之行，始于足下。"), page.format("Every journey has its first stride."))
    assert found[1] == ("千里之行，始于足下。", "Every journey has its first stride.")


def test_parameters_pair_by_name_in_any_order(passages):
    chinese = (
        ".. py:function:: f(a, b)\n\n求和。\n\n参数\n::::\n\n- **b** (int) - 乙。\n- **a** (int) - 甲。\n"
    )
    english = ".. py:function:: f(a, b)\n\n   Sums.\n\n   :param a: One.\n   :param b: Other.\n"
    assert passages(chinese, english, ".rst") == [("求和。", "Sums."), ("乙。", "Other."), ("甲。", "One.")]


def test_a_bilingual_page_is_its_own_twin(passages):
    page = "读取输入文件。\n\nReads the input file.\n\n把日志写入文件。\n\nWrites the log to a file.\n"
    assert [english for _, english in passages(page)] == [
        "Reads the input file.",
        "Writes the log to a file.",
    ]


@pytest.mark.parametrize("sides", [("Reads it.", "读取它。"), ("读取它。", "Reads it.")])
def test_either_language_may_be_a_catalogue_s_original(passages, sides):
    assert passages('msgid "{}"\nmsgstr "{}"\n'.format(*sides), suffix=".po") == [("读取它。", "Reads it.")]


@pytest.mark.parametrize("seed", range(30))
def test_every_unit_is_in_one_group(seed):
    random = Random(seed)

    def side(words):
        kinds = ["prose", "prose", "code", "heading"]
        texts = (" ".join(random.sample(words, 2)) for _ in range(random.randrange(40)))
        sections = ["description", "returns", "aside"]
        return [Unit(random.choice(kinds), text, section=random.choice(sections)) for text in texts]

    chinese = side(["文件", "输入", "日志", "lib", "错误", "参数"])
    english = side(["file", "input", "log", "lib", "error", "parameter"])
    groups = pair_units(chinese, english, Lexicon())
    assert sorted(id(unit) for each in groups for unit in each.chinese + each.english) == sorted(
        map(id, chinese + english)
    )


@pytest.mark.parametrize("seed", range(30))
def test_the_chain_is_the_heaviest(seed):
    random = Random(seed)
    weights = {(random.randrange(5), random.randrange(5)): random.randint(1, 4) for _ in range(9)}

    def rises(places):
        return all(a[0] < b[0] and a[1] < b[1] for a, b in combinations(places, 2))

    chains = (each for size in range(6) for each in combinations(sorted(weights), size) if rises(each))
    found = heaviest_chain(weights)
    assert rises(found) and sum(map(weights.get, found)) == max(
        sum(map(weights.get, each)) for each in chains
    )


@pytest.fixture
def api(passages):
    def read(chinese, english):
        head = ".. py:function:: f(a)\n\n"
        return passages(head + chinese, head + indent(english, "   "), ".rst")

    return read


def test_a_formula_is_read_from_its_first_line(api):
    found = api("求和。\n\n.. math:: u = a\n   v = b\n", "Sums.\n\n.. math::\n\n   u = a\n   v = b\n")
    assert found[1:] == [("u = a\nv = b", "u = a\nv = b")]


def test_two_formulas_may_be_written_as_one(api):
    chinese = "求和。\n\n.. math::\n\n   mean = total / count\n\n.. math::\n\n   span = high - low\n"
    found = api(chinese, "Sums.\n\n.. math::\n\n   mean = total / count\n   span = high - low\n")
    assert len(found) == 2 and all(found[1])


def test_a_heading_that_a_docstring_keeps_as_a_paragraph_is_no_passage(api):
    found = api("求和。\n\n形状\n::::\n\n- a：任意形状。\n", "Sums.\n\nShape:\n   - a: any shape.\n")
    assert found == [("求和。", "Sums."), ("a：任意形状。", "a: any shape.")]


def test_a_line_that_hangs_under_an_item_goes_on_with_it(api):
    assert api("- 读取文件。\n", "- Reads the file\n    at once.\n") == [
        ("读取文件。", "Reads the file at once.")
    ]


def test_all_that_is_said_of_the_result_goes_together(api):
    chinese = "返回\n::::\n\n一对数。\n\n- 先是商。\n- 后是余数。\n\n返回类型\n::::::::\n\ntuple\n"
    assert api(chinese, ":returns: Two numbers.\n:rtype: tuple\n") == [
        ("一对数。 + 先是商。 + 后是余数。 + tuple", "Two numbers. tuple")
    ]


def test_the_summaries_pair_though_a_note_has_more_words_in_common(api):
    chinese = "去芜存菁。\n\n.. note:: 详见 ``lib.Sieve`` 和 ``lib.Mesh``。\n"
    found = api(chinese, "Sifts. See ``lib.Sieve`` and ``lib.Mesh``.\n")
    assert len(found) == 1 and found[0][0].startswith("去芜存菁。 + 详见")


@pytest.mark.parametrize("opening", [".. note::\n\n", "**注意**\n\n"])
def test_a_remark_is_not_taken_for_the_summary(api, opening):
    found = api(opening + "切勿外传。\n\n读取输入文件。\n", "Reads the input file.\n")
    assert found == [("切勿外传。", ""), ("读取输入文件。", "Reads the input file.")]


def test_a_lead_in_goes_with_a_list_that_the_twin_says_in_a_sentence(passages):
    page = "# `lib`\n\n{}\n"
    found = passages(
        page.format("须知：\n\n- `rate` 是学习率。"), page.format("`rate` is the learning rate.")
    )
    assert found[1:] == [("须知： + `rate` 是学习率。", "`rate` is the learning rate.")]


def test_a_lead_in_goes_with_the_paragraph_whose_twin_ends_in_one(passages):
    page = "{}\n\n```sh\nmake\n```\n"
    found = passages(page.format("读取输入文件。\n\n请看："), page.format("Reads the input file, thus:"))
    assert found[0] == ("读取输入文件。 + 请看：", "Reads the input file, thus:")


def test_a_parameter_without_its_bullet_pairs_by_name(api):
    assert api("**参数**\n\n  a (int) - 甲。\n", ":param a: One.\n:since: always\n") == [
        ("甲。", "One."),
        ("", "always"),
    ]
