import pytest

from twindoc.api.locate import locate_docstring
from twindoc.library import Library

MODULE = '''\
def plain():
    """中文 summary.

    Second.
    """

def filled():
    """Top.

    {slot}
    Bottom.
    """
filled.__doc__ = filled.__doc__.format(slot="Made.")

def assigned(): pass
assigned.__doc__ = """Elsewhere.

More."""

class Both:
    """Outer."""
    def __init__(self):
        """Inner."""

def twin():
    """Same.

    Words."""

def other_twin():
    """Same.

    Words."""
'''


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    (folder / "sample.py").write_bytes(MODULE.replace("\n", "\r\n").encode())
    with Library(path=[folder], use_cache=False) as library:
        yield library


@pytest.mark.parametrize(
    ("name", "places"),
    [
        ("plain", {"中文 summary.": 2, "Second.": 4}),
        ("filled", {"Top.": 8, "Made.": 9, "Bottom.": 11}),
        ("assigned", {"Elsewhere.": 16, "More.": 18}),
        ("other_twin", {"Same.": 31, "Words.": 33}),
        ("Both", {"Outer.": 21, "Inner.": 23}),
    ],
)
def test_each_line_is_found_in_the_file(library, name, places):
    source, lines = locate_docstring(library.describe(f"sample.{name}"))
    assert {line.text: source.line_number(line.start) for line in lines if line.text} == places
    assert all(source[line.span()] == line.text for line in lines if line.text not in ("", "Made."))


def test_compiled_code_has_no_place(library):
    assert locate_docstring(library.describe("math.sqrt")) is None
