"""No crash, and no fix that damages what a program or an English reader needs."""

from dataclasses import replace
from pathlib import Path

import pytest

from tests.support import write
from twindoc.lint.rules import RULES
from twindoc.readers import notebook


def raising(*_):
    raise ValueError("a slip")


@pytest.mark.parametrize("name", ["terms/wording", "spacing/missing"])
def test_a_rule_that_raises_costs_one_finding(here, monkeypatch, name):
    monkeypatch.setitem(RULES, name, replace(RULES[name], check=raising))
    outcome = here.lint("甲,乙。\n\n丙丁。\n", name="a.md")
    assert (outcome.status, outcome.rules) == (2, ["twindoc/failure", "punctuation/half-width"])
    assert name in outcome.json["findings"][0]["message"] and outcome.json["findings"][0]["path"] == "a.md"


def test_a_reader_that_raises_costs_one_finding(here, monkeypatch):
    monkeypatch.setattr(notebook, "read", raising)
    write("a.ipynb", "{}"), write("b.md", "甲,乙。\n")
    outcome = here.run("lint", "--format", "json")
    assert (outcome.status, outcome.rules) == (2, ["twindoc/failure", "punctuation/half-width"])
    assert here.run("lint", "--format", "sarif").status == 2


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "".join(f"{':' * n}{{note}}\n" for n in range(300, 9, -1))),
        ("a.md", "".join(f"{' ' * 4 * n}!!! note\n" for n in range(300))),
        ("a.md", "> " * 3000 + "甲"),
        ("a.md", "".join(f"{'  ' * n}- 甲\n" for n in range(300))),
        ("a.rst", "".join(f"{' ' * n}.. note::\n\n" for n in range(300))),
        ("a.rst", "- " * 3000 + "甲"),
        ("a.ipynb", "[" * 5000),
        ("a.py", "x = " + "(" * 5000),
    ],
    ids=lambda value: value[:12],
)
def test_deep_nesting_is_refused_and_the_rest_is_checked(here, name, text):
    write(name, text), write("b.md", "甲,乙。\n")
    outcome = here.run("lint", "--format", "json")
    assert (outcome.status, outcome.rules) == (2, ["punctuation/half-width"])
    assert f"{name}:" in outcome.err


@pytest.mark.parametrize(
    "line",
    [
        "## 进阶（可选） { #more }",
        "## 进阶（可选） {: .wide }",
        "*[API]: 应用程序接口",
        r"放在 D:\资料\第1章\a.txt 里。",
        r"放在 \\server\共享1\a.txt 里。",
        r"放在 %APPDATA%\插件2\ 里。",
        "主页是 https://example.org/a.",
        "见 https://example.org/a, 然后安装。",
        "出自 Lee, K., & Wu, Q. (2020)。",
        "格式为 yyyy年MM月dd日。",
        "格式为 %Y年%m月%d日。",
        "格式为 {year}年{month}月。",
        "供_网关_使用。",
        "返回均值 / Returns the mean; never fails.",
        "返回均值。Returns the mean of it, as a float.",
        "比例是 (总数 - 失败) / (总数 + 1)。",
        "..然后运行。",
        "语句之间用;隔开。",
        "在 2.x. 版本中改了名字。",
        "查询命令是 GET+<名称>?",
        "各项之间是分号**;**（英文的）。",
        "加一个 **!** 就能强制执行。",
        "属性可以写成 . 加名字。",
        "见“4.1. 安装”一节。",
        "下面(**读取数据**)。",
        "/// tip | 注意:第1步",
    ],
)
def test_a_fix_leaves_it_alone(here, line):
    assert here.fixed(f"{line}\n", name="a.md") == f"{line}\n"


@pytest.mark.parametrize(
    "line",
    [
        "主页是 https://www.例子.org/ 。",
        "运行时加上 --name=张三1 即可。",
        "传入 a=甲1,b=乙2 即可。",
        "把 <你的token> 换掉。",
        "写成 用户:密码@主机 即可。",
        "各项之间是 **;** 或空格。",
        "默认监听 :8080 和 :8443 两处。",
        "地址写成 IP: 端口 即可。",
        "&nbsp;&nbsp;b. 打开文件。",
        "&nbsp;&nbsp;iii. 打开文件。",
        "通配符 . 可以匹配任意字符。",
        "标题写成「docs: 更新说明」即可。",
        "感谢 @张三 指出了问题。",
        "请在 设置->网络中打开它。",
        "请看第 3 讲 模型部署。",
        "P.S. 这一步可以跳过。",
        "样本中含有 E. coli 等细菌。",
        "Atur variabel ini.\n\nSee the manual.",
        "### server.其余选项",
        "祝你顺利 : )",
        "校验值为 MD5(消息正文)。",
        "于是 key = derive(主密钥)。",
    ],
)
def test_what_a_program_reads_is_no_fault_though_it_holds_chinese(here, line):
    assert here.lint(f"{line}\n", name="a.md").rules == []


@pytest.mark.parametrize("text", ["等了很久。。。，还是没有结果。\n", "等了很久。。。\n"])
def test_marks_in_a_row_are_not_cut_down_unasked_if_they_are_an_ellipsis_or_span_lines(here, text):
    assert here.lint(text, name="a.md").rules == ["punctuation/doubled"]
    assert here.fixed(text, name="a.md") == text


def test_names_that_mkdocstrings_pulls_in_do_not_nest(here):
    pulled_in = "::: crate.pack\n    options:\n      members: [甲,乙]\n\n" * 50
    assert here.lint(f"{pulled_in}甲,乙。\n", name="a.md").rules == ["punctuation/half-width"]


def test_a_heading_keeps_its_id_while_its_words_are_fixed(here):
    assert here.fixed("## 步骤: { #steps }\n", name="a.md") == "## 步骤： { #steps }\n"


@pytest.mark.parametrize("anchor", ["安装lib可选", "安装lib-可选", "lib"])
def test_a_heading_stays_if_a_link_has_its_anchor_in_any_generator_s_form(here, anchor):
    write("b.md", f"[它](a.md#{anchor})\n")
    assert here.fixed("# 安装lib(可选)\n", name="a.md") == "# 安装lib(可选)\n"


@pytest.mark.parametrize(
    ("original", "translation"),
    [
        ("a, b = 3, 4  # the size", "a, b = 3, 4  # 尺寸"),
        (">>> f(a), b # twice", ">>> f(a), b # 两次"),
        ("$ run a,b <name>", "$ run a,b <名称>"),
        (r"for a, b in c:\n    stop", r"for a, b in c:\n    停止"),
    ],
)
def test_code_in_a_catalogue_is_not_prose(here, original, translation):
    text = f'#: a.rst:1\nmsgid "{original}"\nmsgstr "{translation}"\n'
    assert here.lint(text, name="a.po").rules == []


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_fix_does_not_detach_a_translation(here, language):
    entries = 'msgid "甲,乙 丙。"\nmsgstr "A, b."\n\nmsgid "丁,戊。"\nmsgstr ""\n'
    write(f"docs/locale/{language}/LC_MESSAGES/a.po", entries)
    outcome = here.lint("甲,乙\n丙。\n\n丁,戊。\n", "--fix", name="docs/a.rst")
    assert Path("docs/a.rst").read_text("utf-8") == "甲,乙\n丙。\n\n丁，戊。\n"
    assert "a catalogue translates" in outcome.json["findings"][0]["withheld"]


def test_markup_that_would_swallow_an_address_is_not_mended_unasked(here):
    page = write("a.rst", text := "参见文件`a.py <https://example.org/a.py>`。\n")
    assert here.run("lint", "--fix", "--format", "json").rules == ["markup/touching-text"]
    assert page.read_text("utf-8") == text


def test_a_comma_between_two_clauses_is_mended_whatever_their_nouns(here):
    page = write("a.md", "这是分隔符,符号保持不变。\n")
    here.run("lint", "--fix")
    assert page.read_text("utf-8") == "这是分隔符，符号保持不变。\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.py",
            'def f(a):\n    """\n    求相似度。\n    :param a: 词。\n    :return: 得分。\n    """\n',
        ),
        ("a.md", "有两种策略：跳过。 <br> B.只用特权账号。\n"),
        ("a.md", "这里介绍各项任务的数据和用法。\n\nSchooling (基础教育) is a task\n"),
    ],
)
def test_fields_enumerators_and_english_keep_their_marks(here, name, text):
    file = write(name, text)
    here.run("lint", "--fix", name)
    assert file.read_text("utf-8") == text
