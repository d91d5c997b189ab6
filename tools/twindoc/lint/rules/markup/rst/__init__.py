"""Faults that only reST can have."""
