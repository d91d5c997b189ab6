"""What it means for a call to work with each feature of torch. The yardstick is the plain eager call."""

import torch
from torch.autograd import forward_ad
from torch.testing import assert_close
from torch.utils._python_dispatch import TorchDispatchMode

from tests.twinops.features.calls import SPARSE
from tests.twinops.support import Model, forget_tables


def arguments(call, dtype=torch.float32, requires_grad=False):
    operands = [torch.randn(shape, dtype=dtype, requires_grad=requires_grad) for shape in call.shapes]
    return [*operands, *(x.to(dtype) if x.is_floating_point() else x for x in call.extras)]


def each_operand(call, dtype=torch.float32):
    """Yield the call as a function of one operand, and that operand.

    The last comes first, so that a refusal is twinops's own and not that of `torch.sparse_coo_tensor`.
    """
    given = arguments(call, dtype)
    for index in reversed(range(len(call.shapes))):
        yield (lambda x, index=index: call.function(*given[:index], x, *given[index + 1 :])), given[index]


def with_gradients(function, given):
    out = function(*given)
    leaves = [x for x in given if x.requires_grad]
    return out, torch.autograd.grad(out, leaves, out.detach().cos())


def gradcheck(call):
    given = arguments(call, torch.float64, requires_grad=True)
    is_dense = call.column != SPARSE
    options = dict.fromkeys(
        ["check_batched_grad", "check_forward_ad", "check_batched_forward_grad"], is_dense
    )
    assert torch.autograd.gradcheck(call.function, given, **options)


def gradgradcheck(call):
    given = arguments(call, torch.float64, requires_grad=True)
    assert torch.autograd.gradgradcheck(lambda *xs: call.function(*xs).sin(), given, fast_mode=True)


def forward_mode(call):
    for function, x in each_operand(call):
        tangent = torch.randn_like(x)
        expected = function(x), function(tangent) - function(torch.zeros_like(x))  # every op is affine
        with forward_ad.dual_level():
            assert_close(tuple(forward_ad.unpack_dual(function(forward_ad.make_dual(x, tangent)))), expected)
        assert_close(torch.func.jvp(function, (x,), (tangent,)), expected)


def vmap(call):
    for function, x in each_operand(call):
        batch = torch.randn(*x.shape, 3)
        expected = torch.stack([function(sample) for sample in batch.unbind(-1)])
        assert_close(torch.vmap(function, in_dims=-1)(batch), expected)
        assert_close(torch.func.jacrev(function)(x), torch.autograd.functional.jacobian(function, x))


def func_grad(call):
    for function, x in each_operand(call, torch.float64):

        def loss(x, function=function):
            return function(x).sin().sum()

        first = torch.func.grad(loss)
        second = torch.func.grad(lambda x, first=first: first(x).square().sum())
        got = first(x), second(x)
        (gradient,) = torch.autograd.grad(loss(x.requires_grad_()), x, create_graph=True)
        assert_close(got, (gradient, *torch.autograd.grad(gradient.square().sum(), x)))


def autocast(call):
    """A Linear hands the op bfloat16, while its other arguments stay float32."""
    x, *others = arguments(call, requires_grad=True)
    linear = torch.nn.Linear(x.shape[-1], x.shape[-1])
    with torch.autocast("cpu"):
        hidden = linear(x)
        got = call.function(hidden, *others)
    if call.column == SPARSE:  # a convolution rounds its weights too
        others = [other.bfloat16().float() if other.is_floating_point() else other for other in others]
    expected = call.function(hidden.float(), *others)
    assert_close(got, expected.bfloat16())
    grad = torch.randn_like(got)
    assert_close(torch.autograd.grad(got, hidden, grad), torch.autograd.grad(expected, hidden, grad.float()))


def meta(call):
    given = arguments(call)
    expected = call.function(*given)
    got = call.function(*(x.to("meta") for x in given))
    assert (got.device.type, got.shape, got.dtype) == ("meta", expected.shape, expected.dtype)


def compiled(call, **options):
    torch.compiler.reset()
    given = arguments(call, requires_grad=True)
    function = torch.compile(call.function, backend="aot_eager", **options)
    assert_close(with_gradients(function, given), with_gradients(call.function, given))


def fullgraph(call):
    compiled(call, fullgraph=True)


def export(call):
    """Whether or not it succeeds, an export must leave nothing behind that spoils an eager call."""
    given = arguments(call)
    expected = call.function(*given)
    forget_tables()
    try:
        program = torch.export.export(Model(call.function), tuple(arguments(call)))
    finally:
        after = call.function(*given)
        assert type(after) is torch.Tensor
        assert torch.equal(after, expected)
    assert_close(program.module()(*given), expected)
    assert "torch.ops.twinops" not in program.graph_module.code


def jit_trace(call):
    """A trace serves other values, with their gradients."""
    forget_tables()
    traced = torch.jit.trace(call.function, tuple(arguments(call)))
    given = arguments(call, requires_grad=True)
    assert_close(with_gradients(traced, given), with_gradients(call.function, given))
    assert "twinops::" not in str(traced.inlined_graph)


class OperatorCalls(TorchDispatchMode):
    def __init__(self):
        super().__init__()
        self.calls = []

    def __torch_dispatch__(self, operator, types, args=(), kwargs=None):
        if operator.namespace == "twinops":
            self.calls.append((operator, args))
        return operator(*args, **kwargs or {})


def opcheck(call):
    """Check each twinops operator that the call reaches, forward or backward, and return their names."""
    with OperatorCalls() as reached:
        with_gradients(call.function, arguments(call, requires_grad=True))
    for operator, (x, *others) in reached.calls:
        torch.library.opcheck(operator, (x.detach().requires_grad_(x.is_floating_point()), *others))
    return {operator.name() for operator, _ in reached.calls}
