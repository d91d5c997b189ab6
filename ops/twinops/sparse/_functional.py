"""The two sparse convolutions as functions."""

import torch
from torch import Tensor

from twinops._precision import autocast_dtype, working_dtype
from twinops._uncompiled import uncompiled
from twinops.sparse import _arguments, _coo, _derivatives, _geometry, _pair_cache, _pairs, _transforms
from twinops.sparse._geometry import Geometry, PaddingForm, Size


@uncompiled
def conv2d(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Size = 1,
    padding: PaddingForm = 0,
    dilation: Size = 1,
    groups: int = 1,
    data_format: str = "NHWC",
) -> Tensor:
    r"""Convolve a sparse Tensor, computing only where the kernel meets an active site.

    A site ``(n, h, w)`` is active when ``x`` stores it, even if its values are all 0. An output site is
    active when at least one tap of the kernel lands on an active input site, so the active set grows at
    stride 1. With the stride :math:`(s_h, s_w)` and the dilation :math:`(d_h, d_w)`, each active output
    site holds

    .. math::

        out[n, i, j] = bias + \sum_{a, b} x[n, i s_h - top + a d_h, j s_w - left + b d_w] \, weight[a, b]

    The kernel is not flipped. The bias is added at active output sites only; all others stay an implicit
    0. The height of the output is as follows, and the width likewise:

    .. math::

        H_{out} = \left\lfloor \frac{H + top + bottom - d_h (kH - 1) - 1}{s_h} \right\rfloor + 1

    Time and memory follow the number of active sites, not the size of the grid. Gradients reach the
    stored values of ``x``, ``weight`` and ``bias``.

    Args:
        x (Tensor): A sparse COO Tensor of shape ``[N, H, W, C]`` with three sparse axes, such as
            ``dense.to_sparse(3)`` gives. Its sites may be in any order; duplicates add up. The dtype is
            float16, bfloat16, float32 or float64; the 16-bit types are accumulated in float32.
        weight (Tensor): The kernel, of shape ``[kH, kW, C, M]``, with the dtype and device of ``x``.
        bias (Tensor|None, optional): The bias, of shape ``[M]``, with the dtype and device of ``x``. None
            adds no bias. Default: None.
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
        data_format (str, optional): The order of the axes. Only ``"NHWC"`` is supported.
            Default: ``"NHWC"``.

    Returns:
        Tensor: A sparse COO Tensor of shape ``[N, H_out, W_out, M]`` with the dtype of ``x``. Its sites
        are sorted and distinct.

    Examples:
        .. code-block:: pycon

            >>> import torch
            >>> import twinops
            >>> dense = torch.zeros(1, 3, 6, 1)
            >>> dense[0, 0, 0], dense[0, 1, 2] = 1.0, 2.0
            >>> x = dense.to_sparse(3)
            >>> weight, bias = torch.ones(3, 3, 1, 1), torch.tensor([10.0])
            >>> y = twinops.sparse.conv2d(x, weight, bias, padding=1)
            >>> # Each site spreads to its neighbours. Where none reaches, there is no bias either.
            >>> print(y.to_dense()[0, :, :, 0])
            tensor([[11., 13., 12., 12.,  0.,  0.],
                    [11., 13., 12., 12.,  0.,  0.],
                    [ 0., 12., 12., 12.,  0.,  0.]])
    """
    _arguments.check_tensors(x, weight, bias)
    _arguments.check_options(stride, padding, dilation, groups, data_format)
    geometry = _geometry.regular(x.shape[1:3], weight.shape[:2], stride, padding, dilation)
    sites, values = _sites_and_values(x)
    out_sites, pairs = _transforms.outside(_search_regular, sites, x.shape[:3], geometry)
    return _sparse(out_sites, _output_values(values, weight, bias, pairs), len(x), geometry)


@uncompiled
def subm_conv2d(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Size = 1,
    padding: PaddingForm = 0,
    dilation: Size = 1,
    groups: int = 1,
    data_format: str = "NHWC",
    key: str | None = None,
) -> Tensor:
    r"""Convolve a sparse Tensor at its own active sites only (a submanifold convolution).

    A site ``(n, h, w)`` is active when ``x`` stores it, even if its values are all 0. The output has
    exactly the active sites of the input, so the data stays as sparse however many layers follow. With
    the dilation :math:`(d_h, d_w)`, each active site holds

    .. math::

        out[n, i, j] = bias + \sum_{a, b}
        x[n, i + (a - \lfloor kH / 2 \rfloor) d_h, j + (b - \lfloor kW / 2 \rfloor) d_w] \, weight[a, b]

    The kernel is not flipped. The bias is added at active sites only; all others stay an implicit 0.

    Time and memory follow the number of active sites, not the size of the grid. Gradients reach the
    stored values of ``x``, ``weight`` and ``bias``.

    Note:
        The process keeps the latest pairs for each combination of ``key``, batch size, grid, kernel size,
        dilation, device and CUDA stream, and at most 32 such combinations, dropping the least recently used
        first.

    Args:
        x (Tensor): A sparse COO Tensor of shape ``[N, H, W, C]`` with three sparse axes, such as
            ``dense.to_sparse(3)`` gives. Its sites may be in any order; duplicates add up. The dtype is
            float16, bfloat16, float32 or float64; the 16-bit types are accumulated in float32.
        weight (Tensor): The kernel, of shape ``[kH, kW, C, M]``, with the dtype and device of ``x``.
        bias (Tensor|None, optional): The bias, of shape ``[M]``, with the dtype and device of ``x``. None
            adds no bias. Default: None.
        stride (int|list|tuple, optional): Checked as in :func:`twinops.sparse.conv2d`, then ignored: the
            stride is always 1. Default: 1.
        padding (int|list|tuple|str, optional): Checked as in :func:`twinops.sparse.conv2d`, then
            ignored: the kernel is always centred on the site. Default: 0.
        dilation (int|list|tuple, optional): The distance between the kernel's taps: one positive
            integer, or two for the height and the width. Default: 1.
        groups (int, optional): The number of channel groups. Only 1 is supported. Default: 1.
        data_format (str, optional): The order of the axes. Only ``"NHWC"`` is supported.
            Default: ``"NHWC"``.
        key (str|None, optional): A name under which to keep the pairs of neighbouring sites, so that a
            later call with the same name, sites, kernel size and dilation skips finding them. It changes
            only the speed, never the result. None keeps nothing. Default: None.

    Returns:
        Tensor: A sparse COO Tensor of shape ``[N, H, W, M]`` with the dtype of ``x``. Its sites are
        sorted and distinct.

    Examples:
        .. code-block:: pycon

            >>> import torch
            >>> import twinops
            >>> dense = torch.zeros(1, 3, 5, 1)
            >>> dense[0, 0, 0], dense[0, 1, 1], dense[0, 1, 4] = 1.0, 2.0, 5.0
            >>> x = dense.to_sparse(3)
            >>> weight, bias = torch.ones(3, 3, 1, 1), torch.tensor([10.0])
            >>> y = twinops.sparse.subm_conv2d(x, weight, bias)
            >>> # 1 and 2 are neighbours, 5 is alone, and no new site appears.
            >>> print(y.to_dense()[0, :, :, 0])
            tensor([[13.,  0.,  0.,  0.,  0.],
                    [ 0., 13.,  0.,  0., 15.],
                    [ 0.,  0.,  0.,  0.,  0.]])
    """
    _arguments.check_tensors(x, weight, bias)
    _arguments.check_options(stride, padding, dilation, groups, data_format)
    _arguments.check_key(key)
    geometry = _geometry.submanifold(x.shape[1:3], weight.shape[:2], dilation)
    sites, values = _sites_and_values(x)
    pairs = _transforms.outside(_search_submanifold, sites, x.shape[:3], geometry, key)
    return _sparse(sites, _output_values(values, weight, bias, pairs), len(x), geometry)


def _search_regular(sites: Tensor, grid: torch.Size, geometry: Geometry) -> tuple[Tensor, _pairs.Pairs]:
    _arguments.check_sites(sites, grid)
    return _pairs.regular(sites, grid[0], geometry)


def _search_submanifold(sites: Tensor, grid: torch.Size, geometry: Geometry, key: str | None) -> _pairs.Pairs:
    def search() -> _pairs.Pairs:
        _arguments.check_sites(sites, grid)
        return _pairs.submanifold(sites, grid[0], geometry)

    return search() if key is None else _pair_cache.reuse((key, grid, geometry), sites, search)


def _sites_and_values(x: Tensor) -> tuple[Tensor, Tensor]:
    """Return the sorted, distinct sites of `x`, and their values in the working dtype."""
    if not x.is_coalesced():  # merging could hide a stray site from the search, which checks the rest
        _arguments.check_sites(x._indices(), x.shape[:3])
    x = _for_products(x).coalesce()
    return x.indices(), x.values()


def _output_values(values: Tensor, weight: Tensor, bias: Tensor | None, pairs: _pairs.Pairs) -> Tensor:
    taps = _for_products(weight).flatten(0, 1)
    out = _derivatives.convolve(values, taps, None if bias is None else _for_products(bias), pairs)
    return out.to(autocast_dtype(weight))


def _for_products(operand: Tensor) -> Tensor:
    """Round as autocast does for a dense convolution, then widen to the dtype of the sums."""
    rounded = autocast_dtype(operand)
    if working_dtype(rounded) == rounded:
        return operand
    return operand.to(rounded).to(working_dtype(rounded))


def _sparse(sites: Tensor, values: Tensor, batch: int, geometry: Geometry) -> Tensor:
    shape = (batch, *(slide.outputs for slide in geometry), values.shape[1])
    return _coo.build(sites, values, shape)
