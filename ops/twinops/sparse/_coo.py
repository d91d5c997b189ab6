"""Building a sparse Tensor so that it can be differentiated twice.

The gradient of `torch.sparse_coo_tensor` comes back detached, which silently loses second derivatives.
"""

import contextlib
from typing import Any

import torch
from torch import Tensor

from twinops._uncompiled import uncompiled
from twinops.sparse import _cells
from twinops.sparse._transforms import ReverseOnly

_CONSTRUCTOR_NODE = "SparseCooTensorWithDimsAndTensorsBackward0"
_VISITED = "twinops.visited"


def build(sites: Tensor, values: Tensor, shape: tuple[int, ...]) -> Tensor:
    """`sites` are sorted and distinct. The result has its own copy, which in-place ops may change."""
    run = _Build.apply if values.requires_grad else _Build.forward
    return run(sites, values, shape)


def keep_graph_through_constructors(last_node: Any) -> None:
    """Mend the caller's own uses of `torch.sparse_coo_tensor` that lead up to `last_node`."""
    pending = [last_node]
    while pending:
        node = pending.pop()
        if node is None or _VISITED in node.metadata:
            continue
        node.metadata[_VISITED] = True
        pending.extend(earlier for earlier, _ in node.next_functions)
        if node.name() == _CONSTRUCTOR_NODE:
            with contextlib.suppress(RuntimeError):  # a node that has been freed will not run again
                _mend(node, node._saved_result._indices())


def _mend(constructor: Any, sites: Tensor) -> None:
    def redo(detached: tuple[Tensor | None, ...], grads: tuple[Tensor | None]) -> tuple[Tensor] | None:
        (grad,) = grads
        return (_rows_at(grad, sites),) if grad is not None and torch.is_grad_enabled() else None

    constructor.register_hook(redo)


@uncompiled
def _rows_at(grad: Tensor, sites: Tensor) -> Tensor:
    """The rows of a dense or sparse `grad` at `sites`, which may repeat, in differentiable ops."""
    if not grad.is_sparse:
        return grad[tuple(sites)]
    grad = grad.coalesce()
    values = grad.values()
    if torch.equal(grad.indices(), sites):
        return values
    if not len(values):
        return values.new_zeros(sites.shape[1], *values.shape[1:])
    grid = grad.shape[: len(sites)]
    rows = _cells.find(_cells.number(grad.indices(), grid), _cells.number(sites, grid), grid.numel())
    return torch.cat([values, torch.zeros_like(values[:1])])[rows]  # a site that is missing has row -1


class _Build(ReverseOnly):
    @staticmethod
    def forward(sites: Tensor, values: Tensor, shape: tuple[int, ...]) -> Tensor:
        return torch.sparse_coo_tensor(
            sites.clone(), values, shape, is_coalesced=True, check_invariants=False
        )

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Tensor) -> None:
        ctx.save_for_backward(inputs[0])
        ctx.set_materialize_grads(False)  # torch cannot make sparse zeros for a gradient that is absent

    @staticmethod
    def backward(ctx: Any, grad: Tensor | None) -> tuple[None, Tensor | None, None]:
        return None, None if grad is None else _rows_at(grad, *ctx.saved_tensors), None
