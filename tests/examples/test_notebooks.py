import json

import nbformat
import pytest

PICTURE = {
    "data": {"image/png": "AAAA", "text/plain": ["<Figure>"]},
    "metadata": {},
    "output_type": "display_data",
}


def stream(text, name="stdout"):
    return {"name": name, "output_type": "stream", "text": text.splitlines(keepends=True)}


def value(text, **forms):
    data = {**forms, "text/plain": text.splitlines(keepends=True)}
    return {"data": data, "execution_count": 1, "metadata": {}, "output_type": "execute_result"}


def error(name, message):
    return {"ename": name, "evalue": message, "output_type": "error", "traceback": []}


def cell(code, *outputs, tags=()):
    return {
        "cell_type": "code",
        "execution_count": 1,
        "metadata": {"tags": list(tags)},
        "outputs": list(outputs),
        "source": code.splitlines(keepends=True),
    }


def notebook(*cells, language="python", **layout):
    content = {"cells": cells, "metadata": {"language_info": {"name": language}}}
    content |= {"nbformat": 4, "nbformat_minor": 4}
    return json.dumps(content, **{"indent": 1, "ensure_ascii": False} | layout).encode()


CELLS = [
    ("pass", cell("a = 1\n5\nprint('中')\na / 3", stream("中\n"), stream("x", "stderr"), value("0.3333"))),
    ("fail", cell("print(a)", stream("2\n"))),
    ("fail", cell("a", value("2"))),
    ("fail", cell("a;", value("1"))),
    ("fail", cell("print('Loading failed')", stream("Loading...\n"))),
    ("pass", cell("print('not stored')")),
    ("pass", cell("type(a), object()", value("(int, <object at 0x7f00>)"))),
    ("pass", cell("display(a)\nprint(a)", PICTURE, stream("1\n"))),
    ("pass", cell("a / 0", error("ZeroDivisionError", "division by zero"))),
    ("fail", cell("a", error("ZeroDivisionError", "division by zero"))),
    ("pass", cell("print(a)", stream("2"), tags=["nbval-ignore-output"])),
    ("pass", cell("%%time\nb = 2", stream("Wall time: 1 s"))),
    ("skip", cell("%%bash\necho")),
    ("skip", cell("!pip install x")),
    ("pass", cell("!ls\nc = b % 3", stream("files"))),
    ("pass", cell("import asyncio\nawait asyncio.sleep(0, c)", value("2"))),
    ("skip", cell("while True: pass", error("KeyboardInterrupt", ""))),
    ("skip", {"cell_type": "markdown", "metadata": {}, "source": "```python\na = 1 / 0\n```"}),
    ("fail", cell("undefined")),
]


def test_cells_run_in_order_against_their_stored_outputs(project):
    file = project.write("a.ipynb", notebook(*(each for _, each in CELLS)))
    entries = sorted(project.entries("a.ipynb"), key=lambda entry: int(entry["block"]))
    assert [entry["verdict"] for entry in entries] == [verdict for verdict, _ in CELLS]
    assert file.read_text("utf-8").split("\n")[entries[1]["line"] - 1].strip() == r'"2\n"'
    assert "print(a)" in entries[1]["detail"]
    assert entries[14]["warnings"] == ["shell commands and magics are not run: !ls"]


@pytest.mark.parametrize("layout", [{}, {"indent": "\t", "ensure_ascii": True}, {"indent": None}])
def test_an_update_changes_only_the_text_that_differs(project, layout):
    def saved(first, second, third):
        cells = [
            cell("print('中\\n\"')", stream("w", "stderr"), *first, PICTURE),
            cell("[1]", *second),
            cell("print(1)\n2", *third),
            cell("1 / 3", value("0.33")),
        ]
        return notebook(*cells, **layout)

    file = project.write("a.ipynb", saved([stream("旧\n")], [stream("x\n"), value("[2]")], [stream("3\n")]))
    assert project.run("a.ipynb", "--update") == 0, project.out
    assert file.read_bytes() == saved([stream('中\n"\n')], [value("[1]")], [stream("1\n"), value("2")])
    nbformat.validate(nbformat.read(file, 4))


@pytest.mark.parametrize(
    "stale", [cell("1", value("2", **{"text/html": "<b>2</b>"})), cell("1 / 0", value("2"))]
)
def test_what_cannot_be_updated_whole_is_left_alone(project, stale):
    file = project.write("a.ipynb", notebook(stale))
    assert project.run("a.ipynb", "--update") == 1
    assert file.read_bytes() == notebook(stale)
    assert "not updated" in project.out


def test_another_kernel_s_cells_are_counted_and_not_run(project):
    project.write("a.ipynb", notebook(cell("x <- 1"), language="R"))
    assert [entry["verdict"] for entry in project.entries("a.ipynb")] == ["skip"]


def test_malformed_outputs_count_as_absent_and_broken_json_is_named(project):
    odd = cell("1", None, {"output_type": "stream", "name": "stdout", "text": 5}) | {"metadata": 1}
    project.write("a.ipynb", notebook(odd, cell("2") | {"outputs": None}))
    project.write("b.ipynb", "{\n]")
    assert project.run(".") == 2
    assert "2 passed" in project.out and "b.ipynb:2" in project.err
