"""The two sparse convolutions as layers."""

import math

import torch
from torch import Tensor

from twinops import _checks as checks
from twinops.sparse._arguments import check_key, check_options
from twinops.sparse._functional import conv2d, subm_conv2d
from twinops.sparse._geometry import PaddingForm, Size, size_pair


class _Convolution(torch.nn.Module):
    """The parameters and options that both layers hold."""

    bias: torch.nn.Parameter | None

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Size,
        stride: Size = 1,
        padding: PaddingForm = 0,
        dilation: Size = 1,
        groups: int = 1,
        bias: bool = True,
        data_format: str = "NHWC",
    ) -> None:
        super().__init__()
        check_options(stride, padding, dilation, groups, data_format)
        checks.boolean("bias", bias)
        self.in_channels = checks.integer("in_channels", in_channels, minimum=1)
        self.out_channels = checks.integer("out_channels", out_channels, minimum=1)
        self.kernel_size = size_pair("kernel_size", kernel_size)
        self.stride = stride
        self.padding = padding
        self.dilation = dilation
        self.weight = torch.nn.Parameter(torch.empty(*self.kernel_size, self.in_channels, self.out_channels))
        self.register_parameter("bias", torch.nn.Parameter(torch.empty(self.out_channels)) if bias else None)
        self.reset_parameters()

    def reset_parameters(self) -> None:
        """Draw ``weight`` afresh and set ``bias`` to 0."""
        fan_in = math.prod(self.weight.shape[:3])
        torch.nn.init.normal_(self.weight, std=math.sqrt(2 / fan_in))
        if self.bias is not None:
            torch.nn.init.zeros_(self.bias)

    def extra_repr(self) -> str:
        return (
            f"{self.in_channels}, {self.out_channels}, kernel_size={self.kernel_size}, stride={self.stride}, "
            f"padding={self.padding!r}, dilation={self.dilation}, bias={self.bias is not None}"
        )


class Conv2D(_Convolution):
    r"""A layer that applies :func:`twinops.sparse.conv2d` with a learnable kernel and bias.

    An output site is active when at least one tap of the kernel lands on an active input site. With the
    stride :math:`(s_h, s_w)` and the dilation :math:`(d_h, d_w)`, each active output site holds

    .. math::

        out[n, i, j] = bias + \sum_{a, b} x[n, i s_h - top + a d_h, j s_w - left + b d_w] \, weight[a, b]

    The bias is added at active output sites only. The height of the output is as follows, and the width
    likewise:

    .. math::

        H_{out} = \left\lfloor \frac{H + top + bottom - d_h (kH - 1) - 1}{s_h} \right\rfloor + 1

    ``weight`` starts from a normal distribution with mean 0 and standard deviation
    :math:`\sqrt{2 / (kH \cdot kW \cdot in\_channels)}`, and ``bias`` starts at 0.

    Args:
        in_channels (int): The number of input channels.
        out_channels (int): The number of output channels.
        kernel_size (int|list|tuple): The size of the kernel: one positive integer, or two for the height
            and the width.
        stride (int|list|tuple, optional): The stride: one positive integer, or two for the height and
            the width. Default: 1.
        padding (int|list|tuple|str, optional): The zeros around the grid: an integer for all four sides,
            ``[height, width]``, ``[top, bottom, left, right]``,
            ``[[0, 0], [top, bottom], [left, right], [0, 0]]``, ``"VALID"`` for none, or ``"SAME"`` for
            an output of ``ceil(H / stride)`` by ``ceil(W / stride)``, with an odd cell going to the
            bottom or the right. The strings may be in any letter case. Default: 0.
        dilation (int|list|tuple, optional): The distance between the kernel's taps: one positive
            integer, or two for the height and the width. Default: 1.
        groups (int, optional): The number of channel groups. Only 1 is supported. Default: 1.
        bias (bool, optional): Whether the layer learns a bias. Default: True.
        data_format (str, optional): The order of the axes. Only ``"NHWC"`` is supported.
            Default: ``"NHWC"``.

    Shape:
        - **x** (Tensor) - Sparse COO, of shape ``[N, H, W, in_channels]`` with three sparse axes.
        - **weight** (Tensor) - ``[kH, kW, in_channels, out_channels]``.
        - **bias** (Tensor) - ``[out_channels]``.
        - **out** (Tensor) - Sparse COO, of shape ``[N, H_out, W_out, out_channels]`` with three
          sparse axes.

    Returns:
        Conv2D: A callable layer.

    Examples:
        .. code-block:: pycon

            >>> import torch
            >>> import twinops
            >>> sites = [[0, 0, 0], [0, 1, 39999], [0, 1, 39999]]
            >>> values = [[1.0], [2.0], [5.0]]
            >>> x = torch.sparse_coo_tensor(sites, values, (1, 40000, 40000, 1), check_invariants=True)
            >>> layer = twinops.sparse.Conv2D(1, 2, kernel_size=2, stride=2)
            >>> _ = torch.nn.init.ones_(layer.weight)
            >>> # The grid is halved, and the first two sites fall into one window.
            >>> y = layer(x)
            >>> print(y.shape)
            torch.Size([1, 20000, 20000, 2])
            >>> print(y.indices().T)
            tensor([[    0,     0,     0],
                    [    0, 19999, 19999]])
            >>> print(y.values().detach())
            tensor([[3., 3.],
                    [5., 5.]])
    """

    def forward(self, x: Tensor) -> Tensor:
        return conv2d(x, self.weight, self.bias, self.stride, self.padding, self.dilation)


class SubmConv2D(_Convolution):
    r"""A layer that applies :func:`twinops.sparse.subm_conv2d` with a learnable kernel and bias.

    The output has exactly the active sites of the input. With the dilation :math:`(d_h, d_w)`, each
    active site holds

    .. math::

        out[n, i, j] = bias + \sum_{a, b}
        x[n, i + (a - \lfloor kH / 2 \rfloor) d_h, j + (b - \lfloor kW / 2 \rfloor) d_w] \, weight[a, b]

    The bias is added at active sites only.

    ``weight`` starts from a normal distribution with mean 0 and standard deviation
    :math:`\sqrt{2 / (kH \cdot kW \cdot in\_channels)}`, and ``bias`` starts at 0.

    Args:
        in_channels (int): The number of input channels.
        out_channels (int): The number of output channels.
        kernel_size (int|list|tuple): The size of the kernel: one positive integer, or two for the height
            and the width.
        stride (int|list|tuple, optional): Checked as in :func:`twinops.sparse.conv2d`, then ignored: the
            stride is always 1. Default: 1.
        padding (int|list|tuple|str, optional): Checked as in :func:`twinops.sparse.conv2d`, then
            ignored: the kernel is always centred on the site. Default: 0.
        dilation (int|list|tuple, optional): The distance between the kernel's taps: one positive
            integer, or two for the height and the width. Default: 1.
        groups (int, optional): The number of channel groups. Only 1 is supported. Default: 1.
        key (str|None, optional): A name under which to keep the pairs of neighbouring sites, so that a
            later call with the same name, sites, kernel size and dilation skips finding them. It changes
            only the speed, never the result. None keeps nothing. Default: None.
        bias (bool, optional): Whether the layer learns a bias. Default: True.
        data_format (str, optional): The order of the axes. Only ``"NHWC"`` is supported.
            Default: ``"NHWC"``.

    Shape:
        - **x** (Tensor) - Sparse COO, of shape ``[N, H, W, in_channels]`` with three sparse axes.
        - **weight** (Tensor) - ``[kH, kW, in_channels, out_channels]``.
        - **bias** (Tensor) - ``[out_channels]``.
        - **out** (Tensor) - Sparse COO, of shape ``[N, H, W, out_channels]`` with three sparse axes.

    Returns:
        SubmConv2D: A callable layer.

    Examples:
        .. code-block:: pycon

            >>> import torch
            >>> import twinops
            >>> dense = torch.zeros(1, 3, 5, 1)
            >>> dense[0, 0, 0], dense[0, 1, 1], dense[0, 1, 4] = 1.0, 2.0, 5.0
            >>> x = dense.to_sparse(3)
            >>> # The layers share a key, so the second reuses the pairs that the first found.
            >>> first = twinops.sparse.SubmConv2D(1, 2, kernel_size=3, key="level0")
            >>> second = twinops.sparse.SubmConv2D(2, 1, kernel_size=3, key="level0")
            >>> for layer in (first, second):
            ...     _ = torch.nn.init.ones_(layer.weight)
            >>> y = second(first(x).relu())
            >>> print(y.to_dense()[0, :, :, 0].detach())
            tensor([[12.,  0.,  0.,  0.,  0.],
                    [ 0., 12.,  0.,  0., 10.],
                    [ 0.,  0.,  0.,  0.,  0.]])
    """

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Size,
        stride: Size = 1,
        padding: PaddingForm = 0,
        dilation: Size = 1,
        groups: int = 1,
        key: str | None = None,
        bias: bool = True,
        data_format: str = "NHWC",
    ) -> None:
        super().__init__(
            in_channels, out_channels, kernel_size, stride, padding, dilation, groups, bias, data_format
        )
        check_key(key)
        self.key = key

    def forward(self, x: Tensor) -> Tensor:
        return subm_conv2d(x, self.weight, self.bias, self.stride, self.padding, self.dilation, key=self.key)

    def extra_repr(self) -> str:
        return f"{super().extra_repr()}, key={self.key!r}"
