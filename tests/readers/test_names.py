from pathlib import Path

import pytest

from twindoc.readers.names import labels_in, names_in
from twindoc.text.source import Source

PAGE = """\
(First)=
# One  heading

.. _Second:

=====
Title
=====

----

.. figure:: a.png
   :name: third

## Two {#fourth}

:ref:`a`, :numref:`caption <B>`, {ref}`c`, but not :xref:`d`. [Link](other.md#e-1)

[name]: other.md#f
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_names_are_found_at_a_glance(line_end):
    text = PAGE.replace("\n", line_end)
    names = names_in(text)
    assert names.titles == {"one heading", "title", "two {#fourth}"}
    assert names.labels == {"first", "second", "third", "fourth"}
    assert (names.references, names.fragments) == ({"a", "b", "c"}, {"e", "f"})
    assert labels_in(Source(Path("a.md"), text)) == [
        ("First", 1),
        ("Second", 4),
        ("third", 13),
        ("fourth", 15),
    ]
