"""Pages whose blocks build on each other, and need not all run."""

import json
import textwrap

import pytest


@pytest.fixture
def guide(project):
    project.ask_for_plain_blocks()

    def verdicts(*blocks):
        fenced = [
            each if each.startswith("..") else f".. code:: python\n\n{textwrap.indent(each, '   ')}"
            for each in blocks
        ]
        project.write("guide.rst", "\n\n".join(fenced).encode())
        entries = project.entries("guide.rst")
        return " ".join("fragment" if entry["fragment"] else entry["verdict"] for entry in entries)

    return verdicts


@pytest.mark.parametrize("mark", ["+SKIP", "+REQUIRES(env:TWINDOC_NOT_SET)"])
def test_a_skip_excuses_only_the_names_that_it_would_have_bound(guide, mark):
    first = f">>> total = 3\n>>> gpu = print(totl)  # doctest: {mark}"
    assert guide(first, ">>> derived = gpu", ">>> derived", ">>> totl").split()[1:] == [
        "skip",
        "skip",
        "fail",
    ]


def test_a_failure_excuses_only_the_names_that_it_would_have_bound(guide):
    assert guide(">>> 1 / 0\n>>> import os.path", ">>> os", ">>> path") == "fail skip fail"


def test_a_forgotten_import_is_reported_once(guide):
    assert guide(">>> os.sep", ">>> os.name", ">>> sys") == "fail skip fail"


def test_a_block_that_the_settings_skip_excuses_its_names(project, guide):
    project.write("twindoc.toml", '[examples.skip]\n"guide.rst:1" = "slow"')
    assert guide(">>> a = 1", ">>> a", ">>> b") == "skip skip fail"


def test_sybil_s_comments(guide):
    assert guide(".. skip: next", "a = 1 / 0", ">>> a", "1") == "skip skip pass"
    assert guide(".. skip: start", "1 / 0", "1 / 0", ".. skip: end", "1 / 0") == "skip skip fail"
    conditions = '.. skip: next if(a == 1, reason="one")', "1 / 0", ".. skip: next if(a in (2, 3))", "1 / 0"
    assert guide("a = 1", *conditions) == "pass skip fail"


def test_a_skipped_stretch_may_start_where_another_ends(guide):
    stretch = ".. skip: start", "1 / 0", ".. skip: end"
    assert guide(*stretch, *stretch, "1 / 0") == "skip skip fail"


def test_fragments_are_counted_and_faults_still_fail(project, guide):
    fragments = "model = Net()", "dict(a=1, ...)", "int(...)", "for x in y:"
    assert guide(*fragments) == "fragment fragment fragment fragment"
    assert project.run("guide.rst") == 0
    assert project.out == (
        "guide.rst:3: skipped: guide.rst:1: a fragment: the page does not define Net"
        " (and 3 more in this page)\n"
        "guide.rst:3: warning: guide.rst:1: it calls Net, which nothing above defines\n"
        "\n4 examples: 0 passed (0 of them check no output), 0 failed, 4 skipped (4 fragments); 1 warning\n"
        "0 ran, 0 can only be read by lint, 4 neither\n"
    )
    assert (
        guide("open('yours.txt')", "from . import sibling", "import json.absent") == "fragment fragment fail"
    )
    assert guide("total = 1", "totl", "1 / 0", ">>> Net()") == "pass fail fail fail"


def test_only_a_call_of_what_nothing_defines_is_a_warning(project, guide):
    assert guide("len(yours)", "def f(): ...\nmodel.fit()") == "fragment fragment"
    assert project.run("guide.rst", "--strict") == 0
    assert guide("yours\ndef f(): ...", "f()") == "fragment fragment"
    assert project.run("guide.rst", "--strict") == 0
    assert guide("train(1)") == "fragment"
    assert project.run("guide.rst", "--strict") == 1


def test_a_skipped_star_import_may_bind_any_name_but_a_comprehension_binds_none(guide):
    assert guide(">>> from os import *  # doctest: +SKIP", ">>> sep") == "skip skip"
    assert guide(">>> [n for n in ns]  # doctest: +SKIP", ">>> n") == "skip fail"


def test_a_name_that_a_fragment_should_have_changed_is_not_trusted(guide):
    assert (
        guide("import os\na = 1", "import os\na = Net()", "a.run()", "os.run()")
        == "pass fragment fragment fail"
    )


@pytest.mark.parametrize(("setting", "verdicts"), [("all", "fail fail pass"), ("none", "skip skip pass")])
def test_the_setting_for_plain_blocks(project, guide, setting, verdicts):
    project.write("twindoc.toml", f'[examples]\nplain-blocks = "{setting}"')
    assert guide("Net()", "1 / 0", ">>> 1\n1") == verdicts


DECLARED = ".. py:function:: lib.remove(x)\n\n"
SHOWN = {
    "reST": {"a.rst": ".. code-block:: python\n\n   CODE\n"},
    "Markdown": {"a.md": "```python\nCODE\n```\n"},
    "in a tab": {"a.rst": ".. tabs::\n\n   .. code-tab:: py\n\n      CODE\n"},
    "included": {"a.rst": ".. include:: part.inc\n", "part.inc": ".. code:: python\n\n   CODE\n"},
    "listed": {"a.rst": ".. literalinclude:: x.py\n", "x.py": "CODE\n"},
    "listed, with prompts": {"a.rst": ".. literalinclude:: x.py\n", "x.py": 'CODE\n"""\n>>> f\n"""\n'},
    "snippet": {"a.md": '```py\n--8<-- "x.py"\n```\n', "x.py": "CODE\n"},
    "above an API": {"a.rst": f".. code:: python\n\n   CODE\n\n{DECLARED}"},
    "beside an API": {"a.rst": f"{DECLARED}It keeps the sign.\n\n.. code:: python\n\n   CODE\n"},
    "listed beside an API": {"a.rst": f"{DECLARED}.. literalinclude:: x.py\n", "x.py": "CODE\n"},
}


@pytest.mark.parametrize("files", SHOWN.values(), ids=SHOWN)
def test_code_that_is_only_shown_runs_when_the_settings_ask(project, files):
    mark, page = project.root / "ran", next(iter(files))
    project.write("lib.py", "def remove(x): pass")
    for name, text in files.items():
        text = text.replace("It keeps the sign.", ":returns: Tensor, with the same shape as x.")
        project.write(name, text.replace("CODE", f"open({str(mark)!r}, 'w')").encode())
    for flags in ((), ("--claims",), ("--update",)):
        assert project.run(page, *flags) == 0
        assert '1 block with no prompts left unrun; to run them, set plain-blocks = "complete"' in project.out
    assert [entry["left"] for entry in project.entries(page)] == [True]
    assert not mark.exists()
    project.ask_for_plain_blocks()
    assert project.run(page) == 0
    assert mark.exists()


@pytest.mark.parametrize(
    "text",
    [
        "代码示例\n::::::::\n\n.. code-block:: python\n\n   1 / 0\n",
        "**Examples**\n\n.. code-block:: python\n\n   undefined\n",
        "代码示例\n::::::::\n\n.. literalinclude:: x.py\n",
        ".. code-block:: python\n\n   lib.remove(1)\n",
    ],
)
def test_an_api_s_example_needs_no_prompts(project, text):
    project.write("a.rst", DECLARED + text), project.write("x.py", "1 / 0")
    assert project.run("a.rst") == 1


def test_what_needs_a_block_that_was_left_is_skipped(project):
    project.write("a.md", "```python\na = 1\n```\n```python\n>>> a\n1\n```\n```python\n>>> b\n```\n")
    verdicts = [(entry["verdict"], entry["left"]) for entry in project.entries("a.md")]
    assert verdicts == [("skip", True), ("skip", False), ("fail", False)]


def test_a_block_that_no_setting_would_run_is_not_said_to_be_left(project):
    cells = [{"cell_type": "markdown", "source": "```py\n1\n```"}, {"cell_type": "code", "source": "1"}]
    project.write("a.ipynb", json.dumps({"cells": cells}))
    project.write("a.rst", ".. skip: next\n\n.. code:: python\n\n   1\n")
    assert [entry["left"] for entry in project.entries(".")] == [False, False, False]
