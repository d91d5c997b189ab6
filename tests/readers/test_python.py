import ast
from pathlib import Path

import pytest

from twindoc.project.messages import TwindocError
from twindoc.readers import read
from twindoc.readers.python.strings import find_docstrings, literal_lines, parse_python
from twindoc.text.source import Source


@pytest.mark.parametrize(
    "code",
    [
        'def 函数(): "中文 target"; x = "𠀀"',
        'def f():\n    """One.\n\n    \\\\alpha \\u4e2d target\n    """',
        'def f():\r\n\tr"""One.\r\n\r\n\t\\alpha target\r\n\t"""',
        'def f():\n    ("one "  # and\n     "target")',
        "def f():\n    '''\\\n    joined \\\n    target'''",
    ],
)
def test_docstrings_are_located_whatever_their_spelling(code):
    source = Source(Path("m.py"), code)
    [(_, function, literal)] = find_docstrings(parse_python(source))
    lines = literal_lines(source, literal)
    assert "\n".join(line.text for line in lines) == ast.get_docstring(function).rstrip()
    start = lines[-1].text.index("target")
    assert lines[-1].span(start, start + 6) == (code.index("target"), code.index("target") + 6)


def test_a_syntax_error_names_its_line():
    with pytest.raises(TwindocError, match=r"m\.py:2"):
        parse_python(Source(Path("m.py"), "x = 1\ndef (:\n"))


@pytest.mark.parametrize(
    "fenced", ["```\n甲,乙\n```", "~~~python\n甲,乙\n~~~", "````\n```\n甲,乙\n````", "```\n甲,乙"]
)
def test_fenced_code_is_not_prose_even_if_the_fence_is_never_closed(fenced):
    (docstring,) = read(Source(Path("m.py"), f'"""正文。\n\n{fenced}\n"""'))
    assert [run.text for run in docstring.runs] == ["正文。"]
