"""What is compared letter by letter, and what is left over or doubled."""

from pathlib import Path

import pytest

from tests.support import write

EXACT = "parity/misspelt,parity/reference,untranslated/leftover,terms/repeated,terms/wrong-character"


def reported(here, path, *flags):
    """Each finding's rule, and the words that it points at."""
    findings = here.run("lint", path, *flags, "--select", EXACT, "--format", "json").json["findings"]
    lines = Path(path).read_text("utf-8").split("\n")
    return [(f["rule"], lines[f["line"] - 1][f["column"] - 1 : f["end_column"] - 1]) for f in findings]


def guides(here, english, chinese, suffix="md"):
    write(f"en/a.{suffix}", f"{english}\n"), write(f"zh/a.{suffix}", f"{chinese}\n")
    return reported(here, f"zh/a.{suffix}")


def rst_guides(here, english, chinese):
    return guides(here, english, chinese, "rst")


def catalogue(here, original, translation):
    write("a.po", f'#: a.rst:1\nmsgid "{original}"\nmsgstr "{translation}"\n')
    return reported(here, "a.po")


def chinese_catalogue(here, english, chinese):
    return catalogue(here, chinese, english)


def api_page(here, english, chinese):
    write("lib.py", f'def f():\n    """{english}"""\n')
    write("f_cn.rst", f".. py:function:: lib.f()\n\n{chinese}\n")
    return reported(here, "f_cn.rst", "--package", "lib")


def bilingual_page(here, english, chinese):
    write("a.md", f"打开这个文件。\n\nOpens this very file.\n\n{chinese}\n\n{english}\n")
    return reported(here, "a.md")


PAIRS = [guides, rst_guides, catalogue, chinese_catalogue, api_page, bilingual_page]


@pytest.mark.parametrize("pair", PAIRS)
def test_a_slip_in_a_name_is_found_in_every_kind_of_pair(here, pair):
    found = pair(here, "Sends the request to the Redis server.", "把请求发送到 Reids 服务器。")
    assert found == [("parity/misspelt", "Reids")]


@pytest.mark.parametrize("pair", PAIRS)
def test_other_code_is_found_in_every_kind_of_pair(here, pair):
    found = pair(here, "Call ``queue.put`` to add the task.", "调用 ``queue.get`` 添加任务。")
    assert found == [("parity/reference", "``queue.get``")]


@pytest.mark.parametrize("pair", PAIRS[:-1])
def test_english_left_behind_is_found_in_every_kind_of_pair_but_a_bilingual_page(here, pair):
    found = pair(here, "Closes the file and releases the lock.", "关闭文件并释放锁。releases the lock.")
    assert found == [("untranslated/leftover", "releases the lock.")]


@pytest.mark.parametrize(
    ("english", "wrong", "right"),
    [
        ("Set `interval` first.", "先设置 `intrval`。", "先设置 `interval`。"),
        ("It stores the headers.", "它会保存 heder。", "它会保存 header。"),
        ("Nginx reloads Nginx.", "Nginx 会重新加载 Ngnix。", "Nginx 会重新加载 Nginx。"),
    ],
)
def test_the_english_spelling_is_an_unsafe_fix_and_the_slip_is_reported_once(here, english, wrong, right):
    assert [rule for rule, _ in guides(here, english, wrong)] == ["parity/misspelt"]
    flags = "--select", "parity/misspelt"
    assert here.fixed(f"{wrong}\n", *flags, name="zh/a.md") == f"{wrong}\n"
    assert here.fixed(f"{wrong}\n", *flags, "--unsafe-fixes", name="zh/a.md") == f"{right}\n"


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("Set `retry_interval` first.", "先设置 `retry_intval`。"),
        ("Install Kubernetes first.", "先安装 Kubernetas。"),
        ("Install Kubernetas first.", "先安装 Kubernetes。"),
    ],
)
def test_where_either_spelling_may_be_right_neither_is_blamed_or_offered(here, english, chinese):
    write("en/a.md", f"{english}\n")
    (finding,) = here.lint(f"{chinese}\n", "--select", "parity/misspelt", name="zh/a.md").json["findings"]
    assert finding["message"].startswith("either this or ")
    assert finding["fix"] is None


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("It stores the cookies.", "它会保存 cookie。"),
        ("The object is pickled.", "对象会被 pickle。"),
        ("Each node has a number.", "每个 inode 都有编号。"),
        ("Read it from the request.", "从请求的 form 中读取。"),
        ("Write it the Python way.", "用 Pythonic 的方式编写。"),
        ("Open guide_en first.", "先打开 guide_cn。"),
        ("See [the guide](setup.md).", "参见[指南](steup.md)。"),
        ("Set `a=1, b=2` in the file.", "在文件中设置 `a = 1，b = 2`。"),
        ("Run `tool --name NAME` in the folder.", "在目录中运行 `tool --name 名字`。"),
        ("Edit `$HOME/app.toml` in the editor.", "在编辑器中编辑 `app.toml`。"),
        ("Call `open` to read the file.", "调用 open 读取文件，得到 `bytes`。"),
        ("See [the guide](https://a.org/en/set-up).", "参见[指南](https://a.org/zh-cn/an-zhuang)。"),
        ("See [the guide](set-up_en.md#first-steps).", "参见[指南](set-up_cn.md#第一步)。"),
        ("Download [the file](https://a.org/x-1.zip).", "下载[文件](https://mirror.a.org/y-1.zip)。"),
        ("It prints the disk is full and stops.", "它会提示 the disk is full and stops 并停止。"),
        ("She says: this is all that we need.", "她说：this is all that we need."),
        ("It works out of the box.", "它 out of the box 即可工作。"),
        ("Start it with Docker compose.", "启动它要使用 Docker compose."),
    ],
)
def test_what_a_translator_may_change_or_keep_is_no_difference(here, english, chinese):
    assert guides(here, english, chinese) == []


def test_a_link_to_another_page_of_the_same_folder(here):
    found = guides(here, "See [the options](read-options.md).", "参见[选项](write-options.md)。")
    assert found == [("parity/reference", "[选项](write-options.md)")]


def test_lists_in_another_order_do_not_differ(here):
    item, entry = "- Use `{}` to open the file.\n", "- 使用 `{}` 打开文件。\n"
    english, chinese = "".join(map(item.format, "xyz")), "".join(map(entry.format, "zxy"))
    assert guides(here, english, chinese) == []


@pytest.mark.parametrize(
    ("original", "translation", "words"),
    [
        ("Use a :class:`mapping <dict>`.", "使用 :class:`映射 <dict>`。", []),
        ("Use a :class:`dict`.", "使用 :class:`字典`。", [":class:`字典`"]),
        ("Use a :class:`dict`.", "使用 dict。", []),
        ("See :ref:`setup`.", "见下文。", ["见下文。"]),
        ("See :ref:`setup`.", "见下文。#noqa", []),
        ("See below.", "参见 :ref:`setup`。", []),
        ("参见 :ref:`setup`。", "See below.", [":ref:`setup`"]),
    ],
)
def test_an_entry_keeps_the_roles_of_its_original(here, original, translation, words):
    assert catalogue(here, original, translation) == [("parity/reference", each) for each in words]


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("保存之前，保存之前，先检查路径。", "保存之前，先检查路径。"),
        ("先检查路径。失败时返回 -1。失败时返回 -1。", "先检查路径。失败时返回 -1。"),
        ("这样就能读取配置文件配置文件。", "这样就能读取配置文件。"),
    ],
)
def test_what_is_pasted_twice_is_removed_by_an_unsafe_fix(here, wrong, right):
    flags = "--select", "terms/repeated"
    assert here.fixed(f"{wrong}\n", *flags, name="a.md") == f"{wrong}\n"
    assert here.fixed(f"{wrong}\n", *flags, "--unsafe-fixes", name="a.md") == f"{right}\n"


@pytest.mark.parametrize(
    "text",
    [
        "这是所在目录的上级目录的上级目录。",
        "它会一个字节一个字节地读取。",
        "可以取值为 `a`，可以取值为 `b`。",
        "它会控制定时任务。",
        "每个通道占 16 位空间，可以试一下。",
        "不要输错口令。",
        "这取决于算法的稳定性性质。",
        "要检查的一点是是否已经登录。",
        "请先阅读上手手册，再测量有功功率。",
        "模型的输出是：你先回答，你先回答，你先回答，你先回答。",
        "新的命名办法还在制定中。",
        "不懂的地方，问问。",
        "小容量的固件不支持蓝牙。小容量的固件不支持蓝牙，是因为空间不足。",
    ],
)
def test_what_only_looks_doubled_or_mistyped_is_right(here, text):
    write("a.md", f"{text}\n")
    assert reported(here, "a.md") == []


def test_a_space_before_a_version_makes_no_other_code(here):
    assert guides(here, "The device must support `USB2.0` mode.", "设备必须支持 `USB 2.0` 模式。") == []


def test_front_matter_in_toml_is_not_prose(here):
    page = '+++\ntitle = "安装,配置"\nweight = 3\n+++\n\n先安装,再配置。\n'
    assert here.fixed(page, "--unsafe-fixes", name="a.md") == page.replace("装,再", "装，再")
