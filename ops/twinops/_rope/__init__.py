"""Rotary position embedding."""

from twinops._rope.embedding import fused_rotary_position_embedding

__all__ = ["fused_rotary_position_embedding"]
