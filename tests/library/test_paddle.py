"""The PaddlePaddle adapter, against a stand-in; or against the real one, if PADDLE_PYTHON can import that."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from tests.support import dedent, write
from twindoc.library import Library

DRAW = "raise ValueError(paddle.rand([2]).numpy().tolist())"
FLATTEN = dedent('''
    import paddle

    def flatten(x):
        """Flattens. The output shares memory with ``x``.

        Args:
            x (Tensor): The input. Its data type should be bfloat16, float32 or int32.

        Returns:
            Tensor: It has the same data type as ``x``.

        Examples:
            >>> import lib, paddle
            >>> out = lib.flatten(paddle.to_tensor([[1.0, 2.0]]))
        """
        if x.dtype == paddle.int32:
            raise TypeError("int32 is not supported")
        return x.reshape([-1])
    ''')


@pytest.fixture
def python(here):
    if real := os.environ.get("PADDLE_PYTHON"):
        return real
    pytest.importorskip("numpy")
    shutil.copy(Path(__file__).with_name("paddle_stand_in.py"), "paddle.py")
    return sys.executable


@pytest.fixture
def examples(here, python):
    def run(*arguments):
        return here.run("examples", *arguments, "--python", python, "--format", "json").json["examples"]

    return run


def draws(examples, head):
    """What each of two examples draws. They must be forks, for a fresh process seeds itself."""
    code = f">>> import lib, os, paddle\\n>>> assert lib.importer != os.getpid()\\n>>> {DRAW}"
    functions = "".join(f'def {name}(): "{code}"\n' for name in "ab")
    write("lib.py", f"import os, paddle\nimporter = os.getpid()\n{head}\n{functions}")
    reasons = [each["reason"] for each in examples("lib.py")]
    assert len(reasons) == 2 and all(reason.startswith("raised ValueError: [") for reason in reasons)
    return reasons


@pytest.mark.skipif(sys.platform != "linux", reason="needs forks")
@pytest.mark.parametrize(("head", "is_same"), [("", False), ("paddle.seed(7)", True)])
def test_forks_draw_alike_only_if_the_package_chose_a_seed(examples, head, is_same):
    first, second = draws(examples, head)
    assert (first == second) == is_same


def test_the_place_does_not_matter_and_a_gpu_is_asked_for(examples):
    shown = "Tensor(shape=[1], dtype=int64, place=Place(gpu:0), stop_gradient=True,\n[1])"
    write("place.rst", f">>> import paddle\n>>> paddle.to_tensor([1], 'int64')\n{shown}")
    write("gpu.rst", ">>> # doctest: +REQUIRES(env:GPU)\n>>> import paddle\n>>> paddle.ones([1])")
    assert [each["verdict"] for each in examples("gpu.rst", "place.rst")] == ["skip", "pass"]


def test_claims_are_tried(examples):
    write("lib.py", FLATTEN)
    claims = {each["block"]: each for each in examples("lib", "--claims") if each["kind"] == "claim"}
    assert {name: each["verdict"] for name, each in claims.items()} == {
        "shares(x)": "pass",
        "dtype(out)=dtype(x)": "pass",
        "x=bfloat16": "pass",
        "x=float32": "pass",
        "x=int32": "fail",
    }
    assert "paddle.to_tensor([1, 2], dtype='int32')" in claims["x=int32"]["detail"]


LEGENDS = {
    "dense": ("x = paddle.to_tensor([[1.0, 2.0]]); x.reshape([2, 1])", ["1", "2"], [[0, 0], [0, 1]]),
    "bfloat16": ("x = paddle.to_tensor([1.5, 2.0]).astype('bfloat16'); x.clone()", ["1.5", "2"], [[0], [1]]),
    **{
        layout: (
            f"x = paddle.to_tensor([[0.0, 3.0], [0.0, 0.0]]).{layout}; paddle.sparse.transpose(x, [1, 0])",
            [None, None, "3", None],
            [[0, 1]],
        )
        for layout in ("to_sparse_coo(2)", "to_sparse_csr()")
    },
}


@pytest.mark.parametrize(("code", "labels", "sources"), LEGENDS.values(), ids=LEGENDS)
def test_a_legend_is_traced(python, code, labels, sources):
    with Library(python, use_cache=False) as library:
        [output] = library.ask("legend.figure:draw", f"import paddle; {code}")["outputs"]
    assert [label for label, _ in output["cells"]] == labels
    assert [index for _, origins in output["cells"] for _, index in origins] == sources


def test_a_legend_draws_the_same_numbers_each_time(python):
    code = "import paddle\nx = paddle.rand([2])\nx.clone()"
    with Library(python, use_cache=False) as library:
        first, second = (library.ask("legend.figure:draw", code + end) for end in ("", "\n"))
    assert first["inputs"] == second["inputs"]
