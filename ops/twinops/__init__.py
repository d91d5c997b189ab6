"""Differentiable tensor ops on PyTorch, with PaddlePaddle's names and meanings."""

from twinops._channel_shuffle import ChannelShuffle, channel_shuffle
from twinops._unfold import unfold
from twinops._unsqueeze import unsqueeze

__all__ = ["ChannelShuffle", "channel_shuffle", "unfold", "unsqueeze"]
