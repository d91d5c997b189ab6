"""Faults that only Markdown can have. Their examples are Markdown."""
