"""Each case is an op, a sentence about it, and the verdict that the sentence should get.

All of them go into one library, which twindoc checks once. Every counter-example is then run as printed.
"""

import contextlib
import io
import json
import re
import sys
import textwrap
from pathlib import Path
from typing import NamedTuple

import pytest

from twindoc.commands import main

pytest.importorskip("torch")


class Case(NamedTuple):
    verdict: str  # "pass", "fail", the cause of "skip", or "none" where nothing is claimed
    code: str
    where: str
    says: str
    call: str = "torch.ones(3, 3)"
    x: str = "输入。"


def returns(verdict, code, says, *more, **named):
    return Case(verdict, code, "returns", says, *more, **named)


def math(verdict, code, tex, lead="", call="torch.tensor([1.0, 2.0])"):
    return Case(verdict, code, "description", f"{lead}\n\n.. math::\n\n    {tex}".lstrip(), call)


def both(true, false, where, sentences, *more, **named):
    for says in sentences:
        yield Case("pass", true, where, says, *more, **named)
        yield Case("fail", false, where, says, *more, **named)


REDUCE = "x, mode='sum': {'sum': x.sum, 'mean': x.mean, 'none': x.clone}[mode]()"
TWO_MODES = "x, mode='sum': {'sum': x.sum, 'mean': x.mean}[mode]()"
KEEP = "x, keepdim=False: x.sum(1, keepdim=keepdim)"
MATRIX = "输入，形状为 :math:`[N, D]`。"
IMAGES = "The input, of shape ``[N, C, H, W]``."
MIXED = "The input, of dtype float32, float64 or int64."

CASES = [
    *both(
        "x: x * 2",
        "x: x.transpose(0, -1)",
        "returns",
        [
            "Tensor，与 ``x`` 的形状相同。",
            "和输入具有相同形状的 Tensor。",
            "Tensor，shape 和输入 Tensor 保持一致。",
            "Tensor，维度和数据类型都与 :attr:`x` 一样。",
            "Tensor，形状同 ``x``。",
            "与 ``x`` 同形状的 Tensor。",
            "Tensor，其形状与 **x** 的形状完全相同。",
            "Tensor，形状不变。",
            "A tensor with the same shape as ``x``.",
            "Tensor, of the same size and dtype as the input.",
            "The shape of the output is the same as that of the input tensor.",
            "The result, with the shape and dtype of ``x``.",
            "Its shape matches ``x``.",
            "A tensor shaped like ``x``.",
        ],
    ),
    *both("x: -x", "x: x.flatten()", "description", ["输出的形状与输入相同。"], "torch.ones(4)"),
    returns("fail", "x: x.squeeze()", "形状与 ``x`` 相同。"),
    returns("pass", "x: x.flatten()", "形状与 ``x`` 相同。", "torch.ones(4)", "输入的 1-D Tensor。"),
    returns("pass", "x: x.t()", "形状与 ``x`` 相同。", x="方阵，形状为 ``[M, M]``。"),
    returns("none", "x: x[:1]", "最后一维的大小与 ``x`` 相同。"),
    returns("none", "x: x[:1]", "It does not have the same shape as ``x``."),
    returns("condition", "x: x[:1]", "除第一维外，形状与 ``x`` 相同。"),
    returns("condition", "x: x.t()", "如果 ``x`` 是方阵，则形状与 ``x`` 相同。"),
    returns("condition", "x: x.t()", "The same shape as ``x`` if it is square."),
    *both(
        "x: x.mean((2, 3))",
        "x: x.mean((2, 3)).t()",
        "returns",
        [
            "A tensor of shape ``[N, C]``.",
            "Tensor，shape 为 :math:`(N, C)`。",
            "形状为 [N，C] 的 2-D Tensor。",
        ],
        "torch.ones(2, 2, 2, 2)",
        IMAGES,
    ),
    *both(
        "x: x.flatten(1)",
        "x: x.flatten(2).sum(2)",
        "returns",
        [r"Its shape is :math:`(N, C \times H \times W)`.", "形状为 ``[N, C*H*W]``。"],
        "torch.ones(2, 2, 1, 1)",
        IMAGES,
    ),
    *both("x: x.sum(-1)", "x: x.sum(0)", "returns", ["形状为 ``[*]``。"], x="形状为 ``[*, D]``。"),
    *both("x, k=2: x.repeat(1, k)", "x, k=2: x.repeat(k, 1)", "returns", ["形状为 [N, k * D]。"], x=MATRIX),
    *both("x: x.sum(0)", "x: x", "returns", ["1-D Tensor。", "一维张量。"], x=MATRIX),
    returns("pass", KEEP, "``keepdim`` 为 True 时，形状为 [N, 1]；否则形状为 [N]。", x=MATRIX),
    returns("fail", KEEP, "如果 ``keepdim`` 为 False，则形状为 [N]，否则为 [N]。", x=MATRIX),
    returns("fail", KEEP, "The shape is ``[N]`` if ``keepdim`` is True.", x=MATRIX),
    returns("pass", REDUCE, "If ``mode`` is ``'none'``, it has the same shape as ``x``."),
    returns("fail", REDUCE, "当 ``mode`` 为 ``'none'`` 或 ``'sum'`` 时，形状与 ``x`` 相同。"),
    *both(
        "x: -x",
        "x: x / 2",
        "returns",
        ["数据类型和输入一致。", "与 ``x`` 类型相同的 Tensor。", "It has the same data type as ``x``."],
        x=MIXED,
    ),
    returns("fail", "x: x.float()", "数据类型与 ``x`` 相同。"),
    returns("pass", "x: x.sin()", "数据类型与 ``x`` 相同。", x="数据类型为 float32 或 float64。"),
    returns("condition", "x: x / 2", "数据类型与 ``x`` 相同。若输入是整数，则结果为 float32。", x=MIXED),
    *both(
        "x: x > 0",
        "x: (x > 0).int()",
        "returns",
        [
            "bool 类型的 Tensor。",
            "数据类型是 ``bool``。",
            "A bool tensor.",
            "Tensor, whose dtype is torch.bool.",
        ],
    ),
    returns("fail", "x: x * 2", "数据类型为 float32。", x=MIXED),
    *(
        Case(verdict, f"x: torch.nn.functional.avg_pool{axes}d(x, 1)", "x", says, f"torch.ones({shape})")
        for says in ("四维 Tensor。", "A 4D tensor.", "输入，维数为 4。", "The input must have 4 dimensions.")
        for verdict, axes, shape in (("pass", 2, "2, 3, 4, 4"), ("fail", 1, "2, 3, 4"))
    ),
    Case("fail", "x: x * 2", "x", "1 维或 2 维的 Tensor。"),  # it takes more
    Case("fail", "x: x * 2", "x", "3-D Tensor。"),  # the example itself is 2-D
    Case("pass", "x: x * 2", "x", "至少为 1 维的 Tensor。"),
    Case("pass", "x: x * 2", "x", "The input. A 0-D Tensor counts as one element."),
    math("none", "x: x.erfinv()", "f(erf(x)) = x"),
    returns("none", "x: x.max(0)", "``(values, indices)``，最大值及其位置。"),
    returns("condition", "x: x / 2", "与 ``x`` 数据类型相同（输入为整数时，输出为浮点数）。", x=MIXED),
    Case("condition", "x: x.flip(0)", "description", "Unlike NumPy's, which returns a view."),
    Case("fail", "x: x.t()", "x", "A 2-D or 3-D tensor."),
    Case("pass", "x: x.t()", "x", "1-D 或 2-D Tensor。"),
    Case("pass", "x: x * 2", "x", "2-D Tensor。"),
    Case("fail", "x: x * 2", "x", "仅支持 2-D Tensor。"),
    Case("none", "x: x * 2", "x", "沿第 3 维计算的 Tensor。"),
    *both(
        REDUCE,
        TWO_MODES,
        "mode",
        [
            "必须是 ``'sum'``、``'mean'``、``'none'`` 之一。",
            "支持 sum、mean 和 none。",
            '可以是 "sum"、"mean" 或者 "none"。',
            "One of ``'sum'``, ``'mean'`` or ``'none'``.",
            "The reduction: ``'none'`` | ``'mean'`` | ``'sum'``.",
        ],
    ),
    Case("pass", TWO_MODES, "mode", "可选值为 ``'sum'``、``'mean'``，不支持 ``'none'``。"),
    Case("fail", "x, order=1: {1: x, 2: x * x}[order]", "order", "阶数，可选值为 1、2 或 3。"),
    *both(
        "x, axis=0: x.sum(axis)",
        "x, axis=0: x.sum(range(x.dim()).index(axis))",
        "axis",
        [
            "取值范围是 [-D, D)，D 是 ``x`` 的维数。",
            "It must be in ``[-x.ndim, x.ndim - 1]``.",
            "范围为 :math:`[−rank(x), rank(x))`。",
            "With ``-x.dim() <= axis < x.dim()``.",
        ],
    ),
    Case("pass", "x, dim=0: x.unsqueeze(dim)", "dim", "范围为 :math:`[-(R+1), R+1)`。"),
    *both(
        "x: x[None]",
        "x: x.clone()",
        "description",
        [
            "返回 ``x`` 的一个视图。",
            "输出与输入共享存储。",
            "The result shares its storage with ``x``.",
            "Returns a view of the input.",
        ],
    ),
    *both(
        "x: x.clone()",
        "x: x.contiguous()",
        "returns",
        [
            "新的 Tensor，不与 ``x`` 共享内存。",
            "与 ``x`` 不共享内存的 Tensor。",
            "A copy of ``x``.",
            "It does not share memory with the input.",
        ],
    ),
    math("pass", "x: x * x.sigmoid()", r"y = x \sigma(x)"),
    math("pass", "x: torch.nn.functional.relu6(x)", r"\text{ReLU6}(x) = \min(\max(0, x), 6)"),
    math("fail", "x: torch.nn.functional.relu6(x)", r"out = \max(0, x)"),
    math("fail", "x: x.clamp(max=500)", r"out_i = \min\{x_i, 600\}"),
    math(
        "pass",
        "x: torch.nn.functional.gelu(x)",
        r"f(x) = \tfrac{1}{2} x \left[1 + \operatorname{erf}(x / \sqrt{2})\right]",
    ),
    math("fail", "x: torch.nn.functional.gelu(x, approximate='tanh')", r"out = x \Phi(x)"),
    math("pass", "x, a=1.0, b=0.0: a * x**2 + b", "out = ax^2 + b"),
    math("fail", "x, a=1.0, b=0.0: a * (x + b)", "out = a x + b"),
    math("pass", "x, lambd=0.5: (x - lambd).abs()", r"out = \lvert x - \lambda \rvert"),
    math("pass", "x: x.log2() + x.sin() ** 2", r"out = \log_2 x + \sin^2 x"),
    math("pass", "x: x.asin()", r"out = \sin^{-1}(x)"),
    math("fail", "x: x.ceil()", r"out = \lfloor x \rfloor"),
    math("pass", "x: (x >= 0.5) * x", r"out = \begin{cases} x & x \geq 0.5 \\ 0 & x < 0.5 \end{cases}"),
    math("fail", "x: (x > 0.5) * x", r"out = \begin{cases} x & x \geq 0.5 \\ 0 & x < 0.5 \end{cases}"),
    math(
        "fail",
        "x: x.abs()",
        r"out = \begin{cases} 0, & \text{当} 100 < x < 101 \\ |x|, & \text{其他} \end{cases}",
    ),
    math(
        "pass", "x: x * torch.nn.functional.softplus(x).tanh()", r"s(t) = \ln(1 + e^t) \\ out = x \tanh(s(x))"
    ),
    math("pass", "x, flip=False: -x if flip else x", "out = -x", "当 ``flip`` 为 True 时："),
    math("condition", "x: x", "out = -x", "如果打开了某个开关："),
    math("random", "x: x * torch.rand_like(x)", "out = x"),
    math("not-elementwise", "x: x.softmax(0)", "out = e^x"),
    math("formula", "x: x", r"out = \oint x"),
    math("formula", "x: x / 2", "out = 1/2x"),
    math("formula", "x: x", "out = __import__('os').abort()"),
    math("formula", "x: x", f"out = {'(' * 900}x{')' * 900}"),
    Case("fail", "x: x.exp()", "description", "逐元素计算 :math:`y = e^{-x}`。"),
    Case("pass", "x: x.exp()", "description", "Computes :math:`e^x` elementwise."),
    Case("fail", "x: x.exp()", "description", "逐元素计算 :math:`2^x`。"),
    math("pass", "x: x.t()", "out[i, j] = x[j, i]", call="torch.ones(2, 2)"),
    math("fail", "x: x.t()", "out[i, j] = x[i, j]", call="torch.ones(2, 2)"),
    math("pass", "x, step=2: x[::step]", r"out[i] = x[i \cdot step]"),
    math("fail", "x: x.abs()", r"out[i] = \max(x[i], 0)"),
    *both(
        "x: x * 2",
        "x: x.t()",
        "returns",
        [
            "与输入同形的 Tensor。",
            "输入和输出的形状相同。",
            "Of shape ``x.shape``.",
            "The shape is unchanged.",
        ],
    ),
    *both(
        "x: x.t()",
        "x: x * 2",
        "returns",
        [r"形状为 :math:`D \times N` 的矩阵。", "An ``(D, N)`` tensor.", "Shape ``(D, N)``."],
        x=r"An :math:`N \times D` matrix.",
    ),
    *both("x: x.sum(1)", "x: x.sum(0)", "returns", ["A vector of length ``N``."], x=MATRIX),
    *both(
        "x: x.sum(1)",
        "x: x.sum(0)",
        "description",
        [
            "把形状为 [N, D] 的输入变为形状为 [N] 的输出。",
            "The input has shape [N, D], the output has shape [N].",
        ],
    ),
    *both("x: x > 0", "x: (x > 0).int()", "returns", ["布尔类型的 Tensor。", "Tensor of bool."]),
    Case("pass", "x: x * 2", "x", MATRIX),
    Case("fail", "x: x * 2", "x", IMAGES),
    Case("pass", "x: x * 2", "x", "Of shape ``(N,)``, ``(N, C)`` or ``(N, C, L)``."),
    Case("none", "x: x * 2", "x", "最后三维的形状为 [C, H, W]。"),
    *both(
        REDUCE,
        TWO_MODES,
        "mode",
        ["取 ``'sum'`` 时求和，取 ``'none'`` 时不归约。", "If ``'none'``, nothing is reduced."],
    ),
    Case("none", TWO_MODES, "mode", "如果 'mode' 是字符串，则按名称归约。"),
    Case("none", "x, axis=0: x.sum(axis)", "axis", "Along it, the blocks are ``[M, N]``."),
    Case("none", "x: x.sum(0)", "description", "上一层的输出形状为 [N, D]。"),
    *both(
        REDUCE, TWO_MODES, "mode", ["``'sum'``（求和）或 ``'none'``（不变）。", "How, either sum or none."]
    ),
    *both("x: x.float()", "x: x * 1", "description", ["结果总是 float32 类型。"], x=MIXED),
    *both("x: x.t()", "x: x.t().clone()", "description", ["与 ``x`` 共享同一片内存。"]),
    math("fail", "x, slope=0.2: 0.2 * x", "out = k x\n\nwhere :math:`k` is ``slope``."),
    returns("condition", "x: x[:1]", "形状与 ``x`` 相同，只是第 0 维变为 1。"),
    returns("none", "x: x.repeat(2, 1)", "Two blocks, each of the same shape as ``x``."),
    returns("none", "x: x[None]", "比 ``x`` 多一维。"),
    Case("none", "x: x * 2", "x", "A batch of 1-D tensors."),
    Case("fail", "x: x.t()", "x", "形状为 [N, D] 的 3-D Tensor。"),
    returns("fail", "x: x.sum(0)", "形状为 [批大小]。", x="形状为 [批大小, 特征数]。"),
    returns("fail", "x: x * 2", "形状为 [D, N]。", x="形状为 [N, D]。形状为（行数，列数）。"),
    returns("fail", "x: x * 2", "形状为 [D, N]。与 ``x`` 的形状可能不同。", x=MATRIX),
    Case(
        "pass",
        "x: x[:, 1:]",
        "description",
        "输入：\n\n    x 形状：[N, D]\n\n    掩码形状：[N, K]\n\n输出：\n\n    输出形状：[N, K]",
    ),
    Case("none", TWO_MODES, "mode", "If ``'none'``, an error is raised."),
    *both(
        "x, axis=0: x.sum(axis)",
        "x, axis=0: x.sum(range(x.dim()).index(axis))",
        "axis",
        ["取值在 -K 到 K-1 之间，K 是 ``x`` 的维数。", "Between ``-x.ndim`` and ``x.ndim - 1``."],
    ),
    *both("x: x.clone()", "x: x[:]", "returns", ["拥有独立的内存。", "It has its own memory."]),
    returns("condition", "x: x[None]", "The same shape as ``x``, with a new first axis."),
    returns("condition", "x: x.t().reshape(-1)", "A view where possible."),
    returns("none", "x: x.t().reshape(-1)", "It is a view or a copy."),
    returns("none", "x: x.float()", "The mask, converted from a bool tensor."),
    *(
        math(verdict, code, tex)
        for verdict, code in (("pass", "x: (x / 2).clamp(0, 1)"), ("fail", "x: (x / 2).clamp(0, 1.1)"))
        for tex in (
            r"z = \mathrm{clip}(\frac12 x, 0, 1) \tag{1}",
            r"y = \min({x^+ \over 2}, 1)",
            r"y = \mathbb{1}(x > 2) + \frac{x}{2} \mathbb{1}(x \in (0, 2])",
            r"y = \begin{cases} 0 & (x < 0) \\ x / 2 & x \in [0, 2) \\ 1 & \text{elsewhere} \end{cases}",
        )
    ),
    math("pass", "x: x.round() / x.tan()", r"out = \mathrm{round}(x) \cot x"),
    *both("x: x * x", "x: x * 2", "description", ["Computes ``x ** 2`` element-wise."]),
    *both("x: x * x", "x: x * 2", "returns", ["Tensor，值为 :math:`x^2`。"]),
    Case("condition", "x: x.log()", "description", "它是 :math:`y = e^x` 的反函数。"),
    Case("condition", "x: x.sin()", "description", r"Its derivative is :math:`y = \cos x`."),
    math("fail", "x: torch.where(x < 0, torch.nan, x)", "out = |x|"),
    math("fail", "x: torch.where(x == 0, torch.inf, x)", "out = x"),
    math("fail", "x: x * torch.nan", "out = x"),
    math("condition", "x: x.sqrt() ** 2", "out = x", "The input must not be negative."),
    math("pass", "x: x.log()", r"out = \log x"),
    math("pass", "x: (5 * x).float().exp()", "out = e^{5x}"),
    math("pass", "x: x * 1e-7", "out = 10^{-7} x"),
    math("fail", "x: x * 2e-7", "out = 10^{-7} x"),
    math("fail", "x: x * 0", "out = 10^{-9} x"),
    math("precision", "x: x * 1e-7", "out = 0 x"),
    math("fail", "x: x.t() * 2e-9", "out[i, j] = 10^{-9} x[j, i]", call="torch.ones(2, 3)"),
    math("precision", "x: torch.where(x > 0, x, x * 2e-7)", r"out = \max(x, 10^{-7} x)"),
    math("condition", "x: x * 3", "out = 2x", "Before version 2 the formula was:"),
    *(
        returns("none", "x: (x > 0).flatten()", says)
        for says in (
            "A mask, rather than an array with the same dtype as ``x``.",
            "A mask instead of a new, dense array with the same shape as ``x``.",
            "Instead of an array with the same shape as ``x``, it is a mask.",
            "A mask, as opposed to a float32 tensor.",
            "A mask rather than a tensor that shares memory with ``x``.",
            "It cannot have the same shape as ``x``.",
            "Before version 2 it had the same dtype as ``x``.",
            "Until 1.4, the result has the same shape as ``x``.",
            "It used to be a view.",
            "It was a tensor of shape ``[N, 7]``.",
            "In a future release it will have the same dtype as ``x``.",
            "Use ``where`` for a result with the same dtype as ``x``.",
            "掩码，而不是返回一个新的、与 ``x`` 形状相同的 Tensor。",
            "掩码，而非 float32 类型的 Tensor。",
            "在 2.0 版本之前，结果的数据类型与 ``x`` 相同。",
            "旧版本中，形状与 ``x`` 相同。",
            "如需与 ``x`` 形状相同的结果，请用 where。",
        )
    ),
    *both(
        "x: x * 2",
        "x: x.flatten()",
        "returns",
        [
            "It has the same shape as ``x``, rather than being a scalar.",
            "Instead of a scalar, it returns a tensor with the same shape as ``x``.",
            "Since version 2 it has the same shape as ``x``.",
            "It has the same shape as ``x``. Before version 2 it was a scalar.",
            "自 2.0 版本起，形状与 ``x`` 相同。",
            "形状与 ``x`` 相同，而不是标量。",
        ],
    ),
    returns("condition", "x: x.sum()", "It has the same shape as ``x`` rather than none if ``x`` is empty."),
    Case("pass", "x: x.softmax(0)", "x", "Of dtype float32 rather than int64."),
    Case("none", "x: x.softmax(0)", "x", "Older versions accept int64."),
    Case("none", "x: x.t()", "x", "Formerly a 3-D tensor."),
    Case("pass", TWO_MODES, "mode", "One of ``'sum'`` or ``'mean'``. It was one of ``'add'`` or ``'avg'``."),
]

FUNCTION = '''
def op{number}({parameters}):
    """
    >>> import torch
    >>> from ops import op{number}
    >>> out = op{number}({call})
    """
    return {body}
'''
PAGE = """\
.. py:function:: ops.op{number}({parameters})

{description}

参数
::::

{entries}

返回
::::

{returns}

.. copy-from:: ops.op{number}
"""


def write_case(folder, number, case):
    """Gives the function, and the lines of the page that hold the sentence."""
    parameters, body = case.code.split(": ", 1)
    text = {"description": "计算。", "returns": "Tensor。", "x": case.x, case.where: case.says}
    entries = [f"- **x** (Tensor) - {text['x']}"]
    for name, default in re.findall(r"(\w+)=([^,]+)", parameters):
        entries.append(f"- **{name}** ({type(eval(default)).__name__}，可选) - {text.get(name, '选项。')}")
    page = PAGE.format(number=number, parameters=parameters, entries="\n".join(entries), **text)
    (folder / f"op{number}.rst").write_text(page, "utf-8")
    first = page[: page.index(case.says)].count("\n") + 1
    function = FUNCTION.format(number=number, parameters=parameters, call=case.call, body=body)
    return function, range(first, first + case.says.count("\n") + 1)


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    """For each case, the entries on its sentence."""
    folder = tmp_path_factory.mktemp("wording")
    functions, lines = zip(*(write_case(folder, *each) for each in enumerate(CASES)), strict=True)
    (folder / "ops.py").write_text("import torch\n" + "".join(functions), "utf-8")
    (folder / "twindoc.toml").write_text('package = "ops"\npath = ["."]\n')
    with pytest.MonkeyPatch.context() as patch, contextlib.redirect_stdout(io.StringIO()) as out:
        patch.chdir(folder)
        patch.syspath_prepend(folder)
        main(["examples", ".", "--claims", "--format", "json", "--lang", "en"])
        patch.delitem(sys.modules, "ops", raising=False)
        __import__("ops")
    found = [[] for _ in CASES]
    for entry in json.loads(out.getvalue())["examples"]:
        if entry["kind"] == "example":
            assert entry["verdict"] == "pass", entry
        elif entry["line"] in lines[number := int(Path(entry["path"]).stem[2:])]:
            found[number].append(entry)
    yield found
    del sys.modules["ops"]


@pytest.mark.parametrize("number", range(len(CASES)), ids=[textwrap.shorten(each.says, 50) for each in CASES])
def test_the_verdict(judged, number):
    got = {entry["cause"] or entry["verdict"] for entry in judged[number]} or {"none"}
    wanted = CASES[number].verdict
    assert "fail" in got if wanted == "fail" else got == {wanted}, (CASES[number], judged[number])


def test_every_counter_example_shows_what_is_reported(judged, capsys):
    failures = [entry for entries in judged for entry in entries if entry["verdict"] == "fail"]
    assert len(failures) > 50
    for entry in failures:
        reason, names = entry["reason"], {}
        if raised := re.search(r"raised (\w+)", reason):
            with pytest.raises(Exception) as error:
                exec(entry["counter_example"], names)
            assert error.typename == raised[1]
            continue
        exec(entry["counter_example"], names)
        printed, out = capsys.readouterr().out.strip(), names["out"]
        if entry["claim"] == "shape":
            assert f"is {list(out.shape)}" in reason
        elif entry["claim"] == "result-dtype":
            assert reason.endswith(printed.removeprefix("torch."))
        elif entry["claim"] == "rank":
            assert f"a call with {names['x'].dim()} runs" in reason
        elif entry["claim"] == "memory":
            assert printed == str("but it shares" in reason)
        elif entry["claim"] == "formula":
            number = float(re.search(r"-?\d[\d.e+-]*|nan|inf", printed)[0])
            assert number == pytest.approx(float(reason.rpartition(" ")[2]), abs=1e-3, nan_ok=True)
