"""Declarations and documented parameters."""
