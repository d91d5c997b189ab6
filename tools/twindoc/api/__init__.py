"""What is said of an API, by a page or by a docstring."""
