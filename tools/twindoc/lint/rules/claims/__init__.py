"""Prose that cannot be true."""
