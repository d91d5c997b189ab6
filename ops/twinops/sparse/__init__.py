"""Convolutions of sparse tensors, whose time and memory follow the active sites and not the grid."""

from twinops.sparse._functional import conv2d, subm_conv2d
from twinops.sparse._layers import Conv2D, SubmConv2D

__all__ = ["Conv2D", "SubmConv2D", "conv2d", "subm_conv2d"]
