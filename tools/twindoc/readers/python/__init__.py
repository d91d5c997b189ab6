"""Python files, as containers of docstrings."""
