"""Differentiable tensor ops on PyTorch, with PaddlePaddle's names and meanings."""

from twinops import sparse
from twinops._channel_shuffle import ChannelShuffle, channel_shuffle
from twinops._pad import Padding, crop, pad
from twinops._rope import fused_rotary_position_embedding
from twinops._unfold import unfold
from twinops._unsqueeze import unsqueeze

__all__ = [
    "ChannelShuffle",
    "Padding",
    "channel_shuffle",
    "crop",
    "fused_rotary_position_embedding",
    "pad",
    "sparse",
    "unfold",
    "unsqueeze",
]
