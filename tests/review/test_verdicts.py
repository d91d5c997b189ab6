"""How answers are checked, stored and shown."""

import json
import shutil
from pathlib import Path

import pytest

from tests.review.reviewer import (
    EN,
    MENDED,
    TYPO,
    ZH,
    asked,
    exported,
    finding,
    fixed,
    many_twins,
    question_in,
    results,
    reviewed,
    stored,
    twins,
)
from tests.support import SCALE, edit, git, write

REVERSED = {"quote": "absolute", "fix": "relative", "why": "The opposite.", "sure": True}
WRONG_EN = EN.replace("relative", "absolute")


def test_lint_shows_a_stored_fault_until_the_passage_is_edited(here):
    page = twins()
    assert stored(here) == []
    outcome = reviewed(here, TYPO)
    (found,) = stored(here)
    assert (outcome.status, outcome.json["findings"]) == (0, [found])
    assert (found["line"], found["column"], found["end_column"], found["severity"]) == (1, 7, 11, "warning")
    assert (found["message"], found["fix"]["safe"]) == ('"相当路径" → "相对路径": Wrong word.', False)
    assert "用词有误" in stored(here, "--lang", "zh")[0]["message"]
    for report in ("sarif", "github", "markdown"):
        assert "review/fault" in here.run("check", "--format", report).out
    assert here.run("review", "--strict").status == 1
    here.run("lint", "--fix", "--select", "review")
    assert page.read_text("utf-8") == f"{ZH}\n"
    edit("docs/en/a.md", "Pass", "Give")
    assert stored(here) == []


def test_a_doubt_is_only_in_the_report_of_review(here):
    page = twins()
    assert reviewed(here, TYPO | {"sure": "maybe"}, flags=["--strict"]).rules == ["review/doubt"]
    assert (stored(here), here.run("review", "--strict").status) == ([], 0)
    assert fixed(here, page) == f"{ZH}\n"


def test_it_is_silenced_or_accepted_like_any_finding(here):
    page = twins()
    reviewed(here, TYPO)
    here.run("lint", "--write-baseline")
    assert stored(here) == [] == reviewed(here).rules
    write(page, f"<!-- twindoc: ignore review/fault -->\n\n{ZH}\n")
    assert stored(here, "--no-baseline") == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "\ufeff- 请传入文件的相\r\n  当路径,然后保存。\r\n"),
        ("a.rst", "相当路径\n========\n"),
        ("a.rst", "+----------+\n| 相当路径 |\n+----------+\n"),
        ("a.po", f'msgid "{EN}"\nmsgstr ""\n"请传入文件的相"\n"当路径。"\n'),
        ("a.py", f'def f():\n    """{ZH}"""\n'),
        ("a.ipynb", json.dumps({"cells": [{"cell_type": "markdown", "source": [ZH]}]}, ensure_ascii=False)),
    ],
)
def test_a_fix_changes_only_the_wrong_characters(here, name, text):
    page = write(f"docs/{name}", text)
    reviewed(here, TYPO)
    selected = "--select", "review,punctuation/half-width"
    assert fixed(here, page, *selected) == text.replace("当", "对").replace("径,", "径，")


def test_two_faults_of_a_passage_are_fixed_together(here):
    page = twins(ZH.replace("传入", "传人"))
    reviewed(here, TYPO, TYPO | {"quote": "传人", "fix": "传入"})
    assert fixed(here, page) == f"{MENDED}\n"


@pytest.mark.parametrize(
    ("chinese", "english"),
    [("docs/zh/a.md", "docs/en/a.md"), ("docs/a.md", "docs/en/a.md"), ("docs/a_cn.md", "docs/a.md")],
)
def test_a_fault_in_an_english_twin_is_reported_and_fixed_there(here, chinese, english):
    write(chinese, f"{MENDED}\n"), write(english, f"{WRONG_EN}\n")
    (found,) = reviewed(here, REVERSED).json["findings"]
    assert (found["path"], found["column"], stored(here)) == (english, 10, [found])
    assert fixed(here, english) == f"{EN}\n"


def test_a_catalogue_that_translates_into_english(here):
    entry = f'msgid "{MENDED}"\nmsgstr "{WRONG_EN}"\n'
    file = write("docs/a.po", entry)
    assert asked(here)[0]["original"] == "zh"
    assert reviewed(here, REVERSED).json["findings"][0]["line"] == 2
    write(file, f"# twindoc: ignore review\n{entry}")
    assert stored(here) == []
    assert fixed(here, write(file, entry)) == entry.replace("absolute", "relative")


def test_a_msgid_is_never_fixed(here):
    entry = f'msgid "Save."\nmsgstr "保存。"\n\nmsgid "{WRONG_EN}"\nmsgstr "{MENDED}"\n'
    file = write("docs/a.po", entry)
    assert reviewed(here, REVERSED).rules == ["review/fault"]
    assert fixed(here, file) == entry


def test_a_fault_in_a_docstring_is_reported_on_its_page(here):
    write("twindoc.toml", 'source = "docs"\npackage = "lib"\n'), write("lib.py", SCALE)
    write("docs/scale_cn.rst", ".. py:function:: lib.scale(x, factor=2)\n\n乘以系数。符号反转。\n")
    (found,) = reviewed(here, REVERSED | {"quote": "keeps", "fix": "flips"}).json["findings"]
    assert (found["line"], found["fix"], found["message"].endswith("(lib.py:2)")) == (3, None, True)


@pytest.mark.parametrize(
    ("name", "fix"),
    [
        ("a.md", "<script>alert(1)</script>"),
        ("a.md", "[路径](https://example.org)"),
        ("a.md", "路径 https://example.org "),
        ("a.md", "路径 {{ secret }} "),
        ("a.md", "路径\x1b[2J"),
        ("a.md", "路径\ud800"),
        ("a.md", "路径" * 600),
        ("a.rst", "相对 :raw:`路径` 名"),
        ("a.rst", "相对 ``路径"),
        ("a.rst", None),
    ],
    ids=ascii,
)
def test_a_harmful_fix_is_not_offered(here, name, fix):
    page = twins(name=name)
    (found,) = reviewed(here, TYPO | {"fix": fix, "why": "a\n::error::\x1b[2J\u202e"}).json["findings"]
    assert found["fix"] is None and found["message"].isprintable()
    assert fixed(here, page) == f"{ZH}\n"


def test_a_fix_cannot_open_a_block_or_lose_a_placeholder(here):
    page = twins()
    entry = '#, python-format\nmsgid "Read %(name)s now."\nmsgstr "现在写入 %(name)s。"\n'
    file = write("docs/a.po", entry)
    reviewed(
        here, TYPO | {"quote": "请传入", "fix": "# 请传入"}, TYPO | {"quote": "写入 %(name)s", "fix": "读取"}
    )
    assert [found["fix"] for found in stored(here)] == [None, None]
    assert (fixed(here, page), fixed(here, file)) == (f"{ZH}\n", entry)


def test_a_quote_that_occurs_twice_gets_no_fix(here):
    twins(f"{ZH}两个长度相当。", "")
    (found,) = reviewed(here, TYPO | {"quote": "相当", "fix": "相对"}).json["findings"]
    assert found["fix"] is None


@pytest.mark.parametrize(
    "change", [{"quote": "绝对路径"}, {"quote": " "}, {"id": "other"}, {"fix": "相当 路径"}]
)
def test_a_fault_that_is_not_of_the_passage_is_dropped(here, change):
    twins()

    def answer(body):
        return json.dumps({"faults": [TYPO | {"id": question_in(body)["passages"][0]["id"]} | change]})

    outcome = here.run("review", "--import", results(exported(here), answer))
    assert (outcome.status, stored(here), "Dropped 1 of" in outcome.out) == (0, [], True)


def test_replies_are_taken_in_any_order_and_after_an_edit(here):
    page = many_twins(25)
    replies = results(exported(here)[::-1], finding(TYPO))
    shutil.rmtree(".twindoc_cache")
    edit(page, "第 3 步", "第 3 个步骤")
    write(replies, b"\xef\xbb\xbf" + replies.read_bytes().replace(b"\n", b"\r\n"))
    outcome = here.run("review", "--import", replies, "--format", "json")
    assert (outcome.status, len(outcome.rules)) == (1, 24)
    assert outcome.json["review"]["unreviewed"] == [
        {"path": str(page), "line": 7, "reason": "no reply was given"}
    ]
    assert "Passed over the replies for 25" in here.run("review", "--import", replies).out


def test_failed_and_broken_lines_of_a_batch_cost_only_themselves(here):
    many_twins(30)
    first, second, third = exported(here)
    lines = [
        "{broken",
        json.dumps(first),  # a request, given by mistake
        json.dumps({"custom_id": first["custom_id"], "response": None, "error": {"code": "batch_expired"}}),
        json.dumps({"custom_id": second["custom_id"], "response": {"status_code": 429, "body": {}}}),
        results([third], finding()).read_text(),
    ]
    outcome = here.run("review", "--import", write("replies.jsonl", "\n".join(lines)))
    assert outcome.status == 2 and "replies.jsonl:1: " in outcome.err and "replies.jsonl:2: " in outcome.err
    assert "batch_expired" in outcome.out and "replied 429" in outcome.out and len(asked(here)) == 20


def test_two_branches_that_review_the_same_passages_merge(here):
    twins(ZH.replace("传入", "传人")), write(".gitignore", "*.jsonl\n")
    git("init", "-b", "main"), git("add", "."), git("commit", "-m", "First")
    for branch, faults in (
        ("one", [TYPO]),
        ("two", [TYPO | {"sure": False}, TYPO | {"quote": "传人", "fix": "传入"}]),
    ):
        git("switch", "-c", branch, "main")
        reviewed(here, *faults)
        git("add", "."), git("commit", "-m", "Review")
    git("merge", "one")
    assert reviewed(here).rules == ["review/fault"] * 2


def test_a_large_run_is_stored_in_several_files(here):
    twins("\n\n".join(f"第 {n} 段。" for n in range(520)), "")
    reviewed(here)
    assert (len(list(Path("twindoc-verdicts").iterdir())), asked(here)) == (2, [])


VERSION_1 = """version = 1
model = "large"
passages = ["_hcVeIGBuRwWIf35"]

[[faults]]
passage = "_hcVeIGBuRwWIf35"
side = "zh"
quote = "相当路径"
why = "Wrong word."
why-zh = "用词有误。"
sure = true
fix = "相对路径"
"""


def test_a_file_of_version_1_opens(here):
    page = twins()
    write("twindoc-verdicts/old.toml", VERSION_1)
    assert fixed(here, page) == f"{MENDED}\n"


@pytest.mark.parametrize(
    ("old", "new", "line"), [("version = 1", "version = 9", 1), ('side = "zh"', 'side = "fr"', 7)]
)
@pytest.mark.parametrize("command", ["lint", "review"])
def test_a_file_that_cannot_be_read_is_named(here, command, old, new, line):
    twins(), write("twindoc-verdicts/new.toml", VERSION_1.replace(old, new))
    outcome = here.run(command)
    assert (outcome.status, outcome.err.count(f"twindoc-verdicts/new.toml:{line}: ")) == (2, 1)


def test_a_space_within_a_name_is_a_fault_and_its_fix_withdraws_it(here):
    page = twins("调用  `load _all` 即可。", "Call `load_all`.")
    reviewed(here, TYPO | {"quote": "用  `load _all` ", "fix": "用  `load_all` "})
    assert (fixed(here, page, "--select", "review"), stored(here)) == ("调用  `load_all` 即可。\n", [])
