"""Pages whose blocks build on each other, and need not all run."""

import textwrap

import pytest


@pytest.fixture
def guide(project):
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


def test_fragments_are_counted_and_faults_still_fail(project, guide):
    fragments = "model = Net()", "dict(a=1, ...)", "int(...)", "for x in y:"
    assert guide(*fragments) == "fragment fragment fragment fragment"
    assert project.run("guide.rst") == 0
    assert project.out == (
        "guide.rst:3: skipped: guide.rst:1: a fragment: the page does not define Net"
        " (and 3 more in this page)\n"
        "\n4 examples: 0 passed (0 of them check no output), 0 failed, 4 skipped (4 fragments)\n"
    )
    assert (
        guide("open('yours.txt')", "from . import sibling", "import json.absent") == "fragment fragment fail"
    )
    assert guide("total = 1", "totl", "1 / 0", ">>> Net()") == "pass fail fail fail"


def test_a_name_that_a_fragment_should_have_changed_is_not_trusted(guide):
    assert (
        guide("import os\na = 1", "import os\na = Net()", "a.run()", "os.run()")
        == "pass fragment fragment fail"
    )


@pytest.mark.parametrize(
    ("setting", "verdicts"), [("all", "fail fail pass"), ("none", "fragment fragment pass")]
)
def test_the_setting_for_plain_blocks(project, guide, setting, verdicts):
    project.write("twindoc.toml", f'[examples]\nplain-blocks = "{setting}"')
    assert guide("Net()", "1 / 0", ">>> 1\n1") == verdicts
