"""The ecosystem check, on generated projects: markup and line breaks fall at every position in a word."""

import json
from pathlib import Path
from random import Random

import pytest

from tests.support import write
from tools.ecosystem.built_pages import differences, read_page
from tools.ecosystem.oracles import harm
from tools.ecosystem.trial import Trial

SENTENCES = {
    "The program reads a single file.": "程序读取单文件,然后检查每一行.",
    "The function returns a Tensor with 3 rows.": "函数返回一个Tensor(共3行)。",
    "The server listens on port 8080.": "服务器监听端口8080, 详见 @.",
    "The default value is None.": "默值为None ，否则反悔错误!",
    "Finally check the version number.": "最后检查版本号:格式为yyyy年MM月。",
    "Quantum error correction is in chapter 5.": "第五章 量子纠错的方式与拒绝无意义的取值相同",
}
MARKDOWN = ("{}\n", "**{}**", "[{}](https://example.org/b)", "`{}`", "_{}_", "<b>{}</b>", "{}{{ .wide }}")
RST = ("{}\n", "**{}**", " **{}** ", "\\ `{} <https://example.org/b>`__\\ ", "``{}``", " :math:`{}` ")


def marked(sentence, forms, start, random):
    end = random.randint(start + 1, min(len(sentence), start + 3))
    inside = sentence[start:end]
    text = sentence[:start] + random.choice(forms).format(inside) + sentence[end:].lstrip()
    return text.replace("@", "https://example.org/a")


def page(suffix, title, paragraphs):
    text = (f"{title}\n{'=' * 20}" if suffix == ".rst" else f"# {title}") + "\n\n" + "\n\n".join(paragraphs)
    if suffix == ".ipynb":
        cell = {"cell_type": "markdown", "id": "a", "metadata": {}, "source": text.splitlines(True)}
        return json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}, indent=1)
    return text + "\n"


def entry(english, chinese):
    texts = (json.dumps(text.replace("\n", ""), ensure_ascii=False) for text in (english, chinese))
    return "#: a.rst:1\nmsgid {}\nmsgstr {}\n\n".format(*texts)


@pytest.mark.parametrize("suffix", [".md", ".rst", ".ipynb", ".po", ".py"])
def test_a_generated_project_comes_to_no_harm(here, suffix):
    random, forms = Random(suffix), MARKDOWN if suffix in (".md", ".ipynb") else RST
    write("docs/en/index.md", "# Home\n"), write("docs/zh/index.md", "# 首页\n")
    # Or `init` would take the faults below for habits, and they would not be fixed.
    write("docs/zh/right.md", "端口为 80，返回 Tensor（共 3 行）。\n\n" * 100)
    for place in range(max(map(len, SENTENCES.values()))):
        chinese = [marked(each, forms, place % len(each), random).strip() for each in SENTENCES.values()]
        if suffix == ".po":
            write(f"locale/zh_CN/LC_MESSAGES/p{place}.po", "".join(map(entry, SENTENCES, chinese)))
        elif suffix == ".py":
            write(f"p{place}.py", 'r"""' + "\n\n".join(chinese) + '\n"""\n')
        else:
            write(f"docs/zh/p{place}{suffix}", page(suffix, "指南", chinese))
            write(f"docs/en/p{place}{suffix}", page(suffix, "Guide", SENTENCES))
    trial = Trial(Path.cwd(), here.run)
    trial.run()
    assert trial.faults == []
    assert len(trial.findings) > 100


@pytest.mark.parametrize(
    ("suffix", "before", "after"),
    [
        (".md", "# 甲（乙） { #a }", "# 甲（乙）{ #a }"),
        (".md", "见 https://example.org/a.", "见 https://example.org/a。"),
        (".md", "`a,b`", "`a，b`"),
        (".rst", "::\n\n  a,b", "::\n\n  a，b"),
        (
            ".po",
            'msgid "a, b = c # d"\nmsgstr "a, b = c # 丁"',
            'msgid "a, b = c # d"\nmsgstr "a，b = c # 丁"',
        ),
    ],
)
def test_the_other_parsers_see_damage(suffix, before, after):
    assert harm(suffix, before, after) and not harm(suffix, before, before)


BUILT = '<article id="top"><p id="a">Read <a href="other.html#id1">this</a>.<img src="a.png"></p></article>'


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("#id1", "#参数", None),
        ("</p>", '</p><p class="twindoc-twin">中文</p>', None),
        ("Read", "", "text 'Read' became ''"),
        ("other.html", "gone.html", "lost links: other.html"),
        ("a.png", "gone.png", "lost images: a.png"),
        (' id="a"', "", "lost anchors: a"),
    ],
)
def test_a_page_is_compared_with_sphinx_s(here, old, new, fault):
    write("other.html", ""), write("a.png", "")
    pages = write("sphinx.html", BUILT), write("ours.html", BUILT.replace(old, new))
    assert list(differences(*map(read_page, pages))) == ([fault] if fault else [])
