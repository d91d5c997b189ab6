"""Tensor ops on PyTorch."""
