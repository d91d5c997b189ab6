import re

import pytest

from twindoc.site.extension.listings import without_runner_directives

PLAIN = ">>> import shapes\n>>> shapes.area(2, 3)\n6"
THIN = ">>> shapes.area(7)\n7"


def test_examples_of_every_kind_of_object(project):
    targets = ["area", "surface:thin", "area:2", "grow_", "Box", "Box.open", "Box.size"]
    for page, form in {"index": ".. copy-from:: shapes.{}\n\n", "bare": "COPY-FROM: shapes.{}\n"}.items():
        project.write(f"docs/{page}.rst", ":orphan:\n\nT\n=\n\n" + "".join(map(form.format, targets)))
    assert project.sphinx().log == ""
    wanted = [PLAIN, THIN, THIN, ">>> grow_(1)\n2", ">>> Box()", ">>> Box().open()", ">>> Box().size"]
    assert project.code("index") == project.code("bare") == wanted


def test_bare_lines_wherever_they_stand(project):
    project.write("docs/part.txt", "Included.\n\nCOPY-FROM: shapes.Box\nCOPY-FROM: shapes.nothing\n")
    project.write(
        "docs/index.rst",
        """
        T
        =

        **Before**
        COPY-FROM: shapes.area:thin
        after *it*

        - item

          COPY-FROM: shapes.grow_

        .. code-block:: text

           COPY-FROM: shapes.quoted

        ..
           COPY-FROM: shapes.commented

        COPY-FROM: shapes.Box.open
            indented by mistake

        .. include:: part.txt

        :ref:`nowhere`
        """,
    )
    log = project.sphinx().log
    codes = [THIN, ">>> grow_(1)\n2", "COPY-FROM: shapes.quoted", ">>> Box().open()", ">>> Box()"]
    assert project.code("index") == codes
    page = project.html("index")
    example = page.select_one(".highlight-pycon")
    assert example.find_previous_sibling().get_text() == "Before"
    assert example.find_next_sibling().get_text() == "after it"
    assert page.select("li .highlight-pycon") and "indented by mistake" in page.get_text()
    assert re.findall(r"[\w.]+:\d+(?=: )", log) == ["part.txt:4", "index.rst:24"]


def test_text_in_three_styles(project):
    project.write(
        "lib/styles.py",
        '''
        def numpy(x):
            """Sum.

            Parameters
            ----------
            x : int
                The number.

            Examples
            --------
            >>> hidden
            """

        def sphinx(x):
            """Sum.

            :param int x: The number.

            >>> hidden
            """
        ''',
    )
    names = ["shapes.area", "styles.numpy", "styles.sphinx"]
    project.write(
        "docs/index.rst", "T\n=\n\n" + "".join(f".. copy-from:: {n}\n   :part: text\n\n" for n in names)
    )
    assert project.sphinx().log == ""
    page = project.html("index")
    fields = [" ".join(field.get_text().split()) for field in page.select(".field-list")]
    assert fields[0].startswith("Parameters: width (int) – The first side.")
    assert fields[1:] == ["Parameters: x (int) – The number."] * 2
    assert project.code("index") == []


def test_errors_name_their_lines_and_come_again(project):
    project.write("lib/bare.py", 'def empty():\n    """>>> # doctest: +SKIP"""\n')
    project.write(
        "docs/index.rst",
        """
        T
        =

        COPY-FROM: shapes.aera
        COPY-FROM: shapes.area:thn
        COPY-FROM:
        COPY-FROM: bare.empty

        .. copy-from:: shapes.area
           :part: txt

        .. copy-from:: bare.empty
           :part: text
        """,
    )
    first = project.sphinx()
    for line, cause in {
        4: "shapes has no aera; did you mean shapes.area?",
        5: "shapes.area has no example thn (it has plain, thin); did you mean thin?",
        6: "there is no name to copy from",
        7: "the example of bare.empty is empty",
        9: ":part: is example, text or all, not 'txt'; did you mean text?",
        12: "the docstring of bare.empty has no text",
    }.items():
        assert f"index.rst:{line}: ERROR: {cause}" in first.log
    page = project.html("index")
    assert "COPY" not in page.get_text() and project.code("index") == []
    assert len(page.select(".twindoc-missing")) == 6

    second = project.sphinx()
    assert (second.status, second.log, second.read) == (1, first.log, [])


def test_only_pages_whose_docstrings_changed_are_read_again(project):
    for page, name in {"index": "surface:thin", "box": "Box", "later": "volume"}.items():
        project.write(f"docs/{page}.rst", f":orphan:\n\nT\n=\n\nCOPY-FROM: shapes.{name}\n")
    assert project.sphinx().status == 1
    project.edit("lib/shapes/_impl.py", "area(7)", "area(7, 1)")
    assert project.sphinx().read == ["index"]
    assert project.code("index") == [">>> shapes.area(7, 1)\n7"]
    project.edit("lib/shapes/__init__.py", "surface =", "volume = surface =")
    mended = project.sphinx()
    assert (mended.status, mended.read) == (0, ["later"])


def test_the_path_that_conf_py_adds_and_parallel_reading(project):
    (project.root / "twindoc.toml").unlink()
    project.write("docs/conf.py", 'import sys\nsys.path.insert(0, "../lib")\nextensions = ["twindoc"]\n')
    project.write("docs/index.rst", "T\n=\n\n.. toctree::\n   :glob:\n\n   p*\n")
    for number in range(7):
        project.write(f"docs/p{number}.rst", "T\n=\n\nCOPY-FROM: shapes.area\n\nCOPY-FROM: shapes.no\n")
    assert project.sphinx(parallel=2).log.count("shapes has no no") == 7
    assert project.code("p6") == [PLAIN]


def test_a_library_that_dies_on_import_is_tried_once(project):
    project.write("lib/dying.py", "import os\nopen(__file__ + '.tries', 'a').write('.')\nos._exit(9)\n")
    project.write(
        "docs/index.rst", "T\n=\n\nCOPY-FROM: dying.a\nCOPY-FROM: dying.b\nCOPY-FROM: shapes.area\n"
    )
    assert project.sphinx().log.count("ended with status 9") == 2
    assert (project.root / "lib/dying.py.tries").read_text("utf-8") == "."
    assert project.code("index") == [PLAIN]


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        (">>> # doctest: +SKIP('why # not')\n>>> f()", ">>> f()"),
        (">>> f()  #xdoctest: +SKIP\n1", ">>> f()\n1"),
        (">>> f()  # slow  # doctest: +SKIP", ">>> f()  # slow"),
        (">>> f('# doctest: +SKIP')\n# doctest: +SKIP", ">>> f('# doctest: +SKIP')\n# doctest: +SKIP"),
        (">>> f()\na\n<BLANKLINE>\nb", ">>> f()\na\n\nb"),
        ("# doctest: +SKIP\nf()", "f()"),
    ],
)
def test_runner_directives_are_hidden(code, shown):
    assert without_runner_directives(code) == shown


def test_what_follows_a_whole_copy_goes_with_its_description(project):
    page = "T\n=\n\n.. copy-from:: shapes.area\n   :part: all\n\nAdded.\n\nMore\n----\n\nOwn.\n"
    project.write("docs/index.rst", page)
    assert project.sphinx().log == ""
    top = project.html("index").select_one("section")
    assert [each.name for each in top.find_all(recursive=False)] == ["h1", "p", "p", *["section"] * 4]
    assert [each["id"] for each in top.select("section")] == ["parameters", "returns", "examples", "more"]
    assert project.code("index") == [PLAIN, THIN]


def test_a_wrong_step_or_member_is_an_error(project):
    copies = ".. copy-from:: shapes.area\n   :step: 2\n"
    copies += ".. copy-from:: shapes.Box\n   :part: all\n   :members: opn\n"
    project.write("docs/index.rst", f"T\n=\n\n{copies}")
    log = project.sphinx().log
    assert "index.rst:4: ERROR: the example of shapes.area has no step 2 (it has 1)" in log
    assert "index.rst:6: ERROR: shapes.Box has no opn; did you mean shapes.Box.open?" in log
