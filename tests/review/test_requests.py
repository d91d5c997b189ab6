"""What is asked."""

import json

import pytest

from tests.review.reviewer import EN, TYPO, ZH, asked, exported, many_twins, question_in, reviewed, twins
from tests.support import SCALE, edit, git, write


def test_requests_are_batches_in_the_form_of_the_batch_api(here):
    many_twins(25)
    first, second, third = exported(here, "--model", "large")
    assert (first["method"], first["url"], first["body"]["model"]) == (
        "POST",
        "/v1/chat/completions",
        "large",
    )
    assert len(first["custom_id"]) <= 64 and len(question_in(third["body"])["passages"]) == 5
    one, two, *_, last = question_in(second["body"])["passages"]
    assert (two["en"], two["zh"], set(two)) == (f"Step 11: {EN}", f"第 11 步：{ZH}", {"id", "en", "zh"})
    assert (one["before"]["zh"], last["after"]["en"]) == (f"第 9 步：{ZH}", f"Step 20: {EN}")
    assert "25 passages to review, in 3 requests of about" in here.run("review", "--export", "x").out


def test_a_passage_is_paid_for_once_until_either_side_changes(here):
    page = twins(f"{ZH}\n\n然后保存模型。", f"{EN}\n\nThen save the model.")
    twins(name="b.rst")
    assert len(asked(here)) == 2
    reviewed(here)
    edit(page, "的相当", "的\n相当")
    page.rename("docs/zh/a.markdown")
    assert asked(here) == []
    edit("docs/en/a.md", "save", "load")
    (passage,) = asked(here)
    assert (passage["en"], passage["before"]["en"]) == ("Then load the model.", EN)


def test_the_glossary_and_the_usual_terms_of_the_whole_project_go_along(here):
    write("twindoc.toml", 'source = "docs"\nglossaries = ["terms.toml"]\n')
    write("terms.toml", 'version = 1\n[wording]\n"蜂巢" = { variants = ["蜂窝"], english = "hive" }\n')
    for n in range(6):
        twins(f"启动 {n} 个线程。", f"Start {n} threads.", f"{n}.md")
    twins("蜂巢有一条丝线。", "The hive has a thread.")
    (request,) = exported(here, "docs/en/a.md")
    question = question_in(request["body"])
    assert (question["glossary"], question["usual"]) == ({"hive": "蜂巢"}, {"thread": "线程"})
    assert len(question["passages"]) == 1


def test_a_dropped_paragraph_goes_with_the_one_before_it(here):
    twins(f"{ZH}\n\n# 保存模型", f"{EN}\n\nNever share your password with anybody else.\n\n# Save the model")
    assert asked(here)[0]["en"] == f"{EN}\nNever share your password with anybody else."


def test_an_api_page_is_read_against_its_docstring(here):
    write("twindoc.toml", 'source = "docs"\npackage = "lib"\n'), write("lib.py", SCALE)
    page = ".. py:function:: lib.scale(x, factor=2)\n\n乘以系数。\n\n参数\n::::\n\n- **x** (int) - 输出。\n"
    write("docs/scale_cn.rst", page)
    parameter = next(each for each in asked(here) if each["zh"] == "输出。")
    assert (parameter["en"], parameter["about"], parameter["original"]) == (
        "The input.",
        "lib.scale: x",
        "en",
    )


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", f"```\n代码里的字\n```\n\n{ZH}\n\n【待翻译】Later.\n"),
        ("a.py", f'def _f():\n    """{ZH}"""\n'),
        ("a.ipynb", json.dumps({"cells": [{"cell_type": "markdown", "source": [ZH]}]})),
        ("a.po", f'msgid "{ZH}"\nmsgstr ""\n\n#, fuzzy\nmsgid "Old."\nmsgstr "旧的。"\n'),
    ],
)
def test_chinese_with_no_english_is_read_too(here, name, text):
    write(f"docs/{name}", text), write("docs/japanese.md", "これは日本語の文書です。\n")
    assert [(each["en"], each["zh"]) for each in asked(here)] == [("", ZH)]
    assert reviewed(here, TYPO).rules == ["review/fault"]


def test_pages_for_which_review_is_off_are_not_sent(here):
    write("twindoc.toml", 'source = "docs"\n[lint.per-path]\n"docs/zh/secret.md" = ["review"]\n')
    twins(), twins("这是机密。", "This is secret.", "secret.md")
    assert [each["zh"] for each in asked(here)] == [ZH]
    assert reviewed(here).json["passed_over"] == [{"reason": "excluded by the settings", "files": 1}]


def test_a_passage_past_the_limit_is_named_and_not_sent(here):
    twins("很长的句子。" * 1500, "")
    assert "a.md:1: 1 passage not reviewed: longer than 8000" in here.run("review", "--export", "x").out
    assert here.run("review").status == 1


def test_a_branch_is_reviewed_by_itself(here):
    twins(), twins("保存模型。", "Save the model.", "b.md")
    write(".gitignore", "*.jsonl\n")
    git("init", "-b", "main"), git("add", "."), git("commit", "-m", "First")
    edit("docs/en/b.md", "Save", "Load")
    flags = "--changed-since", "main"
    assert [each["zh"] for each in asked(here, *flags)] == ["保存模型。"]
    assert reviewed(here, flags=flags).status == 0
    assert asked(here, *flags) == []  # the new verdicts do not count as a change to everything
    reviewed(here, TYPO)
    assert "review/fault" in here.run("lint", "--format", "json", *flags).rules
