from dataclasses import replace

import pytest

from tests.support import dedent
from twindoc.api.reference.english import page_rows, text_rows
from twindoc.api.reference.rows import text_of
from twindoc.library import Parameter
from twindoc.library.details import Details

F = Details("m.f", "function", (), "", "m", "f", None, None)


def english(docstring, parameters=(), **annotations):
    listed = tuple(map(Parameter, parameters))
    details = replace(F, docstring=dedent(docstring).rstrip(), parameters=listed, annotations=annotations)
    lines = text_of(page_rows(details, [], "en")).split("\n")
    return [line for line in lines if line.strip('"')]


@pytest.mark.parametrize(
    "docstring",
    [
        "Add.\n\nArgs:\n    x (int): One.\n\nReturns:\n    int: The sum.\n\nRaises:\n    KeyError: Never.",
        "Add.\n\nParameters\n---\nx : int\n    One.\n\nReturns\n---\nint\n    The sum.\n\n"
        "Raises\n---\nKeyError\n  Never.",
        "Add.\n\n:raises KeyError: Never.\n:param int x: One.\n:rtype: int\n:return: The sum.\n:meta public:",
        "Add.\n\n:type x: int\n:param x:\n    One.\n:returns: The sum.\n:rtype: int\n:raise KeyError: Never.",
    ],
)
def test_every_style_gives_the_same_page(docstring):
    assert english(docstring, ["x"]) == [
        *("Add.", "Parameters", "- **x** (int) – One."),
        *("Returns", "int – The sum.", "Raises", "- :exc:`KeyError` – Never."),
    ]


def test_annotations_fill_in_what_the_docstring_leaves_out():
    docstring = "Args:\n    b (optional): B.\n    a (Tensor): A.\n    rest: More.\n    key (str): In rest."
    assert english(docstring, ["a", "b", "c_", "_hidden", "**rest"], a="A", b="B", c_="type_")[1:] == [
        "- **a** (Tensor) – A.",
        "- **b** (B, optional) – B.",
        r"- **c_** (type\_)",
        r"- **\*\*rest** – More.",
        "- **key** (str) – In rest.",
    ]


@pytest.mark.parametrize(
    ("docstring", "annotation", "wanted"),
    [
        ("Returns:\n    The sum.", "Tensor", ["Returns", "Tensor – The sum."]),
        ("Returns:\n    Tensor, the sum.", "Tensor", ["Returns", "Tensor, the sum."]),
        (
            "Yields:\n    A row.",
            "Generator[dict[str, int], None, None]",
            ["Yields", "dict[str, int] – A row."],
        ),
        ("", "bytes", ["Returns", "bytes"]),
        ("", "None", []),
    ],
)
def test_the_type_of_the_result(docstring, annotation, wanted):
    assert english(docstring, **{"return": annotation}) == wanted


def test_carelessly_written_entries_lose_no_word():
    docstring = """
        Args:
            a (int) The first, with no colon.
            - b (tuple(int, int)) - the second;
            c (int): The third, which
            goes on, too far left.
        """
    assert english(docstring, "abc")[1:] == [
        "- **a** (int) – The first, with no colon.",
        "- **b** (tuple(int, int)) – the second;",
        "- **c** (int) – The third, which",
        "  goes on",
        "  too far left.",
    ]


def test_sections_come_in_one_order_and_other_text_stays_in_the_description():
    docstring = """
        Add.

        Notes:
            Quick [1]_.

            .. [1] A book.

        Shape:
            - x: Any.

        Afterwards.

        Algorithm
        ---------
        By hand.
        """
    assert english(docstring) == [
        *("Add.", "Afterwards.", "Shape", "- x: Any.", "Algorithm", "By hand."),
        *("Notes", "Quick [#f-1]_.", ".. [#f-1] A book."),
    ]


def test_prose_stands_between_examples():
    docstring = """
        Examples:
            Like this::

                >>> f(1)

            .. code-block:: bash

                pip list

            >>> f(2)

            And then:

            >>> f(3)
        """
    assert english(docstring) == [
        *(
            "Examples",
            "Like this:",
            ".. copy-from:: m.f",
            "   :step: 1",
            ".. code-block:: bash",
            "    pip list",
        ),
        *(".. copy-from:: m.f", "   :step: 2", "And then:", ".. copy-from:: m.f", "   :step: 3"),
    ]


def test_text_knows_the_docstring_s_lines():
    docstring = (
        "f(x)\n\nAdd.\n\nArgs:\n    x (int): One.\n\nReturns:\n    The sum.\n\nExamples:\n    >>> f(1)"
    )
    rows = text_rows(replace(F, docstring=docstring), "en")
    assert [(row.line, row.text.strip()) for row in rows if row.owner and row.text] == [
        (2, "Add."),
        (5, "- **x** (int) – One."),
        (8, "The sum."),
    ]


def test_an_example_stays_with_the_sentence_that_leads_into_it():
    docstring = "Usage::\n\n  >>> f(1)\n\nOr:\n>>> f(2)\n\nArgs:\n    x: As in:\n\n        >>> f(3)"
    assert english(docstring, "x") == [
        *("Usage:", ".. copy-from:: m.f", "   :step: 1", "Or:", ".. copy-from:: m.f", "   :step: 2"),
        *("Parameters", "- **x** – As in:", "  .. copy-from:: m.f", "     :step: 3"),
    ]
    assert text_of(text_rows(replace(F, docstring=docstring), "en")).split()[:3] == [
        "Usage:",
        "Or:",
        ":Parameters:",
    ]
