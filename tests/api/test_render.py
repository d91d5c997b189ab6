from dataclasses import replace

import pytest

from twindoc.api.render import docstring_text, reference, signature
from twindoc.library import Description, Parameter
from twindoc.readers.rst.syntax import heading

DOCSTRING = (
    "Add.\n\nArgs:\n    x (int): The number -- any.\n\nReturns:\n    The sum.\n\nExamples:\n    >>> add(1)"
)
ADD = Description("m.add", "function", (Parameter("x"),), DOCSTRING, "m", "add", None, None)


@pytest.mark.parametrize(
    ("default", "written"),
    [
        ("'a'", "'a'"),
        ("<Mode.FAST: 1>", "Mode.FAST"),
        ("<object object at 0x7f>", "..."),
        ("[<F at 0x1>]", "..."),
    ],
)
def test_defaults_are_python(default, written):
    parameters = (Parameter("x", default), Parameter("**more"))
    assert signature(replace(ADD, parameters=parameters)) == f"m.add(x={written}, **more)"


def test_keyword_only_parameters_follow_a_star():
    assert signature(replace(ADD, keyword_only="x")) == "m.add(*, x)"


def test_no_brackets_without_a_known_signature():
    assert signature(replace(ADD, parameters=None)) == "m.add"


def test_compiled_code_has_its_signature_in_its_docstring():
    compiled = replace(ADD, parameters=None, docstring="add(x, *,\n    out=(1, 2)) -> int\n\nAdd.")
    assert signature(compiled) == "m.add(x, *, out=(1, 2)) -> int"
    assert [each for each in docstring_text("m.add", compiled.docstring) if each[1]] == [(3, "Add.")]


def test_headings_are_escaped_and_underlined_to_their_width():
    assert heading("abs_", "-") == "abs\\_\n-----"
    assert heading("a_b 概览", "=") == "a_b 概览\n========"


def test_text_knows_the_docstring_s_lines():
    lines = [(index, line) for index, line in docstring_text("m.add", DOCSTRING) if line]
    assert lines == [
        (0, "Add."),
        (3, ":param x: The number -- any."),
        (3, ":type x: int"),
        (6, ":returns: The sum."),
    ]


def test_a_page_copies_only_what_there_is():
    assert reference(replace(ADD, docstring="")) == ".. py:function:: m.add(x)\n"
    assert reference(ADD).split("\n\n") == [
        ".. py:function:: m.add(x)",
        "   .. copy-from:: m.add\n      :part: text",
        "Examples\n::::::::",
        ".. copy-from:: m.add\n",
    ]
