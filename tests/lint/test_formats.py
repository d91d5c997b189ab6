"""Markdown, notebooks, catalogues and docstrings: prose is mended, and nothing else is touched."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support import dedent, write
from tools.ecosystem.oracles import ORACLES

WRONG, RIGHT = "先装GPU版,再运行", "先装 GPU 版，再运行"
# Each has prose at ‹›, and the same words at «» where they must stay.
MARKDOWN = {
    "paragraph": "‹›。",
    "heading": "## ‹›",
    "underlined heading": "‹›\n---",
    "quote in a list": "- 甲乙\n\n  > ‹›。\n  > ‹›。",
    "emphasis": "见 **‹›** 和 *‹›* 两处。",
    "code": "‹› `«»` 即可。\n\n```python\n# «»\n```",
    "tildes": "‹›。\n\n~~~\n«»\n~~~",
    "formula": "‹› $\\text{«»}$ 即可。\n\n$$\n\\text{«»}\n$$",
    "address": "‹› [手册](https://example.org/«») 即可。",
    "comment": "<!-- «» -->\n\n‹›。",
    "html": '<table><tr><td title="«»">‹›</td><td><code>«»</code></td></tr></table>',
    "footnote": "见脚注[^1]。\n\n[^1]: ‹›。",
    "myst note": "```{note}\n‹›。\n```",
    "myst colons": ":::{warning}\n:class: «»\n\n‹›。\n:::",
    "myst role": "‹› {kbd}`«»` 即可。",
    "mkdocs note": "!!! note\n\n    ‹›。",
    "mkdocs tab": '=== "pip"\n\n    ‹›。\n\n    ```sh\n    echo «»\n    ```',
}
HEADER = 'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=UTF-8\\n"\n\n'


def filled(template, prose):
    return template.replace("‹›", prose).replace("«»", WRONG) + "\n"


def notebook(*sources, **layout):
    cells = [{"cell_type": "markdown", "metadata": {}, "source": each.splitlines(True)} for each in sources]
    output = {"name": "stdout", "output_type": "stream", "text": [WRONG]}
    code = {"cell_type": "code", "execution_count": 1, "metadata": {}, "outputs": [output], "source": WRONG}
    return json.dumps({"cells": [code, *cells], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}, **layout)


def entry(original, translation, comments="#: guide.rst:1\n"):
    return f'{comments}msgid "{original}"\nmsgstr "{translation}"\n\n'


@pytest.mark.parametrize("template", MARKDOWN.values(), ids=MARKDOWN)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_markdown(here, template, end):
    wrong, right = (filled(template, prose).replace("\n", end) for prose in (WRONG, RIGHT))
    assert here.fixed(wrong, name="a.MD") == right


@pytest.mark.parametrize("value", [r"\[begin, end)", r"(0, 1\]", r"\[N, 类别数\]"])
def test_escaped_brackets_still_hold_a_value(here, value):
    assert here.lint(f"只在 {value} 之内生效。\n", name="a.md").rules == []


def test_front_matter_is_kept(here):
    template = "---\ntitle: «»\n---\n\n‹›。"
    assert here.fixed(filled(template, WRONG), name="a.md") == filled(template, RIGHT)


def test_a_markdown_table_stays_aligned(here):
    wrong = "| 名称  | 说明   |\n| ----- | ------ |\n| 用GPU | `a\\|b` |\n"
    assert (
        here.fixed(wrong, name="a.md") == "| 名称   | 说明   |\n| ------ | ------ |\n| 用 GPU | `a\\|b` |\n"
    )


def test_bold_that_would_not_render_is_mended_on_request(here):
    text = "**注意：**这里是正文。\n"
    assert here.fixed(text, name="a.md") == text
    assert "Strong" in str(ORACLES[".md"](here.fixed(text, "--unsafe-fixes", name="a.md")))


def test_a_comment_silences_the_next_block_of_markdown(here):
    text = f"<!-- twindoc: ignore spacing, punctuation -->\n{WRONG}。\n\n{WRONG}。\n"
    assert {each["line"] for each in here.lint(text, name="a.md").json["findings"]} == {4}


@pytest.mark.parametrize("layout", [{"indent": 1, "ensure_ascii": False}, {"indent": "\t"}, {}])
def test_a_notebook_keeps_its_layout_and_escapes(here, layout):
    wrong, right = (notebook(f'# 标题\n\n{prose} "x" 即可。', **layout) for prose in (WRONG, RIGHT))
    assert here.fixed(wrong, name="a.ipynb") == right


def test_a_finding_in_a_notebook_has_the_file_s_line_and_the_cell(here):
    text = notebook("# 标题", "先安装,再运行。", indent=1, ensure_ascii=False)
    (finding,) = here.lint(text, name="a.ipynb").json["findings"]
    assert text.splitlines()[finding["line"] - 1][finding["column"] - 2 :].startswith("装,再")
    assert finding["cell"] == 3


def test_outputs_and_pasted_images_do_not_count_against_the_limits(here):
    book = json.loads(notebook(f"先安装,再运行。![](data:image/png;base64,{'A' * 100_000})"))
    book["cells"][0]["outputs"][0]["text"] = ["x\n"] * 30_000 + ["x" * 1_000_000]
    assert here.lint(json.dumps(book, indent=1), name="a.ipynb").rules == ["punctuation/half-width"]


@pytest.mark.parametrize(
    ("name", "text", "place"),
    [
        ("a.ipynb", '{\n"cells": [\n}', "a.ipynb:3"),
        ("a.po", HEADER + 'msgid "a"\nmsgstr "甲\n', "a.po:6"),
        ("a.md", "# 题\n\n" + "字" * 40_001, "a.md:3"),
        ("a.md", "# 题\n\n" + ">" * 50 + "字", "a.md:3"),
    ],
    ids=["notebook", "catalogue", "long", "deep"],
)
def test_a_file_that_cannot_be_read_gives_its_line_and_stops_no_other(here, name, text, place):
    write(name, text)
    write("b.md", "先安装,再运行。\n")
    outcome = here.run("lint")
    assert outcome.status == 2
    assert place in outcome.err
    assert "b.md:1:4" in outcome.out


def test_a_catalogue_is_mended_without_rewrapping(here):
    template = (
        HEADER
        + '# «»\n#: a.rst:1\nmsgid "Go."\nmsgstr ""\n"‹›，"\n"再\\"读\\" ``«»`` 即可。"\n'
        + '\n#~ msgid "a"\n#~ msgstr "«»"'
    )
    assert here.fixed(filled(template, WRONG), name="a.po") == filled(template, RIGHT)


def test_a_chinese_msgid_is_reported_once_and_never_changed(here):
    text = HEADER + entry("先安装,再运行。", "")
    assert here.lint(text, name="a.po").rules == ["punctuation/half-width"]
    assert here.fixed(text, name="a.po") == text
    write("guide.rst", "先安装,再运行。\n")
    assert here.lint(text, name="a.po").rules == []
    write("guide.rst", "先安装，再运行。\n")
    assert here.lint(text, name="a.po").rules == ["punctuation/half-width"]


@pytest.mark.parametrize(
    ("original", "translation", "rules"),
    [
        ("参见 :ref:`setup`。", "crwdns12:0crwdne12:0", []),
        ("Use %-style fields.", "使用 %-s形式的字段。", []),
        ("See :ref:`setup`.", "参见 :ref:`安装 <setup>`。", []),
        ("See `it <https://example.org/en/a>`_.", "参见 `这里 <https://example.org/zh/a>`_。", []),
        (
            "See `it <https://example.org/a>`_.",
            "参见 `这里 <https://example.org/b>`_。",
            ["parity/reference"],
        ),
    ],
)
def test_the_sides_of_an_entry_agree(here, original, translation, rules):
    flags = "--select", "parity/placeholder,parity/reference"
    assert here.lint(HEADER + entry(original, translation), *flags, name="a.po").rules == rules


@pytest.mark.parametrize(
    ("flags", "original", "translation", "differs"),
    [
        ("python-format", "%(n)d of %(m)d", "%(m)d 个中的 %(n)d 个", False),
        ("python-format, no-wrap", "%s and %s", "只有 %s", True),
        ("python-brace-format", "Hello, {name}", "你好，{user}", True),
        ("python-format", "%d errors in %s", "%s 中有 %d 个错误", True),
        ("c-format", "%d errors in %s", "%2$s 中有 %1$d 个错误", False),
        ("python-format", "%d%% done", "已完成 %d%", True),
        ("python-format", "%d%% done", "已完成 %d%%", False),
        ("python-format", "%d%% done", "已完成百分之 %d", False),
        ("no-python-format", "%s and %s", "只有 %s", False),
        ("fuzzy", "%s and %s", "只有 %s", False),
    ],
)
def test_a_programs_message_keeps_its_placeholders(here, flags, original, translation, differs):
    text = HEADER + entry(original, translation, f"#: app.py:1\n#, {flags}\n")
    assert bool(here.lint(text, "--select", "parity/placeholder", name="a.po").rules) == differs


def test_lost_placeholders_are_named_in_their_order(here):
    names = [f"{{{letter}}}" for letter in "qwertyui"]
    text = HEADER + entry(f"Got {' '.join(names)}", "得到了", "#: app.py:1\n")
    assert ", ".join(names[:3]) in here.lint(text, "--select", "parity/placeholder", name="a.po").out


def test_a_docstring_keeps_its_syntax_and_examples(here):
    template = dedent("""
        def f(x):
            \'\'\'‹›。

            Args:
                x (int): ‹›。

            Examples:
                >>> print("«»")  # «»
                «»
            \'\'\'
            return "«»"  # «»""")
    assert here.fixed(filled(template, WRONG), name="a.py") == filled(template, RIGHT)


def test_the_english_half_of_a_page_is_not_untranslated(here):
    text = "# 中文\n\n这个函数返回所有元素的和。\n\n# English\n\nThis returns the sum of all the elements.\n"
    assert here.lint(text, name="a.md").rules == []


def test_a_project_names_its_own_directives_of_prose(here):
    text = f"甲乙丙。\n\n.. tab:: 甲\n\n    {WRONG}。\n\n.. aside::\n\n    {WRONG}。\n"
    assert here.fixed(text).count(RIGHT) == 1
    write("twindoc.toml", 'prose-directives = ["aside"]\n')
    assert here.fixed(text).count(RIGHT) == 2


def test_a_run_says_what_it_passed_over(here):
    write("a.md", "甲乙。\n")
    write("b.txt", "甲乙,丙丁。\n")
    outcome = here.run("lint")
    assert "1 of a type that is not read (.txt)" in outcome.out + outcome.err


_WORDS = [
    "张量",
    "形状",
    "GPU",
    "3",
    ",",
    ".",
    "，",
    "。",
    "(",
    ")",
    "：",
    ":",
    " ",
    "...",
    "_",
    "*",
    "|",
    "\\",
]
_MARKUP = [
    "`a,甲`",
    "**粗体**",
    "[链接](https://example.org/甲,a)",
    "<b>字</b>",
    "$x,y$",
    "https://example.org/a",
]
prose = st.lists(st.sampled_from(_WORDS + _MARKUP), min_size=1, max_size=10).map("".join)
# To the other parser, the prose in some of MkDocs' and MyST's constructs is code.
_KNOWN = [t for t in MARKDOWN.values() if ORACLES[".md"](filled(t, "甲")) == ORACLES[".md"](filled(t, "乙"))]
pages = st.lists(st.tuples(st.sampled_from(_KNOWN), prose), min_size=1, max_size=3).map(
    lambda blocks: "\n".join(filled(template, f"开头{text}") for template, text in blocks)
)
plain = st.lists(st.sampled_from([*_WORDS, _MARKUP[-1]]), max_size=10).map("".join)
quoted = plain.map(lambda text: json.dumps(f"开头{text}", ensure_ascii=False)[1:-1])
files = st.one_of(
    st.tuples(st.just(".md"), pages),
    st.tuples(st.just(".ipynb"), st.builds(notebook, pages, indent=st.just(1), ensure_ascii=st.booleans())),
    st.tuples(st.just(".po"), quoted.map(lambda text: HEADER + entry("a,b", f"{text} ``a,甲`` %(n)s 个"))),
    st.tuples(st.just(".py"), quoted.map(lambda text: f'"""{text}。\n\n>>> "甲,a"\n\'甲,a\'\n"""\n')),
)


@settings(max_examples=150, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(files)
def test_other_parsers_see_the_same_after_a_fix_and_a_second_changes_nothing(here, file):
    suffix, text = file
    flags = ("--no-cache",)
    fixed = here.fixed(text, *flags, name=f"a{suffix}")
    assert ORACLES[suffix](fixed) == ORACLES[suffix](text)
    assert here.fixed(fixed, *flags, name=f"a{suffix}") == fixed
