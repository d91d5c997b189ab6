"""Makes each example a test: ``pytest --twindoc``."""
