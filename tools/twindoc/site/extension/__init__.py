"""The directives that `extensions = ["twindoc"]` gives any Sphinx project."""
