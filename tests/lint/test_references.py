"""References that lead nowhere, across files and formats."""

import pytest

from tests.support import write

DEAD = "--select", "markup/dead-reference,markup/dead-link,markup/missing-image"


@pytest.fixture
def docs(here):
    write("conf.py", "")
    write("setup.rst", ".. _installing:\n\n安装\n====\n")
    write("guide/usage.md", "(running)=\n# 运行方法\n\n## 用 GPU 运行\n")
    return here


@pytest.mark.parametrize(
    ("name", "template", "right", "wrong"),
    [
        ("a.rst", "参见 :ref:`{}`。", "running", "runing"),
        ("a.rst", "参见 :doc:`这里 <{}>`。", "guide/usage", "guide/usge"),
        ("a.rst", ".. toctree::\n\n    {}", "setup", "stup"),
        ("a.md", "参见 {{ref}}`{}`。", "installing", "instaling"),
        ("a.md", "参见[这里]({})。", "guide/usage.md", "guide/usge.md"),
        ("a.md", "参见[这里](guide/usage.md{})。", "#用-gpu-运行", "#用-cpu-运行"),
    ],
)
def test_a_dead_target_is_found_and_the_nearest_suggested(docs, name, template, right, wrong):
    assert docs.lint(template.format(right) + "\n", *DEAD, name=name).rules == []
    (finding,) = docs.lint(template.format(wrong) + "\n", *DEAD, name=name).json["findings"]
    assert finding["message"].endswith(f"{right.rpartition('/')[2]}?")


@pytest.mark.parametrize("extension", ["intersphinx", "autosectionlabel"])
def test_a_label_that_may_come_from_outside_is_let_be(docs, extension):
    write("other.rst", "Comparisons\n===========\n")
    text = "参见 :ref:`comparisons`。\n"
    assert docs.lint(text, *DEAD).rules == ["markup/dead-reference"]
    mapping = 'intersphinx_mapping = {"python": ("https://example.org", None)}' * (extension == "intersphinx")
    write("conf.py", f'extensions = ["sphinx.ext.{extension}"]\n{mapping}\n')
    assert docs.lint(text, *DEAD).rules == []


def test_labels_that_are_generated_do_not_excuse_an_unrelated_one(here):
    write("twindoc.toml", "")
    write("index.rst", "".join(f".. _step{n}:\n\n:ref:`step{n}` :ref:`api_lib_f{n}`\n\n" for n in range(6)))
    assert here.lint("参见 :ref:`api_lib_other`。\n", *DEAD).rules == []
    assert here.lint("参见 :ref:`no_such_label`。\n", *DEAD).rules == ["markup/dead-reference"]


def test_a_markdown_link_may_lead_to_a_python_object(docs):
    assert docs.lint("参见[这里](lib.runner.Runner)。\n", *DEAD, name="a.md").rules == []
    assert docs.lint("参见[这里](lib.runner.md)。\n", *DEAD, name="a.md").rules == ["markup/dead-link"]


def test_a_label_that_is_taken_away_shows_in_a_cached_run(docs):
    write("a.rst", "参见 :ref:`installing`。\n")
    assert docs.run("lint", *DEAD).status == 0
    write("setup.rst", ".. _set-up:\n\n安装\n====\n")
    assert docs.run("lint", *DEAD).status == 1


def test_a_heading_that_a_link_leads_to_is_not_changed(docs):
    text = "# 用GPU运行\n"
    write("b.md", "参见[这里](a.md#用gpu运行)。\n")
    assert docs.fixed(text, name="a.md") == text
    write("b.md", "参见[这里](a.md)。\n")
    assert docs.fixed(text, name="a.md") == "# 用 GPU 运行\n"


def test_a_shared_beginning_does_not_make_two_labels_alike(docs):
    write("models.rst", ".. _models_llm_glm-5.2:\n\n甲\n==\n\n:ref:`models_llm_glm-5.2`\n")
    text = "参见 :ref:`models_llm_cogvlm2` 和 :ref:`models_llm_glm-52`。\n"
    messages = [each["message"] for each in docs.lint(text, *DEAD).json["findings"]]
    assert ["did you mean" in each for each in messages] == [False, True]
