"""Projects that keep another generator, or a style of their own."""

import os
from pathlib import Path

import pytest
import tomli

from tests.support import edit, git, write
from twindoc.workspace.targets import has_front_page

ENGLISH, CHINESE = "# Ports\n\nThe server opens two ports.\n", "# 端口\n\n服务器会打开两个端口。\n"
CONTENT = "i18n/zh-Hans/docusaurus-plugin-content-"


def settings():
    return tomli.loads(Path("twindoc.toml").read_text("utf-8"))


def rules(here, *arguments):
    return here.run("lint", *arguments, "--format", "json").rules


def states(here):
    return {row["path"]: row["state"] for row in here.run("status", "--format", "json").json["pages"]}


@pytest.mark.parametrize("site", ["", "website/"])
@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("docs/net/a.md", "docs/current/net/a.md"),
        ("docs/a.mdx", "docs/current/a.md"),
        ("blog/a.md", "blog/a.md"),
        ("src/pages/a.mdx", "pages/a.mdx"),
        ("versioned_docs/version-1.2/a.md", "docs/version-1.2/a.md"),
        ("team/a.md", "docs-team/current/a.md"),
        ("team_versioned_docs/version-2/a.md", "docs-team/version-2/a.md"),
    ],
)
def test_docusaurus_pairs_each_kind_of_content(here, site, english, chinese):
    page = f"{site}{CONTENT}{chinese}"
    write(f"{site}docusaurus.config.ts", ""), write(site + english, ENGLISH), write(page, CHINESE)
    said = here.run("init").out
    assert "Docusaurus builds" in said and "1 pair of twins" in said and "twindoc build" not in said
    here.run("accept")
    assert states(here) == {page: "current"}
    edit(site + english, "two", "three")
    assert states(here) == {page: "stale"}
    assert rules(here) == ["parity/number"]


def test_docusaurus_may_have_chinese_as_its_default_language(here):
    english = "i18n/en/docusaurus-plugin-content-docs/current/a.md"
    write("docs/a.md", CHINESE), write(english, ENGLISH), write(f"{CONTENT}docs/current.json", "{}")
    here.run("init"), here.run("accept"), edit("docs/a.md", "两", "三")
    assert states(here) == {"docs/a.md": "stale"}


def test_the_english_may_lie_in_another_checkout(here):
    write("source/src/a.md", ENGLISH), write("fork/src/a.md", CHINESE)
    write("fork/twindoc.toml", '[[pairing.roots]]\nzh = "src"\nen = "../source/src"\n')
    os.chdir("fork")
    here.run("accept")
    assert states(here) == {"src/a.md": "current"}
    edit("../source/src/a.md", "two", "three")
    assert "twindoc accept src/a.md" in here.run("status").out
    assert rules(here) == ["parity/number"]


def test_a_branch_that_changes_only_the_english_of_a_root_is_checked(here):
    write("twindoc.toml", '[[pairing.roots]]\nzh = "hanyu"\nen = "english"\n'), write("hanyu/a.md", CHINESE)
    write("english/a.md", ENGLISH), here.run("accept")
    git("init", "-b", "main"), git("add", "."), git("commit", "-m", "start")
    edit("english/a.md", "two", "three")
    assert rules(here, "--changed-since", "main") == ["parity/number"]
    assert here.run("check", "--skip", "lint", "--changed-since", "main").status == 1


@pytest.mark.parametrize(
    ("root", "cause"),
    [
        ('zh = "zh"\nen = "gone"', "twindoc.toml:3: gone is no folder"),
        ('zh = "zh"\nen = "zh"', "twindoc.toml:3: zh is no folder"),
        ('zh = "zh"', "en is missing"),
    ],
)
@pytest.mark.parametrize("command", ["lint", "status"])
def test_a_root_that_leads_nowhere_is_one_clear_error(here, command, root, cause):
    write("zh/a.md", CHINESE), write("twindoc.toml", f"[[pairing.roots]]\n{root}\n")
    outcome = here.run(command)
    assert outcome.status == 2 and outcome.err.count(cause) == 1


def test_a_language_folder_may_lie_within_the_other(here):
    (
        write("docs/.vitepress/config.mts", ""),
        write("docs/guide/a.md", ENGLISH),
        write("docs/index.md", ENGLISH),
    )
    write("docs/zh/guide/a.md", CHINESE), write("docs/zh/index.md", CHINESE)
    write("docs/pt/guide/a.md", "# Portas\n\nO parametre paralel.\n")
    here.run("init"), here.run("accept")
    assert [states(here)[f"docs/zh/{name}.md"] for name in ("guide/a", "index")] == ["current", "current"]
    assert rules(here) == []


def test_pages_that_do_not_pair_are_said_loudly(here):
    write("docs/index.md", ENGLISH), write("docs/english/a.md", ENGLISH), write("docs/hanyu/a.md", CHINESE)
    assert "0 pairs" in here.run("init").out
    assert "[[pairing.roots]]" in here.run("check").out


@pytest.mark.parametrize("name", ["mkdocs.yaml", "library/os.po", "locale/zh_CN/LC_MESSAGES/a.po"])
def test_another_generator_or_a_repository_of_catalogues_gets_no_starter_pages(here, name):
    write(name, 'msgid "Open it."\nmsgstr "打开它。"\n' if name.endswith(".po") else "")
    assert "twindoc build" not in here.run("init").out
    assert not Path("docs").exists()


@pytest.mark.parametrize("line", [".. autofunction:: crate.pack", "::: crate.pack"])
def test_the_package_is_the_one_that_the_pages_pull_in(here, line):
    write("crate/__init__.py", ""), write("crate_cli/__init__.py", ""), write("docs/api.md", f"{line}\n")
    here.run("init")
    assert settings()["package"] == "crate"


@pytest.mark.parametrize(
    ("text", "setting", "still_wrong"),
    [
        ("返回第一项 (如果有的话)。", 'brackets = "any"', "返回第一项 (如果有的话）。"),
        ("先打开文件。 再读取内容。", 'after-stop = "any"', "先打开文件， 再读取内容。"),
        ("- retries: 重试的次数。", 'after-name = "any"', "重试的次数如下: 三次。"),
        ("**重试次数**: 最多三次。", 'after-name = "any"', "**重试次数**，如下: 三次。"),
        ("步骤 2: 打开文件", 'after-name = "any"', "步骤 2, 打开文件"),
        ("可以是 red, green 等。", 'between-latin = "any"', "默认是 red, 也可以改。"),
        ("这个 api 会读取文件。", 'spellings = ["api"]', "这个 gpu 会读取文件。"),
    ],
)
@pytest.mark.parametrize("name", ["docs/a.md", "a.po"])
def test_a_habit_is_learnt_from_any_format_and_relaxes_no_more_than_itself(
    here, name, text, setting, still_wrong
):
    entry = f'#: a.md:1\nmsgid ""\n"{{}}"\nmsgstr "{text}"\n\n' if name.endswith(".po") else f"{text}\n\n"
    write(name, "".join(entry.format(f"`retries` {'x' * number}") for number in range(25)))
    assert here.lint(f"{text}\n", name="probe.md").rules
    Path("probe.md").unlink()
    assert setting in here.run("init").out
    assert here.lint(f"{text}\n", name="probe.md").rules == []
    assert here.lint(f"{still_wrong}\n", name="probe.md").rules


@pytest.mark.parametrize(
    ("habit", "usual", "setting"),
    [
        ("## 步骤 1: 安装", "- **注意**：先备份。", "after-name"),
        ("- 超时: 等待的秒数。", "## 附录：术语", "after-name"),
        ("感谢 [Ann](//a.org), [Bo](//b.org) 等人。", "可以是 `a`、`b` 等。", "between-latin"),
        ("## 新功能 (Features)", "打开队列（queue）。", "brackets"),
        ("打开队列 (queue)。", "打开它（如果有的话）。", "brackets"),
    ],
)
def test_a_habit_of_one_form_is_not_outvoted_by_the_other_forms(here, habit, usual, setting):
    write("docs/a.md", f"{habit}\n\n" * 8 + f"{usual}\n\n" * 60)
    assert f'{setting} = "any"' in here.run("init").out


def test_one_page_s_way_with_labels_is_a_habit(here):
    write("docs/a.md", "- **注意**：先备份。\n\n" * 60)
    write("models/README.md", "- **超时**: 等待的秒数。\n\n" * 8)
    assert 'after-name = "any"' in here.run("init").out


def test_a_few_slips_are_no_habit(here):
    write("docs/a.md", "- retries: 重试的次数。\n\n" * 7)
    assert "after-name" not in here.run("init").out


def test_lint_paths_name_no_folder_twice(here):
    write("site/docs/index.md", CHINESE), write("site/README.md", CHINESE)
    here.run("init")
    assert (settings()["source"], settings()["lint"]["paths"]) == ("site/docs", ["site"])


def test_lint_paths_are_not_written_for_the_folders_that_docusaurus_pairs(here):
    write("docusaurus.config.js", ""), write("blog/a.md", CHINESE)
    write("i18n/en/docusaurus-plugin-content-blog/a.md", ENGLISH)
    for number in range(10):
        write(f"docs/{number}.md", CHINESE)
    here.run("init")
    assert settings()["source"] == "docs" and "paths" not in settings()["lint"]


def test_only_sphinx_reads_a_docstring_as_rest(here):
    module = 'def pack():\n    """把`箱子`装满,封口。\n\n    - 甲\n    乙\n    """\n'
    assert "markup/no-blank-line" in here.lint(module, name="crate.py").rules
    write("mkdocs.template.yml", "")
    assert here.lint(module, name="crate.py").rules == ["punctuation/half-width"]


@pytest.mark.parametrize(
    ("text", "of_that_kind"),
    [("条件为 true 时才显示。", "\n\n>>> shown\nTrue"), ("查询时请输入密钥。", "\n\n这是注意力层。")],
)
def test_the_words_of_python_and_of_deep_learning_hold_only_on_their_pages(here, text, of_that_kind):
    assert here.lint(f"{text}\n").rules == []
    assert here.lint(f"{text}{of_that_kind}\n").rules in (["terms/letter-case"], ["terms/wording"])


@pytest.mark.parametrize("folder", ["static", "docs/public"])
def test_an_image_may_be_served_from_the_top(here, folder):
    write(f"{folder}/img/a.png", ""), write("docs/a.md", "![图](/img/a.png)\n\n![图](/img/b.png)\n")
    (finding,) = here.run("lint", "docs", "--format", "json").json["findings"]
    assert "b.png" in finding["message"]


@pytest.mark.parametrize(
    ("configuration", "reported"),
    [
        ("conf.py", ["markup/dead-link", "markup/missing-image"]),
        (".vitepress/config.js", ["markup/dead-link", "markup/missing-image"]),
        ("docusaurus.config.js", ["markup/missing-image"]),
        ("mkdocs.yml", []),
    ],
)
def test_what_a_generator_takes_from_the_default_language_is_not_missing(here, configuration, reported):
    write(configuration, ""), write(".git/HEAD", ""), write("en/b.md", ENGLISH), write("en/b.png", "")
    write("zh/a.md", "参见[端口](b.md)。\n\n![图](b.png)\n")
    assert rules(here, "zh") == reported


@pytest.mark.parametrize("configuration", ["mkdocs.yaml", "docusaurus.config.ts", ".vitepress/config.mts"])
def test_the_configuration_of_any_generator_marks_the_top_of_a_site(here, configuration):
    write(f"site/{configuration}", "")
    assert has_front_page(Path("site"))


def test_a_site_of_one_language_has_nothing_to_fall_back_on(here):
    (
        write("mkdocs.yml", ""),
        write("docs/a.md", "参见[端口](b.md)。\n\n![图](b.png)\n"),
        write(".git/HEAD", ""),
    )
    assert rules(here, "docs") == ["markup/dead-link", "markup/missing-image"]


@pytest.mark.parametrize(
    ("configuration", "title"), [("conf.py", "安装 Python"), ("mkdocs.yml", "安装Python")]
)
def test_a_fix_keeps_the_anchors_that_another_generator_makes(here, configuration, title):
    write(configuration, "")
    fixed = here.fixed("# 安装Python\n\n## 配置Python {#setup}\n", name="a.md")
    assert fixed == f"# {title}\n\n## 配置 Python {{#setup}}\n"


def test_stars_beside_a_mark_are_bold_in_mkdocs(here):
    assert here.lint("**注意：**不能为空。\n", name="a.md").rules == ["markup/unrendered-bold"]
    write("mkdocs.yml", "")
    assert here.lint("**注意：**不能为空。\n", name="a.md").rules == []


@pytest.mark.parametrize("name", ["docs/ja/a.md", "docs/pt-BR/a.md", "docs/b.ja.md"])
def test_a_third_language_beside_the_chinese_is_left_alone(here, name):
    write("docs/zh/a.md", CHINESE), write("docs/b.zh.md", CHINESE), write(name, "整形します。\n\n```\n")
    outcome = here.run("lint")
    assert outcome.status == 0 and "1 in a third language" in outcome.out
    assert here.run("lint", name).status == 1


@pytest.mark.parametrize(
    "name", ["docs/es/a.md", "other/es/search.md", "other/fr.md", "other/de_cn/a.md", "other/nn/a.md"]
)
def test_a_name_that_only_looks_like_a_language_is_read(here, name):
    write("other/zh/a.md", CHINESE), write(name, "甲,乙。\n")
    assert rules(here) == ["punctuation/half-width"]


@pytest.mark.parametrize(
    "text",
    [
        "通知支持邮件 钉钉 微信 飞书。",
        "This will bloat the spare disk.",
        "多个地址用,分隔。",
        "访问 IP:端口即可。",
        "终于找到了入口：）",
        "填写 name:port1/protocol1,port2/protocol2、lb-east,lb-west 或 red,green,blue 即可。",
        "查找对应的节点，其中\n`first` corresponds to level 0, `second` to level 1, and so on\n依此类推。",
        "这是一个试图模仿浏览器的库。",
        "- 第一项\n\n  ::: code-group\n\n  正文。\n\n- 第二项\n",
    ],
)
def test_what_guides_rightly_write_draws_no_finding(here, text):
    write("a.md", text)
    assert rules(here) == []


def test_a_default_may_be_worded_in_any_way(here):
    write("a.md", "## path\n\nThe path to the geoip database.\n\n`geoip.db` will be used if empty.\n")
    write("a.zh.md", "## path\n\n指定 GeoIP 数据库的路径。\n\n默认 `geoip.db`。\n")
    assert rules(here) == []


@pytest.mark.parametrize("text", ["返回值：(处理后的文本, 公式列表)", "结果 = (标签, 层级)"])
def test_a_tuple_in_words_keeps_its_marks(here, text):
    write("a.md", text)
    assert rules(here) == []


def test_what_go_has_vendored_is_not_the_project_s(here):
    write("vendor/modules.txt", ""), write("vendor/x/README.md", "[a](gone.md)\n"), write("a.md", CHINESE)
    assert rules(here) == []


def test_a_singular_is_no_slip_of_a_plural_in_es(here):
    write("a.po", 'msgid "Use no em-dashes here."\nmsgstr "这里不使用 em-dash。"\n')
    assert rules(here) == []


def test_a_list_of_modules_hides_no_folder_of_pages(here):
    write("docs/api/modules.txt", ""), write("docs/api/a.md", "甲,乙。\n"), write("docs/a.md", CHINESE)
    assert rules(here) == ["punctuation/half-width"]


def test_a_directive_in_colons_must_be_closed(here):
    write("a.md", ":::{note}\n正文。\n")
    assert rules(here) == ["markup/unclosed-fence"]
