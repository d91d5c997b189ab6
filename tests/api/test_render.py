from dataclasses import replace

import pytest

from twindoc.api.render import reference, signature
from twindoc.library import Parameter
from twindoc.library.details import Details
from twindoc.readers.rst.syntax import heading

ADD = Details("m.add", "function", (Parameter("x"),), "Add.", "m", "add", None, None)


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


def test_positional_only_parameters_precede_a_slash():
    both = replace(ADD, parameters=(Parameter("x"), Parameter("y")), positional_only="x", keyword_only="y")
    assert signature(both) == "m.add(x, /, *, y)"


def test_no_brackets_without_a_known_signature():
    assert signature(replace(ADD, parameters=None)) == "m.add"


def test_compiled_code_has_its_signature_in_its_docstring():
    compiled = replace(ADD, parameters=None, docstring="add(x, *,\n    out=(1, 2)) -> int\n\nAdd.")
    assert signature(compiled) == "m.add(x, *, out=(1, 2)) -> int"


@pytest.mark.parametrize(
    ("inherits", "docstring", "written"),
    [
        (True, "A layer.", "m.add(x)"),
        (True, "Args:\n    **kwargs: Options.", "m.add(x, **kwargs)"),
        (False, "A layer.", "m.add(x, *args, **kwargs)"),
    ],
)
def test_the_stars_of_an_inherited_constructor(inherits, docstring, written):
    parameters = tuple(map(Parameter, ("x", "*args", "**kwargs")))
    layer = replace(
        ADD, kind="class", parameters=parameters, inherits_signature=inherits, docstring=docstring
    )
    assert signature(layer) == written


def test_headings_are_escaped_and_underlined_to_their_width():
    assert heading("abs_", "-") == "abs\\_\n-----"
    assert heading("a_b 概览", "=") == "a_b 概览\n========"


def test_an_english_page_holds_none_of_the_words():
    assert reference(ADD) == ".. py:function:: m.add(x)\n\n.. copy-from:: m.add\n   :part: all\n"
