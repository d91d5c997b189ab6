"""ShuffleNet's channel shuffle, as a function and as a layer."""

import functools

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from twinops import _checks as checks
from twinops import _tracing

_DATA_FORMATS = ("NCHW", "NHWC")
_KERNEL_DTYPES = {
    *(torch.bool, torch.uint8, torch.int8, torch.int16, torch.int32, torch.int64),
    *(torch.float16, torch.bfloat16, torch.float32, torch.float64, torch.complex64, torch.complex128),
}


def channel_shuffle(x: Tensor, groups: int, data_format: str = "NCHW") -> Tensor:
    r"""Split the channels into groups and interleave the groups.

    ShuffleNet does this between two grouped convolutions, so that each group of the second sees
    channels from every group of the first. With :math:`C` channels and :math:`g = groups`, output channel
    :math:`i` of an NCHW Tensor is

    .. math::

        out[n, i, h, w] = x[n, (i \bmod g) \cdot C / g + \lfloor i / g \rfloor, h, w]

    The result is always a copy. The gradient is the inverse permutation.

    Args:
        x (Tensor): A 4-D Tensor of any dtype, with the shape ``[N, C, H, W]`` or ``[N, H, W, C]``.
        groups (int): The number of groups. It must be positive and divide the number of channels.
        data_format (str, optional): The order of the axes, ``"NCHW"`` or ``"NHWC"``. Default: ``"NCHW"``.

    Returns:
        Tensor: The shuffled channels, with the shape and dtype of ``x``.

    Examples:
        .. code-block:: pycon

            >>> import torch
            >>> import twinops
            >>> x = torch.arange(6).reshape(1, 6, 1, 1)
            >>> # The two groups are 0 1 2 and 3 4 5.
            >>> y = twinops.channel_shuffle(x, groups=2)
            >>> print(y.flatten())
            tensor([0, 3, 1, 4, 2, 5])
            >>> # Shuffling with C / groups undoes it.
            >>> print(twinops.channel_shuffle(y, groups=3).flatten())
            tensor([0, 1, 2, 3, 4, 5])
    """
    checks.dense_tensor("x", x, rank=4)
    groups = checks.integer("groups", groups, minimum=1)
    checks.one_of("data_format", data_format, _DATA_FORMATS)
    axis = data_format.index("C")
    channels = x.shape[axis]
    if channels % groups:
        raise ValueError(f"groups must divide the {channels} channels of x, got {groups}")
    if not _suits_cpu_kernels(x):
        return _transpose_groups(x, groups, axis)
    return _shuffle_planes(x, groups) if data_format == "NCHW" else _shuffle_last_axis(x, groups)


def _transpose_groups(x: Tensor, groups: int, axis: int) -> Tensor:
    """The definition, which serves any dtype and device, and which a compiler can fuse."""
    grouped = torch.unflatten(x, axis, (groups, x.shape[axis] // groups))
    interleaved = grouped.transpose(axis, axis + 1).clone(memory_format=torch.contiguous_format)
    return interleaved.flatten(axis, axis + 1)


def _suits_cpu_kernels(x: Tensor) -> bool:
    """Whether `x` is ordinary data, for which the kernels below are faster than the definition."""
    if torch.compiler.is_compiling() or _tracing.in_jit_trace() or type(x) is not Tensor:
        return False
    return x.is_cpu and x.dtype in _KERNEL_DTYPES and x.numel() > 0


def _shuffle_planes(x: Tensor, groups: int) -> Tensor:
    # index_select is the faster forward, but its backward adds where torch's own kernel copies.
    if x.requires_grad:
        return torch.channel_shuffle(x, groups)
    return x.index_select(1, torch.from_numpy(_order(x.shape[1], groups)))


def _shuffle_last_axis(x: Tensor, groups: int) -> Tensor:
    channels = x.shape[3]
    if groups == 2 and x.dtype == torch.float32:
        # Building complex numbers is torch's fastest way to interleave two tensors.
        return torch.view_as_real(torch.complex(*x.tensor_split(2, dim=3))).flatten(3)
    # Along a last axis index_select is quick only for a float32 matrix. There it beats torch's own
    # kernel, unless that one can transpose long groups four or eight at a time.
    vectorised = groups % 4 == 0 and channels // groups >= 16
    if vectorised or x.dtype != torch.float32:
        return torch.channel_shuffle(x.permute(0, 3, 1, 2), groups).permute(0, 2, 3, 1)
    return x.flatten(0, 2).index_select(1, torch.from_numpy(_order(channels, groups))).view(x.shape)


@functools.lru_cache(maxsize=64)
def _order(channels: int, groups: int) -> NDArray[np.int64]:
    """An array, as a cached Tensor would keep the mode that it was made in: fake, or inference."""
    return np.arange(channels, dtype=np.int64).reshape(groups, -1).T.flatten()


class ChannelShuffle(torch.nn.Module):
    r"""A layer that splits the channels into groups and interleaves the groups.

    It calls :func:`twinops.channel_shuffle` and has no learnable parameters. With :math:`C` channels and
    :math:`g = groups`, output channel :math:`i` of an NCHW Tensor is

    .. math::

        out[n, i, h, w] = x[n, (i \bmod g) \cdot C / g + \lfloor i / g \rfloor, h, w]

    Args:
        groups (int): The number of groups. It must be positive and divide the number of channels.
        data_format (str, optional): The order of the axes, ``"NCHW"`` or ``"NHWC"``. Default: ``"NCHW"``.

    Shape:
        - **x** (Tensor) - ``[N, C, H, W]`` or ``[N, H, W, C]``, of any dtype.
        - **out** (Tensor) - The shape and dtype of ``x``.

    Returns:
        ChannelShuffle: A callable layer.

    Examples:
        .. code-block:: pycon

            >>> import torch
            >>> import twinops
            >>> layer = twinops.ChannelShuffle(groups=3, data_format="NHWC")
            >>> # Two pixels, each with three groups of two channels.
            >>> x = torch.arange(12).reshape(1, 1, 2, 6)
            >>> print(layer(x))
            tensor([[[[ 0,  2,  4,  1,  3,  5],
                      [ 6,  8, 10,  7,  9, 11]]]])
            >>> # The first pixel again, with its channels on axis 1.
            >>> print(twinops.ChannelShuffle(groups=3)(torch.arange(6).reshape(1, 6, 1, 1)).flatten())
            tensor([0, 2, 4, 1, 3, 5])
    """

    def __init__(self, groups: int, data_format: str = "NCHW") -> None:
        super().__init__()
        checks.one_of("data_format", data_format, _DATA_FORMATS)
        self.groups = checks.integer("groups", groups, minimum=1)
        self.data_format = data_format

    def forward(self, x: Tensor) -> Tensor:
        return channel_shuffle(x, self.groups, self.data_format)

    def extra_repr(self) -> str:
        return f"groups={self.groups}, data_format={self.data_format!r}"
