"""What needs no translator, new pages, and the way into English."""

import json
import re
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from tests.support import dedent, edit, write
from twindoc.text.characters import HAS_HAN


def twins(here, english, chinese, suffix="md", original="en"):
    write("twindoc.toml", f'source = "docs"\n[translations]\noriginal = "{original}"\n')
    pages = write(f"docs/en/a.{suffix}", english), write(f"docs/zh/a.{suffix}", chinese)
    here.run("accept")
    return pages


def state(here):
    return here.run("status", "--format", "json").json["pages"][-1]["state"]


def answered(here, answer):
    """`translate`, with a function in the place of a model."""
    here.run("translate", "--export", "out.jsonl")
    replies = []
    for request in map(json.loads, Path("out.jsonl").read_text("utf-8").splitlines()):
        choice = {"message": {"content": answer(request["body"]["messages"][-1]["content"])}}
        replies.append(
            json.dumps({"custom_id": request["custom_id"], "response": {"body": {"choices": [choice]}}})
        )
    return here.run("translate", "--import", write("in.jsonl", "\n".join(replies)))


MARKDOWN = (
    dedent("""
    # Cache { #cache }

    Read [the guide](https://a.example/x) and <a href="b">the notes</a> before you call `load()` with Flask.

    It keeps 30 files, of size $n^2$.

    ![](old.png)

    ```python
    import lib  # the library
    lib.load(1)
    ```

    | Name | Use |
    |------|-----|
    | `size` | The size. |

    [label]: https://c.example
    """),
    dedent("""
    # 缓存 { #cache }

    在 Flask 中调用 `load()` 之前，请阅读<a href="b">说明</a>
    和[指南](https://a.example/x)。

    它保留 30 个文件，大小为 $n^2$。

    ![](old.png)

    ```python
    import lib  # 这个库
    lib.load(1)
    ```

    | 名称 | 用途 |
    |------|-----|
    | `size` | 大小。 |

    [label]: https://c.example
    """),
)
REST = (
    "Call :func:`load`, see `notes <https://a.example>`_::\n\n    load(1)\n\n.. math:: a + b\n",
    "调用 :func:`load`，见 `说明 <https://a.example>`_::\n\n    load(1)\n\n.. math:: a + b\n",
)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("suffix", "old", "new"),
    [
        ("md", "a.example/x", "b.example/y"),
        ("md", "`load()`", "`read(path)`"),
        ("md", "Flask", "Django"),
        ("md", "30", "50"),
        ("md", "n^2", "n^3"),
        ("md", "old.png", "new.png"),
        ("md", "#cache", "#the-cache"),
        ("md", "lib.load(1)", "data = lib.load(2)\nprint(data)"),
        ("md", "import lib", "import lib.io"),
        ("md", "```\n\n", "```\n\n```sh\nrun\n```\n\n"),
        ("md", "![](old.png)\n\n", ""),
        ("md", "`size`", "`limit`"),
        ("md", "c.example", "d.example"),
        ("rst", ":func:`load`", ":func:`lib.load`"),
        ("rst", "a.example", "b.example"),
        ("rst", "load(1)", "load(1, 2)"),
        ("rst", "a + b", "a - b"),
    ],
)
def test_what_is_not_language_is_carried_over(here, suffix, old, new, line_end):
    english, chinese = MARKDOWN if suffix == "md" else REST
    original, page = twins(here, english, chinese.replace("\n", line_end), suffix)
    edit(original, old, new)
    outcome = here.run("translate")
    assert page.read_bytes().decode() == chinese.replace(old, new).replace("\n", line_end), outcome.out
    assert (outcome.status, state(here)) == (0, "current")


@pytest.mark.parametrize(
    ("english", "changed", "chinese"),
    [
        ("FastAPI reads the file.", "It reads the file.", "FastAPI 读取文件。"),
        ("It keeps 3 files for 3 days.", "It keeps 3 files for 5 days.", "它会在三天内保留 3 个文件。"),
        ("It has 100 million rows.", "It has 200 million rows.", "它有 1 亿行。"),
        ("Use `a` here.", "Never use `b` here.", "在这里使用 `a`。"),
        ("Use `a`, `b`.", "Use `a`, `b`, `c`.", "使用 `a`、`b`。"),
        ("```sh\nrun  # once\n```", "```sh\nstop\n```", "```sh\nrun  # 一次\n```"),
    ],
)
def test_what_is_language_or_unsure_is_left(here, english, changed, chinese):
    original, page = twins(here, f"# Title\n\n{english}\n", before := f"# 标题\n\n{chinese}\n")
    edit(original, english, changed)
    outcome = here.run("translate")
    assert (outcome.status, page.read_text("utf-8"), state(here)) == (1, before, "stale")
    assert outcome.out.startswith("docs/zh/a.md:3: ")


def test_code_that_was_changed_in_both_languages_is_not_changed_twice(here):
    for each in (pages := twins(here, *MARKDOWN)):
        edit(each, "lib.load(1)", "lib.load(1)\nlib.save()")
    wanted = pages[1].read_text("utf-8")
    assert (here.run("translate").status, pages[1].read_text("utf-8")) == (0, wanted)


STEPS = {
    "## Part {0}": "## 第 {0} 部分",
    "Step {0} reads the file `f{0}`.": "第 {0} 步读取文件 `f{0}`。",
    "- Item {0} is optional.": "- 第 {0} 项是可选的。",
    "```sh\nrun {0}  # it runs\n```": "```sh\nrun {0}  # 运行\n```",
    "/// tip\n\nTip {0} is short.\n\n///": "/// tip\n\n提示 {0} 很短。\n\n///",
}


@pytest.mark.parametrize("seed", range(25))
def test_any_change_loses_no_chinese_with_no_model_and_a_model_completes_it(here, seed):
    random = Random(seed)
    blocks = [(random.choice(list(STEPS)), 10 + number) for number in range(12)]

    def text(chosen, words=None):
        return "# A1\n\n" + "\n\n".join((words or {}).get(each, each).format(n) for each, n in chosen) + "\n"

    def answer(english):
        number = re.search(r"\d+", english)
        form = next((zh for en, zh in STEPS.items() if f"{english.split()[0]} {{0}}" in en), english)
        words = next(
            line for line in form.format(number and number[0]).split("\n") if "///" not in line and line
        )
        return re.sub("`.*`", "<x1/>", words.lstrip("#- "))

    original, page = twins(here, text(blocks[:9]), text(blocks[:9], STEPS))
    chosen = [each for each in blocks[:9] if random.random() < 0.8]
    for each in [*blocks[9:], chosen.pop(random.randrange(len(chosen)))]:
        chosen.insert(random.randrange(len(chosen) + 1), each)
    write(original, text(chosen))
    before = page.read_text("utf-8")
    here.run("translate")
    after = page.read_text("utf-8")
    assert not Counter(HAS_HAN.findall(before)) - Counter(HAS_HAN.findall(after))
    assert after.count("/// tip") == after.count("///\n")
    answered(here, answer)  # which may make room for more
    outcome = answered(here, answer)
    comments = re.compile("  # .*")
    assert comments.sub("", page.read_text("utf-8")) == comments.sub("", text(chosen, STEPS)), outcome.out


NEW = dedent("""
    ---
    title: "Quick start"
    slug: start
    ---

    # Quick start {#start}

    ::: tip Be careful
    Read [the guide][guide] first.
    :::

    - [x] Install it

    | Name | Use |
    | ---- | --- |
    | `a`  | The size |

    ```sh
    run  # once
    ```

    [guide]: https://a.example
    """)
WORDS = {
    "Quick start": "快速上手",
    "Be careful": "请注意",
    "Read <g1>the guide</g1> first.": "请先阅读<g1>指南</g1>。",
    "Install it": "安装它",
    "Name": "名称",
    "Use": "用途",
    "The size": "大小",
}


def test_a_missing_twin_is_created_with_marks_and_then_filled(here):
    twins(here, "Text.\n", "文字。\n"), write("docs/en/b.md", NEW)
    outcome, page = here.run("translate"), Path("docs/zh/b.md")
    assert (outcome.status, "8 left" in outcome.out) == (1, True)
    assert page.read_text("utf-8").replace("【待翻译】", "") == NEW
    assert answered(here, WORDS.get).status == 0
    wanted = NEW.replace("Read [the guide][guide] first.", "请先阅读[指南][guide]。")
    assert page.read_text("utf-8") == re.sub("|".join(WORDS), lambda found: WORDS[found[0]], wanted)
    assert state(here) == "unreviewed"


def test_a_twin_in_rest_keeps_its_underlines_and_borders(here):
    table = "+------+------+\n| {} | {} |\n+------+------+\n"
    twins(here, "Text.\n", "文字。\n", "rst")
    write("docs/en/b.rst", "Quick start\n===========\n\n" + table.format("Name", "Use "))
    assert answered(here, WORDS.get).status == 0
    title, underline, _, *rows = Path("docs/zh/b.rst").read_text("utf-8").splitlines()
    assert (title, underline, rows[1].split()) == ("快速上手", "========", ["|", "名称", "|", "用途", "|"])
    assert here.run("lint", "--strict", "docs/zh/b.rst").status == 0


def test_an_answer_that_would_split_a_cell_is_left_and_the_others_are_written(here):
    page = ".. csv-table::\n\n   {},{}\n\n.. list-table::\n\n   * - {}\n\n:param x: {}\n"
    (
        twins(here, "Text.\n", "文字。\n", "rst", "zh"),
        write("docs/zh/b.rst", page.format("名称", "大小", "用途", "用途")),
    )
    outcome = answered(here, {"名称": "Name", "大小": "Size, in bytes", "用途": "Use"}.get)
    assert Path("docs/en/b.rst").read_text("utf-8") == page.format("Name", "【待翻译】大小", "Use", "Use")
    assert "b.rst:3: the answer would not fit" in outcome.out and here.run("accept").status == 2


def test_a_twin_is_named_as_the_others_are(here):
    (
        write("twindoc.toml", ""),
        write("a.md", "Text.\n"),
        write("a.zh.md", "文字。\n"),
        write("b.md", "Install it\n"),
    )
    answered(here, WORDS.get)
    assert Path("b.zh.md").read_text("utf-8") == "安装它\n"


@pytest.mark.parametrize("original", ["zh", "both"])
def test_the_english_follows_a_chinese_original(here, original):
    english, chinese = twins(here, *MARKDOWN, original=original)
    edit(chinese, "30", "50"), edit(chinese, "![]", "安装它\n\n![]"), write("docs/zh/b.md", "# 快速上手\n")
    before = chinese.read_bytes()
    assert answered(here, {zh: en for en, zh in WORDS.items()}.get).status == 0
    assert english.read_text("utf-8") == MARKDOWN[0].replace("30", "50").replace("![]", "Install it\n\n![]")
    assert (Path("docs/en/b.md").read_text("utf-8"), chinese.read_bytes()) == ("# Quick start\n", before)
    assert (here.run("status").status, here.run("translate").status) == (0, 0)


def test_a_pair_that_changed_on_both_sides_is_left(here):
    english, chinese = twins(here, *MARKDOWN, original="both")
    edit(english, "30", "50"), edit(chinese, "保留", "保存")
    before = english.read_bytes(), chinese.read_bytes()
    assert "both languages have changed" in here.run("translate").out
    assert (english.read_bytes(), chinese.read_bytes()) == before
