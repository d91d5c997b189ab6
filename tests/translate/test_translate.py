"""Marks, the guard, and a server that fails."""

import json
import sys
import threading
from pathlib import Path

import pytest

from tests.scripted import Reply
from tests.support import SCALE, edit, write
from twindoc.model.client import Model

READS, ZH_READS = "The program reads the file.", "程序读取文件。"
WRITES, ZH_WRITES = "The server writes a log.", "服务器写入日志。"


def guide(text, name="a.rst", english="Some words.\n"):
    write(f"docs/en/{name}", english)
    return write(f"docs/zh/{name}", text)


def state(here):
    return [row["state"] for row in here.run("status", "--format", "json").json["pages"]]


def test_a_draft_is_filled_and_stays_unreviewed_until_it_is_accepted(here, server):
    write("lib/__init__.py", SCALE), edit("twindoc.toml", "[", 'package = "lib"\n[')
    write("docs/zh/index.rst", "首页\n====\n"), write("docs/en/index.rst", "Home\n====\n")
    here.run("new", "lib.scale")
    server.script = {
        "Multiplies by a factor. It keeps the sign.": "乘以一个因子,符号保持不变。",
        "The input.": "输入。",
        "The factor.": "因子。",
        "int, The product.": "int，乘积。",
    }
    outcome = here.run("translate")
    assert outcome.status == 0, outcome.out
    page = Path("docs/zh/lib/scale.rst").read_text("utf-8")
    assert "\n乘以一个因子，符号保持不变。\n" in page and "(int，可选) - 因子。默认值为 ``2``。\n" in page
    assert here.run("lint", "--strict").status == 0
    assert "unreviewed  lib.scale" in here.run("status").out
    assert "0 from the memory, 0 from the model, 0 left." in here.run("translate").out
    here.run("accept")
    assert state(here) == ["current", "current"]


def test_with_no_model_the_memory_does_what_it_can_and_needs_no_client(here, monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    write("twindoc.toml", 'source = "docs"\n')
    guide(f"{ZH_READS}\n", "b.md", f"{READS}\n")
    page = guide(f"开头。\n\n【待翻译】{READS} It sleeps. Default: 3.\n", "a.md")
    outcome = here.run("translate")
    assert page.read_text("utf-8") == f"开头。\n\n{ZH_READS}【待翻译】It sleeps. 默认值为 `3`。\n"
    assert (outcome.status, "a.md:3: it needs a translator" in outcome.out) == (1, True)


def test_without_the_client_it_says_what_to_install(here, server, monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    guide(f"【待翻译】{READS}\n")
    outcome = here.run("translate")
    assert (outcome.status, "pip install 'twindoc[translate]'" in outcome.err) == (2, True)


@pytest.mark.parametrize(
    ("name", "english", "asked", "answer", "chinese"),
    [
        (
            "a.rst",
            "Call :func:`len` on ``x``, or read the `manual <https://example.org/a>`_.",
            "Call <x1/> on <x2/>, or read the <g3>manual</g3>.",
            "对<x2/>调用<x1 />，或阅读<g3>手册</g3>。",
            "对 ``x`` 调用 :func:`len`，或阅读 `手册 <https://example.org/a>`_。",
        ),
        (
            "a.md",
            "Compute $x^2$ with `f`, or read the [manual](https://example.org/a).",
            "Compute <x1/> with <x2/>, or read the <g3>manual</g3>.",
            "使用 <x2/> 计算 <x1/>，或阅读<g3>手册</g3>。",
            "使用 `f` 计算 $x^2$，或阅读[手册](https://example.org/a)。",
        ),
        (
            "a.md",
            r"Read \*all\_of it.",
            "Read <x1/>all<x2/>of it.",
            "阅读 <x1/>all<x2/>of。",
            r"阅读 \*all\_of。",
        ),
        (
            "a.md",
            "Use [`f`][] to read it.",
            "Use [<x1/>][] to read it.",
            "用 [<x1/>][] 读取。",
            "用 [`f`][] 读取。",
        ),
        (
            "a.md",
            "Download the file from https://example.org/a_b first.",
            "Download the file from <x1/> first.",
            "先从 <x1/> 下载文件。",
            "先从 https://example.org/a_b 下载文件。",
        ),
    ],
)
def test_machine_text_is_hidden_and_comes_back(here, server, name, english, asked, answer, chinese):
    page = guide(f"【待翻译】{english}\n", name)
    server.script = {"*": answer}
    outcome = here.run("translate")
    assert server.asked == [asked]
    assert page.read_text("utf-8") == f"{chinese}\n", outcome.out


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ("程序读取 3 个文件。", "did not come back whole"),
        ("程序用 <x1/> 和 ``g`` 读取 3 个文件。", "did not come back whole"),
        ("The program reads 3 files with <x1/>.", "not Chinese"),
        ("程序用 <x2/> 读取 3 个文件。", "did not come back whole"),
        ("程序用 <x1/> **读取 3 个文件。", "would not fit"),
        ("程序用 <x1/> 读取 4 个文件。", "lacks 3"),
        ("程序用 <x1/> 读取文件。", "lacks 3"),
        ("程序用 <x1/> 读取 3 个文件。\n\n.. raw:: html", "one plain paragraph"),
        ("- 程序用 <x1/> 读取 3 个文件。", "would not fit"),
        ("程序用 <x1/> 读取（3 个文件。", "punctuation/"),
        (Reply("程序用 <x1/> 读取 3 个文件。", "length"), "cut off"),
        (Reply(None), "empty"),
        (Reply(body=b"<html>"), "no chat completion"),
        (Reply(body=b'{"choices": []}'), "no chat completion"),
        (Reply(status=500), "replied 500"),
    ],
)
def test_a_bad_answer_leaves_the_mark_with_the_reason(here, server, reply, reason):
    page = guide(text := "【待翻译】The program reads 3 files with ``f``.\n")
    server.script = {"*": reply}
    outcome = here.run("translate")
    assert (outcome.status, page.read_text("utf-8")) == (1, text)
    assert outcome.out.startswith("docs/zh/a.rst:1: ") and reason in outcome.out
    assert not Path("accepted").exists()
    server.script = {"*": "<think>\nEasy.\n</think>\n程序用 <x1/> 读取 3 个文件。"}
    assert here.run("translate").status == 0


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.rst", "【待翻译】Install\n=================\n", "安装\n====\n"),
        ("a.md", "# 【待翻译】Install\n", "# 安装\n"),
        (
            "a.rst",
            "- 开头。【待翻译】The program\r\n  reads the file. 结尾。\r\n",
            f"- 开头。{ZH_READS}结尾。\r\n",
        ),
        ("a.md", "\ufeff> 【待翻译】The program\n> reads the file.\n", f"\ufeff> {ZH_READS}\n"),
        ("a.rst", "【待翻译】For example::\n\n    f(1)\n", "例如： ::\n\n    f(1)\n"),
        ("a.rst", f"【待翻译】{READS} Default: 2. 默认值为 ``2``。\n", f"{ZH_READS}默认值为 ``2``。\n"),
        ("a.md", "| 名称 |\n|-|\n| 【待翻译】Install |\n", "| 名称 |\n|-|\n| 安装 |\n"),
        ("a.rst", "【待翻译】Tensor 的形状。\n", None),
        ("a.rst", "示例： ``【待翻译】Install``\n", None),
    ],
)
def test_only_the_marked_english_changes(here, server, name, before, after):
    page = guide(before, name)
    server.script = {READS: ZH_READS, f"{READS} Default: 2.": f"{ZH_READS}默认值为 2。"}
    server.script |= {"Install": "安装", "For example:": "例如："}
    outcome = here.run("translate")
    assert page.read_bytes().decode() == (after or before), outcome.out


def test_a_mark_in_a_notebook(here, server):
    cell = {"cell_type": "markdown", "metadata": {}, "source": ["【待翻译】The program\n", "reads the file."]}
    page = write(
        "docs/zh/a.ipynb", json.dumps({"cells": [cell], "nbformat": 4}, indent=1, ensure_ascii=False)
    )
    server.script = {READS: ZH_READS}
    here.run("translate")
    assert json.loads(page.read_text("utf-8"))["cells"][0]["source"] == [ZH_READS]


def test_the_request_has_the_glossary_the_nearest_translations_and_the_key(here, server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "not-for-this-server")
    monkeypatch.setenv("OPENAI_ORG_ID", "not-for-this-server")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Token: not-for-this-server")
    monkeypatch.setenv("TWINDOC_API_KEY", "made-up")
    guide(f"{ZH_READS}\n", "b.rst", f"{READS}\n"), guide("【待翻译】The program reads with a stride.\n")
    here.run("translate")
    monkeypatch.setenv("TWINDOC_ENDPOINT", server.endpoint)
    edit("twindoc.toml", f'endpoint = "{server.endpoint}"', "")
    here.run("translate")
    system, *examples, _ = (each["content"] for each in server.requests[0]["messages"])
    assert "stride = 步长" in system and examples == [READS, ZH_READS]
    assert not any("not-for-this-server" in str(headers) for headers in server.headers)
    assert "made-up" not in str(server.headers[0])  # only the settings named that address
    assert server.headers[1]["Authorization"] == "Bearer made-up"


def test_nothing_is_learnt_from_a_model_until_it_is_accepted(here, server):
    guide(f"【待翻译】{READS}\n", english=f"{READS}\n")
    server.script = {READS: [ZH_READS, ""]}
    here.run("translate")
    guide(f"【待翻译】{READS}\n", "b.rst")
    assert here.run("translate").status == 1
    here.run("accept", "docs/zh/a.rst")
    assert "1 from the memory" in here.run("translate").out


def test_diff_writes_nothing(here, server):
    page = guide(f"【待翻译】{READS}\n")
    server.script = {READS: ZH_READS}
    outcome = here.run("translate", "--diff")
    assert (outcome.status, outcome.out.endswith(f"-【待翻译】{READS}\n+{ZH_READS}\n")) == (1, True)
    assert "【待翻译】" in page.read_text("utf-8") and not Path("accepted").exists()


def test_a_rate_limit_is_waited_out_and_a_timeout_costs_one_paragraph(here, server):
    edit("twindoc.toml", "retries = 1", "retries = 1\ntimeout = 1.5")
    page = guide(f"【待翻译】{WRITES}\n\n【待翻译】{READS}\n")
    server.script = {WRITES: Reply(hangs=True), READS: [Reply(status=429), ZH_READS]}
    outcome = here.run("translate")
    assert (outcome.status, "a.rst:1: no reply within 1.5 s" in outcome.out) == (1, True)
    assert page.read_text("utf-8") == f"【待翻译】{WRITES}\n\n{ZH_READS}\n"


@pytest.mark.parametrize(("status", "requests"), [(401, 1), (429, 6)])
def test_a_server_that_keeps_refusing_is_spared(here, server, monkeypatch, status, requests):
    monkeypatch.setenv("TWINDOC_API_KEY", "made-up")
    monkeypatch.setenv("TWINDOC_ENDPOINT", server.endpoint)
    edit("twindoc.toml", "retries = 1", "retries = 1\nconcurrency = 1")
    page = guide("".join(f"【待翻译】Step {n} fails.\n\n" for n in range(6)) + "【待翻译】Default: 1.\n")
    server.script = {"*": Reply(status=status, body=b'{"error": "bad key made-up"}')}
    outcome = here.run("translate")
    assert (outcome.status, len(server.requests)) == (2, requests)
    assert f"replied {status}" in outcome.err and "made-up" not in outcome.out + outcome.err
    assert page.read_text("utf-8").endswith("默认值为 ``1``。\n")


def test_an_interruption_keeps_finished_work(here, server, monkeypatch):
    page = guide(f"【待翻译】{READS}\n\n【待翻译】{WRITES}\n")

    def interrupted(model, requests):
        yield next(iter(requests)), ZH_READS
        raise KeyboardInterrupt

    monkeypatch.setattr(Model, "ask_all", interrupted)
    outcome = here.run("translate")
    assert (outcome.status, "1 from the model" in outcome.out) == (130, True)
    assert page.read_text("utf-8") == f"{ZH_READS}\n\n【待翻译】{WRITES}\n"


def test_a_page_that_is_saved_meanwhile_is_left_alone(here, server):
    page = guide(f"【待翻译】{READS}\n").absolute()
    server.script = {READS: lambda _: write(page, "我自己译的。\n") and ZH_READS}
    here.run("translate")
    assert (server.asked, page.read_text("utf-8")) == ([READS], "我自己译的。\n")


@pytest.mark.parametrize(
    "setting", ['model = "m"', 'endpoint = "here"\nmodel = "m"', "timeout = 0", "retries = -1"]
)
def test_bad_settings_are_refused_at_their_line(here, setting):
    write("twindoc.toml", f'source = "docs"\n[translations]\n{setting}\n'), guide("开头。\n")
    outcome = here.run("translate")
    assert (outcome.status, "twindoc.toml:3: " in outcome.err) == (2, True)


def test_requests_are_in_flight_together(here, server):
    both = threading.Barrier(2, timeout=20)
    guide(f"【待翻译】{READS}\n"), guide(f"【待翻译】{WRITES}\n", "b.rst")
    server.script = {
        READS: lambda _: (both.wait(), ZH_READS)[1],
        WRITES: lambda _: (both.wait(), ZH_WRITES)[1],
    }
    assert "2 from the model, 0 left" in here.run("translate").out


def test_requests_go_out_and_replies_come_in_as_files(here):
    write("twindoc.toml", 'source = "docs"\n')
    page = guide(text := f"【待翻译】{READS}\n\n【待翻译】{WRITES}\n")
    assert "2 requests." in here.run("translate", "--export", "out.jsonl").out
    assert page.read_text("utf-8") == text
    first = json.loads(Path("out.jsonl").read_text("utf-8").splitlines()[0])
    reply = {"body": {"choices": [{"message": {"content": ZH_READS}}]}}
    write("in.jsonl", json.dumps({"custom_id": first["custom_id"], "response": reply}) + "\nnonsense\n")
    outcome = here.run("translate", "--import", "in.jsonl")
    assert page.read_text("utf-8") == f"{ZH_READS}\n\n【待翻译】{WRITES}\n"
    assert (outcome.status, "1 left" in outcome.out, "in.jsonl:2: " in outcome.err) == (2, True, True)


@pytest.mark.parametrize(
    ("english", "chinese", "is_taken"),
    [
        ("It needs two GPUs, and is *very* fast.", "它需要两张显卡，而且很快。", True),
        ('Open the "Debug" panel.', "打开“调试”面板。", True),
        ("It has 1,500 or 300 million rows.", "它有 1500 行或 3 亿行。", True),
        ("Call load_all on it.", "对它调用 `load_all`。", True),
        ("OpenAPI", "OpenAPI", True),
        ("Call load_all on it.", "对它调用加载函数。", False),
        ("It runs on TensorFlow too.", "它也能在 PyTorch 上运行。", False),
        ("It needs version 2.10 or later.", "它需要 2.1 或更高版本。", False),
        ("See the [guide](a.md) for more.", "详见[指南](b.md)。", False),
        ("Pick one of the two.", "二选一 | 都可以。", False),
    ],
)
def test_the_guard_refuses_only_what_is_certainly_wrong(here, server, english, chinese, is_taken):
    page = guide(text := f"【待翻译】{english}\n", "a.md")
    server.script = {"*": chinese}
    outcome = here.run("translate")
    assert page.read_text("utf-8") == (f"{chinese}\n" if is_taken else text), outcome.out


def test_stars_beside_a_chinese_mark_still_close(here, server):
    page = guide("【待翻译】 **Note:** it is slow.\n", "a.md")
    server.script = {"*": "<g1>注意：</g1>它很慢。"}
    here.run("translate")
    assert page.read_text("utf-8") == "**注意：** 它很慢。\n"
