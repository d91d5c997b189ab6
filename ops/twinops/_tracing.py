"""Whether torch is watching the code that runs. Its private calls for this are kept together here."""

import torch
from torch import Tensor
from torch._subclasses.fake_tensor import is_fake
from torch.autograd import forward_ad


def in_jit_trace() -> bool:
    """Inside `torch.jit.trace`, where lengths are Tensors, and what Python computes becomes a constant."""
    return torch.jit.is_tracing()  # type: ignore[attr-defined, no-untyped-call, no-any-return]


def in_func_transform() -> bool:
    """Inside `vmap`, `grad`, `jvp` or another transform of `torch.func`."""
    return torch._C._are_functorch_transforms_active()


def has_tangent(x: Tensor) -> bool:
    return forward_ad.unpack_dual(x).tangent is not None  # type: ignore[no-untyped-call]


def is_differentiated(*operands: Tensor | None) -> bool:
    """Whether an op must go through its `autograd.Function`, which costs more than a small product."""
    tensors = [x for x in operands if x is not None]
    if torch.is_grad_enabled() and any(x.requires_grad for x in tensors):
        return True
    return in_func_transform() or any(map(has_tangent, tensors))


def lacks_data(x: Tensor) -> bool:
    """A meta tensor, or one of the fake ones that `torch.export` runs a model on."""
    return x.is_meta or is_fake(x)


def is_plain_cpu(x: Tensor) -> bool:
    """Real data in main memory, with no subclass and no mode, such as the fake one, watching its ops."""
    if type(x) is not Tensor or not x.is_cpu or torch._C._len_torch_dispatch_stack():
        return False
    return not torch._C._functorch.is_legacy_batchedtensor(x)  # as `is_grads_batched` makes
