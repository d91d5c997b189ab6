"""Marks, the guard, and a server that fails."""

import json
import sys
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
    assert (outcome.status, "a.md:3: not in the memory" in outcome.out) == (1, True)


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
        ("程序 <x1/> 用 <x1/> 读取 3 个文件。", "did not come back whole"),
        ("程序用 <x1/> 和 ``g`` 读取 3 个文件。", "did not come back whole"),
        ("The program reads 3 files with <x1/>.", "not Chinese"),
        ("今天的天气 <x1/> 真好。", ""),
        ("程序用 <x1/> 读取 4 个文件。", "lacks 3"),
        ("程序程序用 <x1/> 读取 3 个文件。", "repeats 程序"),
        ("文件：3 个 <x1/>。", "too little in common"),
        ("程序用 <x1/> 读取文件。", "lacks 3"),
        ("程序不用 <x1/> 读取 3 个文件。", ""),
        ("程序用 <x1/> 写入 3 个文件。", ""),
        ("程序用 <x1/> 读取 3 个文件。" + "程序读取文件。" * 9, "longer"),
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
    server.script = {READS: ZH_READS, "Install": "安装", "For example:": "例如："}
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


def test_an_answer_that_copies_an_example_is_refused(here, server):
    guide("保存模型。\n", "b.rst", "Save the model.\n"), guide("【待翻译】Save the model again.\n")
    server.script = {"*": "保存模型。"}
    assert "copies the translation of another sentence" in here.run("translate").out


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
    page = guide("".join(f"【待翻译】Step {n} fails.\n\n" for n in range(6)) + "【待翻译】Default: 1.\n")
    server.script = {"*": Reply(status=status, body=b'{"error": "bad key made-up"}')}
    outcome = here.run("translate")
    assert (outcome.status, len(server.requests)) == (2, requests)
    assert f"replied {status}" in outcome.err and "made-up" not in outcome.out + outcome.err
    assert page.read_text("utf-8").endswith("默认值为 ``1``。\n")


def test_an_interruption_keeps_finished_work(here, server, monkeypatch):
    page = guide(f"【待翻译】{READS}\n\n【待翻译】{WRITES}\n")
    server.script, ask = {READS: ZH_READS}, Model.ask

    def interrupted(model, request):
        if request.messages[-1]["content"] == WRITES:
            raise KeyboardInterrupt
        return ask(model, request)

    monkeypatch.setattr(Model, "ask", interrupted)
    outcome = here.run("translate")
    assert (outcome.status, "1 from the model" in outcome.out) == (130, True)
    assert page.read_text("utf-8") == f"{ZH_READS}\n\n【待翻译】{WRITES}\n"


def test_a_page_that_is_saved_meanwhile_is_left_alone(here, server):
    page = guide(f"【待翻译】{READS}\n").absolute()
    server.script = {READS: lambda _: write(page, "我自己译的。\n") and ZH_READS}
    outcome = here.run("translate")
    assert (outcome.status, page.read_text("utf-8")) == (2, "我自己译的。\n")


@pytest.mark.parametrize(
    "setting", ['model = "m"', 'endpoint = "here"\nmodel = "m"', "timeout = 0", "retries = -1"]
)
def test_bad_settings_are_refused_at_their_line(here, setting):
    write("twindoc.toml", f'source = "docs"\n[translations]\n{setting}\n'), guide("开头。\n")
    outcome = here.run("translate")
    assert (outcome.status, "twindoc.toml:3: " in outcome.err) == (2, True)
