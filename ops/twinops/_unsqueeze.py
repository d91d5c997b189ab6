"""New axes of length 1."""

from collections.abc import Sequence

import torch
from torch import Tensor

from twinops import _checks as checks
from twinops import _tracing


def unsqueeze(x: Tensor, axis: int | Sequence[int | Tensor] | Tensor) -> Tensor:
    r"""Insert one or more axes of length 1 into the shape of ``x``.

    The axes are inserted one at a time, from left to right, each into the shape reached so far. When
    that shape has rank :math:`r`, an axis :math:`a` must lie in :math:`[-r - 1, r]`, and the new axis
    goes to position

    .. math::

        a \bmod (r + 1)

    So the order matters and repeats are allowed, unlike in ``numpy.expand_dims``. The result is a view:
    it shares memory with ``x``.

    Args:
        x (Tensor): The input, of any shape and dtype.
        axis (int|list|tuple|Tensor): Where to insert: an integer, a list or tuple of integers or 0-D
            Tensors, or a 0-D or 1-D integer Tensor. An empty list leaves the shape as it is.

    Returns:
        Tensor: The data and dtype of ``x``, with one more axis for each entry of ``axis``.

    Examples:
        .. code-block:: pycon

            >>> import torch
            >>> import twinops
            >>> x = torch.tensor([[1, 2, 3], [4, 5, 6]])
            >>> print(twinops.unsqueeze(x, 0))
            tensor([[[1, 2, 3],
                     [4, 5, 6]]])
            >>> # The same axes in another order give another shape.
            >>> print(twinops.unsqueeze(x, [0, 2]).shape)
            torch.Size([1, 2, 1, 3])
            >>> print(twinops.unsqueeze(x, [2, 0]).shape)
            torch.Size([1, 2, 3, 1])
    """
    checks.dense_tensor("x", x)
    out = x.view_as(x)
    for entry in _entries(axis):
        out = out.unsqueeze(checks.axis_among(out.dim() + 1, entry))
    return out


def _entries(axis: object) -> Sequence[object]:
    if isinstance(axis, Tensor):
        if axis.dim() > 1:
            raise ValueError(f"axis must be 0-D or 1-D, got shape {list(axis.shape)}")
        if _tracing.in_jit_trace():
            raise NotImplementedError(
                "axis as a Tensor does not support torch.jit.trace; give a list of integers"
            )
        if not torch.compiler.is_dynamo_compiling() and _tracing.lacks_data(axis):
            raise NotImplementedError(
                "axis as a Tensor does not support meta tensors or torch.export; give a list of integers"
            )
        return axis.reshape(-1).tolist()
    return axis if isinstance(axis, list | tuple | range) else [axis]
