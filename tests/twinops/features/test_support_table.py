"""Every op and layer meets every feature of torch, and does what the manual's table says."""

import csv
import shutil
from pathlib import Path

import pytest
import torch

import twinops
from tests.twinops.features import checks
from tests.twinops.features.calls import CALLS, DENSE

PAGE = Path(__file__).parents[3] / "source" / "en" / "twinops" / "support.rst"
CHECKS = {
    "First derivatives": checks.gradcheck,
    "Second derivatives": checks.gradgradcheck,
    "``torch.func.grad``": checks.func_grad,
    "Forward mode": checks.forward_mode,
    "``torch.vmap``": checks.vmap,
    "``torch.autocast``": checks.autocast,
    "Meta tensors": checks.meta,
    "``torch.compile``": checks.compiled,
    "``fullgraph=True``": checks.fullgraph,
    "``torch.export``": checks.export,
    "``torch.jit.trace``": checks.jit_trace,
}


def read_table(page):
    lines = [line.strip().removeprefix(":header: ") for line in page.read_text(encoding="utf-8").splitlines()]
    return list(csv.reader((line for line in lines if line.startswith('"')), skipinitialspace=True))


(_, *COLUMNS), *ROWS = read_table(PAGE)
TABLE = {feature: dict(zip(COLUMNS, cells, strict=True)) for feature, *cells in ROWS}


def each(calls):
    return pytest.mark.parametrize("call", calls, ids=lambda call: call.name)


@each(CALLS)
@pytest.mark.parametrize("feature", CHECKS)
@pytest.mark.filterwarnings("ignore::torch.jit.TracerWarning", "ignore:`torch.jit.trace")
def test_does_what_the_table_says(feature, call):
    if {"Yes": True, "No": False}[TABLE[feature][call.column]]:
        CHECKS[feature](call)
    elif feature == "``fullgraph=True``":
        with pytest.raises(torch._dynamo.exc.TorchDynamoException, match=r"(?i)sparse|data.dependent"):
            checks.fullgraph(call)
    else:
        with pytest.raises(NotImplementedError, match=r"^(sparse convolutions|axis) .*not support"):
            CHECKS[feature](call)


def test_the_table_and_the_calls_leave_nothing_out():
    public = {getattr(module, name) for module in (twinops, twinops.sparse) for name in module.__all__}
    assert {call.api for call in CALLS} == public - {twinops.sparse, twinops.Padding}
    assert {call.column for call in CALLS} == set(COLUMNS)
    assert list(TABLE) == list(CHECKS)


def test_the_chinese_table_agrees():
    _, *rows = read_table(PAGE.parents[2] / "zh" / "twinops" / PAGE.name)
    words = {"支持": "Yes", "不支持": "No"}
    assert [[words[cell] for cell in cells] for _, *cells in rows] == [cells for _, *cells in ROWS]


def test_opcheck_passes_every_operator():
    calls = [call for call in CALLS if call.name in ("rope", "rope tables", "rope tables positions")]
    assert set().union(*map(checks.opcheck, calls)) == {f"twinops::{name}" for name in torch.ops.twinops}


@pytest.mark.skipif(not shutil.which("g++"), reason="Inductor needs a C++ compiler")
def test_inductor_compiles_the_dense_ops():
    """All in one graph, as each graph takes seconds."""
    calls = [call for call in CALLS if call.column == DENSE]
    given = [checks.arguments(call, requires_grad=True) for call in calls]
    leaves = [x for xs in given for x in xs if x.requires_grad]

    def model(*_):
        return torch.cat([call.function(*xs).flatten() for call, xs in zip(calls, given, strict=True)])

    compiled = torch.compile(model, fullgraph=True)
    torch.testing.assert_close(checks.with_gradients(compiled, leaves), checks.with_gradients(model, leaves))
