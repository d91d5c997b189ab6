import textwrap
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from twindoc.library import Library
from twindoc.site.extension.legend.drawing import draw
from twindoc.site.extension.legend.facts import LegendError, run_legend
from twindoc.site.extension.legend.grid import CELL, Grid
from twindoc.site.extension.legend.words import caption

SVG = "{http://www.w3.org/2000/svg}"
SPARSE = """import torch, twinops
x = torch.tensor([[[[5.], [0], [0], [7]]]]).to_sparse(3)
w = torch.ones(1, 3, 1, 1)"""


@pytest.fixture(scope="module")
def run():
    with Library(use_cache=False) as library:
        session = SimpleNamespace(library=library, describe=library.describe)
        yield lambda code: run_legend(session, f"import numpy as np\n{code}")


def story(facts):
    """For each output cell its sources, as a0 for the first cell of a; + if it has none, . if inactive."""

    def source(number, index):
        return f"{facts.inputs[number].name}{list(facts.inputs[number].cells).index(index)}"

    def told(cell):
        return "." if cell.value is None else "&".join(source(*each) for each in cell.origins) or "+"

    return " | ".join(" ".join(map(told, panel.cells.values())) for panel in facts.outputs)


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("x = np.zeros((2, 2)); x.transpose()", "x0 x2 x1 x3"),
        ("x = np.zeros(2); np.pad(x, 1)", "+ x0 x1 +"),
        ("x = np.ones(3); np.pad(x, (2, 0), mode='reflect')", "x2 x1 x0 x1 x2"),
        ("a = np.ones(1, bool); b = np.ones(2, bool); np.concatenate([b, a, b])", "b0 b1 a0 b0 b1"),
        ("x = np.arange(4); np.split(x, 2)", "x0 x1 | x2 x3"),
        ("x = np.arange(3); i = np.array([2, 0]); np.take(x, i)", "x2 x0"),
        ("x = np.array([1, 1]); m = np.array([True, False]); np.where(m, x, 0)", "x0 +"),
        ("x = np.array([np.nan, np.inf, 0]); np.roll(x, 1)", "x2 x0 x1"),
        ("x = np.array([0, 255], np.uint8); np.flip(x)", "x1 x0"),
        ("a = np.array([1, 2]); b = np.array([3, 0]); np.add(a, b)", "a0&b0 a1&b1"),
        ("x = np.array([2, 9, 4]); x.max()", "x1"),
        ("import torch; x = torch.tensor([3, 1, 1]); torch.sort(x)", "x1 x2 x0 | + + +"),
        ("import torch; x = torch.ones(2, 2, dtype=torch.bfloat16); x.t_()", "x0 x2 x1 x3"),
        ("import torch, twinops; x = torch.ones(4); twinops.unfold(x, 0, 3, 1)", "x0 x1 x2 x1 x2 x3"),
        (f"{SPARSE}; twinops.sparse.conv2d(x, w, padding=[0, 1])", "x0 x0 x3 x3"),
        (f"{SPARSE}; twinops.sparse.conv2d(x, w * 2, padding=[0, 1], dilation=1)", "x0 x0 x3 x3"),
        (f"{SPARSE}; twinops.sparse.subm_conv2d(x, w)", "x0 . . x3"),
    ],
)
def test_cells_are_traced_whatever_their_values(run, code, told):
    if "torch" in code:
        pytest.importorskip("torch")
    assert story(run(code)) == told


def test_a_random_op_is_traced_and_drawn_the_same_each_time(run):
    facts = run("x = np.arange(6); np.random.permutation(x)")
    assert story(facts) == " ".join(f"x{cell.value}" for cell in facts.outputs[0].cells.values())
    assert facts == run("x = np.arange(6);  np.random.permutation(x)")


@pytest.mark.parametrize(
    ("code", "line", "cause"),
    [
        ("x = np.ones(3)\nx.nothing\nnp.flip(x)", 3, "raised AttributeError"),
        ("x = np.ones(3)\nnp.flip(x, 4)", 3, "raised AxisError"),
        ("x = (", 2, "raised SyntaxError"),
        ("raise SystemExit\nf()", 2, "raised SystemExit"),
        ("x = np.ones(3)\nx + 1", 3, "must end in a call"),
        ("np.ones(3)", 2, "takes no tensor"),
        ("x = np.ones(3)\nlen(x)", 3, "returns no tensor"),
        ("x = np.ones((1,) * 5)\nnp.flip(x)", 3, "at most 4 axes"),
        ("x = np.ones((2, 2))\nnp.tile(x, (9, 9))", 3, "out has the shape [18, 18], too large to draw"),
    ],
)
def test_refusals(run, code, line, cause):
    with pytest.raises(LegendError) as refusal:
        run(code)
    assert refusal.value.line == line and cause in str(refusal.value)


def test_the_caption_has_the_real_arguments(run):
    facts = run("x = np.ones((2, 3))\nn = 1\ny = np.pad(x, n + 1, mode='constant')")
    assert caption(facts, "en").astext() == (
        "np.pad(x, pad_width=2, mode='constant') takes x of shape [2, 3] and gives y of shape [6, 7]. "
        "Each output cell has the colour of the input cell that it came from. Dashed cells are new."
    )
    assert "的输入是形状为 [2, 3] 的 x，输出是形状为 [6, 7] 的 y。" in caption(facts, "zh").astext()


def test_the_picture_has_values_and_matching_colours(run):
    facts = run("x = np.array(['<a>', '&', 'c'])\nnp.pad(x[::-1].copy()[::-1], (0, 1), mode='wrap')")
    svg = ElementTree.fromstring(draw(facts, ["<i>"], "en", "<title>"))
    cells = [(g[0].get("fill"), g[1].text) for g in svg.iter(f"{SVG}g") if g.get("class") == "cell filled"]
    assert [text for _, text in cells[:3]] == ["<a>", "&", "c"] and len({fill for fill, _ in cells}) == 3
    assert cells[3:] == [*cells[:3], cells[0]]
    assert "<i> →" in [text.text for text in svg.iter(f"{SVG}text")]


@pytest.mark.parametrize("shape", [(), (0, 2), (5,), (30, 2, 2), (2, 9, 2, 3), (3, 3, 1, 1)])
def test_cells_stay_apart_and_inside(run, shape):
    (panel,) = run(f"x = np.ones({shape})\nx.copy()").inputs
    grid = Grid(panel, ())
    corners = [grid.corner(index) for index in panel.cells]
    assert all(x + grid.cell_width <= grid.size[0] and y + CELL <= grid.size[1] for x, y in corners)
    for n, (x, y) in enumerate(corners):
        assert all(abs(x - u) >= grid.cell_width or abs(y - v) >= CELL for u, v in corners[:n])


def test_the_directive(project):
    project.write("lib/moves.py", "def turn(x):\n    return x[::-1]\n")
    code = textwrap.indent("import numpy, moves\nx = numpy.arange(3)\nmoves.turn(x)", "   ")
    project.write("docs/index.rst", f"T\n=\n\n.. legend::\n   :name: turn\n\n{code}\n\nSee :numref:`turn`.\n")
    assert project.sphinx(numfig=True).log == ""
    image = project.html("index").select_one("figure#turn img")
    assert image["alt"] == "Diagram of moves.turn(x). x, of shape [3]: 0 1 2; out, of shape [3]: 2 1 0."
    assert (project.root / "build/html" / image["src"]).is_file()
    assert project.sphinx(numfig=True).read == []

    project.edit("lib/moves.py", "x[::-1]", "x[1:]")
    project.sphinx(numfig=True)
    assert "gives out of shape [2]" in " ".join(project.html("index").figcaption.get_text().split())

    project.edit("lib/moves.py", "x[1:]", "__import__('os')._exit(1)")
    project.write("docs/other.rst", ":orphan:\n\nT\n=\n\n.. legend::\n\n   x = 1\n   x.y\n   f()\n")
    log = project.sphinx(numfig=True).log
    assert "index.rst:7: ERROR: the legend's code ended or hung its process" in log
    assert "other.rst:9: ERROR: the legend's code raised AttributeError" in log
