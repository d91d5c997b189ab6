import pytest

from twindoc.examples.script.steps import read_script


def read(text):
    return read_script(text.split("\n"))


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        (">>> a = 1\n>>> a\n1", [("a = 1", ()), ("a", ("1",))]),
        (">>> f(1,\n>>>   2)\n3", [("f(1,\n  2)", ("3",))]),
        (">>> f(1,\n      2)\n3", [("f(1,\n      2)", ("3",))]),
        (">>> if a:\n>>>     b\n>>> else:\n>>>     c", [("if a:\n    b\nelse:\n    c", ())]),
        (">>> @d\n>>> def f():\n...     pass\n...\n>>> f", [("@d\ndef f():\n    pass\n", ()), ("f", ())]),
        (">>> def f():\n...     a\n\n>>> # why\n...     b", [("def f():\n    a\n\n# why\n    b", ())]),
        (">>> def f():\n...     a\n\n...     b", [("def f():\n    a\n\n    b", ())]),
        (">>> s = '''(\n... # x'''\n>>> s", [("s = '''(\n# x'''", ()), ("s", ())]),
        (">>> f()\n...\nend", [("f()", ("...", "end"))]),
        (">>> f()\n[1,\n ...\n\n 9]\n", [("f()", ("[1,", " ...", "", " 9]"))]),
        ("a = 1\nif a:\n\n    b = 2", [("a = 1", ()), ("if a:\n\n    b = 2", ())]),
    ],
)
def test_statements_and_their_output(text, steps):
    assert [(step.source, step.shown) for step in read(text).steps] == steps


@pytest.mark.parametrize(
    ("comment", "reason"),
    [
        ("# doctest: +SKIP", ""),
        ("#doctest:+SKIP('random')", "random"),
        ('# xdoctest: +SKIP("a (b), c")', "a (b), c"),
        ("# doctest: +SKIP(it's different)", "it's different"),
        ("# doctest: +SKIP('f(x): not public')", "f(x): not public"),
        ("# a remark  # doctest: +ELLIPSIS, +SKIP", ""),
    ],
)
def test_spellings_of_skip(comment, reason):
    script = read(f">>> a\n>>> {comment}\n>>> b\n>>> c\n>>> #doctest: -SKIP\n>>> d")
    assert [step.skip for step in script.steps] == [None, reason, reason, None]
    assert not script.warnings


def test_a_directive_beside_code_holds_for_that_statement_only():
    script = read(">>> for a in b:\n...     c  # doctest: +SKIP\n>>> d\n>>> '# doctest: +SKIP'")
    assert [step.skip for step in script.steps] == ["", None, None]


def test_requirements_add_up_until_lifted():
    script = read(
        ">>> # doctest: +REQUIRES(env: GPU, env:XPU)\n>>> a\n>>> # doctest: -REQUIRES(env:GPU)\n>>> b"
    )
    assert [step.requires for step in script.steps] == [("env:GPU", "env:XPU"), ("env:XPU",)]


def test_timeout_and_solo():
    script = read(">>> # doctest: +TIMEOUT(75)\n>>> # doctest: +SOLO('why')\n>>> a")
    assert (script.timeout, script.solo) == (75, True)


def test_a_variable_set_before_an_import_asks_for_a_fresh_process():
    assert read(">>> import os\n>>> os.environ['A'] = '1'\n>>> import lib").solo
    assert not read(">>> import os, lib\n>>> os.environ['A'] = '1'").solo


@pytest.mark.parametrize(("comment", "said"), [("+SKP", "did you mean SKIP"), ("+TIMEOUT(soon)", "seconds")])
def test_a_mistyped_directive_is_a_warning(comment, said):
    assert said in read(f">>> a  # doctest: {comment}").warnings[0].en
