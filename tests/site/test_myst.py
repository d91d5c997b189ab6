"""The directives in Markdown pages."""

import pytest


@pytest.fixture
def myst(project):
    project.write("docs/conf.py", 'extensions = ["twindoc", "myst_parser"]\nhtml_theme = "basic"\n')
    return project


def test_docstrings_are_read_as_rst(myst):
    myst.edit("lib/shapes/_impl.py", "The area.", "The area of a :class:`Box` [1]_.\n\n    .. [1] Euclid.")
    myst.write(
        "docs/index.md",
        """
        # T

        ```{py:function} shapes.area(width, height=1)
        ```

        ```{copy-from} shapes.area
        :part: text
        ```

        ```{copy-from} shapes.area:thin
        ```

        COPY-FROM: shapes.grow_

        ## Box

        ```{py:class} shapes.Box()
        ```

        ```{copy-from} shapes.Box
        :part: all
        ```

        Added, with a note[^own].

        ## Last

        [^own]: Of the page.
        """,
    )
    assert myst.sphinx().log == ""
    page = myst.html("index")
    assert "width (int) – The first side." in page.select_one(".field-list").get_text()
    assert page.select(".field-list a[href='#shapes.Box']") and page.select("span.math")
    assert len(page.select("a.footnote-reference")) == 2
    assert myst.code("index")[:3] == [">>> shapes.area(7)\n7", ">>> grow_(1)\n2", ">>> Box()"]
    assert [each["id"] for each in page.select("#box > section")] == ["examples", "attributes", "methods"]
    assert page.select("#methods [id='shapes.Box.open']") and page.select("#t > #last")


def test_faults_name_their_lines(myst):
    myst.edit("lib/shapes/_impl.py", "The second side.", "The *second side.")
    copies = "```{copy-from} shapes.area\n:part: text\n```\n\n```{copy-from} shapes.no\n```\n\n{nope}`x`\n"
    myst.write("docs/index.md", f"# T\n\n{copies}\n```{{legend}}\n:axes: H\n\nx = 1\n1 / 0\n```\n")
    log = myst.sphinx().log
    assert "index.md:docstring of shapes.area:5: WARNING: Inline emphasis" in log
    assert "index.md:7: ERROR: shapes has no no" in log
    assert "index.md:10: WARNING: Unknown interpreted text role" in log
    assert "index.md:16: ERROR: " in log


def test_a_legend(myst):
    code = "import numpy as np\nx = np.arange(6).reshape(2, 3)\nnp.transpose(x)"
    myst.write("docs/index.md", f"# T\n\n```{{legend}}\n:axes: H W\n:name: turn\n\n{code}\n```\n")
    assert myst.sphinx().log == ""
    figure = myst.html("index").select_one("figure#turn")
    assert (myst.root / "build/html" / figure.img["src"]).is_file() and "transpose" in figure.get_text()
