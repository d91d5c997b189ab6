import inspect

import pytest

from twindoc.api.examples import find_examples, pick_example, without_examples
from twindoc.project.messages import TwindocError

DOCSTRING = inspect.cleandoc(
    """
    Summary.

    .. code-block:: python

        only(a, snippet)

    .. code-block:: python
        :name: aside

        >>> 0

    Examples:
        .. code-block:: python

            plain = 1

        .. code-block:: text

            not python

        >>> a = 1

        Prose between.

        >>> a
        1

    Note:
        The end.
    """
)


def test_the_examples_section_is_numbered_first():
    found = [(example.name, example.code) for example in find_examples(DOCSTRING)]
    assert found == [("1", "plain = 1"), ("2", ">>> a = 1\n\n\n\n>>> a\n1"), ("aside", ">>> 0")]


def test_code_keeps_the_docstring_s_lines():
    lines = DOCSTRING.split("\n")
    for example in find_examples(DOCSTRING):
        for index, line in enumerate(example.code.split("\n"), example.line):
            assert lines[index].endswith(line)


def test_picking_by_name_or_number():
    assert pick_example("f", DOCSTRING, "aside") == pick_example("f", DOCSTRING, "3")
    with pytest.raises(TwindocError, match="did you mean aside"):
        pick_example("f", DOCSTRING, "asid")


def test_the_text_keeps_snippets_and_later_sections():
    text = [line.strip() for _, line in without_examples(DOCSTRING) if line]
    assert text == ["Summary.", ".. code-block:: python", "only(a, snippet)", "Note:", "The end."]


def test_a_blank_line_inside_brackets_does_not_end_a_bare_block():
    planes = ">>> a\n[[1],\n\n [2]]"
    assert find_examples(f"{planes}\n\n  Prose.")[0].code == planes
    assert find_examples(">>> a\n:(\n\nProse.")[0].code == ">>> a\n:("


def test_a_worked_example_without_code_stays_in_the_text():
    docstring = "Pools.\n\nExample:\n    .. math:: y = x\n\nExamples:\n    >>> 1\n    1"
    assert [line for _, line in without_examples(docstring) if line] == [
        "Pools.",
        "Example:",
        "    .. math:: y = x",
    ]
