"""Zero padding over channels, height and width, and the crop that undoes it."""

from dataclasses import dataclass, fields

import torch
from torch import Tensor

from twinops import _checks as checks


@dataclass(frozen=True)
class Padding:
    r"""The amounts that :func:`twinops.pad` adds to an NCHW Tensor and :func:`twinops.crop` removes.

    Each field is a pair ``(before, after)`` of non-negative integers. An axis of length :math:`n` is
    padded to the length

    .. math::

        before + n + after

    The batch axis is never padded. A record is immutable and hashable, and compares by value.

    Args:
        channels (tuple|list, optional): The amounts before the first channel and after the last.
            Default: ``(0, 0)``.
        height (tuple|list, optional): The amounts at the top and at the bottom. Default: ``(0, 0)``.
        width (tuple|list, optional): The amounts on the left and on the right. Default: ``(0, 0)``.

    Returns:
        Padding: The record, with each field stored as a tuple.

    Examples:
        .. code-block:: pycon

            >>> import torch
            >>> import twinops
            >>> padding = twinops.Padding(channels=(1, 2), width=(0, 4))
            >>> print(padding)
            Padding(channels=(1, 2), height=(0, 0), width=(0, 4))
            >>> # One record serves both directions.
            >>> padded = twinops.pad(torch.ones(2, 3, 5, 5), padding)
            >>> print(padded.shape)
            torch.Size([2, 6, 5, 9])
            >>> print(twinops.crop(padded, padding).shape)
            torch.Size([2, 3, 5, 5])
    """

    channels: tuple[int, int] = (0, 0)
    height: tuple[int, int] = (0, 0)
    width: tuple[int, int] = (0, 0)

    def __post_init__(self) -> None:
        for field in fields(self):
            amounts = checks.integer_pair(field.name, getattr(self, field.name), minimum=0)
            object.__setattr__(self, field.name, amounts)


def pad(x: Tensor, padding: Padding) -> Tensor:
    r"""Surround an NCHW Tensor with zeros along its channels, height and width.

    With the amounts :math:`(c_0, c_1) = padding.channels`, :math:`(h_0, h_1) = padding.height` and
    :math:`(w_0, w_1) = padding.width`, ``x`` is copied into a Tensor of zeros:

    .. math::

        out[n, c + c_0, h + h_0, w + w_0] = x[n, c, h, w]

    The result is always a copy. The gradient is :func:`twinops.crop` with the same ``padding``.

    Args:
        x (Tensor): A 4-D Tensor of any dtype, with the shape ``[N, C, H, W]``.
        padding (Padding): How much to add on each side of each axis.

    Returns:
        Tensor: The padded Tensor, with the dtype of ``x`` and the shape
        ``[N, c_0 + C + c_1, h_0 + H + h_1, w_0 + W + w_1]``.

    Examples:
        .. code-block:: pycon

            >>> import torch
            >>> import twinops
            >>> x = torch.tensor([[[[1, 2], [3, 4]]]])
            >>> y = twinops.pad(x, twinops.Padding(channels=(1, 0), height=(0, 1), width=(2, 1)))
            >>> print(y.shape)
            torch.Size([1, 2, 3, 5])
            >>> # Channel 0 is new, so x is now in channel 1.
            >>> print(y[0, 1])
            tensor([[0, 0, 1, 2, 0],
                    [0, 0, 3, 4, 0],
                    [0, 0, 0, 0, 0]])
    """
    _check(x, padding)
    # torch lists the axes from last to first.
    return torch.nn.functional.pad(x, (*padding.width, *padding.height, *padding.channels))


def crop(x: Tensor, padding: Padding) -> Tensor:
    r"""Cut the border off an NCHW Tensor along its channels, height and width.

    With the amounts :math:`(c_0, c_1) = padding.channels`, :math:`(h_0, h_1) = padding.height` and
    :math:`(w_0, w_1) = padding.width`, the block that remains is

    .. math::

        out[n, c, h, w] = x[n, c + c_0, h + h_0, w + w_0]

    This undoes :func:`twinops.pad`, and each of the two is the other's gradient. The result is always a
    copy.

    Args:
        x (Tensor): A 4-D Tensor of any dtype, with the shape ``[N, C, H, W]``.
        padding (Padding): How much to remove from each side of each axis. The two amounts of an axis
            must not add up to more than its length.

    Returns:
        Tensor: The remaining block, with the dtype of ``x`` and the shape
        ``[N, C - c_0 - c_1, H - h_0 - h_1, W - w_0 - w_1]``.

    Examples:
        .. code-block:: pycon

            >>> import torch
            >>> import twinops
            >>> padding = twinops.Padding(height=(1, 0), width=(1, 1))
            >>> grad = torch.arange(12.0).reshape(1, 1, 3, 4)
            >>> print(twinops.crop(grad, padding))
            tensor([[[[ 5.,  6.],
                      [ 9., 10.]]]])
            >>> # The same block is what pad sends back to its input.
            >>> x = torch.zeros(1, 1, 2, 2, requires_grad=True)
            >>> twinops.pad(x, padding).backward(grad)
            >>> print(x.grad)
            tensor([[[[ 5.,  6.],
                      [ 9., 10.]]]])
    """
    _check(x, padding)
    for axis, field in enumerate(fields(padding), 1):
        length = x.shape[axis]
        before, after = amounts = getattr(padding, field.name)
        if before + after > length:
            raise ValueError(f"padding.{field.name} must add up to at most {length}, got {amounts}")
        x = x.narrow(axis, before, length - before - after)  # unlike a slice, it raises in a trace too
    return x.clone()


def _check(x: object, padding: object) -> None:
    checks.dense_tensor("x", x, rank=4)
    if not isinstance(padding, Padding):
        raise TypeError(f"padding must be a twinops.Padding, got {padding!r}")
